"""Where cells without a position of their own come to lie on a grid."""

from itertools import product

from vitalife._cells import Cells
from vitalife._geometry.grid import Grid
from vitalife._geometry.rect import Rect
from vitalife._rules import Rule


def as_start(cells: Cells, rule: Rule, grid: Grid) -> Cells:
    """A single row of a one-dimensional rule moves to the top, so that its history can fill the grid."""
    box = cells.bbox
    if rule.one_dimensional and box and box.height == 1:
        return cells.shifted(0, grid.clip(box).y - box.y)
    return cells


def block_side(rule: Rule) -> int:
    """A pattern behaves the same only if it is moved by multiples of this."""
    return rule.period[0] if rule.period else 1


def centred(cells: Cells, size: tuple[int, int], grid: Grid, block: int = 1) -> Cells:
    """A picture at (0, 0) moved to the middle of a finite grid; by its live cells if it is too large.

    It moves by multiples of `block`, if it then still fits.
    """
    if grid.kind == "infinite" or cells.bbox is None:
        return cells
    frame = Rect(0, 0, *size)
    room = grid.clip(frame)
    if frame.width > room.width or frame.height > room.height or not frame.covers(cells.bbox):
        frame = cells.bbox
    dx, dy = -frame.x - frame.width // 2, -frame.y - frame.height // 2
    for across, down in product((-dx % block, -(dx % block)), (-dy % block, -(dy % block))):
        box = cells.bbox.shifted(dx + across, dy + down)
        if grid.clip(box).covers(box):
            return cells.shifted(dx + across, dy + down)
    return cells.shifted(dx, dy)
