"""Still lifes, oscillators and spaceships to order."""

from math import inf

import numpy as np

from vitalife._cells import Bitmap, Points, States, same
from vitalife._engines.run import evolve
from vitalife._geometry.orientations import FALLING
from vitalife._model.state import State
from vitalife._solver.lines import SearchLine, Solving
from vitalife._solver.order import Order
from vitalife._solver.periodic_clauses import PeriodicClauses
from vitalife._solver.portfolio import MOST_LINES, Limits, checked_seed, race
from vitalife._solver.shapes import BoxShape, shapes_with
from vitalife._solver.thinning import thin
from vitalife._solver.transitions import require_room
from vitalife._support.errors import OutOfTimeError
from vitalife._support.numbers import Whole, whole_number
from vitalife._support.steps import Steps
from vitalife._support.text import Text

COUNT = Text("The number of patterns", "Die Zahl der Muster")
#: In the first round of several shapes, each gets so many conflicts, and in each further round more.
_FIRST_CONFLICTS, _GROWTH = 2000, 3
#: The boxes that are tried within a larger one.
_PLAIN_SIDES, _SYMMETRIC_SIDES = (4, 6, 8, 11), (7, 10, 16)


class PeriodicSearch:
    """One line searches the whole box. A second tries symmetric and smaller ones, which is much quicker
    wherever they hold a pattern. Further cores search the whole box in other ways."""

    def __init__(self, order: Order, limits: Limits, count: Whole = 1, seed: Whole = 0) -> None:
        self._order, self._limits, self._count = order, limits, whole_number(count, COUNT, 1)
        self._seed = checked_seed(seed)
        self._lines = min(require_room(order.cells_times_generations, limits.job), MOST_LINES)
        #: Checked by running, and distinct up to symmetry and phase.
        self.found: list[State] = []
        #: Each phase of all of those in each orientation.
        self._images: dict[tuple[int, bytes], States] = {}
        self._being_thinned: dict[PeriodicClauses, States] = {}

    def steps(self) -> Steps[list[State]]:
        """Fewer than `count` if it is proven that there are no more."""
        order = self._order
        if max(map(abs, order.shift)) > order.period:
            return []
        whole = list(shapes_with(order.symmetry, order.box, order.shift))
        seeds = range(self._seed * MOST_LINES, (self._seed + 1) * MOST_LINES)
        lines = [self._line(whole, seeds[0], True), self._line(self._guesses(whole), seeds[1], False)]
        lines += [self._line(whole, seed, True) for seed in seeds[2 : self._limits.job.thread_count]]
        try:
            yield from race(lines[: self._lines], self._limits)
        except OutOfTimeError:
            self._keep_unthinned()
            if len(self.found) < self._count:
                raise
        self._keep_unthinned()
        return self.found

    def _keep_unthinned(self) -> None:
        """An answer counts even if its line was ended, for lack of time or memory, while thinning it."""
        while self._being_thinned:
            self._keep(self._being_thinned.popitem()[1])

    def _guesses(self, whole: list[BoxShape]) -> list[BoxShape]:
        """The fewer cells to decide, the sooner."""
        order, (width, height) = self._order, self._order.box
        shapes: set[BoxShape] = set()
        for name in ["C1", "C2", "D2", "C4", "D4", "D8"] if order.symmetry == "C1" else [order.symmetry]:
            for side in _PLAIN_SIDES if name == "C1" else (*_SYMMETRIC_SIDES, max(width, height)):
                shapes.update(shapes_with(name, (min(side, width), min(side, height)), order.shift))
        if order.symmetry == "C1":
            shapes = {shape for shape in shapes if order.rule.symmetries.issuperset(shape.orientations)}
        if order.shift == (0, 0) and FALLING in order.rule.symmetries:
            shapes = {
                shape for shape in shapes if shape <= shape.transposed or shape.transposed not in shapes
            }
        return sorted(
            shapes.union(whole) if order.shift == (0, 0) and self._count == 1 else shapes.difference(whole),
            key=lambda shape: (shape.width * shape.height / (len(shape.orientations) + 1), shape),
        )

    def _line(self, shapes: list[BoxShape], seed: int, is_whole: bool) -> SearchLine:
        conflicts = _FIRST_CONFLICTS
        while shapes:
            undecided: list[BoxShape] = []
            for shape in shapes:
                if self._being_thinned and self._count == 1:
                    return False
                is_last = shape == shapes[-1] and not undecided
                is_exhausted = yield from self._search(shape, seed, inf if is_last else conflicts, is_whole)
                if len(self.found) >= self._count:
                    return True
                if not is_exhausted:
                    undecided.append(shape)
            shapes, conflicts = undecided, conflicts * _GROWTH
        return is_whole

    def _search(self, shape: BoxShape, seed: int, conflicts: float, is_whole: bool) -> Solving[bool]:
        """Whether the shape is proven to hold no further pattern."""
        clauses = PeriodicClauses(self._order, shape, seed)
        solver, excluded = clauses.solver, 0
        yield from clauses.set_up()
        # Leaving out copies speeds a proof, but slows the finding of an oscillator, where any copy would do.
        pruning = [clauses.without_copies] * (is_whole or any(self._order.shift) or self._count > 1)
        # A ship that ends its period within the box is preferred, and far quicker to find.
        for held in [[clauses.stays_inside]] + [[]] * (is_whole and any(self._order.shift)):
            while len(self.found) < self._count:
                for image in list(self._images.values())[excluded:]:
                    clauses.exclude(image)
                    excluded += 1
                status = yield from solver.solve([*pruning, *held], conflicts)
                if status is None:
                    return False
                if not status:
                    break
                yield from self._thin_and_keep(clauses, held)
        return True

    def _thin_and_keep(self, clauses: PeriodicClauses, held: list[int]) -> Solving[None]:
        def remember() -> None:
            self._being_thinned[clauses] = clauses.solver.values(clauses.first_phase)

        remember()
        yield from thin(clauses.solver, clauses.first_phase, held, remember)
        cells = self._being_thinned.pop(clauses)
        clauses.exclude(cells)
        self._keep(cells)

    def _keep(self, cells: States) -> None:
        order, state = self._order, State(Bitmap.from_states(cells), self._order.rule)
        if _key(_picture(state.cells.points()[0])) in self._images or len(self.found) >= self._count:
            return
        phases = self._checked_phases(state)
        self.found.append(state)
        for phase in phases[:: len(state.phases)] if self._count > 1 else []:
            for a, b, c, d in sorted(order.rule.symmetries):
                image = _picture(phase.cells.points()[0] @ np.array([[a, c], [b, d]]))
                self._images[_key(image)] = image

    def _checked_phases(self, state: State) -> list[State]:
        order, phases = self._order, [state]
        for _ in range(order.period):
            phases.append(evolve(phases[-1], 1, self._limits.job))
        periods = [(order.period, *order.shift), *order.shorter_periods()]
        repeats = [same(phases[age].cells, state.cells.shifted(dx, dy)) for age, dx, dy in periods]
        if not repeats[0] or any(repeats[1:]):
            raise RuntimeError("The solver's pattern does not have the period that was asked for.")
        return phases[:-1]


def _picture(points: Points) -> States:
    x, y = (points - points.min(axis=0)).T
    picture = np.zeros((y.max() + 1, x.max() + 1), np.uint8)
    picture[y, x] = 1
    return picture


def _key(picture: States) -> tuple[int, bytes]:
    return len(picture), picture.tobytes()
