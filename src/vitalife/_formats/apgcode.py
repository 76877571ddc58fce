"""Apgcodes, Catagolue's names for objects: `xs4_33` is the block, `xq4_153` the glider.

The prefix gives the kind (`xs` and the population, `xp` or `xq` and the period). After it comes the picture
in strips of five rows, parted by `z`: one digit of base 32 for each column, the top cell in its lowest bit.
`w` and `x` stand for two and three empty columns, `y` and a digit of base 36 for 4 to 39 of them.

Under a Generations rule more pictures follow, each after a `_`. The first holds the live cells and the second
the dying ones. The others are the bits, lowest first, of how many more states a dying cell passes through.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from vitalife._cells import Cells, Points, from_points
from vitalife._geometry.orientations import SQUARE, Orientation
from vitalife._model.parsed_pattern import ParsedPattern
from vitalife._rules import Rule
from vitalife._rules.protocol import MOST_STATES
from vitalife._support.errors import VitaError
from vitalife._support.text import quoted

Picture = Points | Sequence[tuple[int, int]]

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_AS_DIGITS = _DIGITS.encode().ljust(256)
_STRIP = 5
_GAPS = ["", "0", "w", "x", *(f"y{digit}" for digit in _DIGITS)]
_GAP = re.compile(f"0{{2,{len(_GAPS) - 1}}}")
# Catagolue calls larger objects oversized and keeps only their prefix.
_LARGEST_AREA, _LONGEST_PICTURE = 40_000, 1280

_CODE = re.compile(r"x([spq])([0-9]{1,18})((?:_[0-9a-z]+){1,10})")
_ANY_CODE = re.compile(
    r"(?:(?:x[spq]|yl)[0-9]+_[0-9a-z_]*|ov_[spq][0-9]+)(?:@[^@]+)?", re.IGNORECASE | re.ASCII
)


def encode(
    pictures: Iterable[Picture],
    period: int,
    moves: bool,
    orientations: Sequence[Orientation] = SQUARE,
    states: int = 2,
) -> str:
    """The canonical code of an object from its phases: the shortest, then the least.

    A phase is n x 2 of x, y. Under a Generations rule with so many `states`, a third column has the states.
    """
    phases = [np.asarray(cells, np.int64) for cells in pictures]
    prefix = f"q{period}" if moves else f"p{period}" if period > 1 else f"s{len(phases[0])}"
    texts: list[str] = []
    for cells in phases:
        xs, ys = cells[:, :2].T.tolist() if len(cells) else ([], [])
        if _fits(xs, ys):
            layers = [range(len(xs))] if states == 2 else _layers(cells[:, 2], states)
            texts += _picture_texts(xs, ys, layers, orientations)
    best = min(texts, key=lambda text: (len(text), text), default=None)
    return f"ov_{prefix}" if best is None or len(best) > _LONGEST_PICTURE else f"x{prefix}_{best}"


def _layers(own: Points, states: int) -> list[Sequence[int]]:
    """For each picture, the indices of its cells."""
    values = np.where(own == 1, 1, 2 + 4 * (states - 1 - own))
    return [np.flatnonzero(values >> bit & 1).tolist() for bit in range(int(values.max()).bit_length())]


def _fits(xs: list[int], ys: list[int]) -> bool:
    return not xs or (max(xs) - min(xs) + 3) * (max(ys) - min(ys) + 3) <= _LARGEST_AREA


def _picture_texts(
    xs: list[int], ys: list[int], layers: Sequence[Sequence[int]], orientations: Sequence[Orientation]
) -> Iterator[str]:
    """The pictures in each orientation."""
    axes = {}
    for a, b in {turn[:2] for turn in orientations} | {turn[2:] for turn in orientations}:
        places = [a * x + b * y for x, y in zip(xs, ys, strict=True)]
        least = min(places, default=0)
        axes[a, b] = [place - least for place in places]
    for turn in orientations:
        yield "_".join([_picture_text(axes[turn[:2]], axes[turn[2:]], layer) for layer in layers])


def _picture_text(xs: list[int], ys: list[int], chosen: Sequence[int]) -> str:
    width = max(xs, default=0) + 1
    strips = [bytearray(width) for _ in range(max(ys, default=0) // _STRIP + 1)]
    for cell in chosen:
        strips[ys[cell] // _STRIP][xs[cell]] |= 1 << ys[cell] % _STRIP
    text = b"z".join([strip.rstrip(b"\0").translate(_AS_DIGITS) for strip in strips]).decode().rstrip("z")
    return _GAP.sub(lambda gap: _GAPS[len(gap[0])], text) if "00" in text else text or "0"


def is_apgcode(text: str) -> bool:
    """Whether `text` is meant as an apgcode. `decode` says what is wrong with it, if anything."""
    return _ANY_CODE.fullmatch(text.strip()) is not None


def decode(text: str) -> ParsedPattern:
    """A rule may follow after `@`. Dying cells get their states when the pattern is resolved."""
    code, _, rule = text.strip().partition("@")
    code, shown = code.lower(), quoted(text)
    if code.startswith(("yl", "ov_")):
        raise VitaError(
            f"The apgcode {shown.en} names a class of patterns and holds no cells.",
            f"Der Apgcode {shown.de} nennt eine Klasse von Mustern und enthält keine Zellen.",
        )
    match = _CODE.fullmatch(code)
    pictures = match[3].split("_")[1:] if match else []
    if not match or any("y" in re.sub("y.", "", picture) for picture in pictures):
        raise VitaError(
            f"{shown.en} is not the complete apgcode of a pattern, such as xq4_153.",
            f"{shown.de} ist kein vollständiger Apgcode eines Musters wie xq4_153.",
        )
    values: Counter[tuple[int, int]] = Counter()
    for bit, picture in enumerate(pictures):
        values.update(dict.fromkeys(_picture_cells(picture), 1 << bit))
    states = [1 if value == 1 else 2 + value // 4 if value % 4 == 2 else 0 for value in values.values()]
    if not all(0 < state < MOST_STATES for state in states):
        raise VitaError(
            f"The apgcode {shown.en} belongs neither to a two-state rule nor to a Generations rule.",
            f"Der Apgcode {shown.de} gehört weder zu einer Regel mit zwei Zuständen noch zu einer "
            "Generations-Regel.",
        )
    if match[1] == "s" and int(match[2]) != len(values):
        raise VitaError(
            f"The apgcode {shown.en} announces {int(match[2])} cells but holds {len(values)}.",
            f"Der Apgcode {shown.de} kündigt {int(match[2])} Zellen an, enthält aber {len(values)}.",
        )
    points = np.array(list(values), np.int64).reshape(-1, 2)
    if len(points):
        points -= points.min(axis=0)
    width, height = (points.max(axis=0, initial=-1) + 1).tolist()
    cells = from_points(points, np.array(states, np.uint8))
    return ParsedPattern(cells, rule or None, (width, height), counts_down=max(states, default=0) > 1)


def cells_under(code: str, rule: Rule) -> Cells:
    """The cells of one of this rule's codes."""
    parsed = decode(code)
    return parsed.resolve(rule).cells if parsed.counts_down else parsed.cells


def _picture_cells(picture: str) -> list[tuple[int, int]]:
    cells, x, top = [], 0, 0
    for token in re.findall("y.|.", picture):
        if token == "z":
            x, top = 0, top + _STRIP
        elif token[0] in "wxy":
            x += _GAPS.index(token)
        else:
            cells += [(x, top + row) for row in range(_STRIP) if _DIGITS.index(token) >> row & 1]
            x += 1
    return cells
