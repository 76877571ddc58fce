"""The HashLife recursion, on batches of nodes and with its state in one frame per level.

A frame takes a batch from its list and goes through three stages: nine parts of each node, four parts made of
their results, and the result made of those. Parts without a result make up the list of the frame below, which
is worked off before the next stage.
"""

import numpy as np

from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import address_of, call_kernel, pointer, prefetch, trailing_zeros
from vitalife._engines.hashlife.frames import (
    FOUR,
    LACKING,
    LACKING_NODES,
    LACKING_PLACES,
    LENGTH,
    LIST,
    NINE,
    ONE,
    RESULTS,
    SPAN,
    SPAN_OF_PARTS,
    STAGE,
    TAKEN,
    WIDTH,
    WORKER,
    array_of,
    enter_once,
    fetch_results,
    frame_at,
    list_lacking,
)
from vitalife._engines.hashlife.kernel import MOST_LANES
from vitalife._engines.hashlife.lookup import (
    CAPACITY,
    COUNT,
    NODE_KEY_MASK,
    NODE_WORDS,
    OF_LEAVES,
    RECORDS,
    RESULT,
    SHARED,
    STAMP_BYTE,
    UNKNOWN,
    WORDS,
    Pointer,
    find,
    find_one,
    node_at,
)
from vitalife._engines.hashlife.node_kernels import (
    DOUBTFUL,
    HASHES,
    LANES,
    MISSING,
    NUMBERS,
    PARTS_BETWEEN,
    PITCH,
)
from vitalife._engines.hashlife.sharing import PATIENCE, STATE, STOP, ask, mailbox, offer, stop_asking

# A span is how far a list of nodes is to go. It is a row of these fields: the tag, the level whose full span
# is its highest bit, the span that remains without that bit, and the generations if they are few.
TAG, HIGHEST_LEVEL, REST, GENERATIONS = range(4)
SPAN_FIELDS = 4
#: A quarter of the node's side, and no time at all.
FULL, STILL = 0, 1

#: An IDLE worker has waited so long that its thread should offer its core.
DONE, PAUSED, NO_ROOM, IDLE = range(4)


@inlined
def _span_of_parts(spans: Pointer, span: int, level: int, stage: int) -> int:
    """How far the nine parts are to go, or the four."""
    if span == FULL:
        return FULL
    if span == STILL or spans[SPAN_FIELDS * span + HIGHEST_LEVEL] < level - 1:
        return span if stage == NINE else STILL
    rest: int = spans[SPAN_FIELDS * span + REST]
    if rest == STILL:
        return FULL if stage == NINE else STILL
    return rest if stage == NINE else FULL


@inlined
def _marked(address: int, first: int, count: int) -> int:
    """The bits of up to 64 keys from the `first` on."""
    bits: int = pointer(address, np.int64)[first >> 6]
    return bits & (2 << min(count - first, 64) - 1) - 1


@inlined
def _find_nodes(
    worker: Pointer, keys: int, pitch: int, sought: int, count: int, label: int, results: int
) -> None:
    """Like the kernel `look_up`, but it adds the nodes that are missing."""
    scratch, table = worker.keys, pointer(worker.nodes, np.int64)
    call_kernel(worker.look_up, (scratch, worker.nodes, keys, pitch, sought, count, label, results))
    numbers, hashes = pointer(scratch + NUMBERS, np.int32), pointer(scratch + HASHES, np.uint32)
    nw, ne = pointer(keys, np.uint32), pointer(keys + pitch, np.uint32)
    sw, se = pointer(keys + 2 * pitch, np.uint32), pointer(keys + 3 * pitch, np.uint32)
    for first in range(0, count, 64):
        missing = _marked(scratch + MISSING, first, count)
        while missing:
            i = first + trailing_zeros(missing)
            key = (nw[i] | ne[i] << 32, sw[i] | se[i] << 32, label | UNKNOWN << 32)
            numbers[i] = find_one(table, key, nw, hashes[i], NODE_WORDS, NODE_KEY_MASK)
            missing &= missing - 1
    worker.clock += sought


