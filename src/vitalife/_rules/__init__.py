"""Rules: what every rule can be asked, one module for each family, and the circuits that engines run.

protocol      `Rule`, which is all that the other packages know of a rule
life_like/    Life, its relatives on 3x3 cells, and Generations
two_colours   such a rule with two colours of live cells
marked        such a rule with the marks of History or Super
investigator  such a rule with cells that act on it
more_states   what the last two share
wireworld     WireWorld
elementary    the 256 one-dimensional rules
margolus      blocks of 2x2 cells
chance/       the forest fire and the epidemic
larger_than_life/  birth and survival by counts over wide neighbourhoods
tables/       rule tables and trees: from files, from functions, and built in
dying         the dying states of Generations and Larger than Life

parsing       from a text to a rule
families      the readers of all notations but Life's
lookup/       finding a rule's file by its name or path
names         the well-known rules that are offered by name, and looking up a name
other_names   further names that are understood

network       gates and wires
adders        counting with gates
circuit       a rule's gates, cut into the two stages that engines run
stored_networks  gates that took a search, in the user's cache folder
decision_tree a rule as questions about one cell after another
"""

from collections.abc import Callable

from vitalife._rules.life_like.rule import LIFE, LifeLike
from vitalife._rules.parsing import GivenRule, RuleSetting, parse_rule
from vitalife._rules.protocol import CellState, Rule
from vitalife._rules.two_colours import coloured, takes_colours

__all__ = [
    "LIFE",
    "CellState",
    "GivenRule",
    "LifeLike",
    "Rule",
    "RuleSetting",
    "coloured",
    "parse_rule",
    "takes_colours",
]


def from_function(
    f: Callable[[int, tuple[int, ...]], int], states: int = 2, neighbourhood: str = "moore"
) -> Rule:
    """The rule under which a cell becomes `f(cell, neighbours)`, with the neighbours in reading order.

    `neighbourhood` is "moore", "von-neumann" or "hexagonal". `f` is called now for every case, and never
    again, so worlds under the rule are saved, pickled and shared without it.
    """
    from vitalife._rules.tables.from_function import rule_from_function

    return rule_from_function(f, states, neighbourhood)


Rule.from_function = staticmethod(from_function)
