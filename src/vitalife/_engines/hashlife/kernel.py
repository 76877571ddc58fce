"""What HashLife asks of a kernel. The kernel also decides what a leaf is."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from vitalife._cells.levels import Leaves

#: A kernel may work on so many nodes at once, so its lists reach on to a multiple of this.
MOST_LANES = 16


class Kernel(Protocol):
    """The rule on nodes of level 1: `kernel(quarters, count, generations, phase, centres, scratch)`.

    `quarters` lists the addresses of each node's four leaves, and `centres` receives a leaf for each node.
    """

    address: int
    #: A leaf's side in cells, and the 64-bit words of its record.
    side: int
    words: int

    def new_scratch(self) -> NDArray[np.uint8]:
        """For one thread."""

    def records_of(self, leaves: Leaves) -> NDArray[Any]:
        """A `Tree`'s leaves as `records[leaf, part]`. The parts are in the order of a quadtree's branches."""

    def leaves_of(self, records: NDArray[np.uint8]) -> Leaves:
        """The reverse of `records_of`."""