@inlined
def _list_unknown(
    worker: Pointer, nodes: int, frame: Pointer, count: int, stamp: int, wanted: Pointer
) -> int:
    """Look at the doubtful parts, and list those without a result. Returns the list's length."""
    numbers, results = pointer(worker.keys + NUMBERS, np.int32), array_of(worker, frame, RESULTS)
    lacking_nodes, places = array_of(worker, frame, LACKING_NODES), array_of(worker, frame, LACKING_PLACES)
    length, lacking, listed = 0, 0, worker.listed
    for first in range(0, count, 64):
        doubtful = _marked(worker.keys + DOUBTFUL, first, count)
        while doubtful:
            i = first + trailing_zeros(doubtful)
            number = numbers[i]
            node = node_at(nodes, number)
            result = node[RESULT]
            pointer(address_of(node), np.uint8)[STAMP_BYTE] = stamp
            results[i] = max(result, 0)
            if result < 0:
                lacking_nodes[lacking], places[lacking] = number, i
                length, lacking = enter_once(node, number, listed, wanted, length), lacking + 1
            doubtful &= doubtful - 1
    frame[LACKING] = lacking
    return length


@inlined
def _run_kernel(worker: Pointer, nodes: int, batch: Pointer, width: int, generations: int) -> None:
    """Leaves the numbers of the centre leaves at NUMBERS."""
    table, quarters = pointer(worker.leaves, np.int64), pointer(worker.quarters, np.int64)
    leaves, words, keys = table[RECORDS], table[WORDS], worker.leaf_keys
    for i in range(width):
        node = node_at(nodes, batch[i])
        for corner in range(4):
            quarters[4 * i + corner] = leaf = leaves + 8 * words * node[corner]
            prefetch(leaf)
    for place in range(4 * width, 4 * (width + -width % MOST_LANES)):
        quarters[place] = leaves
    call_kernel(worker.kernel, (worker.quarters, width, generations, worker.phase, keys, worker.scratch))
    numbers = pointer(worker.keys + NUMBERS, np.int32)
    if words == 4:  # With a constant size, a single plane is compared without a loop.
        find(table, keys, width, numbers, 4, -1)
    elif words == NODE_WORDS:
        find(table, keys, width, numbers, NODE_WORDS, -1)
    else:
        find(table, keys, width, numbers, words, -1)
    worker.clock += 4 * width


@inlined
def _find_parts(worker: Pointer, nodes: int, frame: Pointer, label: int) -> int:
    """The nodes of the frame's stage: parts, or in the end results. Returns how many there are."""
    stage, width, keys, pitch = frame[STAGE], frame[WIDTH], worker.keys, PITCH
    results = address_of(array_of(worker, frame, RESULTS))
    sought = count = width
    if stage == NINE:
        batch = array_of(worker, frame, LIST)[frame[TAKEN] :]
        call_kernel(worker.nine_keys, (keys, nodes, address_of(batch), width))
        if frame[SPAN] != STILL:  # If no time passes, the result is the first part, the centre.
            count = 9 * width
            # The last four parts are the children, unless they need twins with a tag.
            sought = count if label & NODE_KEY_MASK > OF_LEAVES else PARTS_BETWEEN * width
    elif stage == FOUR:
        call_kernel(worker.four_keys, (keys, results, width))
        sought = count = 4 * width
    else:  # The four results are keys as they lie, and nothing needs the results of those.
        keys, pitch, results = results, 4 * width, keys
    _find_nodes(worker, keys, pitch, sought, count, label, results)
    return int(count)


