import random
from dataclasses import replace
from math import lcm
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import reference
from tests.analysis import naive
from tests.analysis.worlds import (
    BEEHIVE,
    BLINKER,
    BLOCK,
    GLIDER,
    GOSPER_GUN,
    LIGHTWEIGHT,
    PENTADECATHLON,
    R_PENTOMINO,
    cells,
    counts,
    world,
)
from tests.strategies import states
from tests.tools import golly_patterns
from vitalife import VitaError, _catalogue, _formats
from vitalife._analysis import find_ending, find_objects, has_objects, wall_has_acted
from vitalife._analysis.objects.clusters import labels
from vitalife._analysis.objects.separation import cluster_motion, codes_of
from vitalife._analysis.objects.unwrap_grid import fold
from vitalife._cells import Bitmap
from vitalife._engines import evolve
from vitalife._formats.apgcode import decode
from vitalife._geometry.grid import INFINITE, Grid
from vitalife._geometry.grid_text import parse_grid
from vitalife._model.state import State
from vitalife._rules import LIFE, LifeLike, parse_rule
from vitalife._rules.life_like.table import tabulate
from vitalife._support.job import Job

INTEGERS = Job(engine="integers")
PULSAR = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"
JOINED_GRIDS = [
    "torus:30x24", "torus:30x24,shift-x=7", "torus:30x24,shift-y=5", "klein:30x24", "klein:30x24,shift-x=1",
    "klein:30x24,twist=left-right", "cross:30x24", "sphere:30x30",
]  # fmt: skip


def table(name):
    lines = Path(__file__).with_name(name).read_text().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def drawn(code, x=0, y=0):
    return reference.as_dict(decode(code).cells.shifted(x, y))


def on_grid(picture, grid):
    places = fold(parse_grid(grid), np.array(list(picture)))
    return world(dict.fromkeys(map(tuple, places.tolist()), 1), grid=grid)


def test_codes_periods_and_displacements_are_lifelibs():
    chance = random.Random(1)
    for rule, code, period, far, near in table("lifelib.tsv"):
        start = decode(code).resolve(rule)
        turned = start.cells.transposed()
        (species,) = find_objects(
            evolve(replace(start, cells=turned), chance.randrange(int(period)), INTEGERS)
        )
        assert (species.apgcode, species.period, species.count) == (code, int(period), 1)
        assert sorted(map(abs, species.instances[0].shift)) == [int(near), int(far)]


def test_the_periodic_patterns_of_the_catalogue_consist_of_objects():
    for entry in _catalogue.entries():
        if entry.claims.period and not entry.claims.growth and has_objects(parse_rule(entry.rule).rule):
            found = find_objects(entry.parsed().resolve())
            assert not found.notes, entry.key
            assert lcm(*(species.period for species in found)) == entry.claims.period, entry.key


def test_clusters_split_as_in_apgsearch():
    for cluster, expected in table("separations.tsv"):
        assert codes_of(cluster_motion(list(drawn(cluster)), LIFE)) == tuple(expected.split()), cluster


@pytest.mark.parametrize(
    ("rle", "expected"),
    [
        pytest.param("2ob2o$2ob2o!", {"xs4_33": 2}, id="bi-block"),
        pytest.param("2b3o2$o5bo$o5bo$o5bo2$2b3o!", {"xp2_7": 4}, id="traffic light"),
        pytest.param("2o$o2bo$2b2o!", {"xs6_39c": 1}, id="aircraft carrier"),
        pytest.param("2o$o$3bo$2b2o!", {"xp2_318c": 1}, id="beacon in two pieces"),
        pytest.param("2o$2o2$4o$o2bo!", {"xs10_32qr": 1}, id="block on table"),
        pytest.param("2ob2o$2ob2o2$2ob2o$2ob2o!", {"xs4_33": 4}, id="four blocks"),
    ],
)
def test_true_and_pseudo_objects(rle, expected):
    assert counts(world(rle)) == expected


def test_a_cluster_that_is_not_periodic_has_no_codes():
    assert cluster_motion(list(cells(R_PENTOMINO)), LIFE) is None


