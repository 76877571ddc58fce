"""Where batches of soups run: on this machine's threads, in the calling thread, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from threading import Event
from time import perf_counter
from typing import TYPE_CHECKING, Any, Protocol

from vitalife._search.tally import Plan, Tally
from vitalife._search.worker import WORKER_BYTES, tally_soups
from vitalife._support.job import Job
from vitalife._support.steps import SLICE_SECONDS
from vitalife._support.system import IN_BROWSER

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

#: So many soups at the start run one by one, to show early whether a rule's soups settle.
TRIAL_SOUPS = 10
#: How long `collect` waits before the search looks at its stop flag again.
WAIT_SECONDS = 0.1
_SOUPS_IN_FIRST_BATCH, _SOUPS_IN_SMALLEST_BATCH = 250, 50


class Executor(Protocol):
    #: A batch has at most so many soups, and should take at most so long.
    batch_soups: int
    batch_seconds: float
    #: How many batches may be under way for each thread.
    batches_ahead: int

    def threads(self) -> int: ...

    def start(self, soups: range) -> Any:
        """Hand in a batch, and get a ticket for `collect`."""

    def collect(self, ticket: Any) -> Tally | None:
        """The ticket's tally, or None if it does not come within `WAIT_SECONDS`."""

    def run_beside(self, task: Callable[[], object]) -> None:
        """Run an optional task on this machine while the soups go on."""


def tallies_in_order(executor: Executor, soups: range, job: Job) -> Iterator[Tally | None]:
    """One tally for each batch, and None after each wait. Few batches are under way, so memory stays flat."""
    tickets: deque[Any] = deque()
    next_soup, done, began = soups.start, 0, perf_counter()
    while tickets or next_soup < soups.stop:
        job.check()
        threads = executor.threads()
        while next_soup < soups.stop and len(tickets) < executor.batches_ahead * threads:
            per_second = done / threads / (perf_counter() - began + 1e-6)
            size = min(
                executor.batch_soups,
                max(int(per_second * executor.batch_seconds), _SOUPS_IN_FIRST_BATCH),
                # Batches shrink towards the end, so that the threads finish together.
                (soups.stop - next_soup) // (4 * threads),
            )
            size = 1 if next_soup < TRIAL_SOUPS else max(size, _SOUPS_IN_SMALLEST_BATCH)
            batch = range(next_soup, min(next_soup + size, soups.stop))
            tickets.append(executor.start(batch))
            next_soup = batch.stop
        if (tally := executor.collect(tickets[0])) is not None:
            tickets.popleft()
            done += tally.soups
        yield tally


class _ThreadExecutor:
    batch_soups, batch_seconds, batches_ahead = 10_000, 1.0, 16

    def __init__(self, plan: Plan, pool: "ThreadPoolExecutor", job: Job) -> None:
        self._plan, self._pool, self._job = plan, pool, job
        self._side_tasks: deque[Callable[[], object]] = deque()

    def threads(self) -> int:
        return self._job.thread_count

    def start(self, soups: range) -> "Future[Tally]":
        return self._pool.submit(self._work, soups)

    def run_beside(self, task: Callable[[], object]) -> None:
        self._side_tasks.append(task)

    def _work(self, soups: range) -> Tally:
        try:
            task = self._side_tasks.popleft()
        except IndexError:
            pass
        else:
            task()
        return tally_soups(self._plan, soups, self._job)

    def collect(self, ticket: "Future[Tally]") -> Tally | None:
        with suppress(TimeoutError):
            return ticket.result(WAIT_SECONDS)
        return None


class _InlineExecutor:
    """Runs each batch in the calling thread, when it is collected."""

    batch_soups, batch_seconds, batches_ahead = 4000, SLICE_SECONDS, 1

    def __init__(self, plan: Plan, job: Job) -> None:
        self._plan, self._job = plan, job

    def threads(self) -> int:
        return 1

    def start(self, soups: range) -> range:
        return soups

    def run_beside(self, task: Callable[[], object]) -> None:
        """With one thread nothing would be gained."""

    def collect(self, ticket: range) -> Tally:
        return tally_soups(self._plan, ticket, self._job)


@contextmanager
def local_executor(plan: Plan, job: Job, sliced: bool) -> Iterator[Executor]:
    """A `sliced` search on one thread starts no other. It pays for that with smaller batches."""
    threads = min(job.thread_count, job.memory_cap // WORKER_BYTES)
    if IN_BROWSER or (sliced and threads == 1):
        yield _InlineExecutor(plan, job)
        return
    from concurrent.futures import ThreadPoolExecutor

    stop, pool = Event(), ThreadPoolExecutor(threads, "vita-search")
    try:
        yield _ThreadExecutor(plan, pool, replace(job, threads=threads, stop=stop))
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
