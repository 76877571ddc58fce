"""Small boards: drawings as rows of text, and edges without a size."""

import numpy as np

from vitalife._cells import Bitmap, States
from vitalife._geometry.grid import Grid
from vitalife._geometry.grid_text import parse_grid
from vitalife._geometry.rect import Rect
from vitalife._support.errors import VitaError
from vitalife._support.text import quoted

_EDGES = ("box", "torus", "infinite", "klein", "cross", "sphere", "tube", "strip")


def drawn(rows: str) -> States:
    """From rows such as `.O. OOO`."""
    return np.array([[mark == "O" for mark in row] for row in rows.split()], np.uint8)


def middle(width: int, height: int) -> Rect:
    """Where a finite grid of that size lies."""
    return Rect(-(width // 2), -(height // 2), width, height)


def in_the_middle(states: States) -> Bitmap:
    rect = middle(*states.shape[::-1])
    return Bitmap.from_states(states, rect.x, rect.y)


def edges_of(grid: Grid) -> str:
    """A grid's text without its size, such as `torus` or `klein,twist=left-right`."""
    kind, _, rest = str(grid).partition(":")
    return ",".join([kind, *rest.split(",")[1:]])


def with_edges(edges: str, width: int, height: int) -> Grid:
    """The reverse of `edges_of`. The grid is larger where its edges need that."""
    kind, comma, options = edges.partition(",")
    if kind not in _EDGES:
        shown, known = quoted(edges), ", ".join(_EDGES)
        raise VitaError(
            f"Unknown edges {shown.en}. Choose one of {known}.",
            f"Unbekannte Ränder {shown.de}. Zur Wahl stehen {known}.",
        )
    if kind == "infinite":
        return Grid()
    if kind == "sphere":
        width = height = max(width, height)
    if kind == "klein" and "shift" in options:
        width, height = width + width % 2, height + height % 2
    return parse_grid(f"{kind}:{'inf' if kind in ('tube', 'strip') else width}x{height}{comma}{options}")
