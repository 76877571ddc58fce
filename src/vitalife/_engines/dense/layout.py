"""Where each cell of a dense field lies in memory.

The inner loop should hold nothing but the rule's gates, so no two neighbours share a word:

- A column is dealt out over `lines` words: cell y is bit `y // lines` of the word in line `y % lines`.
  The cells above and below a word's cells are then the whole words of the lines before and after.
- The field is cut into slabs, upright strips that fit the L2 cache. A slab's columns are dealt out in the
  same way over the lanes of `length` vectors, so left and right are the vectors before and after.
- Each slab keeps `halo` columns of both its neighbours, runs that many generations alone (a pass), and
  then swaps borders through mailboxes. A slab waits for nothing but its two neighbours.
  A torus that just fills the lanes of a single slab needs no halo, since the last lane goes on in the first.
- Each thread has slabs of its own. When they all wait, it makes a pass on another thread's, so a slow
  core does not hold up a fast one.
- A line's next generation overwrites the line above it, so one buffer is enough. The lines of a slab
  therefore form a ring of `lines + 2` slots, which turns by one slot per generation.
"""

from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from vitalife._geometry.grid import Grid

T = TypeVar("T")


def _own_cache_bytes() -> int:
    """A thread's part of the L2 cache, if Linux tells it. Else that of a modest processor."""
    folder, modest = Path("/sys/devices/system/cpu/cpu0/cache/index2"), 512 << 10
    try:
        size = int((folder / "size").read_text().removesuffix("K\n")) << 10
        sharers = int((folder / "shared_cpu_map").read_text().replace(",", ""), 16).bit_count()
    except (OSError, ValueError):
        return modest
    return min(max(size // max(sharers, 1), modest), 4 * modest)


SLAB_BYTES = _own_cache_bytes() * 11 // 16
SHORTEST_WALK = 64
CELLS_PER_THREAD = 1 << 18
# A load waits for an earlier store to the same place in another page. So lines start apart in theirs.
_PAGE, _APART = 4096, 256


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
    pass_generations: T
    #: In so many generations at the start of each pass, the slab is not in the cache.
    uncached_generations: T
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
    """How a field is cut into slabs. These are fields of `Layout` too."""

    lines: int
    length: int
    halo: int
    slabs: int
    line_bytes: int
    slab_bytes: int
    pass_generations: int
    uncached_generations: int


def cut(width: int, height: int, planes: int, lanes: int, threads: int, grid: Grid) -> Cut:
    """On a twisted or shifted grid a pass is one generation, so nothing is gained by fitting the cache."""
    lines = 2 * -(-height // 128)
    widest = max(SHORTEST_WALK * lanes, SLAB_BYTES // (8 * planes * (lines + 2)))
    # With a second slab, a thread has work while it waits for its neighbour.
    fewest = 2 if threads > 1 and width >= 2 * threads * SHORTEST_WALK * lanes else 1
    slabs = min(width, threads * max(fewest, -(-width // (widest * threads)))) if grid.plain else threads
    slab_width = -(-width // slabs)
    if not grid.plain:
        halo = 1
    elif grid.kind == "torus" and slabs == 1 and width % (2 * lanes) == 0:
        halo = 0
    else:
        # A deep halo costs columns that are computed twice; a shallow one, more trips out of the cache.
        halo = max(1, min(slab_width // (128 if slabs == 1 else 48), 8))
    length = 2 * -(-(slab_width + 2 * halo) // (2 * lanes))
    line_bytes = (length + 2) * 8 * lanes * planes
    if (line_bytes + _APART) % _PAGE < 2 * _APART:
        line_bytes += (_APART - line_bytes) % _PAGE
    slab_bytes, per_pass = (lines + 2) * line_bytes, halo or 1 << 30
    uncached = per_pass if slab_bytes > 1.25 * SLAB_BYTES else int(slabs > threads)
    return Cut(lines, length, halo, slabs, line_bytes, slab_bytes, per_pass, uncached)


def threads_for(width: int, height: int, threads: int, grid: Grid) -> int:
    # Across seams, threads wait for each other in every generation.
    each = CELLS_PER_THREAD * (1 if grid.plain else 4)
    return max(1, min(threads, width * height // each, width))
