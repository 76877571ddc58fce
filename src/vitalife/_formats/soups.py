"""Soups: random squares that their name defines, laid out as on Catagolue.

The SHA-256 digest of a text such as `k_vita7` fills 16 rows of two bytes, the highest bit leftmost.
A full name is `TEXT[@SYMMETRY][@RULE]`. Unless the text starts like `k_`, it has `soup:` in front,
so that a mistyped file name is never taken for a soup.
"""

import hashlib
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import Bitmap, States
from vitalife._model.parsed_pattern import ParsedPattern
from vitalife._model.state import About
from vitalife._rules import LIFE, Rule
from vitalife._support.errors import VitaError, suggestion
from vitalife._support.text import quoted

SIDE = 16


class _Layout(NamedTuple):
    """How the square, which lies at the bottom right, is repeated."""

    #: The soup's size. An odd side has a middle line that the copies share.
    width: int
    height: int
    #: Where copies go: "n" above, "w" to the left, "o" opposite.
    copies: str = ""
    #: Whether the copies above and to the left are quarter turns, not mirror images.
    turned: bool = False
    #: Whether the square is first made symmetric about its diagonal.
    diagonal: bool = False


SYMMETRIES = {
    "C1": _Layout(16, 16),
    "C2_1": _Layout(31, 31, "o"),
    "C2_2": _Layout(32, 31, "o"),
    "C2_4": _Layout(32, 32, "o"),
    "C4_1": _Layout(31, 31, "nwo", turned=True),
    "C4_4": _Layout(32, 32, "nwo", turned=True),
    "D2_+1": _Layout(16, 31, "n"),
    "D2_+2": _Layout(16, 32, "n"),
    "D2_x": _Layout(16, 16, diagonal=True),
    "D4_+1": _Layout(31, 31, "nwo"),
    "D4_+2": _Layout(32, 31, "nwo"),
    "D4_+4": _Layout(32, 32, "nwo"),
    "D4_x1": _Layout(31, 31, "nwo", turned=True, diagonal=True),
    "D4_x4": _Layout(32, 32, "nwo", turned=True, diagonal=True),
    "D8_1": _Layout(31, 31, "nwo", diagonal=True),
    "D8_4": _Layout(32, 32, "nwo", diagonal=True),
}

_PLAIN = r"[a-z]_[A-Za-z0-9_]*[0-9]"
_SYMMETRY = r"[CDcd][1248][^@/]*|[GHgh][1248](?:_[^@/]*)?"
_NAME = re.compile(rf"(?:soup:([^@]+)|({_PLAIN}))(?:@({_SYMMETRY}))?(?:@([^@]+))?")
# Catagolue lists the soups that were searched on graphics cards apart, with G for C and H for D.
_GRAPHICS_CARD = {"g": "c", "h": "d"}


def parse_symmetry(text: str) -> str:
    wanted = str(text).lower()
    for name in SYMMETRIES:
        if name.lower() == _GRAPHICS_CARD.get(wanted[:1], wanted[:1]) + wanted[1:]:
            return name
    shown, near, known = quoted(str(text)), suggestion(str(text), SYMMETRIES), ", ".join(SYMMETRIES)
    raise VitaError(
        f"Unknown symmetry {shown.en}.{near.en} There are: {known}.",
        f"Unbekannte Symmetrie {shown.de}.{near.de} Es gibt: {known}.",
    )


def soup_cells(texts: Sequence[str], symmetry: str = "C1") -> States:
    """The soups of these texts as `array[soup, y, x]`."""
    digests = b"".join([hashlib.sha256(text.encode(errors="replace")).digest() for text in texts])
    return laid_out(np.frombuffer(digests, np.uint8), symmetry, texts)


def laid_out(digests: NDArray[np.uint8], symmetry: str, texts: Sequence[str]) -> States:
    """The soups with these digests. Only the start of the texts matters, so one may stand for all."""
    layout, square = SYMMETRIES[symmetry], np.unpackbits(digests).reshape(-1, SIDE, SIDE)
    across = square.transpose(0, 2, 1)
    if symmetry == "C2_2":
        # Catagolue transposes this square, except for the seeds that one version of apgsearch used.
        as_it_is = np.array([text.startswith("l_") for text in texts], bool)
        square = np.where(as_it_is[:, None, None], square, across)
    if layout.diagonal:
        upper = np.triu(np.ones((SIDE, SIDE), bool))
        square, across = np.where(upper, square, across), np.where(upper, across, square)
    if not layout.copies:
        return square
    beside = across if layout.turned else square
    soups = np.zeros((len(square), layout.height, layout.width), np.uint8)
    soups[:, -SIDE:, -SIDE:] = square
    if "n" in layout.copies:
        soups[:, :SIDE, -SIDE:] |= beside[:, ::-1]
    if "w" in layout.copies:
        soups[:, -SIDE:, :SIDE] |= beside[:, :, ::-1]
    if "o" in layout.copies:
        soups[:, :SIDE, :SIDE] |= square[:, ::-1, ::-1]
    return soups


def soup_name(text: str, symmetry: str = "C1", rule: Rule = LIFE) -> str:
    """The name under which this soup opens again."""
    name = text if re.fullmatch(_PLAIN, text) else f"soup:{text}"
    return name + ("" if symmetry == "C1" else f"@{symmetry}") + ("" if rule == LIFE else f"@{rule}")


def is_soup_name(text: str) -> bool:
    return _NAME.fullmatch(text) is not None


def parsed_soup(name: str) -> ParsedPattern:
    match = _NAME.fullmatch(name)
    if match is None:
        shown = quoted(name)
        raise VitaError(f"{shown.en} is not the name of a soup.", f"{shown.de} ist kein Name einer Suppe.")
    cells = soup_cells([match[1] or match[2]], parse_symmetry(match[3] or "C1"))[0]
    height, width = cells.shape
    return ParsedPattern(Bitmap.from_states(cells), match[4], (width, height), about=About(name))
