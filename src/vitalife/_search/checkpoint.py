"""A search's file on disk: the tally of its first so many soups, as JSON.

The file is replaced as a whole and never holds a gap, so wherever a search is killed, it resumes with
the very next soup.
"""

import json
import os
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from vitalife._formats.soups import parse_symmetry
from vitalife._rules import parse_rule
from vitalife._search.field import GENERATION_LIMIT
from vitalife._search.tally import CODE, Plan, Tally
from vitalife._support.errors import VitaError
from vitalife._support.file_errors import WriteError, reason
from vitalife._support.files import atomic_write, require_writable
from vitalife._support.text import Text, quoted

_FORMAT, _VERSION = "vita-search", 1
_LARGEST_FILE = 1 << 30
_GOING_ON = Text("The search goes on and tries again.", "Die Suche läuft weiter und versucht es erneut.")


class Checkpoint(NamedTuple):
    plan: Plan
    tally: Tally
    seconds: float


class CheckpointWriter:
    """A path that can never be written is refused at once. Any later failure is only a warning."""

    def __init__(self, path: str | os.PathLike[str], warn: Callable[[Text], None]) -> None:
        require_writable(path)
        self._path, self._warn, self._warned = path, warn, False

    def write(self, saved: Checkpoint, last: bool) -> None:
        """Only the `last` save waits for a program that holds the file open. The others will be repeated."""
        try:
            with atomic_write(self._path, insist=last) as file:
                file.write(_as_json(saved).encode())
        except WriteError as error:
            if last:
                self._warn(error.text)
            elif not self._warned:
                self._warn(Text(f"{error.text.en} {_GOING_ON.en}", f"{error.text.de} {_GOING_ON.de}"))
            self._warned = True


def _as_json(saved: Checkpoint) -> str:
    plan, tally, seconds = saved
    content = {
        "format": _FORMAT,
        "version": _VERSION,
        "seed": plan.seed,
        "rule": str(plan.rule),
        "symmetry": plan.symmetry,
        "soups": tally.soups,
        "seconds": seconds,
        "counts": tally.counts,
        "samples": tally.samples,
        "lasting": tally.lasting,
    }
    return json.dumps(content)


def read_checkpoint(path: str | os.PathLike[str]) -> Checkpoint | None:
    """None if the file is empty or does not exist, as one with an invalid name cannot."""
    name, file = quoted(os.fspath(path), 200), Path(path)
    try:
        if not file.exists() or (file.is_file() and not file.stat().st_size):
            return None
        if not file.is_file() or file.stat().st_size > _LARGEST_FILE:
            raise ValueError
        content = json.loads(file.read_bytes())
        if content["format"] != _FORMAT:
            raise ValueError
        if content["version"] <= _VERSION:
            return _checked(content)
        why = Text("a newer VITA wrote it", "sie stammt von einem neueren VITA")
    except OSError as error:
        why = reason(error)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        why = Text("it is damaged, or no checkpoint", "sie ist beschädigt oder kein Zwischenstand")
    raise VitaError(
        f"Cannot resume from the file {name.en}: {why.en}.",
        f"Mit der Datei {name.de} lässt sich nicht fortsetzen: {why.de}.",
    )


def _checked(content: dict[str, Any]) -> Checkpoint:
    def natural(value: object, below: float = float("inf")) -> int:
        if type(value) is not int or not 0 <= value < below:
            raise ValueError
        return value

    soups = natural(content["soups"])
    counts = Counter({code: natural(times) for code, times in content["counts"].items()})
    samples = {code: [natural(soup, soups) for soup in content["samples"][code]] for code in counts}
    lasting = [
        (natural(generation, 2 * GENERATION_LIMIT), natural(soup, soups))
        for generation, soup in content["lasting"]
    ]
    seed, seconds = content["seed"], float(content["seconds"])
    named = all(CODE.fullmatch(code) and counts[code] and samples[code] for code in counts)
    if not (named and isinstance(seed, str) and 0 <= seconds < float("inf")):
        raise ValueError
    plan = Plan(seed, parse_rule(content["rule"]).rule, parse_symmetry(content["symmetry"]))
    return Checkpoint(plan, Tally(soups, counts, samples, lasting), seconds)
