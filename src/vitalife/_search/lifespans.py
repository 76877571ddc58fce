"""The exact lifespans of the longest-lived soups, for which the native loop gives only upper bounds."""

import numpy as np

from vitalife._analysis import find_ending
from vitalife._analysis.outcome.cycles import cycle_ending
from vitalife._analysis.outcome.replay import Replay
from vitalife._analysis.outcome.settling import settled_since
from vitalife._engines import Run, evolve
from vitalife._search.field import HEIGHT, STRIDE, WIDTH
from vitalife._search.hard_soups import side_job
from vitalife._search.tally import Plan, longest_first
from vitalife._search.worker import worker_for
from vitalife._support.job import Job
from vitalife._support.steps import Steps

LONGEST_LIVED = 5
# A bound is mostly close, so the bisection gets its checkpoints so many generations before it.
_CHECKPOINTS_BEFORE_BOUND = (544, 32, 0)
_LONGEST_PERIOD = 4096
# A multiple of the periods of nearly all ash.
_COMMON_PERIODS = 60
# In a checksum, a step to the right or down multiplies a cell's weight by these odd numbers.
_ACROSS, _DOWN, _MODULUS = 0x9E3779B97F4A7C15, 0xD1B54A32D192ED03, 1 << 64


class Lifespans:
    def __init__(self, plan: Plan, job: Job) -> None:
        self._plan, self._job = plan, side_job(job)
        self._known: dict[int, int] = {}

    def longest(self, candidates: list[tuple[int, int]]) -> Steps[list[tuple[int, int]]]:
        """The longest lives as (lifespan, soup), from candidates as (upper bound, soup), highest first."""
        best: list[tuple[int, int]] = []
        for bound, soup in candidates:
            if len(best) == LONGEST_LIVED and bound < best[-1][0]:
                break
            if soup not in self._known:
                since = lifespan_in_field(self._plan, soup)
                self._known[soup] = self._on_the_plane(soup, bound) if since is None else since
                yield
            best = longest_first([*best, (self._known[soup], soup)])[:LONGEST_LIVED]
        return best

    def _on_the_plane(self, soup: int, bound: int) -> int:
        start, job = self._plan.state(soup), self._job
        run, replay = Run(start, job), Replay(start, job)
        for back in _CHECKPOINTS_BEFORE_BOUND:
            run.advance(max(bound - back - run.generation, 0))
            replay.add(run.state)
        later = evolve(run.state, _COMMON_PERIODS, job)
        if later.cells.population and (ending := cycle_ending(later, _COMMON_PERIODS, replay, job)):
            return ending.state.generation
        if first := settled_since(run.state, bound, replay, job):
            return first.generation
        # Without ships that part from the rest, the whole soup repeats.
        since = find_ending(start, bound + _LONGEST_PERIOD, job).outcome.since
        return bound if since is None else since


def lifespan_in_field(plan: Plan, soup: int) -> int | None:
    """Ten times as fast as on the plane. None if the soup does not fit into the field.

    With each period, an object's share of a generation's checksum is multiplied by a factor that its shift
    gives. So the checksums of a settled soup obey a linear recurrence, which held first at its lifespan.
    """
    worker = worker_for(plan.rule)
    if (end := worker.run_alone(plan, soup)) is None:
        return None
    motions, reach = (
        {(int(worker.field.record["period"]), 0, 0), *worker.ship_motions()},
        worker.field.reach(),
    )
    weights = np.array([[_ACROSS], [_DOWN]], np.uint64).repeat(HEIGHT, axis=1).cumprod(axis=1).view(np.int64)
    lag, span = sum(period for period, _, _ in motions), 8 * STRIDE
    while end:
        start = max(end - span, 0)
        worker.run_alone(plan, soup, start)
        # Ships beyond the soup's reach take no part in what follows.
        cells = worker.cells_with_ships(reach) - (WIDTH // 2, HEIGHT // 2, 0)
        if (sums := worker.field.checksums(cells, end - start + lag, weights)) is None:
            return None
        rests = sums.view(np.uint64)
        for period, dx, dy in motions:
            factor = pow(_ACROSS, dx, _MODULUS) * pow(_DOWN, dy, _MODULUS) % _MODULUS
            rests = rests[period:] - rests[:-period] * np.uint64(factor)
        if rests.any():
            return start + int(rests.nonzero()[0][-1]) + 1
        end, span = start, 2 * span
    return 0
