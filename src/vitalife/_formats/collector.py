"""From runs of live cells to a bitmap or a tree.

Runs become 64-bit words. Whenever some bands of 16 rows are complete, their words are folded into leaves of
16x16 cells, so the work stays in the processor's cache and little more than the result is ever held.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import EMPTY, Bitmap, Cells, States, Tree, bits, levels
from vitalife._cells.levels import LEAF, LEAF_LEVEL, Leaves
from vitalife._cells.operations import suits_bitmap
from vitalife._formats.limits import PATTERN
from vitalife._memory import require_memory
from vitalife._rect import Rect

Numbers = NDArray[np.int64]

_ALL = ~np.uint64(0)
_FOLD_WORDS = 1 << 14
_BYTES_PER_WORD = 64
# Merging equal nodes takes longer than reading them, so large trees leave that to the engine that needs it.
_MERGED_LEAVES = 1 << 14


class _Words(NamedTuple):
    """Words of one plane, from top to bottom. No two of them share a bit."""

    plane: int
    rows: Numbers
    columns: Numbers
    masks: NDArray[np.uint64]

    def part(self, span: slice) -> "_Words":
        return _Words(self.plane, self.rows[span], self.columns[span], self.masks[span])


class _Placed(NamedTuple):
    columns: Numbers
    rows: Numbers
    leaves: Leaves


class Collector:
    def __init__(self) -> None:
        self._waiting: list[_Words] = []
        self._folded: list[_Placed] = []
        self._waiting_words = self._folded_bytes = self._open_band = 0

    def add(self, xs: Numbers, ys: Numbers, lengths: Numbers, states: States) -> None:
        """More runs, in reading order and at coordinates from 0."""
        planes = int(states.max()).bit_length()
        for plane in range(planes):
            chosen = slice(None) if planes == 1 else np.flatnonzero(states >> plane & 1)
            if len(starts := xs[chosen]):
                self._add_bits(plane, starts, ys[chosen], lengths[chosen])
        if self._waiting_words > _FOLD_WORDS and (band := int(ys[-1]) & -LEAF) > self._open_band:
            self._fold(band)

    def _add_bits(self, plane: int, xs: Numbers, ys: Numbers, lengths: Numbers) -> None:
        columns, first_bits = xs >> 6, xs & 63
        # NumPy shifts everything out at 64 bits or more.
        masks = ~(_ALL << lengths.view(np.uint64)) << first_bits.view(np.uint64)
        lasts = np.flatnonzero(np.append((columns[1:] != columns[:-1]) | (ys[1:] != ys[:-1]), True))
        merged = np.diff(masks.cumsum().take(lasts), prepend=np.uint64(0))
        self._wait(_Words(plane, ys.take(lasts), columns.take(lasts), merged))
        if not (crossing := np.flatnonzero(first_bits + lengths > 64)).size:
            return
        rows, ends, seconds = ys[crossing], xs[crossing] + lengths[crossing] - 1, columns[crossing] + 1
        self._wait(_Words(plane, rows, ends >> 6, _ALL >> (~ends & 63).view(np.uint64)))
        between = (ends >> 6) - seconds
        if full := int(between.sum()):
            self._require(full * _BYTES_PER_WORD)
            columns = np.arange(full) + (seconds + between - between.cumsum()).repeat(between)
            self._wait(_Words(plane, rows.repeat(between), columns, np.broadcast_to(_ALL, full)))

    def _wait(self, words: _Words) -> None:
        if len(words.rows):
            self._waiting.append(words)
            self._waiting_words += len(words.rows)
            self._require(0)

    def _require(self, more: int) -> None:
        require_memory(3 * self._folded_bytes + self._waiting_words * _BYTES_PER_WORD + more, PATTERN)

    def _fold(self, bottom: int) -> None:
        """The words above row `bottom`. Sixteen of them above each other make a block of four leaves."""
        cuts = [(words, int(words.rows.searchsorted(bottom))) for words in self._waiting]
        ready = [words.part(slice(cut)) for words, cut in cuts if cut]
        self._waiting, self._waiting_words, self._open_band = [], 0, bottom
        for words, cut in cuts:
            self._wait(words.part(slice(cut, None)))
        if not ready:
            return
        rows, columns = np.concatenate([w.rows for w in ready]), np.concatenate([w.columns for w in ready])
        columns, bands, block = _blocks(columns, rows >> LEAF_LEVEL)
        planes, done = max(words.plane for words in ready) + 1, 0
        self._require(len(bands) * (planes + 1) * 256)
        blocks, slots = np.zeros((planes, len(bands), LEAF), np.uint64), block * LEAF + (rows & LEAF - 1)
        for words in ready:
            np.add.at(blocks[words.plane].reshape(-1), slots[done : done + len(words.rows)], words.masks)
            done += len(words.rows)
        filled = np.flatnonzero(np.bitwise_or.reduce(blocks, axis=(0, 2)).view(np.uint16) != 0)
        quarters = blocks.view(np.uint16).reshape(planes, -1, LEAF, 4)
        leaves = quarters[:, filled >> 2, :, filled & 3].transpose(1, 0, 2)
        self._folded.append(_Placed(4 * columns[filled >> 2] + (filled & 3), bands[filled >> 2], leaves))
        self._folded_bytes += leaves.nbytes + 16 * len(filled)

    def cells(self) -> Cells:
        self._fold(1 << 62)
        if not (folded := self._folded):
            return EMPTY
        planes = max(len(part.leaves) for part in folded)
        left, right = min(int(p.columns.min()) for p in folded), max(int(p.columns.max()) for p in folded)
        top, bottom = int(folded[0].rows.min()), int(folded[-1].rows.max())
        rect = Rect(left * LEAF, top * LEAF, (right + 1 - left) * LEAF, (bottom + 1 - top) * LEAF)
        if suits_bitmap(rect, self._folded_bytes // planes):
            data = bits.blank(planes, rect)
            lattice = data.view(np.uint16).reshape(planes, -1, LEAF, 4 * data.shape[2])
            for columns, rows, leaves in folded:
                lattice[: len(leaves), rows - top, :, columns - left] = leaves.transpose(1, 0, 2)
            return Bitmap(data, rect.x, rect.y, rect.width)
        columns = np.concatenate([part.columns - left for part in folded])
        rows = np.concatenate([part.rows - top for part in folded])
        empty = np.zeros((planes, 1, LEAF), np.uint16)
        leaves = np.concatenate([empty, *(bits.with_planes(part.leaves, planes) for part in folded)], axis=1)
        if len(rows) > _MERGED_LEAVES and (order := _z_order(columns, rows)):
            return Tree(leaves, _nodes(*order), 1, rect.x, rect.y)
        return Tree.from_leaves(columns, rows, leaves[:, 1:], rect.x, rect.y)


def _sorted(keys: Numbers) -> tuple[Numbers, Numbers]:
    """The keys in order, and where each was. Takes over the array."""
    index_bits = len(keys).bit_length()
    if int(keys.max()).bit_length() + index_bits > 63:
        order = keys.argsort()
        return keys[order], order
    # Sorting plain numbers is many times faster than sorting indices, so the index rides in the low bits.
    keys <<= index_bits
    keys |= np.arange(len(keys))
    keys.sort()
    order = keys & (1 << index_bits) - 1
    keys >>= index_bits
    return keys, order


def _blocks(columns: Numbers, bands: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """The column and band of enough blocks for some words, and the number of each word's block."""
    top, width = int(bands.min()), int(columns.max()) + 1
    area = (int(bands.max()) + 1 - top) * width
    if area >> 63:
        firsts, block = levels.distinct_places(columns, bands)
        return columns[firsts], bands[firsts], block
    block = (bands - top) * width + columns
    if area <= len(block):
        places = np.arange(area)
    else:
        block, order = _sorted(block)
        fresh = np.append(True, block[1:] != block[:-1])
        places = block.take(np.flatnonzero(fresh))
        block[order] = fresh.cumsum() - 1
    down = places // width
    return places - down * width, down + top, block


