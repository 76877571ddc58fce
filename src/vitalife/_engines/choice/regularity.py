"""How much a world repeats itself in space, which tells how HashLife will fare on it."""

from typing import NamedTuple

import numpy as np

from vitalife._cells import Bitmap, Cells, Tree
from vitalife._engines.field import capped
from vitalife._geometry.rect import Rect

#: With more live cells than this in the average square, a world is crowded. Settled soups have about 8.
_CROWDED_CELLS_PER_SQUARE = 32
#: A soup has more distinct squares than this, and each occurs less often than this.
_SMALLEST_SOUP_SQUARES, _MOST_SOUP_REPETITION = 100, 2
#: A large bitmap is first judged by so many bands, each as high as a square. It is a soup if they are one
#: in which the squares occur less often than this.
_SAMPLED_BANDS, _MOST_SAMPLE_REPETITION = 16, 1.05


class Regularity(NamedTuple):
    #: About how many squares of 16x16 cells differ from each other.
    distinct: int
    #: How often each occurs, on average.
    repetition: float
    crowded: bool

    @property
    def is_soup(self) -> bool:
        varied = self.distinct > _SMALLEST_SOUP_SQUARES and self.repetition < _MOST_SOUP_REPETITION
        return self.crowded and varied


def regularity(cells: Cells) -> Regularity:
    if isinstance(cells, Bitmap) and (apart := cells.data.shape[1] // 16 // _SAMPLED_BANDS) >= 4:
        rows = np.arange(_SAMPLED_BANDS)[:, None] * apart * 16 + np.arange(16)
        sample = _of_all(Bitmap(cells.data.take(rows.ravel(), axis=1), cells.x, 0, cells.width))
        if sample.is_soup and sample.repetition < _MOST_SAMPLE_REPETITION:
            return sample._replace(distinct=sample.distinct * apart)
    return _of_all(cells)


def _of_all(cells: Cells) -> Regularity:
    distinct, occupied = _count_squares(cells)
    crowded = cells.population > _CROWDED_CELLS_PER_SQUARE * occupied
    return Regularity(distinct, capped(occupied) / distinct, crowded)


def seconds_to_measure(cells: Cells) -> float:
    return 1e-4 + cells.nbytes * 2e-9


def _count_squares(cells: Cells) -> tuple[int, int]:
    """About how many squares of 16x16 cells are distinct, and how many are occupied."""
    if isinstance(cells, Tree):
        rows = cells.leaves.transpose(0, 2, 1).reshape(-1, cells.leaves.shape[1])
    elif box := cells.bbox:
        x, y = box.x & -16, box.y & -16
        words = cells.words(Rect(x, y, box.right - x, -((y - box.bottom) & -16))).view(np.uint16)
        squares = words.reshape(len(words), -1, 16, words.shape[2])
        rows = squares.transpose(0, 2, 1, 3).reshape(16 * len(words), -1)
    else:
        return 1, 0
    fingerprints = np.zeros(rows.shape[1], np.uint32)
    for row in rows:
        fingerprints = (fingerprints + row) * np.uint32(0x9E3779B1)
        fingerprints ^= fingerprints >> 15
    fingerprints.sort()
    distinct = 1 + int(np.count_nonzero(np.diff(fingerprints)))
    return distinct, cells.leaf_count if isinstance(cells, Tree) else int(np.count_nonzero(fingerprints))
