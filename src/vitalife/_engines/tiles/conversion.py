"""Between containers of cells and the tiles, on several threads where that pays."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import EMPTY, Bitmap, Cells, Tree, bits
from vitalife._cells.levels import LEAF
from vitalife._cells.operations import suits_bitmap
from vitalife._engines.threads import in_pieces
from vitalife._engines.tiles import assembly, bitmaps, transfer
from vitalife._engines.tiles.layout import HEIGHT, PLACE, PLANE_BYTES, WIDTH, WINDOW_PITCH
from vitalife._engines.tiles.store import TileStore
from vitalife._geometry.grid import Grid
from vitalife._geometry.rect import Rect
from vitalife._support.job import Job

Array = NDArray[Any]

TABLE_CODE = (
    *(transfer.put_leaves, transfer.tiles_in_band, transfer.take_leaves, transfer.occupied_box),
    *(bitmaps.read_bitmap, bitmaps.add_surveyed, assembly.number_rows, assembly.find_parents),
)

# Cells go in so many leaves or tiles at a time, which bounds the memory and the time between two checks.
_LEAVES_AT_ONCE, _TILES_AT_ONCE = 1 << 12, 1 << 18
# Cells come out in bands of rows, whose edges are found from a sample of so many tiles.
_SAMPLED_TILES = 256
_NO_BUCKETS, _NO_PLACES = np.zeros(0, np.int32), np.zeros((0, PLACE), np.int64)


class Converter:
    """The tiles count their cells from (x, y)."""

    def __init__(self, store: TileStore, job: Job, x: int, y: int) -> None:
        self._store, self._tileset, self._job, self._x, self._y = store, store.tileset, job, x, y
        self._planes = int(store.tileset["planes"])

    def put(self, cells: Cells) -> None:
        """Only before the first step."""
        if isinstance(cells, Tree):
            self._put_tree(cells)
        elif box := cells.bbox:
            self._put_bitmap(cells, box)

    def _put_tree(self, tree: Tree) -> None:
        columns, rows, numbers = tree.placed_leaves()
        xs, ys = _shifted(columns, tree.x - self._x), _shifted(rows, tree.y - self._y)
        leaves = bits.with_planes(tree.leaves, self._planes).transpose(1, 0, 2)
        for start in range(0, len(xs), _LEAVES_AT_ONCE):
            self._job.check()
            part, done = slice(start, start + _LEAVES_AT_ONCE), 0
            some = xs[part], ys[part], np.ascontiguousarray(leaves[numbers[part]])
            while (done := transfer.put_leaves(self._tileset, *some, done)) < len(some[0]):
                self._store.grow()

    def _put_bitmap(self, cells: Cells, box: Rect) -> None:
        tileset, rect = self._tileset, cells.rect if isinstance(cells, Bitmap) else box
        words = cells.words(rect, min(cells.planes, self._planes))
        source = np.ascontiguousarray(words).view(np.uint32), rect.x - self._x, rect.y - self._y
        columns = _tiles_over(box.x - self._x, box.width, WIDTH, int(tileset["columns"]))
        rows = _tiles_over(box.y - self._y, box.height, HEIGHT, int(tileset["rows"]))

        def read(filling: bool, first: int, end: int) -> None:
            bitmaps.read_bitmap(tileset, *source, columns.start, top + first, entries[first:end], filling)

        for top in (tops := rows[:: max(1, _TILES_AT_ONCE // len(columns))]):
            self._job.check()
            entries = np.empty((min(tops.step, rows.stop - top), len(columns)), np.int32)
            threads, done = self._store.threads_for(entries.size), 0
            in_pieces(partial(read, False), len(entries), threads)
            while (done := bitmaps.add_surveyed(tileset, columns.start, top, entries, done)) < entries.size:
                self._store.grow()
            in_pieces(partial(read, True), len(entries), threads)

    def take(self, generations: int, grid: Grid, fills_grid: bool) -> Cells:
        """The cells that the tiles lead to in fewer generations than a step."""
        occupied, box = self._occupied()
        if not occupied and not fills_grid:
            return EMPTY
        rect = grid.clip(box)
        words = None
        if fills_grid or suits_bitmap(rect, occupied * PLANE_BYTES // 2):
            words = bits.blank(self._planes, rect)
        left, top = rect.x - self._x, rect.y - self._y
        threads = self._store.threads_for(int(self._tileset["count"]))
        edges = [top, *(self._inner_edges(top, rect.height) if threads > 1 else ()), top + rect.height]
        bands: dict[int, assembly.Batch] = {}

        def take_band(first: int, end: int) -> None:
            band, tiles = (edges[first], edges[end]), np.empty(int(self._tileset["used"]), np.int32)
            tiles = tiles[: transfer.tiles_in_band(self._tileset, *band, tiles)]
            window = np.zeros(self._planes * WINDOW_PITCH, np.int32)
            take = partial(transfer.take_leaves, self._tileset, tiles, window, generations, left, top, *band)
            if words is not None:
                take(words.view(np.uint16), _NO_BUCKETS, _NO_PLACES)
                return
            most = 1 + len(tiles) * transfer.LEAVES_PER_TILE
            leaves = np.zeros((most, self._planes, LEAF), np.uint16)
            places = np.empty((most, PLACE), np.int64)
            found = slice(1, 1 + take(leaves, np.zeros(4 << len(tiles).bit_length(), np.int32), places))
            bands[first] = assembly.batch_of(leaves.reshape(most, -1)[found], places[found])

        in_pieces(take_band, len(edges) - 1, threads)
        if words is not None:
            return Bitmap(words, rect.x, rect.y, rect.width)
        return assembly.assembled([bands[first] for first in sorted(bands)], rect.x, rect.y)

    def _occupied(self) -> tuple[int, Rect]:
        """How many tiles hold cells, and a box on the lattice of leaves that none passes this step."""
        found: list[tuple[int, ...]] = []

        def look(first: int, end: int) -> None:
            count = transfer.occupied_box(self._tileset, first, end, edges := np.empty(4, np.int64))
            found.append((count, *edges.tolist()))

        used = int(self._tileset["used"])
        in_pieces(look, used, self._store.threads_for(used))
        counts, lefts, tops, rights, bottoms = zip(*found, strict=True)
        left, top = min(lefts) & -LEAF, min(tops) & -LEAF
        return sum(counts), Rect(self._x + left, self._y + top, max(rights) - left, max(bottoms) - top)

    def _inner_edges(self, top: int, height: int) -> list[int]:
        """Rows that have about equally many tiles between them, and that cut no pair of leaves."""
        rows = self._store.rows_of_tiles()
        sample = rows[:: max(1, len(rows) // _SAMPLED_TILES)] * HEIGHT - top & -2 * LEAF
        return sorted((sample[(sample > 0) & (sample < height)] + top).tolist())


def _tiles_over(first: int, cells: int, size: int, around: int) -> range:
    """The columns or rows of tiles that may hold these cells. The last one of a torus may begin early."""
    last = (first + cells - 1) // size
    return range(first // size, min(last + 2, around) if around else last + 1)


def _shifted(leaves: Array, offset: int) -> Array:
    """Places in leaves as places in cells. They may be huge as long as the sums are not."""
    nearest = int(leaves[0]) if len(leaves) else 0
    return (leaves - nearest).astype(np.int64) * LEAF + (nearest * LEAF + offset)