@inlined
def _take_stage(worker: Pointer, nodes: int, frame: Pointer) -> None:
    level, spans, span = worker.level, pointer(worker.spans, np.int32), frame[SPAN]
    batch, numbers = array_of(worker, frame, LIST)[frame[TAKEN] :], pointer(worker.keys + NUMBERS, np.int32)
    if level == 1:
        _run_kernel(worker, nodes, batch, frame[WIDTH], spans[SPAN_FIELDS * span + GENERATIONS])
    else:
        last = frame[STAGE] == ONE or span == STILL
        below = FULL if last else _span_of_parts(spans, span, level, frame[STAGE])
        stamp = worker.clock >> worker.tick & 0xFF
        label = stamp << 24 | spans[SPAN_FIELDS * below + TAG] << 1 | (level == 2)
        count = _find_parts(worker, nodes, frame, label)
        if not last:
            lower = frame_at(worker, level - 1)
            frame[STAGE], frame[SPAN_OF_PARTS] = frame[STAGE] + 1, below
            lower[LENGTH] = _list_unknown(worker, nodes, frame, count, stamp, array_of(worker, lower, LIST))
            lower[SPAN], lower[TAKEN] = below, 0
            worker.level -= lower[LENGTH] > 0
            return
    for i in range(frame[WIDTH]):
        node_at(nodes, batch[i])[RESULT] = numbers[i]
    frame[STAGE] = NINE
    frame[TAKEN] += frame[WIDTH]


@inlined
def _begin_batch(worker: Pointer, frame: Pointer) -> None:
    if worker.team > 1:
        offer(worker, frame)
    frame[WIDTH] = min(worker.batch, frame[LENGTH] - frame[TAKEN])
    # Vectors read on beyond the list, and must find the numbers of nodes there.
    beyond = array_of(worker, frame, LIST)[frame[LENGTH] :]
    for lane in range(LANES):
        beyond[lane] = 0


@inlined
def _has_results(worker: Pointer, nodes: int, frame: Pointer) -> bool:
    """Whether the batch can go on. If not, the worker may have gone down to other work."""
    if fetch_results(worker, nodes, frame) and (not worker.waited or stop_asking(worker)):
        worker.waited = 0
        return True
    # Having waited long and in vain, it lists the lacking parts for itself.
    if not ask(worker) and worker.waited > PATIENCE and stop_asking(worker):
        worker.level, worker.waited = worker.level - 1, 0
        lower = frame_at(worker, worker.level)
        lower[LENGTH] = list_lacking(worker, nodes, frame, array_of(worker, lower, LIST))
        lower[SPAN], lower[TAKEN] = frame[SPAN_OF_PARTS], 0
    return False


@inlined
def _lacks_room(header: int, records: int) -> bool:
    table = pointer(pointer(header, np.int64)[SHARED] or header, np.int64)
    lacks: bool = table[COUNT] + records > table[CAPACITY]
    return lacks


@native
def descend(address: int, lookups: int) -> int:
    """Let a worker carry on for about so many lookups. Only the first worker is ever DONE."""
    worker = pointer(address, WORKER)
    nodes, pause, idle = pointer(worker.nodes, np.int64)[RECORDS], worker.clock + lookups, 0
    while worker.level <= worker.top or worker.number:
        if mailbox(worker, -1)[STATE] == STOP:
            return PAUSED
        if idle > 2 * PATIENCE:
            return IDLE
        if worker.level > worker.top:
            idle += not ask(worker)
            continue
        frame = frame_at(worker, worker.level)
        if frame[STAGE] != NINE:
            if not _has_results(worker, nodes, frame):
                idle += 1
                continue
        elif frame[TAKEN] == frame[LENGTH]:
            worker.level += 1
            continue
        if worker.clock >= pause:
            return PAUSED
        if _lacks_room(worker.nodes, worker.room) or _lacks_room(worker.leaves, worker.room):
            return NO_ROOM
        if frame[STAGE] == NINE:
            _begin_batch(worker, frame)
        _take_stage(worker, nodes, frame)
        idle = 0
    return DONE
