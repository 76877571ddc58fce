"""Sharing work out between the calling thread and helpers.

Starting a thread takes as long as a short piece of work, so a helper waits a moment for more before it ends.
"""

import os
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import TypeVar

T = TypeVar("T")

_IDLE_SECONDS = 0.2
#: With several pieces each, threads that start late or run slowly still finish together.
_PIECES_PER_THREAD = 8


def share_out(work: Callable[[int, int], bool], count: int, threads: int) -> None:
    """Call `work(first, end)` for equal parts of `range(count)`, again and again until it says it is done.

    A part whose helper does not turn up is done afterwards by another thread.
    """
    if threads > 1 or not work(0, count):
        _share(work, count, threads, threads)


def in_pieces(work: Callable[[int, int], object], count: int, threads: int) -> None:
    """Call `work(first, end)` once for each of some pieces of `range(count)`, on whichever thread is free."""

    def once(first: int, end: int) -> bool:
        work(first, end)
        return True

    if threads > 1:
        _share(once, count, min(count, threads * _PIECES_PER_THREAD), threads)
    else:
        work(0, count)


def _share(work: Callable[[int, int], bool], count: int, pieces: int, threads: int) -> None:
    waiting = deque(pairwise(count * piece // max(pieces, 1) for piece in range(pieces + 1)))
    errors: list[BaseException] = []

    def take_pieces() -> None:
        try:
            while not errors and (piece := _pop(waiting)):
                while not work(*piece) and not errors:
                    time.sleep(1e-5)  # It waits for a thread that has no core at the moment; offer this one.
        except BaseException as error:
            errors.append(error)

    if min(threads, pieces) > 1:
        _side_by_side(take_pieces, min(threads, pieces))
    else:
        take_pieces()
    if errors:
        raise errors.pop(0)


def _side_by_side(task: Callable[[], None], threads: int) -> None:
    """Run `task` here, and on those helpers that get to it before it has ended here."""
    cores = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
    orders: list[_Order] = []
    try:
        # First of all, or this thread may wake up behind a helper and wait milliseconds for its turn.
        _confine(0, cores[::threads])
        with suppress(RuntimeError):  # The system gives no more threads.
            for number in range(1, threads):
                helper = _pop(_idle) or _Helper()
                _confine(helper.native_id or 0, cores[number::threads] or cores)
                orders.append(order := _Order(task))
                helper.give(order)
        task()
    finally:
        _confine(0, cores)
        for order in orders:
            order.withdraw()


class _Order:
    def __init__(self, task: Callable[[], None]) -> None:
        self._task: Callable[[], None] | None = task
        self._running = Lock()

    def carry_out(self, then: Callable[[], None]) -> None:
        with self._running:
            if self._task:
                self._task()
            then()

    def withdraw(self) -> None:
        """Wait for the task if it has begun. The helper then no longer holds on to its memory."""
        with self._running:
            self._task = None


class _Helper(Thread):
    def __init__(self) -> None:
        super().__init__(name="vita-helper", daemon=True)
        self._orders: SimpleQueue[_Order] = SimpleQueue()
        self.give = self._orders.put
        self.start()

    def run(self) -> None:
        with suppress(Empty):
            while True:
                self._orders.get(timeout=_IDLE_SECONDS).carry_out(then=lambda: _idle.append(self))
        # If somebody has just taken it, they do without. After Ctrl-C their order may never come.
        with suppress(ValueError):
            _idle.remove(self)


_idle: deque[_Helper] = deque()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def _pop(items: deque[T]) -> T | None:
    """Safe while other threads do the same."""
    try:
        return items.popleft()
    except IndexError:
        return None


def _confine(thread: int, cores: list[int]) -> None:
    """Left alone, Linux may keep two threads on one core for longer than the work lasts."""
    if sys.platform == "linux" and cores:
        with suppress(OSError):  # A sandbox may forbid it.
            os.sched_setaffinity(thread, cores)
