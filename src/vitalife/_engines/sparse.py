"""The engine for scattered cells on the plane that needs no compiler: the rule's circuit on NumPy arrays.

It keeps only the occupied leaves of 16x16 cells. A round puts them together to windows of 2x2 leaves, runs
all windows at once for up to eight generations, and keeps their centres. These are the new leaves, on a
lattice that lies half a leaf further right and down.
"""

from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import EMPTY, Cells, Tree, as_tree, bits
from vitalife._cells.levels import LEAF
from vitalife._engines.field import capped, field_area, has_memory_for
from vitalife._engines.protocol import Cost, EngineKind, Outlook
from vitalife._engines.registry import register
from vitalife._model.state import State
from vitalife._support.job import Job
from vitalife._support.memory import out_of_memory

_MARGIN = LEAF // 2
#: So many windows run together, so that the circuit's signals stay in the processor's cache.
_WINDOWS_AT_ONCE = 512
#: A leaf's place must fit one 64-bit number.
_LARGEST_EXTENT = 1 << 32
_BYTES_PER_LEAF = 1024
# Measured for B3/S23. A leaf of scattered objects has about three live cells.
_SECONDS_PER_LEAF, _SECONDS_PER_GENERATION, _CELLS_PER_LEAF = 1.2e-6, 6e-5, 3
_SECONDS_PER_CONVERSION, _GENERATIONS_PER_CONVERSION = 3e-3, 4


@register
class SparseKind(EngineKind):
    name = "sparse"

    def can_run(self, state: State) -> bool:
        if state.grid.kind != "infinite" or not state.rule.has_circuit:
            return False
        if isinstance(state.cells, Tree) and state.cells.side <= _LARGEST_EXTENT:
            return True  # Its bounding box takes a millisecond to find.
        box = state.cells.bbox
        return box is None or max(box.width, box.height) <= _LARGEST_EXTENT

    def suits_memory(self, state: State, job: Job) -> bool:
        return has_memory_for(_leaves_times_planes(state) * _BYTES_PER_LEAF, job)

    def cost(self, state: State, outlook: Outlook) -> Cost:
        leaves = _leaves_times_planes(state) * _SECONDS_PER_LEAF
        conversion = _SECONDS_PER_CONVERSION + _GENERATIONS_PER_CONVERSION * leaves
        return Cost(_SECONDS_PER_GENERATION * state.planes + leaves, conversion)

    def start(self, state: State, job: Job) -> "SparseEngine":
        return SparseEngine(state, job)


def _leaves_times_planes(state: State) -> float:
    if isinstance(state.cells, Tree):
        return capped(state.cells.leaf_count) * state.planes
    return min(field_area(state) / LEAF**2, state.cells.population * state.planes / _CELLS_PER_LEAF)


class SparseEngine:
    def __init__(self, state: State, job: Job) -> None:
        self._job, self._generation = job, state.generation
        self._circuits = [rule.circuit() for rule in state.phases]
        tree = as_tree(state.cells)
        self._require_memory(tree.leaf_count * state.planes)
        columns, rows, numbers = tree.placed_leaves()
        # The cells may lie far from the tree's corner, so places count from one of the leaves.
        column, row = (int(places[0]) if len(places) else 0 for places in (columns, rows))
        self._x, self._y = tree.x + LEAF * column, tree.y + LEAF * row
        self._columns, self._rows = (columns - column).astype(np.int64), (rows - row).astype(np.int64)
        #: Indexed by plane, leaf and row.
        self._leaves = bits.with_planes(tree.leaves, state.planes)[:, numbers]

    def _require_memory(self, leaves: int) -> None:
        if not has_memory_for(capped(leaves) * _BYTES_PER_LEAF, self._job):
            raise out_of_memory(self._job.memory_cap)

    def advance(self, generations: int, seconds: float) -> int:
        deadline, done = perf_counter() + seconds, 0
        while done < generations and len(self._rows):
            leaves = self._leaves.size // LEAF
            if done and (
                perf_counter() >= deadline or not has_memory_for(leaves * _BYTES_PER_LEAF, self._job)
            ):
                return done
            self._require_memory(leaves)
            self._round(count := min(generations - done, _MARGIN))
            done += count
        return generations

    def _round(self, generations: int) -> None:
        left, top = int(self._columns.min()) - 1, int(self._rows.min()) - 1
        width = int(self._columns.max()) + 1 - left
        own = (self._rows - top) * width + self._columns - left
        # A window is named by its top left leaf, and each leaf lies in four.
        quarters = [(down, right) for down in (0, 1) for right in (0, 1)]
        names = np.concatenate([own - down * width - right for down, right in quarters])
        places, numbers = np.unique(names, return_inverse=True)
        windows = np.zeros((len(self._leaves), len(places), 2 * LEAF), np.uint32)
        for (down, right), chosen in zip(quarters, numbers.reshape(4, -1), strict=True):
            windows[:, chosen, down * LEAF : (down + 1) * LEAF] |= (
                self._leaves.astype(np.uint32) << right * LEAF
            )
        parts = (windows[:, at : at + _WINDOWS_AT_ONCE] for at in range(0, len(places), _WINDOWS_AT_ONCE))
        centres = np.concatenate([self._centres(part, generations) for part in parts], axis=1)
        occupied = centres.any(axis=(0, 2))
        self._leaves, (self._rows, self._columns) = centres[:, occupied], np.divmod(places[occupied], width)
        self._x, self._y = self._x + LEAF * left + _MARGIN, self._y + LEAF * top + _MARGIN
        self._generation += generations

    def _centres(self, windows: NDArray[np.uint32], generations: int) -> NDArray[np.uint16]:
        """Only rows that can still reach the centre are computed, so each generation drops two."""
        needed = windows[:, :, _MARGIN - generations : _MARGIN + LEAF + generations]
        planes = list(np.ascontiguousarray(needed.transpose(0, 2, 1)))
        for generation in range(self._generation, self._generation + generations):
            circuit = self._circuits[generation % len(self._circuits)]
            zero = np.zeros_like(planes[0])
            ones = ~zero
            west, east = [plane << 1 for plane in planes], [plane >> 1 for plane in planes]
            lines = circuit.line.apply(west + planes + east, zero, ones)
            rows = [line[part] for part in (np.s_[:-2], np.s_[1:-1], np.s_[2:]) for line in lines]
            planes = circuit.merge.apply(rows, zero[2:], ones[2:])
        return np.array(np.stack(planes) >> _MARGIN, np.uint16).transpose(0, 2, 1)

    def cells(self) -> Cells:
        if not len(self._rows):
            return EMPTY
        left, top = int(self._columns.min()), int(self._rows.min())
        x, y = self._x + LEAF * left, self._y + LEAF * top
        return Tree.from_leaves(
            self._columns - left, self._rows - top, np.ascontiguousarray(self._leaves), x, y
        )
