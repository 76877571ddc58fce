"""HashLife and the tiles under rules that have only a decision tree."""

from dataclasses import replace

import numpy as np
import pytest

from tests import reference
from tests.rules.random_trees import TREES, RandomTree, soup
from vitalife._cells import EMPTY, Tree, as_tree, combine, same
from vitalife._engines import Run, evolve
from vitalife._engines.tree_tiles import busy
from vitalife._engines.tree_tiles import engine as tile_engine
from vitalife._engines.tree_tiles.layout import SIDE
from vitalife._geometry.grid_text import parse_grid
from vitalife._model.state import State
from vitalife._rules.decision_tree import FIVE_CELLS, DecisionTree
from vitalife._rules.tables.rule import TableRule
from vitalife._rules.tables.rule_file import parse_rule_file
from vitalife._support.errors import VitaError
from vitalife._support.job import Job

ENGINES = ["hashlife", "tree_tiles"]
#: State 1 moves east and leaves 2 behind it; state 3 moves south and leaves nothing.
MOVERS = parse_rule_file(
    """@RULE Movers
@TABLE
n_states:4
neighborhood:vonNeumann
symmetries:none
var a={0,1,2,3}
var b={0,1,2,3}
var c={0,1,2,3}
var d={0,1,2,3}
0,a,b,c,1,1
0,3,a,b,c,3
1,a,b,c,d,2
3,a,b,c,d,0
"""
)


def after(state, steps, engine, memory=None):
    """Looks at the cells after each step, as the app does."""
    run = Run(state, Job(engine=engine, memory=memory))
    for generations in steps:
        run.advance(generations)
        cells = run.state.cells
    return cells


def assert_like_arrays(state, steps, engine, memory=None):
    assert same(after(state, steps, engine, memory), after(state, [sum(steps)], "arrays"))


@pytest.mark.parametrize("rule", TREES, ids=str)
def test_both_agree_with_the_reference_on_the_plane(rule):
    state = soup(rule, 9, 7)
    expected = reference.evolve(state, 6)
    for engine in ENGINES:
        assert reference.as_dict(after(state, [1, 2, 3], engine)) == expected


@pytest.mark.parametrize("rule", TREES, ids=str)
@pytest.mark.parametrize("engine", ENGINES)
def test_larger_worlds_for_longer(rule, engine):
    assert_like_arrays(soup(rule, 60, 20), [7, 33], engine)


SMALL_GRIDS = ["T1,1", "T2,5", "P1,3", "P6,5", "T0,3", "T4,0", "P0,2", "P3,0", "T5+2,4", "T3,6-1", "K4*,3"]
SMALL_GRIDS += ["K3,4*+1", "K1*,1", "C4,3", "C1,2", "S5", "S1"]


@pytest.mark.parametrize("grid", SMALL_GRIDS)
def test_tiles_agree_with_the_reference_on_every_grid(grid):
    for rule in TREES[2:6]:
        state = soup(rule, 4, 4, parse_grid(grid))
        assert reference.as_dict(after(state, [1, 3], "tree_tiles")) == reference.evolve(state, 4)


# Sides of whole tiles, and with one cell more or less.
@pytest.mark.parametrize(
    "grid",
    ["T48,49", "T97,47", "P49,96", "T0,50", "P49,0", "T96+50,49", "K98*+1,48", "K49,97*", "C95,49", "S97"],
)
def test_grids_of_several_tiles(grid):
    grid = parse_grid(grid)
    for rule in [*TREES[4:8], *[RandomTree(4, 9, 1, calm=True, fills_empty=True)] * bool(grid.rect)]:
        assert_like_arrays(soup(rule, 20, 20, grid, density=0.05), [5, 20], "tree_tiles")


@pytest.mark.parametrize("grid", ["T100,70", "K100*,70", "C100,70", "S100", "T100+7,70"])
def test_a_single_cell_wakes_the_tiles_beyond_an_edge(grid):
    state = State(reference.as_cells({(3, 9): 3, (-20, 30): 1}), MOVERS, parse_grid(grid))
    assert_like_arrays(state, [60, 90], "tree_tiles")


