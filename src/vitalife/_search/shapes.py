"""Cutting clusters out of the field, and the table that gives each distinct shape a number.

A shape's key is its width, its height, the rows of its cells and the rows of its envelope: the places that it
covers in the course of a cycle, or none for a ship. The rows of the field's planes follow, if it has any.
A row has as many 64-bit words as the width needs.
Native code only tells shapes apart. What they are is worked out in Python, once for each.
"""

from typing import Annotated, Any

import numpy as np

from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import bit_length, trailing_zeros
from vitalife._engines.codegen.source import Array
from vitalife._search.field import (
    HEIGHT,
    LONGEST_KEY,
    MARGIN,
    NOW,
    STRIP,
    WIDTH,
    SoupField,
    plane_word,
    toggle,
    word,
)

MOST_SHAPES = 1 << 15
KEY_WORDS = 1 << 19
_SLOT_BITS = 16
MIX = 0x2545F4914F6CDD1D
SMALL_BITS = 12
NO_SHAPE = -1

# What a shape does by itself. It is `UNKNOWN` until it matters.
UNKNOWN, NO_SHIP, SHIP, COMMON_SHIP = range(4)

SHAPE_TABLE = np.dtype(
    [
        # Open addressing. A slot holds a shape's number plus 1.
        ("slots", np.int32, 1 << _SLOT_BITS),
        ("count", np.int64),
        ("planes", np.int64),
        ("starts", np.int64, MOST_SHAPES + 1),
        ("keys", np.int64, KEY_WORDS),
        # Small islands lately met, by a hash: their envelope and their cells in 8x8 bits, and their shape.
        ("small", np.int64, (1 << SMALL_BITS, 3)),
        ("roles", np.int8, MOST_SHAPES),
        # Whether the shape, in a settled soup, behaves as it does only with the help of a neighbour.
        ("dependent", np.int8, MOST_SHAPES),
        # For a ship: its shape one stride later, and how far its corner has moved by then.
        ("successors", np.int32, (MOST_SHAPES, 3)),
        # For a ship: left, top, right and bottom of a box that always holds it, and that box's velocity.
        ("courses", np.float64, (MOST_SHAPES, 6)),
    ],
    align=True,
)
ShapeTable = Annotated[Any, Array(SHAPE_TABLE, 0)]
Key = Annotated[Any, Array(np.int64)]


@inlined
def cut(field: SoupField, layer: int, row: int, cell: int, reach: int, most: int) -> bool:
    """Move the cells joined to one cell, by steps of up to `reach`, from a layer to `field.pieces`.

    Gives up, with the pieces so far, once there are more than `most`. `reach` is at most 18.
    """
    toggle(field, layer, row, cell)
    field.pieces[0, 0], field.pieces[0, 1] = row, cell
    done, count = 0, 1
    while done < count <= most:
        # With the strip in the middle of 64 bits, there is room for the cells within reach on both sides.
        row, near = field.pieces[done, 0], field.pieces[done, 1] << 16
        done += 1
        for _ in range(reach):
            near |= near << 1 | near >> 1
        for side in range(-1, 2):
            columns = (near << 8 if side < 0 else near >> (16 + STRIP * side)) & ((1 << STRIP) - 1) << MARGIN
            if columns:
                for other in range(row + side * HEIGHT - reach, row + side * HEIGHT + reach + 1):
                    found = word(field, layer, other) & columns
                    toggle(field, layer, other, found)
                    field.pieces[count, 0], field.pieces[count, 1] = other, found
                    count += found != 0
    field.piece_count = count
    return count <= most


@inlined
def put_back(field: SoupField) -> None:
    for index in range(field.piece_count):
        toggle(field, NOW, field.pieces[index, 0], field.pieces[index, 1])


@inlined
def describe(field: SoupField, enveloped: bool) -> bool:
    """Set the corner and the key of the pieces. False if the key would be too long."""
    left, top, right, bottom = WIDTH, HEIGHT, 0, 0
    for index in range(field.piece_count):
        row, places = field.pieces[index, 0], field.pieces[index, 1]
        x, y = row // HEIGHT * STRIP - MARGIN, row % HEIGHT
        left, right = min(left, x + trailing_zeros(places)), max(right, x + bit_length(places))
        top, bottom = min(top, y), max(bottom, y + 1)
    key, words = field.key, (right - left + 63) >> 6
    field.x, field.y, key[0], key[1] = left, top, right - left, bottom - top
    length = key_length(key, field.planes)
    if length >= LONGEST_KEY:
        return False
    for index in range(2, length):
        key[index] = 0
    for index in range(field.piece_count):
        row, places = field.pieces[index, 0], field.pieces[index, 1]
        skipped = trailing_zeros(places)
        x = row // HEIGHT * STRIP - MARGIN + skipped - left
        at = 2 + (row % HEIGHT - top) * words + (x >> 6)
        _insert(key, at, x & 63, (places & word(field, NOW, row)) >> skipped)
        _insert(key, at + words * key[1], x & 63, places >> skipped if enveloped else 0)
        for plane in range(field.planes):
            bits = places & plane_word(field, plane, NOW, row)
            _insert(key, at + (2 + plane) * words * key[1], x & 63, bits >> skipped)
    return True


@inlined
def _insert(key: Any, at: int, column: int, bits: int) -> None:
    key[at] |= bits << column
    key[at + 1] |= bits >> 1 >> (63 - column)


@inlined
def key_length(key: Any, planes: int) -> int:
    return 2 + (2 + planes) * ((key[0] + 63) >> 6) * key[1]  # type: ignore[no-any-return]


@native
def number_of(table: ShapeTable, key: Key, adding: bool) -> int:
    """A shape's number. `NO_SHAPE` if it is new and either unwanted or the table is full."""
    length, mixed = key_length(key, table.planes), 0
    for index in range(length):
        mixed = ((mixed >> 29) ^ mixed ^ key[index]) * MIX
    slot = mixed >> (64 - _SLOT_BITS)
    while True:
        slot = (slot + 1) & ((1 << _SLOT_BITS) - 1)
        shape = table.slots[slot] - 1
        if shape < 0:
            break
        start, same = table.starts[shape], 0
        while same < length and table.keys[start + same] == key[same]:
            same += 1
        if same == length:
            return shape  # type: ignore[no-any-return]
    shape = table.count
    start = table.starts[shape]
    if not adding or shape == MOST_SHAPES or start + length > KEY_WORDS:
        return NO_SHAPE
    for index in range(length):
        table.keys[start + index] = key[index]
    table.starts[shape + 1], table.slots[slot], table.count = start + length, shape + 1, shape + 1
    return shape  # type: ignore[no-any-return]
