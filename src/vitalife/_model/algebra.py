"""Moving, turning, cutting and joining worlds. Nothing here steps, and only hexagons expand a tree."""

from dataclasses import replace

import numpy as np

from vitalife._cells import EMPTY, Cells, Combination, combine, from_points
from vitalife._geometry.grid import Grid
from vitalife._geometry.grid_text import parse_grid
from vitalife._geometry.orientations import (
    HEXAGONAL_LEFT_RIGHT,
    HEXAGONAL_TOP_BOTTOM,
    HEXAGONAL_TURNS,
    Orientation,
)
from vitalife._geometry.rect import Rect
from vitalife._model.conversion import converted
from vitalife._model.placing import block_side, centred
from vitalife._model.state import State
from vitalife._rules import GivenRule, Rule, coloured, parse_rule, takes_colours


def shifted(state: State, dx: int, dy: int) -> State:
    """Cells wrap around a plain torus or tube. Pushing one over any other edge is refused."""
    return replace(state, cells=wrapped(state.cells.shifted(dx, dy), state.grid)).checked()


def wrapped(cells: Cells, grid: Grid) -> Cells:
    """Cells that reach beyond a plain torus or tube, brought onto it. Other grids leave them alone."""
    box = cells.bbox
    if box is None or grid.kind != "torus" or not grid.plain:
        return cells
    room = grid.clip(box)
    result: Cells = EMPTY
    for dx in range((box.x - room.x) // room.width * room.width, box.right - room.x, room.width):
        for dy in range((box.y - room.y) // room.height * room.height, box.bottom - room.y, room.height):
            part = cells.shifted(-dx, -dy).cropped(room)
            result = combine(result, part, "or") if result.bbox else part
    return result


def turned_cells(cells: Cells, quarters: int) -> Cells:
    """Cells turned clockwise about (0, 0)."""
    for _ in range(quarters % 4):
        cells = cells.transposed().mirrored()
    return cells


def mirrored_cells(cells: Cells, vertical: bool = False) -> Cells:
    """Each x negated, or if `vertical`, each y."""
    return cells.transposed().mirrored().transposed() if vertical else cells.mirrored()


def turned_hexagons(cells: Cells, sixths: int) -> Cells:
    """Cells under a hexagonal rule, turned clockwise about (0, 0) in steps of 60 degrees."""
    return _oriented(cells, HEXAGONAL_TURNS[sixths % 6])


def mirrored_hexagons(cells: Cells, vertical: bool = False) -> Cells:
    """Cells under a hexagonal rule, with left and right swapped as they are drawn, or top and bottom."""
    return _oriented(cells, HEXAGONAL_TOP_BOTTOM if vertical else HEXAGONAL_LEFT_RIGHT)


def _oriented(cells: Cells, orientation: Orientation) -> Cells:
    """This shears the rows, so it lists every cell."""
    a, b, c, d = orientation
    box = cells.bbox
    if box is None:
        return cells
    # Counted from the corner, no coordinate overflows.
    points, states = cells.shifted(-box.x, -box.y).points()
    moved = from_points(points @ np.array([[a, c], [b, d]]), states)
    return moved.shifted(a * box.x + b * box.y, c * box.x + d * box.y)


def rotated(state: State, quarters: int) -> State:
    """Turned clockwise about (0, 0). A finite grid turns with its cells, about its own middle."""
    for _ in range(quarters % 4):
        state = mirrored(_transposed(state))
    return state


def mirrored(state: State, vertical: bool = False) -> State:
    """Left and right swapped, or if `vertical`, top and bottom: about 0, or the middle of a finite side."""
    if vertical:
        return _transposed(mirrored(_transposed(state)))
    grid, cells = state.grid, state.cells.mirrored()
    # Without a middle, blocks of two cells are mirrored about the line between two blocks.
    if grid.width % 2 == 0 and (grid.width or state.rule.period == (2, 2, 2)):
        cells = cells.shifted(-1, 0)
    if grid.kind == "torus":
        grid = replace(grid, shift_x=-grid.shift_x, shift_y=-grid.shift_y)
    return replace(state, cells=cells, grid=grid)


def _transposed(state: State) -> State:
    old = state.grid
    grid = replace(old, width=old.height, height=old.width, shift_x=old.shift_y, shift_y=old.shift_x)
    if old.twisted:
        grid = replace(grid, twisted="left-right" if old.twisted == "top-bottom" else "top-bottom")
    return replace(state, cells=state.cells.transposed(), grid=grid)


def cropped(state: State, rect: Rect) -> State:
    """Only the cells in `rect`, where they were, on the same grid."""
    return replace(state, cells=state.cells.cropped(rect))


def combined(first: State, second: State, how: Combination) -> State:
    """The result has the rule, grid, generation and name of `first`; `second` gives only cells."""
    if first.rule.has_marks:
        return _combined_with_marks(first, second, how)
    second = second.live
    if how in ("or", "xor"):
        second = under_rule(second, first.rule)
        first = replace(first, rule=second.rule)
    return replace(first, cells=combine(first.cells, second.cells, how)).checked()


def _combined_with_marks(first: State, second: State, how: Combination) -> State:
    """The live cells are combined. Marks stay where they agree with the result, and `or` joins them."""
    live = combined(first.live, second, how)
    if live.colours > 1:
        return live
    marks = first.cells
    if how == "or" and second.rule.has_marks:
        marks = combine(converted(second.cells, second.rule, first.rule), marks, "or")
    on_dead = marks.recoded([number * (1 - number % 2) for number in range(first.rule.states)])
    on_live = combine(combine(marks, on_dead, "minus"), live.cells, "and")
    return replace(first, cells=combine(combine(on_dead, live.cells, "or"), on_live, "or")).checked()


def with_rule(state: State, rule: GivenRule, grid: str | Grid | None = None) -> State:
    """The same drawing under another rule, on `grid`, or else on the one that the rule's suffix names."""
    setting = parse_rule(rule)
    state = under_rule(state, setting.running)
    grid = setting.grid if grid is None else grid
    return state.checked() if grid is None else with_grid(state, grid)


def under_rule(state: State, rule: Rule) -> State:
    """Two colours stay if `rule` can have them."""
    if state.colours > 1 and takes_colours(rule):
        rule = coloured(rule, state.colours)
    return replace(state, cells=converted(state.cells, state.rule, rule), rule=rule)


def with_colours(state: State, colours: int) -> State:
    """Going from two colours to one keeps every cell alive. Marks go only with one."""
    if colours == state.colours:
        return state.checked()
    rule = coloured(state.rule, colours)
    return replace(state, cells=converted(state.cells, state.rule, rule), rule=rule).checked()


def with_grid(state: State, grid: str | Grid, *, crop: bool = False) -> State:
    """The same drawing on another grid: where it was if it fits there, and else in the middle.

    A drawing larger than the grid is refused, or with `crop` loses what sticks out. A grid without a size
    takes that of the old one, or of the drawing.
    """
    cells, frame = state.cells, state.grid.rect or state.cells.bbox
    chosen = parse_grid(grid, frame and (frame.width, frame.height))
    cells = cells.shifted(*move_onto(cells, chosen, block_side(state.rule)))
    if crop and cells.bbox:
        cells = cells.cropped(chosen.clip(cells.bbox))
    return replace(state, cells=cells, grid=chosen).checked()


def move_onto(cells: Cells, grid: Grid, block: int = 1) -> tuple[int, int]:
    """How far a drawing moves onto a grid: to the middle if it fits only there, or would be out of sight."""
    box = cells.bbox
    if box is None or (room := grid.clip(box)).covers(box):
        return 0, 0
    if (box.width > room.width or box.height > room.height) and room.overlap(box):
        return 0, 0
    middle = centred(cells, (0, 0), grid, block).bbox
    assert middle is not None
    return middle.x - box.x, middle.y - box.y
