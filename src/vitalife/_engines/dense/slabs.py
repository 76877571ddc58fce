"""A rectangle of cells in the dense engine's layout, with the memory and threads that run it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import Bitmap, bits
from vitalife._engines.dense.kernel import Kernel
from vitalife._engines.dense.layout import CACHE_LINE, Layout, Slab, cut
from vitalife._engines.dense.seams import scratch_words, seam_table
from vitalife._engines.threads import share_out
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._support.job import Job
from vitalife._support.memory import require_memory
from vitalife._support.text import Text

# Less work than this is done before a second thread has woken up.
_UPDATES_FOR_THREADS = 1 << 26
# Packing or unpacking takes about as long as so many generations.
_CONVERSION_GENERATIONS = 8
_NOTHING = np.zeros(0, np.int64)


def _aligned_words(count: int) -> NDArray[np.int64]:
    words = np.zeros(count + CACHE_LINE // 8, np.int64)
    return words[-words.ctypes.data % CACHE_LINE // 8 :][:count]


class Slabs:
    def __init__(self, state: State, rect: Rect, kernel: Kernel, job: Job) -> None:
        self._kernel, self._job, self.rect, grid = kernel, job, rect, state.grid
        lanes, planes = kernel.lanes, kernel.planes
        self._require_memory(rect.area * planes // 8)
        self._cut = shape = cut(rect.width, rect.height, planes, lanes, job.thread_count, not grid.plain)
        line_bytes = (shape.length + 2) * 8 * lanes * planes
        slab_bytes = (shape.lines + 2) * line_bytes
        self._require_memory(shape.slabs * slab_bytes)

        lane, position = np.divmod(np.arange(lanes * shape.length, dtype=np.int64), shape.length)
        self._slab_columns = 8 * ((position + 1) * lanes * planes + lane)
        widths = np.diff(shape.edges)
        slab = np.repeat(np.arange(shape.slabs, dtype=np.int64), widths)
        inner = np.arange(rect.width) - shape.edges[slab] + shape.halo
        self._field_columns = slab * slab_bytes + self._slab_columns[inner]

        self._generation = state.generation % 2  # Counted from an even one, for the rule's phases.
        self._cells = _aligned_words(shape.slabs * slab_bytes // 8)
        self._mailboxes = _aligned_words(4 * shape.slabs * shape.lines * shape.halo * planes)
        self._records = _aligned_words(shape.slabs * CACHE_LINE // 8).reshape(shape.slabs, -1)
        for index, values in enumerate(Slab[Any](0, 0, self._generation, widths)):
            self._records[:, index] = values

        self._seams = _NOTHING if grid.plain else seam_table(grid, shape.lines, shape.length, lanes)
        self._rim = _NOTHING if grid.plain else _aligned_words(scratch_words(self._seams))

        arrays = (
            *(self._cells, self._slab_columns, self._field_columns),
            *(self._records, self._mailboxes, self._seams, self._rim),
        )
        sizes = (rect.width, rect.height, shape.lines, shape.length, shape.halo, shape.slabs)
        wraps = -(grid.kind == "torus")
        self._layout = np.array(
            Layout(*sizes, line_bytes, slab_bytes, wraps, *(array.ctypes.data for array in arrays)), np.int64
        )
        self._address = self._layout.ctypes.data
        self._convert(np.ascontiguousarray(state.cells.words(rect, planes)), packing=True)
        for index in range(shape.slabs):
            kernel.post(self._address, index)

    def _require_memory(self, working: int) -> None:
        size = f"{self.rect.width}x{self.rect.height}"
        what = Text(f"A field of {size} cells", f"Ein Feld von {size} Zellen")
        require_memory(working + self.rect.area * self._kernel.planes // 8, what, self._job.memory)

    def _convert(self, words: NDArray[np.uint64], packing: bool) -> None:
        convert = self._kernel.pack if packing else self._kernel.unpack
        planes = [(plane.ctypes.data, 8 * self._kernel.lanes * index) for index, plane in enumerate(words)]

        def work(first: int, end: int) -> bool:
            for line in range(first, end):
                for bitmap, offset in planes:
                    convert(self._address, self._generation, line, bitmap, offset)
            return True

        share_out(work, self._cut.lines, self._threads_for(_CONVERSION_GENERATIONS))

    def _threads_for(self, generations: int) -> int:
        return self._cut.threads if generations * self.rect.area >= _UPDATES_FOR_THREADS else 1

    def bitmap(self) -> Bitmap:
        words = bits.blank(self._kernel.planes, self.rect)
        self._convert(words, packing=False)
        return Bitmap.of(Bitmap(words, self.rect.x, self.rect.y, self.rect.width), self.rect)

    def advance(self, generations: int) -> None:
        self._generation = goal = self._generation + generations
        share_out(
            lambda first, end: bool(self._kernel.run(self._address, first, end, goal)),
            self._cut.slabs,
            self._threads_for(generations),
        )
