"""What a piece of work may use, how it reports, and how it is stopped."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Protocol

from vitalife._support.memory import default_memory, parse_size
from vitalife._support.numbers import THREADS, Whole, whole_number
from vitalife._support.system import IN_BROWSER
from vitalife._support.text import Text

EngineName = Literal[
    "integers", "arrays", "sparse", "rows", "dense", "tiles", "tree_tiles", "hashlife", "sums"
]


class CancelledError(Exception):
    """The job's stop flag was set."""


class StopSignal(Protocol):
    """What a job asks whether to stop: a `StopFlag`, or a `threading.Event`."""

    def is_set(self) -> bool: ...


class StopFlag:
    """Needs no threads, so it also works in a browser. Nobody waits on it, so it needs no lock."""

    def __init__(self) -> None:
        self._is_set = False

    def set(self) -> None:
        self._is_set = True

    def clear(self) -> None:
        self._is_set = False

    def is_set(self) -> bool:
        return self._is_set


def _ignore(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Job:
    threads: int | None = None
    memory: int | None = None
    #: Overrides for tests and benchmarks.
    engine: EngineName | None = None
    vector_bits: int | None = None
    #: Called with the work done and the work in all, in the unit of the task at hand.
    progress: Callable[[int, int], None] = field(default=_ignore)
    #: Called with remarks for the user, such as "compiling".
    note: Callable[[Text], None] = field(default=_ignore)
    #: Called with the seconds spent on importing and compiling, which do not count as simulating.
    prepared: Callable[[float], None] = field(default=_ignore)
    stop: StopSignal | None = None

    @classmethod
    def limited(cls, threads: Whole | None, memory: Whole | str | None) -> "Job":
        """A job within the limits that a user gave."""
        if threads is None and memory is None:
            return DEFAULT_JOB
        if threads is not None:
            threads = whole_number(threads, THREADS, 1, 1024)
        return cls(threads, None if memory is None else parse_size(memory))

    @property
    def thread_count(self) -> int:
        if IN_BROWSER:
            return 1
        if self.threads:
            return self.threads
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

    @property
    def memory_cap(self) -> int:
        return self.memory or default_memory()

    def check(self) -> None:
        """Long loops call this several times a second."""
        if self.stop is not None and self.stop.is_set():
            raise CancelledError


DEFAULT_JOB = Job()
