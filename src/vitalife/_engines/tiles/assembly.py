"""A tree from leaves, like `Tree.from_leaves`. Threads cannot share this, so it is table code for speed."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import Tree
from vitalife._cells.levels import LEAF
from vitalife._engines.codegen.native import native
from vitalife._engines.codegen.primitives import address_of, folded_product
from vitalife._engines.codegen.source import Array
from vitalife._engines.tiles.layout import COLUMN, PLACE, ROW, Int32s, Places
from vitalife._engines.tiles.table import enter, look_up

Numbers = Annotated[Any, Array(np.uint32)]
Nodes = Annotated[Any, Array(np.uint32, 2)]
Words = Annotated[Any, Array(np.int64, 2)]

_MIX = 0x2545F4914F6CDD1D


class Squares(NamedTuple):
    """Leaves or nodes, none of them empty."""

    #: A leaf's planes and rows, or a node's four children.
    contents: NDArray[Any]
    places: NDArray[np.int64]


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
def find_parents(
    places: Places, numbers: Numbers, buckets: Int32s, above: Places, nodes: Nodes, count: int
) -> int:
    """Enter each square into its parent among the first `count` nodes, or add one. Returns their count."""
    table, mask = address_of(buckets), len(buckets) - 1
    for index in range(len(places)):
        column, row = places[index][COLUMN], places[index][ROW]
        parent = look_up(table, mask, address_of(above), column >> 1, row >> 1)
        if not parent:
            parent, count = count, count + 1
            enter(table, mask, address_of(above), column >> 1, row >> 1, parent)
        nodes[parent][2 * (row & 1) + (column & 1)] = numbers[index]
    return count


def assembled(leaves: list[Squares], x: int, y: int) -> Tree:
    """From batches of leaves whose places, all different, count from (x, y)."""
    distinct, parents = _level(leaves)
    planes = distinct.reshape(len(distinct), -1, LEAF).transpose(1, 0, 2).copy()
    levels = []
    while len(parents.places) > 1 or parents.places[:, [COLUMN, ROW]].any():
        distinct, parents = _level([parents])
        levels.append(distinct.copy())
    levels.append(np.concatenate([np.zeros((1, 4), np.uint32), parents.contents]))
    return Tree(planes, levels, len(parents.contents), x, y)


def _level(batches: list[Squares]) -> tuple[NDArray[Any], Squares]:
    """The distinct contents after an empty one, and the squares of the level above."""
    most, like = 1 + sum(len(batch.places) for batch in batches), batches[0].contents
    distinct, distinct_count = np.zeros((most, like.shape[1]), like.dtype), 1
    nodes, above, parent_count = np.zeros((most, 4), np.uint32), np.empty((most, PLACE), np.int64), 1
    by_contents, by_place = np.zeros((2, 1 << (most + most // 4).bit_length()), np.int32)
    for contents, places in batches:
        numbers = np.empty(len(places), np.uint32)
        rows, known = contents.view(np.int64), distinct.view(np.int64)
        distinct_count = number_rows(rows, numbers, by_contents, known, distinct_count)
        parent_count = find_parents(places, numbers, by_place, above, nodes, parent_count)
    return distinct[:distinct_count], Squares(nodes[1:parent_count], above[1:parent_count])
