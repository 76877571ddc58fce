"""Exercises in predicting the next generation, under any rule and edges.

Printed links name an exercise by its number, so what a number gives must never change.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import States
from vitalife._lessons.boards import drawn, middle, with_edges
from vitalife._lessons.reasons import Reason, reason
from vitalife._model.placing import block_side
from vitalife._model.random_fields import random_cells
from vitalife._rules import LifeLike, Rule
from vitalife._rules.chance.rule import SPREADING, ChanceRule
from vitalife._rules.margolus import Margolus
from vitalife._rules.protocol import Place
from vitalife._support.errors import VitaError
from vitalife._support.numbers import whole_number
from vitalife._support.text import Text

#: Few cells in the middle, then more of them, then cells at the edges, then everything at once.
_DRAWINGS = (
    "..... ..... .OOO. ..... .....",
    "..... .OO.. .O... ..... .....",
    "...... ...... .OOOO. ...... ...... ......",
    "..... ..O.. .OOO. ..O.. .....",
    "...... ..O... ...O.. .OOO.. ...... ......",
    "...... ..OO.. .OO... ..O... ....O. ......",
    ".OOO.. ...... ...... ...... ...OO. ......",
    "OO...O ...... .....O O....O ...... O.....",
    "..O.... .OO..O. O...OO. O...... ...OO.O ..O.O.. ..O....",
    "O..OO..O .O....O. .OOO...O ....OO.. O...OOO. O.O..... ..OO..O. .O...OO.",
)
EXERCISES = len(_DRAWINGS)
#: Beyond the drawings come random boards.
LAST_EXERCISE = 999
MOST_REACH = 10
_CANDIDATES = 48
_MOST_SIDE = 16
_MOST_MARGIN = 2
_MOST_PENS = 8
_NOWHERE = -1
_OTHER_ROW = Reason(
    Text("Only the row below the newest one changes.", "Nur die Zeile unter der neuesten ändert sich."), ()
)


class Mistake(NamedTuple):
    #: Cells are counted row by row.
    at: int
    right: int
    reason: Text
    #: The cells of the board that this one looks at.
    neighbours: list[int]


class Exercise:
    def __init__(self, number: int, rule: Rule, edges: str) -> None:
        number = whole_number(number, Text("The exercise", "Die Nummer der Übung"), 1, LAST_EXERCISE)
        if rule.reach > MOST_REACH:
            raise VitaError(
                f"This rule looks {rule.reach} cells far. Exercises go up to {MOST_REACH}.",
                f"Diese Regel schaut {rule.reach} Zellen weit. Übungen gibt es nur bis {MOST_REACH}.",
            )
        self.rule = rule
        drawing = drawn(_DRAWINGS[min(number, EXERCISES) - 1])
        side = max(min(len(drawing) + 2 * (rule.reach - 1), _MOST_SIDE), rule.shortest_side)
        side += side % block_side(rule)
        width, height = (side + min(number, EXERCISES) // 2, 2) if rule.one_dimensional else (side, side)
        self.grid = with_edges(edges, width, height)
        phases = rule.phases_on(self.grid)
        # Where empty space fills, the board is a window on cells that are really all empty.
        self._step_rule = phases[0] if self.grid.rect or rule.keeps_empty else rule
        # Along an endless side there is room for what is born outside the drawing.
        margin = min(rule.reach, _MOST_MARGIN)
        self.rect = self.grid.clip(middle(width, height).grown(margin))
        self._padding = [
            (0, length - drawn_length) if length else (margin, margin)
            for length, drawn_length in ((self.grid.height, height), (self.grid.width, width))
        ]
        self._ring = self._places_with_ring()
        if number <= EXERCISES and isinstance(rule, LifeLike) and rule.states == 2:
            self.start = np.pad(drawing, self._padding)
        else:
            self.start = self._chosen_start(number, width, height)

    @property
    def blocks(self) -> tuple[int, int] | None:
        """Under a rule of 2x2 blocks, the first column and row at which one begins."""
        return (self.rect.x % 2, self.rect.y % 2) if isinstance(self.rule, Margolus) else None

    @property
    def pens(self) -> list[int]:
        """The states that a pupil may mark: all if they are few, else those that occur."""
        if self.rule.states <= _MOST_PENS:
            return list(range(1, self.rule.states))
        return sorted({1, *self.start.ravel().tolist(), *self.solution.ravel().tolist()} - {0})

    @property
    def solution(self) -> States:
        return self._after(self.start)

    def mistakes(self, answer: States) -> list[Mistake]:
        solution, found = self.solution, []
        ringed, side = self._ringed(self.start), 2 * self.rule.reach + 1
        for y, x in np.argwhere(answer != solution).tolist():
            window, right = np.s_[y : y + side, x : x + side], int(solution[y, x])
            if _is_possible(self.rule, ringed[window], int(answer[y, x])):
                continue
            if self.rule.is_local or y == self._new_row:
                why = reason(self._step_rule, ringed[window], right, Place(self.rect.x + x, self.rect.y + y))
            else:
                why = _OTHER_ROW
            places = {int(self._ring[window][dy + side // 2, dx + side // 2]) for dx, dy in why.neighbours}
            found.append(Mistake(y * self.rect.width + x, right, why.text, sorted(places - {_NOWHERE})))
        return found

    def _places_with_ring(self) -> NDArray[np.int64]:
        """The number of the cell that stands at each place of the board, and up to `reach` beyond it."""
        reach, rect, grid = self.rule.reach, self.rect, self.grid
        places = np.arange(rect.area, dtype=np.int64).reshape(rect.height, rect.width)
        if not grid.rect and grid.kind == "torus":
            tube = np.pad(places, [(reach, reach), (0, 0)], "wrap")
            return np.pad(tube, [(0, 0), (reach, reach)], constant_values=_NOWHERE)
        ring = np.pad(places, reach, constant_values=_NOWHERE)
        if grid.rect:
            outside, inside = grid.seams(reach)
            ring[outside[:, 1] + reach, outside[:, 0] + reach] = places[inside[:, 1], inside[:, 0]]
        return ring

    def _ringed(self, states: States) -> States:
        return np.where(self._ring == _NOWHERE, np.uint8(0), states.ravel()[self._ring])

    def _after(self, states: States) -> States:
        following = self._step_rule.step(self._ringed(states), Place(self.rect.x, self.rect.y))
        if self.rule.is_local:
            return following
        return np.where(np.arange(self.rect.height)[:, None] == self._new_row, following, states)

    @property
    def _new_row(self) -> int:
        """Under a one-dimensional rule."""
        return self._padding[0][0] + 1

    def _chosen_start(self, number: int, width: int, height: int) -> States:
        """Of some random boards, one with several kinds of change, and more changes the later it comes."""
        level = min(number, EXERCISES)
        # Early exercises keep away from the edges.
        border = int(level <= EXERCISES // 2)
        rows = (0, 1) if self.rule.one_dimensional else (border, border)
        inner = middle(width - 2 * border, height - sum(rows))

        def candidate(index: int) -> States:
            states = random_cells(inner, 0.2 + 0.1 * (index % 6), f"exercise {number}/{index}").states(inner)
            for y, x in np.argwhere(states).tolist():
                # Low states are the commonest, since most rules count state 1.
                choices = min(self.rule.states - 1, 1 + (x + 2 * y + index) % 4 * (1 + index % 3))
                states[y, x] = 1 + (7 * x * x + 3 * y + 5 * x * y + index + number) % 11 % choices
            return np.pad(np.pad(states, [rows, (border, border)]), self._padding)

        def flaws(start: States) -> tuple[bool, int, int]:
            following = self._after(start)
            changes = start != following
            kinds = set(zip(start[changes].tolist(), following[changes].tolist(), strict=True))
            work = np.count_nonzero(changes | (following > 0))
            return not start.any(), -min(len(kinds), self.rule.states, 4), abs(int(work) - 3 * level - 2)

        return min(map(candidate, range(_CANDIDATES)), key=flaws)


def _is_possible(rule: Rule, window: States, answer: int) -> bool:
    """Whether chance decides about this cell, and the answer is one of its two results."""
    if not isinstance(rule, ChanceRule):
        return False
    own = int(window[1, 1])
    spreading = sum(int(window[1 + dy, 1 + dx]) == SPREADING for dx, dy in rule.neighbours)
    return 0 < rule.chance_of_change(own, spreading) < 1 and answer in (own, rule.successors[own])
