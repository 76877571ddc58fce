"""The keys of parts and the search for them, eight at a time in vectors. These kernels know no rule.

Keys are four arrays, one for each child. Those of a batch of `width` nodes go part by part: first one part of
every node, then the next. The kernels read and write on to a multiple of eight, and add nothing to the table.
"""

from collections.abc import Callable, Sequence
from functools import cache, reduce

from vitalife._engines.codegen.backend import Code, backend
from vitalife._engines.codegen.builder import I8, I32, I64, Function, Module, Value, vector
from vitalife._engines.hashlife import lookup
from vitalife._engines.hashlife.lanes import GROUP_LANES, gathered, transposed
from vitalife._engines.hashlife.lookup import NODE_BYTES, NODE_KEY_MASK, NODE_MULTIPLIERS, SLOTS
from vitalife._support.system import IN_BROWSER

LANES = 8
WIDEST_BATCH = 128
#: The nine parts by their places in reading order: the centre, four more between the children, and those.
_NINE_PARTS = (4, 1, 3, 5, 7, 0, 2, 6, 8)
PARTS_BETWEEN = 5

# The scratch space, in bytes: the keys, then arrays with an item for each key, then with a bit for each.
PITCH = 4 * (9 * WIDEST_BATCH + 2 * LANES)
NUMBERS, HASHES, _BUCKETS, MISSING = 4 * PITCH, 5 * PITCH, 6 * PITCH, 8 * PITCH
DOUBTFUL, _UNUSED, SCRATCH_BYTES = (MISSING + i * 2 * WIDEST_BATCH for i in (1, 2, 3))

