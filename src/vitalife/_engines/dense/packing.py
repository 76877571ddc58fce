"""Generates the code that lays a field out, and turns a bitmap's rows into its lines and back.

The 64 rows that share a line become its words by a transposition of 64x64 bits.
"""

from typing import Generic, NamedTuple, TypeVar

from vitalife._engines.aligned import CACHE_LINE
from vitalife._engines.codegen.builder import I64, Function, Module, Value, vector
from vitalife._engines.dense.layout import Layout, Slab
from vitalife._engines.dense.ring import Ring, load_record

T = TypeVar("T")

# Eight squares side by side are transposed at once, which uses each row's cache line in full.
_SQUARES = 8
_ROW = 8 * _SQUARES


class Overlap(NamedTuple, Generic[T]):
    """The cells that one plane of a bitmap has in common with the field."""

    #: The address of the word with the first of them, and the distance to the row below.
    words: T
    row_bytes: T
    #: The field's column at bit 0 of that word, and the edges of the cells in the field.
    x: T
    left: T
    top: T
    right: T
    bottom: T
    #: Where the plane lies within a column of the field, in bytes.
    plane: T


def define_packing(module: Module, lanes: int) -> None:
    """pack and unpack(layout, generation, overlap, first line, end line), into an empty target."""
    transpose = _transpose(module, lanes)
    for name in ("pack", "unpack"):
        _convert(Function(module, name, 5), transpose, name == "pack")


def _transpose(module: Module, lanes: int) -> Function:
    """Six rounds swap ever smaller blocks. Eight rows go through three of them in registers."""
    code = Function(module, "transpose", 1)
    (squares,) = code.arguments
    kind = vector(lanes, 64)
    for apart, groups_apart in ((8, 1), (1, 8)):
        with code.loop(0, 8) as group, code.loop(0, _ROW, 8 * lanes) as offset:
            first = squares + group * (groups_apart * _ROW) + offset
            places = [first + index * apart * _ROW for index in range(8)]
            rows = [place.load(kind) for place in places]
            for step in (4, 2, 1):
                distance = step * apart
                low_halves = ((1 << 64) - 1) // ((1 << distance) + 1)
                for upper in (index for index in range(8) if not index & step):
                    swapped = (rows[upper] >> distance ^ rows[upper + step]) & low_halves
                    rows[upper] ^= swapped << distance
                    rows[upper + step] ^= swapped
            for place, row in zip(places, rows, strict=True):
                place.store(row)
    code.finish()
    return code


def _convert(code: Function, transpose: Function, packing: bool) -> None:
    address, generation, overlap_address, first_line, end_line = code.arguments
    squares, layout = code.scratch(64 * _ROW), load_record(Layout, address)
    overlap: Overlap[Value] = load_record(Overlap, overlap_address)
    ring, whole_row = Ring(layout, code.constant(I64, 0), generation), vector(_SQUARES, 64)

    def move(in_squares: Value, outside: Value, inwards: bool, words: int = 1) -> None:
        source, target = (outside, in_squares) if inwards else (in_squares, outside)
        target.store(source.load(whole_row if words > 1 else I64))

    def move_rows(x: Value) -> None:
        size, start = (overlap.right - x + 63 >> 6) * 8, overlap.words + (x - overlap.x >> 3)
        first_bit = (overlap.top + layout.lines - 1 - number) // layout.lines
        in_squares = [squares + first_bit * _ROW]
        with code.loop(number + first_bit * layout.lines, overlap.bottom, layout.lines, in_squares) as y:
            row = start + (y - overlap.top) * overlap.row_bytes
            (row + _ROW).prefetch()
            with code.when(size.compare(">=", _ROW)):
                move(in_squares[0], row, packing, _SQUARES)
            with code.when(size.compare("<", _ROW)), code.loop(0, size, 8) as word:
                move(in_squares[0] + word, row + word, packing)
            in_squares[0] += _ROW

    def move_columns(x: Value) -> None:
        with code.loop(0, _ROW, 8) as square:
            start = x + square * 8
            first, end = start.compare("<", overlap.left).choose(overlap.left, start), start + 64
            in_squares = [squares + square + (first - start) * _ROW]
            places = (layout.field_columns + column * 8 for column in (first, end.least(overlap.right)))
            with code.loop(next(places), next(places), 8, in_squares) as place:
                move(in_squares[0], line + place.load(I64), not packing)
                in_squares[0] += _ROW

    with code.loop(first_line, end_line) as number:
        line = ring.line(number) + overlap.plane
        with code.loop(overlap.x, overlap.right, 64 * _SQUARES) as x:
            with code.loop(0, 64 * _ROW, _ROW) as row:
                (squares + row).store(code.constant(whole_row, 0))
            (move_rows if packing else move_columns)(x)
            code.call(transpose, squares)
            (move_columns if packing else move_rows)(x)
    code.finish()


def define_lay_out(module: Module, lanes: int, planes: int) -> None:
    """lay_out(layout, generation) fills the tables of columns and the slabs' records."""
    code = Function(module, "lay_out", 2)
    address, generation = code.arguments
    layout: Layout[Value] = load_record(Layout, address)
    with code.loop(0, lanes) as lane, code.loop(0, layout.length) as position:
        column = lane * layout.length + position
        (layout.slab_columns + column * 8).store(((position + 1) * (lanes * planes) + lane) * 8)
    with code.loop(0, layout.slabs) as slab:
        left, right = (edge * layout.width // layout.slabs for edge in (slab, slab + 1))
        for name, value in (("generation", generation), ("width", right - left)):
            (layout.records + slab * CACHE_LINE + 8 * Slab._fields.index(name)).store(value)
        with code.loop(left, right) as x:
            within = (layout.slab_columns + (x - left + layout.halo) * 8).load(I64)
            (layout.field_columns + x * 8).store(slab * layout.slab_bytes + within)
    code.finish()
