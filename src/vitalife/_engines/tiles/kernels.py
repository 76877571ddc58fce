"""The generated code that gathers windows, runs them and puts the results back.

`gather(tileset, tile, window)` fills a window from the tile and its links.

`evolve(tileset, tile, window, done)` takes it through one more generation of this step. After n of them, the
cells that the tile yields start at column and row `STRIDE - n`.

`visit(tileset, first, end)` takes a part of the awake tiles one step on and reports what changed. It writes
only to these tiles' other side, so threads can do different parts at once.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, reduce
from operator import or_

from vitalife._engines.aligned import CACHE_LINE
from vitalife._engines.circuits import circuit_to_compile
from vitalife._engines.codegen.backend import backend
from vitalife._engines.codegen.builder import I8, I32, I64, Module, Type, Value
from vitalife._engines.tiles import layout
from vitalife._engines.tiles.generation import Generation, Planes, WindowFunction
from vitalife._engines.tiles.layout import HEIGHT, MARGIN, PLANE_BYTES, ROW_BYTES, STRIDE, WIDTH
from vitalife._geometry.grid import GridKind
from vitalife._rules import Rule

# Windows go through each stage a few at a time, so that the CPU always has independent work.
_BATCH = 4
# With more tiles awake than the nearest caches hold, those of the next batch are fetched ahead.
_PREFETCH_FROM = 2000
_NO_WALLS = int.from_bytes(bytes(wall & 255 for wall in layout.NO_WALLS), "little")


class Kernels:
    """The code for a kind of grid and a rule, whose `phases` apply in turn from side 0 on."""

    def __init__(self, phases: tuple[Rule, ...], grid: GridKind, vector_bits: int) -> None:
        self.lanes = vector_bits // layout.WINDOW_WIDTH
        module = Module("tiles")
        circuits = [circuit_to_compile(rule) for rule in phases]
        self.gates = max(circuit.gate_count for circuit in circuits)
        generations = [
            Generation(module, f"generation{turn}", circuit, self.lanes)
            for turn, circuit in enumerate(circuits)
        ]
        setting = (generations[0].planes, self.lanes)
        clip = _Clip(module, "clip", 4, *setting).write() if grid != "infinite" else None
        gather = _Gather(module, "gather", 3, *setting).write(sizes_vary=grid == "torus")
        evolve = _Evolve(module, "evolve", 4, *setting).write(generations, clip if grid == "box" else None)
        _Visit(module, "visit", 3, *setting).write(gather, evolve, clip if grid == "torus" else None)
        self._code = backend().kernels(module)
        self.addresses = {name: self._code.address(name) for name in ("gather", "evolve", "visit")}


kernels = lru_cache(maxsize=32)(Kernels)


class _TileFunction(WindowFunction):
    """A function whose first argument is the address of a tileset."""

    def field(self, name: str) -> Value:
        return (self.arguments[0] + 8 * layout.FIELDS.index(name)).load(I64)

    def number(self, address: Value, kind: Type = I32) -> Value:
        return address.load(kind).widened(signed=True)

    def links_of(self, tile: Value) -> Value:
        return self.field("links") + tile * (4 * layout.LINKS)

    def linked(self, tile: Value, side: Value | int) -> list[Value]:
        first = self.links_of(tile) + side * (4 * layout.LINKS_PER_SIDE)
        return [self.number(first + 4 * link) for link in range(layout.LINKS_PER_SIDE)]

    def shape(self, tile: Value, byte: int) -> Value:
        return self.number(self.links_of(tile) + byte, I8)

    def side_of(self, tile: Value, side: Value | int) -> Value:
        return self.field("cells") + (tile * 2 + side) * (self.planes * PLANE_BYTES)

    def in_every_lane(self, number: Value) -> Value:
        return number.narrowed(I32).spread(self.lanes)

    def bits_below(self, bit: Value) -> Value:
        return (self.constant(I64, 1) << bit) - 1


class _Clip(_TileFunction):
    """`clip(window, columns, top, bottom)` keeps the given column bits of the rows from top to bottom."""

    def write(self) -> "_Clip":
        window, *limits = self.arguments
        columns, top, bottom = map(self.in_every_lane, limits)
        rows = [self.constant(self.kind, list(self.rows_of(0)))]
        with self.loop(window, window + PLANE_BYTES, self.vector_bytes, rows) as address:
            kept = (rows[0].compare(">=", top) & rows[0].compare("<", bottom)).choose(columns, 0)
            self.store(address, 0, [value & kept for value in self.load(address, 0)])
            rows[0] += 1
        self.finish()
        return self


class _Evolve(_TileFunction):
    def write(self, phases: list[Generation], clip: _Clip | None) -> "_Evolve":
        _, tile, window, done = self.arguments
        side = self.field("side")
        for turn, generation in enumerate(phases):
            with self.when((side * STRIDE + done & len(phases) - 1).compare("==", turn)):
                self.call(generation, window)
        if clip:
            with self.when((self.links_of(tile) + layout.LEFT_WALL).load(I32).compare("!=", _NO_WALLS)):
                left, right, top, bottom = (self.shape(tile, layout.LEFT_WALL + i) for i in range(4))
                between = self.bits_below(right + STRIDE) ^ self.bits_below(left + STRIDE)
                # The window now starts so far right of and below the tile's corner.
                corner = done + 1 - side * STRIDE
                self.call(clip, window, between >> (corner + STRIDE), top - corner, bottom - corner)
        self.finish()
        return self


class _Gather(_TileFunction):
    def write(self, sizes_vary: bool) -> "_Gather":
        current = self.field("side")
        for side in (0, 1):
            with self.when(current.compare("==", side)):
                self._gather(side, sizes_vary)
        self.finish()
        return self

    def _gather(self, side: int, sizes_vary: bool) -> None:
        _, tile, window = self.arguments
        own, beside, vertical, diagonal = (
            self.side_of(each, side) for each in (tile, *self.linked(tile, side))
        )
        # The window starts in the top left one of the four: at its corner, or a margin before its end.
        width = self.constant(I64, WIDTH)
        if sizes_vary:
            width = self.shape(tile, layout.WEST_WIDTH if side else layout.OWN_WIDTH)
        shift = self.in_every_lane(width - side * MARGIN)

        def joined(near: Value, far: Value, shift: Value) -> Value:
            return near << MARGIN | far >> shift if side else near | far << shift

        starts = [plane * PLANE_BYTES for plane in range(self.planes)]
        for index in range(self.vectors):
            rows = [row - side * MARGIN for row in self.rows_of(index)]
            near = [self._column(own + start, vertical + start, rows) for start in starts]
            far = [self._column(beside + start, diagonal + start, rows) for start in starts]
            self.store(window, index, [joined(*pair, shift) for pair in zip(near, far, strict=True)])
        if not sizes_vary:
            return
        height = self.shape(tile, layout.NORTH_HEIGHT if side else layout.OWN_HEIGHT)
        with self.when(height.compare("<", HEIGHT)), self.loop(0, MARGIN) as row:
            source, target = (row + height - MARGIN, row) if side else (row, row + height)
            source, target = (self.number(self.field("slots") + i, I8) * ROW_BYTES for i in (source, target))
            for plane, start in enumerate(starts):
                pair = ((each + source + start).load(I32) for each in (vertical, diagonal))
                into = window + target + plane * layout.WINDOW_PITCH * ROW_BYTES
                into.store(joined(next(pair), next(pair), shift.first_lane()))

    def _column(self, plane: Value, adjoining: Value, rows: list[int]) -> Value:
        """The given rows of `plane`; those that it does not have come from the plane above or below it."""
        # An unaligned load moves rows to other lanes at no cost.
        lane, index = divmod(rows[0], self.vectors)
        value = (plane + (index * self.lanes + lane) * ROW_BYTES).load(self.kind)
        slots = layout.row_slots(self.lanes)
        for lane, row in enumerate(rows):
            if not 0 <= row < HEIGHT:
                other = (adjoining + slots[row % HEIGHT] * ROW_BYTES).load(I32).spread(self.lanes)
                value = value.shuffle([i + self.lanes * (i == lane) for i in range(self.lanes)], other)
        return value


class _Visit(_TileFunction):
    def write(self, gather: _Gather, evolve: _Evolve, clip: _Clip | None) -> None:
        tileset, first, end = self.arguments
        window_bytes = self.planes * layout.WINDOW_PITCH * ROW_BYTES
        windows = self.scratch(_BATCH * window_bytes)

        @contextmanager
        def each_in_batch() -> Iterator[tuple[Value, Value, Value]]:
            with self.loop(start, (start + _BATCH).least(end)) as index:
                yield index, self._awake(index), windows + (index - start) * window_bytes

        with self.loop(first, end, _BATCH) as start:
            with each_in_batch() as (index, tile, window):
                with self.when(self.field("awake_count").compare(">=", _PREFETCH_FROM)):
                    self._prefetch(*(self._awake((index + i * _BATCH).least(end - 1)) for i in (1, 2)))
                self.call(gather, tileset, tile, window)
            with self.loop(0, STRIDE) as done, each_in_batch() as (_, tile, window):
                self.call(evolve, tileset, tile, window, done)
            with each_in_batch() as (index, tile, window):
                self._put_back(tile, window, self.field("changes") + index, clip)
        self.finish()

    def _awake(self, index: Value) -> Value:
        return self.number(self.field("awake") + index * 4)

    def _prefetch(self, soon: Value, later: Value) -> None:
        side = self.field("side")
        self.links_of(later).prefetch()
        wanted = [(soon, side ^ 1), *((each, side) for each in (soon, *self.linked(soon, side)))]
        for address in (self.side_of(*each) for each in wanted):
            for offset in range(0, self.planes * PLANE_BYTES, CACHE_LINE):
                (address + offset).prefetch()

    def _put_back(self, tile: Value, window: Value, report: Value, clip: _Clip | None) -> None:
        side = self.field("side")
        if clip:
            width, height = self.shape(tile, layout.OWN_WIDTH), self.shape(tile, layout.OWN_HEIGHT)
            smaller = (width + height).compare("<", WIDTH + HEIGHT)
            with self.when(smaller):
                self.call(clip, window, self.bits_below(width), 0, height)
        differences = self._replace(self.side_of(tile, side ^ 1), window)
        for each in (0, 1):
            with self.when(side.compare("==", each)):
                report.store(self._changes(each, differences))
        if clip:
            # A smaller tile has its margins elsewhere, and simply wakes all of its links.
            with self.when(smaller & report.load(I8).compare("!=", 0)):
                report.store(self.constant(I8, layout.CHANGED_EVERYWHERE))

    def _mask(self, index: int, wanted: Callable[[int], bool], bits: int = -1) -> Value:
        return self.constant(self.kind, [bits if wanted(row) else 0 for row in self.rows_of(index)])

    def _replace(self, target: Value, window: Value) -> Planes:
        """Store the valid part of a window in a tile, and return which cells that changes."""
        differences = []
        for index in range(self.vectors):
            valid, changed = self._mask(index, lambda row: row < HEIGHT, (1 << WIDTH) - 1), []
            for plane, value in enumerate(self.load(window, index)):
                address, new = target + (plane * PLANE_BYTES + index * self.vector_bytes), value & valid
                changed.append(new ^ address.load(self.kind))
                address.store(new)
            differences.append(reduce(or_, changed))
        return differences

    def _changes(self, side: int, differences: Planes) -> Value:
        """Side 1 is read from the east and south, so a step towards it reports on those margins."""
        near_rows = range(MARGIN) if side else range(HEIGHT - MARGIN, layout.WINDOW_HEIGHT)
        near_columns = ((1 << MARGIN) - 1) << (0 if side else WIDTH - MARGIN)
        # Vectors whose margin is in the same lanes are joined before they are masked.
        alike: dict[tuple[bool, ...], list[int]] = {}
        for index in range(self.vectors):
            alike.setdefault(tuple(row in near_rows for row in self.rows_of(index)), []).append(index)
        joined = {group[0]: reduce(or_, (differences[i] for i in group)) for group in alike.values()}
        anywhere = reduce(or_, joined.values())
        in_margin = reduce(or_, (bits & self._mask(i, near_rows.__contains__) for i, bits in joined.items()))
        findings = {
            layout.CHANGED: anywhere,
            layout.CHANGED_BESIDE: anywhere & near_columns,
            layout.CHANGED_ABOVE_OR_BELOW: in_margin,
            layout.CHANGED_DIAGONALLY: in_margin & near_columns,
        }
        return reduce(or_, (bits.any().choose(self.constant(I8, flag), 0) for flag, bits in findings.items()))