def test_what_is_known_of_each_object():
    blocks, glider = find_objects(world(cells(BLOCK, 10, 0), cells(BLOCK, -10, 5), cells(GLIDER, 20, 20)))
    assert blocks.to_json() == {
        "apgcode": "xs4_33", "name": "block", "kind": "still", "period": 1, "count": 2,
        "positions": [[10, 0], [-10, 5]],
    }  # fmt: skip
    assert (glider.name, glider.kind, glider.period, glider.speed) == ("glider", "moving", 4, "c/4 diagonal")
    assert glider.instances[0].shift == (1, 1)
    assert set(map(tuple, glider.instances[0].cells.tolist())) == set(cells(GLIDER, 20, 20))


@pytest.mark.parametrize(
    ("key", "speed"),
    [
        ("lightweight spaceship", "c/2 orthogonal"),
        ("weekender", "2c/7 orthogonal"),
        ("sir robin", "(2,1)c/6 oblique"),
        ("seeds spaceship", "c orthogonal"),
    ],
)
def test_speeds(key, speed):
    assert [species.speed for species in find_objects(_catalogue.lookup(key).parsed().resolve())] == [speed]


@pytest.mark.parametrize("grid", JOINED_GRIDS)
def test_the_unrolled_grid_has_the_grids_seams(grid):
    grid = parse_grid(grid)
    outside, inside = (points + grid.rect[:2] for points in grid.seams())
    assert fold(grid, outside).tolist() == inside.tolist()


@pytest.mark.parametrize("grid", [*JOINED_GRIDS, "tube:30xinf", "tube:infx24"])
@pytest.mark.parametrize(("x", "y"), [(11, -6), (-8, 8), (-18, -3)])
def test_objects_across_seams(grid, x, y):
    for picture, expected in (
        (drawn(PULSAR, x, y), {PULSAR: 1}),
        (cells("2ob2o$2ob2o!", x + 2, y + 3), {"xs4_33": 2}),
        (cells(GLIDER, x + 2, y + 2), {"xq4_153": 1}),
    ):
        state = on_grid(picture, grid)
        assert counts(state) == expected
        listed = [
            cell
            for species in find_objects(state)
            for each in species.instances
            for cell in each.cells.tolist()
        ]
        assert sorted(listed) == sorted(state.cells.points()[0].tolist())


@pytest.mark.parametrize("generation", range(15))
def test_an_oscillator_in_fragments_on_the_corner_of_a_torus(generation):
    state = on_grid(cells(PENTADECATHLON, 10, 11), "torus:30x24")
    assert counts(evolve(state, generation, INTEGERS)) == {"xp15_4r4z4r4": 1}


def test_a_glider_is_a_glider_all_the_way_round():
    state = world(cells(GLIDER, -4, -5), cells(BLOCK, -4, 3), grid="torus:16x16")
    for _ in range(64):
        assert counts(state := evolve(state, 1, INTEGERS)) == {"xs4_33": 1, "xq4_153": 1}


def test_objects_that_fill_a_small_torus():
    assert counts(world(cells("2ob2o$2ob2o2$2ob2o$2ob2o!", -3, -3), grid="torus:6x6")) == {"xs4_33": 4}
    assert counts(world(cells(GLIDER, -1, -1), grid="torus:5x5")) == {"xq4_153": 1}
    (stripes,) = find_objects(world(cells("6o2$6o!", -3, -2), grid="torus:6x4"))
    assert (stripes.name, stripes.label.en) == (None, "still life of 12 cells around the grid")


def test_objects_at_a_wall():
    # The wall prevents the births that the table would cause behind it.
    state = world(cells("4o$o2bo!", -8, -10), cells(BLOCK, 8, 8), cells(BLINKER, 0, 7), grid="box:20x20")
    assert {species.label.en for species in find_objects(state)} == {
        "block",
        "blinker",
        "still life of 6 cells at the wall",
    }


@pytest.mark.parametrize("grid", ["box:24x20", "torus:24x20", "klein:14x12"])
def test_every_cell_of_a_finished_world_is_in_exactly_one_object(grid):
    chance, rect = random.Random(grid), parse_grid(grid).rect
    for _ in range(4):
        noise = [[chance.random() < 0.35 for _ in range(rect.width)] for _ in range(rect.height)]
        start = State(Bitmap.from_states(np.array(noise, np.uint8), rect.x, rect.y), LIFE, parse_grid(grid))
        final = find_ending(start, 5000, INTEGERS).state
        listed = [
            cell
            for species in find_objects(final)
            for each in species.instances
            for cell in each.cells.tolist()
        ]
        assert sorted(listed) == sorted(final.cells.points()[0].tolist())


