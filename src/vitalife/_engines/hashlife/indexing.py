"""Making a table's index: from its records, or several times faster from the index that it had."""

import numpy as np

from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import can_prefetch, matching, pointer, prefetch, touch
from vitalife._engines.codegen.source import Int32s, Int64s
from vitalife._engines.hashlife.lookup import (
    BUCKETS,
    INDEX,
    KEY_MASK,
    NUMBER_MASK,
    RECORDS,
    SLOTS,
    WORDS,
    Pointer,
    bucket_at,
    differ,
    fill_slot,
    hash_of,
    next_bucket,
    record_at,
)

#: A bucket is split into at most 2**3, whose counts then fit one word.
MOST_DOUBLINGS = 3


@inlined
def _enter(table: Pointer, number: int, place: int, shared: int) -> None:
    mask = table[NUMBER_MASK]
    bucket, fingerprint = bucket_at(table[INDEX], place), place & ~mask
    while True:
        free = matching(bucket, -1, 0)
        if not free:
            bucket, fingerprint = next_bucket(table, bucket), ~mask
        elif fill_slot(bucket, free, fingerprint | number, shared):
            return


@native
def fill_index(header: int, numbers: Int32s, places: Int64s, shared: int) -> None:
    """Enter these records, but for the zeros that are left of chunks. `places` is scratch space."""
    table = pointer(header, np.int64)
    records, index, buckets = table[RECORDS], table[INDEX], table[BUCKETS]
    words, key_mask, zeros = table[WORDS], table[KEY_MASK], pointer(table[RECORDS], np.int64)
    for first in range(0, len(numbers), len(places)):
        some, count = numbers[first:], min(len(places), len(numbers) - first)
        for i in range(count):
            places[i] = place = hash_of(record_at(records, some[i], words), words, key_mask) * buckets
            prefetch(bucket_at(index, place))
        if not can_prefetch():
            for i in range(count):
                touch(bucket_at(index, places[i]))
        for i in range(count):
            if places[i] or differ(record_at(records, some[i], words), (0, 0, 0), zeros, words, key_mask):
                _enter(table, some[i], places[i], shared)


@native
def split_buckets(header: int, start: int, stop: int, doublings: int, displaced: Int32s) -> int:
    """Deal out the old buckets in this range, last first, to those of an index that has grown in place.

    The first bits of a fingerprint tell the new bucket, so no record is read. Records that had moved on have
    no such bits. They are left out and listed in `displaced`; the result is their count.
    """
    table = pointer(header, np.int64)
    index, mask, count = table[INDEX], table[NUMBER_MASK] >> doublings, 0
    for bucket in range(stop - 1, start - 1, -1):
        old, first = pointer(index + 4 * SLOTS * bucket, np.uint32), index + (4 * SLOTS * bucket << doublings)
        slots = (old[0], old[1], old[2], old[3], old[4], old[5], old[6], old[7])
        for address in range(first, first + (4 * SLOTS << doublings), 4 * SLOTS):
            words = pointer(address, np.int64)
            words[0] = words[1] = words[2] = words[3] = 0
        # Four bits for each new bucket count its slots. An empty slot is copied, but not counted.
        new, counts = pointer(first, np.uint32), 0
        for slot in slots:
            if slot | mask == 0xFFFFFFFF:
                displaced[count], count = slot & mask, count + 1
            else:
                part = slot >> 32 - doublings
                new[SLOTS * part + (counts >> 4 * part & 15)] = (slot & ~mask) << doublings | slot & mask
                counts += (slot != 0) << 4 * part
    return count
