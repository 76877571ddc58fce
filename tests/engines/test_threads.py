import os
import threading
from unittest.mock import patch

import pytest

from vitalife._engines import threads
from vitalife._engines.threads import in_pieces, share_out


@pytest.mark.parametrize("count", [0, 1, 5, 1000])
@pytest.mark.parametrize("thread_count", [1, 2, 3, 8])
def test_every_piece_is_done_once(count, thread_count):
    done = []
    in_pieces(lambda first, end: done.extend(range(first, end)), count, thread_count)
    assert sorted(done) == list(range(count))


def test_parts_run_at_the_same_time_and_their_helpers_end_when_idle():
    meeting, met = threading.Barrier(3), set()
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None

    def work(*_):
        meeting.wait(60)
        met.add(threading.current_thread())
        return True

    share_out(work, 3, 3)
    assert len(met) == 3
    assert cores is None or os.sched_getaffinity(0) == cores
    for helper in met - {threading.current_thread()}:
        helper.join(60)
        assert not helper.is_alive()


def test_a_helpers_error_reaches_the_caller_and_ends_the_waiting():
    caller = threading.current_thread()

    def work(*_):
        if threading.current_thread() is not caller:
            raise MemoryError
        return False

    with pytest.raises(MemoryError):
        share_out(work, 2, 2)


def test_the_caller_does_everything_if_the_system_gives_no_threads():
    done = []
    with patch.object(threads, "_idle", threads.deque()), patch.object(threading.Thread, "start") as start:
        start.side_effect = RuntimeError
        in_pieces(lambda first, end: done.extend(range(first, end)), 50, 4)
    assert done == list(range(50))


def test_a_helper_ends_if_its_order_never_comes_as_after_ctrl_c():
    helper = threads._Helper()
    helper.join(60)
    assert not helper.is_alive()
