"""Cells into the tiles and out again, as leaves of 16x16 cells with column i in bit i of a row."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vitalife._cells.levels import LEAF
from vitalife._engines.native import address_of, call_kernel, inlined, native, pointer, trailing_zeros
from vitalife._engines.tiles.layout import (
    CHANGED,
    COLUMN,
    HEIGHT,
    MARGIN,
    PLACE,
    ROW,
    STRIDE,
    WIDTH,
    WINDOW_HEIGHT,
    WINDOW_PITCH,
    Core,
)
from vitalife._engines.tiles.table import (
    enter,
    index_at,
    is_empty,
    look_up,
    side_address,
    size_of,
    start_of,
    tile_at,
    wrapped,
)

Array = NDArray[Any]
#: A tile meets at most 3x5 leaves, and one more each way if it straddles a seam.
LEAVES_PER_TILE = 4 * 6


@native
def wake_at(core: Core, column: int, row: int) -> int:
    """Have the tile at this place visited in the next two steps. Like `tile_at`, it may return 0."""
    tile = tile_at(core, wrapped(column, core.columns), wrapped(row, core.rows))
    queued = pointer(core.queued, np.uint8)
    if tile and not queued[tile]:
        queued[tile] = 1
        pointer(core.awake, np.int32)[core.awake_count] = tile
        core.awake_count += 1
        core.loaded = CHANGED
    return tile


@native
def wake_rect(core: Core, first: int, columns: int, rows: int) -> None:
    for row in range(first, rows):
        for column in range(first, columns):
            wake_at(core, column, row)


@native
def put_leaf(core: Core, x: int, y: int, leaf: int) -> bool:
    """Add the cells at the address `leaf`, uint16[plane, row], before the first step. False if full."""
    source, slots = pointer(leaf, np.uint16), pointer(core.slots, np.uint8)
    live_columns = live_rows = 0
    for index in range(core.planes * LEAF):
        live_columns |= source[index]
        live_rows |= (source[index] != 0) << index % LEAF
    while live_rows:
        top = trailing_zeros(live_rows)
        row = index_at(y + top, HEIGHT, core.rows, core.height)
        down = y - start_of(row, HEIGHT, core.rows, core.height)
        bottom = min(LEAF, start_of(row + 1, HEIGHT, core.rows, core.height) - y)
        live_rows &= -1 << bottom
        remaining = live_columns
        while remaining:
            left = trailing_zeros(remaining)
            column = index_at(x + left, WIDTH, core.columns, core.width)
            across = x + left - start_of(column, WIDTH, core.columns, core.width)
            right = min(LEAF, start_of(column + 1, WIDTH, core.columns, core.width) - x)
            remaining &= -1 << right
            tile = 0
            # The windows of the tiles to the west and north reach into this one's margins.
            for west in range(int(across < MARGIN), -1, -1):
                for north in range(int(down + top < MARGIN), -1, -1):
                    tile = wake_at(core, column - west, row - north)
                    if not tile:
                        return False
            target = pointer(side_address(core, tile, 0), np.int32)
            for plane in range(core.planes):
                for line in range(top, bottom):
                    bits = (source[plane * LEAF + line] & (1 << right) - 1) >> left << across
                    target[plane * WINDOW_HEIGHT + slots[down + line]] |= bits
    return True


@native
def put_leaves(core: Core, xs: Array, ys: Array, leaves: Array, first: int) -> int:
    """Add `leaves[leaf, plane, row]` from `first` on, and return the first for which there was no room."""
    for index in range(first, len(xs)):
        if not put_leaf(core, xs[index], ys[index], address_of(leaves) + index * leaves.strides[0]):
            return index
    return len(xs)


@inlined
def _result_rect(core: Core, tile: int) -> tuple[int, int, int, int]:
    """The cells that this step's visit of the tile yields, as x, y, width and height."""
    places, offset = pointer(core.places, np.int64), STRIDE * (1 - core.side)
    column, row = places[PLACE * tile + COLUMN], places[PLACE * tile + ROW]
    return (
        start_of(column, WIDTH, core.columns, core.width) + offset,
        start_of(row, HEIGHT, core.rows, core.height) + offset,
        size_of(column, WIDTH, core.columns, core.width),
        size_of(row, HEIGHT, core.rows, core.height),
    )


@native
def hull(core: Core) -> tuple[int, int, int, int, int]:
    """How many tiles hold cells, and left, top, right and bottom edges that no cell passes in this step."""
    count, left, top, right, bottom = 0, 1 << 62, 1 << 62, -1 << 62, -1 << 62
    for tile in range(1, core.used):
        if not is_empty(core, tile, core.side):
            x, y, width, height = _result_rect(core, tile)
            left, top, right, bottom = (
                min(left, x),
                min(top, y),
                max(right, x + width),
                max(bottom, y + height),
            )
            count += 1
    return count, left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN


@inlined
def _span(cell: int, most: int, lap: int) -> tuple[int, int]:
    """Where a cell really lies, and how many from there on stay in one leaf and before the seam."""
    cell = wrapped(cell, lap)
    most = min(most, LEAF - cell % LEAF)
    return cell, min(most, lap - cell) if lap else most


@native
def take_leaves(
    core: Core, generations: int, left: int, top: int, target: Array, buckets: Array, places: Array
) -> int:
    """Add the cells that the tiles lead to in fewer generations than a step to `target`.

    Without buckets, that is a bitmap as `target[plane, row, leaf]`, whose corner is at (left, top). With
    them, it is `target[plane, leaf, row]`, and `places` learns where the leaves lie. These count from 1, and
    their number is returned.
    """
    slots, window = pointer(core.slots, np.uint8), pointer(core.window, np.int32)
    out, plane_pitch = pointer(address_of(target), np.uint16), target.shape[1] * target.shape[2]
    table, mask, entries, count = address_of(buckets), len(buckets) - 1, address_of(places), 0
    offset, pitch = STRIDE - generations, 1 if len(buckets) else target.shape[2]
    # The last leaves may reach beyond a bitmap's last row.
    bottom = 1 << 62 if len(buckets) else top + target.shape[1]
    lap_x, lap_y = core.width if core.columns else 0, core.height if core.rows else 0
    for tile in range(1, core.used):
        call_kernel(core.gather, (core.address, tile, core.window))
        for done in range(generations):
            call_kernel(core.evolve, (core.address, tile, core.window, done))
        tile_x, tile_y, width, height = _result_rect(core, tile)
        down = 0
        while down < height:
            y, lines = _span(tile_y + down, height - down, lap_y)
            live = 0
            for plane in range(core.planes):
                for line in range(lines):
                    live |= window[plane * WINDOW_PITCH + slots[offset + down + line]]
            live = live >> offset & (1 << width) - 1
            while live:
                across = trailing_zeros(live)
                x, cells = _span(tile_x + across, width - across, lap_x)
                live &= -1 << (across + cells)
                start = (y - top) * pitch + (x - left) // LEAF
                if len(buckets):
                    column, row = (x - left) // LEAF, (y - top) // LEAF
                    leaf = look_up(table, mask, entries, column, row)
                    if not leaf:
                        leaf = count = count + 1
                        enter(table, mask, entries, column, row, leaf)
                    start = leaf * LEAF + y % LEAF
                for plane in range(core.planes):
                    for line in range(min(lines, bottom - y)):
                        bits = window[plane * WINDOW_PITCH + slots[offset + down + line]] >> (offset + across)
                        out[plane * plane_pitch + start + line * pitch] |= (
                            bits & (1 << cells) - 1
                        ) << x % LEAF
            down += lines
    return count
