"""What the built-in tables are written with."""

from collections.abc import Iterable, Sequence

from vitalife._rules.protocol import StateColour
from vitalife._rules.tables.legend_text import legend_of
from vitalife._rules.tables.limits import never_cancelled
from vitalife._rules.tables.rule import TableRule
from vitalife._rules.tables.table import LAYOUTS, StateSet, Table, Transition
from vitalife._rules.tables.table_to_tree import tree_of
from vitalife._support.text import Text


def one_of(states: Iterable[int]) -> StateSet:
    return sum(1 << state for state in set(states))


def transition(inputs: Sequence[StateSet], output: int, reason: Text) -> Transition:
    return Transition(0, "", tuple(inputs), output, {}, reason)


def built_in_rule(
    name: str,
    states: Sequence[tuple[Text, StateColour]],
    lines: Sequence[Transition],
    layout: str = "vonNeumann",
    symmetry: str = "none",
    known_to_golly: bool = False,
    signs: Sequence[str] = (),
) -> TableRule:
    table = Table(len(states), LAYOUTS[layout], symmetry, lines)
    return TableRule(
        name,
        tree_of(table, never_cancelled),
        tuple(
            state._replace(sign=signs[at]) if signs else state for at, state in enumerate(legend_of(states))
        ),
        table.layout.neighbourhood,
        table=table,
        built_in=True,
        known_to_golly=known_to_golly,
    )
