"""What a field tells its kernel: an array of 64-bit integers. Places count from the field's top left cell."""

from enum import IntEnum, auto

#: The kernel keeps the bounding box's left and right in multiples of this.
BOX_STEP = 8
#: The left and top of a box without cells, whose right and bottom are the negative.
NOWHERE = 1 << 40


class Slot(IntEnum):
    #: Addresses of the top left cell. What each cell is worth in a sum, now and in the next generation;
    NOW = 0
    NEXT = auto()
    #: its state, if that is not the same;
    STATES = auto()
    #: a row with 255 in the field's columns and 0 beyond, and one that collects the occupied columns.
    COLUMN_MASK = auto()
    OCCUPIED = auto()
    #: The bytes from row to row.
    STRIDE = auto()
    WIDTH = auto()
    HEIGHT = auto()
    #: The address of the running sums' rows, and the bytes from one to the next.
    SUMS = auto()
    SUMS_STRIDE = auto()
    #: The address of `taps.table`.
    TAPS = auto()
    #: The address and size in bytes of the seams' runs: target, source, length and the source's step.
    SEAMS = auto()
    SEAM_BYTES = auto()
    #: Whether a cell that crosses one edge can appear anywhere, and not only straight across.
    IS_TWISTED = auto()
    #: For how many more generations the cells beyond the edges must be copied.
    SEAMS_DUE = auto()
    #: Whether the world goes on beyond the field's sides, and beyond its top and bottom.
    IS_OPEN_X = auto()
    IS_OPEN_Y = auto()
    #: 0 if the top left cell is a triangle that points down.
    PARITY = auto()
    #: Which of the rule's phases is next.
    PHASE = auto()
    #: Left, top, right and bottom of the cells' bounding box, and of those still left in `NEXT`.
    BOX = auto()
    BOX_TOP = auto()
    BOX_RIGHT = auto()
    BOX_BOTTOM = auto()
    STALE_BOX = auto()
