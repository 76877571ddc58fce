"""The workers of one store as Python sees them: their memory, and running them on threads."""

import time

import numpy as np
from numpy.typing import NDArray

from vitalife._engines.aligned import CACHE_LINE, aligned_array
from vitalife._engines.hashlife import descent, frames, lookup, node_kernels, sharing
from vitalife._engines.hashlife.collector import Roots
from vitalife._engines.hashlife.frames import FRAME_FIELDS, LACKING, LENGTH, SPAN, STAGE, TAKEN, WIDTH
from vitalife._engines.hashlife.kernel import MOST_LANES
from vitalife._engines.hashlife.lookup import CAPACITY, COUNT, SHARED, UNKNOWN
from vitalife._engines.hashlife.store import Store
from vitalife._engines.hashlife.team_size import TeamSize
from vitalife._engines.threads import share_out

#: The store's budget for each worker beyond the first, and the share of it that their frames may add.
_BUDGET_FOR_A_HELPER, _SHARE_FOR_FRAMES = 16 << 20, 1 / 16
_MOST_WORKERS = 32
#: Marks of listed nodes have 31 bits.
_MARKS = 1 << 30


class Worker:
    """What one thread needs. `fields` is what table code sees of it."""

    def __init__(self, store: Store, number: int, widest: int, mailboxes: NDArray[np.int32]) -> None:
        self._store, kernel, lanes = store, store.kernel, widest + MOST_LANES
        record = aligned_array(1, frames.WORKER)
        self.fields, self.address = record[0], record.ctypes.data
        self._scratch = {
            "keys": aligned_array(node_kernels.SCRATCH_BYTES),
            "leaf_keys": aligned_array(lanes * (8 * kernel.words + lookup.SPACE_PER_KEY)),
            "quarters": aligned_array(4 * lanes, np.int64),
            "scratch": kernel.new_scratch(),
            "mailboxes": mailboxes,
        }
        for name, space in self._scratch.items():
            self.fields[name] = space.ctypes.data
        for name in node_kernels.NAMES:
            self.fields[name] = node_kernels.node_kernels().address(name)
        self.fields["number"], self.fields["kernel"] = number, kernel.address
        # About a hundred stamps pass while the tables fill once.
        self.fields["tick"] = (store.budget >> 9).bit_length()
        # Its own for both tables, in cache lines that no other thread writes to.
        self._headers = aligned_array(4 * CACHE_LINE // 8, np.int64).reshape(2, -1)[:, : lookup.HEADER_SIZE]
        self.frames = np.zeros((0, 0), np.int32)
        self.use_tables(shared=False)

    def start(self, top: int, batch: int) -> None:
        """With empty frames up to the level `top`."""
        fields, length = self.fields, 9 * batch + node_kernels.LANES
        self.frames = np.empty((top + 1, FRAME_FIELDS + frames.ARRAYS * length), np.int32)
        self.frames[:, :FRAME_FIELDS] = 0
        fields["frames"], fields["batch"], fields["waited"] = self.frames.ctypes.data, batch, 0
        fields["top"], fields["level"], fields["array_length"] = top, top + 1, length

    def roots(self) -> list[Roots]:
        roots = []
        for level in range(self.fields["level"], len(self.frames)):
            frame = self.frames[level]
            listed, results, lacking, _ = frame[FRAME_FIELDS:].reshape(frames.ARRAYS, -1)
            # The leap's own node is needed to the end.
            roots.append(Roots(level, listed[frame[TAKEN] * (level < len(self.frames) - 1) : frame[LENGTH]]))
            if frame[STAGE] != frames.NINE:
                parts = 9 if frame[STAGE] == frames.FOUR else 4
                roots += [
                    Roots(level - 2, results[: parts * frame[WIDTH]]),
                    Roots(level - 1, lacking[: frame[LACKING]]),
                ]
        return roots

    def use_tables(self, shared: bool) -> None:
        for name, table, own in zip(("nodes", "leaves"), self._store.tables, self._headers, strict=True):
            if shared:
                own[:] = table.header
                own[COUNT], own[CAPACITY], own[SHARED] = 0, 0, table.address
            self.fields[name] = own.ctypes.data if shared else table.address

    def leave_shared_tables(self) -> None:
        """What is left of its chunks becomes zeros, which nothing refers to."""
        for table, own in zip(self._store.tables, self._headers, strict=True):
            table.records(np.int64)[own[COUNT] : own[CAPACITY]] = 0
        self.use_tables(shared=False)


class Team:
    """The first worker has the leap's own node. Helpers join it when there are threads for them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._widest = min(max(store.budget >> 15, 1), node_kernels.WIDEST_BATCH)
        self._most = min(1 + store.budget // _BUDGET_FOR_A_HELPER, _MOST_WORKERS)
        self._mailboxes = aligned_array((self._most + 1) * sharing.MAILBOX_SIZE, np.int32)
        self._states = self._mailboxes[sharing.STATE :: sharing.MAILBOX_SIZE]
        self._first = Worker(store, 0, self._widest, self._mailboxes)
        self._workers, self._spans, self._marks = [self._first], np.zeros((0, 0), np.int32), 0
        self._useful = TeamSize()

    @property
    def size(self) -> int:
        return len(self._workers)

    @property
    def node(self) -> int:
        return int(self._first.frames[-1, FRAME_FIELDS])

    @property
    def stamp(self) -> int:
        return int(self._first.fields["clock"] >> self._first.fields["tick"])

    @property
    def room(self) -> int:
        """The most records that a batch of each worker adds to a table."""
        each = 9 * self._widest
        return each if self.size == 1 else (each + lookup.CHUNK) * self.size

    def roots(self) -> list[Roots]:
        return [roots for worker in self._workers for roots in worker.roots()]

    def start(self, node: int, level: int, spans: NDArray[np.int32], phase: int) -> None:
        """The node is to go as far as the last of the spans."""
        self._spans, first = spans, self._first
        first.start(level, min(max(self._store.budget // (level << 12), 1), self._widest))
        first.fields["spans"], first.fields["phase"], first.fields["level"] = spans.ctypes.data, phase, level
        frame = first.frames[level]
        frame[SPAN], frame[LENGTH], frame[FRAME_FIELDS] = len(spans) - 1, 1, node
        self._dismiss(1)

    def stop(self) -> None:
        self._first.fields["level"] = len(self._first.frames)
        self._dismiss(1)

    def carry_on(self, lookups: int, threads: int) -> int:
        """So many lookups for each thread. Returns DONE, PAUSED or NO_ROOM."""
        first, size = self._first, self._size_for(threads)
        if size < self.size:
            self._dismiss(size)
        while self.size < size:
            self._workers.append(helper := Worker(self._store, self.size, self._widest, self._mailboxes))
            helper.start(int(first.fields["top"]), int(first.fields["batch"]))
        first.fields["team"], first.fields["room"] = size, self.room
        # A list that was not collected is lost. Whoever waits for its results takes it over.
        self._states[:] = sharing.CLOSED
        statuses = [descent.descend(first.address, lookups)] if size == 1 else self._together(lookups)
        if statuses[0] == descent.DONE:
            return descent.DONE
        return descent.NO_ROOM if descent.NO_ROOM in statuses else descent.PAUSED

    def _size_for(self, threads: int) -> int:
        affordable = 1 + int(_SHARE_FOR_FRAMES * self._store.budget / self._first.frames.nbytes)
        return min(threads, self._useful.at(int(self._first.fields["clock"])), self._most, affordable)

    def _dismiss(self, staying: int) -> None:
        """With a new mark, what the others have listed counts as not listed."""
        del self._workers[staying:]
        self._marks += 1
        self._first.fields["listed"] = UNKNOWN - 1 - self._marks % _MARKS

    def _together(self, lookups: int) -> list[int]:
        start, statuses = int(self._first.fields["clock"]), [descent.PAUSED] * self.size
        started, running = time.perf_counter(), [0.0] * self.size

        def work(number: int, _: int) -> bool:
            worker, before = self._workers[number], time.thread_time()
            statuses[number] = descent.descend(worker.address, start + lookups - int(worker.fields["clock"]))
            running[number] += time.thread_time() - before
            if statuses[number] == descent.IDLE:
                return False
            self._states[0] = sharing.STOP
            return True

        for worker in self._workers:
            for name in ("spans", "phase", "listed", "room", "team", "clock"):
                worker.fields[name] = self._first.fields[name]
            worker.use_tables(shared=True)
        share_out(work, self.size, self.size)
        for worker in self._workers:
            worker.leave_shared_tables()
        done = [int(worker.fields["clock"]) - start for worker in self._workers]
        self._first.fields["clock"] = start + sum(done)
        self._useful.record(done, time.perf_counter() - started, sum(running), start + sum(done))
        return statuses
