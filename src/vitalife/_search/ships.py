"""Ships fly outside the cells, where they cost almost nothing and need no room.

A ship is lifted off the field unless it would meet another lifted one. Before every stride it lands again if
any cell is near enough to reach it within that stride, so lifting never changes what happens.
"""

import numpy as np

from vitalife._engines.codegen.native import inlined
from vitalife._engines.codegen.primitives import popcount, trailing_zeros
from vitalife._search.field import (
    BEFORE,
    HEIGHT,
    MARGIN,
    MOST_SHIPS,
    MOST_STRANGERS,
    NOW,
    STRIDE,
    STRIP,
    WIDTH,
    SoupField,
    any_cell_in,
    flip_shape,
    near_edge,
    touched_box,
    touched_columns,
    two_rows,
    word,
)
from vitalife._search.shapes import (
    COMMON_SHIP,
    NO_SHAPE,
    SHIP,
    UNKNOWN,
    ShapeTable,
    cut,
    describe,
    number_of,
    put_back,
)

#: Left, top, right and bottom of a box, and its velocity.
Course = tuple[float, float, float, float, float, float]

#: Cells farther apart than this have no neighbour in common.
CONTACT = 2
_CLEARANCE = STRIDE + CONTACT
# That, and as far as a ship can fly in a stride, rounded up.
_REACH = _CLEARANCE + STRIDE + 1
# Close to the soup only the common ships are known. From this far out, anything alone is looked into.
_FAR = 200
#: The longest side of a ship.
LARGEST = 64
_MOST_PIECES = 120
# Activity that may be one or two common ships: how many lanes, cells that are new, and pieces in a ship.
_COMMON_LANES, _COMMON_BIRTHS, _COMMON_PIECES = 7, 8, 5


