"""The readers of all notations but that of Life and its relatives, which is tried first."""

from collections.abc import Callable

from vitalife._rules import elementary, margolus, wireworld
from vitalife._rules.chance import notation as chance
from vitalife._rules.larger_than_life import is_larger_than_life
from vitalife._rules.protocol import Rule
from vitalife._rules.tables import built_in


def _larger_than_life(text: str) -> Rule | None:
    if not is_larger_than_life(text):
        return None
    from vitalife._rules.larger_than_life.notation import parse

    return parse(text)


#: Each gets a text without blanks, and returns None if that is not in its notation.
FAMILIES: list[Callable[[str], Rule | None]] = [
    elementary.parse,
    margolus.parse,
    chance.parse,
    wireworld.parse,
    _larger_than_life,
    built_in.parse,
]
