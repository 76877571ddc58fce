"""The fixed field in which one soup after another runs. It is a single record, so it travels as a pointer.

The field is cut into vertical strips 24 cells wide. One row of a strip is a word, with its cells in bits 4
to 27. Rows are numbered down the first strip, then down the second, and so on. Four rows make a lane, and
row r lies in `cells[layer, r % 4, r // 4]`: eight lanes in a row are then a vector whose neighbours above and
below are whole vectors too.

A lane is dirty if a cell within four of it differs from four generations ago. Only dirty lanes are computed,
so still lifes and blinkers cost nothing. Sets of lanes are bit masks, one for each block of 64 lanes, with a
list of the blocks whose mask is not empty.

Under a Generations rule these layers tell which cells are not empty. Each bit of their states has a plane
with the same layers, in an array beside the record.
"""

from typing import Annotated, Any

import numpy as np

from vitalife._engines.codegen.native import inlined
from vitalife._engines.codegen.primitives import address_of, bit_length, matching, pointer, trailing_zeros
from vitalife._engines.codegen.source import Array
from vitalife._rules import Rule

STRIP, MARGIN = 24, 4
STRIPS, BLOCKS_PER_STRIP = 96, 11
BLOCKS = STRIPS * BLOCKS_PER_STRIP
STRIP_LANES = 64 * BLOCKS_PER_STRIP
WIDTH, HEIGHT = STRIP * STRIPS, 4 * STRIP_LANES
#: The generations between two looks at the field.
STRIDE = 16

# The layers: the cells now, four and two generations ago, all places a cycle covers, and a cycle's start.
LAYERS = 5
NOW, BEFORE, HALFWAY, ENVELOPE, SNAPSHOT = range(LAYERS)
# The padding keeps the four rows of a lane in different cache sets.
_ROW_WORDS = 64 * BLOCKS + 144

MOST_PIECES = 1 << 14
MOST_CLUSTERS = 1 << 13
MOST_SHIPS = 256
LONGEST_KEY = 1 << 12
MOST_STRANGERS = 1 << 10
GENERATION_LIMIT = 100_000
#: The words in all layers of a plane.
PLANE_SHAPE = (LAYERS, 4, _ROW_WORDS)

