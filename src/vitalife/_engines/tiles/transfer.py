"""Cells into the tiles and out again, as leaves of 16x16 cells with column i in bit i of a row."""

from typing import Annotated, Any

import numpy as np

from vitalife._cells.levels import LEAF
from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import address_of, call_kernel, pointer, trailing_zeros
from vitalife._engines.codegen.source import Array, Int32s, Int64s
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
    Places,
    Tileset,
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

Rows = Annotated[Any, Array(np.uint16, 3)]
#: A tile meets at most 3x5 leaves, and one more each way if it straddles a seam.
LEAVES_PER_TILE = 4 * 6


@native
def wake_at(tileset: Tileset, column: int, row: int) -> int:
    """Have the tile at this place visited in the next two steps. Like `tile_at`, it may return 0."""
    tile = tile_at(tileset, wrapped(column, tileset.columns), wrapped(row, tileset.rows))
    queued = pointer(tileset.queued, np.uint8)
    if tile and not queued[tile]:
        queued[tile] = 1
        pointer(tileset.awake, np.int32)[tileset.awake_count] = tile
        tileset.awake_count += 1
        tileset.loaded = CHANGED
    return tile


@native
def wake_rect(tileset: Tileset, first: int, columns: int, rows: int) -> None:
    for row in range(first, rows):
        for column in range(first, columns):
            wake_at(tileset, column, row)


@native
def put_leaf(tileset: Tileset, x: int, y: int, leaf: int) -> bool:
    """Add the cells at the address `leaf`, uint16[plane, row], before the first step. False if full."""
    source, slots = pointer(leaf, np.uint16), pointer(tileset.slots, np.uint8)
    live_columns = live_rows = 0
    for index in range(tileset.planes * LEAF):
        live_columns |= source[index]
        live_rows |= (source[index] != 0) << index % LEAF
    while live_rows:
        top = trailing_zeros(live_rows)
        row = index_at(y + top, HEIGHT, tileset.rows, tileset.height)
        down = y - start_of(row, HEIGHT, tileset.rows, tileset.height)
        bottom = min(LEAF, start_of(row + 1, HEIGHT, tileset.rows, tileset.height) - y)
        live_rows &= -1 << bottom
        remaining = live_columns
        while remaining:
            left = trailing_zeros(remaining)
            column = index_at(x + left, WIDTH, tileset.columns, tileset.width)
            across = x + left - start_of(column, WIDTH, tileset.columns, tileset.width)
            right = min(LEAF, start_of(column + 1, WIDTH, tileset.columns, tileset.width) - x)
            remaining &= -1 << right
            tile = 0
            # The windows of the tiles to the west and north reach into this one's margins.
            for west in range(int(across < MARGIN), -1, -1):
                for north in range(int(down + top < MARGIN), -1, -1):
                    tile = wake_at(tileset, column - west, row - north)
                    if not tile:
                        return False
            target = pointer(side_address(tileset, tile, 0), np.int32)
            for plane in range(tileset.planes):
                for line in range(top, bottom):
                    bits = (source[plane * LEAF + line] & (1 << right) - 1) >> left << across
                    target[plane * WINDOW_HEIGHT + slots[down + line]] |= bits
    return True


@native
def put_leaves(tileset: Tileset, xs: Int64s, ys: Int64s, leaves: Rows, first: int) -> int:
    """Add `leaves[leaf, plane, row]` from `first` on, and return the first for which there was no room."""
    for index in range(first, len(xs)):
        if not put_leaf(tileset, xs[index], ys[index], address_of(leaves[index])):
            return index
    return len(xs)


@inlined
def _result_rect(tileset: Tileset, tile: int) -> tuple[int, int, int, int]:
    """The cells that this step's visit of the tile yields, as x, y, width and height."""
    places, offset = pointer(tileset.places, np.int64), STRIDE * (1 - tileset.side)
    column, row = places[PLACE * tile + COLUMN], places[PLACE * tile + ROW]
    return (
        start_of(column, WIDTH, tileset.columns, tileset.width) + offset,
        start_of(row, HEIGHT, tileset.rows, tileset.height) + offset,
        size_of(column, WIDTH, tileset.columns, tileset.width),
        size_of(row, HEIGHT, tileset.rows, tileset.height),
    )


