"""From a text to a rule: names, the grid's suffix, and each family's own notation, and rule files."""

import os
import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

from vitalife._geometry.grid import Grid
from vitalife._geometry.grid_text import parse_suffix
from vitalife._rules.larger_than_life import is_larger_than_life
from vitalife._rules.life_like import notation
from vitalife._rules.life_like.rule import LIFE, LifeLike
from vitalife._rules.lookup import search
from vitalife._rules.marked import Marking, marked, marking_of
from vitalife._rules.names import is_disputed, rule_named, spellings
from vitalife._rules.protocol import Rule
from vitalife._rules.two_colours import TWO_COLOUR_LIFE, coloured, takes_colours
from vitalife._support.errors import VitaError, suggestion
from vitalife._support.text import Text, quoted

#: Characters. The second is Golly's limit, which weighted neighbourhoods come near.
_LONGEST, _LONGEST_LARGER_THAN_LIFE = 400, 2000
_PATH = re.compile(
    r"(?i)^\s*+(?:[.~]|[a-z]:[/\\]|[/\\]++[a-z_]{2})|\.\.[/\\]|\.(?:rule|table|tree)\s*+(?::|$)"
)

#: For unknown rules whose family is clear, by how they start.
_ADVICE = {
    r"b\d*/?s\d*l[a-z]?$": Text(
        "Rules on triangles are written as under Larger than Life: B4/S345L is R1,C0,S3-5,B4,NL.",
        "Regeln auf Dreiecken schreibt man wie bei Larger than Life: B4/S345L ist R1,C0,S3-5,B4,NL.",
    ),
    "(?:ant|ameise|turmite) ": Text(
        "An ant's turns are L, R, U and N, as in ant LLRR.",
        "Eine Ameise dreht sich mit L, R, U und N, etwa Ameise LLRR.",
    ),
}

#: A rule, its text, or the path of its file.
GivenRule = str | os.PathLike[str] | Rule


@dataclass(frozen=True)
class RuleSetting:
    """All that a rule's text can say."""

    #: With one colour and no marks.
    rule: Rule
    #: From a suffix such as `:T40,40`.
    grid: Grid | None = None
    #: 2 for `Immigration`.
    colours: int = 1
    #: For `LifeHistory` and its kin, whose odd states are alive and whose even ones are annotations.
    history: Marking | None = None
    #: Whether other programs mean another rule by this name.
    disputed: bool = False

    @property
    def running(self) -> Rule:
        """The rule with its colours or marks."""
        return marked(coloured(self.rule, self.colours), self.history)


def parse_rule(text: GivenRule, paths: bool = True) -> RuleSetting:
    """Without `paths`, for a text that came from a file, a rule file can only be given by its name."""
    if isinstance(text, Rule):
        return RuleSetting(text.uncoloured, colours=text.colours, history=marking_of(text))
    text = str(text)[: _LONGEST_LARGER_THAN_LIFE + 1]
    paths = paths and not search.current().for_page
    if paths and "." in text and (path := _path_in(text)):
        from vitalife._rules.lookup import loading

        return _on_grid(
            RuleSetting(loading.at_path(path, name_for_table)), text[len(path) + 1 :].strip() or None
        )
    name, colon, suffix = (part.strip() for part in text.partition(":"))
    if len(text) > _LONGEST_LARGER_THAN_LIFE and is_larger_than_life(text):
        raise VitaError(
            f"The rule {quoted(name).en} is longer than {_LONGEST_LARGER_THAN_LIFE} characters.",
            f"Die Regel {quoted(name).de} ist länger als {_LONGEST_LARGER_THAN_LIFE} Zeichen.",
        )
    if len(text) > _LONGEST and not is_larger_than_life(text):
        raise _unknown(name)
    if _PATH.search(text):
        raise _path_refused(text, paths)
    return _on_grid(_setting(name), suffix if colon else None)


def _path_in(text: str) -> str | None:
    """A browser may have added .txt to the name of a rule file."""
    match = re.fullmatch(r"(?is)(.*\.(?:rule|table|tree|txt))(?::[^/\\]++)?", text)
    return match and match[1]


def _on_grid(setting: RuleSetting, suffix: str | None) -> RuleSetting:
    if suffix is None:
        return setting
    return replace(setting, grid=parse_suffix(suffix, setting.rule.shortest_side))


def _setting(name: str) -> RuleSetting:
    """In the order of docs/formats.md, "Finding a rule"."""
    places, fault, own = search.current(), None, None
    try:
        own = _built_in(name)
    except VitaError as error:
        fault = error
    before = tuple(filter(None, places.before_built_in))
    if own and not (before and _may_be_redefined(name, own)):
        return own
    from vitalife._rules.lookup import golly, loading

    near = [source for source in places.first if isinstance(source, str)]
    sources = before if own else chain(before, places.last, golly.rule_folders(near))
    if rule := loading.named(name, sources, own.rule if own else None):
        return RuleSetting(rule)
    if own is None:
        raise fault or _unknown(name)
    return own


