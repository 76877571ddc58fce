"""The part of a world that is in view, at a cost set by the view and not by the population."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vitalife._app import layers
from vitalife._app.packets import Command, Fields, exact
from vitalife._app.palettes import has_own_colours
from vitalife._app.square_states import square_states
from vitalife._cells import Bitmap, Cells, States, bits
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._support.errors import VitaError

_MOST_SQUARES = 24_000_000
_MOST_LAYERED = 1_200_000
_DEEPEST_LEVEL = 1000
_PREVIEW_SIDE = 160
_DENSEST, _SECOND_COLOUR = 127, 128
_MOST_BYTES_IN_COLOUR = 1 << 23
# Temporaries of this size stay in the cache.
_BAND_WORDS = 1 << 14
_EVERY_BYTE = 0x0101010101010101
_HALVES = [_EVERY_BYTE * mask for mask in (0b01010101, 0b00110011, 0b00001111)]
_FEWEST_HALVED = 100_000

#: What the values of half a byte stand for. Shades are rounded up, and all beyond 75 look the same.
HALF_BYTES = {
    "shades": [0, 2, 4, 8, 12, 16, 24, 32, 40, 48, 56, 64, 72, 96, 112, _DENSEST],
    "kinds": list(range(16)),
}


@dataclass(frozen=True)
class View:
    #: In squares of side 2**level.
    rect: Rect
    level: int = 0
    kinds: bool = False
    fates: bool = False
    #: Whether a large layer may come in half the bytes, and shades less finely for it.
    compact: bool = False

    @classmethod
    def asked_for(cls, command: Command) -> "View":
        rect, level = command.rect(), command.whole("level", 0, _DEEPEST_LEVEL)
        if rect.area > _MOST_SQUARES or max(rect.width, rect.height) > 1 << 14:
            raise VitaError("The view is too large.", "Der Ausschnitt ist zu groß.")
        layered = not level and rect.area <= _MOST_LAYERED
        kinds, fates = (layered and command.flag(name) for name in ("kinds", "fates"))
        return cls(rect, level, kinds, fates, command.flag("compact"))


def part_in_view(state: State, view: View | None) -> tuple[Fields, bytes]:
    return packed_layers(state, view, *layers_in_view(state, view))


def layers_in_view(state: State, view: View | None) -> tuple[Rect | None, dict[str, States]]:
    """The part of the view that lies on the grid, and the layers that are wanted for it."""
    rect = _on_grid(state, view) if view else None
    if view is None or rect is None:
        return None, {}
    kinds = {"kinds": layers.kinds(state, rect)} if view.kinds else {}
    return rect, kinds | (layers.explained(state, rect) if view.fates else {})


def packed_layers(
    state: State, view: View | None, rect: Rect | None, extras: dict[str, States]
) -> tuple[Fields, bytes]:
    """At level 0 the payload is bit planes, else a shade for each square; then a value per cell and layer.

    Each takes a byte. In the layer that the header calls `halved` two share it, the first in the low bits.
    """
    if view is None or rect is None:
        return {"x": "0", "y": "0", "width": 0, "height": 0, "level": 0, "planes": 0, "layers": []}, b""
    cells: NDArray[Any]
    if not view.level:
        cells = state.cells.words(rect, state.planes)
    elif has_own_colours(state.rule):
        cells, states = _shades_in_colour(state, rect, view.level)
        extras = {"states": states}
    else:
        cells = _shades(state, rect, view.level)
    header = {"x": str(rect.x), "y": str(rect.y), "width": rect.width, "height": rect.height}
    header |= {"level": view.level, "planes": 0 if view.level else state.planes, "layers": list(extras)}
    if view.compact and rect.area >= _FEWEST_HALVED:
        if "kinds" in extras:
            header["halved"], extras = "kinds", extras | {"kinds": _halved(extras["kinds"], "kinds")}
        elif view.level and cells.max() <= _DENSEST:
            header["halved"], cells = "shades", _halved(cells, "shades")
    return header, b"".join(array.tobytes() for array in (cells, *extras.values()))


def _halved(values: States, layer: str) -> States:
    pairs = np.frombuffer(values.tobytes() + bytes(values.size % 2), "<u2")
    return _bytes_for_pairs(layer).take(pairs)


@cache
def _bytes_for_pairs(layer: str) -> States:
    halves = np.searchsorted(HALF_BYTES[layer], np.arange(256)).astype(np.uint8)
    return (halves[:, None] << 4 | halves).ravel()


def _on_grid(state: State, view: View) -> Rect | None:
    level = view.level
    room = state.grid.clip(Rect(*(side << level for side in view.rect)))
    return view.rect.overlap(_squares(room, level))


def _squares(rect: Rect, level: int) -> Rect:
    x, y = rect.x >> level, rect.y >> level
    return Rect(x, y, ((rect.right - 1) >> level) + 1 - x, ((rect.bottom - 1) >> level) + 1 - y)


def _shades(state: State, rect: Rect, level: int) -> States:
    """Any live cell makes a square at least 1. The highest bit says that the second colour leads."""
    shades = _densities(state.cells, rect, level)
    if state.colours == 2 and state.cells.nbytes <= _MOST_BYTES_IN_COLOUR:
        leads = _densities(state.cells.recoded([0, 0, 1]), rect, level) > shades // 2
        shades |= leads * np.uint8(_SECOND_COLOUR)
    return shades


def _shades_in_colour(state: State, rect: Rect, level: int) -> tuple[States, States]:
    """Each square's density, and the state whose colour it takes. Live cells go before marks."""
    if (
        isinstance(state.cells, Bitmap)
        and state.cells.nbytes > _MOST_BYTES_IN_COLOUR
        and level > len(_HALVES)
    ):
        shades = _densities(state.cells, rect, level)
        return shades, np.ones_like(shades)
    cells, states = square_states(state.cells, rect, level)
    if state.rule.has_marks:
        states[_densities(state.live.cells, rect, level) > 0] = 1
    return _densities(cells, rect, level), states


