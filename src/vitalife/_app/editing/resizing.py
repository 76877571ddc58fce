"""Another grid for the same drawing. Cells that do not fit are kept aside until there is room again."""

from dataclasses import replace

from vitalife._app.editing.extras import Extras
from vitalife._cells import combine
from vitalife._geometry.grid import INFINITE, Grid
from vitalife._geometry.rect import Rect
from vitalife._model.algebra import move_onto
from vitalife._model.conversion import converted
from vitalife._model.placing import block_side
from vitalife._model.state import State
from vitalife._rules import Rule
from vitalife._support.errors import VitaError

_USUAL_WIDTH, _USUAL_HEIGHT = 120, 80


def suits(rule: Rule, grid: Grid) -> bool:
    try:
        rule.phases_on(grid)
    except VitaError:
        return False
    return True


def grid_for(rule: Rule, grid: Grid, box: Rect | None) -> Grid:
    """`grid` if the rule runs on it, and else a like one that has room for `box` where it lies."""
    if suits(rule, grid):
        return grid
    box = box or Rect(0, 0, 1, 1)
    width = grid.width or max(_USUAL_WIDTH, 2 * max(-box.x, box.right))
    height = grid.height or max(_USUAL_HEIGHT, 2 * max(-box.y, box.bottom))
    return Grid("box" if grid.kind == "box" else "torus", width + width % 2, height + height % 2)


def regridded(state: State, extras: Extras, grid: Grid) -> tuple[State, Extras]:
    whole = state.cells
    if extras.cut_off:
        whole = combine(converted(extras.cut_off.cells, extras.cut_off.rule, state.rule), whole, "or")
    whole = whole.shifted(-extras.moved_by[0], -extras.moved_by[1])
    move = move_onto(whole, grid, block_side(state.rule))
    whole = whole.shifted(*move)
    inside = whole.cropped(grid.clip(whole.bbox)) if whole.bbox else whole
    cut_off = None
    if inside.population < whole.population:
        outside = combine(whole, inside, "minus")
        cut_off = State(outside, state.rule, grid_for(state.rule, INFINITE, outside.bbox))
    extras = replace(extras.after_edit(), cut_off=cut_off, moved_by=move)
    return replace(state, cells=inside, grid=grid).checked(), extras