def test_a_tree_too_wide_for_tables_is_walked():
    levels = [np.arange(256)[None], np.arange(256 * 256).reshape(256, 256) % 300]
    chance = np.random.default_rng(1)
    levels += [chance.integers(0, size, (300, 256)) for size in (300, 300, 256)]
    rule = TableRule("Wide", DecisionTree.of_levels(FIVE_CELLS, levels), TREES[-1].legend)
    assert busy.plan_for(rule)[busy.BUSY_CHANGES] > SIDE
    state = replace(soup(TREES[-1], 1, 1, parse_grid("T50,9")), rule=rule)
    assert_like_arrays(state, [4], "tree_tiles")


def test_an_empty_grid_fills_under_a_rule_that_fills_it():
    state = State(EMPTY, RandomTree(3, 5, 2, fills_empty=True), parse_grid("P50,3"))
    assert reference.as_dict(after(state, [3], "tree_tiles")) == reference.evolve(state, 3)


def test_tiles_can_pause_anywhere(monkeypatch):
    monkeypatch.setattr(tile_engine, "_WORK_PER_CALL", 1)
    state, done = soup(TREES[5], 100, 50), 0
    engine = tile_engine.TreeTileEngine(state, Job())
    while done < 2:
        done += engine.advance(2 - done, 0)
        assert same(engine.cells(), evolve(state, done, Job(engine="arrays")).cells)


@pytest.mark.parametrize("engine", ENGINES)
def test_far_apart_and_off_the_lattice(engine):
    near = soup(TREES[4], 9, 9)
    far = as_tree(near.cells).shifted(10**15 + 3, -(10**14) - 5)
    state = replace(near, cells=combine(near.cells, far, "or").shifted(10**30 + 1, 7))
    assert_like_arrays(state, [11], engine)


def test_tiles_that_were_left_empty_are_used_again():
    state = State(reference.as_cells({(0, 0): 3}), MOVERS)
    assert reference.as_dict(after(state, [50_000], "tree_tiles", 1 << 20)) == {(0, 50_000): 3}


def test_tiles_refuse_to_outgrow_the_cap_and_keep_the_world():
    run = Run(State(reference.as_cells({(0, 0): 1}), MOVERS), Job(engine="tree_tiles", memory=1 << 20))
    with pytest.raises(VitaError, match="more memory than the limit"):
        run.advance(10**6)
    assert run.state.cells.counts == {1: 1, 2: run.generation}


def test_hashlife_collects_under_a_tight_cap():
    assert_like_arrays(soup(TREES[4], 30, 30), [70], "hashlife", memory=1 << 20)


def test_a_huge_world_is_never_unfolded():
    cells = as_tree(reference.as_cells({(0, 0): 3, (5, 5): 2}))
    for _ in range(40):
        cells = Tree.tidied(cells.leaves, [*cells.nodes, np.full((1, 4), cells.root)], 0, 0, 0)
    later = evolve(State(cells, MOVERS), 10**18).cells
    assert later.counts == {2: 4**40, 3: 4**40}
    assert later.bbox.bottom == cells.bbox.bottom - 5 + 10**18
    with pytest.raises(VitaError, match="memory"):
        evolve(State(cells, MOVERS), 1, Job(engine="tree_tiles"))


def test_the_choice_takes_a_trail_far_and_a_traveller_round_a_torus():
    assert evolve(State(reference.as_cells({(0, 0): 1}), MOVERS), 10**15).cells.counts == {1: 1, 2: 10**15}
    traveller = State(reference.as_cells({(0, 0): 3}), MOVERS, parse_grid("T900,700"))
    assert reference.as_dict(evolve(traveller, 7 * 10**15 + 3).cells) == {(0, 3): 3}


def test_a_small_job_compiles_nothing(new_installation):
    program = """
import sys, vitalife as vl
print(vl.World.from_cells([(0, 0, 2)], rule="Langtons-Ant").step(300).generation, "llvmlite" in sys.modules)
"""
    assert new_installation(program) == ["300 False"]
