"""Which leaps to take, and for how long to work on them."""

from collections.abc import Iterator
from functools import cache
from time import perf_counter

import numpy as np

from vitalife._cells import EMPTY, Cells, as_tree
from vitalife._engines.hashlife import collector, descent, lookup
from vitalife._engines.hashlife.kernel import kernel_for
from vitalife._engines.hashlife.leap import Leaper
from vitalife._engines.hashlife.store import NoRoomError, Store
from vitalife._engines.llvm import host_vector_bits
from vitalife._engines.native import compiling
from vitalife._errors import VitaError
from vitalife._job import Job
from vitalife._memory import size_text
from vitalife._state import State

_FIRST_LEAP = 64
# Leaps grow faster than twofold while they take less than this.
_BRIEF = 0.004
_LONGEST_CALL = 0.02
_LEAST_EFFORT = 256
# Watching a world in many short leaps mostly leaves garbage, so the tables then stop growing early.
_MANY_LEAPS, _STROLLING_SIZE = 16, 96 << 20
# A run is hopeless once a single leap has needed many collections and the rest would need very many.
_MANY_COLLECTIONS, _HOPELESS_COLLECTIONS = 256, 1 << 20


class HashLifeEngine:
    def __init__(self, state: State, job: Job) -> None:
        self._job, self._planes, self._phases = job, state.planes, len(state.phases)
        self._generation = state.generation
        #: The current cells; None while only the store has them.
        self._cells: Cells | None = state.cells
        #: False while the store may be in disorder, which an exception would leave it in.
        self._sound = False
        self._refusal: VitaError | None = None
        self._chores: Iterator[None] | None = None
        self._longest, self._leap_seconds, self._collections = _FIRST_LEAP, 0.0, 0
        self._effort_per_second, self._leaps_in_this_room = 1e6, 0
        with compiling(job):
            self._kernel = kernel_for(state.phases, state.colours, job.vector_bits or host_vector_bits())
            _load_native_code()

    def cells(self) -> Cells:
        if self._cells is None:
            self._cells = self._store.tree() if self._store.quarters.any() else EMPTY
        return self._cells

    def advance(self, generations: int, seconds: float) -> int:
        deadline, start = perf_counter() + seconds, self._generation
        if self._refusal is None:
            try:
                self._work(start + generations, deadline)
            except (NoRoomError, MemoryError):
                self._refusal = _too_little_memory(self._job.memory_cap)
        if self._refusal is not None and self._generation == start:
            raise self._refusal
        return self._generation - start

    def _work(self, goal: int, deadline: float) -> None:
        if not self._sound or self._leaper.worn_out:
            self._begin()
        self._sound = False
        while self._generation < goal:
            if self._chores is not None:
                if next(self._chores, True):
                    self._chores = None
            elif not self._leaper.generations:
                self._start_leap(goal - self._generation)
            elif self._leaper.generations > goal - self._generation:
                self._leaper.abandon()
            else:
                self._carry_on(goal - self._generation, deadline)
            if perf_counter() >= deadline:
                break
        self._sound = True

    def _begin(self) -> None:
        tree = as_tree(self.cells())
        for old in ("_store", "_leaper"):  # Their memory must be free before the new ones take any.
            vars(self).pop(old, None)
        # The rest of the cap is for the frames and for a copy of the pattern.
        self._store = Store(tree, self._planes, self._job.memory_cap * 13 // 16)
        self._leaper = Leaper(self._store, self._kernel, self._planes)
        self._chores = None

    def _start_leap(self, remaining: int) -> None:
        if not self._store.quarters.any():
            self._generation += remaining
            return
        # The odd bits go first, while the pattern is small. Later leaps then meet the same moments again.
        generations, phase = remaining % self._longest or self._longest, self._generation % self._phases
        if self._phases > 1:
            generations = 1 if phase else generations & -2 or 1
        needed = 4 * (self._leaper.top_level(generations) - self._store.level)
        if self._store.has_room(needed):
            self._leaper.start(generations, phase)
            self._leap_seconds, self._collections = 0.0, 0
        else:
            self._chores = self._making_room(needed)

    def _carry_on(self, remaining: int, deadline: float) -> None:
        started, generations = perf_counter(), self._leaper.generations
        effort = max(int(min(deadline - started, _LONGEST_CALL) * self._effort_per_second), _LEAST_EFFORT)
        status = self._leaper.carry_on(effort)
        seconds = perf_counter() - started
        self._leap_seconds += seconds
        if status == descent.DONE:
            self._generation, self._cells = self._generation + generations, None
            self._leaps_in_this_room += 1
            if remaining > generations:
                self._longest *= 8 if self._leap_seconds < _BRIEF else 2
        elif status == descent.PAUSED:
            self._effort_per_second = min(effort / max(seconds, 1e-6), 4 * self._effort_per_second)
        elif (
            self._collections > _MANY_COLLECTIONS
            and self._collections * remaining > _HOPELESS_COLLECTIONS * generations
        ):
            raise NoRoomError
        else:
            self._chores = self._making_room(self._leaper.batch_room)

    def _making_room(self, records: int) -> Iterator[None]:
        store = self._store
        strolling = self._leaps_in_this_room > _MANY_LEAPS and store.size > _STROLLING_SIZE
        self._leaps_in_this_room = 0
        if collect := strolling or store.is_crowded(records):
            self.cells()  # The store cannot tell them in the middle of a collection.
            self._collections += 1
            yield from store.collected(self._leaper.roots(), self._leaper.stamp)
            if store.is_crowded(records, 0.75):
                raise NoRoomError
        yield from store.grown(records, collect)


@cache
def _load_native_code() -> None:
    """Call every native function once, so that none is compiled in the middle of a run."""
    store = Store(as_tree(EMPTY), 1, 1 << 16)
    store.tree()
    lookup.fill_index(store.nodes.address, 0, 0, np.empty(1, np.int64))
    finished = np.zeros(descent.SETTINGS_SIZE, np.int64)
    finished[[descent.NODES, descent.LEVEL]] = store.nodes.address, 1
    descent.descend(finished.ctypes.data, 0)
    collector.load()


def _too_little_memory(cap: int) -> VitaError:
    limit = size_text(cap)
    return VitaError(
        f"This run needs more memory than the limit of {limit.en}. Raise it with --memory, or go less far.",
        f"Dieser Lauf braucht mehr Speicher als die Grenze von {limit.de}. "
        "Erhöhe sie mit --memory oder rechne weniger weit.",
    )
