"""A rule table: transitions of which the first that fits applies. Where none fits, a cell stays as it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import NamedTuple

from vitalife._geometry.orientations import HEXAGONAL, SQUARE, Orientation
from vitalife._rules.decision_tree import CENTRE, Offset
from vitalife._rules.protocol import Neighbourhood, States
from vitalife._rules.tables.limits import Check
from vitalife._support.text import Text, quoted

#: Bit s tells whether state s belongs to it.
StateSet = int

_N, _NE, _E, _SE, _S, _SW, _W, _NW = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
_LONGEST_LINE_SHOWN = 120


class Layout(NamedTuple):
    """One of the neighbourhoods that a table can have."""

    neighbourhood: Neighbourhood
    #: In the order of a transition's entries, which goes round the centre.
    neighbours: tuple[Offset, ...]
    #: For each symmetry's name: into how many equal turns it cuts the round, and whether it also mirrors.
    symmetries: dict[str, tuple[int, bool]]


def _symmetries(**others: tuple[int, bool]) -> dict[str, tuple[int, bool]]:
    return {"none": (1, False), **others, "permute": (1, False)}


_SQUARE = {"rotate4": (4, False), "rotate4reflect": (4, True), "reflect_horizontal": (1, True)}
LAYOUTS = {
    "vonNeumann": Layout("von-neumann", (_N, _E, _S, _W), _symmetries(**_SQUARE)),
    "Moore": Layout(
        "moore",
        (_N, _NE, _E, _SE, _S, _SW, _W, _NW),
        _symmetries(**_SQUARE, rotate8=(8, False), rotate8reflect=(8, True)),
    ),
    "hexagonal": Layout(
        "hexagonal",
        (_N, _E, _SE, _S, _W, _NW),
        _symmetries(rotate2=(2, False), rotate3=(3, False), rotate6=(6, False), rotate6reflect=(6, True)),
    ),
    "oneDimensional": Layout("von-neumann", (_W, _E), _symmetries(reflect=(2, False))),
}


@dataclass(frozen=True)
class Transition:
    """A transition as it is written. A variable that occurs twice is bound: it has one value throughout."""

    number: int = field(compare=False)
    text: str = field(compare=False)
    #: For the centre and each neighbour: its states, or the name of a bound variable.
    inputs: tuple[StateSet | str, ...]
    #: A state, or the name of a bound variable.
    output: int | str
    bound: dict[str, tuple[int, ...]]
    #: For a built-in table, which has no text to point to.
    reason: Text | None = None

    @property
    def cases(self) -> int:
        return prod(map(len, self.bound.values()))

    def written_out(self) -> Iterator[tuple[Sequence[StateSet], int]]:
        """The inputs and the output for all values of the bound variables.

        Under a symmetry two of them can fit the same cells, so the order matters. It is Golly's: the
        variable whose name sorts first changes fastest.
        """
        names = sorted(self.bound, reverse=True)
        for values in product(*(self.bound[name] for name in names)):
            value = dict(zip(names, values, strict=True))
            inputs = [1 << value[entry] if isinstance(entry, str) else entry for entry in self.inputs]
            yield inputs, value[self.output] if isinstance(self.output, str) else self.output


@dataclass(frozen=True)
class Table:
    states: int
    layout: Layout
    symmetry: str
    lines: Sequence[Transition]

    @property
    def permutes(self) -> bool:
        return self.symmetry == "permute"

    @property
    def arrangements(self) -> list[tuple[int, ...]]:
        """For each turn and mirror image: which of a transition's inputs each neighbour gets."""
        count = len(self.layout.neighbours)
        turns, mirrored = self.layout.symmetries[self.symmetry]
        return [
            tuple(1 + (start + direction * place) % count for place in range(count))
            for direction in (1, -1)[: 1 + mirrored]
            for start in range(0, count, count // turns)
        ]

    @property
    def symmetries(self) -> frozenset[Orientation]:
        """The turns and mirror images that the table declares."""
        places = {cell: place for place, cell in enumerate(self.layout.neighbours, 1)}

        def is_declared(a: int, b: int, c: int, d: int) -> bool:
            moved = tuple(places.get((a * x + b * y, c * x + d * y)) for x, y in places)
            return None not in moved if self.permutes else moved in self.arrangements

        lattice = HEXAGONAL if self.layout.neighbourhood == "hexagonal" else SQUARE
        return frozenset(turn for turn in lattice if is_declared(*turn))

    def written_out(self, check: Check) -> Iterator[tuple[Sequence[StateSet], int]]:
        """The inputs and the output of each line, for all values of its bound variables."""
        for line in self.lines:
            for case in line.written_out():
                check()
                yield case

    def line_for(self, window: States) -> Transition | None:
        """The line that applies to the middle one of 3x3 cells."""
        centre, *around = (1 << int(window[1 + y, 1 + x]) for x, y in (CENTRE, *self.layout.neighbours))
        arrangements = self.arrangements

        def fits(inputs: Sequence[StateSet]) -> bool:
            if self.permutes:
                return _fit_in_some_order(inputs[1:], around)
            return any(
                all(inputs[i] & cell for i, cell in zip(one, around, strict=True)) for one in arrangements
            )

        for line in self.lines:
            if any(inputs[0] & centre and fits(inputs) for inputs, _ in line.written_out()):
                return line
        return None

    def explain(self, window: States) -> Text:
        if line := self.line_for(window):
            shown = quoted(" ".join(line.text.split()), _LONGEST_LINE_SHOWN)
            return line.reason or Text(
                f"Line {line.number} of the table applies: {shown.en}.",
                f"Es gilt Zeile {line.number} der Tabelle: {shown.de}.",
            )
        return Text(
            "No line of the table fits, so the cell stays as it is.",
            "Keine Zeile der Tabelle passt, also bleibt die Zelle, wie sie ist.",
        )


def _fit_in_some_order(inputs: Sequence[StateSet], cells: Sequence[StateSet]) -> bool:
    unused = {tuple(sorted(inputs))}
    for cell in cells:
        unused = {rest[:i] + rest[i + 1 :] for rest in unused for i, entry in enumerate(rest) if entry & cell}
    return bool(unused)
