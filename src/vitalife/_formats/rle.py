"""Reading run length encoded patterns: `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`."""

import re
from contextlib import suppress

from vitalife._cells import Cells
from vitalife._formats import budget, runs
from vitalife._formats.decoding import line_end, no_pattern, place
from vitalife._formats.metadata import Metadata, readable
from vitalife._geometry.grid_text import parse_suffix
from vitalife._model.parsed_pattern import ParsedPattern, known_rule
from vitalife._support.errors import VitaError
from vitalife._support.text import Text

SIZE = rb"x[ \t]*+=[ \t]*+(-?[0-9]*+)[\s,;]*+y[ \t]*+=[ \t]*+(-?[0-9]*+)"
_SIZE = re.compile(SIZE, re.IGNORECASE)
_KEY = re.compile(rb"[ \t,;]*+([a-z]++)[ \t]*+[=:][ \t]*+", re.IGNORECASE)
# In Larger than Life, ",N#" is a neighbourhood.
_VALUE_END = re.compile(rb"[,;][ \t]*+[a-z]++[ \t]*+=|(?<!,n)#", re.IGNORECASE)
#: The settings of a rule of chance look like further keys of the header.
_RULE_WITH_SETTINGS = re.compile(rb"(?:forest|wald|epidemi)(?:[^\s#]|(?<=,) (?=[a-z]++=))*+", re.IGNORECASE)
_WORD_END = re.compile(rb"(?<!,)\s|\s(?![0-9]++\s)")
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_ALSO_ALIVE = set(_LETTERS + "XYZ") - set("bo")
_ODD_LETTERS = b"acdefghijklmn"

_PIECE = 1 << 16
_BYTES_PER_PIECE = 150
_SPACES = b" \t\n\f\v"
_EXPECTED = Text(
    "RLE consists of numbers, b, o and $, or . and A to X for states, and ends with !.",
    "RLE besteht aus Zahlen, b, o und $, oder . und A bis X für Zustände, und endet mit !.",
)
_TWO_STATES = runs.Alphabet(
    {**runs.COUNTS, _LETTERS + "OXYZ": runs.ALIVE, "bB.": runs.DEAD, "$": runs.ROW_END},
    _SPACES,
    _EXPECTED,
)
_MANY_STATES = runs.Alphabet(
    {**runs.COUNTS, **runs.STATES, **runs.prefixes("pqrstuvwxy"), "o": runs.ALIVE}
    | {"b.": runs.DEAD, "$": runs.ROW_END},
    _SPACES,
    _EXPECTED,
)


def has_runs(text: bytes, start: int) -> bool:
    """Whether the header at `start` is RLE's, and not a cell in a list or the size of a typed board."""
    pairs = re.compile(rb"(?:" + SIZE + rb"[\s,;]*+)++", re.IGNORECASE).match(text, start, start + _PIECE)
    rest = text[pairs.end() : pairs.end() + _PIECE] if pairs else b"!"
    if not pairs or b"$" in rest or b"!" in rest or b"rule" in rest:
        return True
    symbols = set(rest.translate(None, _SPACES + b",;"))
    is_typed_board = b"\n" in rest.strip() and len(symbols) == 2 and not symbols <= set(b".Oo*b")
    return pairs[0].count(b"=") == 2 and not is_typed_board


