"""Which tiles exist: a chained hash table by place, the links between neighbours, and the sweep."""

import numpy as np

from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import pointer
from vitalife._engines.tiles.layout import (
    BOTTOM_WALL,
    COLUMN,
    HEIGHT,
    LEFT_WALL,
    LINKS,
    LINKS_PER_SIDE,
    MARGIN,
    NEXT,
    NORTH_HEIGHT,
    OWN_HEIGHT,
    OWN_WIDTH,
    PLACE,
    PLANE_BYTES,
    RIGHT_WALL,
    ROW,
    STRIDE,
    TOP_WALL,
    WEST_WIDTH,
    WIDTH,
    WINDOW_HEIGHT,
    WINDOW_WIDTH,
    Tileset,
)

_MIX_COLUMN, _MIX_ROW = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D
#: The fewest tiles that are added between two sweeps, while there is room.
FIRST_SWEEP = 64


@inlined
def wrapped(index: int, count: int) -> int:
    """An index at most one lap out of range, brought back; a count of 0 is infinite."""
    return index + count if index < 0 else index - count if index >= count else index


@inlined
def start_of(index: int, size: int, count: int, extent: int) -> int:
    """The first cell of a column or row of tiles. The last two around a torus share what is left."""
    if count == 0:
        return index * size
    return extent if index == count else min(index * size, extent - MARGIN)


@inlined
def size_of(index: int, size: int, count: int, extent: int) -> int:
    return start_of(index + 1, size, count, extent) - start_of(index, size, count, extent)


@inlined
def index_at(cell: int, size: int, count: int, extent: int) -> int:
    return count - 1 if count and cell >= extent - MARGIN else cell // size


@inlined
def _describe_shape(tileset: Tileset, tile: int, column: int, row: int) -> None:
    shape = pointer(tileset.links + 4 * LINKS * tile, np.int8)
    shape[OWN_WIDTH] = size_of(column, WIDTH, tileset.columns, tileset.width)
    shape[OWN_HEIGHT] = size_of(row, HEIGHT, tileset.rows, tileset.height)
    shape[WEST_WIDTH] = size_of(wrapped(column - 1, tileset.columns), WIDTH, tileset.columns, tileset.width)
    shape[NORTH_HEIGHT] = size_of(wrapped(row - 1, tileset.rows), HEIGHT, tileset.rows, tileset.height)
    shape[LEFT_WALL], shape[RIGHT_WALL] = _walls(column * WIDTH, tileset.width, WINDOW_WIDTH)
    shape[TOP_WALL], shape[BOTTOM_WALL] = _walls(row * HEIGHT, tileset.height, WINDOW_HEIGHT)


@inlined
def _walls(start: int, extent: int, reach: int) -> tuple[int, int]:
    if extent == 0:
        return -STRIDE, reach
    return min(max(-start, -STRIDE), reach), min(max(extent - start, -STRIDE), reach)


@inlined
def side_address(tileset: Tileset, tile: int, side: int) -> int:
    address: int = tileset.cells + (2 * tile + side) * tileset.planes * PLANE_BYTES
    return address


