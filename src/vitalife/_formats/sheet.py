"""A grid saved from a spreadsheet: one field per cell, with 1 and 0 or with x and nothing."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, count, islice, pairwise

from vitalife._draft import Draft
from vitalife._errors import VitaError
from vitalife._formats import plaintext, runs
from vitalife._formats.remarks import Remarks
from vitalife._formats.source import no_pattern, whole_lines
from vitalife._text import quoted

_MARKS = dict.fromkeys(("", "0", ".", "-", "_", "false", "falsch"), ".")
_MARKS |= dict.fromkeys(("1", "x", "*", "true", "wahr"), "x") | {"o": "o"}
_PEEK = 4

#: The number of a line, and its fields.
Row = tuple[int, list[str]]


def is_sheet(sample: bytes) -> bool:
    rows = re.sub(rb"(?m)^[ \t]*+[#!][^\n]*", b"", sample)
    if not re.search(rb"[.Oo*]{2}", rows):
        spaced_dots = b"." in rows and re.search(rb"\S[ \t]++\S", rows)
        return bool(
            re.search(rb'[,;|"01]|\t', rows if b"." not in rows else rows.replace(b"\t", b"")) or spaced_dots
        )
    return False


def read(remarks: Remarks, start: int, end: int) -> Draft:
    rows = _without_labels(_rows(remarks.text, start, end))
    drawn = [(line, _drawn(line, fields, skipped), len(fields)) for line, fields, skipped in rows]
    if not drawn:
        raise no_pattern()
    # A spreadsheet writes an empty row as separators, so between such rows an empty line is no row.
    widths = {width for _, _, width in drawn}
    keeps_gaps = len(widths) > 1 or widths == {1}
    lines = [drawn[0][1]] + [
        "\n" * ((line - above - 1) * keeps_gaps) + marks
        for (above, _, _), (line, marks, _) in pairwise(drawn)
    ]
    picture = "\n".join(lines).encode()
    if b"x" in picture and b"o" in picture:
        raise VitaError(
            "It is unclear whether x or o is alive. Write 1 for a live cell and 0 for a dead one.",
            "Es ist unklar, ob x oder o lebt. Schreibe 1 für eine lebende Zelle und 0 für eine tote.",
        )
    return remarks.draft(*runs.decode(picture, 0, len(picture), plaintext.DOTS))


def _rows(text: bytes, start: int, end: int) -> Iterator[Row]:
    sample = re.sub(rb"(?m)^[ \t]*+[#!][^\n]*", b"", text[start : min(end, start + (1 << 16))]).decode(
        "latin-1"
    )
    if re.search(r"[,;|]", sample) and not re.search(r"[^\s,;|] *\t *[^\s,;|]", sample):
        separator = next(mark for mark in ";|," if mark in sample)
    else:
        separator = "\t" if "\t" in sample else " " if re.search(r"\S +\S", sample) or '"' in sample else ""
    lines = (
        line for _, part in whole_lines(text, start, end) for line in part.removesuffix(b"\n").split(b"\n")
    )
    for number, raw in zip(count(text.count(b"\n", 0, start) + 1), lines):
        line = raw.decode(errors="replace").strip(" " if separator == "\t" else None)
        if line and not line.startswith(("#", "!")):
            yield number, _fields(line, separator, number)


def _fields(line: str, separator: str, number: int) -> list[str]:
    if '"' not in line:
        return list(line) if not separator else line.split(separator.strip(" ") or None)
    try:
        return next(csv.reader([line], delimiter=separator or ",", skipinitialspace=True))
    except csv.Error:
        raise VitaError(
            f"line {number}: Cannot read this row.", f"Zeile {number}: Diese Reihe ist nicht lesbar."
        ) from None


def _without_labels(rows: Iterator[Row]) -> Iterator[tuple[int, list[str], int]]:
    """Without a first row or column that counts 1, 2, 3; each row with how many fields it lost."""
    first = list(islice(rows, _PEEK))
    if first and _counts_up([field for field in first[0][1] if field.strip()]):
        first = first[1:]
    skipped = int(_counts_up([fields[0] for _, fields in first]))
    return ((line, fields[skipped:], skipped) for line, fields in chain(first, rows))


def _counts_up(fields: list[str]) -> bool:
    labels = [field.strip() for field in fields]
    return "2" in labels and any(labels == [str(first + i) for i in range(len(labels))] for first in (0, 1))


def _drawn(line: int, fields: list[str], skipped: int) -> str:
    marks = {field: _mark(field) for field in set(fields)}
    if all(marks.values()):
        return "".join(map(marks.__getitem__, fields))
    column = next(index for index, field in enumerate(fields) if not marks[field])
    shown, column = quoted(fields[column].strip()), column + skipped + 1
    raise VitaError(
        f"line {line}, column {column}: {shown.en} is no cell. Write 1 or x for a live cell, "
        "and 0 or nothing for a dead one.",
        f"Zeile {line}, Spalte {column}: {shown.de} ist keine Zelle. Schreibe 1 oder x für eine lebende "
        "Zelle und 0 oder nichts für eine tote.",
    )


def _mark(field: str) -> str:
    plain = field.strip().lower()
    return _MARKS.get(plain) or _MARKS.get(re.sub(r"^'?([01])(?:[.,]0+)?$", r"\1", plain), "")