FIELD = np.dtype(
    [
        ("cells", np.uint32, PLANE_SHAPE),
        # How many planes the states have and where they lie. With two states there are none.
        ("planes", np.int64),
        ("plane_address", np.int64),
        # A sweep reads the first of each pair and fills the second. The next sweep goes the other way.
        ("dirty", np.int64, (2, BLOCKS + 1)),
        ("dirty_blocks", np.int64, (2, BLOCKS + 1)),
        ("dirty_count", np.int64),
        # Those of the dirty lanes that each half of the next sweep has to compute.
        ("due", np.int64, (2, BLOCKS + 1)),
        # The lanes that have been dirty since the soup began. All others are empty.
        ("touched", np.int64, BLOCKS),
        ("touched_blocks", np.int64, BLOCKS + 1),
        ("touched_count", np.int64),
        # The latest cluster: rows with their bits, its corner, and its shape.
        ("pieces", np.int64, (MOST_PIECES, 2)),
        ("piece_count", np.int64),
        ("x", np.int64),
        ("y", np.int64),
        ("key", np.int64, LONGEST_KEY),
        # While the remains are logged: a row and a cell of each dependent island, and the log's length.
        ("seeds", np.int64, (MOST_CLUSTERS, 2)),
        ("seed_count", np.int64),
        ("logged", np.int64),
        ("log_limit", np.int64),
        # Ships that fly outside the cells, as a shape and a corner.
        ("ships", np.int64, (MOST_SHIPS, 3)),
        ("ship_count", np.int64),
        # Once the soup has settled: a multiple of the period of the cells.
        ("period", np.int64),
        # Where the soup left the field, counted from the centre, or 0 and 0.
        ("front_x", np.int64),
        ("front_y", np.int64),
        # Shapes that were taken for no ships, although nobody has looked at them yet.
        ("strangers", np.int64, MOST_STRANGERS),
        ("stranger_count", np.int64),
        # How many layers, from the first, may have cells.
        ("used_layers", np.int64),
        ("fingerprints", np.int64, GENERATION_LIMIT // STRIDE + 1),
        # The addresses of this record and of the kernels.
        ("address", np.int64),
        ("advance", np.int64),
        ("trace", np.int64),
        ("creep", np.int64),
    ],
    align=True,
)
SoupField = Annotated[Any, Array(FIELD, 0)]


def extra_planes(rule: Rule) -> int:
    return rule.planes if rule.states > 2 else 0


def offset_of(name: str) -> int:
    assert FIELD.fields is not None
    return int(FIELD.fields[name][1])


@inlined
def word(field: SoupField, layer: int, row: int) -> int:
    return int(field.cells[layer, row & 3, row >> 2])


@inlined
def toggle(field: SoupField, layer: int, row: int, bits: int) -> None:
    field.cells[layer, row & 3, row >> 2] ^= bits


@inlined
def plane_index(plane: int, layer: int, row: int) -> int:
    return ((plane * LAYERS + layer) * 4 + (row & 3)) * _ROW_WORDS + (row >> 2)


@inlined
def plane_word(field: SoupField, plane: int, layer: int, row: int) -> int:
    return int(pointer(field.plane_address, np.uint32)[plane_index(plane, layer, row)])


@inlined
def toggle_in_plane(field: SoupField, plane: int, layer: int, row: int, bits: int) -> None:
    pointer(field.plane_address, np.uint32)[plane_index(plane, layer, row)] ^= bits


@inlined
def make_dirty(field: SoupField, block: int, lanes: int) -> None:
    if not field.dirty[0, block]:
        field.dirty_blocks[0, field.dirty_count] = block
        field.dirty_count += 1
    if not field.touched[block]:
        field.touched_blocks[field.touched_count] = block
        field.touched_count += 1
    field.dirty[0, block] |= lanes
    field.due[0, block] |= lanes
    field.due[1, block] |= lanes
    field.touched[block] |= lanes


@inlined
def lanes_in(block: int, first: int, last: int) -> int:
    """The mask of those lanes from `first` to `last` that lie in a block."""
    return (-1 << max(first - 64 * block, 0)) & ~(-2 << min(last - 64 * block, 63))


@inlined
def _in_strip(cells: int, offset: int) -> int:
    """A row of 64 cells that starts so far into a strip, as a word of that strip."""
    # The mask drops the copies of the sign bit that a shift to the right brings in.
    bits = cells << offset if offset >= 0 else cells >> -offset & ~(-1 << 64 + offset)
    return (bits & (1 << STRIP) - 1) << MARGIN


@inlined
def flip_shape(field: SoupField, key: Any, x: int, y: int) -> None:
    """Add or remove the cells of a shape of at most 64 columns, with its corner at x, y."""
    width, height = key[0], key[1]
    for strip in range((x - MARGIN) // STRIP, (x + width + MARGIN - 1) // STRIP + 1):
        top, offset = strip * HEIGHT + y, x - strip * STRIP
        if -width < offset < STRIP:
            for row in range(height):
                toggle(field, NOW, top + row, _in_strip(key[2 + row], offset))
            for plane in range(field.planes):
                for row in range(height):
                    cells = key[2 + (2 + plane) * height + row]
                    toggle_in_plane(field, plane, NOW, top + row, _in_strip(cells, offset))
        first, last = (top >> 2) - 1, ((top + height - 1) >> 2) + 1
        for block in range(first >> 6, (last >> 6) + 1):
            make_dirty(field, block, lanes_in(block, first, last))


@inlined
def any_cell_in(field: SoupField, left: int, top: int, right: int, bottom: int) -> bool:
    """Whether a cell lives in a rectangle, given by its outermost cells and rounded to whole lanes.

    It is at most as high as a block.
    """
    top, bottom = max(top, 0), min(bottom, HEIGHT - 1)
    if top > bottom:
        return False
    for strip in range(max(left, 0) // STRIP, min(right, WIDTH - 1) // STRIP + 1):
        start = strip * STRIP - MARGIN
        columns = (-1 << max(left - start, 0)) & ~(-2 << min(right - start, 32))
        first, last = strip * STRIP_LANES + (top >> 2), strip * STRIP_LANES + (bottom >> 2)
        if field.touched[first >> 6] | field.touched[last >> 6]:
            for lane in range(first, last + 1, 8):
                if eight_lanes(field, NOW, lane, columns) & ~(-2 << min(last - lane, 7)):
                    return True
    return False


@inlined
def eight_lanes(field: SoupField, layer: int, first: int, columns: int) -> int:
    """A bit for each of eight lanes: whether it has a cell in these columns."""
    empty = 0xFF
    for row in range(4):
        empty &= matching(address_of(field.cells[layer, row]) + 4 * first, columns, 0)
    return empty ^ 0xFF


@inlined
def two_rows(field: SoupField, layer: int, row: int, lane: int) -> int:
    """A lane's rows from `row` on, in one number."""
    return int(field.cells[layer, row, lane] | field.cells[layer, row + 1, lane] << 32)


@inlined
def touched_columns(field: SoupField) -> tuple[int, int]:
    """The left and right of `touched_box`, for much less."""
    first, last = BLOCKS, 0
    for index in range(field.touched_count):
        first, last = min(first, field.touched_blocks[index]), max(last, field.touched_blocks[index])
    return first // BLOCKS_PER_STRIP * STRIP, (last // BLOCKS_PER_STRIP + 1) * STRIP - 1


@inlined
def touched_box(field: SoupField) -> tuple[int, int, int, int]:
    """The outermost cells of the touched lanes: left, top, right, bottom."""
    (left, right), top, bottom = touched_columns(field), HEIGHT, 0
    for index in range(field.touched_count):
        block = field.touched_blocks[index]
        y, lanes = block % BLOCKS_PER_STRIP * 256, field.touched[block]
        top, bottom = min(top, y + 4 * trailing_zeros(lanes)), max(bottom, y + 4 * bit_length(lanes) - 1)
    return left, top, right, bottom


@inlined
def near_edge(x: int, y: int) -> bool:
    """Whether a place is so far out that a stride or a cluster might leave the field from there."""
    return not (4 * STRIP <= x < WIDTH - 4 * STRIP and 256 <= y < HEIGHT - 256)


@inlined
def reaches_edge(field: SoupField, inspected: int) -> bool:
    for index in range(inspected, field.touched_count):
        block = field.touched_blocks[index]
        strip, part = divmod(block, BLOCKS_PER_STRIP)
        if near_edge(strip * STRIP, part * 256):
            field.front_x = strip * STRIP + STRIP // 2 - WIDTH // 2
            field.front_y = part * 256 + 4 * trailing_zeros(field.touched[block]) - HEIGHT // 2
            return True
    return False


@inlined
def clear(field: SoupField) -> None:
    planes = pointer(field.plane_address, np.uint32)
    for index in range(field.dirty_count):
        block = field.dirty_blocks[0, index]
        field.dirty[0, block] = field.due[0, block] = field.due[1, block] = 0
    for index in range(field.touched_count):
        block = field.touched_blocks[index]
        lanes = field.touched[block]
        first, stop = 64 * block + trailing_zeros(lanes), 64 * block + bit_length(lanes)
        for lane in range(first, stop):
            for layer in range(ENVELOPE):
                for row in range(4):
                    field.cells[layer, row, lane] = 0
        for layer in range(ENVELOPE, field.used_layers):
            for row in range(4):
                for lane in range(first, stop):
                    field.cells[layer, row, lane] = 0
        for plane in range(field.planes):
            for layer in range(field.used_layers):
                for row in range(4):
                    for lane in range(first, stop):
                        planes[plane_index(plane, layer, row) + lane] = 0
        field.touched[block] = field.due[0, block] = field.due[1, block] = 0
    field.touched_count = field.dirty_count = field.ship_count = field.front_x = field.front_y = 0
    field.stranger_count, field.used_layers = 0, ENVELOPE
