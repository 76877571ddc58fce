"""The Python side of the table of shapes: which objects a shape consists of, and how it flies."""

from functools import lru_cache
from math import lcm

import numpy as np
from numpy.typing import NDArray

from vitalife._analysis import cluster_codes, find_ending, kind_of
from vitalife._cells import Bitmap, Cells, combine
from vitalife._engines.run import Run
from vitalife._formats.apgcode import decode
from vitalife._job import Job
from vitalife._rect import Rect
from vitalife._rules import Rule
from vitalife._search.field import STRIDE
from vitalife._search.shapes import COMMON_SHIP, NO_SHAPE, NO_SHIP, SHIP, TABLE, number_of
from vitalife._search.ships import LARGEST
from vitalife._state import State

_GLIDER = "xq4_153"
_LONGEST_SHIP_PERIOD = 128
_SMALL_JOB = Job(threads=1, engine="integers")


class Memo:
    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self.table = np.zeros(1, TABLE)[0]
        self._codes: dict[int, tuple[str, ...] | None] = {}
        glider = decode(_GLIDER).cells
        for across in (glider, glider.mirrored()):
            for turned in (across, across.transposed().mirrored().transposed()):
                self._chart(turned, COMMON_SHIP)

    def codes(self, shape: int) -> tuple[str, ...] | None:
        """The apgcodes of a shape's objects. None if, alone, it is not periodic within its envelope."""
        if shape not in self._codes:
            self._codes[shape] = _codes(self._key(shape).tobytes(), self._rule)
        return self._codes[shape]

    def learn_course(self, shape: int) -> None:
        """Find out whether a shape is a ship, and how it flies."""
        self.table["roles"][shape] = NO_SHIP
        self._chart(_cells_and_envelope(self._key(shape))[0], SHIP)

    def _key(self, shape: int) -> NDArray[np.int64]:
        start, stop = self.table["starts"][shape : shape + 2]
        key: NDArray[np.int64] = self.table["keys"][start:stop]
        return key

    def _chart(self, cells: Cells, role: int) -> None:
        """Enter every phase of a ship. Anything else is left alone."""
        if not (flight := _flight(State(cells, self._rule))):
            return
        phases, boxes, shift = flight
        period, times = len(phases), np.arange(len(phases))
        keys = [
            np.concatenate([box[2:], phase.words(box, 2).ravel().view(np.int64)])
            for phase, box in zip(phases, boxes, strict=True)
        ]
        shapes = np.array([number_of(self.table, key, True) for key in keys])
        if NO_SHAPE in shapes:
            return
        corners, sizes = np.hsplit(np.array(boxes), 2)
        laps, later = np.divmod(times + STRIDE, period)
        moved = corners[later] + np.outer(laps, shift) - corners
        # Times the period, so that the sums are exact: each corner as seen by one who flies along.
        seen = period * corners - np.outer(times, shift)
        low, high = seen.min(axis=0) - seen, (seen + period * (sizes - 1)).max(axis=0) - seen
        self.table["courses"][shapes] = np.hstack([low, high, np.tile(shift, (period, 1))]) / period
        self.table["successors"][shapes] = np.column_stack([shapes[later], moved])
        self.table["roles"][shapes] = role


def _flight(state: State) -> tuple[list[Cells], list[Rect], tuple[int, int]] | None:
    """The phases of a ship that is not too large, their boxes, and its shift."""
    if not cluster_codes(state.cells.points()[0], state.rule, longest_period=_LONGEST_SHIP_PERIOD):
        return None
    outcome = find_ending(state, 2 * _LONGEST_SHIP_PERIOD, _SMALL_JOB).outcome
    if not (outcome.shift and outcome.period and outcome.since == 0):
        return None
    run, phases = Run(state, _SMALL_JOB), []
    for _ in range(outcome.period):
        phases.append(run.state.cells)
        run.advance(1)
    boxes = [box for phase in phases if (box := phase.bbox) and max(box.width, box.height) <= LARGEST]
    return (phases, boxes, outcome.shift) if len(boxes) == len(phases) else None


def _cells_and_envelope(key: NDArray[np.int64]) -> list[Cells]:
    return [Bitmap(rows, 0, 0, int(key[0])) for rows in key[2:].astype(np.uint64).reshape(2, 1, key[1], -1)]


@lru_cache(maxsize=1 << 14)
def _codes(key: bytes, rule: Rule) -> tuple[str, ...] | None:
    """Shared by all threads."""
    cells, envelope = _cells_and_envelope(np.frombuffer(key, np.int64))
    codes = cluster_codes(cells.points()[0], rule)
    if not codes or not envelope.population:
        return codes
    if any(kind_of(code)[0] == "moving" for code in codes):
        return None
    run = Run(State(cells, rule), _SMALL_JOB)
    for _ in range(1, lcm(*(kind_of(code)[1] for code in codes))):
        run.advance(1)
        if combine(run.state.cells, envelope, "minus").population:
            return None
    return codes
