"""Which leaps to take, and for how long to work on them."""

from collections.abc import Iterator
from time import perf_counter

from vitalife._cells import EMPTY, Cells, as_tree
from vitalife._engines.codegen.backend import backend
from vitalife._engines.codegen.compiling import compiling
from vitalife._engines.codegen.native import load
from vitalife._engines.hashlife import collector, descent, indexing, lookup
from vitalife._engines.hashlife.circuit_kernel import kernel_for
from vitalife._engines.hashlife.kernel import Kernel
from vitalife._engines.hashlife.leap import Leaper
from vitalife._engines.hashlife.node_kernels import node_kernels
from vitalife._engines.hashlife.store import Store, number_afresh, surround
from vitalife._engines.hashlife.tree_kernel import TreeKernel
from vitalife._model.state import State
from vitalife._support.job import Job
from vitalife._support.memory import out_of_memory

#: The generations of the first leap. The next ones double, or grow eightfold while they take this little.
_FIRST_LEAP, _QUICK_LEAP_SECONDS = 64, 0.004
#: Bounds on one call of the machine code, which cannot be interrupted.
_LONGEST_CALL_SECONDS, _FEWEST_LOOKUPS = 0.04, 256
#: Small tables fit the cache of one core, which is faster than two that share them.
_SECONDS_BEFORE_THREADS = 0.05
#: Watching a world in many short leaps mostly leaves garbage. If so many leaps have passed since the tables
#: last grew, they are collected instead of growing beyond this size.
_MANY_LEAPS, _TABLE_BYTES_FOR_SHORT_LEAPS = 16, 96 << 20
#: A run is refused once a single leap has needed many collections and the rest would need very many.
_MANY_COLLECTIONS, _HOPELESS_COLLECTIONS = 256, 1 << 20


def load_code(state: State, job: Job) -> Kernel:
    load(
        descent.descend,
        lookup.find_any,
        indexing.fill_index,
        indexing.split_buckets,
        number_afresh,
        surround,
        *collector.NATIVE_FUNCTIONS,
    )
    node_kernels()
    if not state.rule.has_circuit:
        return TreeKernel(state.rule)
    return kernel_for(state.phases, job.vector_bits or backend().vector_bits())


class HashLifeEngine:
    def __init__(self, state: State, job: Job) -> None:
        self._job, self._phases = job, len(state.phases)
        self._generation = state.generation
        #: The current cells, or the store that has them.
        self._pattern: Cells | Store = state.cells
        self._leaper: Leaper | None = None
        #: The growing or collecting of the tables that is under way, in portions.
        self._housekeeping: Iterator[None] | None = None
        self._refused = False
        self._longest, self._leap_seconds, self._collections = _FIRST_LEAP, 0.0, 0
        #: The time of all leaps, and of this one or the last, whichever took longer.
        self._seconds = self._recent_seconds = 0.0
        self._lookups_per_second, self._leaps_since_growing = 1e6, 0
        with compiling(job):
            self._kernel = load_code(state, job)

    def cells(self) -> Cells:
        if isinstance(self._pattern, Store):
            self._pattern = self._pattern.tree() if self._pattern.quarters.any() else EMPTY
        return self._pattern

    def advance(self, generations: int, seconds: float) -> int:
        deadline, start = perf_counter() + seconds, self._generation
        try:
            if not self._refused:
                self._work(start + generations, deadline)
        except BaseException as error:
            # The tables may be in disorder, but the pattern is safe. Another call starts afresh from it.
            self._leaper = self._housekeeping = None
            if not isinstance(error, MemoryError):
                raise
            self._refused = True
        if self._refused and self._generation == start:
            raise out_of_memory(self._job.memory_cap)
        return self._generation - start

    def _work(self, goal: int, deadline: float) -> None:
        if self._leaper is None or self._leaper.needs_new_store:
            self._leaper = self._housekeeping = None
            # The rest of the cap is for the frames and for a copy of the pattern.
            store = Store(as_tree(self.cells()), self._kernel, self._job.memory_cap * 13 // 16)
            self._leaper = Leaper(store)
        leaper = self._leaper
        while remaining := goal - self._generation:
            if self._housekeeping is not None:
                if next(self._housekeeping, True):
                    self._housekeeping = None
            elif not leaper.generations:
                self._start_leap(leaper, remaining)
            elif leaper.generations > remaining:
                leaper.abandon()
            else:
                self._carry_on(leaper, remaining, deadline)
            if perf_counter() >= deadline:
                break

    def _start_leap(self, leaper: Leaper, remaining: int) -> None:
        if not leaper.store.quarters.any():
            self._generation += remaining
            return
        # The odd bits go first, while the pattern is small. Later leaps then meet the same moments again.
        generations, phase = remaining % self._longest or self._longest, self._generation % self._phases
        if self._phases > 1:
            generations = 1 if phase else generations & -2 or 1
        needed = leaper.start_room(generations)
        if leaper.store.has_room(needed):
            leaper.start(generations, phase)
            self._leap_seconds, self._collections = 0.0, 0
        else:
            self._make_room(leaper, needed)

    def _carry_on(self, leaper: Leaper, remaining: int, deadline: float) -> None:
        started, generations = perf_counter(), leaper.generations
        is_long = self._seconds > _SECONDS_BEFORE_THREADS and self._recent_seconds > _QUICK_LEAP_SECONDS
        allowed = min(deadline - started, _LONGEST_CALL_SECONDS if is_long else _SECONDS_BEFORE_THREADS / 10)
        lookups = max(int(allowed * self._lookups_per_second), _FEWEST_LOOKUPS)
        status = leaper.carry_on(lookups, self._job.thread_count if is_long else 1)
        seconds = perf_counter() - started
        self._leap_seconds += seconds
        self._seconds += seconds
        self._recent_seconds = max(self._recent_seconds, self._leap_seconds)
        if status == descent.DONE:
            self._generation, self._pattern = self._generation + generations, leaper.store
            self._leaps_since_growing += 1
            self._recent_seconds = self._leap_seconds
            if remaining > self._longest:
                self._longest *= 8 if self._leap_seconds < _QUICK_LEAP_SECONDS else 2
        elif status == descent.PAUSED:
            self._lookups_per_second = min(lookups / max(seconds, 1e-6), 4 * self._lookups_per_second)
        elif (
            self._collections > _MANY_COLLECTIONS
            and self._collections * remaining > _HOPELESS_COLLECTIONS * generations
        ):
            raise MemoryError
        else:
            self._make_room(leaper, leaper.team.room)

    def _make_room(self, leaper: Leaper, records: int) -> None:
        store, team = leaper.store, leaper.team
        mostly_garbage = self._leaps_since_growing > _MANY_LEAPS and store.size > _TABLE_BYTES_FOR_SHORT_LEAPS
        self._leaps_since_growing = 0
        if mostly_garbage or store.is_crowded(records):
            self.cells()  # The store cannot tell them in the middle of a collection.
            self._collections += 1
            self._housekeeping = store.collecting(records, team.roots(), team.stamp, team.size)
        else:
            self._housekeeping = store.growing(records, team.size)
