"""`find` is held to a naive search, to lifelib's, and to counting in worlds too large to unfold."""

import os
import pickle
import random
import subprocess

import numpy as np
import pytest

import vitalife as vl
from tests.reference import as_dict, locator
from vitalife._analysis.matching import matches

GLIDER = vl.pattern("glider")
GRIDS = [
    "infinite",
    "box:23x19",
    "torus:23x19",
    "torus:9x7",
    "tube:infx11",
    "torus:22x18,shift-x=5",
    "klein:22x18",
    "cross:21x18",
    "sphere:20x20",
]


def cells_of(world):
    return as_dict(world._state.cells)


def as_set(points):
    return frozenset(map(tuple, points.tolist()))


def oriented(world, orientation):
    world = world.mirror() if "mirror" in orientation else world
    return world.rotate(int(orientation.rpartition("-")[2])) if "rotate" in orientation else world


def images(world):
    return [side.rotate(degrees) for side in (world, world.mirror()) for degrees in (0, 90, 180, 270)]


def naive_matches(world, phases, isolated):
    cells, locate, found = cells_of(world), locator(world.grid), set()
    for shape in (cells_of(image) for phase in phases for image in images(phase)):
        halo = {(x + i, y + j) for x, y in shape for i in (-1, 0, 1) for j in (-1, 0, 1)} - set(shape)
        # Across a twisted seam, a copy may have its first cell only as seen from beyond the grid.
        anchors = [min(shape)] if world.grid.plain else shape
        for dx, dy in {(x - own_x, y - own_y) for x, y in cells for own_x, own_y in anchors}:
            if all(cells.get(locate(x + dx, y + dy)) == state for (x, y), state in shape.items()):
                places = frozenset(locate(x + dx, y + dy) for x, y in shape)
                touched = isolated and any(locate(x + dx, y + dy) in cells.keys() - places for x, y in halo)
                if len(places) == len(shape) and not touched:
                    found.add(places)
    return found


def strewn(chance, phases, grid, rule):
    """Copies of the phases and some single cells, anywhere on the grid and across its seams."""
    locate, cells = locator(vl.World(grid=grid).grid), {}
    for _ in range(chance.randint(1, 7)):
        dx, dy = chance.randint(-20, 20), chance.randint(-20, 20)
        shape = (
            cells_of(chance.choice(images(chance.choice(phases)))) if chance.random() < 0.7 else {(0, 0): 1}
        )
        cells |= {locate(x + dx, y + dy): state for (x, y), state in shape.items()}
    cells.pop(None, None)
    return vl.World.from_cells(cells, rule, grid)


@pytest.mark.parametrize("grid", GRIDS)
def test_find_agrees_with_a_naive_search(grid):
    chance, total = random.Random(grid), 0
    for _ in range(20 if vl.World(grid=grid).grid.plain else 8):
        rule, states, side = chance.choice([("B3/S23", 1, 3), ("B3/S23", 1, 6), ("B2/S345/C4", 3, 4)])
        side = chance.choice([side, 8, 9, 25, 40]) if grid == "infinite" else side
        drawn = {
            (chance.randrange(side), chance.randrange(side)): chance.randint(1, states) for _ in range(5)
        }
        pattern, count = chance.choice([(vl.World.from_cells(drawn, rule), 1), (GLIDER, 4)])
        phases, isolated = [pattern.step(age) for age in range(count)], chance.random() < 0.6
        world = strewn(chance, phases, grid, pattern.rule)
        found = world.find(pattern, phases=count, isolated=isolated)
        expected = naive_matches(world, phases, isolated)
        assert len(found) == len(expected)
        assert {as_set(match.cells) for match in found} == expected
        assert set(cells_of(world.substitute(found))) == set(cells_of(world)).difference(*expected)
        assert world.substitute(found, pattern) == world.substitute(list(found), pattern) or states > 1
        total += len(found)
    assert total > 3


@pytest.mark.parametrize(
    "grid", ["torus:4x9", "tube:4xinf", "torus:4x6,shift-x=1", "klein:4x6", "cross:5x4", "sphere:5x5"]
)
def test_a_match_may_touch_itself_across_a_seam(grid):
    locate, total = locator(vl.World(grid=grid).grid), 0
    for text in ["b2o$o2bo$b2o!", "4o!", "obo!", "2o$2o!"]:
        pattern = vl.parse(text)
        for dx, dy, more in [(0, 0, []), (-2, -2, []), (1, 2, []), (-1, 0, [(0, -1)])]:
            cells = {locate(x + dx, y + dy) for x, y in [*cells_of(pattern), *more]}
            world = vl.World.from_cells(cells, grid=grid)
            found, expected = world.find(pattern, phases=False), naive_matches(world, [pattern], True)
            assert len(found) == len(expected)
            assert {as_set(match.cells) for match in found} == expected
            total += len(found)
    assert total >= 8


