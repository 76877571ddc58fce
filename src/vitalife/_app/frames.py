"""The part of a world that is in view, at a cost set by the view and not by the population."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vitalife._app import layers
from vitalife._app.packets import Command, Fields
from vitalife._app.palettes import has_own_colours
from vitalife._app.shades import DENSEST, shades_in_colour, shades_of, squares_over
from vitalife._cells import States
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._support.errors import VitaError

_MOST_SQUARES = 24_000_000
_MOST_LAYERED = 1_200_000
_DEEPEST_LEVEL = 1000
_FEWEST_HALVED = 100_000

#: What the values of half a byte stand for. Shades are rounded up, and all beyond 75 look the same.
HALF_BYTES = {
    "shades": [0, 2, 4, 8, 12, 16, 24, 32, 40, 48, 56, 64, 72, 96, 112, DENSEST],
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
        cells, states = shades_in_colour(state, rect, view.level)
        extras = {"states": states}
    else:
        cells = shades_of(state, rect, view.level)
    header = {"x": str(rect.x), "y": str(rect.y), "width": rect.width, "height": rect.height}
    header |= {"level": view.level, "planes": 0 if view.level else state.planes, "layers": list(extras)}
    if view.compact and rect.area >= _FEWEST_HALVED:
        if "kinds" in extras:
            header["halved"], extras = "kinds", extras | {"kinds": _halved(extras["kinds"], "kinds")}
        elif view.level and cells.max() <= DENSEST:
            header["halved"], cells = "shades", _halved(cells, "shades")
    return header, b"".join(array.tobytes() for array in (cells, *extras.values()))


def _halved(values: NDArray[Any], layer: str) -> States:
    pairs = np.frombuffer(values.tobytes() + bytes(values.size % 2), "<u2")
    halved: States = _bytes_for_pairs(layer).take(pairs)
    return halved


@cache
def _bytes_for_pairs(layer: str) -> States:
    halves = np.searchsorted(HALF_BYTES[layer], np.arange(256))
    return (halves[:, None] << 4 | halves).ravel().astype(np.uint8)


def _on_grid(state: State, view: View) -> Rect | None:
    level = view.level
    room = state.grid.clip(Rect(*(side << level for side in view.rect)))
    return view.rect.overlap(squares_over(room, level))
