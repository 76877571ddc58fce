"""The kernel for a decision tree: from 8x8 cells to their centre leaf, up to two generations later.

A tree is walked cell by cell, which costs a hundred times what a circuit does. So leaves are small, and
nearly all the work is looked up. A leaf is 4x4 bytes, filled up to the shortest record that `lookup` knows.
"""

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import bits
from vitalife._cells.levels import LEAF, Leaves
from vitalife._engines.aligned import aligned_array
from vitalife._engines.codegen.native import address_of_code, inlined, native
from vitalife._engines.codegen.primitives import pointer
from vitalife._engines.decision import MOORE, ROOT, Pointer, asked_cells, flat_tree, next_state
from vitalife._engines.hashlife.lookup import NODE_WORDS
from vitalife._rules import Rule

_SIDE, _PITCH, _WORDS = 4, 8, NODE_WORDS
#: The scratch space is the tree's address, then a node's cells and their next generation.
_NOW, _NEXT, _SCRATCH_BYTES = 64, 128, 192
#: From halves of a `Tree`'s leaf, halves of those, and cells, first by row and then by column, to pairs.
_BRANCH_ORDER = (0, 1, 4, 2, 5, 3, 6)


class TreeKernel:
    """Fits `kernel.Kernel`."""

    side, words = _SIDE, _WORDS

    def __init__(self, rule: Rule) -> None:
        self._tree, self._planes = flat_tree(rule, _PITCH), rule.planes
        self.address, self._code = address_of_code(centres_by_tree)

    def new_scratch(self) -> NDArray[np.uint8]:
        scratch = aligned_array(_SCRATCH_BYTES)
        scratch.view(np.int64)[0] = self._tree.ctypes.data
        return scratch

    def records_of(self, leaves: Leaves) -> NDArray[np.uint32]:
        rows = bits.leaf_states(leaves).view(np.uint32).reshape(-1, 2, 2, _SIDE, 2, 2, 1)
        records = np.zeros((len(rows), (LEAF // _SIDE) ** 2, 2 * _WORDS), np.uint32)
        records[..., :_SIDE] = rows.transpose(_BRANCH_ORDER).reshape(len(rows), -1, _SIDE)
        return records

    def leaves_of(self, records: NDArray[np.uint8]) -> Leaves:
        parts = records.view(np.uint32)[..., :_SIDE].reshape(-1, 2, 2, 2, 2, _SIDE, 1)
        rows = np.ascontiguousarray(parts.transpose(np.argsort(_BRANCH_ORDER)))
        return bits.leaf_planes(rows.reshape(-1, LEAF, LEAF // _SIDE).view(np.uint8), self._planes)


@inlined
def _centre(tree: Pointer, moore: bool, generations: int, scratch: int, centre: Pointer) -> None:
    root, asked, first = tree[ROOT], asked_cells(tree, scratch + _NOW - _PITCH - 1), 0
    if generations == 2:
        following, first = pointer(scratch + _NEXT, np.uint8), _NEXT - _NOW
        for at in range(_PITCH, _PITCH * (_PITCH - 1), _PITCH):
            for column in (1, 2, 3, 4, 5, 6):
                following[at + column] = next_state(tree, root, moore, asked, at + column)
    for row in range(_SIDE):
        at, cells = first + _PITCH * (row + 2) + 2, 0
        for column in (0, 1, 2, 3):
            cells |= next_state(tree, root, moore, asked, at + column) << 8 * column
        centre[row] = cells


@native
def centres_by_tree(
    quarters: int, count: int, generations: int, phase: int, centres: int, scratch: int
) -> None:
    tree, leaves = pointer(pointer(scratch, np.int64)[0], np.uint32), pointer(quarters, np.int64)
    rows = pointer(scratch + _NOW, np.uint32)
    for node in range(count):
        for corner in (0, 1, 2, 3):
            leaf = pointer(leaves[4 * node + corner], np.uint32)
            for row in (0, 1, 2, 3):
                rows[2 * _SIDE * (corner >> 1) + 2 * row + (corner & 1)] = leaf[row]
        centre = pointer(centres + 8 * _WORDS * node, np.uint32)
        centre[_SIDE] = centre[_SIDE + 1] = 0
        if generations == 0:
            for row in range(_SIDE):
                centre[row] = pointer(scratch + _NOW, np.int64)[row + 2] >> 16
        elif tree[MOORE]:
            _centre(tree, True, generations, scratch, centre)
        else:
            _centre(tree, False, generations, scratch, centre)
