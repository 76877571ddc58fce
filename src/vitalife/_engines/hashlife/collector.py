"""Garbage collection: keep what is in use and what was asked for most recently, and close the gaps.

Every record gets a *worth*: how lately it or something that needs it was asked for. Since children mostly
come before their parents, one sweep from the end hands the worth down. The worths, and later the new numbers,
lie in the memory of the index, which has to be rebuilt anyway.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import address_of, pointer
from vitalife._engines.hashlife.lookup import LABEL, OF_LEAVES, RESULT, STAMP_BYTE, UNKNOWN, node_at
from vitalife._engines.hashlife.table import HashTable, portions

_STAMPS = 256
_IN_USE = _STAMPS + 1


class Roots(NamedTuple):
    """Numbers of nodes of one level that are in use, results included. They are renumbered in place."""

    level: int
    numbers: NDArray[np.int32]


@inlined
def _below(node: Any, of_nodes: int, of_leaves: int) -> Any:
    """Of two arrays, the one that is about this node's children and result."""
    return pointer(of_leaves if node[LABEL] & OF_LEAVES else of_nodes, np.int32)


@native
def _value_results(records: int, start: int, stop: int, node_worth: int, leaf_worth: int, now: int) -> None:
    own = pointer(node_worth, np.int32)
    for number in range(start, stop):
        node = node_at(records, number)
        if node[RESULT] >= 0:
            age = (now - pointer(address_of(node), np.uint8)[STAMP_BYTE]) % _STAMPS
            below = _below(node, node_worth, leaf_worth)
            own[number] = max(own[number], _STAMPS - age)
            below[node[RESULT]] = max(below[node[RESULT]], _STAMPS - age)


@native
def _hand_down(records: int, start: int, stop: int, node_worth: int, leaf_worth: int) -> None:
    for number in range(stop - 1, start - 1, -1):
        _hand_to_children(records, number, number, node_worth, leaf_worth)


@inlined
def _hand_to_children(records: int, number: int, sweep: int, node_worth: int, leaf_worth: int) -> None:
    """The sweep has passed all nodes beyond the number `sweep`."""
    node, worth = node_at(records, number), pointer(node_worth, np.int32)[number]
    below = _below(node, node_worth, leaf_worth)
    for corner in range(4):
        child = node[corner]
        earlier = below[child]
        below[child] = max(earlier, worth)
        if child > sweep and earlier < worth and not node[LABEL] & OF_LEAVES:
            _hand_down_again(records, child, sweep, node_worth, leaf_worth)


@native
def _hand_down_again(records: int, number: int, sweep: int, node_worth: int, leaf_worth: int) -> None:
    """A child from another thread's chunk may lie beyond its parent, and so may all that is below it."""
    _hand_to_children(records, number, sweep, node_worth, leaf_worth)


@native
def _renumber_links(records: int, start: int, stop: int, new_nodes: int, new_leaves: int) -> None:
    for number in range(start, stop):
        node = node_at(records, number)
        below = _below(node, new_nodes, new_leaves)
        for corner in range(4):
            node[corner] = below[node[corner]]
        if node[RESULT] > 0:
            node[RESULT] = below[node[RESULT]] or UNKNOWN


def collect(nodes: HashTable, leaves: HashTable, roots: list[Roots], now: int, room: int) -> Iterator[None]:
    """Shrink to `room` bytes, or to what is in use if that is more. Yields often; leaves no index."""
    tables = (nodes, leaves)
    for table in tables:
        table.blank_index(table.count)
    # Only now, since in a browser one index may have moved for the other.
    node_marks, leaf_marks = marks = [table.slots() for table in tables]
    addresses = (node_marks.ctypes.data, leaf_marks.ctypes.data)
    for level, numbers in roots:
        (node_marks if level else leaf_marks)[numbers] = _IN_USE
        if level:
            results = nodes.records(np.int32)[numbers, RESULT]
            (node_marks if level > 1 else leaf_marks)[results[results > 0]] = _IN_USE
    for part in portions(nodes.count):
        _value_results(nodes.records_address, part.start, part.stop, *addresses, now)
        yield
    for part in reversed(portions(nodes.count)):
        _hand_down(nodes.records_address, part.start, part.stop, *addresses)
        yield

    sizes = np.zeros(_IN_USE + 1)
    for table, worth in zip(tables, marks, strict=True):
        for part in portions(table.count):
            sizes += table.cost * np.bincount(worth[part], minlength=len(sizes))
            yield
    least_worth = min(max(int((sizes[::-1].cumsum() > room).sum()), 1), _IN_USE)

    for table, worth in zip(tables, marks, strict=True):
        yield from _close_gaps(table, worth, least_worth)
    for part in portions(nodes.count):
        _renumber_links(nodes.records_address, part.start, part.stop, *addresses)
        yield
    for level, numbers in roots:
        numbers[:] = (node_marks if level else leaf_marks)[numbers]


def _close_gaps(table: HashTable, marks: NDArray[np.int32], least_worth: int) -> Iterator[None]:
    """Turns `marks` from worths into new numbers, 0 for the records that are dropped."""
    records, count, marks[0] = table.records(np.int64), 1, 0
    for part in portions(table.count):
        kept = (marks[part] >= least_worth).nonzero()[0] + part.start
        records[count : count + len(kept)] = records.take(kept, axis=0)
        marks[part] = 0
        marks[kept] = np.arange(count, count + len(kept))
        count += len(kept)
        yield
    table.count = count


NATIVE_FUNCTIONS = (_value_results, _hand_down, _renumber_links)
