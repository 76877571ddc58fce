"""Stacks of small tori against NumPy and JAX, and a few cells against a set, on one core with conversion."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from benchmarks.harness import Row, Sample, Setup, alternate, in_fresh_process, measured

WORLDS, CALLS = 10_000, 10_000
GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]


def rolled(cells: Any, arrays: Any = np) -> Any:
    """Four rolls, which is twice as fast as the usual eight."""
    rows = cells + arrays.roll(cells, 1, -1) + arrays.roll(cells, -1, -1)
    window = rows + arrays.roll(rows, 1, -2) + arrays.roll(rows, -1, -2)
    return ((window == 3) | ((window == 4) & (cells == 1))).astype(cells.dtype)


def timed(work: Callable[[Any], Any], width: int, height: int, threads: int = 1) -> Sample:
    """The best of three, after a first call that may compile."""
    cells = (np.random.default_rng(1).random((WORLDS, height, width), np.float32) < 0.35).view(np.uint8)
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:threads])
    work(cells)
    samples = [measured(lambda: work(cells), lambda result: int(result.sum())) for _ in range(3)]
    return min(samples, key=lambda sample: sample.seconds)


def ours(width: int, height: int, generations: int, threads: int = 1) -> Sample:
    import vitalife as vl

    return timed(lambda cells: vl.evolve(cells, generations, threads=threads), width, height, threads)


def with_numpy(width: int, height: int, generations: int) -> Sample:
    def work(cells: Any) -> Any:
        for _ in range(generations):
            cells = rolled(cells)
        return cells

    return timed(work, width, height)


def with_jax(width: int, height: int, generations: int) -> Sample:
    # Before the import, since JAX's threads inherit it.
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    import jax

    step = jax.jit(lambda cells: jax.lax.fori_loop(0, generations, lambda _, a: rolled(a, jax.numpy), cells))
    return timed(lambda cells: np.asarray(step(cells)), width, height)


def two_gliders(distance: int) -> list[tuple[int, int]]:
    """They fly apart."""
    return [(-x, y) for x, y in GLIDER] + [(x + distance, y) for x, y in GLIDER]


def steps_of_a_world(distance: int) -> Sample:
    import vitalife as vl

    def work() -> int:
        world = start
        for _ in range(CALLS):
            world = world.step()
        return int(world.cells().sum())

    start = vl.World.from_cells(two_gliders(distance))
    return measured(work, int)


def steps_of_a_set(distance: int) -> Sample:
    def work() -> int:
        cells = set(two_gliders(distance))
        for _ in range(CALLS):
            counts = Counter(
                (x + i, y + j) for x, y in cells for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j
            )
            cells = {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in cells)}
        return sum(map(sum, cells))

    return measured(work, int)


def run(setup: Setup) -> Iterator[Row]:
    for width, height in ((32, 32), (31, 33)):
        for generations in (1, 100):
            sizes = width, height, generations
            if setup.wants(name := f"{WORLDS:,} tori of {width}x{height}, {generations} generations"):
                contenders: dict[str, Callable[[], Sample]] = {
                    "VITA": partial(in_fresh_process, ours, *sizes),
                    "np.roll": partial(in_fresh_process, with_numpy, *sizes),
                }
                if setup.jax:
                    contenders["JAX"] = partial(in_fresh_process, with_jax, *sizes, python=setup.jax)
                yield alternate(name, contenders, setup.rounds)
    if setup.wants(name := f"{WORLDS:,} tori of 32x32, 1,000 generations, two threads"):
        threads = {f"VITA on {n}": partial(in_fresh_process, ours, 32, 32, 1000, n) for n in (2, 1)}
        yield alternate(name, threads, setup.rounds)
    for distance in (10, 10_000):
        if setup.wants(name := f"step() on two gliders, {distance:,} cells apart"):
            steppers = {"VITA": steps_of_a_world, "a set": steps_of_a_set}
            yield alternate(
                name,
                {who: partial(in_fresh_process, how, distance) for who, how in steppers.items()},
                setup.rounds,
            )
