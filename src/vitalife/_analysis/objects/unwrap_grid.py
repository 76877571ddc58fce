"""A grid with joined edges, unrolled over the plane, so that an object on a seam can be seen in one piece."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from vitalife._analysis.objects.clusters import REACH, labels
from vitalife._cells import Points
from vitalife._geometry.grid import Grid, has_seams, sources_of
from vitalife._geometry.rect import Rect

Indices = NDArray[np.intp]
#: How far something has moved, to the right and down.
Shift = tuple[int, int]

_LARGEST_UNFOLDED_AREA = 1 << 20


def touches_corner(grid: Grid, rect: Rect) -> bool:
    """Whether `rect` holds a corner of a sphere or cross-surface, where a cell is its own neighbour."""
    if grid.kind not in ("sphere", "cross"):
        return False
    room = grid.clip(rect)
    across = any(rect.x <= x <= rect.right for x in (room.x, room.right))
    return across and any(rect.y <= y <= rect.bottom for y in (room.y, room.bottom))


def fold(grid: Grid, points: Points) -> Points:
    """The cell of the grid that stands at each place of the plane."""
    if not has_seams(grid):
        return points
    left, top, _, _ = grid.clip(Rect(0, 0, 0, 0))
    # This also widens points of 32 bits, which NumPy makes of a list in a browser.
    x, y = points[:, 0] - np.int64(left), points[:, 1] - np.int64(top)
    if not grid.plain:
        x, y = sources_of(grid, x, y).T
    x, y = x % grid.width if grid.width else x, y % grid.height if grid.height else y
    return np.stack([left + x, top + y], axis=1)


def folded_rects(grid: Grid, rect: Rect) -> list[Rect]:
    """`rect` cut at the seams, with each piece where it lies on the grid."""
    room = grid.clip(rect)
    if not has_seams(grid) or room.covers(rect):
        return [rect]
    xs = sorted({rect.x, rect.right, *(x for x in (room.x, room.right) if rect.x < x < rect.right)})
    ys = sorted({rect.y, rect.bottom, *(y for y in (room.y, room.bottom) if rect.y < y < rect.bottom)})
    corners = [[(x, y), (right - 1, bottom - 1)] for x, right in pairwise(xs) for y, bottom in pairwise(ys)]
    return [bounds(fold(grid, np.array(pair))) for pair in corners]


def bounds(points: Points) -> Rect:
    (x, y), (right, bottom) = points[:, :2].min(axis=0).tolist(), points[:, :2].max(axis=0).tolist()
    return Rect(x, y, right + 1 - x, bottom + 1 - y)


def grid_labels(grid: Grid, points: Points, joined: Indices | None = None) -> Indices:
    """`labels` for cells of a grid, on which clusters reach across the seams."""
    if not has_seams(grid):
        return labels(points, joined=joined)
    room = grid.clip(bounds(points))
    wide = room.grown(REACH)
    bands = [Rect(wide.x, y, wide.width, REACH) for y in (wide.y, room.bottom) if grid.height]
    bands += [Rect(x, room.y, REACH, room.height) for x in (wide.x, room.right) if grid.width]
    places, originals = _copies(grid, points, np.concatenate([_places(band) for band in bands]))
    joined = np.arange(len(points)) if joined is None else joined
    both = labels(np.concatenate([points, places]), joined=np.concatenate([joined, joined[originals]]))
    return both[: len(points)]


def unfold(grid: Grid, points: Points) -> Points | None:
    """Places on the plane at which these cells hang together; None if they reach around the grid."""
    box = bounds(points)
    if not has_seams(grid):
        return points
    room = grid.clip(box)
    if (2 * box.width <= room.width or not grid.width) and (2 * box.height <= room.height or not grid.height):
        return points
    reach, margin = 1, 16
    while (window := bounds(points[:1]).grown(margin)).area <= _LARGEST_UNFOLDED_AREA:
        places, originals = _copies(grid, points, _places(window))
        cluster = labels(places, reach)
        chosen = cluster == cluster[(places == points[0]).all(axis=1)][0]
        found = np.count_nonzero(np.bincount(originals[chosen]))
        if found < chosen.sum():
            return None
        if found == len(points):
            unfolded = np.empty_like(points)
            unfolded[originals[chosen]] = places[chosen]
            return unfolded
        if window.covers(bounds(places[chosen]).grown(reach)):
            reach += 1 + reach // 4
        else:
            margin *= 2
    return None


def _places(rect: Rect) -> Points:
    y, x = np.divmod(np.arange(rect.area, dtype=np.int64), rect.width)
    return np.stack([x + rect.x, y + rect.y], axis=1)


def _copies(grid: Grid, points: Points, places: Points) -> tuple[Points, Indices]:
    """Those of `places` at which one of `points` stands, and which one."""
    keys, wanted = (cells[:, 0] + 1j * cells[:, 1] for cells in (points, fold(grid, places)))
    order = np.argsort(keys, kind="stable")
    nearest = order[np.minimum(np.searchsorted(keys[order], wanted), len(keys) - 1)]
    present = keys[nearest] == wanted
    return places[present], nearest[present]
