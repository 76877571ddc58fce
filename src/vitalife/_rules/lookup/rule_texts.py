"""The files that one place has for a rule, joined into one text."""

import codecs
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from vitalife._rules.lookup.search import RuleText, Source, current
from vitalife._rules.tables.limits import MOST_CHARACTERS, too_large
from vitalife._rules.tables.rule_file import has_transitions
from vitalife._support.file_errors import unreadable
from vitalife._support.text import Text, quoted

#: In the order in which they count.
_ENDINGS = (".rule", ".table", ".tree")
_LOOKS = re.compile(r"^@(?:COLORS|NAMES)\b.*\n(?:(?!@).*\n)*", re.MULTILINE)
_OLD_COLOUR = re.compile(r"^[ \t]*(?:color|gradient)[ \t]*=(.*)", re.MULTILINE)


def find(name: str, sources: Iterable[Source]) -> RuleText | None:
    """The first file with the rule's transitions. Files with only its colours are appended to it."""
    looks = ""
    for source in sources:
        get = _getter(source)
        for found in filter(None, (get(name + ending) for ending in _ENDINGS)):
            if has_transitions(found.text):
                return _joined(found, looks + _looks_beside(name, get))
            if not (own := _looks_of(found)):
                return found  # Reading it will say what it lacks.
            looks += own
    return None


def at_path(path: str) -> RuleText:
    found = _read(Path(path))
    return _joined(found, _looks_beside(Path(path).stem, _getter(str(Path(path).parent))))


def decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _looks_beside(name: str, get: Callable[[str], RuleText | None]) -> str:
    """As in Golly, Worm-1 and Worm-2 share the colours in Worm-shared.rule."""
    old = get(f"{name}.colors")
    shared = get(f"{name.rpartition('-')[0] or name}-shared.rule")
    lines = _OLD_COLOUR.findall(old.text.replace("\r", "\n")) if old else []
    return "\n".join(["@COLORS", *lines, ""]) * bool(lines) + (_looks_of(shared) if shared else "")


def _looks_of(file: RuleText) -> str:
    return "".join(_LOOKS.findall(file.text.replace("\r\n", "\n").replace("\r", "\n") + "\n"))


def _joined(file: RuleText, looks: str) -> RuleText:
    return file._replace(text=f"{file.text.rstrip()}\n{looks}") if looks else file


def _getter(source: Source) -> Callable[[str], RuleText | None]:
    """Names are only compared with a folder's listing, so none can lead out of it. Case does not matter."""
    if not isinstance(source, str):
        return lambda name: source.get(name.lower())
    try:
        names = [name for name in os.listdir(source) if name.lower().endswith((*_ENDINGS, ".colors"))]  # noqa: PTH208
    except (OSError, ValueError):
        names = []
    by_lower_case = {name.lower(): name for name in sorted(names)}

    def get(name: str) -> RuleText | None:
        found = name if name in names else by_lower_case.get(name.lower())
        return _read(Path(source, found)) if found and os.path.isfile(Path(source, found)) else None  # noqa: PTH113

    return get


def _read(path: Path) -> RuleText:
    origin = path.name if current().for_page else str(path)
    try:
        with path.open("rb") as file:
            data = file.read(MOST_CHARACTERS + 1)
    except (OSError, ValueError) as error:
        raise unreadable(origin, error) from None
    if len(data) > MOST_CHARACTERS:
        raise too_large(MOST_CHARACTERS, Text("characters", "Zeichen")).at(quoted(origin, 200))
    return RuleText(path.name, decoded(data), origin)
