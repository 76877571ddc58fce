"""Whatever a user may name as the start of a world: a file, a catalogue name, an apgcode or a soup."""

import os
import re
import sys
from contextlib import suppress
from dataclasses import replace

from vitalife import _catalogue, _formats
from vitalife._model.parsed_pattern import ParsedPattern
from vitalife._rules import Rule
from vitalife._support.errors import VitaError, suggestion
from vitalife._support.job import DEFAULT_JOB, Job
from vitalife._support.text import Text, quoted


def named(name: str, present: Rule | None = None) -> ParsedPattern:
    """Never touches a file, so a name from anyone is safe.

    An apgcode that needs a rule and names none takes the `present` one.
    """
    if parsed := _by_name(name):
        return (
            replace(parsed, rule=str(present))
            if present and parsed.counts_down and not parsed.rule
            else parsed
        )
    shown, hint = quoted(name), suggestion(name, _catalogue.names())
    raise VitaError(f"Unknown pattern {shown.en}.{hint.en}", f"Unbekanntes Muster {shown.de}.{hint.de}")


def find(source: str | os.PathLike[str], job: Job = DEFAULT_JOB) -> ParsedPattern:
    """A file comes before a pattern of the same name, and a folder after it. `-` is standard input."""
    if not isinstance(source, str):
        return _formats.read_file(source, job)
    if source == "-":
        if sys.stdin is None:
            raise VitaError("Standard input is closed.", "Die Standardeingabe ist geschlossen.")
        return _formats.read_stream(sys.stdin.buffer, job=job)
    # Unlike a Path's methods, these never raise.
    exists, is_folder = os.path.lexists(source), os.path.isdir(source)  # noqa: PTH112
    if (is_folder or not exists) and (parsed := _by_name(source)):
        return parsed
    if exists or _formats.in_archive(source):
        return _formats.read_file(source, job)
    shown, hint = quoted(source, 200), _hint(source)
    if re.search(r"[/\\]|\.[A-Za-z]\w{0,4}$", source):
        raise VitaError(
            f"Cannot read {shown.en}: no such file.{hint.en}",
            f"{shown.de} lässt sich nicht lesen: Datei nicht gefunden.{hint.de}",
        )
    raise VitaError(
        f"There is no file and no pattern named {shown.en}.{hint.en}",
        f"Es gibt keine Datei und kein Muster namens {shown.de}.{hint.de}",
    )


def _by_name(name: str) -> ParsedPattern | None:
    if entry := _catalogue.lookup(name):
        return entry.parsed()
    from vitalife._formats import apgcode, soups

    if apgcode.is_apgcode(name):
        return apgcode.decode(name)
    return soups.parsed_soup(name) if soups.is_soup_name(name) else None


def _hint(source: str) -> Text:
    """The nearest name of a file in the same folder, or of a pattern in the catalogue."""
    from pathlib import Path

    path, names = Path(source), list(_catalogue.names())
    with suppress(OSError, ValueError):
        names += [file.name for file in path.parent.iterdir() if file.is_file()]
    return suggestion(path.name, names)