def _may_be_redefined(name: str, setting: RuleSetting) -> bool:
    """Not a notation, and not the names that Golly's tables share with our marks and colours."""
    is_notation = isinstance(setting.rule, LifeLike) and not rule_named(name)
    is_life = name.lower() == "life"
    return not (is_notation or is_life or setting.history or setting.colours > 1 or "," in name)


def name_for_table(name: str) -> str:
    """The name that a rule file gives itself, changed if a saved world would not find the table by it."""
    name = re.sub(r"#|^[.~]|\.(?=(?:rule|table|tree)$)", "_", name, flags=re.IGNORECASE)
    try:
        own = _built_in(name)
    except VitaError:
        return name
    return f"{name.replace(',', '_')}-table" if own and not _may_be_redefined(name, own) else name


@lru_cache(maxsize=256)
def _built_in(name: str) -> RuleSetting | None:
    if name.lower() == TWO_COLOUR_LIFE.lower():
        return RuleSetting(LIFE, colours=2)
    if match := re.fullmatch(r"(?i)(.+)investigator", name):
        return _investigator(_built_in(match[1]))
    # "History" alone is LifeHistory.
    base = re.sub(r"(?i)(history|super)$", "", name) or (name and "Life")
    try:
        text = "".join((rule_named(base) or base).split())
        rule = notation.parse(text) or _in_other_notation(text)
    except VitaError as error:
        shown = quoted(name)
        raise error.at(Text(f"Rule {shown.en}", f"Regel {shown.de}")) from None
    if rule is None or (base != name and not takes_colours(rule)):
        return None
    marking: Marking = "Super" if name.lower().endswith("super") else "History"
    return RuleSetting(rule, history=marking if base != name else None, disputed=is_disputed(base))


def _in_other_notation(text: str) -> Rule | None:
    from vitalife._rules.families import FAMILIES  # Life does not wait for their import.

    return next(filter(None, (parse(text) for parse in FAMILIES)), None)


def _investigator(plain: RuleSetting | None) -> RuleSetting | None:
    from vitalife._rules.investigator import Investigator

    base = plain and plain.running
    return RuleSetting(Investigator(base)) if isinstance(base, LifeLike) and base.states == 2 else None


def _unknown(name: str) -> VitaError:
    shown = quoted(name)
    for start, advice in _ADVICE.items():
        if re.match(start, name, re.IGNORECASE):
            return VitaError(
                f"Unknown rule {shown.en}. {advice.en}", f"Unbekannte Regel {shown.de}. {advice.de}"
            )
    hint = suggestion(name, [*spellings(), TWO_COLOUR_LIFE, "LifeHistory"])
    if not hint.en:
        hint = Text(
            " Rules are written like B3/S23, 23/3 or HighLife.",
            " Schreibe Regeln wie B3/S23, 23/3 oder HighLife.",
        )
    table = _where_to_put(name) if re.fullmatch(r"\w[^\s/\\]{0,249}", name) else Text("", "")
    return VitaError(
        f"Unknown rule {shown.en}.{hint.en}{table.en}", f"Unbekannte Regel {shown.de}.{hint.de}{table.de}"
    )


def _where_to_put(name: str) -> Text:
    file = quoted(f"{name}.rule", 260)
    if search.current().for_page:
        return Text(
            f" If it is a rule table, open the file {file.en} or drop it on this page.",
            f" Ist es eine Regeltabelle, öffne die Datei {file.de} oder ziehe sie auf diese Seite.",
        )
    return Text(
        f" If it is a rule table, put {file.en} beside the pattern's file, or into a folder that you name "
        "with --rules or VITA_RULES.",
        f" Ist es eine Regeltabelle, lege {file.de} neben die Datei des Musters oder in einen Ordner, den du "
        "mit --rules oder VITA_RULES angibst.",
    )


def _path_refused(text: str, paths: bool) -> VitaError:
    shown = quoted(text, 200)
    if paths:
        return VitaError(
            f"Unknown rule {shown.en}. The name of a rule file ends in .rule, .table or .tree.",
            f"Unbekannte Regel {shown.de}. Der Name einer Regeldatei endet auf .rule, .table oder .tree.",
        )
    return VitaError(
        f"The rule {shown.en} looks like a path. Here a rule can only be given by its name.",
        f"Die Regel {shown.de} sieht aus wie ein Pfad. Hier gilt nur der Name einer Regel.",
    )
