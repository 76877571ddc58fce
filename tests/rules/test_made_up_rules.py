"""Rules that the product has never seen run, get an outcome and are drawn."""

import pickle
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import vitalife as vl
from tests import reference
from tests.app.client import opened, serving
from tests.engines.test_arrays import advanced
from tests.formats.support import GLIDER, grids
from tests.reference import as_dict
from tests.rules import made_up
from tests.rules.made_up import BLOCKS, BOLT, BOLT_COLOUR, LOTTERY, WIDE
from tests.strategies import states
from vitalife._analysis import find_ending
from vitalife._model.random_fields import random_state
from vitalife._rules import families
from vitalife._rules.wireworld import WIREWORLD
from vitalife._support.job import Job

WIDE_GLIDER = [(2 * x, 2 * y) for x, y in GLIDER]
WIDE_BLINKER = [(-2, 0), (0, 0), (2, 0)]
WIDE_BLOCK = [(0, 0), (2, 0), (0, 2), (2, 2)]


@pytest.fixture(autouse=True)
def known_by_name(monkeypatch):
    monkeypatch.setattr(families, "FAMILIES", [*families.FAMILIES, made_up.parse])


@given(states(grids(), st.sampled_from([WIDE, BLOCKS, LOTTERY]), side=6), st.integers(0, 9))
def test_made_up_rules_run(state, generations):
    world = vl.World.from_cells(as_dict(state.cells), state.rule, state.grid).replace(
        generation=state.generation
    )
    assert as_dict(world.step(generations)._state.cells) == reference.evolve(state, generations)


@pytest.mark.parametrize(
    ("rule", "cells", "grid", "expected"),
    [
        (WIDE, [(0, 0)], "infinite", ("extinct", 3, None, None)),
        (WIDE, WIDE_BLOCK, "infinite", ("still", 0, 1, None)),
        (WIDE, WIDE_BLINKER, "infinite", ("blinking", 1, 2, None)),
        (WIDE, WIDE_GLIDER, "infinite", ("moving", 2, 4, (2, 2))),
        (WIDE, [(0, 0, BOLT)], "infinite", ("moving", 0, 1, (2, 0))),
        (WIDE, [(0, 0, BOLT)], "box:21x5", ("extinct", 6, None, None)),
        (WIDE, [(0, 0, BOLT)], "torus:21x5", ("moving", 0, 1, (2, 0))),
        (WIDE, [(0, 0, BOLT)], "klein:10x5", ("oscillating", 0, 5, None)),
        # A shift by (1, 1) in one generation is none that leaves the rule unchanged.
        (BLOCKS, [(0, 0)], "infinite", ("moving", 0, 2, (2, 2))),
        (LOTTERY, [(0, 0)], "torus:8x8", ("extinct", 50, None, None)),
    ],
    ids=str,
)
def test_made_up_rules_get_an_outcome(rule, cells, grid, expected):
    outcome = vl.World.from_cells(cells, rule, grid).outcome(200)
    assert (outcome.kind, outcome.since, outcome.period, outcome.shift) == expected


@settings(max_examples=30)
@given(states(grids().filter(lambda grid: grid.plain), st.sampled_from([WIDE, BLOCKS]), side=5))
def test_a_cycle_that_is_told_goes_on(state):
    outcome = find_ending(state, 60, Job()).outcome
    if outcome.period:
        first = advanced(state, outcome.since - state.generation)
        dx, dy = (3 * distance for distance in outcome.shift or (0, 0))
        locate = reference.locator(state.grid)
        moved = {locate(x + dx, y + dy): own for (x, y), own in as_dict(first.cells).items()}
        assert as_dict(advanced(first, 3 * outcome.period).cells) == moved


def test_a_bolt_that_will_hit_a_block_has_not_settled():
    world = vl.World.from_cells([*((x, y, 1) for x, y in WIDE_BLOCK), (-400, 0, BOLT)], WIDE)
    assert world.step(199).crop(0, 0, 3, 3).counts[1] == 4
    assert world.outcome(100).kind == "undecided"


def test_long_runs_skip_only_true_cycles():
    assert vl.World.from_cells([(0, 0)], LOTTERY, "torus:8x8").step(3000).population == 0
    bolt = vl.World.from_cells([(0, 0, BOLT)], WIDE, "torus:21x5")
    assert bolt.step(21 * 10**12 + 1).same_cells(bolt.shift(2))
    flier = vl.World.from_cells([(0, 0)], BLOCKS, "torus:22x26")
    assert flier.step(286 * 10**12 + 1).same_cells(flier.shift(1, 1))


def test_a_made_up_rule_is_drawn_saved_and_pickled(tmp_path):
    world = vl.World.from_cells([(0, 0, 1), (1, 0, 2), (2, 0, 3), (3, 0, BOLT)], "Wide")
    assert str(world) == "O+->"
    pixels = np.asarray(Image.open(BytesIO(bytes(world.picture(cell_size=1)))).convert("RGB"))[0]
    assert len(np.unique(pixels, axis=0)) == 4
    assert tuple(pixels[3]) == BOLT_COLOUR
    assert Image.open(BytesIO(bytes(world.animate(frames=5)))).n_frames == 5
    for name in ("wide.rle", "wide.mc", "wide.png"):
        world.save(tmp_path / name)
        assert vl.load(tmp_path / name) == world
    assert pickle.loads(pickle.dumps(world)) == world
    assert str(world.replace(rule="Life")) == "O..O"


@pytest.mark.parametrize("grid", ["torus:9x7", "torus:1x3", "klein:8x7", "sphere:7x7", "box:9x7"])
def test_the_app_runs_and_explains_a_wide_rule(grid):
    start = random_state(grid, 0.6, "7", rule=WIDE)
    with serving() as address, opened(address) as tab:
        tab.ask("random", grid=grid, rule="Wide", colours=1, density=0.6, seed="7")
        following = tab.look(fates=True, kinds=True)["following"]
        tab.ask("seek", generation=5)
        assert tab.cells() == reference.evolve(start, 5)
    assert following == reference.evolve(start, 1)


@pytest.mark.parametrize("rule", [WIDE, BLOCKS, LOTTERY, WIREWORLD], ids=str)
def test_other_families_refuse_what_needs_a_life_like_rule(rule):
    with pytest.warns(UserWarning, match="Objects are named only"):
        assert vl.World.from_cells(WIDE_BLOCK, rule).objects() == []
    with pytest.raises(vl.VitaError, match=str(rule)):
        vl.search(soups=1, rule=rule)
    with pytest.raises(vl.VitaError, match="Two colours need"):
        vl.World.random(colours=2, rule=rule)
