"""A rule's circuit as vector code that takes a window one generation on, in place.

The cell that had column and row 1 then has column and row 0, and two more columns and rows are invalid.
"""

from vitalife._engines.codegen.builder import Function, Module, Value, vector
from vitalife._engines.tiles.layout import PLANE_BYTES, ROW_BYTES, WINDOW_HEIGHT, WINDOW_PITCH
from vitalife._rules.circuit import Circuit
from vitalife._rules.network import Network

#: One vector of each plane, or of each signal.
Planes = list[Value]

# Beyond so many gates in a generation, unrolling costs more in compiling than it gains.
_UNROLLED_GATES = 640


class WindowFunction(Function):
    """A function that works on windows, a vector of rows at a time."""

    def __init__(self, module: Module, name: str, arguments: int, planes: int, lanes: int) -> None:
        super().__init__(module, name, arguments)
        self.planes, self.lanes, self.vectors = planes, lanes, WINDOW_HEIGHT // lanes
        self.kind, self.vector_bytes = vector(lanes, 8 * ROW_BYTES), lanes * ROW_BYTES

    def rows_of(self, index: int) -> range:
        return range(index, WINDOW_HEIGHT, self.vectors)

    def _addresses(self, window: Value, index: int) -> list[Value]:
        start = index * self.vector_bytes
        return [window + (start + plane * WINDOW_PITCH * ROW_BYTES) for plane in range(self.planes)]

    def load(self, window: Value, index: int) -> Planes:
        return [address.load(self.kind) for address in self._addresses(window, index)]

    def store(self, window: Value, index: int, planes: Planes) -> None:
        for address, value in zip(self._addresses(window, index), planes, strict=True):
            address.store(value)


class Generation(WindowFunction):
    """`generation(window)`."""

    def __init__(self, module: Module, name: str, stages: Circuit, lanes: int) -> None:
        super().__init__(module, name, 1, stages.planes, lanes)
        self._stages = stages
        gates = self.vectors * stages.gate_count
        (self._unrolled if gates <= _UNROLLED_GATES else self._looped)(*self.arguments)
        self.finish()

    def _apply(self, network: Network, inputs: Planes) -> Planes:
        return network.apply(inputs, self.constant(self.kind, 0), self.constant(self.kind, -1))

    def _line(self, planes: Planes) -> Planes:
        return self._apply(self._stages.line, planes + [each >> by for by in (1, 2) for each in planes])

    def _next_lane(self, planes: Planes) -> Planes:
        """The rows that follow the last vector. What enters the last lane is never valid."""
        return [each.shuffle([*range(1, self.lanes), self.lanes - 1]) for each in planes]

    def _unrolled(self, window: Value) -> None:
        lines = [self._line(self.load(window, index)) for index in (0, 1)]
        for index in range(self.vectors):
            beyond = index + 2 - self.vectors
            lines.append(
                self._line(self.load(window, index + 2)) if beyond < 0 else self._next_lane(lines[beyond])
            )
            north, middle, south = lines[index:]
            # Two results in a row share the gates that join the two lines they have in common.
            stages = self._stages
            inputs = north + middle + south if index % 2 else stages.before_partner(north, middle, south)
            self.store(window, index, self._apply(stages.merge, inputs))

    def _looped(self, window: Value) -> None:
        first_two = [self.load(window, index) for index in (0, 1)]
        for index, planes in enumerate(first_two):
            self.store(window, self.vectors + index, self._next_lane(planes))
        lines = self._line(first_two[0]) + self._line(first_two[1])
        with self.loop(window, window + PLANE_BYTES, self.vector_bytes, lines) as address:
            south = self._line(self.load(address, 2))
            self.store(address, 0, self._apply(self._stages.merge, lines + south))
            lines[:] = lines[len(south) :] + south
