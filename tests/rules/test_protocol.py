"""What rules say about themselves is true."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import vitalife as vl
from tests import reference
from tests.engines.test_arrays import advanced
from tests.formats.support import grids
from tests.reference import as_dict
from tests.strategies import rules, states
from vitalife._model.state import State
from vitalife._rules import LIFE, coloured, parse_rule
from vitalife._rules.wireworld import WIREWORLD


@given(states(rule_choices=rules().filter(lambda rule: rule.keeps_empty) | st.just(WIREWORLD), side=6))
def test_a_rule_has_the_symmetries_that_it_claims(state):
    def turned(cells, a, b, c, d):
        return {(a * x + b * y, c * x + d * y): own for (x, y), own in as_dict(cells).items()}

    later = advanced(state, 1).cells
    for turn in state.rule.symmetries:
        start = State(reference.as_cells(turned(state.cells, *turn)), state.rule)
        assert as_dict(advanced(start, 1).cells) == turned(later, *turn)


@pytest.mark.parametrize(
    ("text", "colours", "count"),
    [("Life", 1, 8), ("Life", 2, 8), ("B36/S23", 2, 1), ("B2/S34H", 1, 12), ("WireWorld", 1, 8)],
)
def test_how_many_symmetries_a_rule_has(text, colours, count):
    assert len(coloured(parse_rule(text).rule, colours).symmetries) == count


@given(rules())
def test_neighbours_and_legend(rule):
    assert list(rule.neighbours) == reference.NEIGHBOURS[rule.neighbourhood]
    assert [state.dying for state in rule.legend] == [number > 1 for number in range(rule.states)]


def test_a_step_takes_many_worlds_at_once():
    for rule in (LIFE, coloured(LIFE, 2), parse_rule("/2/256").rule, WIREWORLD):
        batch = np.random.default_rng(1).integers(0, rule.states, (2, 3, 7, 8), np.uint8)
        stepped = rule.step(batch)
        assert (stepped.shape, stepped.dtype) == ((2, 3, 5, 6), np.uint8)
        assert (stepped[1, 2] == rule.step(batch[1, 2])).all()


@given(grids().filter(lambda grid: grid.rect), st.integers(1, 14))
def test_seams_of_any_reach(grid, reach):
    locate, rect = reference.locator(grid), grid.rect
    ring = rect.grown(reach)
    places = ((x, y) for x in range(ring.x, ring.right) for y in range(ring.y, ring.bottom))
    expected = {place: cell for place in places if (cell := locate(*place)) not in (place, None)}
    outside, inside = (map(tuple, (points + rect[:2]).tolist()) for points in grid.seams(reach))
    assert dict(zip(outside, inside, strict=True)) == expected


def test_users_see_the_rule_without_its_colours():
    world = vl.World.random(seed=1, colours=2)
    assert (world.rule, world.colours, repr(world.rule)) == (vl.World().rule, 2, "Rule('B3/S23')")
    assert vl.World(rule=world.rule).colours == 1
    assert vl.World(rule="Immigration") == vl.World()


def test_only_the_rules_know_the_bit_table():
    package = Path(vl.__file__).parent
    outside = (path for path in package.rglob("*.py") if "_rules" not in path.relative_to(package).parts)
    assert [path.name for path in outside if "vitalife._rules.life_like" in path.read_text("utf-8")] == []
