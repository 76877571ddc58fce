"""Zoomed out, how full each square of cells is."""

import numpy as np

from vitalife._app.square_states import square_states
from vitalife._cells import Bitmap, Cells, States, bits
from vitalife._geometry.rect import Rect
from vitalife._model.state import State

DENSEST, _SECOND_COLOUR = 127, 128
_MOST_BYTES_IN_COLOUR = 1 << 23
# Temporaries of this size stay in the cache.
_BAND_WORDS = 1 << 14
_EVERY_BYTE = 0x0101010101010101
_HALVES = [_EVERY_BYTE * mask for mask in (0b01010101, 0b00110011, 0b00001111)]


def squares_over(rect: Rect, level: int) -> Rect:
    x, y = rect.x >> level, rect.y >> level
    return Rect(x, y, ((rect.right - 1) >> level) + 1 - x, ((rect.bottom - 1) >> level) + 1 - y)


def shades_of(state: State, rect: Rect, level: int) -> States:
    """Any live cell makes a square at least 1. The highest bit says that the second colour leads."""
    shades = _densities(state.cells, rect, level)
    if state.colours == 2 and state.cells.nbytes <= _MOST_BYTES_IN_COLOUR:
        leads = _densities(state.cells.recoded([0, 0, 1]), rect, level) > shades // 2
        shades |= leads * np.uint8(_SECOND_COLOUR)
    return shades


def shades_in_colour(state: State, rect: Rect, level: int) -> tuple[States, States]:
    """Each square's density, and the state whose colour it takes. Live cells go before marks."""
    if (
        isinstance(state.cells, Bitmap)
        and state.cells.nbytes > _MOST_BYTES_IN_COLOUR
        and level > len(_HALVES)
    ):
        shades = _densities(state.cells, rect, level)
        return shades, np.ones_like(shades)
    cells, states = square_states(state.cells, rect, level)
    if state.rule.has_marks:
        states[_densities(state.live.cells, rect, level) > 0] = 1
    return _densities(cells, rect, level), states


def _densities(cells: Cells, rect: Rect, level: int) -> States:
    if level <= len(_HALVES):
        return _counted_in_words(cells, rect, level)
    shares = cells.density(rect, level)
    shares *= DENSEST
    densities: States = np.ceil(shares, out=shares).astype(np.uint8)
    return densities


def _counted_in_words(cells: Cells, rect: Rect, level: int) -> States:
    """Small squares are the most numerous, so they are summed side by side within 64-bit words."""
    side, per_byte = 1 << level, 8 >> level
    words = cells.words(Rect(*(value << level for value in rect)))
    shades = np.empty((rect.height, 8 * words.shape[2], per_byte), np.uint8)
    rows = max(1, _BAND_WORDS // (side * words.shape[2]))
    for top in range(0, rect.height, rows):
        sums = bits.occupied(words[:, top * side : (top + rows) * side])
        for step, half in enumerate(_HALVES[:level]):
            sums = (sums & half) + (sums >> (1 << step) & half)
        for place in range(per_byte):
            lane = sums >> (place * side) & _EVERY_BYTE * ((1 << side) - 1)
            scaled = sum((lane[row::side] for row in range(1, side)), lane[::side]) << (7 - 2 * level)
            # A full square comes to 128, one too many.
            shades[top : top + rows, :, place] = (scaled - (scaled >> 7 & _EVERY_BYTE)).view(np.uint8)
    return shades.reshape(rect.height, -1)[:, : rect.width]