def test_a_beehive_as_wide_as_its_torus_is_found():
    assert len(vl.parse("b2o$o2bo$b2o!", grid="torus:4x9").find("beehive")) == 1


@pytest.mark.parametrize("name", ["glider", "lwss", "pentadecathlon", "eater", "r-pentomino", "gosper-gun"])
def test_a_match_tells_how_to_make_it(name):
    pattern = vl.pattern(name)
    for phase, image in enumerate(images(pattern)):
        world = image.step(0 if name == "r-pentomino" else 3 * phase).shift(10**30, -7)
        (match,) = world.find(name)
        made = oriented(pattern.step(match.phase), match.orientation)
        assert made.shift(match.x - made.bbox.x, match.y - made.bbox.y).same_cells(world)


def test_the_options_narrow_the_search():
    world = GLIDER | GLIDER.step(1).shift(10, 0) | GLIDER.rotate().shift(20, 0)
    world |= GLIDER.shift(30, 0) | vl.World.from_cells([(33, 3)])
    assert [(m.x, m.y, m.orientation, m.phase) for m in world.find("bo$2bo$3o!")] == [
        (0, 0, "identity", 0),
        (18, 0, "rotate-90", 0),
        (10, 1, "identity", 1),
    ]
    assert [match.x for match in world.find(GLIDER, orientations=False)] == [0, 10]
    assert [match.x for match in world.find(GLIDER, phases=False)] == [0, 18]
    assert [match.x for match in world.find(GLIDER, phases=False, isolated=False)] == [0, 18, 30]
    assert vl.pattern("r-pentomino").step(7).find("r-pentomino", phases=8)[0].phase == 7
    assert vl.World().find(GLIDER) == [] == vl.World(grid="klein:4x4").find("pulsar")
    assert pickle.loads(pickle.dumps(world.find(GLIDER))) == world.find(GLIDER)


def test_hexagons_have_twelve_orientations_and_six_neighbours():
    pair = vl.World.from_cells([(0, 0), (1, 0)], "B2/S34H")
    world = vl.World.from_cells([(0, 0), (1, 1), (2, 0), (10, 1), (11, 0)], "B2/S34H")
    assert [(match.x, match.orientation) for match in world.find(pair, phases=False)] == [(0, "rotate-60")]
    assert pair.canonical() == world.crop(0, 0, 2, 2).canonical() != world.crop(10, 0, 2, 2).canonical()


def test_colours_count_only_if_the_pattern_has_them():
    mixed = vl.World.from_cells({(0, 0): 1, (1, 0): 2, (0, 1): 1, (1, 1): 1})
    world = mixed.rotate() | vl.pattern("block").shift(9, 0)
    assert (len(world.find("block")), len(world.find(mixed))) == (2, 1)


def test_a_huge_world_is_searched_and_changed_without_unfolding_it():
    far = vl.pattern("gosper-gun").step(30 * 10**22)
    found = far.find(GLIDER)
    assert found.total == 10**22
    with pytest.raises(vl.VitaError, match=r"\.total"):
        len(found)
    with pytest.raises(vl.VitaError):
        found[1:]
    assert found[-2:] == [found[-2], found[-1]]
    for match in (found[0], found[10**21], found[-1], next(iter(found))):
        assert as_set(far.crop(match.x - 1, match.y - 1, 5, 5).cells()) == as_set(match.cells)
    assert far.substitute(found).population == 36
    assert far.substitute(found, GLIDER.shift(0, 20)).find(GLIDER).total == 10**22
    assert far.rotate().shift(5, 1).canonical() == far.canonical() != far.step(30).canonical()


def test_matches_that_are_not_listed_are_the_same_ones(monkeypatch):
    ash = vl.World.random(field=(150, 150), seed=1).step(300)
    listed = list(ash.find("blinker"))
    monkeypatch.setattr(matches, "MOST_SORTED", 0)
    assert len(listed) > 20
    assert sorted(ash.find("blinker"), key=lambda match: (match.y, match.x)) == listed


