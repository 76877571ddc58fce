"""The edges of twisted and shifted grids, joined a word at a time.

A pass on such a grid is one generation, and waits for all slabs. After it, a slab's outermost cells are
collected in its *rim*, a few words for each edge. Before the next, `Move`s rotate and mask words of any
slab's rim into its *surround*, whose words have the same order and are then written beyond the edges.

- A column's words are those of the lines.
- A row has one bit in each word of a line. Every `stride`-th vector of that line adds a bit to the same
  vector of the rim.
- The rim is followed by a copy with each word's bits in reverse, for the edges that are twisted.
- The surrounds of all slabs come first in memory. Rims follow for each plane, twice like mailboxes.
"""

from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from vitalife._engines.aligned import CACHE_LINE
from vitalife._engines.codegen.builder import I64, Function, Value, vector
from vitalife._engines.dense.layout import Cut, Layout, Slab
from vitalife._engines.dense.ring import Ring, load_record
from vitalife._geometry.grid import Grid

T = TypeVar("T")
Numbers = NDArray[np.int64]


class Seams(NamedTuple, Generic[T]):
    """The head of a `seam_table`. Where each slab's `Move`s begin and end follows, and then the moves."""

    stride: T
    rim_bytes: T
    #: How much of the rim is needed in reverse: all or nothing.
    reversed_bytes: T


class Move(NamedTuple, Generic[T]):
    #: In bytes, from the start of one plane's rims and of the surrounds.
    source: T
    target: T
    rotation: T
    mask: T


