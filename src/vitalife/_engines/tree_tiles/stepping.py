"""The table code: visiting the tiles that are awake, and reporting their changes."""

import numpy as np

from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import address_of, pointer, popcount, trailing_zeros
from vitalife._engines.codegen.source import Int64s
from vitalife._engines.decision import MOORE, ROOT, Pointer, asked_cells, next_state
from vitalife._engines.tiles.layout import COLUMN, PLACE, ROW
from vitalife._engines.tiles.table import enter, look_up, wrapped
from vitalife._engines.tree_tiles.busy import BUSY_CHANGES, visit_rows
from vitalife._engines.tree_tiles.layout import (
    FROM_X,
    FROM_Y,
    MOST_NEW_TILES,
    PITCH,
    SEAM_FIELDS,
    SIDE,
    TILE,
    TO_COLUMN,
    TO_ROW,
    TO_X,
    TO_Y,
    Tileset,
)

_TILE_BYTES = TILE.itemsize
#: A visit counts as so many changes, besides its own.
_WORK_PER_VISIT = 8


@inlined
def _tile(tileset: Tileset, number: int) -> Pointer:
    return pointer(tileset.tiles + _TILE_BYTES * number, TILE)


@inlined
def _extent(index: int, cells: int) -> int:
    """The own cells of a column or row of tiles, along a side of so many."""
    return min(cells - SIDE * index, SIDE) if cells else SIDE


@inlined
def _tile_at(tileset: Tileset, column: int, row: int) -> int:
    """Its number. It is added if it is new, for which there must be room."""
    number = look_up(tileset.buckets, tileset.bucket_mask, tileset.places, column, row)
    if not number:
        number, tileset.count = tileset.count, tileset.count + 1
        enter(tileset.buckets, tileset.bucket_mask, tileset.places, column, row, number)
        tile = _tile(tileset, number)
        tile.width, tile.height = _extent(column, tileset.width), _extent(row, tileset.height)
    return number


@inlined
def _visit_cells(tile: Pointer, tree: Pointer, moore: bool, now: int, later: int, pending: int) -> None:
    """Compute the cells next to a change, in the `pending` rows."""
    changed, root, own_columns = tile.changed, tree[ROOT], (2 << tile.width) - 2
    asked = asked_cells(tree, now - PITCH - 1)
    # A row that is skipped has no change next to it, so `above` is right for the next one as well.
    above, rows, columns, changes = changed[0], 0, 0, 0
    while pending:
        y = trailing_zeros(pending)
        pending &= pending - 1
        level, upright = changed[y], above | changed[y] | changed[y + 1]
        wide = upright if moore else level
        wanted, differing = (upright | wide << 1 | wide >> 1) & own_columns, 0
        while wanted:
            x = trailing_zeros(wanted)
            wanted &= wanted - 1
            at = PITCH * y + x
            pointer(later, np.uint8)[at] = state = next_state(tree, root, moore, asked, at)
            differing |= (state != pointer(now, np.uint8)[at]) << x
        changed[y], above = differing, level
        rows |= (differing != 0) << y
        columns |= differing
        changes += popcount(differing)
    tile.rows, tile.columns, tile.changes = rows, columns, changes


@inlined
def _visit(tileset: Tileset, tile: Pointer) -> None:
    """Fill the other window. Each cell in which the two differ has just changed, and so is computed."""
    tree, plan = pointer(tileset.tree, np.uint32), pointer(tileset.plan, np.int32)
    now = address_of(tile.windows[tileset.window])
    later = address_of(tile.windows[1 - tileset.window])
    pending = (tile.rows | tile.rows << 1 | tile.rows >> 1) & (2 << tile.height) - 2
    if tile.changes > plan[BUSY_CHANGES] * popcount(pending):
        top, bottom = trailing_zeros(pending), tile.height + 1
        while not pending >> bottom - 1:
            bottom -= 1
        visit_rows(tile, plan, now, later, top, bottom, tileset.scratch + 63 & -64)
    elif tree[MOORE]:
        _visit_cells(tile, tree, True, now, later, pending)
    else:
        _visit_cells(tile, tree, False, now, later, pending)
    tile.changed[0] = tile.changed[tile.height + 1] = tile.packed = 0


@inlined
def _wake(tileset: Tileset, number: int) -> Pointer:
    """The caller must go on to mark a change in it."""
    tile = _tile(tileset, number)
    if not tile.rows:
        pointer(tileset.awake, np.int32)[tileset.awake_count] = number
        tileset.awake_count += 1
    return tile


