"""Drawing a one-dimensional rule's rows into a bitmap.

Under an even rule, every row that has changed acts on the one below it. Under an odd rule only the lowest
does. The row below it may be empty, which the picture cannot show; then the generation's parity tells
whether that row has been passed. Two empty rows never follow each other.
"""

from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import Bitmap, Cells, Words, bits
from vitalife._engines.field import has_memory_for
from vitalife._engines.rows.formula import below
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._rules.elementary import Elementary
from vitalife._support.job import Job
from vitalife._support.memory import require_memory
from vitalife._support.text import Text

#: A row that has lived so long is expected to live on, so the memory for the whole run is asked for.
_FIRST_ROWS = 4096
_ONE, _LAST_BIT = np.uint64(1), np.uint64(63)


def require_room(rect: Rect, job: Job) -> None:
    size = rect.height * bits.word_count(rect.width) * 8
    if not has_memory_for(size, job):
        shape = f"{rect.width}x{rect.height}"
        require_memory(size, Text(f"A picture of {shape} cells", f"Ein Bild aus {shape} Zellen"), job.memory)


def area_after(state: State, rect: Rect, generations: int) -> Rect:
    """All that the cells in `rect` can reach."""
    grid = state.grid
    reached = grid.clip(Rect(rect.x - generations, rect.y, rect.width + 2 * generations, 1))
    bottom = rect.bottom + generations
    if grid.height and bottom > reached.bottom:
        return reached
    return Rect(reached.x, rect.y, reached.width, bottom - rect.y)


