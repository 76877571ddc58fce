"""The one class of all rules that are given transition by transition."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from vitalife._geometry.orientations import SQUARE, UNCHANGED, Orientation
from vitalife._rules.circuit import Circuit
from vitalife._rules.decision_tree import CENTRE, FIVE_CELLS, NINE_CELLS, DecisionTree
from vitalife._rules.life_like.rule import LifeLike
from vitalife._rules.life_like.table import WINDOWS, tabulate
from vitalife._rules.protocol import ORIGIN, CellState, Neighbourhood, Place, Rule, States
from vitalife._rules.tables.legend_text import legend_lines
from vitalife._rules.tables.limits import never_cancelled
from vitalife._rules.tables.matching import Matcher
from vitalife._rules.tables.table import Table
from vitalife._rules.tables.table_text import table_lines
from vitalife._rules.tables.table_to_tree import TreeTooLargeError, tree_of
from vitalife._rules.tables.tree_text import tree_lines
from vitalife._support.cached import cached_property
from vitalife._support.text import Text

_ICONS = re.compile(r"^@ICONS.*\n(?:(?!@).*\n)*", re.MULTILINE)
#: Golly's trees cannot say that they are for hexagons, so a comment does.
HEXAGONAL_TREE = "# neighborhood:hexagonal"
#: Up to so many neighbourhoods, all are tried to find the symmetries.
_MOST_WINDOWS_TRIED = 2**18
#: A `Matcher` sorts the cells' neighbourhoods.
_EFFORT_WITHOUT_TREE = 200


@dataclass(frozen=True, repr=False, eq=False)
class TableRule(Rule):
    """Two are equal if they have the same name and do the same, however they are written and coloured."""

    name: str
    decisions: DecisionTree | Matcher
    cell_states: tuple[CellState, ...]
    neighbourhood: Neighbourhood = "moore"
    #: The .rule file that it was read from, if any.
    source: str = ""
    #: The transitions that the tree was made from, if any.
    table: Table | None = None
    #: Whether VITA knows it by its name alone.
    built_in: bool = False
    #: Whether Golly does.
    known_to_golly: bool = False

    @property
    def states(self) -> int:  # type: ignore[override]
        return self.decisions.states

    @property
    def legend(self) -> tuple[CellState, ...]:
        return self.cell_states

    def step(self, cells: States, place: Place = ORIGIN) -> States:
        return self.decisions.step(cells)

    @property
    def step_effort(self) -> float:  # type: ignore[override]
        return len(self.tree().order) / 2 if self.has_tree else _EFFORT_WITHOUT_TREE

    @property
    def has_tree(self) -> bool:  # type: ignore[override]
        return isinstance(self.decisions, DecisionTree)

    def tree(self) -> DecisionTree:
        return self.decisions if isinstance(self.decisions, DecisionTree) else super().tree()

    def explain(self, window: States, place: Place = ORIGIN) -> Text:
        if self.table:
            return self.table.explain(window)
        around = ", ".join(str(window[1 + y, 1 + x]) for x, y in self.neighbours)
        own, following = window[1, 1], self.step(window)[0, 0]
        return Text(
            f"With the neighbours {around} (in reading order), state {own} becomes {following}.",
            f"Mit den Nachbarn {around} (in Leserichtung) wird Zustand {own} zu {following}.",
        )

    @property
    def has_circuit(self) -> bool:  # type: ignore[override]
        return self.states == 2

    def circuit(self, transposed: bool = False) -> Circuit:
        return self._life_like.circuit(transposed) if self.has_circuit else super().circuit()

    @cached_property
    def _life_like(self) -> LifeLike:
        return life_like(self.decisions, self.neighbourhood)

    @cached_property
    def symmetries(self) -> frozenset[Orientation]:
        if self.states == 2:
            return self._life_like.symmetries
        declared = self.table.symmetries if self.table else frozenset([UNCHANGED])
        order = self.tree().order if self.has_tree and not self.hexagonal else ()
        if not order or self.states ** len(order) > _MOST_WINDOWS_TRIED:
            return declared
        results = self.tree().results(list(np.indices((self.states,) * len(order), np.uint8)))

        def is_unchanged(a: int, b: int, c: int, d: int) -> bool:
            axes = [order.index((a * x + b * y, c * x + d * y)) for x, y in order]
            return np.array_equal(results, results.transpose(axes))

        return frozenset(turn for turn in SQUARE if is_unchanged(*turn))

    @cached_property
    def file_text(self) -> str:
        """A .rule file that Golly and `parse_rule_file` read. It starts with `@RULE` and the name."""
        if self.source:
            return self.source
        if self.table:
            transitions = ["@TABLE", *table_lines(self.table)]
        else:
            transitions = ["@TREE", *[HEXAGONAL_TREE] * self.hexagonal, *tree_lines(self.tree())]
        return "\n".join([f"@RULE {self.name}", *transitions, *legend_lines(self.legend), ""])

    @cached_property
    def text_without_icons(self) -> str:
        """All of `file_text` that VITA uses."""
        return _ICONS.sub("", self.file_text)

    @property
    def text_for_vita(self) -> str | None:
        return None if self.built_in else self.text_without_icons

    @property
    def text_for_golly(self) -> str | None:
        return None if self.known_to_golly else self.file_text

    def __str__(self) -> str:
        return self.name

    def __hash__(self) -> int:
        return hash((self.name, self.states))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TableRule):
            return NotImplemented
        if (self.name, self.states, self.neighbourhood) != (other.name, other.states, other.neighbourhood):
            return False
        return self.decisions is other.decisions or self._does_the_same(other)

    def _does_the_same(self, other: "TableRule") -> bool:
        if not (self.has_tree and other.has_tree):
            return self.table == other.table
        ours, theirs = self.tree(), other.tree()
        if ours.order != theirs.order:
            return (nodes := self._comparable_nodes) is not None and nodes == other._comparable_nodes
        return np.array_equal(ours.nodes, theirs.nodes)

    @cached_property
    def _comparable_nodes(self) -> bytes | None:
        """In an order that both a table and a tree can be brought into: the centre, then Golly's."""
        if self.table is None:
            return _centre_first(self.tree()).nodes.tobytes()
        cells = FIVE_CELLS if self.neighbourhood == "von-neumann" else NINE_CELLS
        try:
            return tree_of(self.table, never_cancelled, cells[:-1]).nodes.tobytes()
        except TreeTooLargeError:
            return None

    def __reduce__(self) -> tuple[Any, ...]:
        """The functions that make a rule import this module, so they are taken by their names in pickles."""
        from vitalife import _pickled

        if self.built_in:
            return _pickled.built_in_table, (self.name,)
        return _pickled.parse_rule_file, (self.text_without_icons,)


def life_like(tree: DecisionTree | Matcher, neighbourhood: Neighbourhood) -> LifeLike:
    """The rule that does the same as a tree of two states."""
    windows = np.arange(WINDOWS)[:, None] >> np.arange(8, -1, -1) & 1
    lives = tree.step(windows.astype(np.uint8).reshape(-1, 3, 3)).ravel().tolist()
    return LifeLike(tabulate(lives.__getitem__), neighbourhood)


def _centre_first(tree: DecisionTree) -> DecisionTree:
    """The tree that asks for the centre first in place of last: a copy of the rest for each of its states."""
    *upper, last = tree.levels()
    copies = np.arange(tree.states, dtype=np.int32)[:, None, None]
    levels = [level + copies * size for level, size in zip(upper[:-1], tree.level_sizes[1:], strict=False)]
    levels = [copies, *levels, last.T[:, upper[-1]]]
    return DecisionTree.of_levels(
        (CENTRE, *tree.order[:-1]), [one.reshape(-1, tree.states) for one in levels]
    )
