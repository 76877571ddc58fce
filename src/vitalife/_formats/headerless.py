"""Telling apart the texts that have no header: bare RLE, plaintext, spreadsheets and lists of cells."""

import re
from dataclasses import replace

from vitalife._draft import Draft
from vitalife._formats import life, plaintext, rle, sheet
from vitalife._formats.limits import LONGEST_HEAD
from vitalife._formats.remarks import Remarks, readable
from vitalife._formats.source import no_pattern, place
from vitalife._text import Text, quoted

_LINE = re.compile(rb"\S[^\n]*")
_BARE_RLE = re.compile(
    rb"(?i:(?=[^!]*?(?:[b$!]|[0-9]o))[0-9bo$ \t]++(?:!.*)?)"
    rb"|(?=[^!]*?(?:\$|[0-9][A-X]))[0-9.$A-Xbo-z]++(?:!.*)?"
    rb"|(?=[^!]*?\.)[.A-D]++!.*"
)
_RLE_AFTER_WORDS = re.compile(rb"(?<![^\s:`\"'(])(?=[0-9b$]*+o)[0-9bo]*+\$[0-9bo$]*+(?=!|\s*$)")
_PAIR = re.compile(rb"[+-]?[0-9]++[ \t]++[+-]?[0-9]++\s*")
_SAMPLE = 1 << 16


def read(text: bytes) -> Draft:
    text = _with_hashes_as_cells(text)
    if re.search(rb"(?im)^[ \t]*+#(?:Life[ \t]*+1\.0[56]|P(?:[ \t]|$))", text[:LONGEST_HEAD]):
        body = re.search(rb"(?m)^[ \t]*+([^#\s][^\n]*)", text[:LONGEST_HEAD])
        if not (body and b"$" in body[1]):
            return life.read(text)
    start, titles = _first_row(text)
    sample = text[start : start + _SAMPLE]
    first = sample.lstrip().partition(b"\n")[0].rstrip()
    if _BARE_RLE.fullmatch(first) or _RLE_AFTER_WORDS.match(first):
        draft = rle.read(text, start)
        if not draft.cells.population and (titles or b"!" not in first):
            raise no_pattern()
        return draft
    if re.fullmatch(rb'(?i)"?x"?[ \t]*[,;\t ][ \t]*"?y"?', first):
        return life.read_list(_remarks(text, start), start + sample.index(first) + len(first))
    if not titles and _PAIR.fullmatch(first) and re.search(rb"[2-9-]|[01]{2}", sample):
        return life.read_list(_remarks(text, start), start)
    end = _end_of_rows(text, start)
    reader = sheet.read if sheet.is_sheet(text[start : min(end, start + _SAMPLE)]) else plaintext.read
    draft = reader(_remarks(text, start), start, end)
    skipped = [*titles[:1], *([end] if end < len(text) else [])]
    if skipped and draft.cells.population < 2 and not re.search(rb"\S\s*\n\s*\S", text[start:end]):
        raise no_pattern()
    return replace(draft, notes=(*draft.notes, *(_skipped(text, offset) for offset in skipped)))


def _with_hashes_as_cells(text: bytes) -> bytes:
    """Programmers draw with # and dots, though # otherwise starts a comment."""
    head = text[:_SAMPLE]
    if b"#" not in head or re.search(rb"(?m)^[ \t.]*+[Oo*][.Oo* ]*+$", head):
        return text
    if re.search(rb"(?m)^[ \t]*+(?:\.++#|#++\.)[#. ]*+$", head) or re.fullmatch(rb"[#.\s]++", head):
        return re.sub(rb"(?m)^[#. \t]++$", lambda row: row[0].replace(b"#", b"O"), text)
    return text


def _is_prose(line: bytes) -> bool:
    if _BARE_RLE.fullmatch(line) or re.fullmatch(rb"(?i)[\"xy,;\s]++", line):
        return False
    letters = re.sub(rb"(?i)true|false|wahr|falsch|[^a-z\x80-\xff]|[ox]", b"", line)
    return len(letters) > 1 or bool(
        re.fullmatch(rb"[=~-]{3,}|[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{1,4}", line)
    )


def _first_row(text: bytes) -> tuple[int, list[int]]:
    """Where the cells begin, and where each line of words above them does."""
    titles: list[int] = []
    for match in _LINE.finditer(text):
        if match.start() > LONGEST_HEAD:
            break
        line = match[0][:_SAMPLE].rstrip()
        if line.startswith((b"#", b"!")) or line.lower().startswith(b"sep="):
            continue
        if titles and not line.strip(b",;\t"):
            continue
        if not _is_prose(line):
            return text.rfind(b"\n", 0, match.start()) + 1, titles
        if inline := _RLE_AFTER_WORDS.search(line):
            return match.start() + inline.start(), titles
        titles.append(match.start())
    raise no_pattern()


def _remarks(text: bytes, end: int) -> Remarks:
    remarks = Remarks(text)
    remarks.above(end)
    return remarks


def _end_of_rows(text: bytes, start: int) -> int:
    """Words below the cells end the pattern, unless more cells follow them."""
    end, window = len(text), max(start, len(text) - _SAMPLE)
    for match in reversed(list(_LINE.finditer(text, text.rfind(b"\n", 0, window) + 1))):
        line = match[0].rstrip()
        if _is_prose(line) and not line.startswith((b"!", b"#")) and not re.search(rb"\.[O*]|[O*]\.", line):
            end = match.start()
        elif line.strip(b",;\t-") and not line.startswith((b"!", b"#")):
            break
    return max(end, start)


def _skipped(text: bytes, offset: int) -> Text:
    where, shown = place(text, offset), quoted(readable(text[offset : offset + 200].partition(b"\n")[0]), 30)
    return Text(
        f"The text {shown.en} ({where.en}) is not part of the pattern.",
        f"Der Text {shown.de} ({where.de}) gehört nicht zum Muster.",
    )
