"""The tile engine as Python sees it."""

from functools import partial
from time import perf_counter

import numpy as np

from vitalife._cells import Cells, Tree
from vitalife._cells.levels import LEAF
from vitalife._engines.codegen.backend import backend
from vitalife._engines.codegen.compiling import compiling
from vitalife._engines.codegen.native import load
from vitalife._engines.threads import in_pieces, share_out
from vitalife._engines.tiles import conversion, rounds, schedule, table, transfer
from vitalife._engines.tiles.kernels import Kernels, kernels
from vitalife._engines.tiles.layout import HEIGHT, MARGIN, STRIDE, WIDTH
from vitalife._engines.tiles.limits import tiles_can_run
from vitalife._engines.tiles.store import TileStore, tile_bytes
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._support.errors import VitaError
from vitalife._support.job import Job
from vitalife._support.memory import out_of_memory

# The visits between two looks at the clock. They are sized to take about a third of the time left.
_FEWEST_VISITS_PER_CALL, _MOST_VISITS_PER_CALL, _GATE_VISITS_PER_SECOND_LEFT = 1 << 11, 1 << 18, 6e7
# With fewer awake tiles for each thread, waiting for each other costs more than it gains.
_FEWEST_VISITS_PER_THREAD = 128
# Reading so many flags takes about as long as a visit. With fewer tiles awake, their list is faster.
_MOST_FLAGS_PER_VISIT = 256
# For each thread: fewer visits are done before it has woken up, and after more its number is reviewed.
_SHORTEST_ROUND_VISITS, _LONGEST_ROUND_VISITS = 1 << 11, 1 << 19


def load_code(state: State, job: Job) -> Kernels:
    load(
        *(schedule.advance, schedule.is_full, rounds.begin_step, rounds.work_on_round),
        *(table.mark_needed, table.sweep, table.rehash, transfer.wake_rect, *conversion.TABLE_CODE),
    )
    turn = state.generation % len(state.phases)
    phases = state.phases[turn:] + state.phases[:turn]
    return kernels(phases, state.grid.kind, job.vector_bits or backend().vector_bits())


class TileEngine:
    def __init__(self, state: State, job: Job) -> None:
        if not tiles_can_run(state):
            raise VitaError(
                f"The tile engine needs a grid with plain edges, a torus of at least {MARGIN} cells a side, "
                "and a pattern of at most 2^60 cells a side.",
                f"Die Kachel-Engine braucht ein Gitter mit einfachen Rändern, einen Torus von mindestens "
                f"{MARGIN} Zellen Seitenlänge und ein Muster von höchstens 2^60 Zellen Seitenlänge.",
            )
        self._job, self._grid, self._planes = job, state.grid, state.planes
        box = state.cells.bbox or Rect(0, 0, 0, 0)
        # Native code counts from here: the grid's corner, or a corner of the plane's own lattice of leaves.
        x, y = state.grid.clip(Rect(box.x & -LEAF, box.y & -LEAF, 0, 0))[:2]
        #: The generations beyond the last complete step.
        self._pending = 0
        #: The whole grid, under a rule that fills empty space.
        self._filled_grid = state.grid.rect if not state.phases[0].keeps_empty else None
        expected = self._expected_tiles(state.cells)
        with compiling(job):
            code = load_code(state, job)
        self._visits_per_second_left = _GATE_VISITS_PER_SECOND_LEFT / max(code.gates, 20)
        self._store = TileStore(state, job, code, 2 * expected + 256)
        self._tileset = self._store.tileset
        if self._filled_grid:
            self._add_every_tile(self._filled_grid)
        self._converter = conversion.Converter(self._store, job, x, y)
        self._converter.put(state.cells)

    def _expected_tiles(self, cells: Cells) -> int:
        """How many tiles the cells would fill if they lay close together. Far too many are refused."""
        if self._filled_grid:
            expected = (self._filled_grid.width // WIDTH + 2) * (self._filled_grid.height // HEIGHT + 2)
        elif isinstance(cells, Tree):
            expected = cells.leaf_count * LEAF * LEAF // (WIDTH * HEIGHT)
        else:
            return min(cells.population, 8 * cells.nbytes // (cells.planes * WIDTH * HEIGHT))
        if expected * tile_bytes(self._planes) > self._job.memory_cap:
            raise out_of_memory(self._job.memory_cap)
        return expected

    def _add_every_tile(self, rect: Rect) -> None:
        """Under B0 an empty tile does not stay empty, so all of them exist for good."""
        first = 0 if self._grid.kind == "torus" else -1
        transfer.wake_rect(self._tileset, first, -(-rect.width // WIDTH), -(-rect.height // HEIGHT))
        self._tileset["sweep_at"] = np.iinfo(np.int64).max

    def advance(self, generations: int, seconds: float) -> int:
        tileset, deadline = self._tileset, perf_counter() + seconds
        wanted, rest = divmod(self._pending + generations, STRIDE)
        done = 0
        while done < wanted:
            if not tileset["awake_count"]:
                # Everything repeats after two steps.
                tileset["side"] ^= (wanted - done) & 1
                break
            if schedule.is_full(tileset):
                if done:
                    return self._moved(done, 0)
                self._store.grow()
            if tileset["steps_left"] or self._begin_round(wanted - done):
                done += self._work_on_round(wanted - done, deadline)
            else:
                steps = min(wanted - done, _MOST_VISITS_PER_CALL)
                done += schedule.advance(tileset, steps, self._budget(deadline))
            if done < wanted and perf_counter() >= deadline:
                return self._moved(done, 0) if done else 0
        return self._moved(wanted, rest)

    def _begin_round(self, steps: int) -> bool:
        """If enough tiles are awake for that."""
        tileset, awake = self._tileset, int(self._tileset["awake_count"])
        threads = min(awake // _FEWEST_VISITS_PER_THREAD, steps * awake // _SHORTEST_ROUND_VISITS)
        if not threads or tileset["visited"] or awake * _MOST_FLAGS_PER_VISIT < tileset["used"]:
            return False
        if tileset["count"] >= tileset["sweep_at"]:
            used = int(tileset["used"])
            in_pieces(partial(table.mark_needed, tileset), used, self._store.threads_for(used))
            table.sweep(tileset)
        threads = min(threads, self._store.threads)
        tileset["queues"], tileset["steps_left"] = threads, 1 + threads * _LONGEST_ROUND_VISITS // awake
        tileset["fewest_visits"] = awake // 4 + 1
        rounds.begin_step(tileset, awake)
        return True

    def _work_on_round(self, steps: int, deadline: float) -> int:
        """Until it ends, but for no more steps than these and no longer than that. Returns the steps done."""
        tileset, threads = self._tileset, int(self._tileset["queues"])
        tileset["steps_left"], tileset["steps_done"] = min(steps, int(tileset["steps_left"])), 0

        def work(queue: int, _: int) -> bool:
            while (outcome := rounds.work_on_round(tileset, queue, self._budget(deadline))) != rounds.ENDED:
                if perf_counter() >= deadline:
                    break
                if outcome == rounds.HELD_UP:
                    return False
            return True

        share_out(work, threads, threads)
        return int(tileset["steps_done"])

    def _budget(self, deadline: float) -> int:
        visits = (deadline - perf_counter()) * self._visits_per_second_left
        return int(min(max(visits, _FEWEST_VISITS_PER_CALL), _MOST_VISITS_PER_CALL))

    def _moved(self, steps: int, pending: int) -> int:
        generations, self._pending = steps * STRIDE + pending - self._pending, pending
        return generations

    def cells(self) -> Cells:
        return self._converter.take(self._pending, self._grid, self._filled_grid is not None)
