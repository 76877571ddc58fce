"""What the lines around the cells say: name, author, comments, and perhaps rule, position and generation."""

import re
from collections.abc import Iterator

from vitalife._cells import Cells
from vitalife._formats import budget, limits, rule_tree
from vitalife._formats.decoding import place
from vitalife._model.parsed_pattern import ParsedPattern, known_rule
from vitalife._model.state import About
from vitalife._rules import LIFE, takes_colours
from vitalife._support.errors import VitaError
from vitalife._support.text import Text, quoted

NUMBER = r"([+-]?[0-9]{1,1000})"
#: The comment that marks two colours under a rule that has no name for them.
TWO_COLOURS = "Colours: 2"
LABEL = re.compile(r"(name|author|rule|position)\s*:\s*(.*)", re.IGNORECASE)
CONTROLS = dict.fromkeys([*range(9), *range(10, 32), *range(127, 160)], " ")
#: Characters of a comment line. Golly takes whatever follows 10,000 bytes of a line for cells.
LONGEST_LINE = 2000
_MOST_NOTES = 20


class Metadata:
    def __init__(self, text: bytes) -> None:
        self.text = text
        self.name: str | None = None
        self.author: str | None = None
        self.comments: list[str] = []
        self.rule: str | None = None
        self.rule_offset, self.generation, self.colours = 0, 0, 1
        self.position: tuple[int, int] | None = None
        #: The position of a picture on the finite grid that its rule names.
        self.corner: tuple[int, int] | None = None
        #: Set if the rule was given as the name of one of our rule trees.
        self.tree: rule_tree.Named | None = None
        self.notes: list[Text] = []
        self._kept, self._mentioned = 0, ""
        self._colours_index: int | None = None

    def lines(self, start: int, end: int) -> Iterator[tuple[int, str]]:
        """The lines that are not empty, each with its offset."""
        for match in budget.checked(re.compile(rb"\S[^\n]*").finditer(self.text, start, end)):
            yield (
                match.start(),
                readable(self.text[match.start() : min(match.end(), match.start() + limits.LONGEST_HEAD)]),
            )

    def _count(self, line: str) -> None:
        budget.check()
        self._kept += written_size(line)
        if self._kept > limits.MOST_COMMENT_BYTES:
            raise limits.too_many_comments()

    def comment(self, line: str) -> None:
        self._count(line)
        self.comments.append(line)

    def take_colours(self, has_states: bool) -> None:
        """VITA writes `TWO_COLOURS` only above cells with states. Anywhere else it is a comment."""
        setting, index = known_rule(self.rule), self._colours_index
        is_possible = setting and takes_colours(setting.rule) and setting.rule != LIFE and not setting.history
        if has_states and is_possible and not self.tree and index is not None:
            self.colours = 2
            del self.comments[index]

    def note(self, en: str, de: str) -> None:
        if len(self.notes) < _MOST_NOTES:
            self.notes.append(Text(en, de))

    def set_rule(self, rule: str, offset: int) -> None:
        self.tree, self.rule_offset = rule_tree.named(rule.strip()), offset
        self.rule = self.tree.rule if self.tree else rule.strip() or None

    def tagged(self, offset: int, line: str) -> None:
        """A line such as `#N Glider`, as RLE and its relatives have them."""
        budget.check()
        match = re.match(r"#([A-Za-z])(?:\s|$)|#(?=r[bsBS]?[0-9/])(r)|#\s?", line)
        assert match
        tag, rest = (match[1] or match[2] or "C").upper(), line[match.end() :]
        if line[:6].upper() == "#CXRLE":
            self._extension(offset, line)
        elif tag == "N" and self.name is None:
            self.name = rest.strip()
        elif tag == "O" and self.author is None:
            self.author = rest.strip()
        elif tag in "PR" and (position := _pair(rest)):
            self.position = self.position or position
        elif tag == "R" and not self.rule:
            self.set_rule(rest, offset)
        elif not self.rule and (named := re.fullmatch(r"(?i)#rule[\s=:]++(\S+)", line)):
            self.set_rule(named[1], offset)
        elif line == f"#C {TWO_COLOURS}" and self._colours_index is None:
            self._colours_index = len(self.comments)
            self.comments.append(rest)
        else:
            self.comment(rest)

    def labelled(self, offset: int, line: str, may_set: bool = True) -> None:
        """A comment that may be `Name: Glider`, in the formats that have only one kind of comment."""
        match = LABEL.fullmatch(line.strip())
        label = match[1].lower() if match else ""
        if match and label == "name" and self.name is None:
            self.name = match[2]
        elif match and label == "author" and self.author is None:
            self.author = match[2]
        elif match and label == "rule" and may_set and not self.rule and _could_be_rule(match[2]):
            self.set_rule(match[2], offset)
        elif (
            match
            and label == "position"
            and may_set
            and self._awaits_corner()
            and (corner := _pair(match[2]))
        ):
            self.corner = corner
        else:
            self.comment(line)

    def _awaits_corner(self) -> bool:
        return self.corner is None and ":" in (self.rule or "")

    def above(self, end: int) -> list[str]:
        """Take in the lines above a pattern, and return those that are no comments."""
        return [line for offset, line in self.lines(0, end) if not self.take(offset, line)]

    def take(self, offset: int, line: str) -> bool:
        """Take in a line outside the cells, and tell whether it was a comment or a setting."""
        if line.startswith("#"):
            self.tagged(offset, line)
        elif line.startswith("!"):
            self.labelled(offset, line[1:].removeprefix(" "))
        elif re.match(r"(?i)(name|author) *:", line):
            self.labelled(offset, line.rstrip(",;"))
        else:
            return self._names_rule(offset, line[:LONGEST_LINE])
        return True

    def _names_rule(self, offset: int, line: str) -> bool:
        """A rule in a mangled header or in a line of its own counts. One in a sentence gets a note."""
        labelled = re.search(r"""(?i)\b(?:rule|regel)["']?\s*+[=:]\s*+["']?([^\s"]+)""", line)
        found = labelled or re.search(r"(?i)\b(B[0-9][^\s/]{0,99}/S\S*)", line)
        if not found:
            return False
        rule, rest = found[1].rstrip(",;.:)'"), line[found.start(1) :].rstrip(",;\"'")
        if not line[: found.start()].strip("\"'") and _could_be_rule(rest):
            self.set_rule(rest, offset)
            return True
        if re.match(r"(?i)[xy]\s*[=:]", line) or re.search(r"(?i)\bx\s*=\s*[0-9]", rest):
            self.set_rule(rule, offset)
            return True
        if known_rule(rule) and known_rule(rule) != known_rule("Life"):
            self._mentioned = rule
        return False

    def _extension(self, offset: int, line: str) -> None:
        if re.search(r"(?i)\bpos\b", line):
            x, y = self.numbers(rf"(?i)\bpos\s*=\s*{NUMBER}\s*,\s*{NUMBER}(?!\S)", offset, line, "Pos=-7,3")
            self.position = (x, y)
        if re.search(r"(?i)\bgen\b", line):
            (self.generation,) = self.numbers(
                r"(?i)\bgen\s*=\s*([0-9]{1,1000})(?!\S)", offset, line, "Gen=100"
            )

    def numbers(self, pattern: str, offset: int, line: str, example: str) -> list[int]:
        """The numbers that `pattern` must find in a line."""
        if match := re.search(pattern, line):
            return [int(group) for group in match.groups("0")]
        shown = quoted(line)
        raise VitaError(
            f"Cannot read {shown.en}. It should look like {example}.",
            f"{shown.de} ist nicht lesbar. Es sollte aussehen wie {example}.",
        ).at(place(self.text, offset))

    def parsed(self, cells: Cells, size: tuple[int, int] | None) -> ParsedPattern:
        if self.tree:
            self.colours = self.tree.colours
            cells = cells.recoded(list(range(self.tree.dead))) if self.tree.dead else cells
        if self.position:
            cells, size = cells.shifted(*self.position), None
        if self._mentioned and not self.rule:
            shown = quoted(self._mentioned)
            self.note(
                f"The text mentions {shown.en}, but the pattern itself names no rule.",
                f"Der Text erwähnt {shown.de}, das Muster selbst nennt aber keine Regel.",
            )
        about = About(self.name or "", self.author or "", tuple(self.comments))
        size = size and (max(size[0], 1), max(size[1], 1))
        rule_place = place(self.text, self.rule_offset) if self.rule else None
        return ParsedPattern(
            cells,
            self.rule,
            size,
            self.generation,
            self.colours,
            about,
            tuple(self.notes),
            rule_place,
            corner=self.corner,
        )


def readable(line: bytes) -> str:
    return line.decode(errors="replace").translate(CONTROLS).rstrip()


def written_size(comment: str) -> int:
    """Bytes in a file, where it is cut into lines that each start with `#C `."""
    lines = -(-len(comment) // LONGEST_LINE) or 1
    return len(comment.encode(errors="replace")) + lines * len("#C \n")


def _pair(text: str) -> tuple[int, int] | None:
    match = re.fullmatch(rf"\s*+{NUMBER}[\s,]++{NUMBER}", text)
    return (int(match[1]), int(match[2])) if match else None


def _could_be_rule(text: str) -> bool:
    return len(text.split()) == 1 or known_rule(text) is not None
