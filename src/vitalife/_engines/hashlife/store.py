"""The nodes and leaves of one run within the memory cap, and the pattern that they currently stand for."""

from collections import deque
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import Tree
from vitalife._cells.levels import LEAF, Leaves
from vitalife._engines.codegen.native import native
from vitalife._engines.codegen.primitives import address_of
from vitalife._engines.codegen.source import Bytes, Int32s
from vitalife._engines.hashlife.collector import Roots, collect
from vitalife._engines.hashlife.kernel import Kernel
from vitalife._engines.hashlife.lookup import (
    FIELDS,
    LABEL,
    NODE_KEY_MASK,
    NODE_WORDS,
    RESULT,
    SPACE_PER_KEY,
    UNKNOWN,
    find_any,
    node_at,
)
from vitalife._engines.hashlife.pages import page_source
from vitalife._engines.hashlife.table import HashTable

# The child of each quarter that touches the pattern's centre.
_INNER = (np.arange(4), np.arange(4)[::-1])
_FIRST_CAPACITY = 1 << 13
# A collection keeps at most this share of the records, unless more are in use.
_KEPT_SHARE = 0.62
# Keeps the numbers of records within 31 bits.
_LARGEST_BUDGET = 1 << 35


class Store:
    """The pattern is four `quarters` of one `level` around a centre that never moves.

    Raises MemoryError when what is in use nearly fills the budget.
    """

    def __init__(self, tree: Tree, kernel: Kernel, budget: int) -> None:
        self._source, self.kernel = page_source(min(budget, _LARGEST_BUDGET)), kernel
        #: The level that a `Tree`'s leaves have here. The quarters never sink below it.
        self._lowest = (LEAF // kernel.side).bit_length() - 1
        self.nodes = HashTable(NODE_WORDS, NODE_KEY_MASK, self._source)
        self.leaves = HashTable(kernel.words, -1, self._source)
        self.tables = (self.nodes, self.leaves)
        counts = [sum(map(len, tree.nodes)) + 1, tree.leaves.shape[1] + 1]
        if self._size(counts) > self.budget:
            raise MemoryError
        capacities = self._within_budget(counts, [max(2 * count, _FIRST_CAPACITY) for count in counts])
        for table, capacity in zip(self.tables, capacities, strict=True):
            self._resize(table, capacity)

        numbers = np.concatenate([self._enter(tree.leaves[:, part]) for part in _bands(tree.leaves.shape[1])])
        if self._lowest:
            self._reserve(counts[0])
        for level, children in enumerate(tree.nodes[:-1], self._lowest + 1):
            numbers = self.join(numbers[children], level)
        self.level = self._lowest + max(len(tree.nodes) - 1, 0)
        self.quarters = numbers[tree.nodes[-1][tree.root] if tree.nodes else [tree.root, 0, 0, 0]]
        self._centre = (tree.x + (kernel.side << self.level), tree.y + (kernel.side << self.level))

    def _enter(self, leaves: Leaves) -> NDArray[np.int32]:
        """The numbers of a `Tree`'s leaves. How many records they take shows only as they are entered."""
        records = self.kernel.records_of(leaves).reshape(leaves.shape[1] << 2 * self._lowest, -1)
        if self._lowest:
            self._reserve(len(records))
        numbers = self.leaves.find(records)
        for level in range(1, self._lowest + 1):
            numbers = self.join(numbers.reshape(-1, 4), level)
        return numbers

    def _reserve(self, records: int) -> None:
        if not self.has_room(records):
            if self.is_crowded(records, 1):
                raise MemoryError
            deque(self.growing(records), maxlen=0)

    @property
    def budget(self) -> int:
        return self._source.budget

    def join(self, children: NDArray[np.int32], level: int, tag: int = 0) -> NDArray[np.int32]:
        """The nodes of `level` with these rows of children."""
        keys = np.empty((len(children), FIELDS), np.int32)
        keys[:, :4], keys[:, RESULT] = children, UNKNOWN
        keys[:, LABEL] = children.any(axis=1) * (tag << 1 | (level == 1))
        return self.nodes.find(keys)

    def widen(self, level: int) -> None:
        """Surround the pattern with empty space. It takes four nodes for each level."""
        if self.level < level:
            quarters, space = self.quarters.copy(), np.empty(4 * (8 * NODE_WORDS + SPACE_PER_KEY), np.uint8)
            surround(self.nodes.address, quarters, self.level, level, space)
            self.quarters, self.level = quarters, level

    def narrow(self) -> None:
        """Drop the empty space around the pattern."""
        records = self.nodes.records(np.int32)
        while self.level > self._lowest:
            children = records[self.quarters, :4]
            inner = children[_INNER]
            if np.count_nonzero(inner) < np.count_nonzero(children):
                return
            self.quarters, self.level = inner, self.level - 1

    def tree(self) -> Tree:
        """A copy of the pattern, at a cost set by its own nodes however full the tables are."""
        records, levels = self.nodes.records(np.int32), []
        children = np.array([[0, 0, 0, 0], self.quarters], np.int32)
        for below in range(self.level - self._lowest, -1, -1):
            used = np.empty(children.size, np.int32)
            slots = np.zeros(1 << (children.size * 5 // 4).bit_length(), np.int32)
            used = used[: number_afresh(children.reshape(-1), slots, used)]
            levels.append(children.view(np.uint32))
            if below:
                children = np.ascontiguousarray(records.take(used, axis=0)[:, :4])
        leaves = np.concatenate([self._leaves(used[part]) for part in _bands(len(used))], axis=1)
        x, y = (middle - (self.kernel.side << self.level) for middle in self._centre)
        return Tree(np.ascontiguousarray(leaves), levels[::-1], int(self.quarters.any()), x, y)

    def _leaves(self, numbers: NDArray[np.int32]) -> Leaves:
        """The reverse of `_enter`."""
        for _ in range(self._lowest):
            numbers = self.nodes.records(np.int32).take(numbers.ravel(), axis=0)[:, :4]
        return self.kernel.leaves_of(self.leaves.records(np.uint8).take(numbers.ravel(), axis=0))

    def has_room(self, records: int) -> bool:
        return all(table.count + records <= table.capacity for table in self.tables)

    def is_crowded(self, records: int, share: float = 0.9) -> bool:
        """Whether so many more of each kind would fill this share of the budget."""
        return self._size([table.count + records for table in self.tables]) > share * self.budget

    @property
    def size(self) -> float:
        return self._size([table.count for table in self.tables])

    def collecting(self, records: int, roots: list[Roots], now: int, threads: int) -> Iterator[None]:
        """Like `growing`, after dropping at least a third of what there is, unless it is in use."""
        roots = [Roots(self.level, self.quarters), *roots]
        yield from collect(self.nodes, self.leaves, roots, now, int(_KEPT_SHARE * self.size))
        if self.is_crowded(records, 0.75):
            raise MemoryError
        yield from self.growing(records, threads, indexed=False)

    def growing(self, records: int, threads: int = 1, indexed: bool = True) -> Iterator[None]:
        """Work in portions that makes room for so many more of each kind, and then some."""
        counts = [table.count + records for table in self.tables]
        wanted = [
            table.capacity if 4 * count < 3 * table.capacity else _grown(table.capacity, count)
            for table, count in zip(self.tables, counts, strict=True)
        ]
        capacities = zip(self.tables, self._within_budget(counts, wanted), strict=True)
        changed = [(table, new) for table, new in capacities if new != table.capacity or not indexed]
        changed.sort(key=lambda change: change[1] > change[0].capacity)  # Shrinking comes first.
        for table, capacity in changed:
            self._resize(table, capacity, indexed)
            yield
        for table, _ in changed:
            yield from table.reindexed(threads)

    def _resize(self, table: HashTable, capacity: int, indexed: bool = False) -> None:
        table.resize(capacity, indexed)
        for each in self.tables:  # In a browser, the other one may have had to move.
            each.note_addresses()

    def _size(self, counts: list[int]) -> float:
        return sum(table.cost * count for table, count in zip(self.tables, counts, strict=True))

    def _within_budget(self, counts: list[int], wanted: list[int]) -> list[int]:
        """The `wanted` capacities, or else the free budget shared out, mostly in proportion to `counts`."""
        if self._size(wanted) <= self.budget:
            return wanted
        used = self._size(counts)
        return [
            count + int((self.budget - used) * (0.9 * count / used + 0.05 / table.cost))
            for table, count in zip(self.tables, counts, strict=True)
        ]


def _bands(leaves: int) -> list[slice]:
    """Leaves are converted a few at a time, since their cells take far more room as bytes."""
    size = max(leaves // 64, 256)
    return [slice(start, start + size) for start in range(0, leaves, size)]


def _grown(capacity: int, count: int) -> int:
    """Doubled, and a small table several times over, since growing means a new index."""
    wanted = count * (6 if count < 1 << 15 else 3 if count < 1 << 19 else 3 / 2)
    while capacity < wanted:
        capacity *= 2
    return capacity


@native
def surround(header: int, quarters: Int32s, level: int, wanted: int, space: Bytes) -> None:
    """Replace each quarter by a node of the wanted level that has it in its inner corner."""
    for below in range(level, wanted):
        for quarter in range(4):
            key = node_at(address_of(space), quarter)
            for corner in range(4):
                key[corner] = quarters[quarter] if corner == 3 - quarter else 0
            key[LABEL], key[RESULT] = below == 0 and quarters[quarter] != 0, UNKNOWN
        find_any(header, space, 4, quarters)


@native
def number_afresh(numbers: Int32s, slots: Int32s, distinct: Int32s) -> int:
    """Replace `numbers`, of which the first is 0, by their places in `distinct`; return its length."""
    mask, count = len(slots) - 1, 1
    distinct[0] = 0
    for i in range(len(numbers)):
        number = numbers[i]
        if number:
            slot = number * 0x9E3779B97F4A7 >> 24 & mask
            while slots[slot] and distinct[slots[slot]] != number:
                slot = slot + 1 & mask
            if not slots[slot]:
                slots[slot], distinct[count] = count, number
                count += 1
            numbers[i] = slots[slot]
    return count