def read(text: bytes, start: int) -> ParsedPattern:
    """The pattern whose header, or else whose first run, is at `start`."""
    metadata = Metadata(text)
    is_post = _read_preamble(metadata, start)
    size, start = _read_header(metadata, start)
    text, end = _without_comments(metadata, start)
    letters = _characters(text, start, end)
    if letters & set(_ODD_LETTERS.decode()):
        end = _before_prose(text, start, end)
        letters = _characters(text, start, end)
    if size and size[1] > 1 and letters <= set(".Oo*\n\t ") and b"\n" in text[start:end].strip():
        raise VitaError(
            "These rows are plaintext, which has no RLE header. Remove the header, or end each row with $.",
            "Diese Reihen sind Plaintext und brauchen keine RLE-Kopfzeile. Entferne sie, oder beende jede "
            "Reihe mit $.",
        ).at(place(text, start))
    alphabet = _MANY_STATES if metadata.tree else _alphabet(letters, metadata.rule)
    metadata.take_colours(has_states=alphabet is _MANY_STATES or not letters & set("bo"))
    cells, drawn = runs.decode(text, start, _before_idle_count(text, start, end), alphabet)
    if not cells.population:
        _check_empty(text, start, end)
    if alphabet is _TWO_STATES and (others := ", ".join(sorted(letters & _ALSO_ALIVE))):
        metadata.note(f"Besides o, these letters count as alive: {others}.", f"Außer o leben auch: {others}.")
    if size and (box := cells.bbox) and (box.right > size[0] or box.bottom > size[1]):
        metadata.corner = _corner_as_in_golly(cells, size, metadata.rule)
        claimed = f"{size[0]}x{size[1]}"
        metadata.note(
            f"The pattern is larger than the {claimed} cells that its header claims; all of it is read.",
            f"Das Muster ist größer als die {claimed} Zellen laut Kopfzeile; es wird ganz gelesen.",
        )
    if text[end : end + 1] != b"!":
        metadata.note(
            "The closing ! is missing, so the pattern may be cut off.",
            "Das abschließende ! fehlt, das Muster ist also vielleicht abgeschnitten.",
        )
    if not is_post:
        _read_afterword(metadata, end)
    return metadata.parsed(cells, size or drawn)


def _check_empty(text: bytes, start: int, end: int) -> None:
    """An empty world ends with a ! and has no cells after that."""
    if end == len(text) and not text[start:end].strip():
        raise VitaError(
            "The cells are missing below the header.", "Unter der Kopfzeile fehlen die Zellen."
        ).at(place(text, start))
    if re.compile(rb"(?m)^[ \t]*+(?=.*?[oO*A-X])(?:[0-9bo.A-X]*+\$|[0-9bo]++!|[.O*]++$)").search(
        text, end, end + _PIECE
    ):
        raise VitaError(
            "This ! ends the pattern before its cells. Start a comment with #C.",
            "Dieses ! beendet das Muster vor seinen Zellen. Beginne einen Kommentar mit #C.",
        ).at(place(text, end))
    if text[end : end + 1] != b"!" and b"$" not in text[start:end]:
        raise no_pattern()


