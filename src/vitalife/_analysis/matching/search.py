"""The search itself. Each live cell is tried as the first cell of each form.

The 16x4 cells around it make one number, which rules out nearly all at once. What is left is compared in
strips of 16 cells.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vitalife._analysis.matching.forms import Form
from vitalife._analysis.matching.seams import beyond_seams
from vitalife._analysis.matching.squares import Array, Squares
from vitalife._cells import Cells, Points, as_tree, bits, levels
from vitalife._cells.levels import LEAF
from vitalife._geometry.grid import Grid
from vitalife._support.job import Job

#: The strips that make the first number: where they start, and their rows.
_LEFT, _ROWS = -8, np.arange(-1, 3)
_LEAVES_PER_BATCH = 2048
_COMPARISONS_PER_ROUND = 1 << 14


class Hits(NamedTuple):
    """The matches within the distinct squares, sorted by square: their first cells, and their forms."""

    squares: Squares
    square: Array
    x: Array
    y: Array
    form: Array


class _Strips(NamedTuple):
    """A form as rows of 16 cells: where each starts, which of its cells matter, and `values[plane]`."""

    x: Array
    y: Array
    masks: Array
    values: Array
    #: The same for the first number, without regard to states.
    first_mask: np.uint64
    first_value: np.uint64


def search(cells: Cells, grid: Grid, forms: list[Form], halos: list[Points], job: Job) -> Hits:
    """`halos` has for each form the places that must be empty, counted from its first cell."""
    reach = max((int(abs(form.shape.points).max()) for form in forms), default=0) + 1
    planes = max([cells.planes, *(int(form.shape.states.max()).bit_length() for form in forms)])
    tree, copies = as_tree(cells), beyond_seams(cells, grid, reach if grid.plain else 3 * reach)
    if copies.population:
        tree = tree.combined(as_tree(copies), _with_own_cells)
    # A strip starts at a multiple of 16 from `_LEFT`, so it ends at the next one.
    squares = Squares(tree, -((_LEFT - reach - 1) // LEAF) * LEAF + _LEFT, job)
    # Beyond a twisted seam another cell may be a form's first, so there matches start in the copies too.
    own = squares.tree.leaves[-1] if copies.population and grid.plain else bits.occupied(squares.tree.leaves)
    all_strips = [_strips(form, halo, planes) for form, halo in zip(forms, halos, strict=True)]
    found = [np.zeros((4, 0), np.int64)]
    for places in _live_cells(squares, own):
        square, x, y = places[:, :, None]
        near = bits.occupied(squares.strips(square, x + _LEFT, y + _ROWS))
        numbers = np.ascontiguousarray(near).view(np.uint64)[:, 0]
        for index, strips in enumerate(all_strips):
            job.check()
            (likely,) = (numbers & strips.first_mask == strips.first_value).nonzero()
            if len(likely):
                kept = _matching(squares, places[:, likely], strips, cells.planes)
                found.append(np.vstack([kept, np.full(kept.shape[1], index)]))
    hits = np.concatenate(found, axis=1)
    return Hits(squares, *hits[:, np.lexsort(hits[[3, 1, 2, 0]])])


def _with_own_cells(own: levels.Leaves, copies: levels.Leaves) -> levels.Leaves:
    """One more plane tells the grid's own cells, since on a torus no match may start in a copy."""
    return np.concatenate([own | copies, bits.occupied(own)[None]])


def _live_cells(squares: Squares, own: Array) -> Iterator[Array]:
    """Batches with the rows square, x and y."""
    square, x, y, leaf = squares.leaves()
    for start in range(0, len(leaf), _LEAVES_PER_BATCH):
        rows = np.ascontiguousarray(own[leaf[start : start + _LEAVES_PER_BATCH]])
        (cell,) = np.unpackbits(rows.view(np.uint8), bitorder="little").view(bool).nonzero()
        at = start + cell // (LEAF * LEAF)
        yield np.stack([square[at], x[at] + cell % LEAF, y[at] + cell // LEAF % LEAF])


def _strips(form: Form, halo: Points, planes: int) -> _Strips:
    points, states = form.shape
    # The form's own cells come first.
    x, y = np.concatenate([points, halo]).T
    column, bit = np.divmod(x - _LEFT, LEAF)
    firsts, strip = levels.distinct_places(column, y)
    bit = (1 << bit).astype(np.uint16)
    masks, values = np.zeros(len(firsts), np.uint16), np.zeros((planes, len(firsts)), np.uint16)
    np.bitwise_or.at(masks, strip, bit)
    for plane, row in enumerate(values):
        np.bitwise_or.at(row, strip[: len(states)], bit[: len(states)] * (states >> plane & 1))
    x, y = column[firsts] * LEAF + _LEFT, y[firsts]
    near = (x == _LEFT) & (y <= _ROWS[-1])
    first = np.zeros((2, len(_ROWS)), np.uint16)
    first[:, y[near] - _ROWS[0]] = masks[near], bits.occupied(values)[near]
    return _Strips(x, y, masks, values, *first.view(np.uint64)[:, 0])


def _matching(squares: Squares, places: Array, strips: _Strips, planes: int) -> Array:
    """Those of `places` at which all strips are right. The world has only so many `planes`."""
    if strips.values[planes:].any():
        return places[:, :0]
    start = 0
    while start < len(strips.x) and places.shape[1]:
        some = slice(start, start + _COMPARISONS_PER_ROUND // places.shape[1] + 1)
        square, x, y = places[:, :, None]
        seen = squares.strips(square, x + strips.x[some], y + strips.y[some])[:planes]
        right = seen & strips.masks[some] == strips.values[:planes, None, some]
        places, start = places[:, right.all(axis=(0, 2))], some.stop
    return places
