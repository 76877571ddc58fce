"""Shifting, turning, cropping, combining, and changing the rule or the grid."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import vitalife as vl
from tests.cells.samples import carpet
from tests.library.worlds import GLIDER, SYMMETRIC_GRIDS, cells_of, grids
from tests.strategies import states
from vitalife._geometry.grid_text import parse_grid
from vitalife._model import algebra
from vitalife._model.state import State
from vitalife._world.world import world_of


@given(states(grids))
def test_turning_and_mirroring_move_the_picture_as_numpy_does(state):
    world = world_of(state)
    array = world.to_array()
    for quarters in range(-1, 4):
        assert np.array_equal(world.rotate(90 * quarters).to_array(), np.rot90(array, -quarters))
    assert np.array_equal(world.mirror().to_array(), array[:, ::-1])
    assert np.array_equal(world.mirror("top-bottom").to_array(), array[::-1])
    assert world.rotate().rotate(270) == world.mirror().mirror() == world


@pytest.mark.parametrize("grid", SYMMETRIC_GRIDS)
def test_life_does_not_care_which_way_up_it_runs(grid):
    world = vl.World.random(grid, density=0.4, seed=5)
    for turn in (vl.World.rotate, vl.World.mirror, lambda world: world.mirror("top-bottom")):
        assert turn(world).step(3) == turn(world.step(3))
        assert parse_grid(str(turn(world).grid)) == turn(world).grid


def test_the_plane_turns_about_its_origin():
    dot = vl.World.from_cells([(5, 2)])
    assert (cells_of(dot.rotate()), cells_of(dot.mirror())) == ({(-2, 5)}, {(-5, 2)})


@given(st.integers(-(10**20), 10**20), st.integers(-20, 20), st.sampled_from(["70x3", "5x8", "1x1"]))
def test_a_shift_wraps_around_a_torus(dx, dy, size):
    world = vl.World.random(f"torus:{size}", seed=dy, colours=2)
    expected = np.roll(world.to_array(), (dy, dx % world.grid.width), axis=(0, 1))
    assert np.array_equal(world.shift(dx, dy).to_array(), expected)


def test_a_tube_wraps_one_way_and_a_wall_loses_nothing():
    assert cells_of(vl.World.from_cells([(0, 0)], grid="tube:infx4").shift(100, 7)) == {(100, -1)}
    with pytest.raises(vl.VitaError, match="does not fit"):
        vl.World.from_cells(GLIDER, grid="box:8x8").shift(2, 0)


def test_a_glider_returns_shifted():
    glider = vl.World.from_cells(GLIDER)
    assert glider.step(4).same_cells(glider.shift(1, 1))
    assert glider.shift(10**40, 0).bbox == (10**40, 0, 3, 3)


def test_set_operators_and_cropping():
    first, second = (vl.World.random(seed=seed, field=(9, 9)).shift(seed, 0) for seed in (1, 2))
    ours, theirs = cells_of(first), cells_of(second)
    assert cells_of(first | second) == ours | theirs
    assert cells_of(first & second) == ours & theirs
    assert cells_of(first - second) == ours - theirs
    assert cells_of(first ^ second) == ours ^ theirs
    assert cells_of(first.crop(2, 3, 4, 100)) == {(x, y) for x, y in ours if 2 <= x < 6 and y >= 3}
    with pytest.raises(TypeError):
        first | GLIDER


def test_the_left_world_gives_rule_and_grid_and_the_right_one_paints_over_it():
    board = vl.World.from_cells([(0, 0), (1, 0)], "HighLife", "torus:8x8")
    both = board | vl.World.from_cells([(1, 0, 2)])
    assert (both.rule, both.grid, both.counts) == (board.rule, board.grid, {1: 1, 2: 1})
    assert (both | vl.World.from_cells([(2, 2, 2)], "B2/S/C3")) == both
    with pytest.raises(vl.VitaError, match="does not fit"):
        board | vl.World.from_cells([(50, 0)])


def test_another_rule_keeps_the_living():
    dying = vl.World.from_cells([(0, 0, 1), (1, 0, 2), (2, 0, 3)], "B2/S/C4")
    assert dying.replace(rule="B2/S/C3").counts == {1: 1, 2: 1}
    assert dying.replace(rule="Immigration").counts == {1: 1, 2: 0}
    assert vl.World.from_cells([(0, 0, 1), (1, 0, 2)]).replace(rule="B2/S/C3").counts == {1: 2, 2: 0}
    assert str(dying.replace(rule="B3/S23:T9,8").grid) == "torus:9x8"


def test_another_grid_keeps_the_place_if_it_can():
    glider = vl.World.from_cells(GLIDER)
    assert glider.replace(grid="box:6x6").bbox == (0, 0, 3, 3)
    assert glider.shift(100, 0).replace(grid="box:6x6").bbox == (-1, -1, 3, 3)
    assert str(glider.replace(grid="box:6x7").replace(grid="torus").grid) == "torus:6x7"
    with pytest.raises(vl.VitaError, match="does not fit"):
        glider.replace(grid="box:2x9")


def test_a_smaller_grid_can_cut_the_drawing():
    full = vl.World.random("box:9x9", density=1)
    for state in (full._state, full.replace(grid="infinite").shift(100, 0)._state):
        assert algebra.with_grid(state, "box:4x3", crop=True).cells.population == 12


def test_the_algebra_never_expands_a_huge_world():
    world = world_of(State(carpet(30)))
    twice = world | world.rotate(180).shift(-7, -7)
    assert twice.population == 2 * world.population
    assert twice.crop(*world.bbox) == twice - world.rotate(180).shift(-7, -7) == world
    assert "population 1029455660473245" in str(world)
    for expand in (world.cells, world.to_array, world.to_rle):
        with pytest.raises(vl.VitaError, match=r"(?i)crop|macrocell"):
            expand()