@lru_cache(maxsize=16)
def seam_table(grid: Grid, shape: Cut, lanes: int) -> Numbers:
    lines, length, slabs = shape.lines, shape.length, shape.slabs
    # A sphere joins rows to columns, so their words should hold cells that are equally far apart.
    stride = max(-(-length // 64), lines if grid.kind == "sphere" else 1)
    row_words = stride * lanes
    rim_words = 2 * row_words + 2 * lines
    rim_words += -rim_words % (CACHE_LINE // 8)
    edges = np.arange(slabs + 1, dtype=np.int64) * grid.width // slabs

    def places(points: Numbers, slab: Numbers, beyond: int) -> tuple[Numbers, Numbers]:
        """The word and the bit of each point, in the rim or, one cell further out, in the surround."""
        x, y = points.T.astype(np.int32)
        column = x + 1 - edges[slab].astype(np.int32)
        lane = column // length
        position = column - lane * length
        turn, bit = position // stride, y // lines
        in_row = (y == -beyond) | (y == grid.height - 1 + beyond)
        row_word = (y > -beyond) * row_words + (position - turn * stride) * lanes + lane
        # A row is shifted into the rim from above, and out of the surround at the bottom.
        row_bit = turn if beyond else 63 - (length - 1 - position) // stride
        column_word = 2 * row_words + 2 * (y - bit * lines) + (x > -beyond)
        return np.where(in_row, row_word, column_word), np.where(in_row, row_bit, bit)

    outside, inside = grid.seams()
    is_reversed = np.diff(inside[:, 0] + inside[:, 1], append=0) < 0
    is_reversed &= grid.kind in ("klein", "cross")
    points, target_slab = _with_halos(outside[:, 0], edges)
    outside, inside, is_reversed = outside[points], inside[points], is_reversed[points]
    source_slab = np.searchsorted(edges[1:-1], inside[:, 0], "right").astype(np.int64)
    target, target_bit = places(outside, target_slab, 1)
    source, source_bit = places(inside, source_slab, 0)
    source, target = source + (2 * source_slab + is_reversed) * rim_words, target + target_slab * rim_words
    rotation = target_bit - np.where(is_reversed, 63 - source_bit, source_bit) & 63

    order = np.argsort(target.astype(np.min_scalar_type(slabs * rim_words)), kind="stable")
    cells = np.stack([8 * source, 8 * target, rotation]).take(order, axis=1)
    starts = np.flatnonzero(np.append(True, (cells[:, 1:] != cells[:, :-1]).any(axis=0)))
    masks = np.bitwise_or.reduceat(1 << target_bit[order].astype(np.int64), starts)
    moves = np.vstack([cells[:, starts], masks]).T.ravel()
    head = Seams(stride, 8 * rim_words, 8 * rim_words * int(is_reversed.any()))
    firsts = np.searchsorted(target_slab[order[starts]], np.arange(slabs + 1))
    offsets = 8 * (len(head) + len(firsts) + len(Move._fields) * firsts)
    return np.concatenate([head, offsets, moves], dtype=np.int64)


def _with_halos(xs: Numbers, edges: Numbers) -> tuple[NDArray[np.intp], Numbers]:
    """The number of each point and its slab. A point in a halo is listed for that slab too."""
    first, last = (np.searchsorted(edges[1:-1], xs + side, "right") for side in (-1, 1))
    points = np.repeat(np.arange(len(xs)), last - first + 1)
    repeats = np.arange(len(points)) - np.searchsorted(points, points)
    return points, (first[points] + repeats).astype(np.int64)


def rim_bytes(table: Numbers, slabs: int, planes: int) -> int:
    """For all surrounds and rims."""
    return slabs * (1 + 4 * planes) * int(Seams(*table[: len(Seams._fields)]).rim_bytes)


class SeamJoiner:
    """Generates the code that fills the places beyond the grid's edges, for one slab."""

    def __init__(
        self, code: Function, layout: Layout[Value], slab: Value, ring: Ring, lanes: int, planes: int
    ) -> None:
        self._code, self._layout, self._ring, self._lanes, self._planes = code, layout, ring, lanes, planes
        self._slab, self._width = slab, load_record(Slab, layout.records + slab * CACHE_LINE).width
        self._vector, self._column = vector(lanes, 64), 8 * lanes * planes
        self._seams = load_record(Seams, layout.seams)
        self._row_bytes = self._seams.stride * (8 * lanes)
        self._last_line = (layout.height - 1) % layout.lines
        self._last_bit = ((layout.height - 1) // layout.lines).spread(lanes)

    def post(self, turn: Value) -> None:
        with self._code.loop(0, self._column, 8 * self._lanes) as plane:
            rim = self._rims(turn, plane) + self._slab * self._seams.rim_bytes * 2
            self._collect_rows(rim, plane)
            self._copy_columns(rim, plane, beyond=0)
            self._reverse(rim)

    def fetch(self, turn: Value) -> None:
        """After the halos have come from the neighbours."""
        surround = self._layout.rim + self._slab * self._seams.rim_bytes
        with self._code.loop(0, self._column, 8 * self._lanes) as plane:
            self._move(self._rims(turn, plane), surround)
            self._copy_columns(surround, plane, beyond=1)
            self._write_rows(surround, plane)

    def _rims(self, turn: Value, plane: Value) -> Value:
        number = plane // (8 * self._lanes) * 2 + turn
        size: Value = self._layout.slabs * self._seams.rim_bytes
        return self._layout.rim + (number * 2 + 1) * size

    def _vectors_of(self, word: Value, plane: Value) -> tuple[Value, Value, Value]:
        """The range of places in a line that belong to the vector at `word` bytes into a row."""
        start = word * self._planes + plane + self._column
        return start, (self._layout.length + 1) * self._column, self._seams.stride * self._column

    def _collect_rows(self, rim: Value, plane: Value) -> None:
        code, first, last = self._code, self._ring.line(0), self._ring.line(self._last_line)
        with code.loop(0, self._row_bytes, 8 * self._lanes) as word:
            rows = [code.constant(self._vector, 0)] * 2
            with code.loop(*self._vectors_of(word, plane), rows) as offset:
                top, bottom = (first + offset).load(self._vector), (last + offset).load(self._vector)
                rows[:] = rows[0] >> 1 | top << 63, rows[1] >> 1 | bottom >> self._last_bit << 63
            (rim + word).store(rows[0])
            (rim + word + self._row_bytes).store(rows[1])

    def _copy_columns(self, words: Value, plane: Value, beyond: int) -> None:
        """From the outermost columns to the rim, or from the surround to the columns beyond."""
        code, layout = self._code, self._layout
        for side, column in enumerate((1 - beyond, self._width + beyond)):
            offset = (layout.slab_columns + column * 8).load(I64) + plane
            first_word = words + self._row_bytes * 2 + 8 * side
            with (
                code.when(self._slab.compare("==", (layout.slabs - 1) * side)),
                code.loop(0, layout.lines) as number,
            ):
                places = (self._ring.line(number) + offset, first_word + number * 16)
                source, target = places[::-1] if beyond else places
                target.store(source.load(I64))

    def _reverse(self, rim: Value) -> None:
        with self._code.loop(rim, rim + self._seams.reversed_bytes, 8 * self._lanes) as address:
            words = address.load(self._vector)
            for distance in (32, 16, 8, 4, 2, 1):
                low_halves = ((1 << 64) - 1) // ((1 << distance) + 1)
                words = words >> distance & low_halves | (words & low_halves) << distance
            (address + self._seams.rim_bytes).store(words)

    def _move(self, rims: Value, surround: Value) -> None:
        code, table = self._code, self._layout.seams
        with code.loop(surround, surround + self._seams.rim_bytes, 8 * self._lanes) as address:
            address.store(code.constant(self._vector, 0))
        first, end = (table + (table + (self._slab + len(Seams._fields) + i) * 8).load(I64) for i in (0, 1))
        with code.loop(first, end, 8 * len(Move._fields)) as address:
            move = load_record(Move, address)
            word, target = (rims + move.source).load(I64), self._layout.rim + move.target
            rotated = word << (move.rotation & 63) | word >> (0 - move.rotation & 63)
            target.store(target.load(I64) | rotated & move.mask)

    def _write_rows(self, surround: Value, plane: Value) -> None:
        """Fill lines -1 and `lines`, and the row just below the field, which may lie in any line."""
        code, lines, kind = self._code, self._layout.lines, self._vector
        above, first, last, below = (self._ring.line(number) for number in (-1, 0, lines - 1, lines))
        beyond, others = self._ring.line(self._last_line + 1), ~(code.constant(kind, 1) << self._last_bit)
        with code.loop(0, self._row_bytes, 8 * self._lanes) as word:
            rows = [(surround + word).load(kind), (surround + word + self._row_bytes).load(kind)]
            with code.loop(*self._vectors_of(word, plane), rows) as offset:
                (above + offset).store((last + offset).load(kind) << 1 | rows[0] & 1)
                (below + offset).store((first + offset).load(kind) >> 1)
                kept = (beyond + offset).load(kind) & others
                (beyond + offset).store(kept | (rows[1] & 1) << self._last_bit)
                rows[:] = rows[0] >> 1, rows[1] >> 1