def _densities(cells: Cells, rect: Rect, level: int) -> States:
    if level <= len(_HALVES):
        return _counted_in_words(cells, rect, level)
    shares = cells.density(rect, level)
    shares *= _DENSEST
    densities: States = np.ceil(shares, out=shares).astype(np.uint8)
    return densities


def _counted_in_words(cells: Cells, rect: Rect, level: int) -> States:
    """Small squares are the most numerous, so they are summed side by side within 64-bit words."""
    side, per_byte = 1 << level, 8 >> level
    words = cells.words(Rect(*(value << level for value in rect)))
    shades = np.empty((rect.height, 8 * words.shape[2], per_byte), np.uint8)
    rows = max(1, _BAND_WORDS // (side * words.shape[2]))
    for top in range(0, rect.height, rows):
        sums = bits.occupied(words[:, top * side : (top + rows) * side])
        for step, half in enumerate(_HALVES[:level]):
            sums = (sums & half) + (sums >> (1 << step) & half)
        for place in range(per_byte):
            lane = sums >> (place * side) & _EVERY_BYTE * ((1 << side) - 1)
            scaled = sum((lane[row::side] for row in range(1, side)), lane[::side]) << (7 - 2 * level)
            # A full square comes to 128, one too many.
            shades[top : top + rows, :, place] = (scaled - (scaled >> 7 & _EVERY_BYTE)).view(np.uint8)
    return shades.reshape(rect.height, -1)[:, : rect.width]


def picture(cells: Cells, side: int = 72) -> tuple[Fields, int]:
    """A thumbnail of at most about `side` squares each way, and their level."""
    box = cells.bbox or Rect(0, 0, 1, 1)
    level = ((max(box.width, box.height) - 1) // side).bit_length()
    if not level:
        return picture_of(np.minimum(cells.states(box), 2)), 0
    return picture_of((cells.density(_squares(box, level), level) > 0).view(np.uint8)), level


def picture_under_rule(state: State, side: int = 72) -> Fields:
    """A thumbnail with the rule's own `colours` from state 1 up, and its `background`, if it has them."""
    box = state.cells.bbox
    if box is None or not has_own_colours(state.rule):
        return picture(state.cells, side)[0]
    level = ((max(box.width, box.height) - 1) // side).bit_length()
    states = _shades_in_colour(state, _squares(box, level), level)[1] if level else state.cells.states(box)
    background, *colours = (entry.colour for entry in state.rule.legend[: int(states.max()) + 1])
    own = {"background": background} if isinstance(background, tuple) else {}
    return picture_of(states) | {"colours": colours} | own


def preview(cells: Cells) -> Fields:
    """What the page shows of cells that follow the pointer."""
    small, level = picture(cells, _PREVIEW_SIDE)
    return {"bbox": exact(cells.bbox), "picture": small, "level": level}


def picture_of(digits: States) -> Fields:
    """Beyond 9, the digits go on through the letters of Unicode."""
    height, width = digits.shape
    letters = (digits.astype("<u2") + ord("0")).tobytes().decode("utf-16-le")
    return {"width": width, "height": height, "cells": letters}
