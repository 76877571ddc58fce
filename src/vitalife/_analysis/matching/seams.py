"""What stands beyond the joined edges of a grid, so that a match across a seam is seen in one piece."""

import numpy as np

from vitalife._analysis.matching.forms import Form
from vitalife._analysis.objects.unwrap_grid import bounds, fold
from vitalife._cells import EMPTY, Bitmap, Cells, combine
from vitalife._geometry.grid import Grid, has_seams
from vitalife._geometry.rect import Rect


def beyond_seams(cells: Cells, grid: Grid, margin: int) -> Cells:
    """The copies of `cells` that lie up to `margin` cells outside the grid."""
    if not has_seams(grid) or cells.bbox is None:
        return EMPTY
    room = grid.clip(cells.bbox)
    wide = room.grown(margin)
    if not grid.plain:
        return _folded_bands(cells, grid, room, margin)
    across, down = (-(-margin // side) if side else 0 for side in (grid.width, grid.height))
    # A pattern fits the grid, so the next two copies are all that it and its surroundings can reach.
    copies: Cells = EMPTY
    for i in range(-min(across, 2), min(across, 2) + 1):
        for j in range(-min(down, 2), min(down, 2) + 1):
            if i or j:
                copies = combine(copies, cells.shifted(i * room.width, j * room.height).cropped(wide), "or")
    return copies


def reaches_half_round(form: Form, grid: Grid) -> bool:
    if not has_seams(grid):
        return False
    box = bounds(form.shape.points)
    return 2 * box.width > grid.width > 0 or 2 * box.height > grid.height > 0


def _folded_bands(cells: Cells, grid: Grid, room: Rect, margin: int) -> Cells:
    wide, states = room.grown(margin), cells.states(room)
    bands = [Rect(wide.x, y, wide.width, margin) for y in (wide.y, room.bottom)]
    bands += [Rect(x, room.y, margin, room.height) for x in (wide.x, room.right)]
    copies: Cells = EMPTY
    for band in bands:
        y, x = np.divmod(np.arange(band.area, dtype=np.int64), band.width)
        x, y = (fold(grid, np.stack([x + band.x, y + band.y], axis=1)) - (room.x, room.y)).T
        copy = Bitmap.from_states(states[y, x].reshape(band.height, band.width), band.x, band.y)
        copies = combine(copies, copy, "or")
    return copies
