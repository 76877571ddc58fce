"""Python's side of a field: its memory, the cells that a soup left in it, and a run of other cells."""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import Points
from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import bit_length, call_kernel, popcount, trailing_zeros
from vitalife._engines.codegen.source import Array
from vitalife._geometry.rect import Rect
from vitalife._rules import Rule
from vitalife._search.field import (
    BEFORE,
    BLOCKS_PER_STRIP,
    FIELD,
    HEIGHT,
    MARGIN,
    NOW,
    PLANE_SHAPE,
    STRIP,
    WIDTH,
    SoupField,
    clear,
    extra_planes,
    flip_shape,
    plane_word,
    reaches_edge,
    two_rows,
    word,
)
from vitalife._search.kernel import kernels
from vitalife._search.soup_loop import Rows

Counts = Annotated[Any, Array(np.int64)]
_NO_WEIGHTS = np.zeros((0, 0), np.int64)


class Field:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        #: What became of cells that were run here by themselves, by their bytes.
        self.fates: dict[bytes, str | None] = {}
        self._kernels, memory = kernels(rule), np.zeros(1, FIELD)
        self._planes = np.zeros((extra_planes(rule), *PLANE_SHAPE), np.uint32)
        self.record = record = memory[0]
        record["address"] = memory.ctypes.data
        record["planes"], record["plane_address"] = len(self._planes), self._planes.ctypes.data
        for name in ("advance", "trace", "creep"):
            record[name] = self._kernels.address(name)

    def strangers(self) -> list[int]:
        return self.record["strangers"][: self.record["stranger_count"]].tolist()  # type: ignore[no-any-return]

    def ships(self) -> list[list[int]]:
        """The shape and the corner of each lifted ship."""
        return self.record["ships"][: self.record["ship_count"]].tolist()  # type: ignore[no-any-return]

    def front(self) -> tuple[int, int] | None:
        """Where the soup has left the field, counted from the centre."""
        front = int(self.record["front_x"]), int(self.record["front_y"])
        return front if any(front) else None

    def reach(self) -> Rect:
        """A box around all places that cells have come near."""
        blocks = self.record["touched_blocks"][: self.record["touched_count"]]
        strips, parts = divmod(blocks, BLOCKS_PER_STRIP)
        corner = int(strips.min()) * STRIP, int(parts.min()) * 256
        return Rect(*corner, (int(np.ptp(strips)) + 1) * STRIP, (int(np.ptp(parts)) + 1) * 256)

    def has_gaps(self) -> bool:
        """Whether some cells have got where they are as a lifted ship, and so have left no track."""
        blocks = self.record["touched_blocks"][: self.record["touched_count"]]
        return any(np.diff(np.sort(places)).max(initial=0) > 1 for places in divmod(blocks, BLOCKS_PER_STRIP))

    def cell_list(self) -> Points:
        """x, y and state of all cells but those of lifted ships."""
        cells = np.empty((list_cells(self.record, np.empty((0, 3), np.int64)), 3), np.int64)
        list_cells(self.record, cells)
        return cells

    def populations(self, cells: Points, lengths: tuple[int, ...]) -> Iterator[NDArray[np.int64]]:
        """Put x, y and state of some cells in the field, and give their first so many populations.

        The lengths are even and rise. The last answer is shorter if the cells reach the edge.
        """
        self._place(cells)
        counts, done = np.full(lengths[-1] + 1, len(cells), np.int64), 0
        for length in lengths:
            done += add_up_cells(self.record, counts[1 + done : 1 + length], _NO_WEIGHTS)
            yield counts[: min(done + 1, length)]
            if done < length:
                return

    def checksums(self, cells: Points, length: int, weights: NDArray[np.int64]) -> NDArray[np.int64] | None:
        """For so many generations, the first included, the sums over all cells of state times weight.

        A cell's weight is `weights[0, x] * weights[1, y]`. None if the cells reach the edge.
        """
        self._place(cells)
        sums, (x, y, states) = np.empty(length | 1, np.int64), cells.T
        sums[0] = (weights[0, WIDTH // 2 + x] * weights[1, HEIGHT // 2 + y] * states).sum()
        return sums[:length] if add_up_cells(self.record, sums[1:], weights) == len(sums) - 1 else None

    def _place(self, cells: Points) -> None:
        keys = np.zeros((len(cells), 4 + len(self._planes)), np.int64)
        keys[:, :3], keys[:, 4:] = 1, cells[:, 2:] >> np.arange(len(self._planes)) & 1
        place_cells(self.record, keys, np.ascontiguousarray(cells, np.int64))


@native
def list_cells(field: SoupField, cells: Rows) -> int:
    """Fills in as many cells as there is room for. Returns how many there are."""
    count = 0
    for index in range(field.touched_count):
        block = field.touched_blocks[index]
        first, stop = _touched_rows(field, block)
        for row in range(first, stop):
            bits = word(field, NOW, row)
            while bits:
                if count < len(cells):
                    column = trailing_zeros(bits)
                    cells[count, 0] = row // HEIGHT * STRIP + column - MARGIN
                    cells[count, 1], cells[count, 2] = row % HEIGHT, _state_at(field, NOW, row, column)
                bits &= bits - 1
                count += 1
    return count


@native
def place_cells(field: SoupField, keys: Rows, places: Rows) -> int:
    clear(field)
    for index in range(len(keys)):
        flip_shape(field, keys[index], WIDTH // 2 + places[index, 0], HEIGHT // 2 + places[index, 1])
    return 0


@native
def add_up_cells(field: SoupField, counts: Counts, weights: Rows) -> int:
    """The checksums of the next generations, or without weights their populations.

    Returns how many came before the edge did.
    """
    for done in range(0, len(counts), 2):
        inspected = field.touched_count
        call_kernel(field.creep, (field.address,))
        if reaches_edge(field, inspected):
            return done
        before = now = 0
        for index in range(field.touched_count):
            lanes, start = field.touched[field.touched_blocks[index]], 64 * field.touched_blocks[index]
            while lanes:
                before += _lane_sum(field, BEFORE, start + trailing_zeros(lanes), weights)
                now += _lane_sum(field, NOW, start + trailing_zeros(lanes), weights)
                lanes &= lanes - 1
        counts[done], counts[done + 1] = before, now
    return len(counts)


@inlined
def _lane_sum(field: SoupField, layer: int, lane: int, weights: Rows) -> int:
    total = 0
    for upper in (0, 2):
        bits = two_rows(field, layer, upper, lane)
        if not len(weights):
            total += popcount(bits)
        elif bits:
            strip, top = divmod(4 * lane + upper, HEIGHT)
            while bits:
                down, column = divmod(trailing_zeros(bits), 32)
                weight = weights[0, strip * STRIP + column - MARGIN] * weights[1, top + down]
                total += weight * _state_at(field, layer, 4 * lane + upper + down, column)
                bits &= bits - 1
    return total


@inlined
def _state_at(field: SoupField, layer: int, row: int, column: int) -> int:
    """Of a cell that is not empty."""
    state = 0
    for plane in range(field.planes):
        state |= (plane_word(field, plane, layer, row) >> column & 1) << plane
    return max(state, 1)


@inlined
def _touched_rows(field: SoupField, block: int) -> tuple[int, int]:
    lanes = field.touched[block]
    return 256 * block + 4 * trailing_zeros(lanes), 256 * block + 4 * bit_length(lanes)
