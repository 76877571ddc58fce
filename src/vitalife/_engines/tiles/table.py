"""Which tiles exist: a chained hash table by place, the links between neighbours, and the sweep."""

import numpy as np

from vitalife._engines.native import inlined, native, pointer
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
    Core,
)

_MIX_COLUMN, _MIX_ROW = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D
_FIRST_SWEEP = 64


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
def _describe_shape(core: Core, tile: int, column: int, row: int) -> None:
    shape = pointer(core.links + 4 * LINKS * tile, np.int8)
    shape[OWN_WIDTH] = size_of(column, WIDTH, core.columns, core.width)
    shape[OWN_HEIGHT] = size_of(row, HEIGHT, core.rows, core.height)
    shape[WEST_WIDTH] = size_of(wrapped(column - 1, core.columns), WIDTH, core.columns, core.width)
    shape[NORTH_HEIGHT] = size_of(wrapped(row - 1, core.rows), HEIGHT, core.rows, core.height)
    shape[LEFT_WALL], shape[RIGHT_WALL] = _walls(column * WIDTH, core.width, WINDOW_WIDTH)
    shape[TOP_WALL], shape[BOTTOM_WALL] = _walls(row * HEIGHT, core.height, WINDOW_HEIGHT)


@inlined
def _walls(start: int, extent: int, reach: int) -> tuple[int, int]:
    if extent == 0:
        return -STRIDE, reach
    return min(max(-start, -STRIDE), reach), min(max(extent - start, -STRIDE), reach)


@inlined
def side_address(core: Core, tile: int, side: int) -> int:
    address: int = core.cells + (2 * tile + side) * core.planes * PLANE_BYTES
    return address


@native
def is_empty(core: Core, tile: int, side: int) -> bool:
    rows, seen = pointer(side_address(core, tile, side), np.int64), 0
    for index in range(core.planes * WINDOW_HEIGHT // 2):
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
def linked_place(core: Core, column: int, row: int, side: int, link: int) -> tuple[int, int]:
    towards = 1 - 2 * side
    return wrapped(column + towards * (link != 1), core.columns), wrapped(
        row + towards * (link != 0), core.rows
    )


@native
def tile_at(core: Core, column: int, row: int) -> int:
    """The tile at this place, added if need be; 0 if there is no room for it."""
    known = look_up(core.buckets, core.bucket_mask, core.places, column, row)
    if known:
        return known
    if core.free:
        tile: int = core.free
        core.free = pointer(core.places, np.int64)[PLACE * tile + NEXT]
    elif core.used < core.capacity:
        tile = core.used
        core.used += 1
    else:
        return 0
    core.count += 1
    enter(core.buckets, core.bucket_mask, core.places, column, row, tile)
    links = pointer(core.links, np.int32)
    _describe_shape(core, tile, column, row)
    for side in range(2):
        for link in range(3):
            its_column, its_row = linked_place(core, column, row, side, link)
            other = look_up(core.buckets, core.bucket_mask, core.places, its_column, its_row)
            links[LINKS * tile + LINKS_PER_SIDE * side + link] = other
            if other:
                links[LINKS * other + LINKS_PER_SIDE * (1 - side) + link] = tile
    return tile


@inlined
def _is_needed(core: Core, tile: int) -> bool:
    """A tile must exist for as long as one of its windows may hold a cell."""
    if pointer(core.queued, np.uint8)[tile]:
        return True
    links = pointer(core.links, np.int32)
    for link in range(-1, 3):
        for side in range(2):
            source = tile if link < 0 else links[LINKS * tile + LINKS_PER_SIDE * side + link]
            if source and not is_empty(core, source, side):
                return True
    return False


@native
def sweep(core: Core) -> None:
    """Free the tiles that are not needed, and fill the buckets anew. Only between two steps."""
    places, links = pointer(core.places, np.int64), pointer(core.links, np.int32)
    for bucket in range(core.bucket_mask + 1):
        pointer(core.buckets, np.int32)[bucket] = 0
    core.free = core.count = 0
    for tile in range(core.used - 1, 0, -1):
        if _is_needed(core, tile):
            core.count += 1
            column, row = places[PLACE * tile + COLUMN], places[PLACE * tile + ROW]
            enter(core.buckets, core.bucket_mask, core.places, column, row, tile)
            continue
        for side in range(2):
            for link in range(3):
                own = LINKS * tile + LINKS_PER_SIDE * side + link
                links[LINKS * links[own] + LINKS_PER_SIDE * (1 - side) + link] = 0
                links[own] = 0
        places[PLACE * tile + NEXT] = core.free
        core.free = tile
    core.sweep_at = core.count + min(core.used // 4 + _FIRST_SWEEP, (core.capacity - core.count) // 2 + 1)


@native
def rehash(core: Core) -> None:
    """Enter all tiles into new, empty buckets. None may be free."""
    places = pointer(core.places, np.int64)
    for tile in range(1, core.used):
        column, row = places[PLACE * tile + COLUMN], places[PLACE * tile + ROW]
        enter(core.buckets, core.bucket_mask, core.places, column, row, tile)


@native
def clear(core: Core) -> None:
    """Back to an empty world, at a cost set by the tiles that were used."""
    places, cells = pointer(core.places, np.int64), pointer(core.cells, np.int32)
    for index in range(core.used * 2 * core.planes * WINDOW_HEIGHT):
        cells[index] = 0
    for tile in range(core.used):
        bucket = bucket_of(places[PLACE * tile + COLUMN], places[PLACE * tile + ROW], core.bucket_mask)
        pointer(core.buckets, np.int32)[bucket] = 0
        pointer(core.queued, np.uint8)[tile] = 0
    core.used, core.sweep_at = 1, _FIRST_SWEEP
    core.free = core.count = core.side = core.loaded = core.unsorted = 0
    core.awake_count = core.woken_count = core.visited = core.reported = 0
