"""Larger than Life against Golly, and its cost per cell at two ranges."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import vitalife as vl
from benchmarks import golly
from benchmarks.harness import Row, Sample, Setup, alternate, in_fresh_process, measured
from vitalife._engines import evolve
from vitalife._model.random_fields import random_state
from vitalife._model.state import State
from vitalife._rules import parse_rule
from vitalife._support.job import Job

#: Names as in Golly 5.1, and generations. The ranges are 2, 5, 7, 10, 100 and 500.
CASES = (
    ("crystal-chaos", 1000),
    ("gun-collection", 1000),
    ("waffle", 600),
    ("modern-art", 100),
    ("r100-alien-bug", 1000),
    ("r500-alien-bug", 100),
)
SIDE, GENERATIONS = 4096, 50
#: The letters after N: squares, diamonds and hexagons.
NEIGHBOURHOODS = "MNH"


def _timed(start: State, generations: int) -> Sample:
    evolve(start, 1, Job(engine="sums"))
    return measured(lambda: evolve(start, generations, Job(threads=1)).cells.population, int)


def ours(path: str, generations: int) -> Sample:
    return _timed(vl.load(path)._state, generations)


def full_torus(radius: int, letter: str) -> State:
    """No cell dies under this rule, so none of the torus is ever skipped."""
    most = len(parse_rule(f"R{radius},C0,S,B,N{letter}").rule.neighbours)
    rule = f"R{radius},C0,S0-{most},B{most // 2}-{most - 1},N{letter}"
    return random_state(f"torus:{SIDE}x{SIDE}", 0.5, "range", rule=rule)


def at_range(radius: int, letter: str) -> Sample:
    return replace(_timed(full_torus(radius, letter), GENERATIONS), result=None)


def _find(setup: Setup, name: str) -> Path | None:
    """Golly 3.3 writes `ModernArt.mcl` where 5.1 has `modern-art.rle`."""
    files = (setup.patterns / "Larger-than-Life").iterdir()
    return next((file for file in files if re.fullmatch(name.replace("-", "-?"), file.stem, re.I)), None)


def run(setup: Setup) -> Iterator[Row]:
    for pattern, generations in CASES:
        if setup.wants(name := f"{pattern}, {generations:,} generations") and (path := _find(setup, pattern)):
            peers = golly.contenders(setup, "Larger than Life", path, generations)
            yield alternate(
                name, {"VITA": partial(in_fresh_process, ours, path, generations), **peers}, setup.rounds
            )
    for letter in NEIGHBOURHOODS:
        if setup.wants(name := f"cost per cell, N{letter} on a {SIDE}x{SIDE} torus"):
            ranges = {f"VITA, range {r}": partial(in_fresh_process, at_range, r, letter) for r in (100, 5)}
            yield alternate(name, ranges, setup.rounds)
