"""Stepping when many tiles are awake: a *round* of steps in which threads share all the work.

A round has no list of awake tiles, only a flag for each tile. A step is cut into *parts*, which are ranges of
tile numbers. Whoever claims a part visits its flagged tiles, and flags for the next step those that read
their changes. Two threads can only ever set the same flag to the same value, so that needs no lock.

Each thread has a *queue* of neighbouring parts, which it takes from the front. Then it takes the others'
from the back. Whoever completes the last part adds the tiles that were missing and begins the next step. So
no thread is waited for unless it holds a part.
"""

import numpy as np

from vitalife._engines.aligned import CACHE_LINE
from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import acquire, fetch_add, pointer, publish
from vitalife._engines.tiles.layout import CHANGED, LINKS, LINKS_PER_SIDE, Tileset
from vitalife._engines.tiles.schedule import end_step, list_awake, visit

#: Why `work_on_round` returns.
ENDED, HELD_UP, BUDGET_SPENT = 0, 1, 2

_VISITS_PER_PART, _MOST_PARTS_PER_QUEUE = 32, 64
# After so many looks at empty queues, a thread returns, so that it can yield its core.
_MOST_IDLE_LOOKS = 400_000

# Offsets in `tileset.counters`. The queues follow, with a cache line each.
_UNFINISHED_PARTS, _VISITS, _LACKING_LINKS, _HAS_ENDED, _QUEUES = 0, 8, 16, CACHE_LINE, 2 * CACHE_LINE
# A queue is one word: its first part times `_FRONT`, plus `_EMPTY`, plus its length, which may fall below 0.
_FRONT, _EMPTY = 1 << 32, 1 << 31


def counter_bytes(threads: int) -> int:
    return _QUEUES + threads * CACHE_LINE


@inlined
def _claim(queue: int, from_front: int) -> int:
    """A part that no other thread gets, or -1."""
    # Looking before claiming spares the cache line, and keeps the length from falling far.
    if acquire(queue) % _FRONT <= _EMPTY:
        return -1
    before = fetch_add(queue, from_front * _FRONT - 1)
    front, length = before // _FRONT, before % _FRONT - _EMPTY
    return -1 if length <= 0 else front if from_front else front + length - 1


@inlined
def _do_part(tileset: Tileset, part: int) -> int:
    """Returns the number of visits. Of `awake` and `changes`, it uses the entries of its own tiles."""
    first: int = part * tileset.part_size
    end = list_awake(tileset, first, min(first + tileset.part_size, tileset.used))
    visit(tileset, first, end)
    awake, changes = pointer(tileset.awake, np.int32), pointer(tileset.changes, np.uint8)
    queued, next_flags, loaded = pointer(tileset.queued, np.uint8), tileset.next_queued, tileset.loaded
    links = pointer(tileset.links + 4 * LINKS_PER_SIDE * tileset.side, np.int32)
    for index in range(first, end):
        tile, change = awake[index], changes[index] | loaded
        # Changes cannot be predicted, so a flag is always written: if none is due, over the used report.
        spare, lacks_link = tileset.changes + index, 0
        pointer(next_flags + tile if change & CHANGED else spare, np.uint8)[0] = 1
        for link in range(3):
            other, due = links[LINKS * tile + link], change >> (link + 1) & 1
            lacks_link |= due > other
            pointer(next_flags + other if due * other else spare, np.uint8)[0] = 1
        queued[tile] = 0
        if lacks_link:
            queued[tile] = change
            pointer(tileset.woken, np.int32)[fetch_add(tileset.counters + _LACKING_LINKS, 1)] = tile
    return end - first


@native
def begin_step(tileset: Tileset, visits: int) -> None:
    """Fill the queues for a step of about so many visits, which lets the threads go."""
    queues, counters = tileset.queues, tileset.counters
    each = min(max(visits // (queues * _VISITS_PER_PART), 1), _MOST_PARTS_PER_QUEUE)
    tileset.part_size = (tileset.used // (queues * each * CACHE_LINE) + 1) * CACHE_LINE
    parts = (tileset.used - 1) // tileset.part_size + 1
    publish(counters + _UNFINISHED_PARTS, parts)
    for counter in (_VISITS, _LACKING_LINKS, _HAS_ENDED):
        publish(counters + counter, 0)
    for queue in range(queues):
        front, end = parts * queue // queues, parts * (queue + 1) // queues
        publish(counters + _QUEUES + queue * CACHE_LINE, front * _FRONT + _EMPTY + end - front)


@inlined
def _end_shared_step(tileset: Tileset) -> None:
    """Hand the tiles that lack a link to `schedule`, as if they were all that it had visited."""
    count, visits = acquire(tileset.counters + _LACKING_LINKS), acquire(tileset.counters + _VISITS)
    lacking, reports = pointer(tileset.woken, np.int32), pointer(tileset.queued, np.uint8)
    for index in range(count):
        tile = pointer(tileset.awake, np.int32)[index] = lacking[index]
        pointer(tileset.changes, np.uint8)[index] = reports[tile]
        reports[tile] = 0
    tileset.queued, tileset.next_queued = tileset.next_queued, tileset.queued
    tileset.awake_count = tileset.visited = count
    if end_step(tileset):
        tileset.steps_left -= 1
        tileset.steps_done += 1
        if tileset.steps_left and visits >= tileset.fewest_visits and tileset.count < tileset.sweep_at:
            tileset.awake_count = visits
            begin_step(tileset, visits)
            return
        tileset.awake_count = list_awake(tileset, 0, tileset.used)
    else:
        # There is no room. `schedule` will end this step, and must then make its list from the flags.
        tileset.unsorted = 1 << 62
    tileset.steps_left = 0
    publish(tileset.counters + _HAS_ENDED, 1)


@native
def work_on_round(tileset: Tileset, own_queue: int, budget: int) -> int:
    """Do parts until the round has ended, others hold this thread up, or it has made `budget` visits."""
    queues, counters, idle_looks = tileset.queues, tileset.counters, 0
    while budget > 0:
        parts = visits = 0
        for turn in range(queues):
            queue = counters + _QUEUES + (own_queue + turn) % queues * CACHE_LINE
            while visits < budget:
                part = _claim(queue, turn == 0)
                if part < 0:
                    break
                visits += _do_part(tileset, part)
                parts += 1
        if parts:
            budget, idle_looks = budget - visits, 0
            fetch_add(counters + _VISITS, visits)
            if fetch_add(counters + _UNFINISHED_PARTS, -parts) == parts:
                _end_shared_step(tileset)
        elif acquire(counters + _HAS_ENDED):
            return ENDED
        else:
            idle_looks += queues
            if idle_looks > _MOST_IDLE_LOOKS:
                return HELD_UP
    return BUDGET_SPENT
