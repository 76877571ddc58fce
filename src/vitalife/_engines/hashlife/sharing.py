"""How workers share a leap: one that has nothing to do asks, and another gives it half of a list.

Results come back through the table. A worker that waits for some asks for work on the levels below, whose
frames are free. If it has waited long, it finds them itself, so none depends on a thread that has no core.
"""

import numpy as np

from vitalife._engines.codegen.native import inlined
from vitalife._engines.codegen.primitives import address_of, fence, pointer, replace_if
from vitalife._engines.hashlife.frames import (
    LENGTH,
    LIST,
    SPAN,
    TAKEN,
    array_of,
    frame_at,
)
from vitalife._engines.hashlife.lookup import Pointer
from vitalife._engines.hashlife.node_kernels import WIDEST_BATCH

# A mailbox is its state, then the level, span and length of a list, and the list. The first mailbox is
# nobody's: its state tells all workers to stop. A worker that asks writes its own level as the state.
STATE, _LEVEL, _SPAN, _LENGTH, _LIST = range(5)
CLOSED, _FILLING, _FILLED, STOP = 0, -1, -2, -3
MAILBOX_SIZE = 5 * WIDEST_BATCH
#: Nodes on a shorter list overlap so much that both halves would need the same parts.
_SHORTEST_SHARED = 12
#: How often a worker looks for a result before it takes over. A look takes about five nanoseconds.
PATIENCE = 20_000


@inlined
def mailbox(worker: Pointer, number: int) -> Pointer:
    return pointer(worker.mailboxes + 4 * MAILBOX_SIZE * (number + 1), np.int32)


@inlined
def offer(worker: Pointer, frame: Pointer) -> None:
    """Between two batches, give away half of what is left of the frame's list, if somebody asks."""
    count = (frame[LENGTH] - frame[TAKEN]) // 2
    if 2 * count < _SHORTEST_SHARED:
        return
    for _ in range(worker.team):
        worker.turn = worker.turn + 1 if worker.turn + 1 < worker.team else 0
        box = mailbox(worker, worker.turn)
        state = box[STATE]
        if state > worker.level and replace_if(address_of(box), state, _FILLING):
            frame[LENGTH] -= count
            _copy(array_of(worker, frame, LIST)[frame[LENGTH] :], box[_LIST:], count)
            box[_LEVEL], box[_SPAN], box[_LENGTH] = worker.level, frame[SPAN], count
            fence()
            box[STATE] = _FILLED
            return


@inlined
def _copy(source: Pointer, target: Pointer, count: int) -> None:
    for i in range(count):
        target[i] = source[i]


@inlined
def ask(worker: Pointer) -> bool:
    """For a list below the worker's level. True once there is one, and the worker has gone down to it."""
    box = mailbox(worker, worker.number)
    state = box[STATE]
    if state == CLOSED:
        box[STATE] = worker.level
    if state != _FILLED:
        worker.waited += 1
        return False
    fence()
    worker.level, worker.waited = box[_LEVEL], 0
    frame = frame_at(worker, worker.level)
    frame[SPAN], frame[LENGTH], frame[TAKEN] = box[_SPAN], box[_LENGTH], 0
    _copy(box[_LIST:], array_of(worker, frame, LIST), box[_LENGTH])
    fence()
    box[STATE] = CLOSED
    return True


@inlined
def stop_asking(worker: Pointer) -> bool:
    """False if a list is on its way."""
    box = mailbox(worker, worker.number)
    state = box[STATE]
    return state == CLOSED or (state > 0 and replace_if(address_of(box), state, CLOSED))
