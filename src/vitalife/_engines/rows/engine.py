"""The row engine: a deferred picture for as long as a wide row has empty space below it, else a drawn one."""

from vitalife._cells import Bitmap, Cells
from vitalife._engines.choice import loading
from vitalife._engines.codegen.backend import has_backend
from vitalife._engines.registry import KINDS
from vitalife._engines.rows import WIDE_CELLS
from vitalife._engines.rows.deferred import DeferredBitmap
from vitalife._engines.rows.folded import Ends, FoldedRow
from vitalife._engines.rows.kernel import Kernel, kernel_for
from vitalife._engines.rows.picture import RowPicture, area_after, require_room
from vitalife._model.state import State
from vitalife._rules.elementary import Elementary
from vitalife._support.job import Job

#: About what a folded row gets through in a second with NumPy.
_CELLS_PER_SECOND = 7e10


class RowEngine:
    def __init__(self, state: State, job: Job) -> None:
        assert isinstance(state.rule, Elementary)
        self._state, self._job, self._number = state, job, state.rule.number
        self._picture: RowPicture | None = None
        self._deferred = _deferred(state, job)

    def advance(self, generations: int, seconds: float) -> int:
        if (old := self._deferred) and (room := self._rows_left(old, generations)):
            if old.is_drawn:
                old = _restarted(old)
            box = old.start.cells.bbox
            assert box is not None
            require_room(area_after(old.start, box, old.age + room), self._job)
            count = min(room, 1 + int(min(seconds, 1) * _CELLS_PER_SECOND / old.width))
            newest, age = (
                old.newest.later(self._number, count, self._kernel(old.width, count, room)),
                old.age + count,
            )
            rect = area_after(old.start, box, age)
            self._deferred = DeferredBitmap(old.start, old.start_row, age, newest, rect)
            return count
        if self._picture is None:
            state = old.start.after(old.age, old) if old else self._state
            self._picture, self._deferred = RowPicture(state, self._job), None
        return self._picture.advance(generations, seconds)

    def cells(self) -> Cells:
        return self._picture.cells() if self._picture else self._deferred or self._state.cells

    def _kernel(self, width: int, now: int, in_all: int) -> Kernel | None:
        """It is loaded once this run, or those before it, would have paid for that."""
        state, kind = self._state, KINDS["rows"]
        if not has_backend():
            return None
        while not loading.is_ready(kind, state):
            if in_all * width / _CELLS_PER_SECOND < loading.barrier(kind.name, state):
                loading.spend(state, now * width / _CELLS_PER_SECOND)
                return None
            loading.Loader().prepare(kind, state, self._job)
        return kernel_for(self._number)

    def _rows_left(self, cells: DeferredBitmap, most: int) -> int:
        height = self._state.grid.height
        return min(most, (height - 1) // 2 - cells.start_row - cells.age) if height else most


def _restarted(old: DeferredBitmap) -> DeferredBitmap:
    """What has been drawn need not be drawn again."""
    start = old.start.after(old.age, Bitmap(old.data, old.x, old.y, old.width))
    return DeferredBitmap(start, old.start_row + old.age, 0, old.newest, old.rect)


def _deferred(state: State, job: Job) -> DeferredBitmap | None:
    cells, grid = state.cells, state.grid
    if isinstance(cells, DeferredBitmap):
        start = cells.start
        if (start.rule, start.grid, start.generation + cells.age) == (state.rule, grid, state.generation):
            return cells
    box = cells.bbox
    if box is None or (grid.width or box.width) < WIDE_CELLS:
        return None
    if (y := RowPicture(state, job).newest_row) is None:
        return None
    rect = area_after(state, box, 0)
    ends: Ends = "open" if not grid.width else "ring" if grid.kind == "torus" else "walls"
    row = FoldedRow.of(cells.states(rect._replace(y=y, height=1))[0], rect.x, ends)
    return DeferredBitmap(state, y, 0, row, rect)
