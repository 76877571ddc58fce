"""Immutable containers of cells: a `Bitmap` for small or full worlds, a `Tree` for sparse or huge ones."""

from vitalife._cells.base import Cells, Points, States, Words
from vitalife._cells.bitmap import EMPTY, Bitmap
from vitalife._cells.operations import Combination, as_tree, combine, compact, from_points, same
from vitalife._cells.tree import Tree

__all__ = [
    "EMPTY",
    "Bitmap",
    "Cells",
    "Combination",
    "Points",
    "States",
    "Tree",
    "Words",
    "as_tree",
    "combine",
    "compact",
    "from_points",
    "same",
]
