"""The names of well-known rules."""

import re
from functools import cache
from typing import NamedTuple

from vitalife._rules.other_names import OTHER_NAMES
from vitalife._support.text import Text


class NamedRule(NamedTuple):
    name: Text
    rule: str


def _named(rule: str, en: str, de: str = "") -> NamedRule:
    return NamedRule(Text(en, de or en), rule)


NAMED_RULES = (
    _named("B3/S23", "Life", "Spiel des Lebens"),
    _named("B1357/S1357", "Copy rule", "Kopierregel"),
    _named("B36/S23", "HighLife"),
    _named("B2/S", "Seeds", "Samen"),
    _named("B3678/S34678", "Day & Night", "Tag und Nacht"),
    _named("B3/S012345678", "Life without Death", "Leben ohne Tod"),
    _named("B3/S12345", "Maze", "Labyrinth"),
    _named("B3/S1234", "Mazectric"),
    _named("B3/S45678", "Coral", "Koralle"),
    _named("B34/S34", "34 Life"),
    _named("B36/S125", "2x2"),
    _named("B368/S245", "Morley"),
    _named("B357/S1358", "Amoeba", "Amöbe"),
    _named("B35678/S5678", "Diamoeba", "Diamöbe"),
    _named("B4678/S35678", "Anneal"),
    _named("B5678/S45678", "Vote", "Abstimmung"),
    _named("B345/S4567", "Assimilation"),
    _named("B378/S235678", "Coagulations", "Gerinnung"),
    _named("B3678/S235678", "Stains", "Flecken"),
    _named("B45678/S2345", "Walled Cities", "Stadtmauern"),
    _named("B234/S", "Serviettes", "Servietten"),
    _named("B1/S1", "Gnarl"),
    _named("B1357/S02468", "Fredkin"),
    _named("B2/S0", "Live Free or Die"),
    _named("B3/S12", "Flock", "Schwarm"),
    _named("B345/S5", "Long Life"),
    _named("B3/S023", "DotLife"),
    _named("B37/S23", "DryLife"),
    _named("B3/S238", "EightLife"),
    _named("B38/S23", "Pedestrian Life"),
    _named("B38/S238", "HoneyLife"),
    _named("B368/S238", "LowDeath"),
    _named("B357/S238", "Pseudo Life"),
    _named("B0123478/S01234678", "AntiLife"),
    _named("B2/S34H", "Hexagonal Life", "Sechseck-Leben"),
    _named("B3/S2-i34q", "tlife"),
    _named("B2-a/S12", "Just Friends"),
    _named("B2/S/C3", "Brian's Brain", "Brians Gehirn"),
    _named("B2/S345/C4", "Star Wars"),
    _named("B34/S12/C3", "Frogs", "Frösche"),
    _named("B378/S124567/C4", "Caterpillars", "Raupen"),
    _named("B26/S345/C5", "Transers"),
    _named("B45678/S12345/C8", "Lava"),
    _named("B13/S2/C21", "Fireworks", "Feuerwerk"),
    _named("B34678/S234/C24", "Bloomerang"),
    _named("WireWorld", "WireWorld"),
)

#: Names that mean other rules in LifeViewer. A file that has one gets a note.
_DISPUTED_NAMES = ("HexLife",)
_KEY_LETTERS = str.maketrans({"ö": "oe"} | dict.fromkeys("_'’&", ""))


def spellings() -> dict[str, str]:
    """The rule of every name."""
    names = {name: rule for both, rule in NAMED_RULES for name in both}
    return names | {name: rule for rule, others in OTHER_NAMES.items() for name in others}


def rule_named(name: str) -> str | None:
    return _by_key().get(_key(name))


def is_disputed(name: str) -> bool:
    return _key(name) in map(_key, _DISPUTED_NAMES)


@cache
def _by_key() -> dict[str, str]:
    return {_key(name): rule for name, rule in spellings().items()}


def _key(name: str) -> str:
    """A hyphen counts for nothing only between two words: Conway-- is another rule than Conway."""
    joined = "".join(name.lower().split()).translate(_KEY_LETTERS)
    return re.sub(r"(?<=\w)-(?=\w)", "", joined) if "-" in joined else joined
