"""Random tables against the naive interpreter."""

import pickle
import re

import numpy as np
import pytest

from tests import reference
from tests.tables.naive import KINDS, RandomTable, soup
from vitalife._engines.run import evolve
from vitalife._geometry.grid_text import parse_grid
from vitalife._rules.decision_tree import FIVE_CELLS, NINE_CELLS, DecisionTree
from vitalife._rules.tables import table_to_tree
from vitalife._rules.tables.rule_file import parse_rule_file
from vitalife._rules.tables.tree_text import tree_lines

GRIDS = ["infinite", "T5,4", "P4,5", "T0,3", "P3,0", "T5+2,4", "K4*,3", "K3,4*+1", "C4,3", "S4", "T1,2"]
every_kind = pytest.mark.parametrize(("layout", "symmetry"), KINDS)


def windows(states, count):
    return np.random.default_rng(states).integers(0, states, (count, 3, 3), np.uint8)


@every_kind
def test_each_cell_follows_the_first_line_that_fits_and_is_told_so(layout, symmetry, monkeypatch):
    for states in (2, 3, 4):
        table, some = RandomTable(layout, symmetry, states), windows(states, 30)
        arounds = [dict(zip(reference.WINDOW, one.ravel().tolist(), strict=True)) for one in some]
        lines, results = zip(*map(table.line_and_state, arounds), strict=True)
        rule = table.rule()
        assert rule.step(some).ravel().tolist() == list(results)
        told = [re.match(r"(?:Line (\d+))?", rule.explain(one).en)[1] for one in some]
        assert told == [line and str(line) for line in lines]
    monkeypatch.setattr(table_to_tree, "MOST_BUILDING_STEPS", 0)
    without_tree = table.rule()
    assert not without_tree.has_tree
    assert without_tree.step(some).ravel().tolist() == list(results)


@every_kind
def test_the_symmetries_that_a_rule_claims_are_true(layout, symmetry):
    rule, some = RandomTable(layout, symmetry, 5).rule(), windows(5, 500)
    for a, b, c, d in rule.symmetries:
        turned = some.copy()
        for x, y in rule.neighbours:
            turned[:, 1 + c * x + d * y, 1 + a * x + b * y] = some[:, 1 + y, 1 + x]
        assert np.array_equal(rule.step(turned), rule.step(some))
    least = {"none": 1, "rotate2": 2, "rotate3": 3, "reflect_horizontal": 2, "rotate6reflect": 12}
    assert len(rule.symmetries) >= least.get(symmetry, 2 if layout == "oneDimensional" else 4)


@pytest.mark.parametrize("grid", GRIDS)
def test_worlds_agree_with_the_reference(grid):
    for layout, symmetry in KINDS[GRIDS.index(grid) :: len(GRIDS)]:
        state = soup(RandomTable(layout, symmetry, 2 + len(symmetry) % 3).rule(), 4, parse_grid(grid))
        assert reference.as_dict(evolve(state, 3).cells) == reference.evolve(state, 3)


def test_a_table_without_a_tree_runs_and_is_pickled(monkeypatch):
    monkeypatch.setattr(table_to_tree, "MOST_TREE_ENTRIES", 10)
    state = soup(RandomTable("hexagonal", "rotate3", 200).rule(), 4)
    assert not state.rule.has_tree
    assert reference.as_dict(evolve(state, 2).cells) == reference.evolve(state, 2)
    assert pickle.loads(pickle.dumps(state.rule)) == state.rule
    assert RandomTable("hexagonal", "rotate3", 200, seed=1).rule() != state.rule


@pytest.mark.parametrize(("layout", "order"), [("vonNeumann", FIVE_CELLS), ("Moore", NINE_CELLS)])
def test_a_table_equals_its_tree_but_no_other_rule(layout, order):
    rule = RandomTable(layout, "none", 3).rule()
    everything = np.zeros((3 ** len(order), 3, 3), np.uint8)
    for (x, y), states in zip(order, np.indices((3,) * len(order)), strict=True):
        everything[:, 1 + y, 1 + x] = states.ravel()
    results = rule.step(everything).reshape((3,) * len(order))

    def as_tree(name):
        return parse_rule_file("\n".join(tree_lines(DecisionTree.of_array(order, results))), name)

    assert as_tree("Random") == rule
    assert hash(as_tree("Random")) == hash(rule)
    assert as_tree("Other") != rule
    results.flat[100] = (results.flat[100] + 1) % 3
    assert as_tree("Random") != rule