@inlined
def _set_ring_cell(tile: Pointer, y: int, x: int, state: int) -> None:
    tile.windows[0, y, x] = tile.windows[1, y, x] = state
    tile.changed[y] |= 1 << x
    tile.rows |= 1 << y


@inlined
def _border(direction: int, extent: int) -> int:
    """A bit for each own row or column that the tile in this direction has in its window."""
    return 2 if direction < 0 else 1 << extent if direction else (2 << extent) - 2


@inlined
def _is_beyond(index: int, count: int) -> bool:
    return count != 0 and not 0 <= index < count


@inlined
def _report_to(tileset: Tileset, tile: Pointer, place: Pointer, dx: int, dy: int) -> None:
    rows, columns = tile.rows & _border(dy, tile.height), tile.columns & _border(dx, tile.width)
    if not rows or not columns or (dy and not tile.changed[trailing_zeros(rows)] & columns):
        return
    column, row = place[COLUMN] + dx, place[ROW] + dy
    if tileset.wraps:
        column, row = wrapped(column, tileset.columns), wrapped(row, tileset.rows)
    elif _is_beyond(column, tileset.columns) or _is_beyond(row, tileset.rows):
        return
    other, cells = _wake(tileset, _tile_at(tileset, column, row)), tile.windows[tileset.window]
    right = other.width if dx < 0 else -tile.width * dx
    down = other.height if dy < 0 else -tile.height * dy
    while rows:
        y = trailing_zeros(rows)
        rows &= rows - 1
        changed = tile.changed[y] & columns
        while changed:
            x = trailing_zeros(changed)
            changed &= changed - 1
            _set_ring_cell(other, y + down, x + right, cells[y, x])


@inlined
def _report(tileset: Tileset, number: int) -> None:
    tile, place = _tile(tileset, number), pointer(tileset.places + 8 * PLACE * number, np.int64)
    if not (tile.rows & (2 | 1 << tile.height) or tile.columns & (2 | 1 << tile.width)):
        return
    moore = pointer(tileset.tree, np.uint32)[MOORE]
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            if (dx or dy) and (moore or not dx * dy):
                _report_to(tileset, tile, place, dx, dy)
    if tileset.seams:
        firsts = pointer(tileset.first_seams + 4 * (place[ROW] * tileset.columns + place[COLUMN]), np.int32)
        for index in range(firsts[0], firsts[1]):
            seam = pointer(tileset.seams + 4 * SEAM_FIELDS * index, np.int32)
            if tile.changed[seam[FROM_Y]] >> seam[FROM_X] & 1:
                state = tile.windows[tileset.window, seam[FROM_Y], seam[FROM_X]]
                other = _wake(tileset, _tile_at(tileset, seam[TO_COLUMN], seam[TO_ROW]))
                _set_ring_cell(other, seam[TO_Y], seam[TO_X], state)


@native
def step_tree_tiles(tileset: Tileset, generations: int, work: int) -> int:
    """Go on for about so many changes, or until tiles run short. Returns the generations completed."""
    awake, done = pointer(tileset.awake, np.int32), 0
    while done < generations:
        while tileset.unreported:
            if work <= 0 or tileset.count + MOST_NEW_TILES > tileset.capacity:
                return done
            tileset.unreported -= 1
            _report(tileset, awake[tileset.unreported])
            work -= _WORK_PER_VISIT
        if not tileset.awake_count:
            return generations
        while tileset.visited < tileset.awake_count:
            if work <= 0:
                return done
            number = awake[tileset.visited]
            tile = _tile(tileset, number)
            work -= _WORK_PER_VISIT + tile.changes
            _visit(tileset, tile)
            awake[tileset.changing] = number
            tileset.changing += tile.rows != 0
            tileset.visited += 1
        tileset.awake_count = tileset.unreported = tileset.changing
        tileset.window, tileset.visited, tileset.changing = 1 - tileset.window, 0, 0
        done += 1
    return done


@native
def add_tree_tiles(tileset: Tileset, columns: Int64s, rows: Int64s) -> None:
    """Enter distinct places into an empty table, as the tiles from number 1 on."""
    tileset.count = 1
    for index in range(len(columns)):
        _tile_at(tileset, columns[index], rows[index])
