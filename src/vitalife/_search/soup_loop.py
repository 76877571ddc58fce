"""The loop over soups: run each until it repeats, and log its `remains`."""

from typing import Annotated, Any

import numpy as np

from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import call_kernel, trailing_zeros
from vitalife._engines.codegen.source import Array
from vitalife._search.digests import Numbers
from vitalife._search.field import (
    HEIGHT,
    MARGIN,
    MOST_CLUSTERS,
    MOST_SHIPS,
    NOW,
    SNAPSHOT,
    STRIDE,
    STRIP,
    WIDTH,
    SoupField,
    clear,
    flip_shape,
    plane_word,
    reaches_edge,
    two_rows,
)
from vitalife._search.remains import Log, log_remains
from vitalife._search.shapes import KEY_WORDS, MIX, MOST_SHAPES, ShapeTable
from vitalife._search.ships import all_escaped, fly, land_ships, lift_ships
from vitalife._search.tally import SAMPLES

Rows = Annotated[Any, Array(np.int64, 2)]

# What became of a soup. An UNFINISHED one needs more room or time than this field has, and a HARD one has
# remains that it cannot take apart. After MET_NEW_SHAPE it runs again, once Python has analysed that shape.
SETTLED, EXPLODED, UNFINISHED, HARD, MET_NEW_SHAPE = range(5)
VERDICT_COLUMNS = 3

# A soup explodes if it keeps this many windows of 24x24 cells busy.
_EXPLOSION_WINDOWS = 1000
# A call returns after about this many windows, or a quarter of a second.
_WINDOWS_PER_CALL = 2_500_000
_LIFT_EVERY, _LIFT_FAR_EVERY, _FINGERPRINT_EVERY = 4 * STRIDE, 12 * STRIDE, 6 * STRIDE
# In an old soup, what is far out is mostly no ship, and there may be much of it. Even at the speed of light,
# a ship is still seen once before it reaches the edge.
_OLD, _LIFT_FAR_WHEN_OLD = 1536, 48 * STRIDE


@native
def run_soups(
    field: SoupField, table: ShapeTable, soups: Rows, verdicts: Rows, log: Log, logged: int, limit: int
) -> int:
    """Run soups, given as keys, until time or room is short. Returns how many were done.

    Each gets a row of `verdicts`: its fate, the generation by which that was clear, and the length of `log`
    once its shapes are in it. A soup that is unfinished or has met strangers is the last, and stays in the
    field. No soup runs beyond the generation `limit`.
    """
    work = 0
    for soup in range(len(soups)):
        clear(field)
        crowded = table.count > MOST_SHAPES // 2 or table.starts[table.count] > KEY_WORDS // 2
        if crowded or work > _WINDOWS_PER_CALL or logged + MOST_CLUSTERS + MOST_SHIPS > len(log):
            return soup
        key = soups[soup]
        flip_shape(field, key, WIDTH // 2 + (STRIP - key[0]) // 2, HEIGHT // 2 - key[1] // 2)
        fate, generation, field.period, windows = _follow(field, table, limit)
        if fate == SETTLED:
            length = log_remains(field, table, field.period, log, logged)
            if length < 0:
                fate, field.used_layers = HARD, SNAPSHOT + 1
            logged = max(logged, length)
        verdicts[soup, 0], verdicts[soup, 1], verdicts[soup, 2] = fate, generation, logged
        if fate == UNFINISHED or field.stranger_count:
            return soup + 1
        work += windows
    return len(soups)


@native
def add_up(soups: Numbers, verdicts: Rows, log: Log, sums: Rows) -> int:
    """A shape's row gets how often settled soups have left it, how many are listed, and the first ones."""
    start = 0
    for soup in range(len(verdicts)):
        if verdicts[soup, 0] == SETTLED:
            for index in range(start, verdicts[soup, 2]):
                row = sums[log[index]]
                row[0] += 1
                if row[1] < SAMPLES and (not row[1] or row[1 + row[1]] != soups[soup]):
                    row[2 + row[1]] = soups[soup]
                    row[1] += 1
        start = verdicts[soup, 2]
    return 0


@inlined
def _follow(field: SoupField, table: ShapeTable, limit: int) -> tuple[int, int, int, int]:
    """A soup's fate, the generation by which that was clear, its field's period, and the windows computed."""
    work = period = since = prints = inspected = 0
    for generation in range(STRIDE, limit + 1, STRIDE):
        windows = call_kernel(field.advance, (field.address,))
        work += windows
        fly(field, table)
        if windows > _EXPLOSION_WINDOWS * (STRIDE // MARGIN):
            return EXPLODED, generation, 0, work
        if reaches_edge(field, inspected):
            return UNFINISHED, generation, 0, work
        inspected = field.touched_count
        if generation % _LIFT_EVERY == 0:
            far_every = _LIFT_FAR_EVERY if generation < _OLD else _LIFT_FAR_WHEN_OLD
            lift_ships(field, table, generation % far_every == 0)
        landed = land_ships(field, table)
        if landed < 0:
            return UNFINISHED, generation, 0, work
        if landed:
            period = prints = 0
        elif not period and not field.dirty_count:
            period, since = MARGIN, generation
        elif not period and generation % _FINGERPRINT_EVERY == 0:
            period = _FINGERPRINT_EVERY * _age_of_fingerprint(field, prints)
            since, prints = generation - period, prints + 1
        if period and all_escaped(field, table):
            return SETTLED, since, period, work
    return UNFINISHED, limit, 0, work


@inlined
def _mixed(so_far: int, more: int) -> int:
    product = (so_far + more) * MIX
    return product ^ product >> 32


@inlined
def _age_of_fingerprint(field: SoupField, count: int) -> int:
    """Note a hash of the dirty lanes. Returns how many hashes ago it was the same, or 0."""
    total = 0
    for index in range(field.dirty_count):
        block = field.dirty_blocks[0, index]
        lanes = field.dirty[0, block]
        while lanes:
            lane = 64 * block + trailing_zeros(lanes)
            lanes &= lanes - 1
            mixed = _mixed(_mixed(lane * MIX, two_rows(field, NOW, 0, lane)), two_rows(field, NOW, 2, lane))
            for plane in range(field.planes):
                for row in range(4 * lane, 4 * lane + 4):
                    mixed = _mixed(mixed, plane_word(field, plane, NOW, row))
            total += mixed
    field.fingerprints[count] = total
    for age in range(1, count + 1):
        if field.fingerprints[count - age] == total:
            return age
    return 0
