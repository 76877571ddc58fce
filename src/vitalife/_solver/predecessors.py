"""Earlier generations of a world."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vitalife._cells import Bitmap, Cells, same
from vitalife._engines.run import evolve
from vitalife._geometry.grid import Grid
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._solver.formula import FALSE, Formula, Literals, constants
from vitalife._solver.lines import SearchLine, Solver, Solving
from vitalife._solver.portfolio import MOST_LINES, Limits, checked_seed, race
from vitalife._solver.thinning import thin
from vitalife._solver.transitions import add_step, require_room, require_solvable
from vitalife._support.errors import OutOfTimeError, VitaError
from vitalife._support.numbers import GENERATIONS, Whole, whole_number
from vitalife._support.steps import Steps
from vitalife._support.text import Text

MARGIN = Text("The margin", "Der Rand")
#: The empty cells around a pattern that a proof of a Garden of Eden takes into account.
_EDEN_MARGIN = 4
#: For each cell, in the search for a predecessor that keeps close to the pattern.
_NEARBY_CONFLICTS = 4


class PastSearch:
    """Along an infinite side, the earliest generation lies within `margin`; later ones may go beyond it."""

    def __init__(
        self,
        state: State,
        generations: Whole,
        margin: Whole,
        limits: Limits,
        fewest: bool = False,
        seed: Whole = 0,
        *,
        unlike: Sequence[Cells] = (),
        nearby: bool = True,
        thinned: bool = True,
    ) -> None:
        """`unlike` are pasts that are not wanted. `nearby` and `thinned` each spend time on fewer cells."""
        self._unlike, self._nearby, self._thinned = unlike, nearby, thinned
        self._state = state = state.live
        self._generations = whole_number(generations, GENERATIONS, 1)
        margin = whole_number(margin, MARGIN)
        require_solvable(state.rule)
        self._limits, self._fewest, self._seed = limits, fewest, checked_seed(seed)
        self._first_box = _box_around(state, margin)
        self._area = _box_around(state, margin + self._generations)
        self._lines = min(require_room(self._area.area * self._generations, limits.job), MOST_LINES)
        #: The best so far.
        self.found: State | None = None
        #: Whether it is proven that no predecessor within the bounds has fewer cells.
        self.has_fewest = False

    def steps(self) -> Steps[State | None]:
        """None if there is no predecessor within the bounds."""
        count = min(self._lines, self._limits.job.thread_count)
        try:
            yield from race(
                [self._line(self._seed * MOST_LINES + line) for line in range(count)], self._limits
            )
        except OutOfTimeError:
            if self.found is None:
                raise
        if self.found:
            job = replace(self._limits.job, progress=lambda *_: None)
            if not same(evolve(self.found, self._generations, job).cells, self._state.cells):
                raise RuntimeError("The solver's predecessor does not lead to the pattern.")
        return self.found

    def _line(self, seed: int) -> SearchLine:
        if self.found:
            return False
        state, formula = self._state, Formula()
        boxes = [state.grid.clip(self._first_box.grown(age)) for age in range(self._generations)]
        layers = [_free_within(formula, box, self._area) for box in boxes]
        solver = Solver(formula, seed)
        for cells in self._unlike:
            formula.add_any(np.where(cells.states(self._area), -layers[0], layers[0]).ravel())
        layers.append(constants(state.cells.states(self._area)))
        for age in range(self._generations):
            rule = state.phases[(state.generation - self._generations + age) % len(state.phases)]
            add_step(formula, rule, _with_seams(layers[age], state.grid), layers[age + 1])
            yield from solver.hand_over()
        is_near = self._nearby and (yield from self._solve_nearby(solver, layers[0], layers[-1]))
        if is_near or (yield from solver.solve()):
            self._keep(solver, layers[0])
            self.has_fewest = self._thinned and (
                yield from thin(solver, layers[0], [], lambda: self._keep(solver, layers[0]), self._fewest)
            )
        return True

    def _solve_nearby(self, solver: Solver, earliest: Literals, last: Literals) -> Solving[bool]:
        """Left to itself, the solver fills empty space with cells that crowd each other to death."""
        near = last
        for distance in range(1, self._generations + 2):
            near = sliding_window_view(_with_seams(near, self._state.grid), (3, 3)).max(axis=(2, 3))
            far = earliest[(near == FALSE) & (earliest != FALSE)]
            if distance >= self._generations and far.size:
                only_near = int(solver.formula.new())
                solver.formula.add(-only_near, -far)
                if (yield from solver.solve([only_near], _NEARBY_CONFLICTS * (near.size + 500))):
                    return True
        return False

    def _keep(self, solver: Solver, layer: Literals) -> None:
        state, cells = self._state, Bitmap.from_states(solver.values(layer), self._area.x, self._area.y)
        if self.found is None or cells.population < self.found.cells.population:
            # No generation is negative, but a flashing background must keep its beat.
            earlier = state.generation - self._generations
            self.found = State(cells, state.rule, state.grid, max(earlier, earlier % len(state.phases)))


def is_garden_of_eden(state: State, limits: Limits) -> Steps[bool]:
    """True if it is proven that nothing, of whatever size, comes before this world. False proves nothing.

    Along an infinite side, the cells around the pattern may become anything. If even then the pattern cannot
    arise, no margin would help.
    """
    state = state.live
    area, formula, proven = _box_around(state, _EDEN_MARGIN + 1), Formula(), False

    def line() -> SearchLine:
        nonlocal proven
        before, after = formula.new(area.height, area.width), constants(state.cells.states(area))
        asked = _free_within(Formula(), _box_around(state, _EDEN_MARGIN), area) != FALSE
        rule = state.phases[(state.generation - 1) % len(state.phases)]
        solver = Solver(formula, 0)
        add_step(formula, rule, _with_seams(before, state.grid), after, asked)
        proven = not (yield from solver.solve())
        return True

    try:
        require_room(area.area, limits.job)
        yield from race([line()], limits)
    except VitaError:  # Too large, or out of time.
        return False
    return proven


def _box_around(state: State, margin: int) -> Rect:
    return state.grid.clip((state.cells.bbox or Rect(0, 0, 1, 1)).grown(margin))


def _free_within(formula: Formula, box: Rect, area: Rect) -> Literals:
    layer = np.full((area.height, area.width), FALSE, np.int32)
    inner = box.shifted(-area.x, -area.y)
    layer[inner.y : inner.bottom, inner.x : inner.right] = formula.new(inner.height, inner.width)
    return layer


def _with_seams(layer: Literals, grid: Grid) -> Literals:
    """With a margin of one cell. Along an infinite side the rim is empty, so any edge will do there."""
    height, width = layer.shape
    padded = np.pad(layer, 1, constant_values=FALSE)
    if grid.kind != "infinite":
        outside, inside = replace(grid, width=width, height=height).seams()
        padded[outside[:, 1] + 1, outside[:, 0] + 1] = layer[inside[:, 1], inside[:, 0]]
    return padded