def _corner_as_in_golly(cells: Cells, size: tuple[int, int], rule: str | None) -> tuple[int, int] | None:
    """Golly centres the header's size on a finite grid. None if the cells would then stick out."""
    corner = (-(size[0] // 2), -(size[1] // 2))
    with suppress(VitaError):
        name, _, suffix = (rule or "").partition(":")
        setting = known_rule(name) if suffix else None
        grid = parse_suffix(suffix, setting.rule.shortest_side if setting else 0)
        box = cells.shifted(*corner).bbox
        if grid.suffix and box and grid.clip(box).covers(box):
            return corner
    return None


def _before_idle_count(text: bytes, start: int, end: int) -> int:
    """Some programs leave a count in front of the !, where it counts nothing."""
    tail = text[max(start, end - 20) : end] if text[end : end + 1] == b"!" else b""
    return end - len(tail) + len(tail.rstrip(b"0123456789"))


def _read_preamble(metadata: Metadata, end: int) -> bool:
    """Take in the lines above the pattern, and tell whether they are a message rather than a file's own."""
    prose = metadata.above(end)
    if any(_SIZE.match(line.encode()) for _, line in metadata.lines(0, end)):
        metadata.note(
            "The header is there more than once; the last one counts.",
            "Die Kopfzeile steht mehrmals da; es gilt die letzte.",
        )
        prose = [line for line in prose if not _SIZE.match(line.encode())]
    if len(prose) == 1 and not prose[0].endswith((":", "]", "`", ">")) and "=" not in prose[0]:
        metadata.name = metadata.name or prose.pop()
    return bool(prose)


def _read_header(metadata: Metadata, start: int) -> tuple[tuple[int, int] | None, int]:
    """The size that the header claims, if it makes sense, and where the runs begin."""
    text = metadata.text
    header = _SIZE.match(text, start)
    if not header:
        return None, start
    at, end = header.end(), line_end(text, header.end())
    # Narrow windows wrap the header in front of the rule.
    if wrapped := re.compile(rb"[ \t,]*+\s*+(?=rule[ \t]*+=)", re.IGNORECASE).match(text, at):
        at, end = wrapped.end(), line_end(text, wrapped.end())
    has_runs = text.find(b"$", at, end) >= 0 or text.find(b"!", at, end) >= 0
    while key := _KEY.match(text, at, end):
        budget.check()
        # Where the runs follow in the same line, a value is one word.
        settings = _RULE_WITH_SETTINGS.match(text, key.end(), end)
        stop = (_WORD_END if has_runs else _VALUE_END).search(text, (settings or key).end(), end)
        at = stop.start() if stop else end
        if key[1].lower() in (b"rule", b"rules", b"regel"):
            metadata.set_rule(readable(text[key.end() : at]).strip(" \t,;\"'"), key.end())
    if not text[at:end].strip(b" \t,;"):
        at = end
    width, height = (int(side) if side.isdigit() and len(side) < 20 else 0 for side in header.groups())
    return (width, height) if width and height else None, at


def _without_comments(metadata: Metadata, start: int) -> tuple[bytes, int]:
    """The text with blanks for the comments between the runs, and the offset of the ! or the next header."""
    text, pieces, done, end = metadata.text, [], 0, -1
    while True:
        if end < start:
            end = found if (found := text.find(b"!", start)) >= 0 else len(text)
        if (mark := text.find(b"#", start, end)) < 0:
            break
        start = line_end(text, mark)
        metadata.tagged(mark, readable(text[mark:start]))
        pieces += [text[done:mark], b" " * (start - mark)]
        done = start
        budget.require(len(text) + len(pieces) * _BYTES_PER_PIECE)
    return b"".join([*pieces, text[done:]]) if pieces else text, end


def _characters(text: bytes, start: int, end: int) -> set[str]:
    """Those that occur. Deleting the ones already seen is much faster than visiting each byte."""
    seen = b""
    for at in range(start, end, _PIECE):
        budget.check()
        rest = text[at : min(at + _PIECE, end)]
        while rest := rest.translate(None, seen):
            seen += bytes(set(rest[:256]))
    return set(seen.decode("latin-1"))


def _before_prose(text: bytes, start: int, end: int) -> int:
    """Where words follow a pattern that lacks its !, so that their letters are not taken for cells."""
    first = re.compile(rb"\s*+[^\s]*+(?=[ \t]*+(?:\n|$))").match(text, start, end)
    odd = b"[" + _ODD_LETTERS + b"]"
    words = re.compile(rb"^(?=[^\n]*?" + odd + rb")(?![^\n]*?(?:\$|[0-9][bo]))", re.MULTILINE)
    prose = words.search(text, first.end() if first else start, end)
    if prose and text.find(b"$", prose.start(), end) < 0 and text[start : prose.start()].strip():
        return prose.start()
    if prose := prose or re.compile(odd + rb"[a-z]?[a-z]?[ \t]++[a-z]|[ \t][a-z]?" + odd).search(
        text, start, end
    ):
        raise VitaError(
            "There are words in the middle of the pattern. Start a comment with #C.",
            "Mitten im Muster stehen Wörter. Beginne einen Kommentar mit #C.",
        ).at(place(text, prose.start()))
    return end


def _alphabet(letters: set[str], rule: str | None) -> runs.Alphabet:
    """Capitals are states, unless they are merely `b` and `o` in another case."""
    capitals = {letter for letter in letters if letter.isupper()}
    if not capitals:
        return _TWO_STATES
    setting = known_rule(rule)
    if not capitals <= set("BOXYZ") or letters >= set("B."):
        return _MANY_STATES
    if setting and setting.running.planes > 1:
        highest = setting.running.states - 1
        return _TWO_STATES if "O" in capitals and highest <= runs.STATE_LETTERS.index("O") else _MANY_STATES
    return _TWO_STATES if letters & set("boOXYZ") else _MANY_STATES


def _read_afterword(metadata: Metadata, end: int) -> None:
    start = end + (metadata.text[end : end + 1] == b"!")
    for _, line in metadata.lines(start, len(metadata.text)):
        metadata.comment(re.sub(r"^#(?:[A-Za-z](?: |$))?", "", line))
