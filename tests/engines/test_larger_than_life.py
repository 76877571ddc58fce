"""Larger than Life on every engine that runs it, against the naive twin and against Golly."""

import csv
import random
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path

import numpy as np
import pytest

import vitalife as vl
from tests import reference
from tests.formats.support import SUFFIXES, at_origin, opened, written
from tests.reference import as_dict
from tests.rules.naive_larger_than_life import LETTERS, random_text
from tests.tools import bgolly, golly_patterns
from vitalife._analysis.outcome.walls import wall_has_acted
from vitalife._cells import Bitmap, combine, same
from vitalife._engines import Run, evolve
from vitalife._engines.sums import engine, islands
from vitalife._engines.sums.engine import SumsEngine
from vitalife._geometry.grid import INFINITE
from vitalife._geometry.grid_text import parse_suffix
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._rules import parse_rule
from vitalife._support.errors import VitaError
from vitalife._support.job import Job

JOBS = [Job(engine="arrays"), Job(engine="sums")]


def soup(chance, text, grid=INFINITE, side=8):
    """Random cells on a finite grid's whole extent, and on up to `side` cells of an infinite one."""
    rule = parse_rule(text).rule
    rect = grid.clip(Rect(chance.randint(-70, 70), chance.randint(-70, 70), side, side))
    numbers = np.random.default_rng(chance.getrandbits(32))
    states = numbers.choice([0, 0, 0, 1, 1, rule.states - 1], (rect.height, rect.width)).astype(np.uint8)
    return State(Bitmap.from_states(states, rect.x, rect.y), rule, grid, chance.randint(0, 1))


def random_grid(chance, suffix, longest):
    width, height = chance.randint(1, longest), chance.randint(1, longest)
    return parse_suffix(suffix.format(w=width, h=height, by=chance.randint(-longest, longest)))


@pytest.mark.parametrize("letter", LETTERS)
def test_all_engines_agree_with_the_naive_twin(letter):
    chance = random.Random(letter)
    text = random_text(chance, letter, 1 if letter == "L" else 2, b0=letter in "NXG")
    for suffix in chance.sample(SUFFIXES, 6):
        start = soup(chance, text, random_grid(chance, suffix, 7), side=4)
        expected = reference.evolve(start, 2)
        for job in JOBS:
            assert as_dict(evolve(start, 2, job).cells) == expected, (text, start.grid, job.engine)


@pytest.mark.parametrize("letter", LETTERS)
def test_the_kernel_agrees_with_numpy_at_wider_ranges(letter):
    """Also on grids smaller than the range, and with cells that meet the edges only later."""
    chance = random.Random(f"wide {letter}")
    radius = {"W": 6, "@": 9, "G": 17}.get(letter) or chance.choice([5, 11, 23])
    text, job = (
        random_text(chance, letter, radius),
        Job(engine="sums", vector_bits=chance.choice([128, 256, 512])),
    )
    for suffix in SUFFIXES:
        start = soup(chance, text, random_grid(chance, suffix, chance.choice([9, 150])), side=3 * radius)
        if chance.random() < 0.5:
            start = replace(start, cells=start.cells.cropped(Rect(-radius, -radius, 3 * radius, 3 * radius)))
        fast, slow = Run(start, job), Run(start, JOBS[0])
        for generations in (1, 1, 3):
            fast.advance(generations)
            slow.advance(generations)
            assert same(fast.state.cells, slow.state.cells), (text, start.grid)


def test_sums_beyond_16_bits():
    start = soup(random.Random(1), "R200,C0,S70000-80400,B80300-90000", parse_suffix("T340,310"))
    later = evolve(start, 1, JOBS[1]).cells
    assert 0 < later.population < 340 * 310
    assert same(later, evolve(start, 1, JOBS[0]).cells)


def bug(x=0, y=0, turns=0):
    """A spaceship of Bosco's rule."""
    return vl.pattern("bug").rotate(90 * turns).shift(x, y)._state.cells


