"""Reading a rule from its text."""

import re
from dataclasses import dataclass

from vitalife._errors import VitaError
from vitalife._grid import Grid
from vitalife._rules.rule import Neighbourhood, Rule
from vitalife._text import quoted


@dataclass(frozen=True)
class RuleSetting:
    """All that a rule's text can say."""

    rule: Rule
    #: From a suffix such as `:T40,40`.
    grid: Grid | None = None
    #: 2 for `Immigration`.
    colours: int = 1


def parse_rule(text: str | Rule) -> RuleSetting:
    if isinstance(text, Rule):
        return RuleSetting(text)
    match = re.fullmatch(r"B(\d*)/S(\d*)([VH]?)(?::([TP])(\d+),(\d+))?", text.upper())
    if not match:
        shown = quoted(text)
        raise VitaError(f"Unknown rule {shown.en}.", f"Unbekannte Regel {shown.de}.")
    letters: dict[str, Neighbourhood] = {"": "moore", "V": "von-neumann", "H": "hexagonal"}
    rule = Rule.totalistic(set(map(int, match[1])), set(map(int, match[2])), letters[match[3]])
    grid = Grid("torus" if match[4] == "T" else "box", int(match[5]), int(match[6])) if match[4] else None
    return RuleSetting(rule, grid)
