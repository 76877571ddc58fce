"""One thread's part of a search: a range of soups in, a tally out."""

import threading

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import States
from vitalife._engines import evolve
from vitalife._engines.choice.background import loading_steps
from vitalife._engines.codegen.backend import require_backend
from vitalife._engines.codegen.compiling import compiling
from vitalife._engines.codegen.native import load
from vitalife._formats.soups import SYMMETRIES
from vitalife._geometry.rect import Rect
from vitalife._rules import Rule
from vitalife._search import field_access, soup_loop
from vitalife._search.digests import hash_texts
from vitalife._search.field import GENERATION_LIMIT, HEIGHT, MOST_STRANGERS, STRIP, WIDTH, extra_planes
from vitalife._search.field_access import Field
from vitalife._search.hard_soups import count_hard_soup, count_unfinished_soup, side_job
from vitalife._search.kernel import kernels
from vitalife._search.shape_cache import ShapeCache
from vitalife._search.shapes import number_of
from vitalife._search.soup_loop import HARD, MET_NEW_SHAPE, UNFINISHED
from vitalife._search.tally import CANDIDATES, EXPLODED, SAMPLES, Plan, Tally
from vitalife._support.job import DEFAULT_JOB, Job
from vitalife._support.steps import Steps
from vitalife._support.text import Text

#: What a worker needs, a hard soup included.
WORKER_BYTES = 32 << 20
_CELLS_AT_ONCE = 3_000_000
_LOG_LENGTH = 1 << 19
_local = threading.local()

Numbers = NDArray[np.int64]


def tally_soups(plan: Plan, soups: range, job: Job = DEFAULT_JOB) -> Tally:
    worker, tally = worker_for(plan.rule), Tally(len(soups))
    at_once = _CELLS_AT_ONCE // (SYMMETRIES[plan.symmetry].width * SYMMETRIES[plan.symmetry].height)
    for start in range(0, len(soups), at_once):
        worker.run(plan, soups[start : start + at_once], tally, job)
    return tally


def worker_for(rule: Rule) -> "Worker":
    """Each thread keeps its worker, and with it the shapes that it has learnt."""
    if getattr(_local, "rule", None) != rule:
        _local.worker, _local.rule = Worker(rule), rule
    worker: Worker = _local.worker
    return worker


def prepare(plan: Plan, job: Job) -> None:
    """Compile all that a worker needs, or refuse if there is no compiler."""
    with compiling(job):
        require_backend(Text("The soup search", "Die Suppensuche"))
        load(soup_loop.run_soups, soup_loop.add_up, number_of, hash_texts)
        load(field_access.list_cells, field_access.place_cells, field_access.add_up_cells)
        kernels(plan.rule)
        evolve(plan.state(0), 1, side_job(job))


def preparing_steps(plan: Plan, job: Job) -> Steps[None]:
    """Like `prepare`, but in the background where the host wants that."""
    yield from loading_steps(lambda: prepare(plan, DEFAULT_JOB), job)
    prepare(plan, job)