def _z_order(columns: Numbers, rows: Numbers) -> tuple[Numbers, Numbers] | None:
    """`_sorted` for keys whose digits in base 4 are the quadrants from the root down, if those fit."""
    depth = int(max(columns.max(), rows.max())).bit_length()
    if depth > 31:
        return None
    spread = sum((np.arange(1 << 16) >> bit & 1) << 2 * bit for bit in range(16))
    keys = np.zeros(len(rows), np.int64)
    for shift in range(0, depth, 16):
        for axis, places in enumerate((columns, rows)):
            keys |= np.take(spread << (2 * shift + axis), places >> shift & 0xFFFF)
    return _sorted(keys)


def _nodes(keys: Numbers, order: Numbers) -> list[levels.Nodes]:
    """The levels above leaves in Z order, in which the four children of a node follow each other."""
    nodes, numbers = [], order + 1
    while keys[-1]:
        slots = keys & 3
        keys >>= 2
        fresh = np.append(True, keys[1:] != keys[:-1])
        slots += 4 * fresh.cumsum()
        keys = keys.take(np.flatnonzero(fresh))
        nodes.append(np.zeros((len(keys) + 1, 4), np.uint32))
        nodes[-1].reshape(-1)[slots] = numbers
        numbers = np.arange(1, len(keys) + 1)
    return nodes
