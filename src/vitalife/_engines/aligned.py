"""Arrays that start a cache line, so that no vector lies across two."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

#: In bytes. It is also the width of the widest vector.
CACHE_LINE = 64


def aligned_array(count: int, dtype: DTypeLike = np.uint8, zeroed: bool = True) -> NDArray[Any]:
    """Zeroing touches every page in a browser, so memory that is only reserved should do without."""
    size = count * np.dtype(dtype).itemsize
    memory = (np.zeros if zeroed else np.empty)(size + CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % CACHE_LINE :][:size].view(dtype)
