"""A hash table as Python sees it: its memory, its size and its index."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vitalife._engines.hashlife import indexing, lookup
from vitalife._engines.hashlife.pages import PageSource
from vitalife._engines.threads import in_pieces

# Buckets seldom overflow while at most five of their eight slots are taken.
_PER_BUCKET = 5
_KEYS_AT_ONCE, _BUCKETS_AT_ONCE = 1 << 10, 1 << 16
#: So many records or buckets are not worth sharing out.
_FEW = 1 << 12
#: From this capacity on, fingerprints are too short to split buckets by.
_LARGEST_SPLIT = 1 << 29


def portions(count: int, threads: int = 1) -> list[slice]:
    """The records after number 0, in pieces that take a few milliseconds and little scratch space."""
    size = min(max(count // 32, 1 << 10), 1 << 18)
    if threads > 1:  # Each piece has to wake the helpers.
        size = min(2 * threads * size, max(count // 8, 4 * size))
    return [slice(start, min(start + size, count)) for start in range(1, count, size)]


class HashTable:
    """Records of `words` 64-bit words, of which number 0 is all zeros. See `lookup` for the layout."""

    def __init__(self, words: int, key_mask: int, source: PageSource) -> None:
        self.header = np.zeros(lookup.HEADER_SIZE, np.int64)
        self.header[[lookup.WORDS, lookup.KEY_MASK, lookup.COUNT]] = words, key_mask, 1
        self.address: int = self.header.ctypes.data
        self.words = words
        #: Bytes for each record, with its share of the index.
        self.cost = 8 * words + 4 * lookup.SLOTS / _PER_BUCKET
        self._source = source
        #: If not 0, the index has just grown in place, and its buckets have yet to be split.
        self._doublings = 0
        self._records, self._index = source.new_pages(8 * words), source.new_pages(1)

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
        """A row for each record, valid until a table of the store is resized."""
        width = 8 * self.words // np.dtype(kind).itemsize
        return self._records.view(kind)[: self.count * width].reshape(-1, width)

    def slots(self) -> NDArray[np.int32]:
        """The index, valid until a table of the store is resized or gets a blank index."""
        return self._index.view(np.int32)

    def blank_index(self, capacity: int) -> None:
        """Replace the index by zeros, at least one for each record. The collector borrows them."""
        buckets = max(capacity // _PER_BUCKET, 2)
        del self._index  # Or both would count against the limit for a moment.
        self._index = self._source.new_pages(4 * lookup.SLOTS * buckets)
        self.header[lookup.BUCKETS] = buckets

    def resize(self, capacity: int, indexed: bool = False) -> None:
        """The table is unusable until all have been told to `note_addresses`, and it is `reindexed`."""
        doublings = (capacity // max(self.capacity, 1)).bit_length() - 1
        can_split = 0 < doublings <= indexing.MOST_DOUBLINGS and capacity == self.capacity << doublings
        self._doublings = doublings if indexed and can_split and capacity < _LARGEST_SPLIT else 0
        if self._doublings:
            size = 4 * lookup.SLOTS * int(self.header[lookup.BUCKETS])
            self._index = self._index.resized(size << doublings, size)
            self.header[lookup.BUCKETS] <<= doublings
        else:
            self.blank_index(capacity)
        self._records = self._records.resized(8 * self.words * capacity, 8 * self.words * self.count)
        self.header[[lookup.CAPACITY, lookup.NUMBER_MASK]] = capacity, (1 << capacity.bit_length()) - 1

    def note_addresses(self) -> None:
        self.header[[lookup.RECORDS, lookup.INDEX]] = self._records.address, self._index.address

    def reindexed(self, threads: int) -> Iterator[None]:
        displaced: list[NDArray[np.int32]] = []
        if self._doublings:
            yield from self._splitting(displaced, threads)
            lacking: Iterable[NDArray[np.int32]] = [np.concatenate(displaced)]
        else:
            parts = portions(self.count, threads)
            lacking = (np.arange(part.start, part.stop, dtype=np.int32) for part in parts)
        for numbers in lacking:
            helping = threads if len(numbers) > _FEW else 1
            in_pieces(partial(self._enter, numbers, helping > 1), len(numbers), helping)
            yield

    def _enter(self, numbers: NDArray[np.int32], shared: bool, first: int, end: int) -> None:
        indexing.fill_index(self.address, numbers[first:end], np.empty(_KEYS_AT_ONCE, np.int64), shared)

    def _splitting(self, displaced: list[NDArray[np.int32]], threads: int) -> Iterator[None]:
        def split(start: int, first: int, end: int) -> None:
            numbers = np.empty(lookup.SLOTS * (end - first), np.int32)
            count = indexing.split_buckets(self.address, start + first, start + end, self._doublings, numbers)
            displaced.append(numbers[:count].copy())

        stop = int(self.header[lookup.BUCKETS]) >> self._doublings
        while stop > _FEW:
            # The upper half goes to where no old bucket is left, so its order does not matter.
            count = min(stop // 2, _BUCKETS_AT_ONCE * threads**2)
            stop -= count
            in_pieces(partial(split, stop), count, threads)
            yield
        split(0, 0, stop)

    def find(self, keys: NDArray[Any]) -> NDArray[np.int32]:
        """The number of the record in each row of `keys`. The table must have room for them all."""
        numbers = np.empty(len(keys), np.int32)
        space = np.empty(min(len(keys), _KEYS_AT_ONCE) * (8 * self.words + lookup.SPACE_PER_KEY), np.uint8)
        for start in range(0, len(keys), _KEYS_AT_ONCE):
            some = keys[start : start + _KEYS_AT_ONCE]
            space[: some.nbytes].view(keys.dtype)[:] = some.ravel()
            lookup.find_any(self.address, space, len(some), numbers[start:])
        return numbers
