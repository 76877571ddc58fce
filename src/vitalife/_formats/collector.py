"""Runs of live cells, gathered as 64-bit words and finally laid into a bitmap or a tree."""

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import EMPTY, Bitmap, Cells, States, Tree, bits, levels
from vitalife._cells.operations import suits_bitmap
from vitalife._cells.tree import LEAF
from vitalife._formats.limits import PATTERN
from vitalife._memory import require_memory
from vitalife._rect import Rect

Numbers = NDArray[np.int64]
#: For one plane: the row and the column of some words, and their bits. No two of them share a bit.
Batch = tuple[int, Numbers, Numbers, NDArray[np.uint64]]

_ALL = ~np.uint64(0)
_BYTES_PER_WORD = 64
_BYTES_PER_BLOCK = 1024


class Collector:
    def __init__(self) -> None:
        self._batches: list[Batch] = []
        #: Plane, row, first column and number of the full words inside long runs, which are spread out last.
        self._stretches: list[tuple[int, Numbers, Numbers, Numbers]] = []
        self._words = 0

    def add(self, xs: Numbers, ys: Numbers, lengths: Numbers, states: States) -> None:
        """Runs in reading order that do not overlap, at coordinates from 0."""
        planes = int(states.max()).bit_length()
        for plane in range(planes):
            chosen = slice(None) if planes == 1 else np.flatnonzero(states >> plane & 1)
            if len(starts := xs[chosen]):
                self._add_bits(plane, starts, ys[chosen], lengths[chosen])
        require_memory(self._words * _BYTES_PER_WORD, PATTERN)

    def _add_bits(self, plane: int, xs: Numbers, ys: Numbers, lengths: Numbers) -> None:
        columns, first_bits = xs >> 6, xs & 63
        # NumPy shifts everything out at 64 bits or more.
        masks = ~(_ALL << lengths.view(np.uint64)) << first_bits.view(np.uint64)
        fresh = np.ones(len(xs), bool)
        fresh[1:] = (columns[1:] != columns[:-1]) | (ys[1:] != ys[:-1])
        firsts = np.flatnonzero(fresh)
        self._batches.append((plane, ys[firsts], columns[firsts], np.bitwise_or.reduceat(masks, firsts)))
        crossing = np.flatnonzero(first_bits + lengths > 64)
        self._words += len(firsts) + len(crossing)
        if len(crossing):
            rows, lasts = ys[crossing], xs[crossing] + lengths[crossing] - 1
            self._batches.append((plane, rows, lasts >> 6, _ALL >> (~lasts & 63).view(np.uint64)))
            seconds = columns[crossing] + 1
            between = (lasts >> 6) - seconds
            if (long := between > 0).any():
                self._stretches.append((plane, rows[long], seconds[long], between[long]))
                self._words += int(between.sum())

    def cells(self) -> Cells:
        batches = self._batches
        if not batches:
            return EMPTY
        for plane, rows, firsts, counts in self._stretches:
            ends = counts.cumsum()
            columns = np.arange(ends[-1]) + (firsts + counts - ends).repeat(counts)
            batches.append((plane, rows.repeat(counts), columns, np.broadcast_to(_ALL, len(columns))))
        planes = max(plane for plane, *_ in batches) + 1
        top, bottom = min(int(rows[0]) for _, rows, _, _ in batches), max(int(b[1][-1]) for b in batches)
        left, right = min(int(b[2].min()) for b in batches), max(int(b[2].max()) for b in batches)
        rect = Rect(64 * left, top, 64 * (right + 1 - left), bottom + 1 - top)
        if not suits_bitmap(rect, 16 * self._words):
            return _tree(batches, planes, rect)
        data = bits.blank(planes, rect)
        for plane, rows, columns, masks in batches:
            np.add.at(data[plane].reshape(-1), (rows - top) * data.shape[2] + (columns - left), masks)
        return Bitmap(data, rect.x, rect.y, rect.width)


def _tree(batches: list[Batch], planes: int, rect: Rect) -> Tree:
    """Sixteen words above each other make a block of four leaves."""
    top = rect.y & -LEAF
    plane = np.repeat([batch[0] for batch in batches], [len(batch[1]) for batch in batches])
    rows = np.concatenate([batch[1] for batch in batches]) - top
    columns = np.concatenate([batch[2] for batch in batches]) - rect.x // 64
    firsts, block = levels.distinct_places(columns, rows // LEAF)
    require_memory(len(firsts) * planes * _BYTES_PER_BLOCK, PATTERN)
    words = np.zeros((planes, len(firsts), LEAF), np.uint64)
    masks = np.concatenate([batch[3] for batch in batches])
    np.add.at(words.reshape(-1), (plane * len(firsts) + block) * LEAF + rows % LEAF, masks)
    used, quarter = np.bitwise_or.reduce(words, axis=(0, 2)).view(np.uint16).reshape(-1, 4).nonzero()
    leaves = words.view(np.uint16).reshape(planes, -1, LEAF, 4)[:, used, :, quarter].transpose(1, 0, 2)
    places = firsts[used]
    return Tree.from_leaves(4 * columns[places] + quarter, rows[places] // LEAF, leaves, rect.x, top)