@native
def is_empty(tileset: Tileset, tile: int, side: int) -> bool:
    rows, seen = pointer(side_address(tileset, tile, side), np.int64), 0
    for index in range(tileset.planes * WINDOW_HEIGHT // 2):
        seen |= rows[index]
    return seen == 0


@inlined
def bucket_of(column: int, row: int, mask: int) -> int:
    return (column * _MIX_COLUMN + row * _MIX_ROW) >> 32 & mask


@inlined
def look_up(buckets: int, mask: int, places: int, column: int, row: int) -> int:
    """The entry at this place in a table of tiles or of leaves, or 0."""
    place = pointer(places, np.int64)
    entry: int = pointer(buckets, np.int32)[bucket_of(column, row, mask)]
    while entry and (place[PLACE * entry + COLUMN] != column or place[PLACE * entry + ROW] != row):
        entry = place[PLACE * entry + NEXT]
    return entry


@inlined
def enter(buckets: int, mask: int, places: int, column: int, row: int, entry: int) -> None:
    place, heads, bucket = pointer(places, np.int64), pointer(buckets, np.int32), bucket_of(column, row, mask)
    place[PLACE * entry + COLUMN] = column
    place[PLACE * entry + ROW] = row
    place[PLACE * entry + NEXT] = heads[bucket]
    heads[bucket] = entry


@inlined
def linked_place(tileset: Tileset, column: int, row: int, side: int, link: int) -> tuple[int, int]:
    towards = 1 - 2 * side
    return wrapped(column + towards * (link != 1), tileset.columns), wrapped(
        row + towards * (link != 0), tileset.rows
    )


@native
def tile_at(tileset: Tileset, column: int, row: int) -> int:
    """The tile at this place, added if need be; 0 if there is no room for it."""
    known = look_up(tileset.buckets, tileset.bucket_mask, tileset.places, column, row)
    if known:
        return known
    if tileset.free:
        tile: int = tileset.free
        tileset.free = pointer(tileset.places, np.int64)[PLACE * tile + NEXT]
    elif tileset.used < tileset.capacity:
        tile = tileset.used
        tileset.used += 1
    else:
        return 0
    tileset.count += 1
    enter(tileset.buckets, tileset.bucket_mask, tileset.places, column, row, tile)
    links = pointer(tileset.links, np.int32)
    _describe_shape(tileset, tile, column, row)
    for side in range(2):
        for link in range(3):
            its_column, its_row = linked_place(tileset, column, row, side, link)
            other = look_up(tileset.buckets, tileset.bucket_mask, tileset.places, its_column, its_row)
            links[LINKS * tile + LINKS_PER_SIDE * side + link] = other
            if other:
                links[LINKS * other + LINKS_PER_SIDE * (1 - side) + link] = tile
    return tile


@inlined
def _is_needed(tileset: Tileset, tile: int) -> bool:
    """A tile must exist for as long as one of its windows may hold a cell."""
    if pointer(tileset.queued, np.uint8)[tile]:
        return True
    links = pointer(tileset.links, np.int32)
    for link in range(-1, 3):
        for side in range(2):
            source = tile if link < 0 else links[LINKS * tile + LINKS_PER_SIDE * side + link]
            if source and not is_empty(tileset, source, side):
                return True
    return False


@native
def mark_needed(tileset: Tileset, first: int, end: int) -> None:
    """In `changes`, which is free between two steps. Threads may do different tiles at once."""
    for tile in range(first, end):
        pointer(tileset.changes, np.uint8)[tile] = _is_needed(tileset, tile)


@native
def sweep(tileset: Tileset) -> None:
    """Free the tiles that `mark_needed` has not marked, and fill the buckets anew."""
    places, links = pointer(tileset.places, np.int64), pointer(tileset.links, np.int32)
    for bucket in range(tileset.bucket_mask + 1):
        pointer(tileset.buckets, np.int32)[bucket] = 0
    tileset.free = tileset.count = 0
    for tile in range(tileset.used - 1, 0, -1):
        if pointer(tileset.changes, np.uint8)[tile]:
            tileset.count += 1
            column, row = places[PLACE * tile + COLUMN], places[PLACE * tile + ROW]
            enter(tileset.buckets, tileset.bucket_mask, tileset.places, column, row, tile)
            continue
        for side in range(2):
            for link in range(3):
                own = LINKS * tile + LINKS_PER_SIDE * side + link
                links[LINKS * links[own] + LINKS_PER_SIDE * (1 - side) + link] = 0
                links[own] = 0
        places[PLACE * tile + NEXT] = tileset.free
        tileset.free = tile
    tileset.sweep_at = tileset.count + min(
        tileset.used // 4 + FIRST_SWEEP, (tileset.capacity - tileset.count) // 2 + 1
    )


@native
def rehash(tileset: Tileset) -> None:
    """Enter all tiles into new, empty buckets. None may be free."""
    places = pointer(tileset.places, np.int64)
    for tile in range(1, tileset.used):
        column, row = places[PLACE * tile + COLUMN], places[PLACE * tile + ROW]
        enter(tileset.buckets, tileset.bucket_mask, tileset.places, column, row, tile)
