"""The layout of a hash table, and finding its records.

Records lie in the order of their creation, so related ones share cache lines. A leaf's record is its cells,
in the kernel's form. A node's is six 32-bit fields: four children, a label and the result.

The index has buckets of eight slots, which one vector instruction searches. A record's *place* is its hash
times the number of buckets: the high half is its bucket. A slot holds the record's number, and in the bits
that this leaves free a *fingerprint*, the next bits of the place. A record that finds its bucket full moves
on to the next, and its fingerprint is then all ones.

Threads share a table. Each has a header of its own, whose COUNT and CAPACITY mark out a chunk of the records.
"""

from typing import Any

import numpy as np

from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import (
    address_of,
    can_prefetch,
    fence,
    fetch_add,
    folded_product,
    matching,
    pointer,
    prefetch,
    replace_if,
    touch,
    trailing_zeros,
)
from vitalife._engines.codegen.source import Bytes, Int32s

Pointer = Any
Head = tuple[int, int, int]

# A table's header. WORDS counts a record's 64-bit words, and KEY_MASK picks the key from the third.
# SHARED is 0, or in a thread's own header the address of the table's.
RECORDS, INDEX, BUCKETS, NUMBER_MASK, COUNT, CAPACITY, WORDS, KEY_MASK, SHARED = range(9)
HEADER_SIZE = 9
SLOTS = 8
#: The records that a thread takes for itself at a time.
CHUNK = 1024
#: Bytes that `find` needs behind its keys, for each of them.
SPACE_PER_KEY = 8

NW, NE, SW, SE, LABEL, RESULT = range(6)
FIELDS, NODE_WORDS, NODE_BYTES = 6, 3, 24
# A label is three bytes of key and one byte that tells when the result was last asked for.
STAMP_BYTE, NODE_KEY_MASK = 4 * LABEL + 3, 0xFFFFFF
#: The lowest bit of a label says that the children are leaves. The rest is the tag (see `leap`).
OF_LEAVES = 1
#: Every negative result is unknown. Those below this one say that the node has been put on a list, and when.
UNKNOWN = -1

#: New records go to memory that is in no cache, so it is fetched this many bytes ahead.
_AHEAD = 1024
_MULTIPLIER = -0x61C8864680B583EB
#: A node's fields are small numbers, so a sum of their multiples mixes enough, and vectors can compute it.
NODE_MULTIPLIERS = (0x1E3779B1, 0x05EBCA77, 0x42B2AE3D, 0x27D4EB2F, 0x165667B1)
_NW_FACTOR, _NE_FACTOR, _SW_FACTOR, _SE_FACTOR, _LABEL_FACTOR = NODE_MULTIPLIERS


@inlined
def node_at(records: int, number: int) -> Pointer:
    return pointer(records + NODE_BYTES * number, np.int32)


@inlined
def record_at(records: int, number: int, words: int) -> Pointer:
    return pointer(records + 8 * words * number, np.int64)


@inlined
def hash_of(key: Pointer, words: int, key_mask: int) -> int:
    """It has 32 bits."""
    if key_mask == NODE_KEY_MASK:
        node = pointer(address_of(key), np.uint32)
        mixed = (node[LABEL] & key_mask) * _LABEL_FACTOR
        mixed += node[NW] * _NW_FACTOR + node[NE] * _NE_FACTOR + node[SW] * _SW_FACTOR + node[SE] * _SE_FACTOR
        return int(mixed & 0xFFFFFFFF)
    # Here and below, three words are written out, so that no loop is left for the shortest records.
    mixed = folded_product(folded_product(key[0], _MULTIPLIER) ^ key[1], _MULTIPLIER)
    mixed = folded_product(mixed ^ key[2], _MULTIPLIER)
    for word in range(NODE_WORDS, words):
        mixed = folded_product(mixed ^ key[word], _MULTIPLIER)
    return int(mixed >> 32 & 0xFFFFFFFF)


@inlined
def bucket_at(index: int, place: int) -> int:
    return index + (place >> 32) * 4 * SLOTS


@inlined
def next_bucket(table: Pointer, bucket: int) -> int:
    bucket += 4 * SLOTS
    index: int = table[INDEX]
    return index if bucket == index + 4 * SLOTS * table[BUCKETS] else bucket


@inlined
def _head(key: Pointer) -> Head:
    return key[0], key[1], key[2]


