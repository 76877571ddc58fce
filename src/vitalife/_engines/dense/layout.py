"""Where each cell of a dense field lies in memory.

The inner loop should hold nothing but the rule's gates, so no two neighbours share a word:

- A column is dealt out over `lines` words: cell y is bit `y // lines` of the word in line `y % lines`.
  The cells above and below a word's cells are then the whole words of the lines before and after.
- The field is cut into slabs, upright strips that fit the L2 cache. A slab's columns are dealt out in the
  same way over the lanes of `length` vectors, so left and right are the vectors before and after.
- Each slab keeps `halo` columns of both its neighbours, runs that many generations alone (a pass), and
  then swaps borders through mailboxes. A slab waits for nothing but its two neighbours.
- Each thread has slabs of its own. When they all wait, it makes a pass on another thread's, so a slow
  core does not hold up a fast one.
- A line's next generation overwrites the line above it, so one buffer is enough. The lines of a slab
  therefore form a ring of `lines + 2` slots, which turns by one slot per generation.
"""

from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

SLAB_BYTES = 352 << 10
SHORTEST_WALK = 64
CELLS_PER_THREAD = 1 << 18


class Layout(NamedTuple, Generic[T]):
    """Sizes and addresses, as integers in Python and as values in generated code."""

    width: T
    height: T
    lines: T
    length: T
    halo: T
    slabs: T
    line_bytes: T
    slab_bytes: T
    #: All bits set on a torus, and 0 between walls.
    wraps: T
    cells: T
    #: Where a slab's column i lies within a line, and where the field's column x lies, in bytes.
    slab_columns: T
    field_columns: T
    #: A `Slab` record for each slab.
    records: T
    mailboxes: T
    #: For a twisted or shifted grid: its `seam_table`, and the memory in which the edges are joined.
    seams: T
    rim: T


class Slab(NamedTuple, Generic[T]):
    """One cache line per slab, since neighbours poll it."""

    #: How often it has posted its borders: once at the start, and then after each pass.
    passes: T
    #: The passes that a thread has claimed.
    begun: T
    generation: T
    width: T


class Cut(NamedTuple):
    """How a field is cut into slabs."""

    lines: int
    length: int
    halo: int
    #: The first column of each slab, and the field's width.
    edges: NDArray[np.int64]
    threads: int

    @property
    def slabs(self) -> int:
        return len(self.edges) - 1


def cut(width: int, height: int, planes: int, lanes: int, threads: int, whole: bool) -> Cut:
    """With `whole`, there is a single slab, so that a seam can reach across the field."""
    lines = 2 * -(-height // 128)
    threads = 1 if whole else max(1, min(threads, width * height // CELLS_PER_THREAD, width))
    widest = max(SHORTEST_WALK * lanes, SLAB_BYTES // (8 * planes * (lines + 2)))
    # With a second slab, a thread has work while it waits for its neighbour.
    fewest = 2 if threads > 1 and width >= 2 * threads * SHORTEST_WALK * lanes else 1
    slabs = 1 if whole else min(width, threads * max(fewest, -(-width // (widest * threads))))
    slab_width = -(-width // slabs)
    # A deep halo costs columns that are computed twice; a shallow one, more trips out of the cache.
    halo = 1 if whole else max(1, min(slab_width // (128 if slabs == 1 else 48), 8))
    length = 2 * -(-(slab_width + 2 * halo) // (2 * lanes))
    return Cut(lines, length, halo, np.arange(slabs + 1, dtype=np.int64) * width // slabs, threads)
