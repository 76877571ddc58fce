"""Counts of cells and generations, directions, and lists with "and"."""

from vitalife._support.text import Text, counted

_DIRECTIONS = {
    "N": Text("up", "nach oben"),
    "NE": Text("to the upper right", "nach rechts oben"),
    "E": Text("to the right", "nach rechts"),
    "SE": Text("to the lower right", "nach rechts unten"),
    "S": Text("down", "nach unten"),
    "SW": Text("to the lower left", "nach links unten"),
    "W": Text("to the left", "nach links"),
    "NW": Text("to the upper left", "nach links oben"),
}


def compass_point(shift: tuple[int, int]) -> str:
    dx, dy = shift
    return "N" * (dy < 0) + "S" * (dy > 0) + "W" * (dx < 0) + "E" * (dx > 0)


def direction_text(shift: tuple[int, int]) -> Text:
    return _DIRECTIONS[compass_point(shift)]


def cells(count: int) -> Text:
    return counted(count, Text("cell", "Zelle"), Text("cells", "Zellen"))


def generations(count: int) -> Text:
    return counted(count, Text("generation", "Generation"), Text("generations", "Generationen"))


def series(items: list[Text]) -> Text:
    """Such as "a, b and c"."""
    if len(items) < 2:
        return items[0] if items else Text("", "")
    english, german = zip(*items, strict=True)
    return Text(f"{', '.join(english[:-1])} and {english[-1]}", f"{', '.join(german[:-1])} und {german[-1]}")
