"""What a settled soup has left: its cells are cut into islands or clusters, and their shapes are logged."""

from typing import Annotated, Any

import numpy as np

from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import call_kernel, trailing_zeros
from vitalife._engines.codegen.source import Array
from vitalife._search.field import (
    ENVELOPE,
    MARGIN,
    MOST_CLUSTERS,
    MOST_PIECES,
    NOW,
    SNAPSHOT,
    STRIDE,
    STRIP,
    SoupField,
    make_dirty,
    plane_word,
    reaches_edge,
    toggle,
    toggle_in_plane,
    two_rows,
    word,
)
from vitalife._search.shapes import MIX, NO_SHAPE, SMALL_BITS, ShapeTable, cut, describe, number_of
from vitalife._search.ships import CONTACT

#: The numbers of the shapes that settled soups have left.
Log = Annotated[Any, Array(np.int16)]

_STRIP_EDGES = (1 | 1 << STRIP - 1) << MARGIN
# A square of 8x8 cells is a number with a byte for each row. An island's first cell lies in this column.
_FIRST_COLUMN = 3
_EVERY_ROW, _SIDES, _BOTTOM = 0x0101_0101_0101_0101, 0x81, -1 << 56


@inlined
def _trace(field: SoupField, period: int) -> bool:
    """Run through one period to fill the envelope. Returns whether the cells came back, as a hash claimed."""
    proven, inspected = period == MARGIN, field.touched_count
    for index in range(inspected):
        block = field.touched_blocks[index]
        make_dirty(field, block, field.touched[block])
    if not proven:
        _add_to_snapshot(field)
    for _ in range(0, period, STRIDE):
        call_kernel(field.trace, (field.address,))
        if reaches_edge(field, inspected):
            return False
    return proven or not _add_to_snapshot(field)


@inlined
def _add_to_snapshot(field: SoupField) -> int:
    """Toggle the live cells in the snapshot. Returns 0 if that leaves it empty."""
    left = 0
    for index in range(field.touched_count):
        start = 256 * field.touched_blocks[index]
        for row in range(start, start + 256):
            toggle(field, SNAPSHOT, row, word(field, NOW, row))
            left |= word(field, SNAPSHOT, row)
        for plane in range(field.planes):
            for row in range(start, start + 256):
                toggle_in_plane(field, plane, SNAPSHOT, row, plane_word(field, plane, NOW, row))
                left |= plane_word(field, plane, SNAPSHOT, row)
    return left


@inlined
def log_remains(field: SoupField, table: ShapeTable, period: int, log: Log, start: int) -> int:
    """Returns the new length of the log, or -1 if the remains are too large or do not repeat after all.

    The islands of the envelope come in few shapes, unlike whole clusters. Only if some islands depend on
    their neighbours is there a second round, which first cuts out the clusters around those.
    """
    field.seed_count = 0
    for _ in range(2):
        if not _trace(field, period):
            return -1
        field.logged, field.log_limit, wide = start, start + MOST_CLUSTERS, field.seed_count
        for seed in range(wide):
            row, cell = field.seeds[seed, 0], field.seeds[seed, 1]
            is_left = word(field, ENVELOPE, row) & cell
            if is_left and not _log_shape(field, log, _cut_shape(field, table, row, cell, CONTACT)):
                return -1
        if not _log_islands(field, table, log):
            return -1
        if field.seed_count == wide:
            break
    for ship in range(field.ship_count):
        log[field.logged + ship] = field.ships[ship, 0]
    return field.logged + field.ship_count  # type: ignore[no-any-return]


@inlined
def _log_islands(field: SoupField, table: ShapeTable, log: Log) -> bool:
    for index in range(field.touched_count):
        block = field.touched_blocks[index]
        lanes = field.touched[block]
        while lanes:
            lane = 64 * block + trailing_zeros(lanes)
            upper, lower = two_rows(field, ENVELOPE, 0, lane), two_rows(field, ENVELOPE, 2, lane)
            if not upper | lower:
                lanes &= lanes - 1
                continue
            place = trailing_zeros(upper) if upper else 64 + trailing_zeros(lower)
            row, column = 4 * lane + (place >> 5), place & 31
            shape = _take_island(field, table, row, column)
            if not _log_shape(field, log, shape):
                return False
            if table.dependent[shape]:
                field.seeds[field.seed_count, 0], field.seeds[field.seed_count, 1] = row, 1 << column
                field.seed_count += 1
    return True


@inlined
def _take_island(field: SoupField, table: ShapeTable, row: int, column: int) -> int:
    """Remove the island with a block's first cell from the envelope. Returns its shape.

    Nearly all islands fit into a square, and are looked up by its bits.
    """
    lane, left, above = row >> 2, column - _FIRST_COLUMN, 8 * (row & 3)
    envelope, island, before = _square(field, ENVELOPE, lane, left), 1 << above + _FIRST_COLUMN, 0
    while island != before:
        before, wide = island, island | island << 1 | island >> 1
        island = (wide | wide << 8 | wide >> 8) & envelope
    rim = (_SIDES | _STRIP_EDGES >> left & 0xFF) * _EVERY_ROW | _BOTTOM
    if island & rim or lane & 63 == 0 or field.planes:
        return _cut_shape(field, table, row, 1 << column, 1)
    places, cells = island >> above, (island & _square(field, NOW, lane, left)) >> above
    known = table.small[(places * MIX + cells) * MIX >> 64 - SMALL_BITS & (1 << SMALL_BITS) - 1]
    if known[0] != places or known[1] != cells:
        known[0], known[1], known[2] = places, cells, _cut_shape(field, table, row, 1 << column, 1)
    else:
        for down in range(7):
            field.cells[ENVELOPE, down & 3, lane + (down >> 2)] ^= (island >> 8 * down & 0xFF) << left
    return known[2]  # type: ignore[no-any-return]


@inlined
def _square(field: SoupField, layer: int, lane: int, left: int) -> int:
    bits = 0
    for down in range(8):
        bits |= (field.cells[layer, down & 3, lane + (down >> 2)] >> left & 0xFF) << 8 * down
    return bits


@native
def _cut_shape(field: SoupField, table: ShapeTable, row: int, cell: int, reach: int) -> int:
    whole = cut(field, ENVELOPE, row, cell, reach, MOST_PIECES - 16) and describe(field, True)
    return number_of(table, field.key, True) if whole else NO_SHAPE


@inlined
def _log_shape(field: SoupField, log: Log, shape: int) -> bool:
    if shape == NO_SHAPE or field.logged == field.log_limit:
        return False
    log[field.logged] = shape
    field.logged += 1
    return True
