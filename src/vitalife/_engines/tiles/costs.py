"""What the tiles would cost, from how much of a world is occupied and how much of that still changes."""

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import Bitmap, Tree, bits
from vitalife._engines.field import capped, field_area
from vitalife._engines.integers import step_functions
from vitalife._engines.protocol import Cost
from vitalife._model.state import State

_BLOCK = 32
_SAMPLES = 32
# Measured for B3/S23 with AVX2. Other rules and machines scale all engines alike.
_SECONDS_PER_CELL, _SECONDS_PER_GENERATION = 1 / 40e9, 1e-7
_SECONDS_PER_START, _GENERATIONS_PER_CONVERSION = 3e-4, 40
#: Tiles cover about twice the area of a tree's leaves.
_CELLS_PER_LEAF = 2 * 256
_CELLS_PER_THREAD = 2**18


def on_tiles(state: State, sample: bool, threads: int = 1) -> Cost:
    """Without `sample`, a guess that costs nothing; it may be too high."""
    cells = state.cells
    if isinstance(cells, Tree):
        occupied = active = capped(_CELLS_PER_LEAF * cells.leaf_count)
    elif sample and isinstance(cells, Bitmap) and cells.data.size and state.phases[0].keeps_empty:
        corners, blocks = _occupied_blocks(cells)
        occupied = blocks * _BLOCK**2
        active = occupied and occupied * _active_share(state, _windows(cells, corners))
    else:
        occupied = active = capped(8 * cells.nbytes // cells.planes)
        if not state.phases[0].keeps_empty:
            occupied = active = field_area(state) / state.planes
    per_cell = state.planes * _SECONDS_PER_CELL
    conversion = _SECONDS_PER_START + _GENERATIONS_PER_CONVERSION * occupied * per_cell
    busy_threads = max(1, min(threads, active / _CELLS_PER_THREAD))
    return Cost(_SECONDS_PER_GENERATION + active * per_cell / busy_threads, conversion)


def _spread_over(count: int) -> NDArray[np.intp]:
    """A sample of `range(count)`. Steps of the golden section do not fall into step with any lattice."""
    return (np.arange(_SAMPLES) * 0.618034 % 1 * count).astype(np.intp)


def _occupied_blocks(bitmap: Bitmap) -> tuple[NDArray[np.intp], float]:
    """Those in a sample of the rows, as offsets from the bitmap's corner, and about how many there are."""
    height = bitmap.data.shape[1]
    count = -(-height // _BLOCK)
    tops = _BLOCK * (_spread_over(count) if count > _SAMPLES else np.arange(count))
    lines = np.minimum(tops[:, None] + np.arange(_BLOCK), height - 1)
    rows, columns = np.nonzero(np.bitwise_or.reduce(bitmap.data[:, lines], axis=(0, 2)).view(np.uint32))
    return np.stack([_BLOCK * columns, tops[rows]], axis=1), len(rows) * count / len(tops)


def _windows(bitmap: Bitmap, corners: NDArray[np.intp]) -> NDArray[np.uint64]:
    """`[plane, block, row]`: a sample of these blocks, with two more cells on every side."""
    corners = corners[_spread_over(len(corners))]
    halves = np.ascontiguousarray(bitmap.data).view(np.uint32)
    rows = corners[:, 1, None, None] + np.arange(-2, _BLOCK + 2)[:, None]
    columns = corners[:, 0, None, None] // _BLOCK + np.arange(-1, 2)
    inside = (rows >= 0) & (rows < halves.shape[1]) & (columns >= 0) & (columns < halves.shape[2])
    found = (halves[:, rows * inside, columns * inside] * inside).astype(np.uint64)
    windows: NDArray[np.uint64] = found[..., 0] >> 30 | found[..., 1] << 2 | (found[..., 2] & 3) << 34
    return windows


def _active_share(state: State, windows: NDArray[np.uint64]) -> float:
    """The part of some blocks that is different two generations on. They run stacked in one field."""
    side, planes = _BLOCK + 4, bits.with_planes(windows, state.planes)
    before = after = tuple(int.from_bytes(plane.tobytes(), "little") for plane in planes)
    steps = step_functions(state.phases, side, side * _SAMPLES, False)
    for generation in (state.generation, state.generation + 1):
        after = steps[generation % len(steps)](*after)
    changes = 0
    for old, new in zip(before, after, strict=True):
        changes |= old ^ new
    rows = np.frombuffer(changes.to_bytes(8 * side * _SAMPLES, "little"), np.uint64).reshape(_SAMPLES, side)
    return float((rows[:, 2:-2] >> 2 & (1 << _BLOCK) - 1).any(axis=1).mean())
