import pickle
import random

import numpy as np
import pytest

import vitalife as vl
from tests.reference import as_cells, as_dict, locator
from tests.tools import bgolly
from vitalife._analysis import Watcher
from vitalife._engines import evolve
from vitalife._engines.rows.deferred import DeferredBitmap
from vitalife._engines.rows.folded import FoldedRow
from vitalife._engines.rows.kernel import kernel_for
from vitalife._geometry.grid_text import parse_grid
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._rules.elementary import Elementary
from vitalife._support.job import Job

pytestmark = pytest.mark.filterwarnings("ignore:W[0-9]+ also fills", "ignore:VITA opens")


def textbook(number, row, generations, ring):
    rows = [np.array(row, np.uint8)]
    for _ in range(generations):
        padded = np.pad(rows[-1], 1, "wrap" if ring else "constant")
        rows.append(np.uint8(number) >> (4 * padded[:-2] + 2 * padded[1:-1] + padded[2:]) & 1)
    return np.array(rows)


def as_in_golly(number, cells, grid, generations):
    locate = locator(grid)
    for _ in range(generations):
        near = {locate(x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - {None}
        cases = {(x, y): sum((locate(x + 1 - i, y - 1) in cells) << i for i in range(3)) for x, y in near}
        cells = cells | {cell: 1 for cell, case in cases.items() if number >> case & 1}
    return cells


@pytest.mark.parametrize("kind", ["torus", "box"])
def test_every_rule_draws_the_textbook_picture_at_once_and_step_by_step(kind):
    chance = np.random.default_rng(1)
    for number in range(256):
        width = int(chance.choice([1, 2, 5, 64, 65, 130]))
        row = chance.random(width) < chance.choice([0, 0.1, 0.5, 1])
        height = chance.choice(["inf", "9"])
        world = start = vl.World.from_array([row], f"Regel {number}", f"{kind}:{width}x{height}")
        expected, top = textbook(number, row, 8, kind == "torus"), 0 if height == "inf" else -4
        for age in range(1, 9):
            world = world.step()
            picture = world.to_array((-(width // 2), top, width, 9))
            assert np.array_equal(picture[: age + 1], expected[: age + 1]), (number, age)
            assert not picture[age + 1 :].any()
        assert start.step(8) == world


def test_an_endless_row_is_true_as_far_as_the_start_reaches():
    reached = abs(np.arange(-40, 43) - 1) <= 1 + np.arange(13)[:, None]
    for number in [*range(1, 256, 6), 30, 110]:
        start = vl.World.from_cells([(0, 0), (2, 0)], f"W{number}")
        expected = textbook(number, start.to_array((-40, 0, 83, 1))[0], 12, ring=True) * reached
        for world in (start.step(12), start.step(3).step(4).step(5)):
            assert np.array_equal(world.to_array((-40, 0, 83, 13)), expected), number
            assert world.population == expected.sum()
    with pytest.warns(UserWarning, match="only the cells that the start can reach"):
        vl.parse("o!", rule="W45")


@pytest.mark.parametrize(
    "grid", ["infinite", "torus:9x7", "box:9x7", "torus:infx7", "box:9xinf", "klein:8x7", "sphere:7x7"]
)
def test_under_an_even_rule_every_row_of_a_drawing_acts(grid):
    chance, grid = random.Random(grid), parse_grid(grid)
    for number in chance.sample(range(0, 256, 2), 12):
        cells = {(chance.randint(-3, 3), chance.randint(-3, 3)): 1 for _ in range(6)}
        state, expected = (
            State(as_cells(cells), Elementary(number), grid),
            as_in_golly(number, cells, grid, 11),
        )
        for engine in (None, "arrays", "integers", *["rows"] * (grid.kind == "infinite" and number < 60)):
            assert as_dict(evolve(state, 11, Job(engine=engine)).cells) == expected, (number, engine)


def test_hashlife_takes_an_even_rule_far():
    assert vl.World.from_cells([(0, 0)], "W90").step(2**20 - 1).population == 3**20


@pytest.mark.parametrize(
    ("number", "grid"),
    [(30, "torus:33001xinf"), (110, "box:33001xinf"), (45, "torus:33000x1200"), (73, "box:32999xinf")],
)
def test_a_wide_row_is_stepped_alone_and_drawn_later(number, grid):
    grid = parse_grid(grid)
    row = np.random.default_rng(2).random(grid.width) < 0.5
    start = vl.World.from_array([row], f"W{number}", grid)
    x, y = -(grid.width // 2), start.bbox.y
    expected, world = textbook(number, row, 1104, grid.kind == "torus"), start.step(1100).step()
    assert np.array_equal(world.to_array((x, y + 1101, grid.width, 1))[0], expected[1101])
    assert isinstance(world._state.cells, DeferredBitmap)
    assert not world._state.cells.is_drawn
    compiled = evolve(start._state, 1101, Job(engine="rows")).cells
    assert np.array_equal(compiled.states(Rect(x, y + 1101, grid.width, 1))[0], expected[1101])
    assert world.population == expected[:1102].sum()
    copy = pickle.loads(pickle.dumps(world))
    for later in (world.step(3), copy.step(3)):
        assert np.array_equal(later.to_array((x, y, grid.width, 1105)), expected)


def test_the_kernel_agrees_with_numpy_across_its_parts_and_at_walls():
    row = np.random.default_rng(5).integers(0, 2, 8 * 24_600 + 3, np.uint8)
    for ends in ("ring", "walls"):
        folded = FoldedRow.of(row, 0, ends)
        assert np.array_equal(folded.later(73, 1100, kernel_for(73)).cells(), folded.later(73, 1100).cells())


def test_a_wide_row_grows_on_the_infinite_grid_and_wraps_on_a_torus():
    row = np.random.default_rng(3).random(33000) < 0.5
    world = vl.World.from_array([row], "W30").step(1030)
    expected = textbook(30, np.pad(row, 1030), 1030, ring=False)
    assert np.array_equal(world.to_array((-1030, 1030, 35060, 1))[0], expected[-1])
    assert np.array_equal(world.to_array((-1030, 0, 35060, 1031)), expected)
    torus = vl.World.from_array([row], "W30", "torus:33000x5")._state
    assert as_dict(evolve(torus, 7).cells) == as_dict(evolve(torus, 7, Job(engine="arrays")).cells)


def test_a_picture_beyond_memory_is_refused_but_one_that_ends_is_not():
    ring = vl.World.random("torus:100xinf", seed=1, rule="W30")
    with pytest.raises(vl.VitaError, match=r"A picture of .* memory"):
        ring.step(10**15)
    assert ring.replace(rule="W128").step(10**15).generation == 10**15


@pytest.mark.parametrize(
    ("rule", "grid", "expected"),
    [
        (
            "Traffic",
            "torus:20xinf",
            {"kind": "moving", "since": 1, "period": 1, "shift": [1, 0], "of": "row"},
        ),
        ("W2", "infinite", {"kind": "moving", "since": 1, "period": 1, "shift": [-1, 0], "of": "row"}),
        ("W128", "infinite", {"kind": "extinct", "since": 1, "of": "row"}),
        ("W51", "box:9xinf", {"kind": "blinking", "since": 0, "period": 2, "of": "row"}),
        ("W30", "infinite", {"kind": "undecided", "of": "row"}),
        ("W51", "infinite", {"kind": "undecided"}),
        ("W30", "box:9x6", {"kind": "still", "since": 5, "period": 1}),
        ("W45", "torus:9x6", {"kind": "still", "since": 5, "period": 1}),
    ],
)
def test_outcomes_speak_of_the_row_unless_the_picture_ends(rule, grid, expected):
    world = vl.World.from_array([[1, 1]], rule, grid)
    assert world.outcome(200).to_json() == expected
    watcher = Watcher(world._state)
    seen = [watcher.see(world.step(age)._state) for age in range(12)][-1]
    assert (seen and seen.to_json()) == (None if expected["kind"] == "undecided" else expected)


def test_a_random_field_is_the_top_row():
    box = vl.World.random("box:50x20", density=1, rule="rule 30").bbox
    assert box == (-25, -10, 50, 1)


def test_refusals():
    with pytest.raises(vl.VitaError, match="0 to 255"):
        vl.World(rule="W256")
    with pytest.raises(vl.VitaError, match="without a twist"):
        vl.World(rule="W45", grid="klein:8x8")


@pytest.mark.parametrize("grid", ["infinite", "torus:21x9", "box:20x12", "klein:20x10"])
def test_golly_runs_our_files_to_the_same_cells(grid, tmp_path):
    for number in (30, 110, 184):
        world = vl.World.random(grid, seed=number, rule=f"W{number}", field=(12, 3))
        world.save(tmp_path / "ours.rle")
        bgolly("-q", "-q", "-m", 14, "-o", tmp_path / "theirs.rle", tmp_path / "ours.rle")
        theirs, ours = vl.load(tmp_path / "theirs.rle"), world.step(14)
        assert (theirs.rule, theirs.grid) == (ours.rule, ours.grid)
        assert np.array_equal(theirs.to_array(theirs.bbox), ours.to_array(ours.bbox))


@pytest.mark.parametrize("density", [0.3, 0.5, 0.9])
def test_a_wide_ring_is_seen_to_move(density):
    outcome = vl.World.random("torus:20000xinf", density=density, seed=1, rule="W170").outcome(10)
    assert (outcome.kind, outcome.since, outcome.period, outcome.shift) == ("moving", 0, 1, (-1, 0))