NAMES = ("nine_keys", "four_keys", "look_up")
_NUMBERS, _ADDRESSES = vector(LANES, 32), vector(LANES // 2, 64)
_SIGN = -1 << 31


@cache
def node_kernels() -> Code:
    module = Module("hashlife_nodes")
    _nine_keys(Function(module, "nine_keys", 4))
    _four_keys(Function(module, "four_keys", 3))
    _look_up(Function(module, "look_up", 8))
    return backend().kernels(module)


def _fields(addresses: Sequence[Value], offset: int = 0) -> list[Value]:
    """Four 32-bit fields from each of eight addresses, as a vector for each field."""
    rows = [[at + offset for at in addresses[first::GROUP_LANES]] for first in range(GROUP_LANES)]
    return transposed([gathered(row, vector(GROUP_LANES, 32)) for row in rows])


def _records(nodes: Value, numbers: Value) -> list[Value]:
    """The addresses of the eight nodes whose numbers lie at `numbers`."""
    return [nodes + (numbers + 4 * lane).load(I32).widened() * NODE_BYTES for lane in range(LANES)]


def _prefetch(nodes: Value, numbers: Value) -> None:
    for record in _records(nodes, numbers):
        record.prefetch()
        (record + (NODE_BYTES - 1)).prefetch()


def _in_eights(count: Value, body: Callable[[Value], None]) -> None:
    """Eight keys at a time, by their offset."""
    with count.code.loop(0, count * 4, 4 * LANES) as at:
        body(at)


def _touch(scratch: Value, count: Value, addresses: Callable[[Value], list[Value]]) -> None:
    """WebAssembly cannot prefetch. A short loop of loads is the next best, whose sum must go somewhere."""

    def load(at: Value) -> None:
        (scratch + _UNUSED).store(reduce(Value.__add__, [(one + 12).load(I32) for one in addresses(at)]))

    if IN_BROWSER:
        _in_eights(count, load)


def _backwards(code: Function, width: Value, body: Callable[[Value], None]) -> None:
    """Eight nodes at a time, by their offset. What spills over into the next part is then written first."""
    last = (width - 1 & -LANES) * 4
    with code.loop(0, last + 1, 4 * LANES) as done:
        body(last - done)


def _store_keys(keys: Value, width: Value, rows: list[list[Value]], places: Sequence[int]) -> None:
    """The squares of 2x2 numbers that start at these places, which count in reading order."""
    for part, place in enumerate(places):
        row, column = divmod(place, len(rows) - 1)
        at = keys + width * (4 * part)
        for child in range(4):
            (at + child * PITCH).store(rows[row + child // 2][column + child % 2])


def _nine_keys(code: Function) -> None:
    """It also leaves the numbers of the last four parts. The batch must be filled up with valid numbers."""
    scratch, nodes, batch, width = code.arguments

    def children(at: Value, child: int) -> Value:
        return scratch + NUMBERS + at + width * (4 * (PARTS_BETWEEN + child))

    def find_children(at: Value) -> None:
        for child, numbers in enumerate(_fields(_records(nodes, batch + at))):
            children(at, child).store(numbers)

    def find_grandchildren(at: Value) -> None:
        nw, ne, sw, se = (_fields(_records(nodes, children(at, child))) for child in range(4))
        rows = [nw[:2] + ne[:2], nw[2:] + ne[2:], sw[:2] + se[:2], sw[2:] + se[2:]]
        _store_keys(scratch + at, width, rows, _NINE_PARTS)

    _backwards(code, width, find_children)
    first = scratch + NUMBERS + width * (4 * PARTS_BETWEEN)
    _in_eights(width * 4, lambda at: _prefetch(nodes, first + at))
    _touch(scratch, width * 4, lambda at: _records(nodes, first + at))
    _backwards(code, width, find_grandchildren)
    code.finish()


def _four_keys(code: Function) -> None:
    scratch, results, width = code.arguments

    def join(at: Value) -> None:
        nine = [(results + at + width * (4 * _NINE_PARTS.index(place))).load(_NUMBERS) for place in range(9)]
        _store_keys(scratch + at, width, [nine[:3], nine[3:6], nine[6:]], range(4))

    _backwards(code, width, join)
    code.finish()


def _is_filled(key: list[Value]) -> Value:
    return reduce(Value.__or__, key).compare("!=", 0)


def _look_up(code: Function) -> None:
    """Find `count` keys, whose arrays are `pitch` bytes apart. Only the first `sought` lack their numbers.

    It leaves numbers and results, and marks what needs a second look: MISSING keys, and as DOUBTFUL also
    those with no result or an old stamp. Each of its three loops asks for the memory that the next one reads.
    """
    scratch, table, keys, pitch, sought, count, label, results = code.arguments
    nodes, index, buckets, mask = (
        (table + 8 * field).load(I64)
        for field in (lookup.RECORDS, lookup.INDEX, lookup.BUCKETS, lookup.NUMBER_MASK)
    )

    def everywhere(number: Value) -> Value:
        return number.narrowed(I32).spread(LANES)

    def key(at: Value) -> list[Value]:
        return [(keys + at + pitch * child).load(_NUMBERS) for child in range(4)]

    def bucket_addresses(at: Value) -> list[Value]:
        # They are computed for the even lanes, and then for the odd ones.
        places = [8 * (lane % 2 * LANES // 2 + lane // 2) for lane in range(LANES)]
        return [(scratch + _BUCKETS + at * 2 + place).load(I64) for place in places]

    salt = everywhere((label & NODE_KEY_MASK) * NODE_MULTIPLIERS[4])
    wide_index, wide_buckets = index.spread(LANES // 2), buckets.spread(LANES // 2)
    all_buckets = everywhere(buckets)
    masks, labels = everywhere(mask), everywhere(label)

    def place(at: Value) -> None:
        hashes = reduce(Value.__add__, map(Value.__mul__, key(at), NODE_MULTIPLIERS), salt)
        (scratch + HASHES + at).store(hashes)
        pairs = hashes.viewed_as(_ADDRESSES)
        for half, wide in enumerate([pairs & 0xFFFFFFFF, pairs >> 32]):
            addresses = wide_index + (wide * (wide_buckets & 0xFFFFFFFF) >> 32) * (4 * SLOTS)
            (scratch + _BUCKETS + at * 2 + 32 * half).store(addresses)
        for bucket in bucket_addresses(at):
            bucket.prefetch()

    def guess(at: Value) -> None:
        # Where the fingerprint fits, only the sign and the number are left, and that is the least.
        fingerprints = (scratch + HASHES + at).load(_NUMBERS) * all_buckets & ~masks ^ _SIGN
        addresses = bucket_addresses(at)
        least = reduce(
            Value.least, [slot ^ fingerprints for slot in _fields(addresses) + _fields(addresses, 16)]
        )
        found = (least & ~masks).compare("==", _SIGN)
        filled = _is_filled(key(at))
        (scratch + NUMBERS + at).store(filled.choose(found.choose(least & masks, 0), 0))
        _prefetch(nodes, scratch + NUMBERS + at)

    def check(at: Value) -> None:
        records, wanted = _records(nodes, scratch + NUMBERS + at), key(at)
        *_, own_labels, result = _fields(records, 8)
        other_label = own_labels ^ labels
        difference = reduce(
            Value.__or__, map(Value.__xor__, _fields(records), wanted), other_label & NODE_KEY_MASK
        )
        # The empty node fits every label.
        filled = _is_filled(wanted)
        missing = filled.choose(difference, 0)
        doubtful = filled.choose(missing | other_label | result & _SIGN, 0)
        (results + at).store(result)
        for place, marks in ((MISSING, missing), (DOUBTFUL, doubtful)):
            (scratch + place + (at >> 5)).store(marks.compare("!=", 0).true_lanes().narrowed(I8))

    _in_eights(sought, place)
    _touch(scratch, sought, bucket_addresses)
    _in_eights(sought, guess)
    _touch(scratch, sought, lambda at: _records(nodes, scratch + NUMBERS + at))
    _in_eights(count, check)
    code.finish()
