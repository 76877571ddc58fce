"""Grids: the size of a world and how its edges join, in our own spelling and in Golly's."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vitalife._geometry.rect import Rect
from vitalife._support.cached import cached_property
from vitalife._support.errors import VitaError, suggestion
from vitalife._support.text import Text, quoted

GridKind = Literal["infinite", "torus", "box", "klein", "cross", "sphere"]
Seams = tuple[NDArray[np.int64], NDArray[np.int64]]

_LETTERS: dict[GridKind, str] = {"torus": "T", "box": "P", "klein": "K", "cross": "C", "sphere": "S"}
_KINDS: dict[str, GridKind] = {kind: kind for kind in _LETTERS} | {"tube": "torus", "strip": "box"}
_KINDS |= {"kasten": "box", "schlauch": "torus", "streifen": "box", "kugel": "sphere"}
_NO_EDGES = ("infinite", "unendlich")

_SIDE = r"([0-9]{1,18}|inf|∞)"
_SIZE = rf"{_SIDE}(?:[x×*]{_SIDE})?"
_OPTION = r"shift-([xy])=([+-]?[0-9]{1,18})|twist=(top-bottom|left-right)"
_GOLLY_SIDE = r"([0-9]{1,18})(\*?)([+-][0-9]{1,18})?"
_SUFFIX = rf"([TPKCS])(?:{_GOLLY_SIDE}(?:,(?:{_GOLLY_SIDE})?)?)?"


@dataclass(frozen=True)
class Grid:
    __module__ = "vitalife._pickled"

    kind: GridKind = "infinite"
    #: 0 stands for an infinite side: a tube if the kind is torus, a strip if it is box.
    width: int = 0
    height: int = 0
    #: How far a cell moves sideways when it crosses the top or bottom edge, and the left or right edge.
    shift_x: int = 0
    shift_y: int = 0
    #: Which pair of a Klein bottle's edges is joined in reverse.
    twisted: Literal["", "top-bottom", "left-right"] = ""

    @cached_property
    def rect(self) -> Rect | None:
        """All cells of a finite grid."""
        return self.clip(Rect(0, 0, 0, 0)) if self.width and self.height else None

    @cached_property
    def plain(self) -> bool:
        """Whether edges are only ever walls or joined straight across, so that engines need no `seams`."""
        return self.kind in ("infinite", "torus", "box") and not (self.shift_x or self.shift_y)

    def clip(self, rect: Rect) -> Rect:
        """The grid's own extent along each finite side, and that of `rect` along each infinite one."""
        x, width = (-(self.width // 2), self.width) if self.width else (rect.x, rect.width)
        y, height = (-(self.height // 2), self.height) if self.height else (rect.y, rect.height)
        return Rect(x, y, width, height)

    def seams(self, reach: int = 1) -> Seams:
        """For a finite grid: the places up to `reach` beyond its edges, and the cell that stands at each.

        Both are read-only n x 2 arrays of x, y, counted from the grid's top left cell. Beyond a wall
        there are none.
        """
        return _seams(self, reach)

    def seam_runs(self, reach: int) -> "SeamRuns":
        """The `seams` of a grid without walls, in a list that grows with its height and not with its ring."""
        return _seam_runs(self, reach)

    @property
    def suffix(self) -> str:
        """What follows the rule in a file, such as `:T40,30`."""
        if self.kind == "infinite":
            return ""
        if self.kind == "sphere":
            return f":S{self.width}"
        sides = ((self.width, "top-bottom", self.shift_x), (self.height, "left-right", self.shift_y))
        return f":{_LETTERS[self.kind]}" + ",".join(
            f"{length}{'*' * (self.twisted == edges)}{f'{shift:+}' if shift else ''}"
            for length, edges, shift in sides
        )

    def suffix_keeping(self, shortest_side: int) -> str:
        """The suffix under a rule for which Golly widens shorter sides. A shift of 0 prevents that."""
        is_widened = self.plain and min(self.width, self.height) < shortest_side
        return self.suffix + "+0" * (is_widened and self.kind != "infinite")

    def __str__(self) -> str:
        if self.kind == "infinite":
            return "infinite"
        name = self.kind if self.rect else "tube" if self.kind == "torus" else "strip"
        twist = ",twist=left-right" if self.twisted == "left-right" else ""
        shift = f",shift-{'x' if self.shift_x else 'y'}={by}" if (by := self.shift_x or self.shift_y) else ""
        return f"{name}:{self.width or 'inf'}x{self.height or 'inf'}{twist}{shift}"

    def __repr__(self) -> str:
        return f"Grid({str(self)!r})"


INFINITE = Grid()


def has_seams(grid: Grid) -> bool:
    return grid.kind not in ("infinite", "box")


class SeamRuns(NamedTuple):
    """Runs of places along a row. All but the lengths are n x 2 arrays of x, y."""

    starts: NDArray[np.int64]
    lengths: NDArray[np.int64]
    #: The cell that stands at a run's start, and the step from there to the next one's.
    sources: NDArray[np.int64]
    steps: NDArray[np.int64]


@lru_cache(maxsize=16)
def _seams(grid: Grid, reach: int) -> Seams:
    width, height = grid.width, grid.height
    if grid.kind == "box":
        reach = 0
    across, down = np.arange(-reach, width + reach, dtype=np.int64), np.arange(height, dtype=np.int64)
    columns, rows = (np.r_[-reach:0, side : side + reach] for side in (width, height))
    x = np.concatenate([np.tile(across, len(rows)), np.repeat(columns, height)])
    y = np.concatenate([np.repeat(rows, len(across)), np.tile(down, len(columns))])
    outside, inside = np.stack([x, y], axis=1), sources_of(grid, x, y) % np.array([width, height])
    outside.flags.writeable = inside.flags.writeable = False
    return outside, inside


def sources_of(grid: Grid, x: NDArray[np.int64], y: NDArray[np.int64]) -> NDArray[np.int64]:
    """The cells that stand at these places, but for multiples of the width and height."""
    width, height = grid.width, grid.height
    # How many times the way there crosses each pair of edges; negative to the left and upwards.
    crossings_x, crossings_y = x // width, y // height
    odd_x, odd_y = crossings_x % 2 == 1, crossings_y % 2 == 1
    if grid.kind == "torus":
        source = np.stack([x + crossings_y * grid.shift_x, y + crossings_x * grid.shift_y], axis=1)
    elif grid.kind == "sphere":
        # Each edge is joined to an adjacent one, so crossing it mirrors, and swaps x and y.
        source = np.stack([np.where(odd_x, ~x, x), np.where(odd_y, ~y, y)], axis=1)
        source = np.where((odd_x != odd_y)[:, None], source[:, ::-1], source)
    else:
        flip_x, flip_y = odd_y & (grid.twisted != "left-right"), odd_x & (grid.twisted != "top-bottom")
        source = np.stack([np.where(flip_x, ~x - grid.shift_x, x), np.where(flip_y, ~y - grid.shift_y, y)], 1)
    return source


def _seam_runs(grid: Grid, reach: int) -> SeamRuns:
    width, size = grid.width, np.array([grid.width, grid.height])
    # Each row is cut where it crosses an edge, and each piece again where its sources do.
    cuts = np.array(
        [-reach, *range(-((reach - 1) // width) * width, width + reach, width), width + reach], np.int64
    )
    rows = np.arange(-reach, grid.height + reach, dtype=np.int64)
    x, y, lengths = (
        np.tile(cuts[:-1], len(rows)),
        np.repeat(rows, len(cuts) - 1),
        np.tile(np.diff(cuts), len(rows)),
    )
    is_beyond = (x != 0) | (y < 0) | (y >= grid.height)
    x, y, lengths = x[is_beyond], y[is_beyond], lengths[is_beyond]
    sources = sources_of(grid, x, y) % size
    steps = sources_of(grid, x + (lengths > 1), y) - sources_of(grid, x, y)
    first = np.minimum(
        lengths, np.choose(steps[:, 0] + 1, [sources[:, 0] + 1, lengths, width - sources[:, 0]])
    )
    is_cut = first < lengths
    x, y = np.r_[x, (x + first)[is_cut]], np.r_[y, y[is_cut]]
    return SeamRuns(
        np.stack([x, y], axis=1),
        np.r_[first, (lengths - first)[is_cut]],
        sources_of(grid, x, y) % size,
        np.concatenate([steps, steps[is_cut]]),
    )


def parse_grid(text: str | Grid, size: tuple[int, int] | None = None) -> Grid:
    """A grid from `infinite`, `torus:80x60`, `T80,60` and the like. One without a size takes `size`."""
    if isinstance(text, Grid):
        return text
    text = str(text)
    tidy = "".join(text.split()).lower()
    if tidy in _NO_EDGES:
        return INFINITE
    if re.match(r":|[tpkcs][0-9]", tidy):
        return parse_suffix(tidy.removeprefix(":"))
    name, _, rest = tidy.partition(":")
    if name not in _KINDS:
        shown, hint = quoted(text), suggestion(re.sub(r"[0-9].*", "", name), [*_NO_EDGES, *_KINDS])
        raise VitaError(
            f"Unknown grid {shown.en}.{hint.en} Grids are written like infinite, torus:80x60 or box:40x40.",
            f"Unbekanntes Gitter {shown.de}.{hint.de} Schreibe etwa infinite, torus:80x60 oder box:40x40.",
        )
    try:
        sides, *options = (rest or (f"{size[0]}x{size[1]}" if size else "")).split(",")
        return _checked(_with_options(_sized(name, sides), options))
    except VitaError as error:
        raise error.at(_place(text)) from None


def _place(text: str) -> Text:
    shown = quoted(text)
    return Text(f"Grid {shown.en}", f"Gitter {shown.de}")


def _sized(name: str, sides: str) -> Grid:
    endless = name in ("tube", "strip", "schlauch", "streifen")
    match = re.fullmatch(_SIZE, sides)
    lengths = [int(side) if side.isdigit() else None for side in match.groups(match[1])] if match else []
    if not lengths or (endless and None not in lengths):
        example = f"{name}:{'infx40' if endless else '40x40' if _KINDS[name] == 'sphere' else '80x60'}"
        raise VitaError(f"Give its size as in {example}.", f"Gib die Größe an wie in {example}.")
    if 0 in lengths:
        raise VitaError("Width and height must be at least 1.", "Breite und Höhe müssen mindestens 1 sein.")
    return Grid(_KINDS[name], lengths[0] or 0, lengths[1] or 0)


def _with_options(grid: Grid, options: list[str]) -> Grid:
    if grid.kind == "klein":
        grid = replace(grid, twisted="top-bottom")
    for option in options:
        match = re.fullmatch(_OPTION, option)
        if not match:
            shown = quoted(option)
            raise VitaError(
                f"{shown.en} is none of shift-x=N, shift-y=N and twist=left-right.",
                f"{shown.de} ist weder shift-x=N noch shift-y=N noch twist=left-right.",
            )
        if match[3]:
            grid = replace(grid, twisted="top-bottom" if match[3] == "top-bottom" else "left-right")
        elif match[1] == "x":
            grid = replace(grid, shift_x=int(match[2]))
        else:
            grid = replace(grid, shift_y=int(match[2]))
    shift, side = (grid.shift_x, grid.width) if grid.shift_x else (grid.shift_y, grid.height)
    if grid.kind == "klein" and shift and (shift != 1 or side % 2):
        raise VitaError(
            "A Klein bottle can only be shifted by 1, along an edge of even length.",
            "Eine Kleinsche Flasche lässt sich nur um 1 verschieben, entlang einer Kante gerader Länge.",
        )
    return grid


def parse_suffix(suffix: str, shortest_side: int = 0) -> Grid:
    """A grid from what follows the colon in a rule, read as Golly reads it. See `Rule.shortest_side`."""
    match = re.fullmatch(_SUFFIX, "".join(suffix.split()).upper() or "T")
    try:
        if not match:
            raise VitaError(
                "After the colon comes T, P, K, C or S and the size, as in :T80,60.",
                "Nach dem Doppelpunkt stehen T, P, K, C oder S und die Größe, wie in :T80,60.",
            )
        letter, width, twist_x, shift_x, height, twist_y, shift_y = match.groups("")
        kind = next(kind for kind, own in _LETTERS.items() if own == letter)
        grid = Grid(kind, int(width or 0), int(height or width or 0), int(shift_x or 0), int(shift_y or 0))
        if width and letter in "TP" and not (shift_x or shift_y):
            grid = Grid(kind, max(grid.width, shortest_side), max(grid.height, shortest_side))
        if twist_x and twist_y:
            raise VitaError(
                "Only one pair of edges can be twisted; :C twists both.",
                "Nur ein Kantenpaar kann verdreht sein; :C verdreht beide.",
            )
        if twist_x or twist_y or kind == "klein":
            grid = replace(grid, twisted="top-bottom" if twist_x else "left-right")
        return _checked(grid)
    except VitaError as error:
        raise error.at(_place(f":{suffix}")) from None


def _checked(grid: Grid) -> Grid:
    """The grid with its shift reduced, so that equal grids compare equal. An impossible one is refused."""
    if grid.twisted and grid.kind != "klein":
        raise VitaError("Only a Klein bottle has a twist.", "Nur eine Kleinsche Flasche ist verdreht.")
    if grid.kind == "sphere" and grid.width != grid.height:
        raise VitaError("A sphere must be as wide as it is high.", "Eine Kugel muss so breit wie hoch sein.")
    if not grid.rect:
        if not grid.plain:
            raise VitaError(
                "Only a box or a torus without a shift can have an infinite side.",
                "Nur ein Kasten oder ein Torus ohne Verschiebung kann eine unendliche Seite haben.",
            )
        return grid if grid.width or grid.height else INFINITE
    free_x, free_y = (grid.kind == "torus" or grid.twisted == pair for pair in ("top-bottom", "left-right"))
    if (grid.shift_x and (grid.shift_y or not free_x)) or (grid.shift_y and not free_y):
        raise VitaError(
            "Only one pair of a torus's edges can be shifted, or the twisted pair of a Klein bottle's.",
            "Verschieben lässt sich nur ein Kantenpaar eines Torus oder das verdrehte Paar einer "
            "Kleinschen Flasche.",
        )

    def reduced(shift: int, side: int) -> int:
        rest = abs(shift) % side
        if grid.kind == "klein":
            return int(rest > 0 and side % 2 == 0)
        return rest if shift > 0 else -rest

    return replace(
        grid, shift_x=reduced(grid.shift_x, grid.width), shift_y=reduced(grid.shift_y, grid.height)
    )
