"""A Larger than Life rule."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vitalife._geometry.orientations import Orientation
from vitalife._geometry.rect import Rect
from vitalife._rules import dying
from vitalife._rules.larger_than_life import intervals, summing, wording
from vitalife._rules.larger_than_life.intervals import Intervals
from vitalife._rules.larger_than_life.windows import Window
from vitalife._rules.protocol import ORIGIN, CellState, Neighbourhood, Place, Rule, States
from vitalife._support.cached import cached_property
from vitalife._support.text import Text

#: With more intervals than this, a table is faster than comparing with each.
_MOST_COMPARISONS = 8
#: What a step of Life costs, in the units of `SumPlan.cost`.
_OPERATIONS_UNDER_LIFE = 6


@dataclass(frozen=True, repr=False)
class LargerThanLife(Rule):
    """Rules that do the same are equal, in whichever notation they were written."""

    __module__ = "vitalife._pickled"

    window: Window
    #: The sums over the window at which an empty cell is born, and those at which a live one survives.
    births: Intervals
    survivals: Intervals
    #: Above 2 there are dying states, as under Generations.
    states: int = 2
    #: What each state is worth in a sum. Without them, state 1 is worth 1 and all others nothing.
    state_weights: tuple[int, ...] = ()
    #: On triangles: the parity of x + y of those that point down.
    parity: int = 0
    #: Golly's canonical text, and how much a live cell's count in that text lies above its sum.
    text: str = field(default="", compare=False)
    count_above_sum: int = field(default=0, compare=False)

    sums_a_window = True

    @cached_property
    def reach(self) -> int:  # type: ignore[override]
        return self.window.reach

    @property
    def neighbourhood(self) -> Neighbourhood:  # type: ignore[override]
        if self.window.lattice == "hexagons":
            return "hexagonal"
        return "von-neumann" if self.window.letter == "N" else "moore"

    @property
    def triangular(self) -> bool:  # type: ignore[override]
        return self.window.lattice == "triangles"

    @property
    def period(self) -> tuple[int, int, int]:  # type: ignore[override]
        return (2, 2, 1) if self.triangular else (1, 1, 1)

    @cached_property
    def symmetries(self) -> frozenset[Orientation]:
        return self.window.symmetries

    @cached_property
    def neighbours(self) -> tuple[tuple[int, int], ...]:
        return self.neighbours_at(0, 0)

    def neighbours_at(self, x: int, y: int) -> tuple[tuple[int, int], ...]:
        """On triangles they depend on which way the cell points."""
        places = np.argwhere(self.weights_at(x, y)) - self.reach
        return tuple((dx, dy) for dy, dx in places.tolist() if dx or dy)

    @cached_property
    def legend(self) -> tuple[CellState, ...]:
        return dying.legend(self.states)

    def points_down(self, x: int, y: int) -> bool:
        return (x + y) % 2 == self.parity

    def weights_at(self, x: int, y: int) -> NDArray[np.int16]:
        """The window of this cell, as `[reach + dy, reach + dx]`."""
        return self.window.weights[:: -1 if self.triangular and not self.points_down(x, y) else 1]

    @cached_property
    def sum_limits(self) -> tuple[int, int]:
        """No window has a sum beyond these."""
        (least, most), heaviest = self.window.sums, max(self.state_weights, default=1)
        return least * heaviest, most * heaviest

    @cached_property
    def sum_bits(self) -> int:
        """The size of an integer that tells all sums apart."""
        return 16 if self.sum_limits[1] - self.sum_limits[0] < 1 << 16 else 32

    @cached_property
    def step_effort(self) -> float:  # type: ignore[override]
        operations = sum(plan.cost for plan in summing.plans(self.window)) + len(self.births + self.survivals)
        return operations * self.sum_bits / 16 / _OPERATIONS_UNDER_LIFE

    @cached_property
    def growth(self) -> tuple[int, int]:
        """How many columns, and how many rows, a pattern can gain on one side in a generation."""
        fewest = self.births[0][0] if self.births else self.sum_limits[1] + 1
        if fewest <= 0 or (self.state_weights and self.state_weights[0]):
            return self.reach, self.reach
        heaviest, weights = max(self.state_weights, default=1), self.window.weights.clip(min=0)

        def along(lines: NDArray[np.int64]) -> int:
            # A cell far outside sees the pattern with only the outermost lines of its window.
            seen = np.maximum(lines.cumsum(), lines[::-1].cumsum())[: self.reach] * heaviest
            return int(np.count_nonzero(seen >= fewest))

        return along(weights.sum(axis=0, dtype=np.int64)), along(weights.sum(axis=1, dtype=np.int64))

    def values(self, cells: States) -> States:
        """What each cell is worth in a sum."""
        if self.state_weights:
            return np.array(self.state_weights, np.uint8).take(cells)
        return np.equal(cells, 1).view(np.uint8)

    def _sums_above_least(self, cells: States, place: Place) -> NDArray[Any]:
        values, kind = self.values(cells), np.uint16 if self.sum_bits == 16 else np.uint32
        sums, *upward = (
            summing.window_sums(values, plan, self.reach, kind) for plan in summing.plans(self.window)
        )
        if upward:
            first = int(self.points_down(place.x, place.y))
            for row in (0, 1):
                part = np.s_[..., row::2, (first + row) % 2 :: 2]
                sums[part] = upward[0][part]
        if self.sum_limits[0]:
            sums += kind(-self.sum_limits[0])
        return sums

    def counts(self, cells: States, place: Place = ORIGIN) -> NDArray[np.int32]:
        """For each cell that `step` computes, the number that the rule's text compares with its B and S."""
        own = cells[..., self.reach : -self.reach, self.reach : -self.reach]
        counts = self._sums_above_least(cells, place).astype(np.int32) + self.sum_limits[0]
        counts[own == 1] += self.count_above_sum
        return counts

    @property
    def survival_counts(self) -> Intervals:
        """In the numbers of `counts`. Those of birth are `births`."""
        return intervals.shifted(self.survivals, self.count_above_sum)

    def step(self, cells: States, place: Place = ORIGIN) -> States:
        own = cells[..., self.reach : -self.reach, self.reach : -self.reach]
        sums, (least, most) = self._sums_above_least(cells, place), self.sum_limits
        born, survives = (
            _are_in(sums, intervals.shifted(wanted, -least), most - least)
            for wanted in (self.births, self.survivals)
        )
        lives = (born & (own == 0) | survives & (own == 1)).view(np.uint8)
        return lives if self.states == 2 else dying.aged(own, lives, self.states)

    def explain(self, window: States, place: Place = ORIGIN) -> Text | None:
        own, count = int(window[self.reach, self.reach]), int(self.counts(window, place)[0, 0])
        return wording.explanation(
            self.window,
            own,
            count,
            self.survival_counts if own else self.births,
            self.count_above_sum + self.window.own_weight > 0,
        )

    @property
    def empty_sum(self) -> int:
        """That of an empty window."""
        return (self.state_weights or (0, 1))[0] * sum(self.window.sums)

    @cached_property
    def keeps_empty(self) -> bool:
        return not intervals.contains(self.births, self.empty_sum)

    @cached_property
    def against_background(self) -> tuple[Rule, ...]:
        """As for Life-like rules: a background that would stay alive is alive from the start."""
        if self.keeps_empty or self.states > 2:
            return super().against_background

        def negated(counts: Intervals) -> Intervals:
            return intervals.others(counts, *self.sum_limits)

        full_sum = (self.state_weights or (0, 1))[1] * sum(self.window.sums)
        # A window's sum, and its sum with live and empty cells swapped, add up to an empty and a full one's.
        births, survivals = (
            intervals.within(intervals.subtracted_from(counts, self.empty_sum + full_sum), *self.sum_limits)
            for counts in (self.survivals, self.births)
        )
        if intervals.contains(self.survivals, full_sum):
            return (replace(self, births=negated(births), survivals=negated(survivals)),)
        return (
            replace(self, births=negated(self.births), survivals=negated(self.survivals)),
            replace(self, births=births, survivals=survivals),
        )

    def on_finite_grid(self, rect: Rect) -> "LargerThanLife":
        """As in Golly, the grid's top left triangle points down."""
        parity = (rect.x + rect.y) % 2 if self.triangular else 0
        return self if parity == self.parity else replace(self, parity=parity)

    @property
    def shortest_side(self) -> int:  # type: ignore[override]
        return 2 * self.reach

    def __str__(self) -> str:
        return self.text


def _are_in(sums: NDArray[Any], wanted: Intervals, most: int) -> NDArray[np.bool_]:
    if len(wanted) > _MOST_COMPARISONS:
        table = np.zeros(most + 1, np.bool_)
        for low, high in wanted:
            table[low : high + 1] = True
        return table.take(sums)
    found = np.zeros(sums.shape, np.bool_)
    for low, high in wanted:
        found |= sums - low <= high - low  # Lower sums wrap around.
    return found
