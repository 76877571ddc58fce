"""Soups on the infinite plane against QuickLife. Our time and memory include handing the cells back."""

from collections.abc import Iterator
from functools import partial

from benchmarks import golly
from benchmarks.engines import side_by_side, warm_up
from benchmarks.harness import Row, Sample, Setup, alternate, in_fresh_process, measured
from benchmarks.serial_share import two_threads_against_one, with_serial_seconds
from vitalife import _formats
from vitalife._engines import evolve
from vitalife._geometry.rect import Rect
from vitalife._model.random_fields import random_cells
from vitalife._model.state import State
from vitalife._support.job import Job

DENSITY, GENERATIONS = 0.37, 10_000
#: The second has ten times the area of the first.
SIDES = (2048, 6476)


def soup(side: int) -> State:
    return State(random_cells(Rect(0, 0, side, side), DENSITY, "plane"))


def ours(side: int, threads: int) -> Sample:
    warm_up(soup(16))
    start = soup(side)
    measure = partial(measured, lambda: evolve(start, GENERATIONS, Job(threads)).cells.population, int)
    return with_serial_seconds(measure, side_by_side(start))


def run(setup: Setup) -> Iterator[Row]:
    for side in SIDES:
        name = f"{side}x{side} soup, {GENERATIONS:,} generations"
        if setup.wants(name):
            path = setup.scratch / f"plane-{side}.rle"
            path.write_text(_formats.rle_text(soup(side)))
            peers = golly.contenders(setup, "QuickLife", path, GENERATIONS)
            yield alternate(name, {"VITA": partial(in_fresh_process, ours, side, 1), **peers}, setup.rounds)
    name = f"two threads on the {SIDES[-1]}x{SIDES[-1]} soup"
    if setup.wants(name):
        yield two_threads_against_one(name, setup.rounds, ours, SIDES[-1])
