"""The solver's answers against trying every board."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import vitalife as vl
from tests.reference import WINDOW, locator
from tests.strategies import rules
from vitalife._geometry.grid_text import parse_grid
from vitalife._geometry.rect import Rect
from vitalife._solver import runners
from vitalife._solver.portfolio import Limits
from vitalife._solver.predecessors import is_garden_of_eden
from vitalife._support.job import Job
from vitalife._support.steps import run_to_end

FINITE = ["torus:4x3", "box:3x4", "torus:1x5", "torus:2x2", "torus:4x3,shift-x=1", "klein:4x3", "cross:3x4"]
FINITE += ["klein:3x4,twist=left-right,shift-y=1", "sphere:3x3"]
two_states = rules(states=(2,))


@pytest.fixture(autouse=True, scope="module")
def without_processes():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runners, "can_start_python", lambda: False)
        yield


def all_boards(width, height):
    numbers = np.arange(1 << width * height)[:, None]
    return (numbers >> np.arange(width * height) & 1).astype(np.uint8).reshape(-1, height, width)


def stepped(boards, rule, grid, area):
    """`boards[n, y, x]` cover `area`, and all is empty beyond it."""
    locate, lives = locator(grid), np.array([rule.lives(window) for window in range(512)], np.uint8)
    cells = [(x, y) for y in range(area.y, area.bottom) for x in range(area.x, area.right)]
    index = {cell: number for number, cell in enumerate(cells)}
    flat = np.pad(boards.reshape(len(boards), area.area), ((0, 0), (0, 1))).astype(np.int16)
    windows = 0
    for dx, dy in WINDOW:
        windows = 2 * windows + flat[:, [index.get(locate(x + dx, y + dy), -1) for x, y in cells]]
    return lives[windows].reshape(boards.shape)


def check_past(world, boards, later, area, generations, margin=2):
    populations = boards[(later == world.to_array(area)).all(axis=(1, 2))].sum(axis=(1, 2))
    found = world.predecessor(generations, margin, fewest=True, threads=1)
    assert (found and found.population) == (populations.min() if len(populations) else None)
    if found:
        assert found.step(generations).same_cells(world)
        assert (boards == found.to_array(area)).all(axis=(1, 2)).any()
    return found


@pytest.mark.parametrize("name", FINITE)
@settings(max_examples=6)
@given(two_states, st.integers(1, 2), st.data())
def test_predecessors_on_a_finite_grid(name, rule, generations, data):
    grid = parse_grid(name)
    boards = later = all_boards(grid.width, grid.height)
    for _ in range(generations):
        later = stepped(later, rule, grid, grid.rect)
    for source in (boards, later):
        world = vl.World.from_array(source[data.draw(st.integers(0, len(boards) - 1))], rule, grid)
        found = check_past(world, boards, later, grid.rect, generations)
        if generations == 1:
            assert run_to_end(is_garden_of_eden(world._state, Limits(Job()))) == (found is None)


@pytest.mark.parametrize("name", ["infinite", "tube:infx3", "strip:3xinf"])
@settings(max_examples=10)
@given(two_states, st.integers(1, 2), st.sampled_from([(1, 1, 1), (2, 1, 1), (3, 3, 0)]), st.data())
def test_predecessors_within_a_margin(name, rule, generations, sizes, data):
    (width, height, margin), grid = sizes, parse_grid(name)
    cells = all_boards(width, height)[data.draw(st.integers(0, 2 ** (width * height) - 1))]
    cells[0, 0] = cells[-1, -1] = 1
    world = vl.World.from_array(cells, rule, grid).replace(generation=data.draw(st.integers(0, 3)))
    box, area = (grid.clip(world.bbox.grown(by)) for by in (margin, margin + generations))
    around = ((0, 0), (box.y - area.y, area.bottom - box.bottom), (box.x - area.x, area.right - box.right))
    boards = later = np.pad(all_boards(box.width, box.height), around)
    for generation in range(world.generation - generations, world.generation):
        later = stepped(later, rule.against_background[generation % len(rule.against_background)], grid, area)
    check_past(world, boards, later, area, generations, margin)


def picture(board):
    y, x = np.nonzero(board)
    return tuple(sorted(zip((x - x.min()).tolist(), (y - y.min()).tolist(), strict=True)))


def images(cells, orientations):
    for a, b, c, d in orientations:
        turned = [(a * x + b * y, c * x + d * y) for x, y in cells]
        left, top = map(min, zip(*turned, strict=True))
        yield tuple(sorted((x - left, y - top) for x, y in turned))


def periodic_patterns(rule, period, shift, box):
    """Each pattern that there is, as its phases."""
    area, turns = Rect(0, 0, box[0] + 6, box[1] + 6), rule.against_background
    inside = np.pad(np.ones(box[::-1], np.uint8), 3)
    phases = np.pad(all_boards(*box)[1:], ((0, 0), (3, 3), (3, 3)))[None]
    for age in range(period):
        phases = phases[:, (phases[-1] <= inside).all(axis=(1, 2))]
        phases = np.vstack(
            [phases, [stepped(phases[-1], turns[age % len(turns)], parse_grid("infinite"), area)]]
        )
        if not phases[-1].any():
            return
    returns = (phases[-1] == np.roll(phases[0], shift[::-1], (1, 2))).all(axis=(1, 2))
    for run in phases[:, returns].swapaxes(0, 1):
        if picture(run[0]) not in map(picture, run[len(turns) : period : len(turns)]):
            yield run[:period]


def kind_of(phases, rule):
    shown = phases[:: len(rule.against_background)]
    return min(image for phase in shown for image in images(picture(phase), rule.symmetries))


def kind_of_world(world, period):
    return kind_of([world.step(age).to_array() for age in range(period)], world.rule)


ORDERS = [
    (1, (0, 0)),
    (2, (0, 0)),
    (2, (0, 0)),
    (3, (0, 0)),
    (4, (0, 0)),
    (1, (0, 1)),
    (2, (-2, 0)),
    (2, (1, 0)),
]
LIVELY = ["B3/S23", "B2/S", "B2/S0", "B34/S34", "B2-a/S12", "B2/S34H", "B2/S13V", "B026/S1", "B36/S125"]


@settings(max_examples=40)
@given(
    st.sampled_from(LIVELY).map(lambda text: vl.World(rule=text).rule) | two_states,
    st.sampled_from(ORDERS),
    st.sampled_from([(4, 3), (3, 4), (3, 3)]),
    st.sampled_from([None, None, 4]),
)
def test_all_periodic_patterns_in_a_box(rule, motion, box, population):
    period, shift = motion
    if period % len(rule.against_background):
        with pytest.raises(vl.VitaError, match="even"):
            vl.solve(period, shift, box, rule)
        return
    runs = [run for run in periodic_patterns(rule, period, shift, box) if run[0].sum() <= (population or 99)]
    kinds = {kind_of(run, rule) for run in runs}
    found = vl.solutions(period, shift, box, rule, count=12, population=population, threads=1)
    assert len({kind_of_world(world, period) for world in found} & kinds) == len(found) == min(len(kinds), 12)
    assert (vl.solve(period, shift, box, rule, population=population, threads=1) is None) == (not kinds)


def symmetries_of(run):
    """The soup search's names that fit all phases together."""
    y, x = np.nonzero(run.any(axis=0))
    run = run[:, y.min() : y.max() + 1, x.min() : x.max() + 1]
    across, down = (2 - side % 2 for side in run.shape[:0:-1])
    sideways = run.swapaxes(1, 2)
    turned = {
        "|": run[..., ::-1],
        "-": run[:, ::-1],
        "half": run[:, ::-1, ::-1],
        "quarter": sideways[:, ::-1],
    }
    turned |= {"\\": sideways, "/": sideways[:, ::-1, ::-1]}
    has = {name for name, image in turned.items() if np.array_equal(image, run)}
    needs = {"C2_": {"half"}, "C4_": {"quarter"}, "D4_+": {"|", "-"}, "D4_x": {"/", "\\"}, "D8_": set(turned)}
    names = {f"{name}{across * down}" for name, needed in needs.items() if needed <= has}
    names |= {f"D2_+{middle}" for mirror, middle in (("|", across), ("-", down)) if mirror in has}
    names |= {"D2_x"} if has & {"/", "\\"} else set()
    return names | {name[:2] for name in names}


@pytest.mark.parametrize(
    ("rule", "period", "shift"), [("B3/S23", 1, (0, 0)), ("B2/S", 2, (0, 0)), ("B2/S", 1, (1, 0))]
)
def test_symmetries(rule, period, shift):
    rule = vl.World(rule=rule).rule
    runs = list(periodic_patterns(rule, period, shift, (4, 4)))
    names = [
        "C2",
        "C2_1",
        "C2_2",
        "C2_4",
        "C4",
        "D2",
        "D2_+1",
        "D2_+2",
        "D2_x",
        "D4",
        "D4_+2",
        "D4_x1",
        "D8_4",
    ]
    for name in names:
        found = vl.solutions(period, shift, (4, 4), rule, name, count=99, threads=1)
        expected = {kind_of(run, rule) for run in runs if name in symmetries_of(run)}
        assert sorted(kind_of_world(world, period) for world in found) == sorted(expected), name
    assert any(itertools.chain.from_iterable(map(symmetries_of, runs)))
