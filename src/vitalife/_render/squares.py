"""Cells drawn as squares: one small tile of pixels for each state, laid side by side."""

import numpy as np

from vitalife._cells import States
from vitalife._render.gif import Pixels
from vitalife._render.palette import Colour, Palette

#: Shades along a curved or slanted edge, from the colour outside to the one inside.
EDGE_SHADES = 6
_ROUNDED_FROM = 8


class Squares:
    def __init__(self, cell_size: int, colours: list[Colour], lines: Colour | None, palette: Palette) -> None:
        """`palette` starts with `colours`, so that the middle of a cell has its state as index."""
        self._tiles = np.empty((len(colours), cell_size, cell_size), np.uint8)
        self._tiles[:] = np.arange(len(colours))[:, None, None]
        self._line = None if lines is None else palette.index(lines)
        if self._line is None:
            return
        if cell_size >= _ROUNDED_FROM:
            shades = np.rint(_rounded_square(cell_size - 1) * (EDGE_SHADES - 1)).astype(np.intp)
            for state, colour in enumerate(colours):
                ramp = [*palette.ramp(colours[0], colour, EDGE_SHADES)[:-1], state]
                self._tiles[state, 1:, 1:] = np.array(ramp)[shades]
        self._tiles[:, 0] = self._tiles[:, :, 0] = self._line

    def draw(self, states: States) -> Pixels:
        size = self._tiles.shape[1]
        if size == 1:
            return states
        height, width = len(states) * size, states.shape[1] * size
        closing = self._line is not None
        pixels = np.full((height + closing, width + closing), self._line or 0, np.uint8)
        for row in range(size):
            pixels[row:height:size, :width] = self._tiles[:, row].take(states, axis=0).reshape(-1, width)
        return pixels


def _rounded_square(side: int) -> np.typing.NDArray[np.float64]:
    """How much of each pixel it covers."""
    radius = side * 0.24
    beyond = np.maximum(abs(np.arange(side) + 0.5 - side / 2) - (side / 2 - radius), 0)
    return np.clip(radius + 0.5 - np.hypot(beyond[:, None], beyond), 0, 1)
