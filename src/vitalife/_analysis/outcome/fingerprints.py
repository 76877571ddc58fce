"""Cells up to the shifts that their grid allows: a fingerprint to spot a return, and an exact comparison.

Along an infinite side the bounding box says where a pattern is. A torus has no bounding box, so its cells
are rolled to a position that depends on the pattern alone. Walls and twisted edges allow no shift.

A rule that works on blocks allows only shifts by whole blocks, and those only along an infinite side.
"""

import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from vitalife._analysis.objects.unwrap_grid import Shift
from vitalife._cells import Bitmap, Cells, Tree, Words, bits, same
from vitalife._cells.levels import LEAF
from vitalife._geometry.rect import Rect
from vitalife._model.state import State

# The checksum is the sum of state * 2**x * _ROW**y modulo a prime of which 2 is a primitive root.
_PRIME, _ROW, _PLANE = 2_147_483_579, 1_103_515_245, 48_271
# Sums over so many words at a time stay within 64 bits.
_BAND = 1 << 14
# A prime, so that the copies that replicating rules make do not cancel when rows are folded together.
_FOLDED_ROWS = 61
# So many rotations are compared in full.
_FEW_PEAKS = 32


class Fingerprint:
    """A world's cells, their position `anchor`, and a `key` that is equal for shifted copies."""

    def __init__(self, state: State) -> None:
        grid, cells = state.grid, state.cells
        self._transposed = False
        # On a torus, the shifts (_across, 0) and _down leave the cells unchanged. Zero means there is none.
        self._across, self._down = 0, (0, 0)
        self.anchor = (0, 0)
        step_x, step_y, _ = state.rule.period or (1, 1, 1)
        box = cells.bbox
        if box is None:
            self._cells, checksum = cells, 0
        elif grid.kind == "torus" and step_x == step_y == 1:
            self._cells, checksum = self._rolled(state, grid.clip(box))
        else:
            left, top = box.x - box.x % step_x, box.y - box.y % step_y
            self.anchor = (0 if grid.width else left, 0 if grid.height else top)
            self._cells = cells.shifted(-self.anchor[0], -self.anchor[1])
            checksum = hash((_checksum(self._cells), box.width, box.height))
        self._phase = state.generation % state.time_step
        self.key = hash((checksum, cells.population, self._phase))

    def _rolled(self, state: State, rect: Rect) -> tuple[Cells, int]:
        grid, cells = state.grid, state.cells
        self._transposed = not grid.width or grid.shift_y != 0
        if self._transposed:
            cells, rect = cells.transposed(), Rect(rect.y, rect.x, rect.height, rect.width)
        words = cells.words(rect, state.planes)
        if grid.rect:
            rolled, self._down = _least_rows(words, rect.width, (grid.shift_x or grid.shift_y) % rect.width)
        else:
            rolled = _least_columns(words, rect.width, 0)
        self._across, self.anchor = rolled.across, (rolled.x, rect.y + rolled.y)
        return Bitmap(rolled.words, 0, 0, rect.width), zlib.crc32(np.ascontiguousarray(rolled.words).data)

    @property
    def rolled(self) -> Cells | None:
        """The cells of a torus in their standard position, counted from its corner. None if not rolled."""
        if not self._across:
            return None
        return self._cells.transposed() if self._transposed else self._cells

    def matches(self, other: "Fingerprint") -> bool:
        """Whether `other` is a shifted copy, cell for cell."""
        return self.key == other.key and self._phase == other._phase and same(self._cells, other._cells)

    def shortest_shift(self, later: "Fingerprint", times: int, most: int) -> Shift | None:
        """The shortest shift with the effect of `times` that to `later`; None if it exceeds `most` cells."""
        dx, dy = (times * (end - start) for start, end in zip(self.anchor, later.anchor, strict=True))
        shifts = [(dx, dy)]
        slant, height = self._down
        if height:
            rounds = range(-dy // height - self._across // height - 1, (self._across - dy) // height + 2)
            shifts = [(dx + laps * slant, dy + laps * height) for laps in rounds]
        if width := self._across:
            shifts = [(x % width - back, y) for x, y in shifts for back in (0, width)]
        allowed = [(y, x) if self._transposed else (x, y) for x, y in shifts if max(abs(x), abs(y)) <= most]
        return min(allowed, key=lambda d: (d[0] ** 2 + d[1] ** 2, -d[0], -d[1]), default=None)


class _Rolled(NamedTuple):
    """A torus rolled so that it starts at (x, y), and the least sideways shift that leaves it unchanged."""

    words: Words
    x: int
    y: int
    across: int = 0


def _least_rows(words: Words, width: int, slant: int) -> tuple[_Rolled, Shift]:
    """The torus rolled to its standard position, and the least downward shift that leaves it unchanged."""

    def from_row(y: int) -> _Rolled:
        rolled = np.concatenate([words[:, y:], _rolled_rows(words[:, :y], width, slant)], axis=1)
        return _least_columns(rolled, width, y)

    profile = np.bitwise_count(words).sum(axis=(0, 2), dtype=np.uint8)
    rolled, repeat = _least(profile.tobytes(), from_row)
    return rolled, repeat or (-slant, words.shape[1])


def _least_columns(words: Words, width: int, y: int) -> _Rolled:
    """The same for rolling sideways only."""
    live = bits.occupied(words)
    whole = len(live) // _FOLDED_ROWS * _FOLDED_ROWS
    folded = np.bitwise_xor.reduce(live[:whole].reshape(-1, _FOLDED_ROWS, live.shape[1]), axis=0)
    folded[: len(live) - whole] ^= live[whole:]
    folded = folded[: len(live)]
    weights = _powers(_ROW, len(folded)).astype(np.uint8)[:, None] | 1
    profile = (bits.unpack(folded[None], width) * weights).sum(axis=0, dtype=np.uint8)
    rolled, repeat = _least(profile.tobytes(), lambda x: _Rolled(_rolled_rows(words, width, x), x, y))
    return rolled._replace(across=repeat[0] if repeat else width)


def _peaks(twice: bytes, period: int) -> list[int]:
    """A few places, one of which starts the greatest rotation. In a single row, every live cell is a peak."""
    values = np.frombuffer(twice, np.uint8)
    (peaks,), agreed = (values[:period] == values.max()).nonzero(), 1
    while len(peaks) > _FEW_PEAKS:
        # Of two places that agree for as long as they are apart, the second is never the greatest.
        peaks = peaks[np.r_[True, np.diff(peaks) > agreed]]
        following = values[peaks + agreed]
        peaks, agreed = peaks[following == following.max()], agreed + 1
    return [int(peak) for peak in peaks]


def _least(profile: bytes, rolled_from: Callable[[int], _Rolled]) -> tuple[_Rolled, Shift | None]:
    """The least roll that starts where the cyclic `profile` is greatest, and the shift to an equal one."""
    twice = profile * 2
    period = twice.find(profile, 1)
    start = max(_peaks(twice, period), key=lambda peak: twice[peak : peak + period])
    first = least = rolled_from(start)
    for rolled in map(rolled_from, range(start + period, len(profile), period)):
        if np.array_equal(rolled.words, first.words):
            return least, (rolled.x - first.x, rolled.y - first.y)
        least = min(least, rolled, key=lambda candidate: candidate.words.tobytes())
    return least, None


def _rolled_rows(words: Words, width: int, by: int) -> Words:
    """Rows that start at column `by` and wrap around."""
    if not by or not words.size:
        return words
    if width <= 64:
        return (words >> np.uint64(by) | words << np.uint64(width - by)) & np.uint64((1 << width) - 1)
    rows, rect = Bitmap(words, 0, 0, width), Rect(by, 0, width, words.shape[1])
    rolled = rows.words(rect)
    rolled |= rows.words(rect.shifted(-width, 0))
    return rolled


def _checksum(cells: Cells) -> int:
    """The same for a bitmap and a tree of the same cells, at a cost that follows the container's size."""
    total = _tree_sum(cells) if isinstance(cells, Tree) else sum(_band_sums(cells))
    order = _PRIME - 1
    return prod([total, pow(2, cells.x % order, _PRIME), pow(_ROW, cells.y % order, _PRIME)]) % _PRIME


def _band_sums(cells: Cells) -> Iterator[int]:
    assert isinstance(cells, Bitmap)
    _, height, length = cells.data.shape
    across, down = _powers(1 << 16, 4 * length), _powers(_ROW, height)
    step = max(_BAND // length, 1)
    for plane, rows in enumerate(cells.data):
        for top in range(0, height, step):
            band = np.ascontiguousarray(rows[top : top + step]).view(np.uint16)
            pieces = range(0, 4 * length, _BAND)
            sums = sum(band[:, at : at + _BAND] @ across[at : at + _BAND] % _PRIME for at in pieces) % _PRIME
            yield int((sums * down[top : top + step] % _PRIME).sum()) * _PLANE**plane


def _tree_sum(tree: Tree) -> int:
    planes = tree.leaves @ _powers(_ROW, LEAF) % _PRIME
    sums = (planes * _powers(_PLANE, tree.planes)[:, None] % _PRIME).sum(axis=0) % _PRIME
    east, south = 1 << LEAF, pow(_ROW, LEAF, _PRIME)
    for level in tree.nodes:
        sums = sums[level] @ np.array([1, east, south, east * south % _PRIME], np.uint64) % _PRIME
        east, south = east * east % _PRIME, south * south % _PRIME
    return int(sums[tree.root])


def _powers(base: int, count: int) -> Words:
    return _power_table(base, count.bit_length())[:count]


@lru_cache(maxsize=64)
def _power_table(base: int, doublings: int) -> Words:
    if not doublings:
        return np.ones(1, np.uint64)
    lower = _power_table(base, doublings - 1)
    return np.concatenate([lower, lower * pow(base, len(lower), _PRIME) % _PRIME])
