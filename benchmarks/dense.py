"""Dense soups on a torus: against rokicki/lifealg, on two threads, and the memory at 65,536 x 65,536."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.engines import side_by_side
from benchmarks.harness import Row, Sample, Setup, alternate, in_fresh_process, measured, run_process
from benchmarks.serial_share import two_threads_against_one, with_serial_seconds
from vitalife import _formats
from vitalife._cells import Bitmap
from vitalife._engines import evolve
from vitalife._geometry.grid import Grid
from vitalife._geometry.rect import Rect
from vitalife._model.random_fields import random_cells, random_state
from vitalife._model.state import State
from vitalife._support.job import Job

DENSITY, GENERATIONS = 0.37, 1000
SIZES = ((512, 512), (1000, 1000), (2048, 2048), (3001, 2003), (8192, 8192))
#: Ten times the area of 2048 x 2048 and of 8192 x 8192.
LARGER_SIDES = (6476, 25905)
VARIANTS = ("avx2", "avx22", "avx23")
HUGE_SIDE, HUGE_GENERATIONS = 65536, 32


def soup(width: int, height: int) -> Bitmap:
    """With an empty first and last row, which lifealg does not compute."""
    return random_cells(Rect(-(width // 2), 1 - height // 2, width, height - 2), DENSITY, "dense")


def timed(state: State, generations: int, threads: int) -> Sample:
    """A default run after the rule's kernel has been compiled."""
    warm_up = random_state(
        "torus:512x512" if state.grid.plain else "sphere:512", rule=state.rule, colours=state.colours
    )
    for engine in ("dense", None):
        evolve(warm_up, 200, Job(threads, engine=engine))
    work = partial(evolve, state, generations, Job(threads))
    measure = partial(measured, work, lambda later: later.cells.population)
    return with_serial_seconds(measure, side_by_side(state)) if threads > 1 else measure()


def ours(width: int, height: int, threads: int, generations: int = GENERATIONS) -> Sample:
    grid = Grid("torus", width, height)
    assert grid.rect is not None
    return timed(State(Bitmap.of(soup(width, height), grid.rect), grid=grid), generations, threads)


def populations_in_lifealg_box(width: int, height: int) -> set[int]:
    """lifealg has walls and rounds the width up to its vectors; some variants round the rows up to pairs.

    Our engine must agree with it there.
    """
    cells, populations = soup(width, height), set()
    for rows in {height - 2, height - 2 + height % 2}:
        grid = Grid("box", -(-width // 256) * 256, rows)
        assert grid.rect is not None
        placed = cells.shifted(grid.rect.x - cells.x, grid.rect.y - cells.y)
        populations.add(evolve(State(placed, grid=grid), GENERATIONS).cells.population)
    return populations


def lifealg(program: Path, variant: str, size: tuple[int, int], path: Path, expected: set[int]) -> Sample:
    options = ["-w", size[0], "-h", size[1], "-m", GENERATIONS, "-i", GENERATIONS, "-f", path]
    finished = run_process([program, *options, variant])
    ((population, seconds),) = re.findall(r"Final pop is (\d+) time (\S+)", finished.output)
    if int(population) not in expected:
        raise SystemExit(f"lifealg {variant} ends with {population} cells, we with {expected}")
    return Sample(float(seconds), None, finished.peak_memory, finished.seconds)


def against_lifealg(setup: Setup, name: str, width: int, height: int) -> Row:
    contenders = {"VITA": partial(in_fresh_process, ours, width, height, 1)}
    if setup.lifealg:
        path = setup.scratch / "dense.rle"
        path.write_text(_formats.rle_text(State(soup(width, height))))
        peer = partial(lifealg, setup.lifealg, size=(width, height), path=path)
        expected = populations_in_lifealg_box(width, height)
        contenders |= {
            f"lifealg {variant}": partial(peer, variant, expected=expected) for variant in VARIANTS
        }
    return with_rate(alternate(name, contenders, setup.rounds), width * height * GENERATIONS)


def with_rate(row: Row, updates: int) -> Row:
    return Row(row.name, row.samples, f"{updates / row.ours.seconds / 1e9:.1f} x 10^9 cell updates a second")


def run(setup: Setup) -> Iterator[Row]:
    for width, height in SIZES:
        if setup.wants(name := f"{width}x{height}, one thread"):
            yield against_lifealg(setup, name, width, height)
    for width, height in SIZES[2:]:
        if setup.wants(name := f"{width}x{height}, two threads"):
            yield two_threads_against_one(name, setup.rounds, ours, width, height)
    for side in LARGER_SIDES:
        if setup.wants(name := f"{side}x{side}, ten times the area"):
            contenders = {"VITA": partial(in_fresh_process, ours, side, side, 1)}
            yield with_rate(alternate(name, contenders, 1 + setup.rounds // 4), side * side * GENERATIONS)
    if setup.wants(name := f"{HUGE_SIDE}x{HUGE_SIDE}, memory"):
        sample = in_fresh_process(ours, HUGE_SIDE, HUGE_SIDE, 2, HUGE_GENERATIONS)
        bits = 1 + 8 * (sample.memory or 0) / HUGE_SIDE**2
        yield Row(name, {"VITA": sample}, f"{bits:.2f} bits per cell, the start and the result included")
