"""Reading a grid, in our own spelling and in Golly's."""

import re
from dataclasses import replace

from vitalife._geometry.grid import INFINITE, LETTERS, Grid, GridKind
from vitalife._support.errors import VitaError, suggestion
from vitalife._support.text import Text, quoted

_KINDS: dict[str, GridKind] = {kind: kind for kind in LETTERS} | {"tube": "torus", "strip": "box"}
_KINDS |= {"kasten": "box", "schlauch": "torus", "streifen": "box", "kugel": "sphere"}
_NO_EDGES = ("infinite", "unendlich")

_SIDE = r"([0-9]{1,18}|inf|∞)"
_SIZE = rf"{_SIDE}(?:[x×*]{_SIDE})?"
_OPTION = r"shift-([xy])=([+-]?[0-9]{1,18})|twist=(top-bottom|left-right)"
_GOLLY_SIDE = r"([0-9]{1,18})(\*?)([+-][0-9]{1,18})?"
_SUFFIX = rf"([TPKCS])(?:{_GOLLY_SIDE}(?:,(?:{_GOLLY_SIDE})?)?)?"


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
        kind = next(kind for kind, own in LETTERS.items() if own == letter)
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
