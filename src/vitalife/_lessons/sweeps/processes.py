"""A sweep on all cores. Most of a run's time is Python's own, so threads would only wait for each other.

This module is also the program of the helper processes.
"""

import pickle
import sys
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from time import monotonic

from vitalife._lessons.sweeps.plan import Plan, Trial
from vitalife._lessons.sweeps.results import Result, Sweep
from vitalife._lessons.sweeps.running import run_trial
from vitalife._support import helper_process
from vitalife._support.job import DEFAULT_JOB, Job
from vitalife._support.system import can_start_python

#: Helpers take a moment to start. So the runs so far must have taken the first, and promise the second.
SECONDS_ALONE, SECONDS_WORTH_SHARING = 0.2, 1.5
_BYTES_PER_HELPER, _BYTES_PER_CELL = 128 << 20, 16
#: With many batches each, the helpers finish together.
_BATCHES_PER_HELPER, _LARGEST_BATCH = 32, 200
_SECONDS_BETWEEN_CHECKS = 0.1


def run_sweep(plan: Plan, job: Job = DEFAULT_JOB) -> Sweep:
    results, total = [], len(plan.settings) * plan.repeats
    job.progress(0, total)
    with closing(_results(plan, replace(job, progress=DEFAULT_JOB.progress))) as coming:
        for result in coming:
            results.append(result)
            job.progress(len(results), total)
    return Sweep(plan, results)


def _results(plan: Plan, job: Job) -> Generator[Result, None, None]:
    trials, began = plan.trials, monotonic()
    affordable = job.memory_cap // (_BYTES_PER_HELPER + _BYTES_PER_CELL * plan.cells)
    most = min(job.thread_count, affordable) if can_start_python() else 1
    for done, trial in enumerate(trials):
        seconds, left = monotonic() - began, len(trials) - done
        pays = done and seconds >= SECONDS_ALONE and seconds / done * left >= SECONDS_WORTH_SHARING
        if pays and (helpers := min(most, left)) > 1:
            yield from _shared_out(plan, trials[done:], helpers, job)
            return
        yield run_trial(plan, trial, job)


def _shared_out(plan: Plan, trials: list[Trial], helpers: int, job: Job) -> Iterator[Result]:
    """What a helper fails at is done here, where an error reaches the user as it would without helpers."""
    size = min(max(len(trials) // (_BATCHES_PER_HELPER * helpers), 1), _LARGEST_BATCH)
    batches = [(trials[at : at + size], Future[list[Result] | None]()) for at in range(0, len(trials), size)]
    unclaimed = iter(batches)

    def keep_busy(helper: Helper) -> None:
        for batch, answer in unclaimed:
            answer.set_result(helper.run(batch))
            if answer.result() is None:
                return

    # The helpers end first, and with them the threads that wait for them.
    with ThreadPoolExecutor(helpers) as pool, ExitStack() as endings:
        team = [
            endings.enter_context(closing(Helper(plan, job.memory_cap // helpers))) for _ in range(helpers)
        ]
        threads = [pool.submit(keep_busy, helper) for helper in team]
        for batch, answer in batches:
            job.check()
            while not (answer.done() or all(thread.done() for thread in threads)):
                wait([answer], _SECONDS_BETWEEN_CHECKS)
                job.check()
            results = answer.result() if answer.done() else None
            yield from results or (run_trial(plan, trial, job) for trial in batch)


class Helper:
    """A process that gets the plan, and then answers each list of trials with their results."""

    def __init__(self, plan: Plan, memory: int) -> None:
        self._unsent, self._process = pickle.dumps((plan, memory)), None
        with suppress(OSError):
            self._process = helper_process.start_python("-m", __name__)

    def run(self, trials: list[Trial]) -> list[Result] | None:
        """None if the process has ended, or never began."""
        if not (self._process and self._process.stdin and self._process.stdout):
            return None
        results: list[Result] = []
        try:
            self._process.stdin.write(self._unsent + pickle.dumps(trials))
            self._process.stdin.flush()
            while not results:
                results = pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            return None
        self._unsent = b""
        return results

    def close(self) -> None:
        if self._process and self._process.stdout:
            helper_process.end(self._process)
            self._process.stdout.close()


def _serve() -> None:
    """It ends with an error as soon as a pipe is closed."""
    plan, memory = pickle.load(sys.stdin.buffer)
    answered = monotonic()

    def answer(results: list[Result]) -> None:
        nonlocal answered
        pickle.dump(results, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        answered = monotonic()

    def try_the_pipe(*_: int) -> None:
        """Or a long run would go on after the program was killed."""
        if monotonic() > answered + _SECONDS_BETWEEN_CHECKS:
            answer([])

    job = Job(threads=1, memory=memory, progress=try_the_pipe)
    while True:
        answer([run_trial(plan, trial, job) for trial in pickle.load(sys.stdin.buffer)])


if __name__ == "__main__":
    _serve()
