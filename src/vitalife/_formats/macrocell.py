"""Golly's macrocell format: a quadtree with one line per distinct node, so it is never expanded.

A line is either 8x8 cells (`.*$..*$***$`) or a level and the line numbers of four children, 0 for an empty
one; at level 1 the children are states. The last line is the root. Golly centres it with y pointing up, so
its top left cell is (-half, 1 - half).

Nodes up to the size of a tree's leaf are held as `rows[plane, node, row]`, like the leaves themselves.
"""

import re
from array import array
from functools import cache, reduce
from operator import or_
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import EMPTY, Cells, Tree, as_tree, compact, levels
from vitalife._cells.levels import LEAF, LEAF_LEVEL, Leaves
from vitalife._formats import budget, fields, limits
from vitalife._formats.comments import colour_lines, encoded, rule_text, tagged_lines
from vitalife._formats.decoding import line_end, line_place
from vitalife._formats.metadata import Metadata, readable
from vitalife._model.parsed_pattern import ParsedPattern
from vitalife._model.state import State
from vitalife._support.errors import VitaError
from vitalife._support.job import Job
from vitalife._support.text import Text

Table = NDArray[Any]

_DRAWN_LEVEL = 3
_BATCH = 1 << 16
_NOT_DRAWING = bytes(byte for byte in range(256) if byte not in b".*$\n")
_DEPTH = Text("The depth of the tree", "Die Tiefe des Baums")
_LEVELS = Text("levels", "Ebenen")


class _Lines:
    """The nodes of a file: level and children of each, and the rows of those that are drawn."""

    def __init__(self, metadata: Metadata, start: int) -> None:
        self.levels, self.children, self.line_numbers = array("I", [0]), array("I", [0] * 4), array("I", [0])
        self.drawn, self.rows, self.has_timeline = array("I"), bytearray(), False
        text, start = metadata.text, line_end(metadata.text, start)
        number = text.count(b"\n", 0, start) + 1
        for offset, part in fields.parts(text, start):
            number += self._all_at_once(part, number) or self._one_by_one(metadata, offset, part, number)
            budget.require(len(self.line_numbers) * 256)

    def _all_at_once(self, part: bytes, number: int) -> int:
        """How many lines it has read: none unless all are nodes as Golly writes them."""
        drawing, figures = part.translate(None, _NOT_DRAWING), part.translate(None, b".*$")
        if b"-" in figures:
            return 0
        drawn, listed = fields.squares(drawing), fields.numbers(figures, 5)
        if not drawn or not listed or (drawn[1] == listed[1]).any():
            return 0
        (rows, is_drawn), (nodes, is_listed) = drawn, listed
        count, places = len(is_drawn), np.flatnonzero(is_listed)
        level, children = np.full(count, _DRAWN_LEVEL, np.uintc), np.zeros((count, 4), np.uintc)
        level[places], children[places] = nodes[:, 0], nodes[:, 1:]
        self.levels.frombytes(level.tobytes())
        self.children.frombytes(children.tobytes())
        self.drawn.frombytes((np.flatnonzero(is_drawn) + len(self.line_numbers)).astype(np.uintc).tobytes())
        self.line_numbers.frombytes(np.arange(number, number + count, dtype=np.uintc).tobytes())
        self.rows += rows.tobytes()
        return count

    def _one_by_one(self, metadata: Metadata, offset: int, part: bytes, first_number: int) -> int:
        lines = part.splitlines(keepends=True)
        for number, raw in enumerate(lines, first_number):
            if (line := raw.strip()).startswith(b"#"):
                self._comment_line(metadata, offset, readable(line))
            elif line:
                self._node(line, number)
            offset += len(raw)
        return len(lines)

    def _comment_line(self, metadata: Metadata, offset: int, line: str) -> None:
        if line.upper().startswith("#FRAME"):
            self.has_timeline = True
        elif re.match(r"(?i)#G(?![a-z])", line):
            (metadata.generation,) = metadata.numbers(r"^#.\s*([0-9]{1,1000})$", offset, line, "#G 100")
        elif line.startswith("#R") and not line.startswith("#Rule"):
            metadata.set_rule(line[2:], offset)
        elif not re.match(r"(?i)#P\s|#CXRLE", line):
            metadata.tagged(offset, line)

    def _node(self, line: bytes, number: int) -> None:
        try:
            if line[0] in b".*$":
                rows = bytes(map(_row_bits().__getitem__, line.rstrip(b"$").split(b"$", 8)))
                self.drawn.append(len(self.line_numbers))
                self.rows += rows.ljust(8, b"\0")
                level, children, valid = _DRAWN_LEVEL, [0] * 4, len(rows) <= 8
            else:
                level, *children = map(int, line.split(None, 5))
                valid = len(children) == 4
            self.levels.append(level)
            self.children.extend(children)
        except (KeyError, ValueError, OverflowError):
            valid = False
        if not valid:
            raise VitaError(
                "Expected a macrocell node: five numbers, or up to 8x8 cells drawn with ., * and $.",
                "Erwartet wird ein Macrocell-Knoten: fünf Zahlen oder bis zu 8x8 Zellen aus ., * und $.",
            ).at(line_place(number))
        self.line_numbers.append(number)


