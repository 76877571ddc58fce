"""Opening a pattern from a file, a stream, bytes or text."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from vitalife._formats import budget, carried_rules, decoding, detect, limits
from vitalife._formats.png_chunk import SIGNATURE, pattern_file_in
from vitalife._model.parsed_pattern import ParsedPattern
from vitalife._rules.lookup.search import current, in_memory, looking_in, searching
from vitalife._support.errors import VitaError
from vitalife._support.file_errors import unreadable
from vitalife._support.job import DEFAULT_JOB, Job
from vitalife._support.text import quoted

_PICTURE = rb"\x89PNG\r\n|GIF8[79]a|BM[\0-\xff]{12}[\x0c-\x7c]\0\0\0"
_ZIP = (b"PK\3\4", b"PK\5\6")
_OLD_OFFICE_DOCUMENT = b"\xd0\xcf\x11\xe0"
_OTHER_FILES = (
    (
        rb"\xff\xd8\xff|RIFF....WEBP",
        "JPEG and WebP pictures blur the cells. Save the picture as PNG, GIF or BMP.",
        "JPEG- und WebP-Bilder verwischen die Zellen. Speichere das Bild als PNG, GIF oder BMP.",
    ),
    (
        rb"%PDF-|\{\\rtf",
        "This is a PDF or RTF document. Save the pattern as plain text.",
        "Das ist ein PDF- oder RTF-Dokument. Speichere das Muster als reinen Text.",
    ),
)


def read_file(path: str | os.PathLike[str], job: Job = DEFAULT_JOB) -> ParsedPattern:
    """The path may go on into a ZIP file, as in `loops.zip/small.rle`."""
    name, member = in_archive(os.fspath(path)) or (os.fspath(path), None)
    try:
        folder = str(Path(name).absolute().parent)
        with Path(name).open("rb") as file, looking_in(folder):
            parsed = read_stream(file, name, os.fstat(file.fileno()).st_size, job, member)
        return replace(parsed, rule_sources=(*parsed.rule_sources, folder))
    except VitaError:
        raise
    except (OSError, ValueError) as error:
        # A name with a null character raises the ValueError.
        raise unreadable(name, error) from None


def in_archive(path: str) -> tuple[str, str] | None:
    """The ZIP file that the path leads into, and the rest of the path."""
    for match in re.finditer(r"(?i)\.zip(?=[/\\].)", path):
        if os.path.isfile(path[: match.end()]):  # noqa: PTH113  Unlike a Path's method, it never raises.
            return path[: match.end()], path[match.end() + 1 :]
    return None


def read_stream(
    file: BinaryIO, name: str = "", expected_size: int = 0, job: Job = DEFAULT_JOB, member: str | None = None
) -> ParsedPattern:
    """Reads no more than the limit allows, since a stream may never end."""
    pieces, size = [], 0
    try:
        with budget.of(job):
            decoding.check_size(expected_size)
            while piece := file.read(max(expected_size - size, 1 << 20)):
                pieces.append(piece)
                size += len(piece)
                decoding.check_size(size)
    except VitaError as error:
        raise error.at(quoted(name, 200)) if name else error from None
    data = b"".join(pieces)
    del pieces
    return read_bytes(data, name, job, member)


def read_text(text: str, job: Job = DEFAULT_JOB) -> ParsedPattern:
    return read_bytes(text[: limits.LARGEST_FILE + 1].encode(errors="replace"), job=job)


def read_bytes(
    data: bytes, name: str = "", job: Job = DEFAULT_JOB, member: str | None = None
) -> ParsedPattern:
    """No file is opened by its `name`. `member` picks a ZIP file's pattern.

    An unknown rule is left to `resolve`, which may replace it.
    """
    shown = quoted(name, 200)
    try:
        with budget.of(job), searching(current()._replace(check=job.check)):
            parsed = _read_any(decoding.unpacked(bytes(data)), name, member)
    except MemoryError:
        raise VitaError(
            "There is not enough memory to read the file.",
            "Der Speicher reicht nicht, um die Datei zu lesen.",
        ) from None
    except carried_rules.OnlyRulesError as error:
        error.text = error.at(shown).text if name else error.text
        raise
    except VitaError as error:
        raise error.at(shown) if name else error from None
    return parsed.within(shown) if name else parsed


def _read_any(data: bytes, name: str, member: str | None) -> ParsedPattern:
    if data.startswith(_ZIP):
        from vitalife._formats import archive

        return archive.read(data, name, member, lambda inner: _read(decoding.unpacked(inner)))
    if name.lower().endswith(carried_rules.RULE_ENDINGS):
        files = carried_rules.of_rule_file(Path(name).name, data, Path(name).name)
        raise carried_rules.OnlyRulesError(in_memory(*files))
    return _read(data)


def _read(data: bytes) -> ParsedPattern:
    if data.startswith(SIGNATURE) and (inner := pattern_file_in(data)) is not None:
        data = decoding.unpacked(inner)
    elif re.match(_PICTURE, data):
        from vitalife._formats import picture

        return picture.read(data)
    if data.startswith(_ZIP):
        raise VitaError(
            "This ZIP archive lies inside another file. Unpack it first.",
            "Diese ZIP-Datei liegt in einer anderen Datei. Entpacke sie zuerst.",
        )
    if data.startswith(_OLD_OFFICE_DOCUMENT):
        raise decoding.office_document()
    for start, en, de in _OTHER_FILES:
        if re.match(start, data, re.DOTALL):
            raise VitaError(en, de)
    text = decoding.plain_text(data)
    if b"\0" in text[:1024]:
        raise decoding.no_pattern()
    with budget.holding(decoding.COPIES_OF_THE_TEXT * len(text)):
        text, rules = carried_rules.split(text)
        with looking_in(rules):
            parsed = detect.read(text)
    return replace(parsed, rule_sources=(rules,)) if rules else parsed
