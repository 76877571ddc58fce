"""Sharing a range of work out between threads that live only as long as it takes."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread


def share_out(work: Callable[[int, int], bool], count: int, threads: int) -> None:
    """Call `work(first, end)` for equal parts of `range(count)`, again and again until it says it is done."""
    abandoned = False

    def persist(first: int, end: int) -> None:
        while not work(first, end) and not abandoned:
            time.sleep(1e-5)  # It waits for a thread that has no core at the moment; offer this one.

    def assist(part: int) -> None:
        _confine(cores[part + 1 :: threads] or cores)
        persist(part * count // threads, (part + 1) * count // threads)

    if threads == 1:
        return persist(0, count)
    helpers: list[Thread] = []
    cores = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
    try:
        # First of all, or this thread may wake up behind a helper and wait milliseconds for its turn.
        _confine(cores[::threads])
        # If the system gives no more threads, this one does the rest.
        with suppress(RuntimeError):
            for part in range(threads - 1):
                helper = Thread(target=assist, args=(part,))
                helper.start()
                helpers.append(helper)
        persist(len(helpers) * count // threads, count)
    except BaseException:
        abandoned = True
        raise
    finally:
        _confine(cores)
        for helper in helpers:
            helper.join()
    return None


def _confine(cores: list[int]) -> None:
    """Left alone, Linux may keep two threads on one core for longer than the work lasts."""
    if sys.platform == "linux" and cores:
        with suppress(OSError):  # A sandbox may forbid it.
            os.sched_setaffinity(0, cores)
