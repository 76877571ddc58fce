"""An engine's largest block in a browser, whose heap never shrinks: it should lie where the last one lay."""

from contextlib import suppress
from math import inf

import numpy as np
from numpy.typing import NDArray

from vitalife._engines.aligned import aligned_array

_LEAST_SHARE_IN_A_HOLE = 0.7

#: The highest address of any large block so far.
_end_of_used_pages = 0


def large_block(needed: int, wanted: int) -> NDArray[np.uint8]:
    """Less than is wanted, if that is all that the browser gives or if it keeps the heap from doubling.

    Other things settle in the hole that an earlier block has left, so the full size seldom fits there again.
    """
    global _end_of_used_pages
    sizes = [wanted * sixteenths // 16 for sixteenths in range(16, 0, -1)]
    in_a_hole = [(size, _end_of_used_pages) for size in sizes if size >= wanted * _LEAST_SHARE_IN_A_HOLE]
    for size, last_start in [*in_a_hole, *((size, inf) for size in sizes)]:
        with suppress(MemoryError):
            if size >= needed:
                block = aligned_array(size, zeroed=False)
                if block.ctypes.data < last_start:
                    _end_of_used_pages = max(_end_of_used_pages, block.ctypes.data + size)
                    return block
                del block
    raise MemoryError
