"""The layout of a hash table, and finding many of its records at once.

Records lie in the order of their creation, so children come before parents and related records share cache
lines. A leaf's record is its rows, plane by plane. A node's record is six 32-bit fields: four children, a
label and the result. The index has buckets of eight slots, which one vector instruction searches. A slot
holds a record's number, and some bits of its hash in the bits that the number leaves free.
"""

from typing import Any

import numpy as np

from vitalife._engines.native import (
    address_of,
    folded_product,
    inlined,
    matching,
    native,
    pointer,
    prefetch,
    trailing_zeros,
)

Pointer = Any

# A table's header. WORDS counts a record's 64-bit words, and KEY_MASK picks the key from the last of them.
RECORDS, INDEX, BUCKETS, NUMBER_MASK, COUNT, CAPACITY, WORDS, KEY_MASK = range(8)
HEADER_SIZE = 8
SLOTS = 8
#: Bytes that `find` needs behind its keys, for each of them.
SPACE_PER_KEY = 12

NW, NE, SW, SE, LABEL, RESULT = range(6)
FIELDS, NODE_WORDS = 6, 3
# A label is three bytes of key and one byte that tells when the result was last asked for.
STAMP_BYTE, NODE_KEY_MASK = 4 * LABEL + 3, 0xFFFFFF
#: The lowest bit of a label says that the children are leaves. The rest is the tag (see `leap`).
OF_LEAVES = 1
#: Every negative result is unknown. The others say during which leap the node was put on a list.
UNKNOWN = -1

_MULTIPLIER = -0x61C8864680B583EB


@inlined
def node_at(records: int, number: int) -> Pointer:
    return pointer(records + 4 * FIELDS * number, np.int32)


@inlined
def _record_at(records: int, number: int, words: int) -> Pointer:
    return pointer(records + 8 * words * number, np.int64)


@inlined
def _hash(key: Pointer, words: int, key_mask: int) -> int:
    mixed = 0
    for word in range(words - 1):
        mixed = folded_product(mixed ^ key[word], _MULTIPLIER)
    return folded_product(mixed ^ (key[words - 1] & key_mask), _MULTIPLIER)


@inlined
def _differ(first: Pointer, second: Pointer, words: int, key_mask: int) -> bool:
    difference: int = (first[words - 1] ^ second[words - 1]) & key_mask
    for word in range(words - 1):
        difference |= first[word] ^ second[word]
    return difference != 0


@inlined
def _bucket(index: int, buckets: int, hashed: int) -> int:
    return index + ((hashed >> 32 & 0xFFFFFFFF) * buckets >> 32) * 4 * SLOTS


@inlined
def find(table: Pointer, keys: int, count: int, numbers: Pointer, words: int, key_mask: int) -> None:
    """The numbers of `count` records, which are added if they are new. The table must have room.

    Each loop asks for the memory that the next one reads. The space after the keys is overwritten.
    """
    records, index, buckets, mask = table[RECORDS], table[INDEX], table[BUCKETS], table[NUMBER_MASK]
    hashes, total = _record_at(keys, count, words), table[COUNT]
    for i in range(count):
        hashes[i] = hashed = _hash(_record_at(keys, i, words), words, key_mask)
        prefetch(_bucket(index, buckets, hashed))
    for i in range(count):
        bucket = _bucket(index, buckets, hashes[i])
        alike = matching(bucket, ~mask, hashes[i] & ~mask)
        slot = pointer(bucket, np.int32)[trailing_zeros(alike) % SLOTS]
        numbers[i] = number = slot & mask & -(alike != 0)
        prefetch(records + 8 * words * number)
        prefetch(records + 8 * words * number + 8 * words - 1)
    doubtful, doubts = pointer(address_of(hashes) + 8 * count, np.int32), 0
    for i in range(count):
        doubtful[doubts] = i
        doubts += _differ(_record_at(records, numbers[i], words), _record_at(keys, i, words), words, key_mask)
    for doubt in range(doubts):
        i = doubtful[doubt]
        key = _record_at(keys, i, words)
        bucket, fingerprint = _bucket(index, buckets, hashes[i]), hashes[i] & ~mask
        alike, number = matching(bucket, ~mask, fingerprint), -1
        while number < 0:
            slots, free = pointer(bucket, np.int32), matching(bucket, -1, 0)
            if alike:
                candidate = slots[trailing_zeros(alike)] & mask
                alike &= alike - 1
                if not _differ(_record_at(records, candidate, words), key, words, key_mask):
                    number = candidate
            elif free:
                number, record = total, _record_at(records, total, words)
                for word in range(words):
                    record[word] = key[word]
                slots[trailing_zeros(free)] = fingerprint | number
                total += 1
            else:
                bucket = _next_bucket(index, buckets, bucket)
                alike = matching(bucket, ~mask, fingerprint)
        numbers[i] = number
    table[COUNT] = total


@inlined
def _next_bucket(index: int, buckets: int, bucket: int) -> int:
    bucket += 4 * SLOTS
    return index if bucket == index + 4 * SLOTS * buckets else bucket


@native
def find_any(header: int, keys: Any, count: int, numbers: Any) -> None:
    table, found = pointer(header, np.int64), pointer(address_of(numbers), np.int32)
    find(table, address_of(keys), count, found, table[WORDS], table[KEY_MASK])


@native
def fill_index(header: int, start: int, stop: int, hashes: Any) -> None:
    """Enter records that the index lacks. `hashes` is scratch space."""
    table = pointer(header, np.int64)
    records, index, buckets, mask = table[RECORDS], table[INDEX], table[BUCKETS], table[NUMBER_MASK]
    words, key_mask, waiting = table[WORDS], table[KEY_MASK], pointer(address_of(hashes), np.int64)
    for first in range(start, stop, len(hashes)):
        count = min(len(hashes), stop - first)
        for i in range(count):
            waiting[i] = hashed = _hash(_record_at(records, first + i, words), words, key_mask)
            prefetch(_bucket(index, buckets, hashed))
        for i in range(count):
            bucket = _bucket(index, buckets, waiting[i])
            while matching(bucket, -1, 0) == 0:
                bucket = _next_bucket(index, buckets, bucket)
            free = matching(bucket, -1, 0)
            pointer(bucket, np.int32)[trailing_zeros(free)] = waiting[i] & ~mask | first + i
