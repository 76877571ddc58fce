"""A rectangle as users give it."""

from typing import Any

from vitalife._geometry.rect import Rect
from vitalife._support.errors import VitaError
from vitalife._support.numbers import whole_number
from vitalife._support.text import Text, quoted


def parse_region(region: Any) -> Rect:
    """From four numbers x, y, width and height, or a text with commas between them."""
    try:
        x, y, width, height = map(int, region.split(",")) if isinstance(region, str) else region
    except (TypeError, ValueError):
        shown = quoted(str(region))
        raise VitaError(
            f"A region is four whole numbers (x, y, width, height), not {shown.en}.",
            f"Ein Ausschnitt besteht aus vier ganzen Zahlen (x, y, Breite, Höhe), nicht aus {shown.de}.",
        ) from None
    corner = Text("The corner of the region", "Die Ecke des Ausschnitts")
    return Rect(
        whole_number(x, corner, None),
        whole_number(y, corner, None),
        whole_number(width, Text("The width of the region", "Die Breite des Ausschnitts"), 1),
        whole_number(height, Text("The height of the region", "Die Höhe des Ausschnitts"), 1),
    )
