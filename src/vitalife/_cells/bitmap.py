"""Cells as a rectangle of bits: the container for small worlds and for full ones."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import bits
from vitalife._cells.base import Cells, Points, States, Words
from vitalife._geometry.rect import Rect
from vitalife._support.cached import cached_property

# Large bitmaps are worked on in bands of about this many words, so that temporaries stay small.
_BAND_WORDS = 1 << 17


class Bitmap(Cells):
    def __init__(self, data: Words, x: int, y: int, width: int) -> None:
        """Takes over `data`, which must have zeros beyond `width` and never change again."""
        self.data, self.x, self.y, self.width = data, x, y, width

    @classmethod
    def from_states(cls, states: States, x: int = 0, y: int = 0) -> "Bitmap":
        planes = max(int(states.max(initial=0)).bit_length(), 1)
        return cls(bits.pack(states, planes), x, y, states.shape[1])

    @classmethod
    def of(cls, cells: Cells, rect: Rect) -> "Bitmap":
        return cls(cells.words(rect), rect.x, rect.y, rect.width)

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.data.shape[1])

    @property
    def planes(self) -> int:
        return len(self.data)

    @property
    def nbytes(self) -> int:
        return self.data.nbytes

    def _bands(self) -> Iterator[tuple[int, Words]]:
        for rows in _band_rows(self.data.shape[1], self.data.shape[2]):
            yield rows.start, self.data[:, rows]

    @cached_property
    def population(self) -> int:
        return sum(int(np.bitwise_count(bits.occupied(band)).sum()) for _, band in self._bands())

    @cached_property
    def counts(self) -> dict[int, int]:
        if self.planes == 1:
            return {1: self.population} if self.population else {}
        totals = [0] * 256
        for _, band in self._bands():
            for state, mask in bits.by_state(band):
                totals[state] += int(np.bitwise_count(mask).sum())
        return {state: total for state, total in enumerate(totals) if total}

    @cached_property
    def bbox(self) -> Rect | None:
        columns = int.from_bytes(np.bitwise_or.reduce(self.data, axis=(0, 1)).tobytes(), "little")
        if not columns:
            return None
        left, (top, last) = (columns & -columns).bit_length() - 1, self._outermost_rows()
        return Rect(self.x + left, self.y + top, columns.bit_length() - left, last + 1 - top)

    def _outermost_rows(self) -> tuple[int, int]:
        """Of a bitmap that is not empty. The bands between them are not read."""

        def ends(bands: Iterable[tuple[int, Words]]) -> tuple[int, int]:
            occupied = ((top, np.bitwise_or.reduce(band, axis=(0, 2)).nonzero()[0]) for top, band in bands)
            return next((top + int(rows[0]), top + int(rows[-1])) for top, rows in occupied if len(rows))

        if self.data.size <= _BAND_WORDS:
            return ends([(0, self.data)])
        return ends(self._bands())[0], ends(reversed(list(self._bands())))[1]

    def shifted(self, dx: int, dy: int) -> "Bitmap":
        return Bitmap(self.data, self.x + dx, self.y + dy, self.width)

    def mirrored(self) -> "Bitmap":
        width = 64 * self.data.shape[2]
        return Bitmap(bits.reverse_rows(self.data), 1 - self.x - width, self.y, width)

    def transposed(self) -> "Bitmap":
        if not self.data.size:
            return EMPTY
        height = self.data.shape[1]
        data = bits.blank(self.planes, Rect(0, 0, height, self.width))
        for top, band in self._bands():
            columns = bits.transpose(band)[:, : self.width]
            data.view(np.uint8)[:, :, top // 8 : top // 8 + columns.shape[2]] = columns
        return Bitmap(data, self.y, self.x, height)

    def recoded(self, new_states: list[int]) -> "Bitmap":
        return Bitmap(bits.recode(self.data, new_states), self.x, self.y, self.width)

    def cropped(self, rect: Rect) -> "Bitmap":
        shared = rect.overlap(self.rect)
        return Bitmap.of(self, shared) if shared else EMPTY

    def words(self, rect: Rect, planes: int | None = None) -> Words:
        planes = planes or len(self.data)
        if rect == (self.x, self.y, self.width, self.data.shape[1]):
            return self.data if planes == len(self.data) else bits.with_planes(self.data, planes)
        words = bits.blank(planes, rect)
        shared = rect.overlap(self.rect)
        if shared is None:
            return words
        source = self.data[:planes, shared.y - self.y : shared.bottom - self.y]
        target = words[: len(source), shared.y - rect.y : shared.bottom - rect.y]
        whole, part = divmod(rect.x - self.x, 64)
        for rows in _band_rows(shared.height, words.shape[2]):
            into, low = _aligned(target[:, rows], source[:, rows], whole)
            into |= low >> part
            if part:
                into, high = _aligned(target[:, rows], source[:, rows], whole + 1)
                into |= high << (64 - part)
        if rect.width % 64:
            target[:, :, -1] &= (1 << rect.width % 64) - 1
        return words

    def states(self, rect: Rect) -> States:
        bits.require_area(rect, rect.area * self.planes)
        return bits.unpack(self.words(rect), rect.width)

    def density(self, blocks: Rect, level: int) -> NDArray[np.float32]:
        shares = np.zeros((blocks.height, blocks.width), np.float32)
        side, height = 1 << level, self.data.shape[1]
        own = Rect(self.x >> level, self.y >> level, -(-self.width // side), -(-height // side))
        seen = own.overlap(blocks)
        if seen is None:
            return shares
        wanted = Rect(*(value << level for value in seen.shifted(-own.x, -own.y))).shifted(self.x, self.y)
        part = self.cropped(wanted)
        totals = np.zeros((seen.height, seen.width), np.float32)
        for top, band in part._bands():
            sums = _block_sums(bits.occupied(band), level)[:, : seen.width]
            totals[top >> level : (top >> level) + len(sums)] += sums
        left, top = seen.x - blocks.x, seen.y - blocks.y
        shares[top : top + seen.height, left : left + seen.width] = totals * 0.25 ** min(level, 60)
        return shares

    def points(self) -> tuple[Points, States]:
        bits.require_points(self.population)
        rows, words = bits.occupied(self.data).nonzero()
        states = bits.unpack(self.data[:, rows, words, None], 64)
        index, bit = states.nonzero()
        return bits.offset_points(64 * words[index] + bit, rows[index], self.x, self.y), states[index, bit]


EMPTY = Bitmap(np.zeros((1, 0, 0), np.uint64), 0, 0, 0)


def _band_rows(height: int, words: int) -> Iterator[slice]:
    """Bands whose height is a power of two and at least 64."""
    rows = max(64, _BAND_WORDS >> words.bit_length())
    return (slice(top, top + rows) for top in range(0, height, rows))


def _aligned(target: Words, source: Words, offset: int) -> tuple[Words, Words]:
    """The parts of both in which word i of `target` meets word i + offset of `source`."""
    first = max(0, -offset)
    end = max(first, min(target.shape[2], source.shape[2] - offset))
    return target[:, :, first:end], source[:, :, first + offset : end + offset]


def _block_sums(live: Words, level: int) -> NDArray[np.uint32]:
    side = 1 << min(level, 40)
    if level < 3:
        octets, mask = np.ascontiguousarray(live).view(np.uint8), (1 << side) - 1
        pieces = [np.bitwise_count(octets & (mask << shift)) for shift in range(0, 8, side)]
        across = np.stack(pieces, axis=-1).reshape(len(live), -1)
    elif level <= 6:
        across = np.bitwise_count(np.ascontiguousarray(live).view(f"u{side // 8}"))
    else:
        starts = np.arange(0, live.shape[1], side // 64).astype(np.intp)
        across = np.add.reduceat(np.bitwise_count(live), starts, axis=1, dtype=np.uint32)
    sums = np.zeros((-(-len(live) // side), across.shape[1]), np.uint8 if level < 4 else np.uint32)
    for row in range(min(side, len(live))):
        rows = across[row::side]
        sums[: len(rows)] += rows
    return sums
