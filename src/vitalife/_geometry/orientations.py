"""The turns and mirror images that map a lattice of cells onto itself.

Hexagons are stored as squares without the north-east and south-west neighbours, and drawn with each row
half a cell further left than the one above.
"""

#: (a, b, c, d) takes the cell (x, y) to (ax + by, cx + dy).
Orientation = tuple[int, int, int, int]

UNCHANGED: Orientation = (1, 0, 0, 1)
#: Mirror images of squares: with two sides swapped, and about the falling and the rising diagonal.
LEFT_RIGHT, TOP_BOTTOM = (-1, 0, 0, 1), (1, 0, 0, -1)
FALLING, RISING = (0, 1, 1, 0), (0, -1, -1, 0)
#: Clockwise.
QUARTER_TURN, HALF_TURN, THREE_QUARTER_TURN = (0, -1, 1, 0), (-1, 0, 0, -1), (0, 1, -1, 0)

_SIGNS = [(1, 1), (-1, 1), (1, -1), (-1, -1)]
SQUARE: tuple[Orientation, ...] = (*((i, 0, 0, j) for i, j in _SIGNS), *((0, i, j, 0) for i, j in _SIGNS))

#: Mirror images of hexagons as they are drawn.
HEXAGONAL_LEFT_RIGHT: Orientation = (-1, 1, 0, 1)
HEXAGONAL_TOP_BOTTOM: Orientation = (1, -1, 0, -1)
#: Clockwise by 0, 60, ... 300 degrees.
HEXAGONAL_TURNS = (UNCHANGED, (1, -1, 1, 0), (0, -1, 1, -1), (-1, 0, 0, -1), (-1, 1, -1, 0), (0, 1, -1, 1))
HEXAGONAL: tuple[Orientation, ...] = (*HEXAGONAL_TURNS, *((c, d, a, b) for a, b, c, d in HEXAGONAL_TURNS))


def _named(turns: tuple[Orientation, ...], mirror: Orientation) -> dict[str, Orientation]:
    """`mirror-rotate-90` swaps left and right first, and then turns clockwise."""
    names = [f"rotate-{360 * index // len(turns)}" for index in range(1, len(turns))]
    p, q, r, s = mirror
    mirrored = [(a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s) for a, b, c, d in turns]
    all_names = ["identity", *names, "mirror", *(f"mirror-{name}" for name in names)]
    return dict(zip(all_names, (*turns, *mirrored), strict=True))


#: The orientations by the names that users see.
SQUARE_NAMES = _named((UNCHANGED, QUARTER_TURN, HALF_TURN, THREE_QUARTER_TURN), LEFT_RIGHT)
HEXAGONAL_NAMES = _named(HEXAGONAL_TURNS, HEXAGONAL_LEFT_RIGHT)
