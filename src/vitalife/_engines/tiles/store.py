"""The memory behind a tileset, which grows on demand up to a cap."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vitalife._engines.aligned import CACHE_LINE, aligned_array
from vitalife._engines.browser_heap import large_block
from vitalife._engines.tiles import rounds, table
from vitalife._engines.tiles.kernels import Kernels
from vitalife._engines.tiles.layout import (
    HEIGHT,
    LINKS,
    PLACE,
    ROW,
    TILESET,
    WIDTH,
    WINDOW_HEIGHT,
    Tileset,
    row_slots,
)
from vitalife._model.state import State
from vitalife._support.job import Job
from vitalife._support.memory import out_of_memory
from vitalife._support.system import IN_BROWSER

# Tiles are numbered in 32 bits.
_MOST_TILES = (1 << 31) - 2
# A pass over fewer tiles is done before another thread has woken up.
_FEWEST_TILES_PER_THREAD = 1 << 11


def _arrays_per_tile(planes: int) -> dict[str, tuple[type, int]]:
    return {
        "cells": (np.int32, 2 * planes * WINDOW_HEIGHT),
        "links": (np.int32, LINKS),
        "places": (np.int64, PLACE),
        "queued": (np.uint8, 1),
        "next_queued": (np.uint8, 1),
        "awake": (np.int32, 1),
        "woken": (np.int32, 1),
        "changes": (np.uint8, 1),
    }


def tile_bytes(planes: int) -> int:
    in_buckets = 8
    return in_buckets + sum(
        np.dtype(kind).itemsize * count for kind, count in _arrays_per_tile(planes).values()
    )


def _zeros(count: int, kind: type) -> NDArray[Any]:
    """An array that starts a cache line, with a spare line on both sides for kernels that read past it."""
    size = count * np.dtype(kind).itemsize
    return aligned_array(size + 2 * CACHE_LINE)[CACHE_LINE:][:size].view(kind)


class TileStore:
    """An empty world with the rule, grid and phase of `state`. Its `tileset` is valid while it lives."""

    def __init__(self, state: State, job: Job, kernels: Kernels, capacity: int) -> None:
        self._kernels, grid = kernels, state.grid
        self._cap, self.threads = job.memory_cap, job.thread_count
        self.most_tiles = min(self._cap // tile_bytes(state.planes), _MOST_TILES)
        self._ever_allocated = 0
        self._arrays: dict[str, NDArray[Any]] = {}
        record = np.zeros(1, TILESET)
        self.tileset: Tileset = record[0]
        tileset = self.tileset
        self._keep("address", record)
        tileset["planes"], tileset["width"], tileset["height"] = state.planes, grid.width, grid.height
        if grid.kind == "torus":
            tileset["columns"], tileset["rows"] = -(-grid.width // WIDTH), -(-grid.height // HEIGHT)
        for name, address in self._kernels.addresses.items():
            tileset[name] = address
        self._keep("slots", np.array(row_slots(self._kernels.lanes), np.uint8))
        self._keep("counters", aligned_array(rounds.counter_bytes(self.threads)))
        self._keep("blank", np.zeros(16, np.uint8))
        self._allocate(capacity)
        tileset["used"], tileset["sweep_at"] = 1, table.FIRST_SWEEP

    def _keep(self, name: str, array: NDArray[Any]) -> None:
        self._arrays[name], self.tileset[name] = array, array.ctypes.data

    def threads_for(self, tiles: int) -> int:
        """For a single pass over so many tiles."""
        return max(1, min(self.threads, tiles // _FEWEST_TILES_PER_THREAD))

    def rows_of_tiles(self) -> NDArray[np.int64]:
        """Tiles that have been freed are among them."""
        return self._arrays["places"][PLACE + ROW : PLACE * int(self.tileset["used"]) : PLACE]

    def grow(self) -> None:
        """Make room when every tile is in use, or refuse."""
        self._allocate(4 * int(self.tileset["capacity"]))
        table.rehash(self.tileset)

    def _fitting_the_heap(self, capacity: int) -> tuple[int, NDArray[Any]]:
        """The capacity and the cells: fewer, if they then fit the pages that an earlier run has left.

        The block is kept, since one that is freed and asked for again may come to lie elsewhere.
        """
        kind, count = _arrays_per_tile(int(self.tileset["planes"]))["cells"]
        size = count * np.dtype(kind).itemsize
        # Two more make up for the lists' last entry and the spare lines.
        needed = int(self.tileset["capacity"]) + 3
        block = large_block(needed * size, (capacity + 2) * size)
        block[:], capacity = 0, len(block) // size - 2
        return capacity, block[CACHE_LINE:][: (capacity + 1) * size].view(kind)

    def _allocate(self, capacity: int) -> None:
        # Pages count only once they are touched. Going straight to the cap keeps old and new within it.
        # In a browser the old pages stay with the program, so they come off the cap, and must be few.
        most = self.most_tiles - self._ever_allocated if IN_BROWSER else self.most_tiles
        if capacity > most // (5 if IN_BROWSER else 2):
            capacity = most
        if capacity <= self.tileset["capacity"] or not capacity:
            raise out_of_memory(self._cap)
        fresh = {}
        if IN_BROWSER and capacity == most:
            capacity, fresh["cells"] = self._fitting_the_heap(capacity)
        self._ever_allocated += capacity
        old = {array.ctypes.data: array for array in self._arrays.values()}
        # A list has one more entry, to which a tile that is not due can be written.
        fresh |= {
            name: _zeros((capacity + 1) * count, kind)
            for name, (kind, count) in _arrays_per_tile(int(self.tileset["planes"])).items()
            if name not in fresh
        }
        for name, array in fresh.items():
            if (before := old.get(int(self.tileset[name]))) is not None:
                array[: len(before)] = before
            self._keep(name, array)
        buckets = 1 << (capacity - 1).bit_length()
        self._keep("buckets", _zeros(buckets, np.int32))
        self.tileset["capacity"], self.tileset["bucket_mask"] = capacity, buckets - 1