class RowPicture:
    def __init__(self, state: State, job: Job, only_row: int | None = None) -> None:
        """A caller who knows that `only_row` can still act spares the search for such rows."""
        assert isinstance(state.rule, Elementary)
        self._state, self._job, self._number = state, job, state.rule.number
        self._generation, grid = state.generation, state.grid
        first_row = -(grid.height // 2)
        self._rect = box = state.cells.bbox or Rect(0, first_row, 1, 1)
        self._cells: Cells = state.cells
        #: The bits of `_rect` while they are being changed, and for how many generations they have room.
        self._words: Words | None = None
        self._room = 0
        if not self._number % 2:
            self._find_acting(only_row)
            return
        #: The rows that can still act, counted from the top of `_rect`.
        self._acting: NDArray[np.intp] = np.array(
            [box.height - 1] * bool(grid.width or state.cells.bbox), int
        )
        #: The live cells of the start's row. A full second row has come from an empty first one.
        self._start = start = state.cells.cropped(box._replace(height=1))
        is_second = box.y == first_row + 1 and start.population == grid.width
        self._start_row = box.y - is_second

    def _find_acting(self, only_row: int | None) -> None:
        if only_row is not None:
            self._acting = np.array([only_row - self._rect.y])
            return
        rect = area_after(self._state, self._rect, 1)
        require_room(rect, self._job)
        rows = self._state.cells.words(rect._replace(y=self._rect.y, height=self._rect.height))[0]
        adds = self._below(rows, rect.width)
        adds[:-1] &= ~rows[1:]
        self._acting = np.flatnonzero(adds.any(axis=1))

    @property
    def newest_row(self) -> int | None:
        """The row of which all later ones are the history, if the rest of the picture plays no part."""
        rows, box = self._acting, self._cells.bbox
        if box is None:
            return self._rect.y if self._number % 2 and len(rows) else None
        lowest = box.bottom - 1
        if self._number % 2:
            return lowest if self._state.grid.width and not self._is_ahead(lowest) else None
        return lowest if (rows == lowest - self._rect.y).all() else None

    def advance(self, generations: int, seconds: float) -> int:
        deadline = perf_counter() + seconds
        for done in range(generations):
            if not len(self._acting):
                break
            if done and (not self._room or perf_counter() >= deadline):
                return done
            words = self._words if self._room and self._words is not None else self._make_room(generations)
            (self._step_odd if self._number % 2 else self._step_even)(words)
            self._generation, self._room = self._generation + 1, self._room - 1
        return generations

    def cells(self) -> Cells:
        if self._words is not None:
            self._cells = Bitmap(self._words[None], self._rect.x, self._rect.y, self._rect.width)
            self._words, self._room = None, 0
        return self._cells

    def _make_room(self, generations: int) -> Words:
        is_lasting = self._generation - self._state.generation >= _FIRST_ROWS
        count = generations if is_lasting else min(generations, _FIRST_ROWS)
        cells = self.cells()
        # An odd rule may pass an empty row in the same generation.
        rect = area_after(self._state, self._in_use(cells.bbox or self._rect), count + self._number % 2)
        require_room(rect, self._job)
        self._words = words = np.array(cells.words(rect)[0], copy=None if rect != _rect_of(cells) else True)
        self._acting += self._rect.y - rect.y
        self._rect, self._room = rect, count
        return words

    def _in_use(self, box: Rect) -> Rect:
        """Under an odd rule, dead cells at the ends of an endless row count too."""
        if self._number % 2 and (start := self._start.bbox):
            return box.union(start.grown(box.height)._replace(y=box.y, height=1))
        return box

    def _step_even(self, words: Words) -> None:
        targets = self._acting + 1
        if self._state.grid.kind == "torus":
            targets %= len(words)
        elif targets[-1] == len(words):
            targets = targets[:-1]
        if len(targets) == 1:
            # Views spare the copies that a list of rows takes.
            row, old = self._below(words[targets[0] - 1], self._rect.width), words[targets[0]]
            row |= old
            self._acting = targets[: int((row != old).any())]
            old[:] = row
        else:
            adds = self._below(words[targets - 1], self._rect.width) & ~words[targets]
            words[targets] |= adds
            self._acting = targets[adds.any(axis=1)]

    def _step_odd(self, words: Words) -> None:
        index = int(self._acting[0])
        y = self._rect.y + index
        row, target = self._below_odd(words[index], y), index + 1
        if not row.any():
            if not self._is_ahead(y):
                return
            row, target = self._below_odd(row, y + 1), index + 2
        if target < len(words):
            words[target] = row
        self._acting = np.array([target] * (target < len(words)), int)

    def _is_ahead(self, y: int) -> bool:
        """Whether this generation belongs to the row after `y`."""
        return (self._generation - (y - self._start_row)) % 2 == 1

    def _below_odd(self, row: Words, y: int) -> Words:
        """An endless row is drawn only as far as the start can reach. Beyond that, all cells are alike."""
        if self._state.grid.width:
            return self._below(row, self._rect.width)
        age = y - self._start_row
        if age and (self._number >> 7 or age % 2):
            row = row | ~self._reached(age)
        return self._below(row, self._rect.width) & self._reached(age + 1)

    def _reached(self, age: int) -> Words:
        start = self._start.bbox
        assert start is not None
        first = start.x - age - self._rect.x
        mask = (1 << first + start.width + 2 * age) - (1 << first)
        length = bits.word_count(self._rect.width)
        return np.frombuffer(mask.to_bytes(8 * length, "little"), np.uint64)

    def _below(self, rows: Words, width: int) -> Words:
        left, right = rows << _ONE, rows >> _ONE
        left[..., 1:] |= rows[..., :-1] >> _LAST_BIT
        right[..., :-1] |= rows[..., 1:] << _LAST_BIT
        last, grid = np.uint64((width - 1) % 64), self._state.grid
        if grid.kind == "torus" and grid.width:
            left[..., 0] |= rows[..., -1] >> last
            right[..., -1] |= (rows[..., 0] & _ONE) << last
        following = below(self._number, left, rows, right)
        following[..., -1] &= ~np.uint64(0) >> (_LAST_BIT - last)
        return following


def _rect_of(cells: Cells) -> Rect | None:
    return cells.rect if isinstance(cells, Bitmap) else None
