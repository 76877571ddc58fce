"""The state of a descent: a worker, and its frame for each level.

A frame lists the nodes of its level whose results are wanted, and holds the results of one batch's parts.
"""

import numpy as np

from vitalife._engines.codegen.native import inlined
from vitalife._engines.codegen.primitives import pointer
from vitalife._engines.hashlife.lookup import RESULT, UNKNOWN, Pointer, node_at
from vitalife._engines.hashlife.node_kernels import NAMES

WORKER = np.dtype(
    [
        (name, np.int64)
        for name in (
            # Addresses: of the tables' headers and other data, of kernels, and of scratch space.
            *("nodes", "leaves", "spans", "frames", "mailboxes"),
            *("kernel", *NAMES),
            *("keys", "leaf_keys", "quarters", "scratch"),
            # The widest batch, the records that must be free before one, and the length of a frame's arrays.
            *("batch", "room", "array_length"),
            # The leap's highest level and phase, the level at work, and the mark of listed nodes.
            *("top", "phase", "level", "listed"),
            # The lookups so far. Shifted by `tick`, they are the stamp.
            *("clock", "tick"),
            # Its own number, how many workers there are, whose mailbox comes next, and its looks in vain.
            *("number", "team", "turn", "waited"),
        )
    ]
)

# A frame is these fields, and then four arrays: the listed nodes, the results of the batch's parts, and for
# each part that still lacks its result, its node and its place among the parts.
# The batch is WIDTH nodes from TAKEN on, of a list that has LENGTH.
STAGE, SPAN, SPAN_OF_PARTS, LENGTH, TAKEN, WIDTH, LACKING = range(7)
FRAME_FIELDS = 8
LIST, RESULTS, LACKING_NODES, LACKING_PLACES, ARRAYS = range(5)
#: The next stage: to find each node's nine parts, its four parts, or its one result.
NINE, FOUR, ONE = range(3)


@inlined
def frame_at(worker: Pointer, level: int) -> Pointer:
    return pointer(worker.frames + 4 * level * (FRAME_FIELDS + ARRAYS * worker.array_length), np.int32)


@inlined
def array_of(worker: Pointer, frame: Pointer, which: int) -> Pointer:
    return frame[FRAME_FIELDS + which * worker.array_length :]


@inlined
def enter_once(node: Pointer, number: int, listed: int, wanted: Pointer, length: int) -> int:
    """Put a node on a list, unless it is on one already, perhaps another worker's. Returns the new length.

    This may overwrite a result that another thread has just found. Whoever lacks it then finds it again.
    """
    wanted[length] = number
    is_new: int = node[RESULT] != listed
    node[RESULT] = listed
    return length + is_new


@inlined
def fetch_results(worker: Pointer, nodes: int, frame: Pointer) -> bool:
    """Of the parts that lacked them. False if another worker is still busy with one."""
    results, count = array_of(worker, frame, RESULTS), frame[LACKING]
    numbers, places = array_of(worker, frame, LACKING_NODES), array_of(worker, frame, LACKING_PLACES)
    while count:
        result = node_at(nodes, numbers[count - 1])[RESULT]
        if result < 0:
            break
        count -= 1
        results[places[count]] = result
    frame[LACKING] = count
    return not count


@inlined
def list_lacking(worker: Pointer, nodes: int, frame: Pointer, wanted: Pointer) -> int:
    """List the parts that lack their results, whoever has listed them before. Returns the length."""
    numbers, length = array_of(worker, frame, LACKING_NODES), 0
    # All marks go first, so that a node that is several parts is listed once.
    for i in range(frame[LACKING]):
        if node_at(nodes, numbers[i])[RESULT] < 0:
            node_at(nodes, numbers[i])[RESULT] = UNKNOWN
    for i in range(frame[LACKING]):
        if node_at(nodes, numbers[i])[RESULT] < 0:
            length = enter_once(node_at(nodes, numbers[i]), numbers[i], worker.listed, wanted, length)
    return length
