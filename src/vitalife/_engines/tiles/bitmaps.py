"""A bitmap into the tiles. Threads survey its rows of tiles, one adds the tiles, and all fill them."""

from typing import Annotated, Any

import numpy as np

from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import address_of, pointer
from vitalife._engines.codegen.source import Array
from vitalife._engines.tiles.layout import HEIGHT, MARGIN, WIDTH, WINDOW_HEIGHT, Tileset
from vitalife._engines.tiles.table import side_address, start_of
from vitalife._engines.tiles.transfer import wake_at

#: `bitmap[plane, row, word]`, with its corner at (x, y).
Words = Annotated[Any, Array(np.uint32, 3)]
#: A number for each tile's place, from a column and row on: first what the survey found, and then the tile.
Entries = Annotated[Any, Array(np.int32, 2)]

# The windows of the tiles to the west and north reach into a tile's margins.
_OCCUPIED, _IN_WEST_MARGIN, _IN_NORTH_MARGIN = 1, 2, 4


@inlined
def _copy_cells(tileset: Tileset, bitmap: Words, x: int, y: int, column: int, row: int, tile: int) -> int:
    """Copy the cells at this place into the tile, unless that is 0, and tell where they lie."""
    left = start_of(column, WIDTH, tileset.columns, tileset.width) - x
    right = min(start_of(column + 1, WIDTH, tileset.columns, tileset.width) - x, 32 * bitmap.shape[2])
    top = start_of(row, HEIGHT, tileset.rows, tileset.height) - y
    bottom = min(start_of(row + 1, HEIGHT, tileset.rows, tileset.height) - y, bitmap.shape[1])
    first = max(left, 0)
    if first >= right:
        return 0
    low, high, mask = first >> 5, (right - 1) >> 5, (1 << (right - first)) - 1
    slots, anywhere, in_north = pointer(tileset.slots, np.uint8), 0, 0
    target = pointer(side_address(tileset, tile, 0), np.int32)
    for plane in range(len(bitmap)):
        for line in range(max(top, 0), bottom):
            words = pointer(address_of(bitmap[plane][line]), np.uint32)
            cells = ((words[low] | words[high] << 32) >> (first & 31) & mask) << (first - left)
            anywhere |= cells
            in_north |= cells if line - top < MARGIN else 0
            if tile:
                target[plane * WINDOW_HEIGHT + slots[line - top]] = cells
    in_west = anywhere & (1 << MARGIN) - 1
    return (anywhere != 0) * _OCCUPIED | (in_west != 0) * _IN_WEST_MARGIN | (in_north != 0) * _IN_NORTH_MARGIN


@native
def read_bitmap(
    tileset: Tileset, bitmap: Words, x: int, y: int, left: int, top: int, entries: Entries, filling: int
) -> None:
    """Survey these places, or fill the tiles that have been added there."""
    for row in range(len(entries)):
        for column in range(entries.shape[1]):
            tile = entries[row][column] if filling else 0
            if tile or not filling:
                entries[row][column] = _copy_cells(tileset, bitmap, x, y, left + column, top + row, tile)


@native
def add_surveyed(tileset: Tileset, left: int, top: int, entries: Entries, first: int) -> int:
    """Add and wake the tiles from entry `first` on, and return the first for which there was no room."""
    flat, columns = pointer(address_of(entries), np.int32), entries.shape[1]
    for index in range(first, len(entries) * columns):
        found, tile = flat[index], 0
        if found:
            row, column = divmod(index, columns)
            for west in range(int(found & _IN_WEST_MARGIN != 0), -1, -1):
                for north in range(int(found & _IN_NORTH_MARGIN != 0), -1, -1):
                    tile = wake_at(tileset, left + column - west, top + row - north)
                    if not tile:
                        return index
            flat[index] = tile
    total: int = len(entries) * columns
    return total
