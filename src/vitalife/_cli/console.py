"""Results go to standard output and notes to standard error, whatever those are and can display."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress

from vitalife._support.errors import VitaError
from vitalife._support.text import Text

_NARROWEST_PAGE, _WIDEST_PAGE = 60, 100
_PLAIN_SPELLINGS = {
    "ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss", "é": "e", "ł": "l",
    "„": '"', "“": '"', "”": '"', "’": "'", "–": "-", "…": "...", "×": "x", "∞": "inf", "·": "-",
}  # fmt: skip


class ReaderLeftError(Exception):
    """Nobody reads standard output any more, as after `| head`."""


def prepare_streams() -> None:
    """Spell out what the console's encoding lacks."""
    codecs.register_error("vita-plain", _spell_plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="vita-plain")


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_PLAIN_SPELLINGS.get(char, "?") for char in lacking), error.end


def drop_unwritable_output() -> None:
    """Python flushes both streams as it exits, and would complain about a closed pipe once more."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(result: Text | str = "") -> None:
    try:
        print(result, flush=True)
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL):
            raise ReaderLeftError from None
        from vitalife._support.file_errors import reason

        why = reason(error)
        raise VitaError(
            f"Cannot write the output: {why.en}.", f"Die Ausgabe lässt sich nicht schreiben: {why.de}."
        ) from None


def say_paragraph(text: Text | str) -> None:
    """Broken into lines for a terminal, and one line for a program."""
    if sys.stdout and sys.stdout.isatty():
        import textwrap

        text = textwrap.fill(str(text), page_width(), break_long_words=False, break_on_hyphens=False)
    say(text)


def page_width() -> int:
    import shutil

    return max(min(shutil.get_terminal_size().columns, _WIDEST_PAGE), _NARROWEST_PAGE) - 1


def say_json(result: object) -> None:
    import json

    say(json.dumps(result))


def say_table(rows: Sequence[Sequence[Text | str]], right_aligned: Collection[int] = ()) -> None:
    """Columns of plain text, so that `grep` and `sort` can read them. A heading is just the first row."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    aligners = [str.rjust if column in right_aligned else str.ljust for column in range(len(widths))]
    lines = (
        "  ".join(align(cell, width) for cell, width, align in zip(row, widths, aligners, strict=True))
        for row in cells
    )
    say("\n".join(line.rstrip() for line in lines))


def note(remark: Text | str) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(remark, file=sys.stderr, flush=True)
