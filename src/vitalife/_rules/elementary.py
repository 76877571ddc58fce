"""Wolfram's 256 elementary rules, which draw a row's history downwards.

An even rule is Golly's: a live cell stays, and an empty one is decided by the three cells above it.
Under an odd rule that would fill all empty space at once, so only the row below the newest one is computed.
No cell can tell by its neighbours which row that is, and so only `_engines/rows` runs odd rules.
"""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from vitalife._geometry.grid import Grid
from vitalife._geometry.orientations import LEFT_RIGHT, UNCHANGED, Orientation
from vitalife._rules.circuit import Circuit
from vitalife._rules.life_like.rule import LifeLike
from vitalife._rules.life_like.table import CENTRE, tabulate
from vitalife._rules.protocol import ALIVE, DEAD, ORIGIN, Place, Rule, States
from vitalife._support.errors import VitaError
from vitalife._support.text import Text

#: The left, middle and right cell of each case, in the order of textbooks and of the number's binary digits.
CASES = tuple((case >> 2, case >> 1 & 1, case & 1) for case in reversed(range(8)))


@dataclass(frozen=True, repr=False)
class Elementary(Rule):
    __module__ = "vitalife._pickled"

    number: int

    states = 2
    legend = (DEAD, ALIVE)
    one_dimensional = True

    def result(self, left: int, middle: int, right: int) -> int:
        """The cell below these three."""
        return self.number >> (4 * left + 2 * middle + right) & 1

    @property
    def keeps_empty(self) -> bool:
        return self.number % 2 == 0

    @property
    def is_local(self) -> bool:  # type: ignore[override]
        return self.keeps_empty

    @property
    def has_circuit(self) -> bool:  # type: ignore[override]
        return self.keeps_empty

    @property
    def runs_in_golly(self) -> bool:  # type: ignore[override]
        return self.keeps_empty

    @property
    def period(self) -> tuple[int, int, int]:  # type: ignore[override]
        """Under an odd rule, the generation's parity tells whether an empty row has been passed."""
        return 1, 1, 1 + self.number % 2

    @property
    def symmetries(self) -> frozenset[Orientation]:
        mirrored = all(self.result(*case) == self.result(*case[::-1]) for case in CASES)
        return frozenset([UNCHANGED, LEFT_RIGHT] if mirrored else [UNCHANGED])

    def phases_on(self, grid: Grid) -> tuple[Rule, ...]:
        if not (self.is_local or grid.plain):
            raise VitaError(
                f"{self} is an odd rule, so it needs a grid without a twist or a shift.",
                f"{self} ist eine ungerade Regel und braucht deshalb ein Gitter ohne Verdrehung oder "
                "Verschiebung.",
            )
        return (self,)

    def note_on(self, grid: Grid) -> Text | None:
        if self.keeps_empty or grid.width:
            return None
        return Text(
            f"{self} also fills the endless row far from the start. The picture shows only the cells that "
            "the start can reach. For whole rows, choose a grid such as box:201x100.",
            f"{self} füllt die endlose Zeile auch fern vom Anfang. Das Bild zeigt nur die Zellen, die der "
            "Anfang erreichen kann. Ganze Zeilen gibt es auf einem Gitter wie box:201x100.",
        )

    def step(self, cells: States, place: Place = ORIGIN) -> States:
        """Under an odd rule, this is true only of the row below the newest one."""
        above = cells[..., :-2, :]
        cases = 4 * above[..., :-2] + 2 * above[..., 1:-1] + above[..., 2:]
        following: States = cells[..., 1:-1, 1:-1] | (np.uint8(self.number) >> cases & 1).view(np.uint8)
        return following

    def explain(self, window: States, place: Place = ORIGIN) -> Text:
        if window[1, 1]:
            return Text("A cell that has been drawn stays.", "Eine gezeichnete Zelle bleibt stehen.")
        left, middle, right = window[0].tolist()
        case, result = (
            " ".join("□■"[cell] for cell in (left, middle, right)),
            self.result(left, middle, right),
        )
        return Text(
            f"Above this cell are {case}, for which rule {self.number} gives {'□■'[result]}.",
            f"Über dieser Zelle steht {case}, und dafür ergibt Regel {self.number} {'□■'[result]}.",
        )

    @property
    def in_place(self) -> LifeLike:
        """The rule under which each row is replaced by its own next generation."""
        return LifeLike(tabulate(lambda window: self.number >> (window >> 3 & 7) & 1))

    def circuit(self, transposed: bool = False) -> Circuit:
        return _as_life_like(self.number).circuit(transposed)

    def __str__(self) -> str:
        return f"W{self.number}"


@cache
def _as_life_like(number: int) -> LifeLike:
    return LifeLike(tabulate(lambda window: window & CENTRE or number >> (window >> 6) & 1))


def parse(text: str) -> Rule | None:
    match = re.fullmatch(r"(?:w|wolfram|rule|regel)[-_]?([0-9]+)", text, re.IGNORECASE)
    if match is None:
        return None
    if int(match[1]) > 255:
        raise VitaError(
            "One-dimensional rules have the numbers 0 to 255.",
            "Eindimensionale Regeln haben die Nummern 0 bis 255.",
        )
    return Elementary(int(match[1]))
