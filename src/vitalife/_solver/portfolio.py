"""Several lines of search side by side, each with a solver of its own, until one of them ends the search."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from numbers import Real
from queue import Empty, SimpleQueue
from time import monotonic

from vitalife._solver.cadical import Reply
from vitalife._solver.lines import SearchLine
from vitalife._solver.runners import Runner, start_runner
from vitalife._solver.wording import UNKNOWN
from vitalife._support.errors import OutOfTimeError, VitaError
from vitalife._support.job import Job
from vitalife._support.memory import size_text
from vitalife._support.numbers import Whole, whole_number
from vitalife._support.steps import SLICE_SECONDS, Steps
from vitalife._support.text import Text, quoted

SEED = Text("The seed", "Der Startwert")
#: More lines than this rarely win.
MOST_LINES = 8
#: The first line gets so many propagations before the others start, which is all that an easy problem needs.
_HEAD_START = 100_000
_SECONDS_BETWEEN_MEMORY_CHECKS = 0.5


@dataclass(frozen=True)
class Limits:
    job: Job
    #: On the clock of `time.monotonic`.
    deadline: float = inf

    @classmethod
    def from_now(cls, job: Job, seconds: object) -> "Limits":
        if seconds is not None and not (isinstance(seconds, Real) and float(seconds) >= 0):
            shown = quoted(str(seconds))
            raise VitaError(
                f"The time must be a number of seconds, 0 or more, not {shown.en}.",
                f"Die Zeit muss eine Zahl von Sekunden sein, mindestens 0, nicht {shown.de}.",
            )
        return cls(job, inf if seconds is None else monotonic() + float(seconds))

    def check(self) -> None:
        self.job.check()
        if monotonic() > self.deadline:
            raise OutOfTimeError(*UNKNOWN)


def checked_seed(seed: Whole) -> int:
    return whole_number(seed, SEED, 0, 10**8)


@dataclass(eq=False)
class _Entrant:
    line: SearchLine
    runner: Runner | None = None
    #: What the line has yet to hear.
    reply: Reply | None = None
    is_busy: bool = False
    #: The propagations of all its solvers, and of its present one.
    work: int = 0
    present_work: int = 0


def race(lines: Sequence[SearchLine], limits: Limits) -> Steps[None]:
    """The lines leave what they find with their owner. A free core goes to the one that has worked least."""
    entrants = [_Entrant(line) for line in lines]
    replies: SimpleQueue[tuple[_Entrant, Reply | None]] = SimpleQueue()
    waiting, next_check = entrants[1:], monotonic() + _SECONDS_BETWEEN_MEMORY_CHECKS
    running = entrants[:1]
    try:
        while running or waiting:
            limits.check()
            if not running or running[0].work >= _HEAD_START:
                running, waiting = running + waiting, []
            idle = [entrant for entrant in running if not entrant.is_busy]
            if idle and len(running) - len(idle) < limits.job.thread_count:
                entrant = min(idle, key=lambda each: each.work)
                try:
                    _ask_next(entrant, replies)
                except StopIteration as end:
                    if end.value:
                        return
                    running.remove(entrant)
                    _close(entrant)
            else:
                _hear_next(replies, running)
            if monotonic() > next_check:
                _check_memory(running, limits.job.memory_cap)
                next_check = monotonic() + _SECONDS_BETWEEN_MEMORY_CHECKS
            yield
    finally:
        for entrant in entrants:
            _close(entrant)


def _ask_next(entrant: _Entrant, replies: SimpleQueue[tuple[_Entrant, Reply | None]]) -> None:
    request = entrant.line.send(entrant.reply) if entrant.reply else next(entrant.line)
    entrant.runner = entrant.runner or start_runner(lambda reply: replies.put((entrant, reply)))
    entrant.is_busy = True
    if request[0] is not None:
        entrant.present_work = 0
    entrant.runner.send(request)


def _hear_next(replies: SimpleQueue[tuple[_Entrant, Reply | None]], running: list[_Entrant]) -> None:
    try:
        entrant, reply = replies.get(timeout=SLICE_SECONDS)
    except Empty:
        return
    if reply:
        entrant.work += reply[2] - entrant.present_work
        entrant.reply, entrant.present_work, entrant.is_busy = reply, reply[2], False
    elif entrant in running:
        raise VitaError(
            "The solver has ended without an answer, perhaps for lack of memory.",
            "Der Löser hat sich ohne Antwort beendet, vielleicht aus Speichermangel.",
        )


def _check_memory(running: list[_Entrant], cap: int) -> None:
    """Gives up the last line to make room. The first is the one that can prove that there is no pattern."""
    if sum(entrant.runner.memory() for entrant in running if entrant.runner) <= cap:
        return
    if len(running) == 1:
        limit = size_text(cap)
        raise VitaError(
            f"This search needs more memory than the limit of {limit.en}.",
            f"Diese Suche braucht mehr Speicher als die Grenze von {limit.de}.",
        )
    _close(running.pop())


def _close(entrant: _Entrant) -> None:
    if entrant.runner:
        entrant.runner.close()
        entrant.runner = None
