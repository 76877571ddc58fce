"""A rectangle of cells in the dense engine's layout, with the memory and threads that run it."""

from collections.abc import Callable
from itertools import accumulate

import numpy as np

from vitalife._cells import Bitmap, bits
from vitalife._engines.aligned import CACHE_LINE, aligned_array
from vitalife._engines.dense.kernel import Kernel
from vitalife._engines.dense.layout import Layout, cut, threads_for
from vitalife._engines.dense.packing import Overlap
from vitalife._engines.dense.seams import rim_bytes, seam_table
from vitalife._engines.threads import share_out
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._support.job import Job
from vitalife._support.memory import require_memory
from vitalife._support.text import Text

# Less work than this is done before another thread has woken up.
_UPDATES_PER_THREAD = 1 << 24
# Packing or unpacking counts as so many generations. Its page faults, which share badly, are left out.
_CONVERSION_GENERATIONS = 4
_NOTHING = np.zeros(0, np.int64)


class Slabs:
    def __init__(self, state: State, rect: Rect, kernel: Kernel, job: Job) -> None:
        self._kernel, self._job, self.rect, grid = kernel, job, rect, state.grid
        lanes, planes = kernel.lanes, kernel.planes
        self._threads = threads_for(rect.width, rect.height, job.thread_count, grid)
        self._cut = shape = cut(rect.width, rect.height, planes, lanes, self._threads, grid)
        self._require_memory(shape.slabs * shape.slab_bytes)

        self._seams = _NOTHING if grid.plain else seam_table(grid, shape, lanes)
        sizes = {
            "cells": shape.slabs * shape.slab_bytes,
            "slab_columns": 8 * lanes * shape.length,
            "field_columns": 8 * rect.width,
            "records": shape.slabs * CACHE_LINE,
            "mailboxes": 8 * 4 * shape.slabs * shape.lines * shape.halo * planes,
            "rim": 0 if grid.plain else rim_bytes(self._seams, shape.slabs, planes),
        }
        # One allocation, in which each part starts a cache line.
        starts = [0, *accumulate(size + -size % CACHE_LINE for size in sizes.values())]
        self._memory = aligned_array(starts.pop())
        address = self._memory.ctypes.data
        parts = {name: address + start for name, start in zip(sizes, starts, strict=True)}
        wraps, seams = -(grid.kind == "torus"), 0 if grid.plain else self._seams.ctypes.data
        layout = Layout(rect.width, rect.height, *shape, wraps=wraps, seams=seams, **parts)
        self._layout = np.array(layout, np.int64)
        self._address = self._layout.ctypes.data
        self._generation = state.generation % 2  # Counted from an even one, for the rule's phases.
        kernel.lay_out(self._address, self._generation)
        cells = state.cells
        self._convert(cells if isinstance(cells, Bitmap) else Bitmap.of(cells, rect), kernel.pack)
        for index in range(shape.slabs):
            kernel.post(self._address, index)

    def _require_memory(self, working: int) -> None:
        size = f"{self.rect.width}x{self.rect.height}"
        what = Text(f"A field of {size} cells", f"Ein Feld von {size} Zellen")
        require_memory(working + self.rect.area * self._kernel.planes // 8, what, self._job.memory)

    def _convert(self, bitmap: Bitmap, convert: Callable[..., int]) -> None:
        shared = bitmap.rect.overlap(self.rect)
        if shared is None:
            return
        word, bit = divmod(shared.x - bitmap.x, 64)
        left, top = shared.x - self.rect.x, shared.y - self.rect.y
        edges = (left, top, left + shared.width, top + shared.height)
        planes = np.ascontiguousarray(bitmap.data[: self._kernel.planes])
        row_bytes = 8 * planes.shape[2]
        skipped = (shared.y - bitmap.y) * row_bytes + 8 * word
        overlaps = []
        for index, plane in enumerate(planes):
            start, offset = plane.ctypes.data + skipped, 8 * self._kernel.lanes * index
            overlaps.append(np.array(Overlap(start, row_bytes, left - bit, *edges, offset), np.int64))

        def work(first_line: int, end_line: int) -> bool:
            for overlap in overlaps:
                convert(self._address, self._generation, overlap.ctypes.data, first_line, end_line)
            return True

        share_out(work, self._cut.lines, self._threads_for(_CONVERSION_GENERATIONS))

    def _threads_for(self, generations: int) -> int:
        return max(1, min(self._threads, generations * self.rect.area // _UPDATES_PER_THREAD))

    def bitmap(self) -> Bitmap:
        result = Bitmap(bits.blank(self._kernel.planes, self.rect), self.rect.x, self.rect.y, self.rect.width)
        self._convert(result, self._kernel.unpack)
        return result

    def advance(self, generations: int) -> None:
        self._generation = goal = self._generation + generations
        share_out(
            lambda first, end: bool(self._kernel.run(self._address, first, end, goal)),
            self._cut.slabs,
            self._threads_for(generations),
        )
