"""A rectangle of cells with all the memory that the kernel needs for it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import States
from vitalife._engines.aligned import CACHE_LINE, aligned_array
from vitalife._engines.sums import taps
from vitalife._engines.sums.kernel import Kernel
from vitalife._engines.sums.layout import BOX_STEP, NOWHERE, Slot
from vitalife._engines.sums.rows import keeps_states, rows_of_sums
from vitalife._engines.sums.seams import seam_runs
from vitalife._geometry.grid import Grid, has_seams
from vitalife._geometry.rect import Rect
from vitalife._rules.larger_than_life.rule import LargerThanLife
from vitalife._rules.larger_than_life.summing import OVERHANG

#: How far a row's vectors and taps can stick out beyond its windows.
_SLACK = CACHE_LINE + BOX_STEP + 2 * OVERHANG
_NO_BOX = (NOWHERE, NOWHERE, -NOWHERE, -NOWHERE)


def _shape(rule: LargerThanLife, grid: Grid, rect: Rect) -> tuple[int, int, int]:
    """The rows above the field, all rows, and the stride. The margin between two rows serves both.

    The running sums start a reach beyond the furthest cell, and read a reach further still.
    """
    seam = rule.reach * has_seams(grid)
    above = seam + 2 * rule.reach + OVERHANG + 1
    # With an odd number of cache lines, rows do not compete for the same places in the cache.
    stride = (-(-(rect.width + 2 * seam + 2 * rule.reach + _SLACK) // CACHE_LINE) | 1) * CACHE_LINE
    return above, above + rect.height + rule.reach + 2, stride


def field_bytes(rule: LargerThanLife, grid: Grid, rect: Rect) -> int:
    _, rows, stride = _shape(rule, grid, rect)
    return rows * stride * (2 + keeps_states(rule))


class Field:
    """Its edges are the grid's where that has some. Elsewhere they are open, and cells must stay clear."""

    def __init__(self, rule: LargerThanLife, grid: Grid, rect: Rect, phase: int) -> None:
        self._rule, self.rect = rule, rect
        above, rows, stride = _shape(rule, grid, rect)
        self.nbytes = field_bytes(rule, grid, rect)
        planes = aligned_array(self.nbytes).reshape(-1, rows, stride)[:, above:]
        self._planes = planes[:, : rect.height, : rect.width]
        first, plane_bytes = planes.ctypes.data, rows * stride
        self._first_address = first
        # Three rows' worth each, as they are read to the left and right of the field.
        columns = aligned_array(6 * stride)
        columns[stride : stride + rect.width] = 255
        sums_stride = (2 * stride + rows) // CACHE_LINE * CACHE_LINE + CACHE_LINE
        sums = aligned_array(rows_of_sums(rule) * sums_stride + 1)
        table, seams = (
            np.array(taps.table(rule, stride), np.int32),
            _seam_table(grid, rect, rule.reach, stride),
        )
        self._kept_alive = columns, sums, table, seams
        values = {
            Slot.NOW: first,
            Slot.NEXT: first + plane_bytes,
            Slot.STATES: first + 2 * plane_bytes,
            Slot.COLUMN_MASK: columns.ctypes.data + stride,
            Slot.OCCUPIED: columns.ctypes.data + 4 * stride,
            Slot.STRIDE: stride,
            Slot.WIDTH: rect.width,
            Slot.HEIGHT: rect.height,
            Slot.SUMS: sums.ctypes.data,
            Slot.SUMS_STRIDE: sums_stride,
            Slot.TAPS: table.ctypes.data,
            Slot.SEAMS: seams.ctypes.data,
            Slot.SEAM_BYTES: seams.nbytes,
            Slot.IS_TWISTED: not grid.plain,
            Slot.IS_OPEN_X: not grid.width,
            Slot.IS_OPEN_Y: not grid.height,
            Slot.PARITY: not rule.points_down(rect.x, rect.y),
            Slot.PHASE: phase,
        }
        box = _NO_BOX if rule.keeps_empty else (0, 0, rect.width, rect.height)
        self._slots = np.array([*(values.get(Slot(i), 0) for i in range(Slot.BOX)), *box, *_NO_BOX], np.int64)
        self._address = self._slots.ctypes.data

    @property
    def box(self) -> Rect | None:
        """A rectangle around the cells, with a few columns to spare."""
        left, top, right, bottom = self._slots[Slot.BOX : Slot.BOX + 4].tolist()
        if left >= right:
            return None
        return Rect(self.rect.x + left, self.rect.y + top, min(right, self.rect.width) - left, bottom - top)

    @property
    def _current_plane(self) -> int:
        return int(self._slots[Slot.NOW] != self._first_address)

    def _part(self, plane: int, rect: Rect) -> States:
        x, y = rect.x - self.rect.x, rect.y - self.rect.y
        return self._planes[plane, y : y + rect.height, x : x + rect.width]

    def states(self, rect: Rect) -> States:
        """A view, valid until the next generation."""
        return self._part(2 if len(self._planes) > 2 else self._current_plane, rect)

    def add(self, rect: Rect, states: States) -> None:
        """Before the first generation. `rect` may overlap earlier ones where its own cells are empty."""
        contents = [(self.states(rect), states)]
        if len(self._planes) > 2:
            worths = self._rule.values(states) - self._rule.values(np.zeros(1, np.uint8))
            contents.append((self._part(self._current_plane, rect), worths))
        earlier = self.box
        for part, content in contents:
            part[:] = part | content if earlier else content
        box = rect.union(earlier).shifted(-self.rect.x, -self.rect.y)
        self._slots[Slot.BOX : Slot.BOX + 4] = box.x, box.y, box.right, box.bottom

    def move_to(self, rect: Rect) -> None:
        """Follow travelling cells to a rectangle of the same size. New memory would cost more."""
        box = self.box
        assert box
        states = self.states(box).copy()
        for first in (Slot.BOX, Slot.STALE_BOX):
            left, top, right, bottom = self._slots[first : first + 4].tolist()
            if left < right:
                self._planes[:, top:bottom, left:right] = 0
            self._slots[first : first + 4] = _NO_BOX
        self.rect, self._slots[Slot.PARITY] = rect, not self._rule.points_down(rect.x, rect.y)
        self.add(box, states)

    def run(self, kernel: Kernel, generations: int, most_updates: int) -> int:
        return kernel.run(self._address, generations, most_updates)


def _seam_table(grid: Grid, rect: Rect, reach: int, stride: int) -> NDArray[Any]:
    if not has_seams(grid):
        return np.zeros((0, 4), np.int64)
    # A tube's field is joined along its open edges too, where there is nothing to copy.
    runs = seam_runs(grid if grid.rect else Grid("torus", rect.width, rect.height), reach)
    targets, sources, steps = (xy[:, 1] * stride + xy[:, 0] for xy in (runs.starts, runs.sources, runs.steps))
    return np.stack([targets, sources, runs.lengths, steps], axis=1)