@pytest.mark.parametrize("rule", ["W30", "B1/S012345678"])
def test_what_merely_spreads_is_sought_only_as_drawn(rule):
    world = vl.parse("3o!", rule=rule).step(6)
    assert {match.phase for match in world.find("3o!", isolated=False)} == {0}


def test_a_substitute_follows_each_match_in_orientation_and_phase():
    ship = vl.pattern("lwss").shift(-1, 4)
    places = list(enumerate(["identity", "rotate-90", "rotate-180", "rotate-270"]))
    before, after = vl.World(), vl.World()
    for phase, orientation in places:
        before |= oriented(GLIDER.step(phase), orientation).shift(40 * phase, 0)
        after |= oriented(ship.step(phase), orientation).shift(40 * phase, 0)
    assert before.substitute(GLIDER, ship) == after
    assert before.substitute(before.find(GLIDER)[1:]).population == 5
    assert vl.pattern("blinker").step().substitute("blinker", "o!").population == 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: GLIDER.find(vl.World()), "no cells"),
        (lambda: GLIDER.find(7), "A pattern is"),
        (lambda: GLIDER.find("glidr"), "Did you mean"),
        (lambda: GLIDER.find(GLIDER, phases=0), "phases"),
        (lambda: GLIDER.find(GLIDER, isolated="no"), "True or False"),
        (lambda: GLIDER.find(GLIDER | GLIDER.shift(10**9, 0)), "along a side"),
        (lambda: GLIDER.substitute([1]), "matches"),
        (lambda: GLIDER.replace(grid="box:6x6").substitute(GLIDER, "pulsar"), "does not fit"),
    ],
)
def test_what_cannot_be_done_is_refused(call, words):
    with pytest.raises(vl.VitaError, match=words):
        call()


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("field", [(5, 4), (70, 70)], ids=["small", "large"])
def test_canonical_is_equal_for_all_images_and_for_no_other_world(grid, field):
    field = field if grid == "infinite" else (5, 4)
    world, other = (vl.World.random(grid, density=0.5, seed=seed, field=field, colours=2) for seed in (1, 2))
    shift = (11, 10) if world.grid.kind != "box" and world.grid.plain else (1, -1)
    forms = {image.shift(*shift).replace(generation=5).canonical() for image in images(world)}
    assert forms == {world.canonical()} == {world.canonical().canonical()}
    assert world.canonical() != other.canonical()
    assert world.canonical().counts == world.counts


def test_objects_tell_their_orientation_and_phase():
    for species in vl.pattern("acorn").step(5207).objects():
        found = [(one.x, one.y, one.orientation, one.phase) for one in species.instances]
        for x, y, orientation, phase in found:
            made = oriented(vl.pattern(species.apgcode).step(phase), orientation)
            cells = made.shift(x - made.bbox.x, y - made.bbox.y).cells()
            assert as_set(cells) in {as_set(one.cells) for one in species.instances}
    (glider,) = GLIDER.objects()[0].instances
    assert pickle.loads(pickle.dumps(glider)).phase == glider.phase is not None


LIFELIB_SCRIPT = """
import sys, lifelib
tree = lifelib.load_rules("b3s23").lifetree()
world, *forms = map(tree.pattern, sys.stdin.read().split())
found = [world.match(form, halo="3o$3o$3o!") for form in forms]
print(sorted(tuple(map(int, place)) for each in found for place in each.coords()))
"""


@pytest.mark.skipif("LIFELIB_PYTHON" not in os.environ, reason="LIFELIB_PYTHON names no Python with lifelib")
@pytest.mark.parametrize("name", ["block", "blinker", "glider", "boat", "loaf", "beehive", "traffic-light"])
def test_find_agrees_with_lifelib(name):
    def body(world):
        return "".join(line for line in world.to_rle().splitlines() if line[0] not in "#x")

    ash = vl.World.random(field=(600, 600), seed=name).step(300)
    ash = ash.shift(*np.negative(ash.bbox[:2]))
    forms = {body(image) for age in range(4) for image in images(vl.pattern(name).step(age))}
    command, given = [os.environ["LIFELIB_PYTHON"], "-c", LIFELIB_SCRIPT], " ".join([body(ash), *forms])
    printed = subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout
    ours = sorted((match.x, match.y) for match in ash.find(name))
    assert len(ours) > 10
    assert printed.splitlines()[-1] == str(ours)
