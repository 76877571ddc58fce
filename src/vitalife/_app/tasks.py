"""Slow requests. They only read the world, so they go on in slices while it runs or is edited."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from time import monotonic
from typing import Literal

from vitalife._app.packets import Command
from vitalife._app.replies import Replies, Reply
from vitalife._rules.lookup.search import current, searching
from vitalife._support.job import Job, StopFlag
from vitalife._support.steps import Steps

_SECONDS_PER_REPORT = 0.1

#: The site's build reads this list, and gives each name a signal that reaches a busy worker.
TaskName = Literal[
    "autosave",
    "challenge",
    "challenge film",
    "comparison film",
    "objects",
    "profile",
    "qr code",
    "save",
    "search",
    "solve",
    "strip",
    "sweep",
    "unit",
]


@dataclass(frozen=True)
class Work:
    """What a command returns in place of an answer. New work cancels the old of the same name."""

    name: TaskName
    steps: Callable[[Job], Steps[Reply]]

    @classmethod
    def in_one_slice(cls, name: TaskName, function: Callable[[Job], Reply]) -> "Work":
        """For work that is short, or that can only be stopped by the job's flag."""

        def steps(job: Job) -> Steps[Reply]:
            yield
            return function(job)

        return cls(name, steps)


class Task:
    def __init__(
        self, work: Work, command: Command | None, job: Job, replies: Replies, stop: StopFlag
    ) -> None:
        self.name, self.done = work.name, False
        self._command, self._replies, self.stop = command, replies, stop
        self._job = replace(job, stop=self.stop, progress=_reporter(work.name, replies))
        # The host may do the slices in another thread, which must find the same rules and no paths.
        self._search = current()._replace(check=self._job.check)
        self._steps = work.steps(self._job)

    def work(self) -> None:
        """Do one slice."""
        if not self._replies.attempt(self._command, self._step):
            self.done = True
            self._steps.close()

    def _step(self) -> None:
        self._job.check()
        try:
            with searching(self._search):
                next(self._steps)
        except StopIteration as end:
            self.done = True
            if self._command:
                self._replies.reply(self._command, end.value)


class Tasks:
    """A session's tasks, which take turns unless the host takes them over."""

    def __init__(
        self,
        job: Job,
        replies: Replies,
        hand_over: Callable[[Task], None] | None,
        stop_flag: Callable[[str], StopFlag],
    ) -> None:
        self._job, self._replies, self._stop_flag = job, replies, stop_flag
        self._stops: dict[str, StopFlag] = {}
        self._queue: deque[Task] = deque()
        self._hand_over = hand_over or self._queue.append

    def start(self, work: Work, command: Command | None = None) -> None:
        self.cancel(work.name)
        task = Task(work, command, self._job, self._replies, self._stop_flag(work.name))
        self._stops[work.name] = task.stop
        self._hand_over(task)

    def cancel(self, name: str) -> None:
        if stop := self._stops.pop(name, None):
            stop.set()

    def cancel_all(self) -> None:
        for name in list(self._stops):
            self.cancel(name)
        while self._queue:
            self.work()

    def work(self) -> float:
        """Do a slice of the next task. Returns the seconds until there is more to do."""
        if self._queue:
            task = self._queue.popleft()
            task.work()
            if not task.done:
                self._queue.append(task)
        return 0 if self._queue else inf


def _reporter(name: str, replies: Replies) -> Callable[[int, int], None]:
    last_report = monotonic()

    def report(done: int, total: int) -> None:
        nonlocal last_report
        if monotonic() - last_report > _SECONDS_PER_REPORT:
            last_report = monotonic()
            replies.progress(name, done / max(total, 1))

    return report
