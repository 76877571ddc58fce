"""A rule's circuit as vector code for tiles.

`generation(window)` takes a window one generation on, in place. The cell that had column and row 1 then has
column and row 0, and the last two columns and rows are no longer valid.

`visit(tiles, count, changes, links, cells)` takes each of the listed tiles one step on, and reports what
changed. It writes only to these tiles' other side, so threads can share a list.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from operator import or_

from llvmlite import ir

from vitalife._engines.llvm import I32, I64, POINTER, Function, MachineCode, Value, new_module, vector
from vitalife._engines.tiles import layout
from vitalife._engines.tiles.layout import HEIGHT, MARGIN, PLANE_BYTES, ROW_BYTES, STRIDE, WIDTH
from vitalife._rules import Rule
from vitalife._rules.circuit import Circuit
from vitalife._rules.network import Network
from vitalife._rules.synthesis import circuit

#: One vector of each plane, or of each signal.
Planes = list[Value]

_BYTE = ir.IntType(8)
# Beyond so many gates in a generation, unrolling costs more in compiling than it gains.
_UNROLLED_GATES = 640


class Kernels:
    """The code for a rule, whose `phases` apply in turn from side 0 on."""

    def __init__(self, phases: tuple[Rule, ...], colours: int, vector_bits: int) -> None:
        self.lanes = vector_bits // layout.WINDOW_WIDTH
        circuits = [circuit(rule, colours) for rule in phases]
        module = new_module()
        generations = [
            _Writer(module, f"generation{i}", 1, each, self.lanes) for i, each in enumerate(circuits)
        ]
        for writer in generations:
            writer.write_generation()
        for side in (0, 1):
            in_turn = [generations[(side * STRIDE + i) % len(phases)] for i in range(STRIDE)]
            _Writer(module, f"visit{side}", 5, circuits[0], self.lanes).write_visit(side, in_turn)
        self._code = MachineCode(module, optimise=False)
        self.visit = [self._code.address(f"visit{side}") for side in (0, 1)]
        self.generation = [self._code.address(f"generation{parity % len(phases)}") for parity in (0, 1)]


kernels = lru_cache(maxsize=32)(Kernels)


class _Writer(Function):
    def __init__(self, module: object, name: str, arguments: int, stages: Circuit, lanes: int) -> None:
        super().__init__(module, name, arguments)
        self.stages, self.lanes, self.vectors = stages, lanes, layout.WINDOW_HEIGHT // lanes
        self.kind, self.vector_bytes = vector(lanes, 32), lanes * ROW_BYTES
        self.planes = range(stages.planes)
        self.unrolled = self.vectors * (len(stages.line.gates) + len(stages.merge.gates)) <= _UNROLLED_GATES

    def write_generation(self) -> None:
        (window,) = self.arguments
        if self.unrolled:
            self._store_window(window, self._next_generation(self._load_window(window)))
        else:
            self._generation_in_loop(window)
        self.finish()

    def write_visit(self, side: int, generations: Sequence["_Writer"]) -> None:
        tiles, count, changes, links, cells = self.arguments
        room = self.builder.alloca(ir.ArrayType(I32, len(self.planes) * layout.WINDOW_PITCH))
        room.align = 64
        window, side_bytes = Value(self, self.builder.ptrtoint(room, I64)), len(self.planes) * PLANE_BYTES
        with self.loop(0, count) as index:
            tile = self._number(tiles + index * 4)
            own_links = links + tile * (4 * layout.LINKS)
            (changes + index).store(self.constant(_BYTE, layout.SKIPPED))
            with self.when(self._number(own_links + 4 * layout.AT_EDGE).compare("==", 0)):
                linked = [self._number(own_links + 4 * (side * layout.LINKS_PER_SIDE + i)) for i in range(3)]
                sources = [cells + each * (2 * side_bytes) + side * side_bytes for each in (tile, *linked)]
                rows = self._gathered(side, sources)
                self._store_window(window, rows)
                for generation in generations:
                    self.call(generation, window)
                rows = self._load_window(window)
                target = cells + tile * (2 * side_bytes) + (1 - side) * side_bytes
                (changes + index).store(self._report(side, self._replace(target, rows)))
        self.finish()

    def _number(self, address: Value) -> Value:
        return Value(self, self.builder.zext(address.load(I32).value, I64))

    def _in_window(self, window: Value, index: int, plane: int) -> Value:
        return window + (plane * layout.WINDOW_PITCH * ROW_BYTES + index * self.vector_bytes)

    def _load_vectors(self, window: Value, index: int) -> Planes:
        return [self._in_window(window, index, plane).load(self.kind) for plane in self.planes]

    def _store_vectors(self, window: Value, index: int, planes: Planes) -> None:
        for plane, value in enumerate(planes):
            self._in_window(window, index, plane).store(value)

    def _load_window(self, window: Value) -> list[Planes]:
        return [self._load_vectors(window, index) for index in range(self.vectors)]

    def _store_window(self, window: Value, rows: list[Planes]) -> None:
        for index, planes in enumerate(rows):
            self._store_vectors(window, index, planes)

    def _apply(self, network: Network, inputs: Planes) -> Planes:
        return network.apply(inputs, self.constant(self.kind, 0), self.constant(self.kind, -1))

    def _line(self, planes: Planes) -> Planes:
        return self._apply(self.stages.line, planes + [each >> by for by in (1, 2) for each in planes])

    def _next_lane(self, planes: Planes) -> Planes:
        """The rows that follow the last vector. What enters the last lane is never valid."""
        return [each.shuffle([*range(1, self.lanes), self.lanes - 1]) for each in planes]

    def _next_generation(self, rows: list[Planes]) -> list[Planes]:
        lines = [self._line(rows[0]), self._line(rows[1])]
        results = []
        for index in range(self.vectors):
            beyond = index + 2 - self.vectors
            lines.append(self._line(rows[index + 2]) if beyond < 0 else self._next_lane(lines[beyond]))
            north, middle, south = lines[index : index + 3]
            # Two results in a row share the gates that join the two lines they have in common.
            mirrored = self.stages.reversible and index % 2 == 0
            results.append(
                self._apply(self.stages.merge, south + middle + north if mirrored else north + middle + south)
            )
        return results

    def _generation_in_loop(self, window: Value) -> None:
        first_two = [self._load_vectors(window, index) for index in (0, 1)]
        for index, planes in enumerate(first_two):
            self._store_vectors(window, self.vectors + index, self._next_lane(planes))
        lines = self._line(first_two[0]) + self._line(first_two[1])
        with self.loop(window, window + PLANE_BYTES, self.vector_bytes, lines) as address:
            south = self._line(self._load_vectors(address, 2))
            self._store_vectors(address, 0, self._apply(self.stages.merge, lines + south))
            lines[:] = lines[len(south) :] + south

    def _rows_of(self, index: int) -> range:
        return range(index, layout.WINDOW_HEIGHT, self.vectors)

    def _gathered(self, side: int, sources: list[Value]) -> list[Planes]:
        """The window from the cells of a tile and of its three links."""
        own, beside, above_or_below, diagonal = sources
        rows = []
        for index in range(self.vectors):
            wanted = [row - side * MARGIN for row in self._rows_of(index)]
            planes = []
            for start in (plane * PLANE_BYTES for plane in self.planes):
                near = self._column(own + start, above_or_below + start, wanted)
                far = self._column(beside + start, diagonal + start, wanted)
                planes.append(near << MARGIN | far >> (WIDTH - MARGIN) if side else near | far << WIDTH)
            rows.append(planes)
        return rows

    def _column(self, plane: Value, adjoining: Value, rows: list[int]) -> Value:
        """The given rows of `plane`; those that it does not have come from the plane above or below it."""
        # An unaligned load moves rows to other lanes at no cost.
        lane, index = divmod(rows[0], self.vectors)
        value = (plane + (index * self.lanes + lane) * ROW_BYTES).load(self.kind)
        slots = layout.row_slots(self.lanes)
        for lane, row in enumerate(rows):
            if not 0 <= row < HEIGHT:
                source = adjoining + slots[row % HEIGHT] * ROW_BYTES
                other = source.load(I32).spread(self.lanes)
                value = value.shuffle([i + self.lanes * (i == lane) for i in range(self.lanes)], other)
        return value

    def _mask(self, index: int, wanted: Callable[[int], bool], bits: int = -1) -> Value:
        return self.constant(self.kind, [bits if wanted(row) else 0 for row in self._rows_of(index)])

    def _replace(self, target: Value, rows: list[Planes]) -> list[Value]:
        """Store the valid part of a window in a tile, and return which cells that changes."""
        differences = []
        for index, planes in enumerate(rows):
            valid, changed = self._mask(index, lambda row: row < HEIGHT, (1 << WIDTH) - 1), []
            for plane, value in enumerate(planes):
                address, new = target + (plane * PLANE_BYTES + index * self.vector_bytes), value & valid
                changed.append(new ^ address.load(self.kind))
                address.store(new)
            differences.append(reduce(or_, changed))
        return differences

    def _report(self, side: int, differences: list[Value]) -> Value:
        """Side 1 is read from the east and south, so a step towards it reports on those margins."""
        near_rows = range(MARGIN) if side else range(HEIGHT - MARGIN, layout.WINDOW_HEIGHT)
        near_columns = ((1 << MARGIN) - 1) << (0 if side else WIDTH - MARGIN)
        # Vectors whose margin is in the same lanes are joined before they are masked.
        alike: dict[tuple[bool, ...], list[int]] = {}
        for index in range(self.vectors):
            alike.setdefault(tuple(row in near_rows for row in self._rows_of(index)), []).append(index)
        joined = {group[0]: reduce(or_, (differences[index] for index in group)) for group in alike.values()}
        anywhere = reduce(or_, joined.values())
        in_margin = reduce(
            or_, (value & self._mask(i, near_rows.__contains__) for i, value in joined.items())
        )
        findings = {
            layout.CHANGED: anywhere,
            layout.CHANGED_BESIDE: anywhere & near_columns,
            layout.CHANGED_ABOVE_OR_BELOW: in_margin,
            layout.CHANGED_DIAGONALLY: in_margin & near_columns,
        }
        whole = ir.IntType(8 * self.vector_bytes)
        return reduce(
            or_,
            (
                bits.cast(whole).compare("!=", 0).choose(self.constant(_BYTE, flag), 0)
                for flag, bits in findings.items()
            ),
        )
