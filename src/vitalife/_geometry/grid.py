"""Grids: the size of a world and how its edges join."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from vitalife._geometry.rect import Rect
from vitalife._support.cached import cached_property

GridKind = Literal["infinite", "torus", "box", "klein", "cross", "sphere"]
Seams = tuple[NDArray[np.int64], NDArray[np.int64]]

#: In Golly's spelling.
LETTERS: dict[GridKind, str] = {"torus": "T", "box": "P", "klein": "K", "cross": "C", "sphere": "S"}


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

    @property
    def suffix(self) -> str:
        """What follows the rule in a file, such as `:T40,30`."""
        if self.kind == "infinite":
            return ""
        if self.kind == "sphere":
            return f":S{self.width}"
        sides = ((self.width, "top-bottom", self.shift_x), (self.height, "left-right", self.shift_y))
        return f":{LETTERS[self.kind]}" + ",".join(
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
