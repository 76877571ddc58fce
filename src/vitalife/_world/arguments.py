"""What programmers pass in, checked and turned into plain data."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import EMPTY, Bitmap, Cells, States, from_points
from vitalife._geometry.grid import Grid
from vitalife._model.parsed_pattern import ParsedPattern
from vitalife._model.state import About, State
from vitalife._rules import GivenRule, Rule, coloured, parse_rule, takes_colours
from vitalife._support.errors import VitaError
from vitalife._support.job import Job
from vitalife._support.numbers import Whole, whole_number
from vitalife._support.text import Text, quoted

RuleChoice = GivenRule | None
GridChoice = str | Grid | None
PathChoice = str | os.PathLike[str]
#: A few whole numbers, such as a cell, a size or a region.
Wholes = Sequence[Whole] | NDArray[np.integer]

COORDINATE = Text("A coordinate", "Eine Koordinate")
STATE = Text("The state of a cell", "Der Zustand einer Zelle")


def refusal(value: object, en: str, de: str) -> VitaError:
    """A sentence on what is expected, completed by what was given."""
    shown = quoted(value if isinstance(value, str) else " ".join(repr(value).split()))
    return VitaError(f"{en}, not {shown.en}.", f"{de}, nicht {shown.de}.")


def switch(name: str, value: object, default: bool | None = None) -> bool:
    """With a `default`, None stands for that."""
    value = default if value is None else value
    if not (isinstance(value, int | np.integer | np.bool_) and value in (0, 1)):
        raise refusal(value, f"Give {name} as True or False", f"Gib für {name} True oder False an")
    return bool(value)


def check_setting(rule: object, grid: object) -> None:
    if callable(rule):
        raise VitaError(
            "A function becomes a rule through vitalife.Rule.from_function(f).",
            "Aus einer Funktion wird mit vitalife.Rule.from_function(f) eine Regel.",
        )
    if not isinstance(rule, str | os.PathLike | Rule | None):
        raise refusal(rule, "A rule is a text such as 'B3/S23'", "Eine Regel ist ein Text wie „B3/S23“")
    if not isinstance(grid, GridChoice):
        raise refusal(
            grid, "A grid is a text such as 'torus:80x60'", "Ein Gitter ist ein Text wie „torus:80x60“"
        )


def path_text(path: Any) -> str:
    try:
        return os.fsdecode(path)
    except TypeError:
        raise refusal(
            path, "A file name is a text or a Path", "Ein Dateiname ist ein Text oder ein Path"
        ) from None


def warn(notes: Iterable[Text], depth: int = 1) -> None:
    """Point at the user's line, which is `depth` calls above the caller."""
    for note in notes:
        warnings.warn(str(note), stacklevel=depth + 2)


def _log(note: Text) -> None:
    import logging

    # Without any set-up, Python shows this level and none below on standard error.
    logging.getLogger("vitalife").warning("%s", note)


USUAL_JOB = Job(note=_log)


def job_within(threads: Whole | None, memory: Whole | str | None) -> Job:
    return USUAL_JOB if threads is None is memory else replace(Job.limited(threads, memory), note=_log)


def changed_about(about: About, name: object, author: object, comments: Any) -> About:
    """None keeps what was there. Name, author and each comment are one line, as in a file."""
    listed = comments if isinstance(comments, list | tuple) else [comments]
    texts = [about.name if name is None else name, about.author if author is None else author]
    lines: list[list[str]] = []
    for text in (*texts, *(about.comments if comments is None else listed)):
        if not isinstance(text, str):
            raise refusal(
                text, "Name, author and comments are texts", "Name, Autor und Kommentare sind Texte"
            )
        lines.append(text.splitlines() or [""])
    remarks = tuple(line for comment in lines[2:] for line in comment)
    return About(" ".join(lines[0]), " ".join(lines[1]), () if comments == "" else remarks)


def state_of_cells(given: Any, rule: RuleChoice, grid: GridChoice) -> State:
    """Unlike a file's, these coordinates were meant for this grid, so they are never moved to fit it."""
    check_setting(rule, grid)
    empty, cells = ParsedPattern(EMPTY).resolve(rule, grid), _cells(given)
    two_colours = takes_colours(empty.rule) and cells.planes > 1 and not empty.rule.has_marks
    return replace(empty, cells=cells, rule=coloured(empty.rule, 2) if two_colours else empty.rule).checked()


def _cells(given: Any) -> Cells:
    table = _cell_table(given)
    points = _whole_numbers(table[:, :2], COORDINATE)
    if table.shape[1] == 2:
        return from_points(points)
    states = _states(table[:, 2])
    cells = from_points(points[states > 0], states[states > 0])
    if cells.population < len(points):
        # Some cell is empty or given twice, and then its last entry counts.
        latest = list({tuple(point): index for index, point in enumerate(points.tolist())}.values())
        points, states = points[latest], states[latest]
        cells = from_points(points[states > 0], states[states > 0])
    return cells


def _cell_table(given: Any) -> NDArray[Any]:
    """Rows of x, y and perhaps a state."""
    try:
        rows = [(*cell, state) for cell, state in given.items()] if isinstance(given, Mapping) else given
        rows = rows if isinstance(rows, np.ndarray) else list(rows)
        table = np.asarray(rows) if len(rows) else np.zeros((0, 2), np.int64)
    except (TypeError, ValueError):
        table = np.zeros(0)
    if table.ndim != 2 or table.shape[1] not in (2, 3):
        raise refusal(
            given,
            "Cells are either pairs (x, y) or triples (x, y, state)",
            "Zellen sind entweder Paare (x, y) oder Tripel (x, y, Zustand)",
        )
    # NumPy rounds integers from 2**63 up to floats, and turns numbers next to a text into texts.
    return table if table.dtype.kind in "iu" else np.array(rows, dtype=object)


def state_of_array(given: Any, rule: RuleChoice, grid: GridChoice) -> State:
    try:
        array = np.asarray(given)
    except ValueError:
        array = np.zeros(())
    check_setting(rule, grid)
    if array.ndim == 1 and rule is not None and parse_rule(rule).rule.one_dimensional:
        array = array[None]
    if array.ndim != 2:
        raise refusal(
            given,
            "An array of cells has two dimensions, with rows of equal length",
            "Ein Feld von Zellen hat zwei Dimensionen und gleich lange Zeilen",
        )
    cells, size = Bitmap.from_states(_states(array)), (array.shape[1], len(array))
    return ParsedPattern(cells, size=size, freely_placed=len(array) == 1).resolve(rule, grid)


def _whole_numbers(values: NDArray[Any], what: Text) -> NDArray[Any]:
    """As int64, or where that might not hold them as Python integers."""
    kind = values.dtype.kind
    machine = kind in "biu" or (kind == "f" and bool((values == np.floor(values)).all()))
    if machine and max(-float(values.min(initial=0)), float(values.max(initial=0))) < 2**53:
        return values.astype(np.int64, copy=False)
    exact = [whole_number(value, what, None) for value in values.ravel().tolist()]
    return np.array(exact, dtype=object).reshape(values.shape)


def _states(values: NDArray[Any]) -> States:
    whole = values if values.dtype.kind in "biu" else _whole_numbers(values, STATE)
    for extreme in (whole.min(initial=0), whole.max(initial=0)):
        whole_number(int(extreme), STATE, 0, 255)
    return whole.astype(np.uint8, copy=False)
