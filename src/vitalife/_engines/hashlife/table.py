"""The memory of a hash table, which grows without ever being held twice."""

import mmap
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vitalife._engines.hashlife import lookup

_HUGE_PAGE = 2 << 20
# Buckets seldom overflow while at most five of their eight slots are taken.
_PER_BUCKET = 5


def portions(count: int) -> list[slice]:
    """The records after number 0, in pieces that take a few milliseconds and little scratch space."""
    size = min(max(count // 32, 1 << 10), 1 << 18)
    return [slice(start, min(start + size, count)) for start in range(1, count, size)]


class _Pages:
    """Zeroed memory from the system. Only the pages that are touched take room."""

    def __init__(self, size: int, huge: bool) -> None:
        """Huge pages are far quicker to get and to reach, but a small cap cannot afford their rounding."""
        self._huge = huge
        private: dict[str, Any] = {} if sys.platform == "win32" else {"flags": mmap.MAP_PRIVATE}
        try:
            self._map = mmap.mmap(-1, self._whole_pages(size), **private)
        except OSError as error:
            raise MemoryError from error
        self._advise()

    def _advise(self) -> None:
        if self._huge and sys.platform == "linux":
            with suppress(OSError):
                self._map.madvise(mmap.MADV_HUGEPAGE)
        self.address: int = self.view(np.uint8).ctypes.data

    def view(self, kind: type[np.integer[Any]]) -> NDArray[Any]:
        return np.frombuffer(self._map, kind)

    def resized(self, size: int, used: int) -> "_Pages":
        # Small pages that are moved would stay small. macOS cannot move any.
        if not self._huge or len(self._map) >= _HUGE_PAGE:
            with suppress(AttributeError, BufferError, OSError, SystemError):
                self._map.resize(self._whole_pages(size))
                self._advise()
                return self
        copy = _Pages(size, self._huge)
        copy.view(np.uint8)[:used] = self.view(np.uint8)[:used]
        return copy

    def _whole_pages(self, size: int) -> int:
        return size + -size % (_HUGE_PAGE if self._huge and size > _HUGE_PAGE // 8 else mmap.PAGESIZE)


class Table:
    """Records of `words` 64-bit words, of which number 0 is all zeros. See `lookup` for the layout."""

    def __init__(self, words: int, key_mask: int, huge_pages: bool) -> None:
        self.header = np.zeros(lookup.HEADER_SIZE, np.int64)
        self.header[[lookup.WORDS, lookup.KEY_MASK, lookup.COUNT]] = words, key_mask, 1
        self.address: int = self.header.ctypes.data
        self.words = words
        #: Bytes for each record, with its share of the index.
        self.cost = 8 * words + 4 * lookup.SLOTS / _PER_BUCKET
        self._huge_pages = huge_pages
        self._records, self._index = _Pages(8 * words, huge_pages), _Pages(1, huge_pages)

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
        self._index = _Pages(4 * lookup.SLOTS * buckets, self._huge_pages)
        self.header[[lookup.INDEX, lookup.BUCKETS]] = self._index.address, buckets
        return self._index.view(np.int32)

    def resize(self, capacity: int) -> None:
        """The table is unusable until it has been `reindexed`."""
        self.blank_index(capacity)
        self._records = self._records.resized(8 * self.words * capacity, 8 * self.words * self.count)
        settings = (self._records.address, capacity, (1 << capacity.bit_length()) - 1)
        self.header[[lookup.RECORDS, lookup.CAPACITY, lookup.NUMBER_MASK]] = settings

    def reindexed(self) -> Iterator[None]:
        hashes = np.empty(256, np.int64)
        for part in portions(self.count):
            lookup.fill_index(self.address, part.start, part.stop, hashes)
            yield

    def find(self, keys: NDArray[Any]) -> NDArray[np.int32]:
        """The number of the record in each row of `keys`. The table must have room for them all."""
        numbers = np.empty(len(keys), np.int32)
        space = np.empty(keys.size * keys.itemsize + lookup.SPACE_PER_KEY * len(keys), np.uint8)
        space[: keys.nbytes].view(keys.dtype)[:] = keys.ravel()
        lookup.find_any(self.address, space, len(keys), numbers)
        return numbers
