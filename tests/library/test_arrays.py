"""`evolve`, `history`, `populations` and single cells."""

import copy
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import vitalife as vl
from tests import reference
from tests.strategies import rules, states
from vitalife._cells import EMPTY, Bitmap
from vitalife._engines.stacks import choice
from vitalife._geometry.grid_text import parse_grid
from vitalife._model.state import State
from vitalife._support.job import Job
from vitalife._world.world import world_of

GRIDS = ["torus", "box", "klein", "cross"]
sides = st.sampled_from([1, 2, 3, 7, 8, 13])


def random_stack(shape, states=2, seed=1):
    generator = np.random.default_rng(seed)
    return (generator.integers(1, states, shape) * (generator.random(shape) < 0.4)).astype(np.uint8)


def naive(cells, rule, grid, generations):
    start = State(Bitmap.from_states(cells, grid.rect.x, grid.rect.y), rule, grid)
    return reference.as_cells(reference.evolve(start, generations)).states(grid.rect)


def one_by_one(stack, generations, rule, grid):
    return np.array([vl.World.from_array(cells, rule, grid).step(generations) for cells in stack])


@settings(max_examples=25)
@given(rules(), st.sampled_from(GRIDS), sides, sides, st.integers(1, 20), st.integers(0, 3))
def test_stacks_in_numpy_agree_with_the_reference(rule, kind, width, height, count, generations):
    stack, grid = random_stack((count, height, width), rule.states), parse_grid(kind, (width, height))
    later = vl.evolve(stack, generations, rule, kind)
    for index in {0, count // 2, count - 1}:
        assert np.array_equal(later[index], naive(stack[index], rule, grid, generations))


@settings(max_examples=8)
@given(rules(), st.sampled_from(["torus", "box"]), st.sampled_from([128, 256, 512]))
def test_the_kernel_agrees_with_the_reference_and_with_numpy(rule, kind, vector_bits):
    for shape in [(75, 3, 3), (16, 1, 70), (9, 70, 1), (530, 1, 1), (8, 5, 131), (300, 31, 33), (3, 9, 9)]:
        stack, grid = random_stack(shape, rule.states), parse_grid(kind, shape[:0:-1])
        later = np.empty_like(stack)
        choice.step_stack(State(EMPTY, rule, grid), stack, later, 3, Job(vector_bits=vector_bits))
        assert np.array_equal(later[-1], naive(stack[-1], rule, grid, 3))
        for _ in range(3):
            stack = rule.step(
                np.pad(stack, ((0, 0), (1, 1), (1, 1)), "wrap" if kind == "torus" else "constant")
            )
        assert np.array_equal(later, stack)


@pytest.mark.parametrize(
    "rule",
    [
        "WireWorld",
        "Immigration",
        "Langtons-Loops",
        "R2,C0,S5-9,B7-8",
        "Critters",
        "Sand",
        "ForestFire",
        "W30",
        "W1",
    ],
)
@pytest.mark.parametrize("grid", ["torus", "box"])
def test_every_family_steps_as_its_worlds_do(rule, grid):
    stack = random_stack((3, 8, 10), len(vl.World(rule=rule, grid="box:8x8").counts) + 1)
    stack[:, 3:] *= rule != "W1"
    history = vl.evolve(stack, 3, rule, grid, history=True)
    assert np.array_equal(history, [one_by_one(stack, age, rule, grid) for age in range(4)])
    assert np.array_equal(history[-1], vl.evolve(stack, 3, rule, grid))


def test_threads_long_runs_and_large_worlds_change_nothing(monkeypatch):
    monkeypatch.setattr(choice, "_UPDATES_PER_THREAD", 1)
    stack = random_stack((1001, 16, 17))
    assert np.array_equal(vl.evolve(stack, 20, threads=3), vl.evolve(stack, 20, threads=1))
    assert np.array_equal(vl.evolve(stack[:2], 10**12), one_by_one(stack[:2], 10**12, None, "torus"))
    large = random_stack((2, 200, 150))
    assert np.array_equal(vl.evolve(large, 2), one_by_one(large, 2, None, "torus"))


@pytest.mark.parametrize("dtype", [bool, "i1", "u2", ">i4", "i8", "f2", "f8", object])
def test_shape_and_dtype_come_back(dtype):
    stack = random_stack((2, 3, 9, 5))
    given = stack.astype(dtype).swapaxes(-1, -2)[..., ::-1]
    kept, later = given.copy(), vl.evolve(given, 2)
    assert (later.dtype, later.shape) == (given.dtype, given.shape)
    assert np.array_equal(later, vl.evolve(stack, 2).swapaxes(-1, -2)[..., ::-1])
    assert np.array_equal(given, kept)
    assert vl.evolve(given[:0], 2, history=True).shape == (3, 0, 3, 5, 9)


def test_lists_rows_and_windows_on_the_plane():
    assert vl.evolve([[0, 0, 0], [1, 1, 1], [0, 0, 0]], grid="box").tolist() == [[0, 1, 0]] * 3
    rows = vl.evolve([0, 0, 1, 0, 0], 2, "W30", history=True)
    assert rows.tolist() == [[0, 0, 1, 0, 0], [0, 1, 1, 1, 0], [1, 1, 0, 0, 1]]
    blinking = vl.evolve([[1, 1, 1]], 2, grid="infinite", history=True)
    assert blinking.tolist() == [[[1, 1, 1]], [[0, 1, 0]], [[1, 1, 1]]]
    assert vl.evolve([[1, 1, 1]], 2, grid="infinite").tolist() == [[1, 1, 1]]


@pytest.mark.parametrize("rule", ["BBM", "R1,C0,S3-5,B4,NL"])
def test_an_array_that_fills_its_grid_stays_in_place(rule):
    array = np.pad(random_stack((4, 6)), 4)
    world = vl.World.from_array(array, rule, "torus")
    assert np.array_equal(world, array)
    assert np.array_equal(world.step(3), vl.evolve(array, 3, rule))


@pytest.mark.parametrize("number", [30, 45, 129])
@pytest.mark.parametrize("grid", ["torus", "box", "infinite"])
@pytest.mark.parametrize("width", [9, 40_001])
def test_a_flat_array_is_a_row_of_true_cells(number, grid, width):
    rows = [np.pad(random_stack((width,)), spare := 5 * (grid == "infinite"))]
    for _ in range(5):
        row = np.pad(rows[-1], 1, "constant" if grid == "box" else "wrap")
        rows.append(number >> (4 * row[:-2] + 2 * row[1:-1] + row[2:]) & 1)
    expected = np.array(rows)[:, spare : spare + width]
    assert np.array_equal(vl.evolve(expected[0], 5, f"W{number}", grid, history=True), expected)
    for age in (0, 5):
        assert np.array_equal(vl.evolve(expected[0], age, f"W{number}", grid), expected[age])
    assert np.array_equal(
        vl.evolve(expected[:3, None], 1, f"W{number}", "box")[2, 0, 1:-1], expected[3, 1:-1]
    )


@pytest.mark.parametrize("grid", ["torus", "box"])
def test_a_row_on_a_grid_without_a_size_has_room_for_its_picture(grid):
    row = [0, 0, 1, 0, 0]
    picture = vl.World.from_array(row, "W30", grid).step(4).to_array()
    assert np.array_equal(picture, vl.evolve(row, 4, "W30", grid, history=True))
    assert str(vl.parse("..O..", rule="W30", grid=f"{grid}:5x1").grid) == f"{grid}:5x1"


def test_a_function_given_as_the_rule_is_pointed_to_from_function():
    with pytest.raises(vl.VitaError, match="from_function"):
        vl.evolve([[1]], rule=max)


def test_history_and_populations():
    glider = vl.pattern("glider")
    history = glider.history(9, step=4)
    assert history.shape == (3, 5, 5)
    assert np.array_equal(history[2, 2:, 2:], np.asarray(glider))
    assert np.array_equal(glider.history(1, region=(-1, -1, 9, 4))[1], glider.step().to_array((-1, -1, 9, 4)))
    assert glider.replace(grid="torus:8x6").history(2).shape == (3, 6, 8)
    assert vl.World().history(2).shape == (3, 0, 0)
    assert vl.pattern("r-pentomino").populations(4).tolist() == [5, 6, 7, 9, 8]
    assert vl.pattern("gosper-gun").populations(30 * 10**20, 30 * 10**20).tolist() == [36, 36 + 5 * 10**20]


def test_single_cells():
    world = vl.World.from_cells({(-3, 10**30): 3, (4, 5): 1}, "WireWorld")
    assert [world[-3, 10**30], world[np.int16(4), 5], world[5, 4]] == [3, 1, 0]
    with pytest.raises(TypeError):
        iter(world)
    assert np.asarray(vl.pattern("block"), float).dtype == float


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: vl.evolve([1, 0, 1]), r"shape \(3,\)"),
        (lambda: vl.evolve([[1, 0], [1]]), "equal length"),
        (lambda: vl.evolve([["a"]]), "numbers"),
        (lambda: vl.evolve([[0, 1], [2, 0]]), r"array\[1, 0\] is 2"),
        (lambda: vl.evolve([[0, -1]]), "is -1"),
        (lambda: vl.evolve([[0, 256]]), "is 256"),
        (lambda: vl.evolve([[0.5, np.nan]]), "is 0.5"),
        (lambda: vl.evolve([[0, None]]), "is None"),
        (lambda: vl.evolve([[True]], rule="Brian's Brain"), "cannot hold"),
        (lambda: vl.evolve([[0, 1]], grid="torus:4x4"), "does not fit"),
        (lambda: vl.evolve([[0, 1]], -1), "at least 0"),
        (lambda: vl.evolve(np.zeros((99, 99)), 10**9, history=True), "memory"),
        (lambda: vl.pattern("glider").history(10**12), "memory"),
        (lambda: vl.pattern("glider").history(5000, memory="20M"), "memory"),
        (lambda: vl.pattern("glider").populations(10**15), "memory"),
        (lambda: vl.pattern("glider").history(5, step=0), "at least 1"),
        (lambda: vl.pattern("glider")[0], "two numbers"),
        (lambda: vl.World(grid="torus:10x10")[5, 0], r"from \(-5, -5\) to \(4, 4\)"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(vl.VitaError, match=message):
        call()


@settings(max_examples=40)
@given(states(rule_choices=rules(states=(2,)), side=6), st.sampled_from([0, 10**25]))
def test_single_steps_of_a_few_cells_agree_with_the_reference(state, far):
    state = replace(state, cells=state.cells.shifted(-far, far))
    world = world_of(state).step().step().step()
    expected = reference.evolve(state, 3)
    assert world.population == len(expected)
    for same in (world, pickle.loads(pickle.dumps(world)), copy.copy(world), world.replace(name="a")):
        assert (reference.as_dict(same._state.cells), same.generation) == (expected, state.generation + 3)
    assert world.shift(1, 0).step() == world.step(1).shift(1, 0)
