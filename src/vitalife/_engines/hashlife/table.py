"""The memory of a hash table, which grows without ever being held twice."""

import mmap
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vitalife._engines.hashlife import lookup

_LINUX = sys.platform == "linux"
_HUGE_PAGE = 2 << 20
# Buckets seldom overflow while at most five of their eight slots are taken.
_PER_BUCKET = 5
_KEYS_AT_ONCE = 1 << 10


def portions(count: int) -> list[slice]:
    """The records after number 0, in pieces that take a few milliseconds and little scratch space."""
    size = min(max(count // 32, 1 << 10), 1 << 18)
    return [slice(start, min(start + size, count)) for start in range(1, count, size)]


class _Pages:
    """Zeroed memory from the system. Only the pages that are touched take room."""

    def __init__(self, size: int, budget: int) -> None:
        self._budget = budget
        # Huge pages are far quicker to get and to reach, but a small budget cannot afford their rounding.
        self._huge = _LINUX and budget >= 48 * _HUGE_PAGE
        private: dict[str, Any] = {} if sys.platform == "win32" else {"flags": mmap.MAP_PRIVATE}
        try:
            self._map = mmap.mmap(-1, self._whole_pages(size), **private)
        except OSError as error:
            raise MemoryError from error
        self._settle()

    def _settle(self) -> None:
        if self._huge:
            with suppress(AttributeError, OSError):
                self._map.madvise(mmap.MADV_HUGEPAGE)
        self.address: int = self.view(np.uint8).ctypes.data

    def _whole_pages(self, size: int) -> int:
        return size + -size % (_HUGE_PAGE if self._huge and size > _HUGE_PAGE // 8 else mmap.PAGESIZE)

    def view(self, kind: type[np.integer[Any]]) -> NDArray[Any]:
        return np.frombuffer(self._map, kind)

    def resized(self, size: int, used: int) -> "_Pages":
        if not _LINUX:
            # Pages cannot be moved, so the last copy is made while it is still small.
            if size <= len(self._map):
                return self
            size = self._budget if 16 * size > self._budget else size
        elif not self._huge or len(self._map) >= _HUGE_PAGE:  # Small pages that are moved stay small.
            with suppress(BufferError, OSError):
                self._map.resize(self._whole_pages(size))
                self._settle()
                return self
        copy = _Pages(size, self._budget)
        copy.view(np.uint8)[:used] = self.view(np.uint8)[:used]
        return copy


class Table:
    """Records of `words` 64-bit words, of which number 0 is all zeros. See `lookup` for the layout."""

    def __init__(self, words: int, key_mask: int, budget: int) -> None:
        self.header = np.zeros(lookup.HEADER_SIZE, np.int64)
        self.header[[lookup.WORDS, lookup.KEY_MASK, lookup.COUNT]] = words, key_mask, 1
        self.address: int = self.header.ctypes.data
        self.words = words
        #: Bytes for each record, with its share of the index.
        self.cost = 8 * words + 4 * lookup.SLOTS / _PER_BUCKET
        self._budget = budget
        self._records, self._index = _Pages(8 * words, budget), _Pages(1, budget)

    @property
    def count(self) -> int:
        return int(self.header[lookup.COUNT])

    @count.setter
    def count(self, count: int) -> None:
        self.header[lookup.COUNT] = count

    @property
    def records_address(self) -> int:
        return self._records.address

    @property
    def capacity(self) -> int:
        return int(self.header[lookup.CAPACITY])

    def records(self, kind: type[np.integer[Any]]) -> NDArray[Any]:
        """A row for each record, valid until the table is resized."""
        width = 8 * self.words // np.dtype(kind).itemsize
        return self._records.view(kind)[: self.count * width].reshape(-1, width)

    def blank_index(self, capacity: int) -> NDArray[np.int32]:
        """Replace the index by zeros, at least one for each record. The collector borrows them."""
        buckets = capacity // _PER_BUCKET + 1
        self._index = _Pages(4 * lookup.SLOTS * buckets, self._budget)
        self.header[[lookup.INDEX, lookup.BUCKETS]] = self._index.address, buckets
        return self._index.view(np.int32)

    def resize(self, capacity: int) -> None:
        """The table is unusable until it has been `reindexed`."""
        self.blank_index(capacity)
        self._records = self._records.resized(8 * self.words * capacity, 8 * self.words * self.count)
        settings = (self._records.address, capacity, (1 << capacity.bit_length()) - 1)
        self.header[[lookup.RECORDS, lookup.CAPACITY, lookup.NUMBER_MASK]] = settings

    def reindexed(self) -> Iterator[None]:
        hashes = np.empty(_KEYS_AT_ONCE, np.int64)
        for part in portions(self.count):
            lookup.fill_index(self.address, part.start, part.stop, hashes)
            yield

    def find(self, keys: NDArray[Any]) -> NDArray[np.int32]:
        """The number of the record in each row of `keys`. The table must have room for them all."""
        numbers = np.empty(len(keys), np.int32)
        space = np.empty(min(len(keys), _KEYS_AT_ONCE) * (8 * self.words + lookup.SPACE_PER_KEY), np.uint8)
        for start in range(0, len(keys), _KEYS_AT_ONCE):
            some = keys[start : start + _KEYS_AT_ONCE]
            space[: some.nbytes].view(keys.dtype)[:] = some.ravel()
            lookup.find_any(self.address, space, len(some), numbers[start:])
        return numbers
