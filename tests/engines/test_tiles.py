import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import reference
from tests.strategies import states
from vitalife._cells import EMPTY, Bitmap, Tree, as_tree, same
from vitalife._engines import Run, evolve
from vitalife._engines.tiles import conversion, store
from vitalife._engines.tiles import engine as tile_engine
from vitalife._engines.tiles.engine import TileEngine
from vitalife._engines.tiles.limits import tiles_can_run
from vitalife._geometry.grid import INFINITE, Grid
from vitalife._geometry.rect import Rect
from vitalife._model.random_fields import random_cells
from vitalife._model.state import State
from vitalife._rules import LIFE, LifeLike, coloured
from vitalife._support.errors import VitaError
from vitalife._support.job import CancelledError, Job, StopFlag

TILES, INTEGERS = Job(engine="tiles", threads=1), Job(engine="integers")
GLIDER = reference.picture(".o.", "..o", "ooo")
FLASHING = LifeLike.totalistic({0, 1, 3}, {2, 3})
BRIANS_BRAIN = LifeLike.totalistic({2}, (), states=3)

small_grids = st.just(INFINITE) | st.builds(
    Grid, st.sampled_from(["torus", "box"]), st.sampled_from([0, 6, 26, 27]), st.sampled_from([6, 7])
)


def soup(width, height, grid=INFINITE, rule=LIFE, colours=1, generation=0):
    cells = random_cells(grid.clip(Rect(-7, 5, width, height)), 0.37, 1, colours)
    return State(cells, coloured(rule, colours), grid, generation)


def moved(world, dx, dy):
    return {(x + dx, y + dy): state for (x, y), state in world.items()}


def advanced(engine, generations, seconds=1.0):
    while generations:
        generations -= engine.advance(generations, seconds)
    return engine


def assert_like_integers(state, generations, job=TILES):
    assert same(evolve(state, generations, job).cells, evolve(state, generations, INTEGERS).cells)


@settings(max_examples=25)
@given(states(small_grids), st.integers(0, 14), st.sampled_from([128, 256, 512]))
def test_agrees_with_the_reference(state, generations, vector_bits):
    cells = advanced(TileEngine(state, Job(vector_bits=vector_bits)), generations).cells()
    assert reference.as_dict(cells) == reference.evolve(state, generations)


# Around a torus, a remainder below 6 makes the last two tiles smaller, and a larger one only the last.
@pytest.mark.parametrize("kind", ["torus", "box"])
@pytest.mark.parametrize(
    "size", [(26, 58), (27, 59), (57, 121), (58, 122), (103, 173), (104, 174), (6, 200), (0, 61), (55, 0)]
)
def test_settling_soups_on_grids_of_any_size(kind, size):
    assert_like_integers(soup(70, 70, Grid(kind, *size)), 500)


@pytest.mark.parametrize("size", [(1, 1), (1, 70), (5, 2), (0, 1)])
def test_narrow_boxes(size):
    assert_like_integers(soup(70, 70, Grid("box", *size), LifeLike.totalistic({1}, {0, 2})), 20)


@pytest.mark.parametrize("vector_bits", [128, 256, 512])
@pytest.mark.parametrize("grid", [INFINITE, Grid("torus", 81, 119), Grid("box", 81, 119)], ids=str)
def test_every_vector_width_with_two_colours(grid, vector_bits):
    assert_like_integers(soup(90, 130, grid, colours=2), 200, replace(TILES, vector_bits=vector_bits))


@pytest.mark.parametrize("generation", [0, 1])
@pytest.mark.parametrize("grid", [INFINITE, Grid("box", 0, 70), Grid("torus", 81, 119)], ids=str)
def test_a_flashing_background(grid, generation):
    assert_like_integers(soup(60, 70, grid, FLASHING, generation=generation), 50)


@pytest.mark.parametrize("kind", ["torus", "box"])
def test_b0_fills_an_empty_finite_grid(kind):
    assert_like_integers(State(EMPTY, FLASHING, Grid(kind, 300, 500)), 61)


def test_growth_at_the_speed_of_light_outgrows_the_first_store():
    assert_like_integers(soup(30, 30, rule=LifeLike.totalistic({1}, {1})), 420)


