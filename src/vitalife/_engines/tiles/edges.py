"""Windows built row by row: for tiles at a wall, for the smaller ones at a seam, and on the way out."""

import numpy as np

from vitalife._engines.native import call_kernel, inlined, native, pointer
from vitalife._engines.tiles.layout import (
    AT_EDGE,
    CHANGED,
    CHANGED_ABOVE_OR_BELOW,
    CHANGED_BESIDE,
    CHANGED_DIAGONALLY,
    COLUMN,
    HEIGHT,
    LINKS,
    LINKS_PER_SIDE,
    MARGIN,
    PLACE,
    ROW,
    STRIDE,
    WIDTH,
    WINDOW_HEIGHT,
    WINDOW_PITCH,
    WINDOW_WIDTH,
    Core,
)
from vitalife._engines.tiles.table import side_address, size_of, start_of, wrapped


@inlined
def result_rect(core: Core, tile: int) -> tuple[int, int, int, int]:
    """The cells that this step's visit of the tile yields, as x, y, width and height."""
    places, offset = pointer(core.places, np.int64), STRIDE * (1 - core.side)
    column, row = places[PLACE * tile + COLUMN], places[PLACE * tile + ROW]
    return (
        start_of(column, WIDTH, core.columns, core.width) + offset,
        start_of(row, HEIGHT, core.rows, core.height) + offset,
        size_of(column, WIDTH, core.columns, core.width),
        size_of(row, HEIGHT, core.rows, core.height),
    )


@inlined
def _gather(core: Core, tile: int) -> None:
    side, places = core.side, pointer(core.places, np.int64)
    links = pointer(core.links + 4 * (LINKS * tile + LINKS_PER_SIDE * side), np.int32)
    # The window starts in the top left one of four tiles: at its corner, or a margin before its end.
    width = size_of(
        wrapped(places[PLACE * tile + COLUMN] - side, core.columns), WIDTH, core.columns, core.width
    )
    height = size_of(wrapped(places[PLACE * tile + ROW] - side, core.rows), HEIGHT, core.rows, core.height)
    x, y = side * (width - MARGIN), side * (height - MARGIN)
    own, beside = side_address(core, tile, side), side_address(core, links[0], side)
    vertical, diagonal = side_address(core, links[1], side), side_address(core, links[2], side)
    four = (diagonal, vertical, beside, own) if side else (own, beside, vertical, diagonal)
    slots, window = pointer(core.slots, np.uint8), pointer(core.window, np.int32)
    for plane in range(core.planes):
        into, first = plane * WINDOW_PITCH, plane * WINDOW_HEIGHT
        left, right = pointer(four[0], np.int32), pointer(four[1], np.int32)
        for row in range(height - y):
            slot = first + slots[y + row]
            window[into + slots[row]] = left[slot] >> x | right[slot] << (width - x)
        left, right = pointer(four[2], np.int32), pointer(four[3], np.int32)
        for row in range(WINDOW_HEIGHT - (height - y)):
            slot = first + slots[row]
            window[into + slots[height - y + row]] = left[slot] >> x | right[slot] << (width - x)


@inlined
def _inside(start: int, size: int, extent: int) -> tuple[int, int]:
    """Which of the `size` cells from `start` on lie between the walls."""
    return (min(max(-start, 0), size), min(max(extent - start, 0), size)) if extent else (0, size)


@inlined
def _clear_beyond_walls(core: Core, x: int, y: int) -> None:
    slots = pointer(core.slots, np.uint8)
    left, right = _inside(x, WINDOW_WIDTH, core.width)
    top, bottom = _inside(y, WINDOW_HEIGHT, core.height)
    for plane in range(core.planes):
        rows = pointer(core.window + 4 * plane * WINDOW_PITCH, np.int32)
        for slot in range(WINDOW_HEIGHT):
            rows[slot] &= (1 << right) - (1 << left)
        for row in range(top):
            rows[slots[row]] = 0
        for row in range(bottom, WINDOW_HEIGHT):
            rows[slots[row]] = 0


@native
def run_window(core: Core, tile: int, generations: int) -> None:
    """Leave the tile's window in `core.window`, up to a step's generations on.

    The cells of `result_rect` then start at column and row `STRIDE - generations`.
    """
    _gather(core, tile)
    x, y, _, _ = result_rect(core, tile)
    walled = pointer(core.links, np.int32)[LINKS * tile + AT_EDGE] and not (core.columns or core.rows)
    for done in range(generations):
        odd = (core.side * STRIDE + done) & 1
        call_kernel(core.generation_odd if odd else core.generation_even, (core.window,))
        if walled:
            _clear_beyond_walls(core, x - STRIDE + done + 1, y - STRIDE + done + 1)


@native
def visit_edge(core: Core, tile: int) -> int:
    """What the kernel `visit` does for the other tiles."""
    run_window(core, tile, np.int64(STRIDE))
    _, _, width, height = result_rect(core, tile)
    slots, window = pointer(core.slots, np.uint8), pointer(core.window, np.int32)
    target = pointer(side_address(core, tile, 1 - core.side), np.int32)
    near_row, near_columns = (1 - core.side) * (height - MARGIN), (1 << MARGIN) - 1
    near_columns <<= (1 - core.side) * (width - MARGIN)
    anywhere = in_margin = 0
    for plane in range(core.planes):
        source, first = plane * WINDOW_PITCH, plane * WINDOW_HEIGHT
        for row in range(height, WINDOW_HEIGHT):
            window[source + slots[row]] = 0
        for row in range(near_row, near_row + MARGIN):
            in_margin |= (window[source + slots[row]] & (1 << width) - 1) ^ target[first + slots[row]]
        for slot in range(WINDOW_HEIGHT):
            new = window[source + slot] & (1 << width) - 1
            anywhere |= new ^ target[first + slot]
            target[first + slot] = new
    return (
        CHANGED * (anywhere != 0)
        | CHANGED_BESIDE * (anywhere & near_columns != 0)
        | CHANGED_ABOVE_OR_BELOW * (in_margin != 0)
        | CHANGED_DIAGONALLY * (in_margin & near_columns != 0)
    )
