"""Small pictures of cells, as the page's `Thumbnail` takes them."""

import numpy as np

from vitalife._app.packets import Fields, exact
from vitalife._app.palettes import has_own_colours
from vitalife._app.shades import shades_in_colour, squares_over
from vitalife._cells import Cells, States
from vitalife._geometry.rect import Rect
from vitalife._model.state import State

_PREVIEW_SIDE = 160
_WORLD_SIDE = 64


def picture(cells: Cells, side: int = 72) -> tuple[Fields, int]:
    """A thumbnail of at most about `side` squares each way, and their level."""
    box = cells.bbox or Rect(0, 0, 1, 1)
    level = ((max(box.width, box.height) - 1) // side).bit_length()
    if not level:
        return picture_of(np.minimum(cells.states(box), 2)), 0
    return picture_of((cells.density(squares_over(box, level), level) > 0).view(np.uint8)), level


def picture_under_rule(state: State, side: int = 72) -> Fields:
    """A thumbnail with the rule's own `colours` from state 1 up, and its `background`, if it has them."""
    box = state.cells.bbox
    if box is None or not has_own_colours(state.rule):
        return picture(state.cells, side)[0]
    level = ((max(box.width, box.height) - 1) // side).bit_length()
    states = shades_in_colour(state, squares_over(box, level), level)[1] if level else state.cells.states(box)
    background, *colours = (entry.colour for entry in state.rule.legend[: int(states.max()) + 1])
    own = {"background": background} if isinstance(background, tuple) else {}
    return picture_of(states) | {"colours": colours} | own


def world_picture(state: State) -> Fields:
    """To know a user's world by."""
    if has_own_colours(state.rule):
        return picture_under_rule(state, _WORLD_SIDE)
    return telling_picture(state.cells)


def telling_picture(cells: Cells) -> Fields:
    """A crowded world would shrink to a solid block. Its middle tells more."""
    small, level = picture(cells, _WORLD_SIDE)
    box = cells.bbox
    if not (level and box and 2 * small["cells"].count("0") < len(small["cells"])):
        return small
    width, height = min(box.width, _WORLD_SIDE), min(box.height, _WORLD_SIDE)
    middle = Rect(box.x + (box.width - width) // 2, box.y + (box.height - height) // 2, width, height)
    return picture_of(np.minimum(cells.states(middle), 2))


def preview(cells: Cells) -> Fields:
    """What the page shows of cells that follow the pointer."""
    small, level = picture(cells, _PREVIEW_SIDE)
    return {"bbox": exact(cells.bbox), "picture": small, "level": level}


def picture_of(digits: States) -> Fields:
    """Beyond 9, the digits go on through the letters of Unicode."""
    height, width = digits.shape
    letters = (digits.astype("<u2") + ord("0")).tobytes().decode("utf-16-le")
    return {"width": width, "height": height, "cells": letters}
