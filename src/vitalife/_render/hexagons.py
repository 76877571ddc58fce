"""Cells drawn as hexagons.

Each row lies half a cell left of the one above, which brings a cell's six neighbours (all but north-east
and south-west) around it. A rectangle of cells becomes a parallelogram.
"""

from math import ceil, sqrt

import numpy as np

from vitalife._cells import States
from vitalife._render.gif import Pixels
from vitalife._render.palette import Colour, Palette
from vitalife._render.squares import EDGE_SHADES

_SINE = sqrt(3) / 2


def picture_size(columns: int, rows: int, cell_size: int) -> tuple[int, int]:
    pitch = _row_pitch(cell_size)
    return ceil((columns + (rows - 1) / 2) * cell_size), ceil((rows + 1 / 3) * pitch)


def _row_pitch(cell_size: int) -> float:
    return max(cell_size * _SINE, 1)


class Hexagons:
    """Which cell each pixel shows is worked out once, so a frame is two look-ups."""

    def __init__(
        self,
        shape: tuple[int, int],
        cell_size: int,
        colours: list[Colour],
        lines: Colour | None,
        palette: Palette,
        endless: bool,
    ) -> None:
        columns, rows = shape
        width, height = picture_size(columns, rows, cell_size)
        # The cell after the last stands for everything outside: blank, or if `endless`, empty hexagons.
        self._cell = np.empty((height, width), np.int32)
        self._shade = np.empty((height, width), np.uint8)
        pitch, across = _row_pitch(cell_size), (np.arange(width) + 0.5) / cell_size - (rows - 1) / 2
        gap = 0 if lines is None else max(1.3, cell_size / 14)
        for y in range(height):
            down = (y + 0.5) / pitch - 2 / 3
            row = np.floor(down) + np.array([[0], [1]])
            column, within = np.divmod(across + row / 2, 1)
            aside = abs(within - 0.5)
            distance = np.maximum(aside, aside / 2 + abs(down - row) * 0.75)
            inside = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
            nearer = distance.argmin(axis=0), np.arange(width)
            self._cell[y] = np.where(inside, row * columns + column, rows * columns)[nearer]
            covered = ((0.5 - distance[nearer]) * cell_size - gap / 2 + 0.5).clip(0, 1)
            self._shade[y] = np.rint(covered * (EDGE_SHADES - 1))
        ramps = [palette.ramp(lines or colour, colour, EDGE_SHADES) for colour in colours]
        self._indices = np.array([*ramps, ramps[0] if endless else [0] * EDGE_SHADES], np.uint8)

    def draw(self, states: States) -> Pixels:
        starts = np.append(states, len(self._indices) - 1).astype(np.uint16) * EDGE_SHADES
        pixels: Pixels = self._indices.ravel()[starts[self._cell] + self._shade]
        return pixels
