"""Stacks of small tori against NumPy and JAX, and a few cells against a set, on one core with conversion."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from benchmarks.harness import Row, Sample, Setup, alternate, in_fresh_process, measured
from benchmarks.serial_share import two_threads_against_one, with_serial_seconds

WORLDS, CALLS = 10_000, 10_000
GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]


def rolled(cells: Any, arrays: Any = np) -> Any:
    """Four rolls, which is twice as fast as the usual eight."""
    rows = cells + arrays.roll(cells, 1, -1) + arrays.roll(cells, -1, -1)
    window = rows + arrays.roll(rows, 1, -2) + arrays.roll(rows, -1, -2)
    return ((window == 3) | ((window == 4) & (cells == 1))).astype(cells.dtype)


def random_stack(width: int, height: int) -> Any:
    return (np.random.default_rng(1).random((WORLDS, height, width), np.float32) < 0.35).view(np.uint8)


def timed(work: Callable[[Any], Any], width: int, height: int) -> Sample:
    """The best of three, after a first call that may compile."""
    cells = random_stack(width, height)
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    work(cells)
    samples = [measured(lambda: work(cells), lambda result: int(result.sum())) for _ in range(3)]
    return min(samples, key=lambda sample: sample.seconds)


def ours(width: int, height: int, generations: int) -> Sample:
    import vitalife as vl

    return timed(lambda cells: vl.evolve(cells, generations, threads=1), width, height)


def ours_on_threads(width: int, height: int, generations: int, threads: int) -> Sample:
    import vitalife as vl
    from vitalife._engines.codegen.backend import backend
    from vitalife._engines.stacks.kernel import kernel_for
    from vitalife._rules import LIFE

    work = partial(vl.evolve, random_stack(width, height), generations, threads=threads)
    work()
    kernel = kernel_for(LIFE, True, backend().vector_bits())
    return with_serial_seconds(partial(measured, work, lambda result: int(result.sum())), [(kernel, "run")])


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
    if setup.wants(name := f"{WORLDS:,} tori of 32x32, 5,000 generations, two threads"):
        yield two_threads_against_one(name, setup.rounds, ours_on_threads, 32, 32, 5000)
    for distance in (10, 10_000):
        if setup.wants(name := f"step() on two gliders, {distance:,} cells apart"):
            steppers = {"VITA": steps_of_a_world, "a set": steps_of_a_set}
            yield alternate(
                name,
                {who: partial(in_fresh_process, how, distance) for who, how in steppers.items()},
                setup.rounds,
            )