@inlined
def differ(record: Pointer, head: Head, key: Pointer, words: int, key_mask: int) -> bool:
    difference: int = record[0] ^ head[0] | record[1] ^ head[1] | (record[2] ^ head[2]) & key_mask
    for word in range(NODE_WORDS, words):
        difference |= record[word] ^ key[word]
    return difference != 0


@inlined
def fill_slot(bucket: int, free: int, content: int, shared: int) -> bool:
    """False if another thread was quicker."""
    slot = bucket + 4 * trailing_zeros(free)
    if shared:
        return replace_if(slot, 0, content)
    pointer(slot, np.int32)[0] = content
    return True


@inlined
def find_one(table: Pointer, head: Head, key: Pointer, hashed: int, words: int, key_mask: int) -> int:
    """The number of a record, which is added if it is new. The table must have room.

    Its first three words are `head`, which spares a node's the way through memory. Any others are at `key`.
    """
    records, mask, shared = table[RECORDS], table[NUMBER_MASK], table[SHARED]
    place = hashed * table[BUCKETS]
    bucket, fingerprint = bucket_at(table[INDEX], place), place & ~mask
    while True:
        # In this order, a twin that another thread adds meanwhile is either seen, or has taken the free slot.
        free = matching(bucket, -1, 0)
        if shared:
            fence()
        alike = matching(bucket, ~mask, fingerprint)
        while alike:
            number: int = pointer(bucket, np.int32)[trailing_zeros(alike)] & mask
            if not differ(record_at(records, number, words), head, key, words, key_mask):
                return number
            alike &= alike - 1
        if not free:
            # Record 0 has no slot. It is found through any free one, so not in a full bucket.
            if not hashed and not differ(record_at(records, 0, words), head, key, words, key_mask):
                return 0
            bucket, fingerprint = next_bucket(table, bucket), ~mask
            continue
        if table[COUNT] == table[CAPACITY]:  # Only a thread's chunk ever runs out.
            table[COUNT] = fetch_add(shared + 8 * COUNT, CHUNK)
            table[CAPACITY] = table[COUNT] + CHUNK
        new: int = table[COUNT]
        record = record_at(records, new, words)
        prefetch(address_of(record) + _AHEAD)
        record[0], record[1], record[2] = head
        for word in range(NODE_WORDS, words):
            record[word] = key[word]
        if fill_slot(bucket, free, fingerprint | new, shared):
            table[COUNT] = new + 1
            return new


@inlined
def find(table: Pointer, keys: int, count: int, numbers: Pointer, words: int, key_mask: int) -> None:
    """`find_one` for `count` keys.

    Each loop asks for the memory that the next one reads, and only wrong guesses meet a branch.
    """
    records, index, buckets, mask = table[RECORDS], table[INDEX], table[BUCKETS], table[NUMBER_MASK]
    hashes = record_at(keys, count, words)
    for i in range(count):
        hashes[i] = hashed = hash_of(record_at(keys, i, words), words, key_mask)
        prefetch(bucket_at(index, hashed * buckets))
    if not can_prefetch():
        for i in range(count):
            touch(bucket_at(index, hashes[i] * buckets))
    for i in range(count):
        bucket = bucket_at(index, hashes[i] * buckets)
        alike = matching(bucket, ~mask, hashes[i] * buckets & ~mask)
        numbers[i] = guess = pointer(bucket, np.int32)[trailing_zeros(alike) % SLOTS] & mask & -(alike != 0)
        prefetch(records + 8 * words * guess)
        prefetch(records + 8 * words * guess + 8 * words - 1)
    if not can_prefetch():
        for i in range(count):
            touch(records + 8 * words * numbers[i] + 8)
    for first in range(0, count, 64):
        wrong = 0
        for i in range(min(first + 64, count) - 1, first - 1, -1):
            record, key = record_at(records, numbers[i], words), record_at(keys, i, words)
            wrong = 2 * wrong + differ(record, _head(key), key, words, key_mask)
        while wrong:
            i = first + trailing_zeros(wrong)
            key = record_at(keys, i, words)
            numbers[i] = find_one(table, _head(key), key, hashes[i], words, key_mask)
            wrong &= wrong - 1


@native
def find_any(header: int, keys: Bytes, count: int, numbers: Int32s) -> None:
    table = pointer(header, np.int64)
    find(table, address_of(keys), count, numbers, table[WORDS], table[KEY_MASK])