BUGS = parse_rule("Bugs").rule


@pytest.mark.parametrize("suffix", [*SUFFIXES[2:6], "T{w},{h}", "K{w}*,{h}", "S{w}", ""])
def test_islands_meet_part_and_cross_edges(suffix, monkeypatch):
    monkeypatch.setattr(islands, "_CELLS_PER_VISIT", 0)
    monkeypatch.setattr(islands, "_SPREAD_PER_ROUND", 10)
    monkeypatch.setattr(engine, "_LEAST_SPARE", 8)
    grid, cells = parse_suffix(suffix.format(w=90, h=80)), bug()
    for turns, (x, y) in enumerate([(0, 130), (-130, 3), (4, -130), (130, 20), (0, -30), (30, 0)]):
        other = bug(x, y, turns)
        cells = combine(cells, other, "or") if grid.clip(other.bbox).covers(other.bbox) else cells
    start = State(cells, BUGS, grid)
    assert same(evolve(start, 200, JOBS[1]).cells, evolve(start, 200, JOBS[0]).cells)


def test_empty_space_costs_nothing():
    far = 10**30
    sums = SumsEngine(State(combine(bug(), bug(far, -far, 1), "or"), BUGS), Job(memory=2_000_000))
    assert sums.advance(6000, 60) == 6000
    alone = [evolve(State(cells, BUGS), 6000, JOBS[1]).cells for cells in (bug(), bug(far, -far, 1))]
    assert same(sums.cells(), combine(*alone, "or"))
    # Two that part are split before their common box outgrows the memory.
    parting = State(combine(bug(), bug(40, 40, 1), "or"), BUGS)
    assert evolve(parting, 12_000, Job(engine="sums", memory=8_000_000)).cells.bbox.area > 10**8


def test_many_islands():
    places = [(1000 * i, 700 * (i * i % 5)) for i in range(12)] + [(10**25, 0)]
    start, later = (
        reduce(partial(combine, how="or"), (bug(x, y + dy) for x, y in places)) for dy in (0, -500)
    )
    assert same(evolve(State(start, BUGS), 600, JOBS[1]).cells, later)


def test_growth_beyond_the_memory_limit_is_refused_and_loses_nothing():
    start = soup(random.Random(1), "R5,C0,S0-120,B1-120")
    sums = SumsEngine(start, Job(memory=1_000_000))
    done = sums.advance(1000, 60)
    with pytest.raises(VitaError, match="A field of"):
        sums.advance(1000, 60)
    assert 0 < done < 1000
    assert same(sums.cells(), evolve(start, done, JOBS[0]).cells)


@pytest.mark.parametrize("suffix", ["", "T9,8", "P9,8"])
def test_empty_cells_with_a_weight_count_beyond_walls_too(suffix):
    start = soup(random.Random(1), "R1,C3,S20-30,B16-19,NW1234013A3,140", parse_suffix(suffix))
    expected = reference.evolve(start, 3)
    assert 1 in expected.values()
    assert [as_dict(evolve(start, 3, job).cells) for job in JOBS] == [expected] * len(JOBS)


def test_outcomes_know_the_reach():
    assert vl.pattern("bug", grid="torus:30x30").outcome().shift == (0, -5)
    assert vl.pattern("bosco").outcome().period == 166
    # The next generation would have cells beyond the wall, though none is next to it now.
    lone = State(Bitmap.from_states(np.ones((1, 1), np.uint8)), parse_rule("R5,C0,S,B1").rule)
    assert [wall_has_acted(replace(lone, grid=parse_suffix(box))) for box in ("P9", "P11")] == [True, False]


def test_long_runs_skip_cycles():
    world = vl.pattern("bug")
    cycle = world.outcome()
    far = world.step(5).shift(*(distance * 10**12 for distance in cycle.shift))
    assert world.step(cycle.period * 10**12 + 5).same_cells(far)