@settings(max_examples=30)
@given(
    states(st.sampled_from([INFINITE, Grid("torus", 7, 5), Grid("box", 6, 6), Grid("torus", 0, 4)]), side=6)
)
def test_any_world_is_accounted_for(state):
    census = find_objects(state := evolve(state, 5, INTEGERS))
    listed = [cell for species in census for each in species.instances for cell in each.cells.tolist()]
    if not has_objects(state.rule):
        assert (census, len(census.notes)) == ([], 1)
    elif not (state.rule.uncoloured.b0 and state.grid.rect):
        assert sorted(listed + census.unsettled.tolist()) == sorted(state.cells.points()[0].tolist())


def test_what_still_changes_is_set_aside():
    census = find_objects(evolve(world(GOSPER_GUN), 300, INTEGERS))
    assert {species.name: species.count for species in census}["glider"] == 10
    assert "still changing" in census.notes[0].en
    assert len(census.unsettled) > 0


def test_colours_do_not_count():
    assert counts(world("AB$BA!", cells("A$B$A!", 9, 0), colours=2)) == {"xs4_33": 1, "xp2_7": 1}


def test_far_objects_keep_their_exact_places():
    found = find_objects(
        world(cells(BEEHIVE, -(10**30), 7), cells(LIGHTWEIGHT, 10**30 + 1, 0), cells(BLINKER, 2**63, 0))
    )
    assert {species.instances[0].x for species in found} == {-(10**30), 10**30 + 1, 2**63}
    assert min(found[0].instances[0].cells[:, 0]) == found[0].instances[0].x


def test_under_b0_a_torus_has_objects_against_its_background():
    holes = np.ones((8, 8), np.uint8)
    holes[2:4, 2:4] = 0
    state = State(
        Bitmap.from_states(holes, -4, -4), parse_rule("B0123478/S01234678").rule, Grid("torus", 8, 8)
    )
    assert counts(state) == {"xs4_33": 1}
    assert "no even background" in find_objects(replace(state, grid=Grid("box", 8, 8))).notes[0].en


def test_rules_without_objects_get_a_note():
    assert "two states" in find_objects(world(BLOCK, rule="WireWorld")).notes[0].en
    lopsided = replace(world(BLOCK), rule=LifeLike(tabulate(lambda window: window & 8)))
    assert "all directions alike" in find_objects(lopsided).notes[0].en


def test_too_many_cells_are_refused():
    with pytest.raises(VitaError, match="up to 2,000,000 cells"):
        find_objects(State(Bitmap.from_states(np.ones((1500, 1500), np.uint8))))


@given(st.sets(st.tuples(st.integers(0, 15), st.integers(0, 15)), min_size=1, max_size=40), st.integers(1, 3))
def test_clusters_are_what_chains_of_near_cells_make(cell_set, reach):
    points = np.array(sorted(cell_set))
    linked = abs(points[:, None] - points).max(axis=2) <= reach
    for _ in range(6):
        linked = linked @ linked
    numbers = labels(points, reach)
    assert ((numbers[:, None] == numbers) == linked).all()


@given(
    states(st.builds(Grid, st.just("box"), st.integers(0, 5), st.integers(1, 5)), side=4).filter(
        lambda state: not state.rule.uncoloured.b0
    )
)
def test_a_wall_has_acted_when_the_open_plane_would_differ(state):
    differs = naive.history(state, 1) != naive.history(replace(state, grid=INFINITE), 1)
    assert wall_has_acted(state) == differs


def test_crowded_spaceships_are_told_apart_in_hindsight():
    fleet = _formats.read_file(golly_patterns() / "Life/Spaceships/corderships.rle").resolve()
    census = find_objects(evolve(fleet, 88))
    assert not census.notes
    assert sum(species.count for species in census if species.period == 96) > 3


def test_a_cell_that_is_its_own_neighbour_at_the_pole_of_a_sphere():
    (lone,) = find_objects(world({(-5, -5): 1}, rule="B3/S23V", grid="sphere:10x10"))
    assert (lone.apgcode, lone.name) == ("xs1_1", None)
