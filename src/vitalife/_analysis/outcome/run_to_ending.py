"""Running a world until its outcome is known, while looking at few of its generations.

The run is seen once every m generations, and then for m generations in a row. Whatever the period, two of
those generations are a multiple of it apart, so m need only be about the square root of the limit.

A pattern that keeps spreading is seen in still longer strides: it cannot return to a generation at which it
was certainly smaller. If it stops spreading after all, the run starts again without the long strides.
"""

from math import isqrt

from vitalife._analysis.outcome.detector import OutcomeDetector
from vitalife._analysis.outcome.extent import extent
from vitalife._analysis.outcome.growth import GrowthRecord, growth_lasts
from vitalife._analysis.outcome.marks import of_live_cells, without_annotations
from vitalife._analysis.outcome.result import DEFAULT_LIMIT, Ending, Outcome
from vitalife._analysis.outcome.rows import newest_row, said_of_row
from vitalife._engines import Run, evolve
from vitalife._model.state import State
from vitalife._support.job import DEFAULT_JOB, Job
from vitalife._support.numbers import LIMIT, whole_number

#: Before this generation, a pattern is neither tested for having settled nor taken to be spreading.
_YOUNG_GENERATIONS = 256


def find_ending(
    state: State, limit: int = DEFAULT_LIMIT, job: Job = DEFAULT_JOB, confirm_growth: bool = True
) -> Ending:
    """How `state` ends within `limit` generations. A cycle must have closed by then.

    Growth is confirmed by running on beyond the limit, unless the caller will test it in its own way.
    """
    limit = whole_number(limit, LIMIT)
    if not state.rule.has_marks:
        return _find_ending(state, limit, job, confirm_growth)
    outcome, last = _find_ending(without_annotations(state, job), limit, job, confirm_growth)
    return Ending(of_live_cells(outcome, last), evolve(state, last.generation - state.generation, job))


def _find_ending(state: State, limit: int, job: Job, confirm_growth: bool) -> Ending:
    if row := newest_row(state):
        outcome, last = find_ending(row, limit, job, confirm_growth=False)
        return Ending(said_of_row(outcome), evolve(state, last.generation - state.generation, job))
    for long_strides in (True, False):
        if ending := _EndingFinder(state, limit, job, long_strides, confirm_growth).run():
            return ending
    raise AssertionError("Without long strides no cycle is missed.")


class _EndingFinder:
    """The run is divided into stages that end at the powers of four. Each has its own m."""

    def __init__(self, start: State, limit: int, job: Job, long_strides: bool, confirm_growth: bool) -> None:
        self._start, self._limit, self._job = start, limit, job
        self._long_strides, self._confirm_growth = long_strides, confirm_growth
        self._detector = OutcomeDetector(start, job)
        self._run = Run(start, self._detector.job)
        self._record = GrowthRecord(start.generation, limit)
        self._population_at_last_stage = start.cells.population
        #: For each length of stride, the greatest extent that the pattern may have had during one.
        self._hidden_extents: dict[int, int] = {}

    def run(self) -> Ending | None:
        """None if the long strides may have skipped a cycle."""
        ending, stage_end = self._look(), 4
        while not ending and self._age < self._limit:
            if self._age >= stage_end:
                ending = self._finish_stage(stage_end)
                stage_end *= 4
            else:
                ending = self._advance(self._stride(stage_end))
        return self._within_limit(ending) if ending else self._finish_at_limit()

    @property
    def _age(self) -> int:
        return self._run.generation - self._start.generation

    @property
    def _spread(self) -> int:
        """By how many cells the extent has grown, if that is enough for long strides; else 0."""
        if not self._long_strides or self._age < _YOUNG_GENERATIONS:
            return 0
        gained = extent(self._run.state) - extent(self._start)
        return gained if gained > 8 * isqrt(self._age) else 0

    def _stride(self, stage_end: int) -> int:
        age, left = self._age, self._limit - self._age
        if spread := self._spread:
            # At this pace the pattern grows, by the limit, twice as much as it could unseen in one stride.
            return _power_of_two(max(min(age, left) * min(spread, age) // (4 * age), 1))
        stride = _power_of_two(isqrt(min(stage_end, self._limit)))
        return min(stride - age % stride, left)

    def _finish_stage(self, stage_end: int) -> Ending | None:
        """Finds, well before the limit, long cycles and settled worlds whose population varies much."""
        if 2 * stage_end > self._limit:
            return None
        population, before = self._run.state.cells.population, self._population_at_last_stage
        self._population_at_last_stage = population
        may_have_settled = stage_end >= _YOUNG_GENERATIONS and population < 1.5 * before
        if may_have_settled and (ending := self._detector.find_settling(self._run.state, due=True)):
            return ending
        return None if self._spread else self._look_at_each(min(isqrt(stage_end), self._limit - self._age))

    def _finish_at_limit(self) -> Ending | None:
        last, job = self._run.state, self._detector.job
        # Only a stride during which the pattern may have been as large as now can hide its return.
        reached = extent(last)
        gap = max((stride for stride, most in self._hidden_extents.items() if most >= reached), default=1)
        if gap > 2 * isqrt(self._limit) + 1:
            return None
        if ending := self._look_at_each(gap - 1):
            return self._within_limit(ending, last)
        growth = self._record.growth(self._start, last, job)
        if not (growth and growth.period) and (ending := self._detector.find_settling(last, due=True)):
            return self._within_limit(ending, last)
        if growth and self._confirm_growth and not growth_lasts(growth, self._start, last, job):
            growth = None
        return Ending(Outcome("undecided", growth=growth, limit=self._limit), last)

    def _look_at_each(self, generations: int) -> Ending | None:
        return next(filter(None, (self._advance(1) for _ in range(generations))), None)

    def _advance(self, stride: int) -> Ending | None:
        most = extent(self._run.state) + 2 * self._start.rule.reach * stride
        self._hidden_extents[stride] = max(self._hidden_extents.get(stride, 0), most)
        self._run.advance(stride)
        self._job.progress(min(self._age, self._limit), self._limit)
        return self._look()

    def _look(self) -> Ending | None:
        state = self._run.state
        self._record.add(state)
        return self._detector.find_cycle(state) or self._detector.find_settling(state, due=False)

    def _within_limit(self, ending: Ending, last: State | None = None) -> Ending:
        end = self._start.generation + self._limit
        if ending.state.generation + (ending.outcome.period or 0) <= end:
            return ending
        return Ending(Outcome("undecided", limit=self._limit), last or self._detector.replay.at(end))


def _power_of_two(most: int) -> int:
    return 1 << most.bit_length() - 1