@native
def occupied_box(tileset: Tileset, first: int, end: int, edges: Int64s) -> int:
    """How many of these tiles hold cells. `edges` gets a left, top, right and bottom that none will pass."""
    count, left, top, right, bottom = 0, 1 << 62, 1 << 62, -1 << 62, -1 << 62
    for tile in range(first, end):
        if not is_empty(tileset, tile, tileset.side):
            x, y, width, height = _result_rect(tileset, tile)
            left, top, right, bottom = (
                min(left, x),
                min(top, y),
                max(right, x + width),
                max(bottom, y + height),
            )
            count += 1
    edges[0], edges[1], edges[2], edges[3] = left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN
    return count


@inlined
def _span(cell: int, most: int, lap: int) -> tuple[int, int]:
    """Where a cell really lies, and how many from there on stay in one leaf and before the seam."""
    cell = wrapped(cell, lap)
    most = min(most, LEAF - cell % LEAF)
    return cell, min(most, lap - cell) if lap else most


@native
def tiles_in_band(tileset: Tileset, band_top: int, band_bottom: int, tiles: Int32s) -> int:
    """List the tiles that yield cells in these rows, and return how many there are."""
    count, lap = 0, tileset.height if tileset.rows else 0
    for tile in range(1, tileset.used):
        _, y, _, height = _result_rect(tileset, tile)
        tiles[count] = tile
        count += (y < band_bottom and y + height > band_top) or (lap > 0 and y + height - lap > band_top)
    return count


@native
def take_leaves(
    tileset: Tileset,
    tiles: Int32s,
    window: Int32s,
    generations: int,
    left: int,
    top: int,
    band_top: int,
    band_bottom: int,
    target: Rows,
    buckets: Int32s,
    places: Places,
) -> int:
    """Add to `target` the cells in a band of rows that these tiles lead to in fewer generations than a step.

    Without buckets, that is a bitmap as `target[plane, row, leaf]`, whose corner is at (left, top). With
    them, it is `target[leaf, plane, row]`, and `places` learns where the leaves lie. These count from 1, and
    their number is returned. No leaf may reach into the band from above.
    """
    planes = tileset.planes
    slots, out = pointer(tileset.slots, np.uint8), pointer(address_of(target), np.uint16)
    table, last, entries, count = address_of(buckets), len(buckets) - 1, address_of(places), 0
    offset, pitch = STRIDE - generations, 1 if len(buckets) else target.shape[2]
    plane_pitch = LEAF if len(buckets) else target.shape[1] * pitch
    lap_x, lap_y = tileset.width if tileset.columns else 0, tileset.height if tileset.rows else 0
    for index in range(len(tiles)):
        tile = tiles[index]
        call_kernel(tileset.gather, (tileset.address, tile, address_of(window)))
        for done in range(generations):
            call_kernel(tileset.evolve, (tileset.address, tile, address_of(window), done))
        tile_x, tile_y, width, height = _result_rect(tileset, tile)
        down = 0
        while down < height:
            y, lines = _span(tile_y + down, height - down, lap_y)
            order, live = slots[offset + down :], 0
            wanted = min(lines, band_bottom - y) if y >= band_top else 0
            for plane in range(planes):
                for line in range(wanted):
                    live |= window[plane * WINDOW_PITCH + order[line]]
            live = live >> offset & (1 << width) - 1
            while live:
                across = trailing_zeros(live)
                x, cells = _span(tile_x + across, width - across, lap_x)
                live &= -1 << (across + cells)
                start = (y - top) * pitch + (x - left) // LEAF
                if len(buckets):
                    column, row = (x - left) // LEAF, (y - top) // LEAF
                    leaf = look_up(table, last, entries, column, row)
                    if not leaf:
                        leaf = count = count + 1
                        enter(table, last, entries, column, row, leaf)
                    start = leaf * planes * LEAF + y % LEAF
                mask, shift = (1 << cells) - 1, x % LEAF
                for plane in range(planes):
                    source, into = window[plane * WINDOW_PITCH :], out[plane * plane_pitch + start :]
                    for line in range(wanted):
                        into[line * pitch] |= (source[order[line]] >> (offset + across) & mask) << shift
            down += lines
    return count
