"""What small jobs cost: whole processes against `import numpy`, single steps against `np.roll`."""

import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import vitalife as vl
from benchmarks.harness import Row, Sample, Setup, alternate, in_fresh_process, measured, run_process

VITA = Path(sys.executable).with_name("vita")
CALLS = 10_000
#: Commands that need machine code: for the dense engine alone, and with Numba's for trees and tables.
COMPILING = (
    "run --random 0.37 --grid torus:2048x2048 -n 1000",
    "run gosper-gun -n 1e12",
    "search --soups 1000 --seed k_vita",
)


def whole_process(command: list[object], cold: bool = False) -> Sample:
    with tempfile.TemporaryDirectory() as empty:
        finished = run_process(command, {"NUMBA_CACHE_DIR": empty} if cold else None)
    return Sample(finished.seconds, memory=finished.peak_memory)


def small_soup() -> "vl.World":
    return vl.World.random(grid="torus:64x64", density=0.37, seed=1)


def single_steps() -> Sample:
    def work() -> int:
        world = start
        for _ in range(CALLS):
            world = world.step(1)
        return world.population

    start = small_soup()
    return measured(work, int)


def rolled_steps() -> Sample:
    def work() -> int:
        cells: Any = start
        for _ in range(CALLS):
            around = sum(np.roll(cells, (i, j), (0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j)
            cells = (around == 3) | (cells & (around == 2))
        return int(cells.sum())

    start = small_soup().to_array()
    return measured(work, int)


def run(setup: Setup) -> Iterator[Row]:
    numpy = partial(whole_process, [sys.executable, "-c", "import numpy"])
    for arguments in ("--help", "run glider"):
        if setup.wants(name := f"vita {arguments}"):
            contenders = {"VITA": partial(whole_process, [VITA, *arguments.split()]), "import numpy": numpy}
            yield alternate(name, contenders, 4 * setup.rounds)
    if setup.wants(name := f"{CALLS:,} calls of step(1) on a 64x64 torus"):
        steppers = {"VITA": single_steps, "np.roll": rolled_steps}
        yield alternate(
            name, {who: partial(in_fresh_process, how) for who, how in steppers.items()}, setup.rounds
        )
    for arguments in COMPILING:
        for cache, rounds in (("warm", setup.rounds), ("cold", 1)):
            if setup.wants(name := f"vita {arguments}, {cache} cache"):
                process = partial(whole_process, [VITA, *arguments.split()], cache == "cold")
                yield alternate(name, {"VITA": process}, rounds)
