"""The choice between HashLife and going generation by generation, on the infinite grid.

Nobody can tell beforehand whether HashLife will be a million times faster or ten times slower, so both
run in turns. Each turn goes to the one that is short of its share of the time, and the shares follow
from the speeds they have shown. The one in front supplies the cells.
"""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from time import perf_counter

from vitalife._cells import Cells, Tree, as_tree
from vitalife._engines import costs, loading
from vitalife._engines.protocol import Engine
from vitalife._engines.stepwise import Stepwise, tiles_can_run
from vitalife._errors import VitaError
from vitalife._job import Job
from vitalife._state import State

_SHORTEST_TURN = 5e-4
#: A world is regular if its squares of 16x16 cells occur this often on average.
_REGULAR = 8
#: HashLife must compute each distinct square for at least this many generations to profit from repetition.
_GENERATIONS_PER_SQUARE = 4
#: The most that skipping settled tiles is expected to save.
_SLEEPING_GAIN = 30


class _Runner:
    """One side of the race. Its engine starts at its first turn, from wherever the race then stands."""

    def __init__(self, start: Callable[[State], Engine]) -> None:
        self.start = start
        self.engine: Engine | None = None
        self.position = 0
        self.spent = 0.0
        self.failure: VitaError | None = None
        # Generations and seconds, fading so that the speed is the recent one.
        self._generations = self._seconds = 0.0

    def record(self, generations: int, seconds: float) -> None:
        self.position += generations
        self.spent += seconds
        kept = max(0.0, 1 - 2 * seconds / self.spent) if seconds else 1.0
        self._generations = kept * self._generations + costs.capped(generations)
        self._seconds = kept * self._seconds + seconds

    def seconds_to(self, goal: int) -> float:
        return (
            costs.capped(goal - self.position) * self._seconds / self._generations
            if self._generations
            else inf
        )


class Race:
    def __init__(self, state: State, job: Job) -> None:
        self._state, self._position, self._ahead = state, 0, 0
        self._outer_job, self._preparing = job, 0.0
        own_job = replace(job, prepared=self._prepared)
        self._stepwise = _Runner(lambda start: Stepwise(start, own_job))
        self._hashlife = _Runner(lambda start: loading.start("hashlife", start, own_job))
        self._leader = self._stepwise
        #: Distinct and all occupied squares, once counted.
        self._squares: tuple[int, int] | None = None
        self._next_review = 0.05

    def _prepared(self, seconds: float) -> None:
        self._preparing += seconds
        self._outer_job.prepared(seconds)

    def cells(self) -> Cells:
        if self._ahead and self._leader.engine:
            self._state, self._ahead = self._state.after(self._ahead, self._leader.engine.cells()), 0
        return self._state.cells

    def advance(self, generations: int, seconds: float) -> int:
        before, deadline = self._position, perf_counter() + seconds
        goal = before + generations
        while True:
            runner, contested = self._whose_turn(goal)
            length = max(_SHORTEST_TURN, (self._stepwise.spent + self._hashlife.spent) / 16)
            self._take_turn(runner, goal, min(length if contested else 8 * length, deadline - perf_counter()))
            if self._position == goal or perf_counter() >= deadline:
                return self._position - before

    def _take_turn(self, runner: _Runner, goal: int, seconds: float) -> None:
        other = self._hashlife if runner is self._stepwise else self._stepwise
        try:
            if runner.engine is None:
                self.cells()
                runner.engine, runner.position = runner.start(self._state), self._position
            started, self._preparing = perf_counter(), 0.0
            done = runner.engine.advance(goal - runner.position, max(seconds, 0.0))
        except VitaError as error:
            # Out of memory; the other may need less.
            if other.failure:
                raise
            if runner is self._leader:
                self.cells()
            runner.failure, runner.engine = error, None
            return
        runner.record(done, max(perf_counter() - started - self._preparing, 1e-7))
        if runner.position > self._position:
            self._ahead += runner.position - self._position
            self._leader, self._position = runner, runner.position
        self._review()

    def _review(self) -> None:
        """Each time the race has lasted four times as long, the one behind may start again from the front."""
        spent = self._stepwise.spent + self._hashlife.spent
        if spent >= self._next_review:
            self._next_review, self._squares = 4 * spent, None
            for runner in (self._stepwise, self._hashlife):
                if runner.position < self._position / 2:
                    runner.engine = None

    def _count_squares(self) -> tuple[int, int]:
        if self._squares is None:
            # A HashLife in front is not interrupted for this: its world stays about as regular as it was.
            tree = as_tree(self._state.cells if self._leader is self._hashlife else self.cells())
            self._squares = (tree.leaves.shape[1], tree.leaf_count)
        return self._squares

    def _whose_turn(self, goal: int) -> tuple[_Runner, bool]:
        """Who runs next, and whether the other is in the race too."""
        stepwise, hashlife = self._stepwise, self._hashlife
        if hashlife.failure:
            return stepwise, False
        if stepwise.failure or (stepwise.engine is None and not self._stepwise_may_start(goal)):
            return hashlife, False
        if stepwise.spent == 0 or not self._hashlife_may_run(goal):
            return stepwise, stepwise.spent == 0
        left = stepwise.seconds_to(goal)
        if hashlife.seconds_to(goal) < left:
            share = 0.98
        elif hashlife.spent > (stepwise.spent + left) / 2:
            share = 0.05
        else:
            # HashLife gathers speed, so it gets its chance the sooner the longer the other way is.
            odds = min(left / (8 * (stepwise.spent + hashlife.spent)), 50 if self._leader is hashlife else 1)
            share = max(0.3, odds / (1 + odds))
        return (hashlife if hashlife.spent < share * (stepwise.spent + hashlife.spent) else stepwise), True

    def _hashlife_may_run(self, goal: int) -> bool:
        if self._hashlife.engine:
            return True
        left = self._stepwise.seconds_to(goal)
        counting = 20 * costs.on_dense(self._state, 1).conversion if self._squares is None else 0.0
        if left < max(loading.barrier("hashlife", self._state), 4 * _SHORTEST_TURN, min(counting, 0.1)):
            return False
        distinct, occupied = self._count_squares()
        repetition = max(1, occupied // (_REGULAR * distinct))
        return (goal - self._position) * repetition > _GENERATIONS_PER_SQUARE * distinct

    def _stepwise_may_start(self, goal: int) -> bool:
        """Not on a regular world that would take it far longer than the race has lasted, even to unfold."""
        state = self._state
        if not tiles_can_run(state):
            return False
        if (
            self._hashlife.engine is None
            and not isinstance(state.cells, Tree)
            and goal - self._position < 1 << 16
        ):
            return True
        distinct, occupied = self._count_squares()
        if distinct > 1000 and occupied < _REGULAR * distinct:
            return True
        cost = costs.on_tiles(state, False)
        at_best = cost.conversion + costs.capped(goal - self._position) * cost.per_generation / _SLEEPING_GAIN
        return at_best < 4 * self._hashlife.spent + 0.02 + loading.barrier("hashlife", state)
