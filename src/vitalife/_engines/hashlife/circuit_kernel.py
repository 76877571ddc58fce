"""The kernel for rules with a circuit: from 32x32 cells to their centre leaf, up to eight generations later.

A leaf is that of a `Tree`: 16 rows, plane by plane.
Each vector lane works on a node of its own, and each vector holds one row of 32 cells. So the rows above
and below need no shuffling, and every generation skips the rows that can no longer reach the centre.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import bits
from vitalife._cells.levels import LEAF, LEAF_LEVEL, Leaves
from vitalife._engines.aligned import aligned_array
from vitalife._engines.circuits import circuit_to_compile
from vitalife._engines.codegen.backend import backend
from vitalife._engines.codegen.builder import I64, Function, Module, Value, vector
from vitalife._engines.hashlife.kernel import MOST_LANES
from vitalife._engines.hashlife.lanes import GROUP_LANES, gathered, transposed
from vitalife._rules import Rule
from vitalife._rules.circuit import Circuit

ROWS = 2 * LEAF
MARGIN = LEAF // 2
PLANE_BYTES = 2 * LEAF
#: A group of lanes holds half a leaf.
_GROUP_ROWS = 8


class CircuitKernel:
    """Fits `kernel.Kernel`."""

    side = LEAF

    def __init__(self, circuits: list[Circuit], vector_bits: int) -> None:
        self._planes, self._lanes = circuits[0].planes, vector_bits // 32
        self._row, self._row_bytes = vector(self._lanes, 32), vector_bits // 8
        self.words = self._planes * PLANE_BYTES // 8
        module = Module("hashlife")
        phases = [self._generation(Function(module, f"phase{i}", 2), one) for i, one in enumerate(circuits)]
        self._entry(Function(module, "centres", 6), phases)
        self._code = backend().kernels(module)
        self.address = self._code.address("centres")

    def new_scratch(self) -> NDArray[np.uint8]:
        return aligned_array(self._planes * ROWS * 4 * MOST_LANES)

    def records_of(self, leaves: Leaves) -> NDArray[np.uint16]:
        return bits.with_planes(leaves, self._planes).transpose(1, 0, 2).reshape(-1, 1, self._planes * LEAF)

    def leaves_of(self, records: NDArray[np.uint8]) -> Leaves:
        return records.view(np.uint16).reshape(-1, self._planes, LEAF).transpose(1, 0, 2)

    def _place(self, rows: Value, plane: Value | int, row: Value | int) -> Value:
        return rows + plane * (ROWS * self._row_bytes) + row * self._row_bytes

    def _entry(self, code: Function, phases: list[Function]) -> None:
        quarters, count, generations, phase, centres, rows = code.arguments
        with code.loop(0, count, self._lanes) as first:
            with code.loop(0, self._planes) as plane:
                self._gather(quarters + first * 32, plane, rows)
            with code.loop(0, generations) as done:
                for index, function in enumerate(phases):
                    with code.when(((phase + done) & (len(phases) - 1)).compare("==", index)):
                        code.call(function, rows, generations - done)
            with code.loop(0, self._planes) as plane:
                self._scatter(rows, plane, centres + (first * self._planes + plane) * PLANE_BYTES)
        code.finish()

    def _generation(self, code: Function, stages: Circuit) -> Function:
        """One generation in place, on the rows that are within `reach` of the centre."""
        rows, reach = code.arguments
        zero, ones = code.constant(self._row, 0), code.constant(self._row, -1)

        def line(at: Value, row: int) -> list[Value]:
            cells = [self._place(at, plane, row).load(self._row) for plane in range(self._planes)]
            west, east = [plane << 1 for plane in cells], [plane >> 1 for plane in cells]
            return stages.line.apply(west + cells + east, zero, ones)

        top = self._place(rows, 0, MARGIN) - reach * self._row_bytes
        end = self._place(rows, 0, MARGIN + LEAF - 2) + reach * self._row_bytes
        carried = line(top, 0) + line(top, 1)
        with code.loop(top, end, 2 * self._row_bytes, carried) as at:
            first, second = carried[: len(carried) // 2], carried[len(carried) // 2 :]
            third, fourth = line(at, 2), line(at, 3)
            upper = stages.before_partner(first, second, third)
            for row, signals in enumerate([upper, second + third + fourth], 1):
                for plane, cells in enumerate(stages.merge.apply(signals, zero, ones)):
                    self._place(at, plane, row).store(cells)
            carried[:] = third + fourth
        code.finish()
        return code

    def _gather(self, quarters: Value, plane: Value, rows: Value) -> None:
        def eight_rows(node: int, quarter: Value, row: Value) -> Value:
            leaves = [(quarter + 32 * at).load(I64) for at in self._nodes_like(node)]
            offset = plane * PLANE_BYTES + row * 2
            return gathered([leaf + offset for leaf in leaves], vector(_GROUP_ROWS, 16))

        with rows.code.loop(0, ROWS, _GROUP_ROWS) as top:
            west, row = quarters + (top >> LEAF_LEVEL) * 16, top & (LEAF - 1)
            block = [eight_rows(node, west + side, row) for node in range(GROUP_LANES) for side in (0, 8)]
            for below, cells in enumerate(transposed(block)):
                self._place(rows, plane, top + below).store(cells)

    def _scatter(self, rows: Value, plane: Value, centres: Value) -> None:
        def two_rows(row: Value) -> Value:
            upper, lower = (self._place(rows, plane, row + (MARGIN + i)).load(self._row) for i in (0, 1))
            return (upper >> MARGIN & 0xFFFF) | (lower << MARGIN & -0x10000)

        with rows.code.loop(0, LEAF, _GROUP_ROWS) as top:
            block = [two_rows(top + below) for below in range(0, _GROUP_ROWS, 2)]
            for node, halves in enumerate(transposed(block)):
                for group, at in enumerate(self._nodes_like(node)):
                    half = halves.shuffle(range(GROUP_LANES * group, GROUP_LANES * (group + 1)))
                    (centres + top * 2 + at * self._planes * PLANE_BYTES).store(half)

    def _nodes_like(self, node: int) -> range:
        """The nodes that have this place in their group."""
        return range(node, self._lanes, GROUP_LANES)


@lru_cache(maxsize=32)
def kernel_for(phases: tuple[Rule, ...], vector_bits: int) -> CircuitKernel:
    return CircuitKernel([circuit_to_compile(rule) for rule in phases], vector_bits)
