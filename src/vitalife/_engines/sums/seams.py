"""A grid's seams as runs, whose number grows with its height and not with its whole ring."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vitalife._geometry.grid import Grid, sources_of


class SeamRuns(NamedTuple):
    """Runs of places along a row. All but the lengths are n x 2 arrays of x, y."""

    starts: NDArray[np.int64]
    lengths: NDArray[np.int64]
    #: The cell that stands at a run's start, and the step from there to the next one's.
    sources: NDArray[np.int64]
    steps: NDArray[np.int64]


def seam_runs(grid: Grid, reach: int) -> SeamRuns:
    """The same places as `Grid.seams`, for a finite grid without walls."""
    width, size = grid.width, np.array([grid.width, grid.height])
    # Each row is cut where it crosses an edge, and each piece again where its sources do.
    cuts = np.array(
        [-reach, *range(-((reach - 1) // width) * width, width + reach, width), width + reach], np.int64
    )
    rows = np.arange(-reach, grid.height + reach, dtype=np.int64)
    x, y, lengths = (
        np.tile(cuts[:-1], len(rows)),
        np.repeat(rows, len(cuts) - 1),
        np.tile(np.diff(cuts), len(rows)),
    )
    is_beyond = (x != 0) | (y < 0) | (y >= grid.height)
    x, y, lengths = x[is_beyond], y[is_beyond], lengths[is_beyond]
    sources = sources_of(grid, x, y) % size
    steps = sources_of(grid, x + (lengths > 1), y) - sources_of(grid, x, y)
    first = np.minimum(
        lengths, np.choose(steps[:, 0] + 1, [sources[:, 0] + 1, lengths, width - sources[:, 0]])
    )
    is_cut = first < lengths
    x, y = np.r_[x, (x + first)[is_cut]], np.r_[y, y[is_cut]]
    return SeamRuns(
        np.stack([x, y], axis=1),
        np.r_[first, (lengths - first)[is_cut]],
        sources_of(grid, x, y) % size,
        np.concatenate([steps, steps[is_cut]]),
    )
