"""Seeded random fields. A seed gives the same cells on every machine and in every release."""

import hashlib
from numbers import Real
from typing import Any

import numpy as np

from vitalife._cells import Bitmap, bits
from vitalife._geometry.grid import INFINITE, Grid
from vitalife._geometry.grid_text import parse_grid
from vitalife._geometry.rect import Rect
from vitalife._model.placing import as_start, centred
from vitalife._model.state import State, require_grid_memory
from vitalife._rules import LIFE, GivenRule, coloured, parse_rule
from vitalife._rules.marked import marked
from vitalife._support.errors import VitaError
from vitalife._support.numbers import Whole, whole_number
from vitalife._support.text import Text, quoted

DEFAULT_SIDE = 64
COLOURS = Text("The number of colours", "Die Zahl der Farben")
#: The binary digits of the density that count.
_DIGITS = 32
_BAND_WORDS = 1 << 15


def random_state(
    grid: str | Grid | None = None,
    density: Any = 0.3,
    seed: Whole | str | None = None,
    colours: Whole = 1,
    rule: GivenRule | None = None,
    size: Any = None,
) -> State:
    """A field of `size`: by default the whole grid, and 64 cells along an infinite side."""
    if not (isinstance(density, Real) and density <= 1 and not density < 0):
        shown = quoted(str(density))
        raise VitaError(
            f"The density must be a number from 0 to 1, not {shown.en}.",
            f"Die Dichte muss eine Zahl von 0 bis 1 sein, nicht {shown.de}.",
        )
    if not isinstance(seed, str | None):
        seed = whole_number(
            seed, Text("A seed that is not a text", "Ein Startwert, der kein Text ist,"), None
        )
    size = None if size is None else _checked_size(size)
    setting = parse_rule(LIFE if rule is None else rule)
    colours = max(whole_number(colours, COLOURS, 1, 2), setting.colours)
    chosen = (setting.grid or INFINITE) if grid is None else parse_grid(grid, size)
    running = coloured(setting.rule, colours)
    running = marked(running, setting.history)
    require_grid_memory(chosen, running.planes)
    rows = 1 if running.one_dimensional else chosen.height or DEFAULT_SIDE
    width, height = size or (chosen.width or DEFAULT_SIDE, rows)
    cells = random_cells(Rect(0, 0, width, height), float(density), seed, colours)
    if len(setting.rule.random_states) > 1:
        cells = _in_random_states(cells, running.random_states, seed)
    placed = as_start(centred(cells, (width, height), chosen), running, chosen)
    return State(placed, running, chosen).checked()


def _checked_size(size: Any) -> tuple[int, int]:
    try:
        width, height = size
    except (TypeError, ValueError):
        shown = quoted(str(size))
        raise VitaError(
            f"The size of the field is a width and a height, not {shown.en}.",
            f"Die Größe des Feldes besteht aus Breite und Höhe, nicht aus {shown.de}.",
        ) from None
    what = Text("The size of the field", "Die Größe des Feldes")
    return whole_number(width, what, 1), whole_number(height, what, 1)


def random_cells(rect: Rect, density: float, seed: int | str | None, colours: int = 1) -> Bitmap:
    """Each binary digit of the density mixes in one stream of fair bits, so 64 cells are drawn at once.

    NumPy guarantees the raw output of PCG64 for a given seed, which it does not for its distributions.
    """
    fraction = round(float(density) * 2**_DIGITS)
    digits = [
        (fraction >> place & 1, _stream(seed, place)) for place in range(_DIGITS) if fraction % (2 << place)
    ]
    colour_stream = _stream(seed, "colour")
    data = bits.blank(colours, rect)
    planes = data.reshape(colours, -1)
    for start in range(0, planes.shape[1], _BAND_WORDS):
        band = planes[:, start : start + _BAND_WORDS]
        live = band[0]
        if fraction >> _DIGITS:
            np.invert(live, out=live)
        for digit, source in digits:
            (np.bitwise_or if digit else np.bitwise_and)(live, source.random_raw(len(live)), out=live)
        if colours == 2:
            band[1] = live & colour_stream.random_raw(len(live))
            live ^= band[1]
    if rect.width % 64:
        data[:, :, -1] &= (1 << rect.width % 64) - 1
    return Bitmap(data, rect.x, rect.y, rect.width)


def _in_random_states(cells: Bitmap, choices: tuple[int, ...], seed: int | str | None) -> Bitmap:
    """Each of the cells in one of `choices`, all equally likely."""
    rect, source, table = cells.rect, _stream(seed, "state"), np.array(choices, np.uint8)
    data, rows = bits.blank(max(choices).bit_length(), rect), max(1, _BAND_WORDS // rect.width)
    for top in range(0, rect.height, rows):
        live = bits.unpack(cells.data[:, top : top + rows], rect.width)
        drawn = table[source.random_raw(live.shape) % np.uint64(len(table))]
        data[:, top : top + rows] = bits.pack(live * drawn, len(data))
    return Bitmap(data, rect.x, rect.y, rect.width)


def _stream(seed: int | str | None, name: object) -> np.random.PCG64:
    """Without a seed, it differs every time."""
    if seed is None:
        return np.random.PCG64()
    key = f"{seed}/{name}".encode(errors="backslashreplace")
    return np.random.PCG64(int.from_bytes(hashlib.sha256(key).digest()))
