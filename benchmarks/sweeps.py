"""`vita sweep` on two cores against one."""

import os
from collections.abc import Iterator
from functools import partial
from unittest.mock import patch

from benchmarks import avx2
from benchmarks.harness import Row, Sample, Setup, measured
from benchmarks.serial_share import two_threads_against_one, with_serial_seconds
from vitalife._lessons.sweeps.plan import planned
from vitalife._lessons.sweeps.processes import Helper, run_sweep
from vitalife._rules import LIFE, parse_rule
from vitalife._support.job import Job

#: The grid, the repeats for each of nine densities, and the limit on generations.
SWEEPS = [("torus:40x40", 200, 1000), ("torus:200x200", 30, 20_000)]


def ours(grid: str, repeats: int, generations: int, threads: int) -> Sample:
    plan = planned(parse_rule(LIFE), grid, None, None, repeats, "1", generations)
    work = partial(run_sweep, plan, Job(threads))
    measure = partial(measured, work, lambda sweep: [row.lifetime for row in sweep.rows])
    return with_serial_seconds(measure, [(Helper, "run")])


def run(setup: Setup) -> Iterator[Row]:
    for grid, repeats, generations in SWEEPS:
        if setup.wants(name := f"a sweep of {9 * repeats:,} runs on {grid}, two cores"):
            # Helpers cannot be held to AVX2, so the single process must not be either.
            with patch.dict(os.environ, {avx2.VARIABLE: ""}):
                row = two_threads_against_one(name, setup.rounds, ours, grid, repeats, generations)
            yield row
