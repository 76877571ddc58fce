"""Stepping: visit the tiles that are awake, then wake those whose windows have changed."""

import numpy as np

from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import call_kernel, pointer, trailing_zeros, unequal_bytes
from vitalife._engines.tiles.layout import CHANGED, COLUMN, LINKS, LINKS_PER_SIDE, PLACE, ROW, Tileset
from vitalife._engines.tiles.table import linked_place, mark_needed, sweep, tile_at

# What a step costs apart from its visits, counted in visits.
_STEP_COST = 1
# Sorting takes a look at every tile, so it waits for so many visits per tile.
_SORT_EVERY = 2


@native
def visit(tileset: Tileset, first: int, end: int) -> None:
    """Visit a part of the tiles that are awake. Threads may do different parts at once."""
    call_kernel(tileset.visit, (tileset.address, first, end))


@inlined
def _add_linked(tileset: Tileset, tile: int, link: int) -> int:
    places = pointer(tileset.places, np.int64)
    column, row = linked_place(
        tileset, places[PLACE * tile + COLUMN], places[PLACE * tile + ROW], tileset.side, link
    )
    return tile_at(tileset, column, row)


@inlined
def _wake(tileset: Tileset) -> bool:
    """Act on the reports. False if a tile is needed for which there is no room; a later call goes on."""
    awake, woken = pointer(tileset.awake, np.int32), pointer(tileset.woken, np.int32)
    changes, queued = pointer(tileset.changes, np.uint8), pointer(tileset.queued, np.uint8)
    links = pointer(tileset.links + 4 * LINKS_PER_SIDE * tileset.side, np.int32)
    count, loaded = tileset.woken_count, tileset.loaded
    if tileset.reported == 0 and count == 0:
        for index in range(tileset.awake_count):
            queued[awake[index]] = 0
    for index in range(tileset.reported, tileset.awake_count):
        tile = awake[index]
        # Changes cannot be predicted, so tiles are always written to the list and only counted if due.
        change = changes[index] | loaded
        due = change & CHANGED
        woken[count] = tile
        count += due & ~queued[tile]
        queued[tile] |= due
        for link in range(3):
            other, due = links[LINKS * tile + link], change >> (link + 1) & 1
            if due > other:
                other = _add_linked(tileset, tile, link)
                if not other:
                    tileset.reported, tileset.woken_count = index, count
                    return False
            woken[count] = other
            count += due & ~queued[other]
            queued[other] |= due
    tileset.woken_count = count
    return True


@native
def list_awake(tileset: Tileset, first: int, end: int) -> int:
    """Write the queued tiles of this range into `awake` from entry `first` on, and return the list's end.

    The range has a multiple of 64 tiles, or ends with the last one.
    """
    awake, count = pointer(tileset.awake, np.int32), first
    for start in range(first, end, 64):
        flags = 0
        for offset in range(0, 64, 16):
            flags |= unequal_bytes(tileset.queued + start + offset, tileset.blank) << offset
        while flags:
            awake[count] = start + trailing_zeros(flags)
            count += 1
            flags &= flags - 1
    return count


@native
def end_step(tileset: Tileset) -> bool:
    """What follows the visits. False if there is no room for it; a later call goes on."""
    if not _wake(tileset):
        return False
    tileset.awake, tileset.woken = tileset.woken, tileset.awake
    tileset.awake_count, tileset.side = tileset.woken_count, 1 - tileset.side
    tileset.woken_count = tileset.visited = tileset.reported = tileset.loaded = 0
    return True


@native
def advance(tileset: Tileset, steps: int, budget: int) -> int:
    """Do up to `steps` steps of three generations each, and return how many were completed.

    It stops early after `budget` visits, when no tile is awake, and when `is_full`.
    """
    for done in range(steps):
        if tileset.awake_count == 0:
            return done
        if tileset.count >= tileset.sweep_at and tileset.visited == 0:
            mark_needed(tileset, 0, tileset.used)
            sweep(tileset)
        end = min(tileset.awake_count, tileset.visited + max(budget, 0))
        budget -= end - tileset.visited + _STEP_COST
        visit(tileset, tileset.visited, end)
        tileset.visited = end
        if end < tileset.awake_count or not end_step(tileset):
            return done
        tileset.unsorted += tileset.awake_count
        if tileset.unsorted > _SORT_EVERY * tileset.used:
            # Waking scrambles the list. In order, visits pass through memory once and share their neighbours.
            tileset.awake_count, tileset.unsorted = list_awake(tileset, 0, tileset.used), 0
    return steps


@native
def is_full(tileset: Tileset) -> bool:
    """Whether `advance` waits for more room."""
    full: bool = tileset.awake_count > 0 and tileset.visited == tileset.awake_count
    return full
