"""A tree from leaves, like `Tree.from_leaves`. Only one thread can merge equal parts, so it is table code."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import Tree
from vitalife._cells.levels import LEAF
from vitalife._engines.codegen.native import native
from vitalife._engines.codegen.primitives import address_of, folded_product
from vitalife._engines.codegen.source import Array, Int32s
from vitalife._engines.tiles.layout import COLUMN, PLACE, ROW, Places
from vitalife._engines.tiles.table import enter, look_up

Numbers = Annotated[Any, Array(np.uint32)]
Nodes = Annotated[Any, Array(np.uint32, 2)]
Words = Annotated[Any, Array(np.int64, 2)]

_MIX = 0x2545F4914F6CDD1D


class Batch(NamedTuple):
    """Leaves or nodes, none of them empty, with their parents. No other batch has children of those."""

    #: A leaf's planes and rows, or a node's four children.
    contents: NDArray[Any]
    #: Each parent's four children, counted from 1 among the contents, and its place.
    children: NDArray[np.uint32]
    parent_places: NDArray[np.int64]


@native
def number_rows(rows: Words, numbers: Numbers, buckets: Int32s, distinct: Words, count: int) -> int:
    """Find each row among the first `count` of `distinct`, or add it there. Returns their new count."""
    mask, width = len(buckets) - 1, rows.shape[1]
    for index in range(len(rows)):
        slot = 0
        for word in range(width):
            distinct[count][word] = rows[index][word]
            slot = folded_product(slot ^ rows[index][word], _MIX)
        while True:
            slot &= mask
            if not buckets[slot]:
                buckets[slot] = count
                count += 1
                break
            difference = 0
            for word in range(width):
                difference |= distinct[buckets[slot]][word] ^ rows[index][word]
            if not difference:
                break
            slot += 1
        numbers[index] = buckets[slot]
    return count


@native
def find_parents(places: Places, buckets: Int32s, above: Places, children: Nodes) -> int:
    """Enter each square into its parent. Parents count from 1, and their number is returned."""
    table, mask, count = address_of(buckets), len(buckets) - 1, 0
    for index in range(len(places)):
        column, row = places[index][COLUMN], places[index][ROW]
        parent = look_up(table, mask, address_of(above), column >> 1, row >> 1)
        if not parent:
            parent = count = count + 1
            enter(table, mask, address_of(above), column >> 1, row >> 1, parent)
        children[parent][2 * (row & 1) + (column & 1)] = index + 1
    return count


def batch_of(contents: NDArray[Any], places: NDArray[np.int64]) -> Batch:
    children, above = np.zeros((len(places) + 1, 4), np.uint32), np.empty((len(places) + 1, PLACE), np.int64)
    found = slice(1, 1 + find_parents(places, _buckets(len(places)), above, children))
    return Batch(contents, children[found], above[found])


def assembled(leaves: list[Batch], x: int, y: int) -> Tree:
    """The places of the leaves count from (x, y)."""
    distinct, nodes = _merged(leaves)
    planes = np.ascontiguousarray(distinct.reshape(len(distinct), -1, LEAF).transpose(1, 0, 2))
    places, levels = np.concatenate([batch.parent_places for batch in leaves]), []
    while len(places) > 1 or places[:, [COLUMN, ROW]].any():
        batch = batch_of(nodes, places)
        (distinct, nodes), places = _merged([batch]), batch.parent_places
        levels.append(distinct)
    levels.append(np.concatenate([np.zeros((1, 4), np.uint32), nodes]))
    return Tree(planes, levels, len(nodes), x, y)


def _merged(batches: list[Batch]) -> tuple[NDArray[Any], NDArray[np.uint32]]:
    """The distinct contents after an empty one, and the parents as nodes that name them."""
    most, like = 1 + sum(len(batch.contents) for batch in batches), batches[0].contents
    distinct, count, buckets, nodes = np.zeros((most, like.shape[1]), like.dtype), 1, _buckets(most), []
    for contents, children, _ in batches:
        numbers = np.zeros(1 + len(contents), np.uint32)
        count = number_rows(contents.view(np.int64), numbers[1:], buckets, distinct.view(np.int64), count)
        nodes.append(numbers.take(children))
    distinct.resize((count, like.shape[1]), refcheck=False)
    return distinct, np.concatenate(nodes)


def _buckets(entries: int) -> NDArray[np.int32]:
    return np.zeros(1 << (entries + entries // 4).bit_length(), np.int32)
