"""Grids: the size of a world and how its edges join."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from vitalife._errors import VitaError
from vitalife._rect import Rect
from vitalife._text import quoted

GridKind = Literal["infinite", "torus", "box", "klein", "cross", "sphere"]


@dataclass(frozen=True)
class Grid:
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

    def seams(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """For a finite grid: cells in the ring around it, and the cell inside that each one mirrors.

        Both are n x 2 arrays of x, y, counted from the grid's top left cell. Other ring cells are empty.
        """
        raise NotImplementedError

    def __str__(self) -> str:
        return "infinite" if self.kind == "infinite" else f"{self.kind}:{self.width}x{self.height}"


INFINITE = Grid()


def parse_grid(text: str | Grid, size: tuple[int, int] | None = None) -> Grid:
    """A grid from `infinite`, `torus:80x60` and the like. One without a size takes `size`."""
    if isinstance(text, Grid):
        return text
    if text == "infinite":
        return INFINITE
    if size and ":" not in text:
        text = f"{text}:{size[0]}x{size[1]}"
    if match := re.fullmatch(r"(torus|box):(\d+)x(\d+)", text):
        return Grid("torus" if match[1] == "torus" else "box", int(match[2]), int(match[3]))
    shown = quoted(text)
    raise VitaError(f"Unknown grid {shown.en}.", f"Unbekanntes Gitter {shown.de}.")
