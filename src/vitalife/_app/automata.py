"""The second gallery, "More automata": a start for each family of rules, and the rules to choose from."""

from dataclasses import dataclass, replace
from functools import cache, partial, reduce

from vitalife import _catalogue
from vitalife._app.gallery import Piece
from vitalife._cells import combine
from vitalife._geometry.grid_text import parse_grid
from vitalife._geometry.rect import Rect
from vitalife._model.random_fields import random_state
from vitalife._rules import Rule, parse_rule
from vitalife._rules.lookup.search import built_in_first
from vitalife._rules.names import rule_named
from vitalife._support.text import Text

RULES = {
    "Langtons-Ant": Text("Langton's ant", "Langtons Ameise"),
    "LangtonsAnt_LLRR": Text("Symmetric ant", "Symmetrische Ameise"),
    "LangtonsAnt_LRRRRRLLR": Text("Square-filling ant", "Quadrat-Ameise"),
    "Langtons-Loops": Text("Langton's loops", "Langtons Schleifen"),
    "Cyclic_C14_T1_NN": Text("Cyclic automaton", "Zyklischer Automat"),
    "W30": Text("Rule 30", "Regel 30"),
    "W90": Text("Rule 90", "Regel 90"),
    "W110": Text("Rule 110", "Regel 110"),
    "Traffic": Text("Traffic", "Verkehr"),
    "ForestFire": Text("Forest fire", "Waldbrand"),
    "Epidemic": Text("Epidemic", "Epidemie"),
    "Sand": Text("Sand", "Sand"),
    "BBM": Text("Billiard balls", "Billardkugeln"),
    "Critters": Text("Critters", "Krabbeltiere"),
    "Tron": Text("Tron", "Tron"),
    "Bosco": Text("Bosco's rule", "Boscos Regel"),
    "Waffle": Text("Waffle", "Waffel"),
    "JvN29": Text("Von Neumann's automaton", "Von Neumanns Automat"),
    "LifeHistory": Text("Life with history", "Life mit Spuren"),
    "LifeSuper": Text("Life with more marks", "Life mit mehr Markierungen"),
}
WITH_MARKS = ("LifeHistory", "LifeSuper")
_OF_CHANCE = ("ForestFire", "Epidemic")


@dataclass(frozen=True)
class Automaton(Piece):
    #: Generations a second: one of the page's speeds.
    speed: int
    #: The generation that its picture shows.
    pictured: int
    #: What is worth showing on an infinite grid.
    view: Rect | None = None
    #: The part that its picture shows, if not all.
    detail: Rect | None = None
    #: Whether the view begins close, and follows it as it grows.
    followed: bool = False

    @property
    def stage(self) -> Rect | None:
        return self.view or self.start.cells.bbox


def full_text(short: str) -> str:
    """Tables are slow to build, and their text is found without that."""
    if short not in _OF_CHANCE:
        return rule_named(short) or short
    with built_in_first():
        return parse_rule(short).rule.full_text


@cache
def named_rules() -> dict[str, Text]:
    return {full_text(short): name for short, name in RULES.items()}


def name_of(rule: Rule) -> Text | None:
    """A file's rule goes by its own name, even if a built-in one has the same."""
    return None if rule.text_for_vita else named_rules().get(rule.full_text)


def _listed(
    key: str,
    speed: int,
    loop: int | None,
    pictured: int,
    view: Rect | None = None,
    detail: Rect | None = None,
    grid: str | None = None,
) -> Automaton:
    """An entry of the catalogue."""
    entry = _catalogue.lookup(key)
    assert entry is not None
    return Automaton(
        entry.name, entry.about, entry.parsed().resolve(grid=grid), loop, speed, pictured, view, detail
    )


def _growing(key: str, speed: int, loop: int, pictured: int, view: Rect) -> Automaton:
    return replace(_listed(key, speed, loop, pictured, view), followed=True)


def _spirals() -> Automaton:
    about = Text(
        "Each colour is eaten by the next, and the last by the first. Noise turns into patches, and "
        "patches into spirals.",
        "Jede Farbe wird von der nächsten gefressen und die letzte von der ersten. Aus Rauschen werden "
        "Flecken und aus Flecken Spiralen.",
    )
    start = random_state("torus:200x120", 13 / 14, "spirals", rule="Cyclic_C14_T1_NN")
    return Automaton(Text("Spirals", "Spiralen"), about, start, 0, 30, 400, detail=Rect(-36, -36, 72, 72))


def _rule_110() -> Automaton:
    """A single cell shows little of the signals."""
    start = random_state("torus:200xinf", 0.5, "110", rule="W110")
    return replace(
        _listed("rule-110", 20, 130, 72, Rect(-100, 0, 200, 131), Rect(-36, 1, 72, 72)), start=start
    )


def _bugs() -> Automaton:
    about = Text(
        "In Larger than Life a cell looks far around it, here five cells each way. Its spaceships are "
        "round, and are called bugs.",
        "Bei Larger than Life schaut eine Zelle weit um sich, hier fünf Zellen in jede Richtung. Die "
        "Raumschiffe sind dann rund und heißen Käfer.",
    )
    bug = _listed("bug", 12, 0, 0).start
    three = [bug.cells.shifted(x, y) for x, y in ((-45, 15), (-5, -5), (33, 8))]
    start = replace(bug, cells=reduce(partial(combine, how="or"), three), grid=parse_grid("torus:112x72"))
    return Automaton(Text("Bugs", "Käfer"), about, start.checked(), 0, 12, 0, detail=Rect(-8, -8, 16, 17))


@cache
def pieces() -> dict[str, Automaton]:
    middle = Rect(-36, -36, 72, 72)
    with built_in_first():
        return {
            "forest-fire": _listed("forest-fire", 20, 0, 28, detail=middle),
            "epidemic": _listed("epidemic", 12, None, 45, detail=middle),
            "langtons-ant": _growing("langtons-ant", 300, 11_800, 11_000, Rect(-22, -29, 55, 84)),
            "square-ant": _growing("square-ant", 1000, 45_000, 30_000, Rect(-40, -40, 80, 80)),
            "rule-30": _listed("rule-30", 12, 80, 35, grid="box:161x81"),
            "rule-90": _listed("rule-90", 8, 63, 31, grid="box:129x64"),
            "rule-110": _rule_110(),
            "traffic": _listed("traffic", 8, 75, 47, Rect(-60, 0, 120, 76), Rect(-24, 0, 48, 48)),
            "spirals": _spirals(),
            "wireworld-diodes": _listed("wireworld-diodes", 5, 0, 14, Rect(-2, -2, 26, 13)),
            "langtons-loop": _growing("langtons-loop", 30, 1000, 151, Rect(-55, -66, 142, 120)),
            "sand": _listed("sand", 20, None, 60, detail=Rect(-30, -30, 60, 60)),
            "billiard-balls": _listed("billiard-balls", 12, 0, 16, detail=Rect(-24, -24, 48, 48)),
            "critters": _listed("critters", 20, 600, 40, Rect(-48, -28, 120, 80), Rect(-12, -12, 48, 48)),
            "bug": _bugs(),
            "waffle": _growing("waffle", 3, 45, 16, Rect(-82, -82, 187, 187)),
        }
