"""Runs the work on a thread of its own, while the main thread shows progress and takes Ctrl-C.

So Ctrl-C is answered at once even while the work is inside the compiler or a kernel.
"""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, suppress
from contextvars import copy_context
from dataclasses import replace
from threading import Event, Thread
from time import monotonic, perf_counter
from typing import TypeVar

from vitalife._cli import console, options
from vitalife._support.job import Job
from vitalife._support.numbers import THREADS
from vitalife._support.text import Text

Result = TypeVar("Result")

_SECONDS_BEFORE_BAR = 0.5
_SECONDS_PER_REFRESH = 0.1
_SECONDS_TO_TIDY_UP = 0.5


class Monitor:
    def __init__(self, arguments: Namespace) -> None:
        """Takes the options of `options.add_limits`."""
        threads = arguments.threads
        if threads is not None:
            threads = options.count(threads, THREADS, None)
        self._stop = Event()
        self._progress: tuple[int, int] | None = None
        self._preparing = 0.0
        self._noted: set[Text] = set()
        self.job = replace(
            Job.limited(threads, arguments.memory),
            progress=self._report,
            note=self._note,
            prepared=self._prepared,
            stop=self._stop,
        )
        #: How long the latest task took, without importing and compiling.
        self.seconds = 0.0

    def run(self, task: Callable[[], Result], title: Text, show_rate: bool = False) -> Result:
        """The result of `task`, which should use `self.job`. `title` names what its progress counts."""
        results: list[Result] = []
        errors: list[BaseException] = []
        finished = Event()

        def work() -> None:
            started = perf_counter()
            try:
                results.append(task())
            except BaseException as error:
                errors.append(error)
            self.seconds = max(perf_counter() - started - self._preparing, 0.0)
            finished.set()

        self._progress, self._preparing = None, 0.0
        worker = Thread(target=copy_context().run, args=(work,), daemon=True)
        try:
            worker.start()
            self._wait(finished, title, show_rate)
        except KeyboardInterrupt:
            self._stop.set()
            with suppress(KeyboardInterrupt):
                finished.wait(_SECONDS_TO_TIDY_UP)
            raise
        if errors:
            raise errors[0]
        return results[0]

    def _wait(self, finished: Event, title: Text, show_rate: bool) -> None:
        started, bar = monotonic(), None
        on_terminal = sys.stderr is not None and sys.stderr.isatty()
        with ExitStack() as stack:
            while not finished.wait(_SECONDS_PER_REFRESH):
                elapsed = monotonic() - started
                if on_terminal and elapsed >= _SECONDS_BEFORE_BAR:
                    from vitalife._cli.progress_bar import ProgressBar

                    bar = bar or stack.enter_context(ProgressBar(title, show_rate))
                    bar.show(self._progress, elapsed)

    def _report(self, done: int, total: int) -> None:
        self._progress = done, total

    def _prepared(self, seconds: float) -> None:
        self._preparing += seconds

    def _note(self, remark: Text) -> None:
        if remark not in self._noted:
            self._noted.add(remark)
            console.note(remark)
