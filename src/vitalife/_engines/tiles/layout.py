"""The sizes of a tile, and the record through which native code reaches all tiles."""

from typing import Annotated, Any

import numpy as np

from vitalife._engines.codegen.source import Array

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

#: A tile's links are 32 bits each. For each side they name the three tiles that its window reaches into:
#: beside it, above or below it, and diagonally; 0 where there is none. Eight bytes on its shape follow.
LINKS, LINKS_PER_SIDE, SHAPE = 8, 3, 24
#: On a torus: the size of the tile, and that of the tile to its north-west.
OWN_WIDTH, OWN_HEIGHT, WEST_WIDTH, NORTH_HEIGHT = range(SHAPE, SHAPE + 4)
#: In a box: the walls, counted from the tile's corner and no further than a window can see.
LEFT_WALL, RIGHT_WALL, TOP_WALL, BOTTOM_WALL = range(SHAPE + 4, SHAPE + 8)
NO_WALLS = (-STRIDE, WINDOW_WIDTH, -STRIDE, WINDOW_HEIGHT)
#: A tile's place: its column and row, and the next tile in the same bucket or in the list of free ones.
PLACE, COLUMN, ROW, NEXT = 3, 0, 1, 2

#: What a visit reports: whether the result changed at all, and within reach of each of the three links.
CHANGED, CHANGED_BESIDE, CHANGED_ABOVE_OR_BELOW, CHANGED_DIAGONALLY = 1, 2, 4, 8
CHANGED_EVERYWHERE = 15

FIELDS = (
    # The world. A size of 0 is infinite; `columns` and `rows` count tiles around a torus, and are else 0.
    "planes",
    "width",
    "height",
    "columns",
    "rows",
    # Addresses of this record and of the kernels that take it.
    "address",
    "visit",
    "gather",
    "evolve",
    # Addresses of arrays. Tile 0 stands for every missing tile and stays empty.
    "cells",  # int32[tile, side, plane, slot]
    "links",  # int32[tile, LINKS]
    "places",  # int64[tile, PLACE]
    "buckets",  # int32[bucket_mask + 1]
    "queued",  # uint8[tile]: whether a visit is due
    "next_queued",  # uint8[tile]: the same for the next step of a round, and otherwise all 0
    "awake",  # int32[]: the tiles of this step
    "woken",  # int32[]: those of the next
    "changes",  # uint8[]: the report for each entry of `awake`
    "slots",  # uint8[row]: where a row lies within a plane
    "counters",  # What the threads of a round change together.
    "blank",  # 16 bytes of 0
    # The pool of tiles.
    "capacity",
    "bucket_mask",
    "used",  # No tile from this number on has been handed out.
    "free",
    "count",
    "sweep_at",
    "unsorted",  # Visits since `awake` was last in order.
    # The step under way, which can pause anywhere and leaves `side` as it is until it is complete.
    "side",
    "awake_count",
    "woken_count",
    "visited",
    "reported",
    "loaded",  # CHANGED if cells were put in since the last step.
    # A round is under way while it has steps left. See `rounds`.
    "steps_left",
    "steps_done",
    "fewest_visits",  # It also ends after a step with fewer.
    "queues",
    "part_size",
)
TILESET = np.dtype([(name, np.int64) for name in FIELDS])
#: One record of type `TILESET`.
Tileset = Annotated[Any, Array(TILESET, 0)]
Places = Annotated[Any, Array(np.int64, 2)]


def row_slots(lanes: int) -> list[int]:
    """Row y lies in vector y % n at lane y // n, so the row below a vector is simply the next vector."""
    vectors = WINDOW_HEIGHT // lanes
    return [row % vectors * lanes + row // vectors for row in range(WINDOW_HEIGHT)]