@cache
def _row_texts() -> list[bytes]:
    return [
        f"{bits:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*").encode() for bits in range(256)
    ]


@cache
def _row_bits() -> dict[bytes, int]:
    return {text.ljust(width, b"."): bits for bits, text in enumerate(_row_texts()) for width in range(9)}


def read(text: bytes, start: int) -> ParsedPattern:
    metadata = Metadata(text)
    lines = _Lines(metadata, start)
    level, children = (
        np.frombuffer(lines.levels, np.uintc),
        np.frombuffer(lines.children, np.uintc).reshape(-1, 4),
    )
    _check(level, children, lines)
    used = np.zeros(len(level), bool)
    used[children.compress(level > 1, axis=0)] = True
    all_used = bool(used[1:-1].all())
    metadata.take_colours(has_states=not lines.drawn)
    if lines.has_timeline:
        metadata.note(
            "The file's timeline is not read, only its pattern.",
            "Die Zeitleiste der Datei wird nicht gelesen.",
        )
    elif not all_used:
        metadata.note(
            "Some nodes do not belong to the last one, so the file may be cut off.",
            "Einige Knoten gehören nicht zum letzten, die Datei ist also vielleicht abgeschnitten.",
        )
    return metadata.parsed(_cells(level, children, lines, all_used) if len(level) > 1 else EMPTY, None)


def _check(level: Table, children: Table, lines: _Lines) -> None:
    def refuse(faults: Table, error: VitaError) -> None:
        if faults[1:].any():
            raise error.at(line_place(lines.line_numbers[1 + int(faults[1:].argmax())]))

    # NumPy is slow along so short an axis.
    highest = reduce(np.maximum, children.T)
    wanted = level - 1
    is_misplaced = reduce(
        or_, ((child > 0) & (level.take(child, mode="clip") != wanted) for child in children.T)
    )
    refuse(level > limits.DEEPEST_LEVEL, limits.beyond(_DEPTH, limits.DEEPEST_LEVEL, _LEVELS))
    refuse(level < 1, VitaError("A node's level is at least 1.", "Die Ebene eines Knotens ist mindestens 1."))
    refuse(
        (level == 1) & (highest > 255),
        VitaError("The highest state is 255.", "Der höchste Zustand ist 255."),
    )
    refuse(
        (level > 1) & (highest >= np.arange(len(level))),
        VitaError(
            "This node refers to itself or to a later one.",
            "Dieser Knoten verweist auf sich selbst oder auf einen späteren.",
        ),
    )
    refuse(
        (level > 1) & is_misplaced,
        VitaError(
            "The parts of this node are not one level below it.",
            "Die Teile dieses Knotens liegen nicht eine Ebene unter ihm.",
        ),
    )


