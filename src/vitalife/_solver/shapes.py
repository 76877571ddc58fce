"""The spaces in which a periodic pattern is looked for: a box, and what must map it onto itself."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vitalife._geometry.orientations import (
    FALLING,
    HALF_TURN,
    LEFT_RIGHT,
    QUARTER_TURN,
    RISING,
    THREE_QUARTER_TURN,
    TOP_BOTTOM,
    Orientation,
)
from vitalife._support.errors import VitaError, suggestion
from vitalife._support.text import quoted

#: Each symmetry's orientations, in each way that it can lie.
_GROUPS: dict[str, list[tuple[Orientation, ...]]] = {
    "C1": [()],
    "C2": [(HALF_TURN,)],
    "C4": [(HALF_TURN, QUARTER_TURN, THREE_QUARTER_TURN)],
    "D2_+": [(TOP_BOTTOM,), (LEFT_RIGHT,)],
    "D2_x": [(FALLING,), (RISING,)],
    "D4_+": [(HALF_TURN, LEFT_RIGHT, TOP_BOTTOM)],
    "D4_x": [(HALF_TURN, FALLING, RISING)],
    "D8": [(HALF_TURN, QUARTER_TURN, THREE_QUARTER_TURN, LEFT_RIGHT, TOP_BOTTOM, FALLING, RISING)],
}
#: The soup search's names add how many cells meet in the middle. Here that may be left open.
_MIDDLES = {"C2": "124", "C4": "14", "D2_+": "12", "D4_+": "124", "D4_x": "14", "D8": "14"}
SYMMETRIES: dict[str, list[tuple[str, int | None]]] = {group: [(group, None)] for group in _GROUPS}
SYMMETRIES |= {name: [(f"{name}_+", None), (f"{name}_x", None)] for name in ("D2", "D4")}
SYMMETRIES |= {
    f"{group}{'_' * ('_' not in group)}{middle}": [(group, int(middle))]
    for group, middles in _MIDDLES.items()
    for middle in middles
}


class BoxShape(NamedTuple):
    width: int
    height: int
    #: They act about the box's middle, and leave every phase unchanged.
    orientations: tuple[Orientation, ...] = ()

    @property
    def transposed(self) -> "BoxShape":
        return BoxShape(
            self.height, self.width, tuple(sorted((d, c, b, a) for a, b, c, d in self.orientations))
        )

    def first_twins(self, margin: int = 0) -> NDArray[np.int64]:
        """For each cell of the box and a margin, the lowest number among the cells that must equal it."""
        width, height = self.width + 2 * margin, self.height + 2 * margin
        y, x = np.indices((height, width), np.int64)
        first, across, down = y * width + x, 2 * x - width + 1, 2 * y - height + 1
        for a, b, c, d in self.orientations:
            twin_x, twin_y = (
                (a * across + b * down + width - 1) // 2,
                (c * across + d * down + height - 1) // 2,
            )
            first = np.minimum(first, twin_y * width + twin_x)
        return first


def parse_symmetry(text: str) -> str:
    for name in SYMMETRIES:
        if name.lower() == str(text).strip().lower():
            return name
    shown, near, known = quoted(str(text)), suggestion(str(text), SYMMETRIES), ", ".join(sorted(SYMMETRIES))
    raise VitaError(
        f"Unknown symmetry {shown.en}.{near.en} There are: {known}.",
        f"Unbekannte Symmetrie {shown.de}.{near.de} Es gibt: {known}.",
    )


def shapes_with(symmetry: str, box: tuple[int, int], shift: tuple[int, int]) -> Iterator[BoxShape]:
    """Together they hold every pattern of this symmetry that fits the box and can move by `shift`."""
    dx, dy = shift
    for group, middle in SYMMETRIES[symmetry]:
        for orientations in _GROUPS[group]:
            if all((a * dx + b * dy, c * dx + d * dy) == shift for a, b, c, d in orientations):
                yield from _largest(orientations, box, middle)


def _largest(
    orientations: tuple[Orientation, ...], box: tuple[int, int], middle: int | None
) -> Iterator[BoxShape]:
    """A mirrored side may be odd or even, so one of the two takes a cell less than the box has."""
    is_square = any(b for _, b, _, _ in orientations)
    width, height = (min(box),) * 2 if is_square else box
    # A diagonal mirror alone has no middle: the pattern can slide along it.
    has_middle = [any(each[at] < 0 for each in orientations) for at in (0, 3)]
    for sides in ((width, height), (width - 1, height), (width, height - 1), (width - 1, height - 1)):
        shrunk = (sides[0] < width, sides[1] < height)
        if min(sides) < 1 or (is_square and sides[0] != sides[1]):
            continue
        meeting = [2 - side % 2 if matters else 1 for side, matters in zip(sides, has_middle, strict=True)]
        needless = any(less and not matters for less, matters in zip(shrunk, has_middle, strict=True))
        if not needless and middle in (None, meeting[0] * meeting[1]):
            yield BoxShape(*sides, tuple(sorted(orientations)))