@inlined
def lift_ships(field: SoupField, table: ShapeTable, far_out: bool) -> None:
    """An unknown shape stays where it is and is noted as a stranger."""
    for index in range(field.dirty_count):
        block = field.dirty_blocks[0, index]
        lanes = field.dirty[0, block]
        while lanes:
            first = trailing_zeros(lanes)
            length = min(trailing_zeros(~(lanes >> first)), 64 - first)
            lanes &= lanes + (1 << first)
            start = 4 * (64 * block + first)
            x, y = start // HEIGHT * STRIP, start % HEIGHT
            far = far_out and max(abs(x - WIDTH // 2), abs(y - HEIGHT // 2)) > _FAR
            if not far and (length > _COMMON_LANES or _births(field, start >> 2, length) > _COMMON_BIRTHS):
                continue
            for row in range(start, start + 4 * length):
                born = word(field, NOW, row) & ~word(field, BEFORE, row)
                if born:
                    shape = _shape_at(field, table, row, born & -born, far)
                    role = table.roles[shape] if shape != NO_SHAPE else -1
                    if far and role == UNKNOWN:
                        _note_stranger(field, shape)
                    if role < (SHIP if far else COMMON_SHIP) or not _lift(field, table, shape):
                        break


@inlined
def _note_stranger(field: SoupField, shape: int) -> None:
    if field.stranger_count < MOST_STRANGERS:
        field.strangers[field.stranger_count] = shape
        field.stranger_count += 1


@inlined
def _births(field: SoupField, first: int, lanes: int) -> int:
    births = 0
    for lane in range(first, first + lanes):
        for row in (0, 2):
            births += popcount(two_rows(field, NOW, row, lane) & ~two_rows(field, BEFORE, row, lane))
    return births


@inlined
def _shape_at(field: SoupField, table: ShapeTable, row: int, cell: int, far: bool) -> int:
    whole = cut(
        field, NOW, row, cell, _CLEARANCE if far else CONTACT, _MOST_PIECES if far else _COMMON_PIECES
    )
    put_back(field)
    if whole and describe(field, False) and max(field.key[0], field.key[1]) <= LARGEST:
        return number_of(table, field.key, far)
    return NO_SHAPE


@inlined
def _lift(field: SoupField, table: ShapeTable, shape: int) -> bool:
    count = field.ship_count
    if count == MOST_SHIPS:
        return False
    field.ships[count, 0], field.ships[count, 1], field.ships[count, 2] = shape, field.x, field.y
    if any_ship_meets(field, table, _course(field, table, count)):
        return False
    flip_shape(field, field.key, field.x, field.y)
    field.ship_count += 1
    return True


@inlined
def _course(field: SoupField, table: ShapeTable, ship: int) -> Course:
    own, x, y = table.courses[field.ships[ship, 0]], field.ships[ship, 1], field.ships[ship, 2]
    return x + own[0], y + own[1], x + own[2], y + own[3], own[4], own[5]


@inlined
def any_ship_meets(field: SoupField, table: ShapeTable, other: Course) -> bool:
    """Whether a lifted ship ever comes into contact with a box."""
    for ship in range(field.ship_count):
        own, earliest, latest = _course(field, table, ship), 0.0, np.inf
        for gap, widening in (
            (own[0] - other[2], own[4] - other[4]),
            (other[0] - own[2], other[4] - own[4]),
            (own[1] - other[3], own[5] - other[5]),
            (other[1] - own[3], other[5] - own[5]),
        ):
            spare = gap - (CONTACT + 0.5)
            if widening > 0:
                latest = min(latest, -spare / widening)
            elif widening < 0:
                earliest = max(earliest, -spare / widening)
            elif spare > 0:
                latest = -1.0
        if earliest <= latest:
            return True
    return False


@inlined
def all_escaped(field: SoupField, table: ShapeTable) -> bool:
    """Whether the lifted ships stay clear of a field that repeats."""
    left, top, right, bottom = touched_box(field)
    room = float(MARGIN)
    return not any_ship_meets(field, table, (left - room, top - room, right + room, bottom + room, 0.0, 0.0))


@inlined
def land_ships(field: SoupField, table: ShapeTable) -> int:
    """Returns how many ships had to land, or -1 if one is too far out for that. It is then the front."""
    ship = landed = 0
    first, last = touched_columns(field)
    while ship < field.ship_count:
        # Most ships are far to the left or right of all cells.
        own, x = table.courses[field.ships[ship, 0]], field.ships[ship, 1]
        if own[0] > last - x + _REACH or own[2] < first - x - _REACH:
            ship += 1
            continue
        left, top, right, bottom, across, down = _course(field, table, ship)
        left, right = left + min(across, 0) * STRIDE, right + max(across, 0) * STRIDE
        top, bottom = top + min(down, 0) * STRIDE, bottom + max(down, 0) * STRIDE
        room = _CLEARANCE
        if not any_cell_in(field, int(left) - room, int(top) - room, int(right) + room, int(bottom) + room):
            ship += 1
            continue
        shape, x, y = field.ships[ship, 0], field.ships[ship, 1], field.ships[ship, 2]
        if near_edge(x, y) or near_edge(x + LARGEST, y + LARGEST):
            field.front_x, field.front_y = x - WIDTH // 2, y - HEIGHT // 2
            return -1
        flip_shape(field, table.keys[table.starts[shape] :], x, y)
        field.ship_count -= 1
        for part in range(3):
            field.ships[ship, part] = field.ships[field.ship_count, part]
        # The ship that landed may be near one that was checked before.
        ship, landed = 0, landed + 1
        first, last = touched_columns(field)
    return landed


@inlined
def fly(field: SoupField, table: ShapeTable) -> None:
    for ship in range(field.ship_count):
        shape = field.ships[ship, 0]
        field.ships[ship, 0] = table.successors[shape, 0]
        field.ships[ship, 1] += table.successors[shape, 1]
        field.ships[ship, 2] += table.successors[shape, 2]