class Worker:
    def __init__(self, rule: Rule) -> None:
        self._rule, self.field, self._shapes = rule, Field(rule), ShapeCache(rule)
        self._log = np.empty(_LOG_LENGTH, np.int16)

    def run(self, plan: Plan, soups: range, tally: Tally, job: Job) -> None:
        numbers = np.arange(soups.start, soups.stop, dtype=np.int64)
        keys = self._keys(plan.cells(numbers))
        while len(keys):
            verdicts = self._run_natively(plan, keys, numbers, tally, job)
            if not len(verdicts):
                self._shapes = ShapeCache(self._rule)
            again = self._take_in(plan, numbers[: len(verdicts)], verdicts, tally, job)
            remaining = np.concatenate([again, np.arange(len(verdicts), len(keys))])
            keys, numbers = keys[remaining], numbers[remaining]

    def _keys(self, cells: States) -> Numbers:
        count, height, width = cells.shape
        planes = extra_planes(self._rule)
        # A soup's envelope is never read, so without planes after it, it is left out.
        keys = np.zeros((count, 2 + (2 + planes if planes else 1) * height), np.int64)
        # Packing all at once is several times as fast as row by row.
        size = next(size for size in (2, 4, 8) if width <= 8 * size)
        padded = cells if width == 8 * size else np.pad(cells, ((0, 0), (0, 0), (0, 8 * size - width)))
        rows = np.packbits(padded, bitorder="little").view(f"<u{size}").reshape(count, height)
        keys[:, :2], keys[:, 2 : 2 + height] = (width, height), rows
        if planes:
            keys[:, 2 + 2 * height : 2 + 3 * height] = rows
        return keys

    def _run_natively(self, plan: Plan, keys: Numbers, soups: Numbers, tally: Tally, job: Job) -> Numbers:
        """The verdicts on as many soups as the log and the table have room for.

        Those that are unfinished are counted here, while they are still in the field.
        """
        verdicts, done = np.empty((len(keys), soup_loop.VERDICT_COLUMNS), np.int64), 0
        while done < len(keys):
            job.check()
            logged = int(verdicts[done - 1, 2]) if done else 0
            count = self._run_soups(keys[done:], verdicts[done:], logged, GENERATION_LIMIT)
            if not count:
                break
            done += count
            if self._met_new_ship():
                done -= 1
            elif verdicts[done - 1, 0] == UNFINISHED:
                cells, generation = self._cells_in_field(keys[done - 1]), int(verdicts[done - 1, 1])
                count_unfinished_soup(cells, generation, self.field, int(soups[done - 1]), tally, job)
        return verdicts[:done]

    def run_alone(self, plan: Plan, soup: int, limit: int = GENERATION_LIMIT) -> int | None:
        """Leave one soup in the field. Returns the generation by which it had settled, if it has."""
        keys = self._keys(plan.cells(np.array([soup], np.int64)))
        verdicts = np.empty((1, soup_loop.VERDICT_COLUMNS), np.int64)
        while True:
            if not self._run_soups(keys, verdicts, 0, limit):
                self._shapes = ShapeCache(self._rule)
            elif not self._met_new_ship():
                return int(verdicts[0, 1]) if verdicts[0, 0] == soup_loop.SETTLED else None

    def _run_soups(self, keys: Numbers, verdicts: Numbers, logged: int, limit: int) -> int:
        return soup_loop.run_soups(
            self.field.record, self._shapes.table, keys, verdicts, self._log, logged, limit
        )

    def _met_new_ship(self) -> bool:
        """Had it been known, it would have been lifted. The soup must run again, or that would show."""
        strangers = self.field.strangers()
        return sum(map(self._shapes.learn_course, strangers)) > 0 or len(strangers) == MOST_STRANGERS

    def ship_motions(self) -> set[tuple[int, int, int]]:
        """The periods and shifts of the lifted ships."""
        return {self._shapes.motion(shape) for shape, _, _ in self.field.ships()}

    def cells_with_ships(self, within: Rect | None = None) -> Numbers:
        """x, y and state of all cells, but without lifted ships whose corner is not in the box."""
        ships = [
            np.add(self._shapes.cell_list(shape), (x, y, 0))
            for shape, x, y in self.field.ships()
            if within is None or within.covers(Rect(x, y, 1, 1))
        ]
        return np.concatenate([self.field.cell_list(), *ships])

    def _cells_in_field(self, key: Numbers) -> Numbers:
        """x, y and state, with the soup's corner at the origin, as on the plane."""
        cells = self.cells_with_ships()
        cells[:, :2] -= WIDTH // 2 + (STRIP - key[0]) // 2, HEIGHT // 2 - key[1] // 2
        return cells

    def _take_in(self, plan: Plan, soups: Numbers, verdicts: Numbers, tally: Tally, job: Job) -> Numbers:
        """Add the verdicts and the log to the tally. Returns the indices of the soups that must run again."""
        fates, generations, ends = verdicts.T
        dependent = self._shapes.table["dependent"]
        found = self._added_up(soups, verdicts)
        if failed := [shape for shape in found if self._shapes.codes(shape) is None]:
            origins = np.repeat(np.arange(len(ends)), np.diff(ends, prepend=0))
            for shape in failed:
                # A shape known to be dependent is logged only if it is a whole cluster.
                fates[origins[self._log[: len(origins)] == shape]] = (
                    HARD if dependent[shape] else MET_NEW_SHAPE
                )
                dependent[shape] = True
            found = self._added_up(soups, verdicts)
        for shape, (times, listed, *samples) in found.items():
            for code in self._shapes.codes(shape) or ():
                tally.count(code, times, samples[:listed])
        settled = fates == soup_loop.SETTLED
        latest = np.lexsort((soups[settled], -generations[settled]))[:CANDIDATES]
        tally.rank(zip(generations[settled][latest].tolist(), soups[settled][latest].tolist(), strict=True))
        if exploded := soups[fates == soup_loop.EXPLODED].tolist():
            tally.count(EXPLODED, len(exploded), exploded)
        for soup, generation in np.column_stack([soups, generations])[fates == HARD].tolist():
            count_hard_soup(evolve(plan.state(soup), generation, side_job(job)), soup, tally, job)
        return np.flatnonzero(fates == MET_NEW_SHAPE)

    def _added_up(self, soups: Numbers, verdicts: Numbers) -> dict[int, list[int]]:
        """For each shape that settled soups have left: its row as `add_up` fills it."""
        sums = np.zeros((self._shapes.table["count"], 2 + SAMPLES), np.int64)
        soup_loop.add_up(soups, verdicts, self._log, sums)
        met = np.flatnonzero(sums[:, 0])
        return dict(zip(met.tolist(), sums[met].tolist(), strict=True))
