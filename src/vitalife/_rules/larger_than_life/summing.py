"""Adding up a window with few operations, whatever its size.

A window's sum differs from that of the window to its left only by the cells along its outline. Where the
outline is straight, that difference in turn differs from the one a row above only by the ends of the line.
So a few cells, the *taps*, are read, and running sums along the lines and along the row restore the rest:
a square has four taps at every range. Round and irregular outlines keep a few taps in each row.
"""

from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vitalife._rules.larger_than_life.windows import GAUSSIAN, Weights, Window

Step = tuple[int, int]
#: A weight for each x and y, counted from the window's centre.
Taps = dict[Step, int]

#: No tap lies further than this beyond the window.
OVERHANG = 3
_LINES: tuple[Step, ...] = ((0, 1), (1, 1), (-1, 1), (0, 2))
#: What running sums cost, in taps.
_LINE_COST, _ROW_COST = 4, 8
#: A window has no use for more taps than this in each of its rows, unless its weights are irregular.
_MOST_TAPS_PER_ROW = 12
#: With rows of so many cells, a loop in Python is faster than NumPy's running sum down the columns.
_LONG_ROW = 256


class Term(NamedTuple):
    taps: Taps
    #: The taps' sum is run through a running sum along each of these steps, all of which lead down.
    down: tuple[Step, ...] = ()


class SumPlan(NamedTuple):
    terms: tuple[Term, ...]
    #: The terms' sum is run through a running sum along the row for each of these strides.
    across: tuple[int, ...] = ()

    @property
    def cost(self) -> int:
        terms = sum(len(term.taps) + _LINE_COST * len(term.down) for term in self.terms)
        return terms + _ROW_COST * len(self.across)


@lru_cache(maxsize=32)
def plans(window: Window) -> tuple[SumPlan, ...]:
    """One plan; for triangles one for those that point down, and one for those that point up."""
    if window.letter == GAUSSIAN:  # Its weights are a square's, summed over a square.
        corners = {-window.range - 2: 1, -1: -2, window.range: 1}
        taps = {(x, y): a * b for x, a in corners.items() for y, b in corners.items()}
        return (SumPlan((Term(taps, ((0, 1), (0, 1))),), (1, 1)),)
    weights = window.weights
    return tuple(map(_cheapest, (weights, weights[::-1]) if window.lattice == "triangles" else (weights,)))


def _cheapest(weights: Weights) -> SumPlan:
    reach, padded = len(weights) // 2, np.pad(weights, ((0, 0), (OVERHANG, OVERHANG)))
    outlines: dict[tuple[int, ...], Weights] = {(): padded}
    outlines |= {(stride,): padded - np.roll(padded, -stride, axis=1) for stride in (1, 2)}
    sizes = {across: int(np.count_nonzero(outline)) for across, outline in outlines.items()}
    most = max(min(sizes.values()), _MOST_TAPS_PER_ROW * len(weights))
    options = []
    for across, outline in outlines.items():
        if sizes[across] <= most:
            ys, xs = np.nonzero(outline)
            places = zip((xs - reach - OVERHANG).tolist(), (ys - reach).tolist(), strict=True)
            options.append(
                SumPlan(_as_lines(dict(zip(places, outline[ys, xs].tolist(), strict=True))), across)
            )
    return min(options, key=lambda plan: plan.cost)


def _as_lines(taps: Taps) -> tuple[Term, ...]:
    """Replace straight lines of equal taps by their ends, in the direction that saves most first."""
    terms, steps = [], list(_LINES)
    while steps:
        options = {step: _ends_and_rest(taps, step) for step in steps}
        step = min(steps, key=lambda step: sum(map(len, options[step])))
        ends, rest = options[step]
        if len(ends) + len(rest) + _LINE_COST >= len(taps):
            break
        terms.append(Term(ends, (step,)))
        steps.remove(step)
        taps = rest
    return (*terms, Term(taps)) if taps or not terms else tuple(terms)


def _ends_and_rest(taps: Taps, step: Step) -> tuple[Taps, Taps]:
    dx, dy = step
    ends: Taps = {}
    rest = dict(taps)
    for (x, y), weight in taps.items():
        if taps.get(before := (x - dx, y - dy)) == weight:
            continue
        line = [(x, y)]
        while taps.get(following := (line[-1][0] + dx, line[-1][1] + dy)) == weight:
            line.append(following)
        if len(line) > 2:
            ends[before] = ends.get(before, 0) - weight
            ends[line[-1]] = ends.get(line[-1], 0) + weight
            for place in line:
                del rest[place]
    return {place: weight for place, weight in ends.items() if weight}, rest


def window_sums(
    values: NDArray[Any], plan: SumPlan, reach: int, kind: type[np.unsignedinteger]
) -> NDArray[Any]:
    """The sum over each whole window in `values[..., y, x]`, modulo the size of `kind`.

    The array is taken as one long row, in which every step is a distance. What a running sum carries over
    from other rows or worlds, the taps subtract again.
    """
    height, width = values.shape[-2:]
    # Room for the taps beyond the first and the last cell, and for the running sums' last, partial rows.
    spare = (OVERHANG + 1) * (width + 1)
    flat = np.zeros(values.size + 2 * spare, kind)
    flat[spare:-spare].reshape(values.shape)[...] = values
    for stride in plan.across:
        _accumulate(flat, stride)
    sums = np.zeros((*values.shape[:-2], height - 2 * reach, width - 2 * reach), kind)
    for term in plan.terms:
        table = flat.copy() if term.down and len(plan.terms) > 1 else flat
        for dx, dy in term.down:
            _accumulate(table, dy * width + dx)
        for (x, y), weight in term.taps.items():
            start = spare + (reach + y) * width + reach + x
            part = np.ndarray(sums.shape, kind, table, start * flat.itemsize, _strides(values, flat.itemsize))
            (np.add if weight > 0 else np.subtract)(
                sums, part if abs(weight) == 1 else part * kind(abs(weight)), out=sums
            )
    return sums


def _strides(values: NDArray[Any], item_bytes: int) -> list[int]:
    strides = [item_bytes]
    for length in values.shape[:0:-1]:
        strides.insert(0, strides[0] * length)
    return strides


def _accumulate(flat: NDArray[Any], distance: int) -> None:
    rows = flat[: len(flat) // distance * distance].reshape(-1, distance)
    if distance < _LONG_ROW:
        np.add.accumulate(rows, axis=0, dtype=flat.dtype, out=rows)
    else:
        for above, row in pairwise(rows):
            row += above
