"""The sizes of a tile, and the record through which native code reaches all tiles."""

from typing import Any

import numpy as np

#: Generations in one step.
STRIDE = 3
#: The columns and rows that a window takes from neighbouring tiles.
MARGIN = 2 * STRIDE
WINDOW_WIDTH, WINDOW_HEIGHT = 32, 64
WIDTH, HEIGHT = WINDOW_WIDTH - MARGIN, WINDOW_HEIGHT - MARGIN

#: A row is 32 bits, column i in bit i. One plane of one side of a tile has room for a window's rows.
ROW_BYTES = 4
PLANE_BYTES = WINDOW_HEIGHT * ROW_BYTES
#: The rows from one plane of a window to the next. Kernels put two more vectors behind each plane.
WINDOW_PITCH = 96

#: A tile's links: for each side the three tiles that its window reaches into (beside it, above or below it,
#: and diagonally), 0 where there is none; and whether it needs the care of `edges`.
LINKS, LINKS_PER_SIDE, AT_EDGE = 8, 4, 3
#: A tile's place: its column and row, and the next tile in the same bucket or in the list of free ones.
PLACE, COLUMN, ROW, NEXT = 3, 0, 1, 2

#: What a visit reports: whether the result changed at all, and within reach of each of the three links.
CHANGED, CHANGED_BESIDE, CHANGED_ABOVE_OR_BELOW, CHANGED_DIAGONALLY = 1, 2, 4, 8
#: What the kernel reports for a tile that it leaves to `edges`.
SKIPPED = 16

_FIELDS = (
    # The world. A size of 0 is infinite; `columns` and `rows` count tiles around a torus, and are else 0.
    "planes",
    "width",
    "height",
    "columns",
    "rows",
    # Addresses of kernels, by the parity of the side or of the generation. See `kernels`.
    "visit_even",
    "visit_odd",
    "generation_even",
    "generation_odd",
    # Addresses of arrays. Tile 0 stands for every missing tile and stays empty.
    "cells",  # int32[tile, side, plane, slot]
    "links",  # int32[tile, LINKS]
    "places",  # int64[tile, PLACE]
    "buckets",  # int32[bucket_mask + 1]
    "queued",  # uint8[tile]: whether a visit is due
    "awake",  # int32[]: the tiles of this step
    "woken",  # int32[]: those of the next
    "changes",  # uint8[]: the report for each entry of `awake`
    "slots",  # uint8[row]: where a row lies within a plane
    "window",  # int32[plane, WINDOW_PITCH]: room to work in
    # The pool of tiles.
    "capacity",
    "bucket_mask",
    "used",  # No tile from this number on has been handed out.
    "free",
    "count",
    "sweep_at",
    # The step under way, which can pause anywhere and leaves `side` as it is until it is complete.
    "side",
    "awake_count",
    "woken_count",
    "visited",
    "reported",
    "loaded",  # CHANGED if cells were put in since the last step.
)
CORE = np.dtype([(name, np.int64) for name in _FIELDS])
#: One record of type `CORE`.
Core = Any


def row_slots(lanes: int) -> list[int]:
    """Row y lies in vector y % n at lane y // n, so the row below a vector is simply the next vector."""
    vectors = WINDOW_HEIGHT // lanes
    return [row % vectors * lanes + row // vectors for row in range(WINDOW_HEIGHT)]
