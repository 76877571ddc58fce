"""The exact lifespans of the longest-lived soups, of which the field knows only upper bounds."""

from vitalife._analysis import find_ending
from vitalife._engines import evolve
from vitalife._job import Job
from vitalife._search.hard_soups import side_job
from vitalife._search.tally import Plan, longest_first

LONGEST_LIVED = 5
_FIRST_LOOK_BACK = 48
_TIME_TO_PROVE = 4096


class Lifespans:
    def __init__(self, plan: Plan, job: Job) -> None:
        self._plan, self._job = plan, side_job(job)
        self._known: dict[int, int] = {}

    def longest(self, candidates: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """From pairs of a bound and a soup, latest first, to the best pairs of a lifespan and a soup."""
        best: list[tuple[int, int]] = []
        for bound, soup in candidates:
            if len(best) == LONGEST_LIVED and bound < best[-1][0]:
                break
            if soup not in self._known:
                self._known[soup] = self._lifespan(soup, bound)
            best = longest_first([*best, (self._known[soup], soup)])[:LONGEST_LIVED]
        return best

    def _lifespan(self, soup: int, bound: int) -> int:
        """The bound is mostly close, so the analysis starts just before it, and earlier only if it must."""
        back = _FIRST_LOOK_BACK
        while True:
            start = max(bound - back, 0)
            state = evolve(self._plan.state(soup), start, self._job)
            since = find_ending(state, back + _TIME_TO_PROVE, self._job).outcome.since
            if since is None:
                return bound
            if since > start or not start:
                return since
            back *= 16