def test_dying_states():
    assert_like_integers(soup(60, 70, rule=BRIANS_BRAIN), 100)


def test_every_generation_can_be_looked_at_and_stays_as_it_was():
    state = soup(60, 70, Grid("torus", 60, 70))
    engine = TileEngine(state, TILES)
    seen = [advanced(engine, count).cells() for count in [0, 1, 1, 1, 1, 2, 2, 4, 5]]
    for cells, generation in zip(seen, [0, 1, 2, 3, 4, 6, 8, 12, 17], strict=True):
        assert same(cells, evolve(state, generation, INTEGERS).cells)


@pytest.mark.parametrize("grid", [INFINITE, Grid("torus", 200, 150)], ids=str)
def test_trees_go_in_like_bitmaps(grid):
    state = soup(200, 150, grid, colours=2)
    assert_like_integers(replace(state, cells=as_tree(state.cells.shifted(-3, 5)).shifted(3, -5)), 10)


def test_a_sparse_torus_comes_out_as_a_tree_across_its_seams():
    state = State(reference.as_cells(moved(GLIDER, 2498, 2498)), grid=Grid("torus", 5003, 5003))
    engine = TileEngine(state, TILES)
    for generation in range(1, 14):
        cells = advanced(engine, 1).cells()
        assert isinstance(cells, Tree)
        corner = {(x % 5003, y % 5003) for x, y in reference.as_dict(cells)}
        assert corner == set(reference.evolve(replace(state, grid=INFINITE), generation))


def test_gliders_fly_far_in_little_memory_from_anywhere():
    far, apart = 10**30, 2**59
    start = moved(GLIDER, far, -far) | moved(GLIDER, far - apart, apart - far)
    cells = evolve(State(reference.as_cells(start)), 400_000, replace(TILES, memory=40_000)).cells
    assert reference.as_dict(cells) == moved(start, 100_000, 100_000)


def test_periods_that_divide_six_sleep_and_jump_any_distance():
    arm = ["..ooo.", "", "o....o", "o....o", "o....o", "..ooo."]
    pulsar = {
        (s * (x - 6), t * (y - 6)): 1 for x, y in reference.picture(*arm) for s in (1, -1) for t in (1, -1)
    }
    state = State(reference.as_cells(pulsar | moved(reference.picture("ooo"), 20, 0)))
    for generations in (1, 2, 3):
        engine = advanced(TileEngine(state, TILES), 6 * 10**30 + generations)
        assert reference.as_dict(engine.cells()) == reference.evolve(state, generations)


def test_a_glider_wakes_what_it_hits():
    state = State(reference.as_cells(GLIDER | moved(reference.picture("oo", "oo"), 60, 60)))
    assert_like_integers(state, 400)


def test_threads_and_pauses_within_a_step_change_nothing():
    state = soup(4800, 5400, Grid("torus", 4800, 5400))
    alone = TileEngine(state, TILES)
    assert alone.advance(7, 0) == 0
    assert same(alone.cells(), state.cells)
    expected = advanced(alone, 7, 0).cells()
    assert isinstance(expected, Bitmap)
    assert same(expected, evolve(state, 7, INTEGERS).cells)
    assert same(expected, advanced(TileEngine(state, Job(threads=3)), 7).cells())


def test_a_bitmap_may_have_more_planes_than_the_rule():
    state = soup(300, 300, Grid("torus", 300, 300))
    rect = state.grid.rect
    cells = Bitmap(state.cells.words(rect, 3), rect.x, rect.y, rect.width)
    assert_like_integers(replace(state, cells=cells), 8)


@contextmanager
def threads_on_few_tiles():
    """Rounds and conversions use all threads, however small the world is."""
    with (
        patch.multiple(tile_engine, _FEWEST_VISITS_PER_THREAD=1, _SHORTEST_ROUND_VISITS=1),
        patch.object(store, "_FEWEST_TILES_PER_THREAD", 1),
        patch.object(conversion, "_TILES_AT_ONCE", 40),
    ):
        yield


