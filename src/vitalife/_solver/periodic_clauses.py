"""The clauses of a periodic pattern within one shape."""

import numpy as np

from vitalife._cells import States
from vitalife._geometry.orientations import LEFT_RIGHT, TOP_BOTTOM
from vitalife._solver.formula import FALSE, Formula, Literals
from vitalife._solver.lines import Solver, Solving
from vitalife._solver.order import Order
from vitalife._solver.shapes import BoxShape
from vitalife._solver.transitions import add_step

_MOST_LITERALS_TO_EXCLUDE = 20_000


class PeriodicClauses:
    def __init__(self, order: Order, shape: BoxShape, seed: int) -> None:
        self._order, self._shape, self._formula = order, shape, Formula()
        twins = shape.first_twins()
        distinct, places = np.unique(twins, return_inverse=True)
        self._phases = self._formula.new(order.period, len(distinct))[:, places.reshape(twins.shape)]
        self.first_phase: Literals = self._phases[0]
        self.solver = Solver(self._formula, seed)
        #: Assumptions. The first leaves out copies that are only shifted, mirrored or in another phase.
        #: Under the second, a ship is still within the box when it has come back.
        self.without_copies, self.stays_inside = map(int, self._formula.new(2))

    def set_up(self) -> Solving[None]:
        order, shape, formula = self._order, self._shape, self._formula
        phases = [*np.pad(self._phases, ((0, 0), (1, 1), (1, 1)), constant_values=FALSE)]
        dx, dy = order.shift
        phases.append(_shifted(phases[0], dx, dy))
        formula.add(-_shifted_out(phases[0], dx, dy))
        formula.add(-self.stays_inside, -_shifted_out(self.first_phase, dx, dy))
        # Under a rule that shares the symmetry, one cell of each set of twins says it all.
        twins = shape.first_twins(margin=1)
        is_needed = twins == np.arange(twins.size).reshape(twins.shape)
        is_needed |= not order.rule.symmetries.issuperset(shape.orientations)
        rules = order.rule.against_background
        for age in range(order.period):
            before = np.pad(phases[age], 1, constant_values=FALSE)
            add_step(formula, rules[age % len(rules)], before, phases[age + 1], is_needed)
            yield from self.solver.hand_over()
        formula.add_any(self.first_phase)
        for period, step_x, step_y in order.shorter_periods():
            first, later = (np.pad(phases[age], order.period, constant_values=FALSE) for age in (0, period))
            formula.add_unequal(_shifted(first, step_x, step_y), later)
        if order.population is not None and order.population < self.first_phase.size:
            formula.add(-formula.count(self.first_phase, order.population + 1)[-1])
        if not shape.orientations:
            self._leave_out_copies(np.stack(phases)[:, 1:-1, 1:-1])

    def _leave_out_copies(self, phases: Literals) -> None:
        """Some phase touches the top edge, and some the left one."""
        order, (dx, dy) = self._order, self._order.shift
        top, left = phases[:, 0, :], phases[:, :, 0]
        if dx == dy == 0 and order.population is None and order.rule.keeps_empty:
            top = top[:1]
        if dx == 0 and LEFT_RIGHT in order.rule.symmetries:
            top = top[:, : (top.shape[1] + 1) // 2]
        elif dy == 0 and TOP_BOTTOM in order.rule.symmetries:
            left = left[:, : (left.shape[1] + 1) // 2]
        for edge in (top, left):
            self._formula.add_any(edge, when=self.without_copies)

    def exclude(self, cells: States) -> None:
        """The first phase is not this picture. In a large box, that holds only near the top left corner."""
        (height, width), (rows, columns) = self.first_phase.shape, cells.shape
        places = [(y, x) for y in range(height - rows + 1) for x in range(width - columns + 1)]
        for y, x in sorted(places, key=sum)[: max(_MOST_LITERALS_TO_EXCLUDE // (height * width), 1)]:
            clause = self.first_phase.copy()
            clause[y : y + rows, x : x + columns][cells > 0] *= -1
            self._formula.add_any(clause)


def _shifted(layer: Literals, dx: int, dy: int) -> Literals:
    (height, width), margin = layer.shape, max(abs(dx), abs(dy))
    padded = np.pad(layer, margin, constant_values=FALSE)
    return padded[margin - dy : margin - dy + height, margin - dx : margin - dx + width]


def _shifted_out(layer: Literals, dx: int, dy: int) -> Literals:
    """The cells that a shift takes beyond the edges."""
    (height, width), (y, x) = layer.shape, np.indices(layer.shape)
    lost: Literals = layer[(x + dx < 0) | (x + dx >= width) | (y + dy < 0) | (y + dy >= height)]
    return lost
