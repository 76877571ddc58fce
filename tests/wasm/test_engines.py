"""The engines as WebAssembly, under Pyodide in Chromium."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import vitalife as vl
from tests import reference
from tests.rules import random_trees
from tests.strategies import states
from tests.wasm import inside, narrow_integers
from vitalife._cells import combine, same
from vitalife._geometry.grid import INFINITE, Grid
from vitalife._geometry.grid_text import parse_grid
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._rules import LIFE
from vitalife._rules.wireworld import WIREWORLD

ENGINES = ("dense", "tiles", "hashlife")
kinds = st.sampled_from(["torus", "box"])
GRIDS = {
    "dense": st.just(INFINITE)
    | st.builds(Grid, kinds, st.sampled_from([0, 1, 2, 5]), st.sampled_from([1, 7, 65, 129]))
    | st.builds(Grid, kinds, st.sampled_from([2, 63, 130, 513]), st.sampled_from([0, 1, 3])),
    "tiles": st.just(INFINITE)
    | st.builds(Grid, kinds, st.sampled_from([0, 6, 26, 27]), st.sampled_from([6, 7])),
    "hashlife": None,
}
#: A long formula, a table, both other neighbourhoods, dying states, two colours, B0 and WireWorld.
RULES = [
    "B3/S23",
    "B3678/S34678",
    "B3/S2-i34q",
    "B2/S34H",
    "B13/S13V",
    "B2/S345/C6",
    "Immigration",
    "B013/S23",
]
RULES += ["WireWorld"]
steps = st.lists(st.integers(1, 7), min_size=1, max_size=2)


def soup(width, height, rule="B3/S23", grid="infinite"):
    world, chance = vl.World(rule=rule, grid=grid)._state, random.Random(1)
    rect = world.grid.clip(Rect(-7, 5, width, height))
    cells = {
        (x, y): chance.randint(1, world.rule.states - 1)
        for x in range(rect.x, rect.right)
        for y in range(rect.y, rect.bottom)
        if chance.random() < 0.4
    }
    return State(reference.as_cells(cells), world.rule, world.grid)


def assert_like_the_reference(browser, state, steps, engine):
    cells = browser.call(inside.cells_after, state, steps, engine)
    assert reference.as_dict(cells) == reference.evolve(state, sum(steps))


def assert_as_here(browser, state, generations, engine, memory=None):
    cells = browser.call(inside.cells_after, state, [generations], engine, memory)
    assert same(cells, inside.cells_after(state, [generations], "integers"))


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=15)
@given(data=st.data())
def test_any_rule_agrees_with_the_reference(browser, engine, data):
    assert_like_the_reference(browser, data.draw(states(GRIDS[engine], side=6)), data.draw(steps), engine)


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=30)
@given(data=st.data())
def test_life_and_wireworld_agree_with_the_reference(browser, engine, data):
    state = data.draw(states(GRIDS[engine], st.sampled_from([LIFE, WIREWORLD]), side=8))
    assert_like_the_reference(browser, state, data.draw(steps), engine)


@pytest.mark.parametrize("suffix", ["K13*,9", "K9,130*+1", "T30+5,20", "T7,126-2", "C11,6", "S9"])
@pytest.mark.parametrize("engine", ["dense", "integers", "arrays"])
def test_twisted_and_shifted_grids_agree_with_the_reference(browser, suffix, engine):
    assert_like_the_reference(browser, soup(1, 1, grid=suffix), [2, 3], engine)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("engine", ENGINES)
def test_larger_worlds_of_each_family(browser, rule, engine):
    assert_as_here(browser, soup(70, 70, rule), 45, engine)


@pytest.mark.parametrize("grid", ["torus:81x119", "box:81x119", "torus:3100x900"])
@pytest.mark.parametrize("engine", ENGINES[:2])
def test_grids_of_several_tiles_and_slabs(browser, grid, engine):
    assert_as_here(browser, vl.World.random(grid, seed=1)._state, 40, engine)


@pytest.mark.parametrize("engine", ["tree_tiles", "hashlife"])
def test_decision_trees_agree_with_the_reference(browser, engine):
    for rule in random_trees.TREES:
        assert_like_the_reference(browser, random_trees.soup(rule, 7, 6), [1, 3], engine)
        state = random_trees.soup(rule, 60, 20)
        cells = browser.call(inside.cells_after, state, [3, 12], engine)
        assert same(cells, inside.cells_after(state, [15], "arrays"))


@pytest.mark.parametrize("grid", ["T49,5", "P5,49", "T0,5", "P5,0", "K13*,9", "T9+5,6", "C7,6", "S9"])
def test_decision_trees_agree_with_the_reference_on_every_grid(browser, grid):
    for rule in (random_trees.TREES[5], random_trees.TREES[6]):
        assert_like_the_reference(
            browser, random_trees.soup(rule, 5, 5, parse_grid(grid)), [1, 2], "tree_tiles"
        )


def test_decision_trees_far_out_and_on_a_grid_that_fills(browser):
    near = random_trees.soup(random_trees.TREES[4], 9, 9)
    far = near.after(0, combine(near.cells, near.cells.shifted(10**15 + 3, -(10**14)), "or"))
    filling = random_trees.soup(
        random_trees.RandomTree(3, 9, 1, fills_empty=True), 1, 1, parse_grid("K50*,49")
    )
    for state, engine in ((far, "hashlife"), (far, "tree_tiles"), (filling, "tree_tiles")):
        cells = browser.call(inside.cells_after, state, [9], engine)
        assert same(cells, inside.cells_after(state, [9], "arrays"))


def test_a_jump_to_ten_to_the_twelve(browser):
    expression = "(lambda far: (far.population, far.bbox))(vl.pattern('gosper-gun').step(10**12))"
    assert browser.call(inside.value_of, expression) == inside.value_of(expression)
    assert browser.call(inside.value_of, expression)[0] > 10**11


@pytest.mark.parametrize(
    ("soups", "rule", "symmetry"),
    [(2000, "B3/S23", "C1"), (200, "B36/S23", "D2_+1"), (12, "B2/S345/C4", "C1")],
)
def test_the_census_is_the_native_one(browser, soups, rule, symmetry):
    assert browser.call(inside.census, soups, rule, symmetry) == inside.census(soups, rule, symmetry)


@pytest.mark.parametrize("memory", [400_000, 3 << 20, 256 << 20])
def test_hashlife_moves_and_collects_its_tables(browser, memory):
    acorn = vl.pattern("acorn")._state
    cells = browser.call(inside.cells_after, acorn, [5206], "hashlife", memory)
    assert same(cells, inside.cells_after(acorn, [5206], "tiles"))


def test_tiles_that_take_the_whole_cap_start_empty_in_used_pages(browser):
    state = vl.World.random(field=(400, 400), seed=1)._state
    for _ in range(2):
        cells = browser.call(inside.cells_after, state, [600], "tiles", 400_000)
        assert same(cells, inside.cells_after(state, [600], "dense"))


def test_hashlife_keeps_the_heap_within_the_cap(browser):
    state, cap = vl.World.random(field=(400, 400), seed=1)._state, 8 << 20
    outcomes, taken = browser.call(inside.memory_taken, state, 1500, "hashlife", cap, 4)
    assert outcomes == [inside.cells_after(state, [1500], "dense").population] * 4
    assert cap // 2 < taken <= cap


@pytest.mark.parametrize("heap", range(3))  # Each try leaves other holes for the next.
def test_tiles_keep_the_heap_within_the_cap(browser, heap):
    state, cap = soup(8, 8, "B1/S1"), 2 << 20
    outcomes, taken = browser.call(inside.memory_taken, state, 10**6, "tiles", cap, 2)
    assert all("more memory than the limit of 2 MB" in outcome for outcome in outcomes)
    assert cap // 2 < taken <= cap + (256 << 10)  # Python's own objects come on top.


@pytest.mark.parametrize("case", narrow_integers.CASES, ids=lambda case: case.__name__)
def test_results_do_not_depend_on_the_width_of_numpys_integers(browser, case):
    assert browser.call(case) == case()


def test_calls_take_any_integers_and_nothing_else(browser):
    calls = [(5, 7), (2**62, np.int32(-3)), (2**64 + 1, True), (1,), (1, 2, 3), (1.0, 2), (1, None)]
    assert browser.call(inside.results_of_calls, calls) == [-2, 2**62 + 3, 0] + [TypeError] * 4


def test_code_that_is_dropped_frees_its_slots(browser):
    assert browser.call(inside.table_growth, 20) <= 1


def test_without_vectors_worlds_run_and_the_user_is_told(browser):
    state = soup(70, 70)
    cells, slower = browser.call(inside.without_vectors, inside.cells_after, state, [300], None)
    assert same(cells, inside.cells_after(state, [300], "integers"))
    assert "Safari" in slower.en
    assert "Safari" in slower.de
    refusal, _ = browser.call(inside.without_vectors, inside.value_of, "vl.search(10)")
    assert refusal.startswith("The soup search needs WebAssembly SIMD")


# Last, because the heap stays that large.
@pytest.mark.parametrize("engine", ENGINES)
def test_addresses_beyond_two_gigabytes(browser, engine):
    state = vl.World.random(None if engine == "hashlife" else "box:600x600", seed=1, field=(600, 600))._state
    cells = browser.call(inside.beyond_two_gigabytes, inside.cells_after, state, [20], engine)
    assert same(cells, inside.cells_after(state, [20], "integers"))


def test_a_census_beyond_two_gigabytes(browser):
    arguments = (50, "B38/S23", "C1")
    assert browser.call(inside.beyond_two_gigabytes, inside.census, *arguments) == inside.census(*arguments)


@pytest.mark.parametrize(
    ("rule", "grid"),
    [
        ("Bugs", "infinite"),
        ("R3,C5,S20-33,B21-28,NL", "klein:70x41"),
        ("R20,C0,S1-520,B300-310,NC", "torus:90x70"),
        ("R16,C0,S20000-36000,B21000-33000,NG", "box:90x70"),
    ],
)
def test_larger_than_life(browser, rule, grid):
    start = soup(60, 50, rule, grid)
    expected = inside.cells_after(start, [3], "arrays")
    assert expected.population
    for engine in ("sums", "arrays"):
        assert same(browser.call(inside.cells_after, start, [1, 2], engine), expected)
