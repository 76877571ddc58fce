"""Finding the board in JSON or program code, and writing it out as the lines that one would have typed."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from vitalife._formats import budget
from vitalife._formats.boards import brackets, sizes, symbols
from vitalife._formats.boards.brackets import Node
from vitalife._formats.boards.lines import SAMPLE_LINES, SAMPLE_WIDTH, Board, Line, note_several_boards
from vitalife._formats.boards.list_values import NUMBER, fields_of, is_row, line_of, parts_of, values_by_role
from vitalife._formats.decoding import line_place
from vitalife._formats.metadata import Metadata
from vitalife._model.parsed_pattern import known_rule
from vitalife._support.errors import VitaError

_LOOKS_LIKE_CODE = re.compile(
    rb"""(?m)^(?![ \t]*+[#!])[^\n\[({"'`]*+(?:[\[({`]|\"\"\"|'''|["'][^\n"',;]{2,}+["'][ ,+;]*+$)"""
)
_INDEX = r"\s*+(-?[0-9]++)\s*+"
_ASSIGNMENT = re.compile(
    rf"""(?<![\w.])[\w.]++\[\(?{_INDEX}(?:\]\[|,){_INDEX}\)?\](?:\.\w++)?\s*+=\s*+(?=(?:[\w.]++\[[^=\n]{{1,40}}=\s*+){{0,12}}+["']?([^\s;,"']++))"""
)
_PAIR = re.compile(r"\(?\s*+(-?[0-9]++)\s*+[,;:|_ ]\s*+(-?[0-9]++)\s*+\)?")
_NEIGHBOUR_OFFSETS = {f"{x};{y}" for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y}
_NO_BOARD = re.compile(r"^(?:dead|tote?)|neighbou?r|nachbar|offset|direction|richtung|colou?r|farbe")
_NO_CELL_CALLS = ("range", "randint", "size", "Size", "Canvas")
_SAMPLE = 1 << 16


class _Found(NamedTuple):
    lines: list[Line]
    #: Whether it stands inside brackets or quotes of its own, and not between whatever else the text has.
    is_enclosed: bool = True
    #: Whether the boards of later generations follow.
    has_more: bool = False

    @property
    def weight(self) -> int:
        return sum(len(line.text) + 2 for line in self.lines)


def find(metadata: Metadata) -> Board | None:
    if not _LOOKS_LIKE_CODE.search(metadata.text, 0, _SAMPLE):
        return None
    text = metadata.text.decode(errors="replace")
    root, is_closed = brackets.parse(text)
    assigned = _assignments(text)
    found = [one for one in (*assigned, *_objects(root), *_candidates(root, is_root=True)) if one.lines]
    best = max(found, key=lambda one: one.weight, default=None)
    loose = [
        node
        for node in root.children
        if node.kind == "word" and not node.key and not re.search(r"[^\W\d]{2}", node.text)
    ]
    # A title with brackets above a typed board is no code.
    if best is None or (not best.is_enclosed and best.weight <= sum(len(node.text) for node in loose)):
        return None
    _add_notes(best, len(found), is_closed, loose, metadata)
    if best in assigned:
        metadata.note(
            "The first index is read as the row, the second as the column.",
            "Der erste Index gilt als Reihe, der zweite als Spalte.",
        )
    values = {
        node.key.replace("_", ""): node
        for node in _walk(root)
        if node.key and node.kind in ("word", "string")
    }
    if name := values.get("name") or values.get("title"):
        metadata.name = " ".join(name.text.split())
    rule = values.get("rule") or values.get("rules") or values.get("regel")
    if rule and (rule.kind == "string" or known_rule(rule.text)):
        metadata.set_rule(rule.text, len(text[: _line_start(text, rule.line)].encode()))
    size = sizes.from_keys({key: node.text for key, node in values.items()})
    return Board(best.lines, size=size, may_start_with_size=False)


def _line_start(text: str, number: int) -> int:
    return len(text) - len(text.split("\n", number - 1)[-1])


def _add_notes(best: _Found, count: int, is_closed: bool, loose: list[Node], metadata: Metadata) -> None:
    if count > 1:
        where = line_place(best.lines[0].number)
        metadata.note(
            f"Several parts of the text could be the board; this is the largest ({where.en}).",
            f"Mehrere Teile des Textes könnten das Spielfeld sein; dies ist der größte ({where.de}).",
        )
    if best.has_more:
        note_several_boards(metadata)
    if not is_closed:
        metadata.note(
            "A closing bracket is missing, so the board may be cut off.",
            "Eine schließende Klammer fehlt, das Spielfeld ist also vielleicht abgeschnitten.",
        )
    if number := next((node for node in loose if NUMBER.fullmatch(node.text)), None):
        where = line_place(number.line)
        metadata.note(
            f"The numbers outside the brackets ({where.en}) are not part of the pattern.",
            f"Die Zahlen außerhalb der Klammern ({where.de}) gehören nicht zum Muster.",
        )


def _walk(node: Node) -> Iterator[Node]:
    """All below `node`, in the order of the text."""
    for child in budget.checked(node.children):
        yield child
        if child.children:
            yield from _walk(child)


def _assignments(text: str) -> list[_Found]:
    """`grid[1][2] = 1` for each cell."""
    lines, number, done = [], 1, 0
    for match in budget.checked(_ASSIGNMENT.finditer(text)) if "=" in text else ():
        number, done = number + text.count("\n", done, match.start()), match.start()
        lines.append(Line(number, f"{match[1]};{match[2]};{match[3].rpartition('.')[2] or match[3]}"))
    return [_Found([Line(lines[0].number, "row;column;state"), *lines])] if lines else []


def _objects(root: Node) -> list[_Found]:
    """`{"x": 4, "y": 5}` for each cell, in one list or in a list of rows."""
    found: list[_Found] = []
    for node in (root, *_walk(root)):
        cells = [
            (child, values_by_role(child))
            for child in budget.checked(node.children)
            if child.children and not child.key
        ]
        cells = [
            (child, values)
            for child, values in cells
            if values.keys() & {"x", "y"} and not any(v.kind in ("flat", "group") for v in values.values())
        ]
        lines = [
            Line(
                child.line,
                ";".join(
                    values[role].text if role in values else absent
                    for role, absent in (("x", ""), ("y", ""), ("state", "1"))
                ),
            )
            for child, values in cells
        ]
        # Lists that also hold the dead cells are the rows of one board.
        if lines and found and not node.key and "state" in cells[0][1]:
            found[-1].lines.extend(lines)
        elif lines:
            found.append(_Found([Line(node.line, "x;y;state"), *lines]))
    return found


def _candidates(node: Node, is_root: bool = False) -> Iterator[_Found]:
    parts = parts_of(node)
    if (
        whole := _columns(node)
        or _keyed_cells(node)
        or _strings(node, parts, is_root)
        or _table(node, parts, is_root)
    ):
        yield whole
        # Between the rows at the top level, a variable may hold another board.
        parts = [] if whole.is_enclosed else [part for part in parts if part.key[:1].isalpha()]
    for part in budget.checked(parts):
        if _NO_BOARD.search(part.key):
            continue
        is_alone = bool(part.key) or len(parts) == 1
        if part.kind == "string":
            yield from _picture(part)
        elif (
            is_alone
            and (fields := fields_of(part))
            and (flat := _flat(part, fields, is_root and not part.key))
        ):
            yield flat
        elif part.kind == "group":
            yield from _candidates(part)


def _columns(node: Node) -> _Found | None:
    """`{"x": [4, 5, 6], "y": [5, 5, 5]}`"""
    values = values_by_role(node)
    xs, ys = (fields_of(values[role]) if role in values else None for role in "xy")
    if not xs or not ys or len(xs) != len(ys):
        return None
    return _Found(
        [
            Line(node.line, "x;y"),
            *(line_of(node.line, [x, y]) for x, y in budget.checked(zip(xs, ys, strict=True))),
        ]
    )


def _keyed_cells(node: Node) -> _Found | None:
    """`{"4,5": true}` and `{(4, 5): 1}`"""
    if not node.children or not all(_PAIR.fullmatch(child.key) for child in budget.checked(node.children)):
        return None
    lines = [
        Line(child.line, _PAIR.sub(r"\1;\2;", child.key) + child.text)
        for child in budget.checked(node.children)
    ]
    return _Found([Line(node.line, "x;y;state"), *lines])


def _strings(node: Node, parts: list[Node], is_root: bool) -> _Found | None:
    """A string for each row, or for each cell's coordinates."""
    if len(parts) < 2 or any(part.kind != "string" or (part.key and part is not parts[0]) for part in parts):
        return None
    texts = [part.text[:SAMPLE_WIDTH] for part in parts[:SAMPLE_LINES]]
    if all(map(_PAIR.fullmatch, texts)):
        return _Found([Line(part.line, _PAIR.sub(r"\1;\2", part.text)) for part in budget.checked(parts)])
    common = Counter("".join(texts).replace(" ", "").replace("\n", ""))
    is_drawn = (
        max(map(len, texts)) > 1 and 4 * sum(count for _, count in common.most_common(2)) > 3 * common.total()
    )
    if not is_drawn or (is_root and len({part.line for part in parts}) < len(parts)):
        return None
    return _Found([Line(part.line, part.text.rstrip("\n")) for part in parts])


def _picture(string: Node) -> Iterator[_Found]:
    """All rows in one string."""
    sample = string.text[:_SAMPLE].strip()
    if "\n" in sample and len(set("".join(sample.split()))) <= 3:
        budget.require(200 * string.text.count("\n"))
        yield _Found([Line(string.line + n, text) for n, text in enumerate(string.text.split("\n"))])


def _table(node: Node, parts: list[Node], is_root: bool) -> _Found | None:
    """A list for each row or cell. At the top level they may stand between other things."""
    if is_root:
        calls = {id(part) for word, part in pairwise(node.children) if word.text.endswith(_NO_CELL_CALLS)}
        parts = [
            part
            for part in parts
            if not (part.kind == "string" or part.key[:1].isalpha() or id(part) in calls)
        ]
    elif any(part.key or part.kind == "string" for part in parts):
        return None
    rows = [(part, fields_of(part)) for part in budget.checked(parts)]
    good = [index for index, (_, fields) in enumerate(budget.checked(rows)) if is_row(fields)]
    if len(good) < 2 or 2 * len(good) <= len(rows) * (not is_root):
        return None
    if is_root:
        rows = rows[good[0] : good[-1] + 1]
    if has_more := is_root and (height := _height_of_each_board(rows)) < len(rows):
        rows = rows[:height]
    first, last = rows[0][0].line, rows[-1][0].line
    strays = [
        child
        for child in node.children
        if child.kind == "word"
        and not child.key
        and NUMBER.fullmatch(child.text)
        and (not is_root or first < child.line < last)
    ]
    if odd := strays + [part for part, fields in rows if fields is None]:
        if is_root and not strays:
            return None
        raise VitaError(
            "This is no row of the board like the others. Check its brackets.",
            "Das ist keine Reihe des Spielfelds wie die anderen. Prüfe ihre Klammern.",
        ).at(line_place(odd[0].line))
    lines = [line_of(part.line, fields or []) for part, fields in budget.checked(rows)]
    if len(lines) <= 9 and {line.text.replace(" ", "") for line in lines} >= _NEIGHBOUR_OFFSETS and node.key:
        # Nearly every Life program has this list, and it is no board.
        return _Found([])
    return _Found(lines, not is_root, has_more)


def _height_of_each_board(rows: list[tuple[Node, list[str] | None]]) -> int:
    """A program that prints a list for each row leaves a line between one generation and the next."""
    starts = [index for index in range(1, len(rows)) if rows[index][0].line > rows[index - 1][0].line + 1]
    height = starts[0] if starts else len(rows)
    are_boards = min(height, len(rows[0][1] or ())) > 2 and [*starts, len(rows)] == [
        *range(height, len(rows) + 1, height)
    ]
    return height if are_boards else len(rows)


def _flat(node: Node, fields: list[str], is_loose: bool) -> _Found | None:
    """All cells in one list: in rows as in MATLAB, one after another, or as x and y in turn."""
    while node.kind == "group" and len(parts := parts_of(node)) == 1:
        node = parts[0]
    if node.kind == "flat":
        budget.require(200 * (node.text.count("\n") + node.text.count(";")))
        rows = [
            row.replace(",", " ").split()
            for row in budget.checked(re.split(r"[;\n]", node.text))
            if row.strip()
        ]
        if len(rows) > 1 and len(set(map(len, rows))) == 1 and is_row(rows[0]):
            return _Found([line_of(node.line + n * ("\n" in node.text), row) for n, row in enumerate(rows)])
    if (
        len(fields) > 2
        and is_row(fields)
        and all(symbols.is_usual(symbols.normalised(field)) for field in fields[:3])
        and (len(fields) > 3 or not node.key)
    ):
        return _Found([line_of(node.line, fields)], is_enclosed=not is_loose)
    if (
        (is_loose or "cell" in node.key)
        and len(fields) % 2 == 0
        and all(map(NUMBER.fullmatch, budget.checked(fields)))
    ):
        budget.require(150 * len(fields))
        return _Found(
            [line_of(node.line, fields[at : at + 2]) for at in budget.checked(range(0, len(fields), 2))],
            is_enclosed=not is_loose,
        )
    return None
