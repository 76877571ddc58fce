"""The memory of a store in a browser, where what is freed stays with the program.

Tables that grew one by one would leave holes as large as themselves. So all lie in one block, and move over
when one of them needs room. The block is replaced only while it is small; then it takes the whole budget,
whose pages cost nothing until they are touched.
"""

import ctypes
from typing import Any
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray

from vitalife._engines.aligned import CACHE_LINE, aligned_array
from vitalife._engines.browser_heap import large_block

#: Rounding takes the tables a little beyond the budget.
_ROUNDING_BYTES = 16 * CACHE_LINE
_LARGEST_ARRAY = 2**31 - 1
#: A block beyond this share of the budget takes all of it. The smaller ones add up to twice the share.
_SMALL_SHARE = 1 / 16


class Arena:
    """Fits `pages.PageSource`."""

    def __init__(self, budget: int) -> None:
        self.budget = self._most = budget
        self.block = np.empty(0, np.uint8)
        self._regions: WeakSet[Region] = WeakSet()

    def new_pages(self, size: int) -> "Region":
        """Others move only if no gap is large enough."""
        region, start = Region(self), 0
        size += -size % CACHE_LINE
        for other in self._in_order():
            if other.start - start >= size:
                break
            start = other.start + other.size
        region.start = start
        self.resize(region, size)
        self._regions.add(region)
        region.view(np.uint8)[:] = 0
        return region

    def resize(self, region: "Region", size: int) -> None:
        size += -size % CACHE_LINE
        others = [other for other in self._in_order() if other is not region]
        before = [other for other in others if other.start < region.start]
        after = others[len(before) :]
        if region.start + size > (after[0].start if after else len(self.block)):
            order = [*before, region, *after]
            self._pack(order, [size if each is region else each.size for each in order])
        region.size = size

    def _in_order(self) -> list["Region"]:
        return sorted(self._regions, key=lambda region: region.start)

    def _pack(self, regions: list["Region"], sizes: list[int]) -> None:
        """Put them side by side, with room for these sizes."""
        old = self.block
        if sum(sizes) > len(old):
            self.block = self._new_block(sum(sizes))
        moves = [(region, sum(sizes[:index])) for index, region in enumerate(regions)]
        # In this order, none lands on another that has yet to move.
        downwards = [(region, start) for region, start in moves if start <= region.start]
        upwards = [(region, start) for region, start in reversed(moves) if start > region.start]
        for region, start in downwards + upwards:
            if start != region.start or self.block is not old:
                ctypes.memmove(self.block.ctypes.data + start, old.ctypes.data + region.start, region.size)
            region.start = start

    def _new_block(self, needed: int) -> NDArray[np.uint8]:
        if 2 * needed <= _SMALL_SHARE * self._most:
            return aligned_array(2 * needed, zeroed=False)
        block = large_block(needed, min(self._most + _ROUNDING_BYTES, _LARGEST_ARRAY - CACHE_LINE))
        self.budget = len(block) - _ROUNDING_BYTES
        return block


class Region:
    """Fits `pages.Pages`. Its address and views last until any region of the arena grows."""

    def __init__(self, arena: Arena) -> None:
        self._arena, self.start, self.size = arena, 0, 0

    @property
    def address(self) -> int:
        return self._arena.block.ctypes.data + self.start

    def view(self, kind: type[np.integer[Any]]) -> NDArray[Any]:
        return self._arena.block[self.start : self.start + self.size].view(kind)

    def resized(self, size: int, used: int) -> "Region":
        self._arena.resize(self, size)
        return self