def _cells(level: Table, children: Table, lines: _Lines, all_used: bool) -> Cells:
    top = int(level[-1])
    order = np.argsort(level.astype(np.uint16), kind="stable")
    by_level = np.split(order, np.searchsorted(level[order], np.arange(1, top + 2)))
    # Each level counts its own nodes from 1.
    numbers = np.zeros(len(level), np.uint32)
    for members in by_level[1:-1]:
        numbers[members] = np.arange(1, len(members) + 1)
    planes = max(int(children[level == 1].max(initial=0)).bit_length(), 1)
    budget.require(
        128 * len(level) + sum(len(by_level[d]) << 2 * d for d in range(min(top, LEAF_LEVEL) + 1)) * planes
    )
    rows = (np.arange(256) >> np.arange(planes)[:, None] & 1).astype(np.uint16)[:, :, None]
    nodes = []
    for depth in range(1, top + 1):
        budget.check()
        parts = children.take(np.append(0, by_level[depth]), axis=0)
        parts = numbers.take(parts) if depth > 1 else parts
        if depth > LEAF_LEVEL:
            nodes.append(parts)
            continue
        if depth == _DRAWN_LEVEL and len(lines.drawn) == len(parts) - 1:
            rows = np.zeros((planes, len(parts), 1 << depth), np.uint16)
        else:
            west, east = (rows.take(parts[:, side::2], axis=1) for side in (0, 1))
            rows = (west | east << rows.shape[2]).reshape(planes, len(parts), 1 << depth)
        if depth == _DRAWN_LEVEL:
            drawn = numbers.take(np.frombuffer(lines.drawn, np.uintc))
            rows[0, drawn] = np.frombuffer(lines.rows, np.uint8).reshape(-1, 8)
    leaves = np.pad(rows, ((0, 0), (0, 0), (0, LEAF - rows.shape[2])))
    half, upper = 1 << (top - 1), children.take(np.append(0, np.flatnonzero(level > LEAF_LEVEL)), axis=0)
    # Golly's own files are tidy, and finding that out takes a fraction of the time.
    is_tidy = all_used and _are_distinct(leaves.transpose(1, 0, 2)) and _are_distinct(upper)
    tree = (Tree if is_tidy else Tree.tidied)(leaves, nodes, int(numbers[-1]), -half, 1 - half)
    return tree if nodes else compact(tree)


def _are_distinct(entries: Table) -> bool:
    return len(levels.distinct(entries.reshape(len(entries), -1))[0]) == len(entries)


def write(state: State, file: BinaryIO, job: Job) -> None:
    box = state.cells.bbox
    reach = max(-box.x, box.right, 1 - box.y, box.bottom - 1, LEAF) if box else LEAF
    top = (reach - 1).bit_length() + 1
    if top > limits.DEEPEST_LEVEL:
        raise limits.beyond(_DEPTH, limits.DEEPEST_LEVEL, _LEVELS)
    comments = tagged_lines(state.about) + colour_lines(state)
    generation = [f"#G {state.generation}"] if state.generation else []
    file.write(encoded(["[M2] (vita)", f"#R {rule_text(state)}", *generation, *comments]))
    if box is None:
        return
    half = 1 << (top - 1)
    tree = as_tree(state.cells).reframed(-half, 1 - half, top - LEAF_LEVEL)
    rows, nodes = tree.leaves, list(tree.nodes)
    # Golly runs every table as a rule of many states, and then reads no drawn nodes.
    lowest = _DRAWN_LEVEL if state.planes == 1 and not state.rule.has_tree else 0
    for _ in range(lowest, LEAF_LEVEL):
        job.check()
        rows, parts = _quartered(rows)
        nodes.insert(0, parts)
    if lowest:
        _write_drawn(rows[0, 1:], file, job)
        written = rows.shape[1] - 1
        line_numbers = np.arange(written + 1)
    else:
        written, line_numbers = 0, (rows[:, :, 0] << np.arange(len(rows))[:, None]).sum(axis=0)
    for depth, parts in enumerate(nodes, lowest + 1):
        for at in range(1, len(parts), _BATCH):
            job.check()
            batch = line_numbers[parts[at : at + _BATCH]]
            file.write(f"{depth} %d %d %d %d\n".encode() * len(batch) % tuple(batch.ravel().tolist()))
        line_numbers = np.append(0, np.arange(written + 1, written + len(parts)))
        written += len(parts) - 1


def _quartered(rows: Leaves) -> tuple[Leaves, Table]:
    """The distinct quarters of some nodes, the empty one first, and the four of each node."""
    planes, count, side = rows.shape
    halves = rows.reshape(planes, count, 2, 1, side // 2)
    quarters = np.concatenate([halves & (1 << side // 2) - 1, halves >> side // 2], axis=3)
    quarters = quarters.reshape(planes, 4 * count, side // 2)
    firsts, numbers = levels.distinct(quarters.transpose(1, 0, 2).reshape(4 * count, -1).astype(np.uint8))
    return quarters[:, firsts], numbers.reshape(count, 4)


def _write_drawn(rows: Leaves, file: BinaryIO, job: Job) -> None:
    texts = _row_texts()
    for at in range(0, len(rows), _BATCH):
        job.check()
        nodes = (b"$".join([texts[row] for row in node]) for node in rows[at : at + _BATCH].tolist())
        file.write(b"".join([node.rstrip(b"$") + b"$\n" for node in nodes]))
