"""A wide picture of which only the newest row is known yet."""

from math import inf

from vitalife._cells import Bitmap, Words, bits
from vitalife._engines.rows.folded import FoldedRow
from vitalife._engines.rows.picture import RowPicture
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._support.cached import cached_property
from vitalife._support.job import DEFAULT_JOB


class DeferredBitmap(Bitmap):
    """Stepping would spend most of its time on filling memory, so the rows are drawn at the first look.

    A look at the newest row alone draws nothing.
    """

    def __init__(self, start: State, start_row: int, age: int, newest: FoldedRow, rect: Rect) -> None:
        self.start, self.start_row, self.age, self.newest = start, start_row, age, newest
        self.x, self.y, self.width, self._rect = rect.x, rect.y, rect.width, rect

    @cached_property
    def data(self) -> Words:  # type: ignore[override]
        picture, done = RowPicture(self.start, DEFAULT_JOB, self.start_row), 0
        while done < self.age:
            done += picture.advance(self.age - done, inf)
        return picture.cells().words(self._rect)

    @property
    def is_drawn(self) -> bool:
        return "data" in vars(self)

    @property
    def rect(self) -> Rect:
        return self._rect

    @property
    def planes(self) -> int:
        return 1

    @property
    def nbytes(self) -> int:
        return self._rect.height * bits.word_count(self.width) * 8

    def words(self, rect: Rect, planes: int | None = None) -> Words:
        y = self.start_row + self.age
        if rect.y < y or self.is_drawn:
            return super().words(rect, planes)
        return Bitmap.from_states(self.newest.cells()[None], self.newest.x, y).words(rect, planes)
