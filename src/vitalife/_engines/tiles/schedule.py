"""Stepping: visit the tiles that are awake, then wake those whose windows have changed."""

import numpy as np

from vitalife._engines.native import call_kernel, inlined, native, pointer
from vitalife._engines.tiles.layout import CHANGED, COLUMN, LINKS, LINKS_PER_SIDE, PLACE, ROW, Core
from vitalife._engines.tiles.table import linked_place, sweep, tile_at

# What a step costs apart from its visits, counted in visits.
_STEP_COST = 1
# Sorting takes a look at every tile, so it waits for so many visits per tile.
_SORT_EVERY = 2


@native
def visit(core: Core, first: int, end: int) -> None:
    """Visit a part of the tiles that are awake. Threads may do different parts at once."""
    call_kernel(core.visit, (core.address, first, end))


@inlined
def _add_linked(core: Core, tile: int, link: int) -> int:
    places = pointer(core.places, np.int64)
    column, row = linked_place(
        core, places[PLACE * tile + COLUMN], places[PLACE * tile + ROW], core.side, link
    )
    return tile_at(core, column, row)


@inlined
def _wake(core: Core) -> bool:
    """Act on the reports. False if a tile is needed for which there is no room; a later call goes on."""
    awake, woken = pointer(core.awake, np.int32), pointer(core.woken, np.int32)
    changes, queued = pointer(core.changes, np.uint8), pointer(core.queued, np.uint8)
    links = pointer(core.links + 4 * LINKS_PER_SIDE * core.side, np.int32)
    count, loaded = core.woken_count, core.loaded
    if core.reported == 0 and count == 0:
        for index in range(core.awake_count):
            queued[awake[index]] = 0
    for index in range(core.reported, core.awake_count):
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
                other = _add_linked(core, tile, link)
                if not other:
                    core.reported, core.woken_count = index, count
                    return False
            woken[count] = other
            count += due & ~queued[other]
            queued[other] |= due
    core.woken_count = count
    return True


@inlined
def _sort_awake(core: Core) -> None:
    """Waking scrambles the list. In order, the visits pass through memory once and share their neighbours."""
    awake, queued, count = pointer(core.awake, np.int32), pointer(core.queued, np.uint8), 0
    for tile in range(core.used):
        awake[count] = tile
        count += queued[tile]
    core.unsorted = 0


@native
def advance(core: Core, steps: int, budget: int) -> int:
    """Do up to `steps` steps of three generations each, and return how many were completed.

    It stops early after `budget` visits, when no tile is awake, and when `is_full`.
    """
    for done in range(steps):
        if core.awake_count == 0:
            return done
        if core.count >= core.sweep_at and core.visited == 0:
            sweep(core)
        end = min(core.awake_count, core.visited + max(budget, 0))
        budget -= end - core.visited + _STEP_COST
        visit(core, core.visited, end)
        core.visited = end
        if end < core.awake_count or not _wake(core):
            return done
        core.awake, core.woken = core.woken, core.awake
        core.awake_count, core.side = core.woken_count, 1 - core.side
        core.woken_count = core.visited = core.reported = core.loaded = 0
        core.unsorted += core.awake_count
        if core.unsorted > _SORT_EVERY * core.used:
            _sort_awake(core)
    return steps


@native
def is_full(core: Core) -> bool:
    """Whether `advance` waits for more room."""
    full: bool = core.awake_count > 0 and core.visited == core.awake_count
    return full