@pytest.mark.parametrize("grid", [INFINITE, Grid("torus", 0, 1801), Grid("box", 2710, 0)], ids=str)
def test_threads_agree_with_the_reference(grid):
    """Gliders in many parts of each thread's queue cross the edges of tiles and of the grid."""
    gliders = {
        place: 1
        for x in range(-1355, 1350, 338)
        for y in range(-900, 896, 598)
        for place in moved(GLIDER, x + y % 3, y + x % 4)
    }
    state = State(reference.as_cells(gliders), grid=grid)
    expected = reference.evolve(state, 17)
    for threads in (2, 3, 8):
        with threads_on_few_tiles():
            cells = advanced(TileEngine(state, Job(threads=threads)), 17).cells()
        assert reference.as_dict(cells) == expected


@pytest.mark.parametrize("threads", [1, 2, 3, 8])
@pytest.mark.parametrize("grid", [INFINITE, Grid("torus", 813, 700), Grid("box", 813, 700)], ids=str)
def test_rounds_on_soups_that_pause_anywhere(grid, threads):
    state = soup(900, 700, grid, colours=2)
    with threads_on_few_tiles(), patch.object(tile_engine, "_FEWEST_VISITS_PER_CALL", 50):
        engine = advanced(TileEngine(state, Job(threads=threads)), 20, 0)
        assert same(engine.cells(), evolve(state, 20, INTEGERS).cells)
        assert same(advanced(engine, 500).cells(), evolve(state, 520, Job(engine="dense")).cells)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_round_outgrows_its_store_and_then_the_memory_cap(threads):
    state = soup(400, 500, rule=LifeLike.totalistic({1}, {1}))
    engine, done = TileEngine(state, Job(threads=threads, memory=1_500_000)), 0
    with threads_on_few_tiles(), pytest.raises(VitaError, match="more memory"):  # noqa: PT012
        while True:
            done += engine.advance(1000, 1)
    assert done > 500
    assert same(engine.cells(), evolve(state, done, Job(engine="dense")).cells)


def test_a_stop_ends_a_round_at_a_true_generation():
    state, stop = soup(900, 900, Grid("torus", 900, 900), BRIANS_BRAIN), StopFlag()
    run = Run(state, Job(threads=3, engine="tiles", stop=stop, progress=lambda *_: stop.set()))
    with pytest.raises(CancelledError):
        run.advance(10**12)
    assert same(run.state.cells, evolve(state, run.generation, Job(engine="dense")).cells)


def test_the_memory_cap_ends_a_run_at_a_true_generation():
    state = soup(30, 30, rule=LifeLike.totalistic({1}, {1}))
    engine, done = TileEngine(state, replace(TILES, memory=30_000)), 0
    with pytest.raises(VitaError, match=r"more memory than the limit of 29\.3 KB"):  # noqa: PT012
        while True:
            done += engine.advance(1000, 1)
    assert done > 30
    assert same(engine.cells(), evolve(state, done, INTEGERS).cells)


@pytest.mark.parametrize("container", [as_tree, lambda cells: cells])
def test_a_start_beyond_the_memory_cap_is_refused(container):
    with pytest.raises(VitaError, match="more memory"):
        TileEngine(State(container(soup(500, 500).cells)), replace(TILES, memory=30_000))


@pytest.mark.parametrize(
    "state",
    [
        State(reference.as_cells(GLIDER | moved(GLIDER, 2**61, 0))),
        State(EMPTY, grid=Grid("torus", 5, 100)),
        State(EMPTY, grid=Grid("torus", 100, 100, shift_x=1)),
    ],
)
def test_what_does_not_fit_is_declined(state):
    assert not tiles_can_run(state)
    with pytest.raises(VitaError, match="tile engine"):
        TileEngine(state, TILES)


def test_an_empty_plane_stays_empty():
    assert advanced(TileEngine(State(EMPTY), TILES), 10**20).cells().population == 0


def test_a_second_process_finds_everything_compiled():
    state = soup(50, 50)
    script = (
        "from tests.engines.test_tiles import *;"
        "print(evolve(soup(50, 50), 100, replace(TILES, note=print)).cells.population)"
    )
    expected = evolve(state, 100, TILES).cells.population
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == f"{expected}\n"