@pytest.mark.parametrize("letter", "MNC")
@pytest.mark.parametrize("suffix", ["", "T37,31", "P30,41"])
def test_random_rules_agree_with_golly(letter, suffix, tmp_path):
    """Debian's Golly 3.3 has only these neighbourhoods, and no lists of counts."""
    chance = random.Random(letter + suffix)
    text = random_text(chance, letter, chance.randint(2, 9), lists=False)
    start = replace(soup(chance, text, parse_suffix(suffix), side=30), generation=0)
    (tmp_path / "in.rle").write_bytes(written(start, "rle"))
    bgolly("-a", "Larger than Life", "-m", 3, "-o", tmp_path / "out.rle", tmp_path / "in.rle")
    theirs = opened((tmp_path / "out.rle").read_bytes())
    assert (theirs.rule, theirs.grid) == (start.rule, start.grid)
    assert at_origin(as_dict(evolve(start, 3).cells)) == at_origin(as_dict(theirs.cells))


def scattered(text, suffix):
    """The same cells for ever, which no random generator promises."""
    y, x = np.ogrid[-10:11, -10:11]
    cells = Bitmap.from_states(((3 * x * x + 5 * y * y * y + x * y + x) % 7 < 3).astype(np.uint8), -10, -10)
    return State(cells, parse_rule(text).rule, parse_suffix(suffix))


#: A rule, and the populations after 6 generations on the plane, on :T26,24 and on :P23,25, from Golly 5.1.
KNOWN = {
    "R3,C0,S5-12,B6,8-10,N2": (196, 151, 139),
    "R3,C0,S6-11,B7-9,NB": (66, 193, 42),
    "R3,C0,S6-11,B7-9,ND": (179, 81, 131),
    "R3,C0,S3-5,B4,6,N+": (159, 188, 159),
    "R3,C0,S3-5,B4,6,NX": (184, 214, 191),
    "R3,C0,S6-10,B7-9,N*": (98, 170, 89),
    "R3,C0,S6-10,B7-9,N#": (222, 171, 154),
    "R3,C0,S10-17,B11-14,NH": (18, 41, 18),
    "R3,C0,S4-8,B5-6,NA": (263, 214, 208),
    "R3,C0,S2-4,B3,5,N3": (312, 267, 264),
    "R3,C0,S20-33,B21-28,NL": (42, 178, 93),
    "R3,C0,S60-110,B50-70,NG": (131, 145, 131),
    "R3,C0,M1,S60..110,B50..70,NG": (134, 75, 129),
    "R2,C4,S2-4,B3,N@891891": (344, 344, 334),
    "R2,C0,S3-5,B4,N@F91803L": (201, 195, 176),
    "R1,C0,S5-9,B6-8,NW1234013A3L": (73, 81, 81),
    "R1,C0,S20-45,B24-36,NW0810080A850A081008": (357, 264, 276),
    "R1,C4,S5-30,B6-12,NW123401323,012A": (601, 459, 433),
}


@pytest.mark.parametrize("text", KNOWN)
def test_known_answers_of_golly_5(text):
    starts = [scattered(text, suffix) for suffix in ("", "T26,24", "P23,25")]
    assert tuple(evolve(start, 6, JOBS[0]).cells.population for start in starts) == KNOWN[text]


with (Path(__file__).parent / "golly-3.3-larger-than-life.tsv").open() as table:
    COLLECTION = {row["file"]: row for row in csv.DictReader(table, delimiter="\t")}


@pytest.mark.parametrize("name", COLLECTION)
def test_the_files_of_gollys_collection(name):
    start, known = opened((golly_patterns() / name).read_bytes()), COLLECTION[name]
    counts = evolve(start, 64, JOBS[1]).cells.counts
    found = f"{start.rule}{start.grid_suffix}", start.cells.population, sum(counts.values())
    assert found == (known["rule"], int(known["population_0"]), int(known["population_64"]))
    assert sum(state * count for state, count in counts.items()) == int(known["state_sum_64"])
