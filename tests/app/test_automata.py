"""A session under the families beyond Life."""

import numpy as np
import pytest

import vitalife as vl
from tests.app.client import RefusedError
from tests.app.local import LocalTab
from vitalife._app import automata, layers
from vitalife._app.description import describe_rule
from vitalife._app.explaining import explanation
from vitalife._app.frames import View, part_in_view
from vitalife._app.running.lines import lines_of
from vitalife._app.thumbnails import picture_under_rule
from vitalife._cells import Bitmap, as_tree, same
from vitalife._engines import evolve
from vitalife._geometry.rect import Rect
from vitalife._model.random_fields import random_state
from vitalife._model.state import State
from vitalife._rules import parse_rule

GLIDER = "bo$2bo$3o!"
WORLDS = [
    ("WireWorld", "klein:12x10"),
    ("Langtons-Loops", "infinite"),
    ("cyclic C5 T1 NM", "torus:12x10"),
    ("JvN29", "box:12x10"),
    ("R2,C3,S5-9,B5-7", "torus:12x10"),
    ("R2,C0,S5-9,B0-7", "infinite"),
    ("W110", "torus:12xinf"),
    ("W45", "box:12x10"),
    ("W45", "infinite"),
    ("Critters", "infinite"),
    ("Critters", "torus:12x10"),
    ("Sand", "box:11x9"),
    ("ForestFire,growth=0.2,lightning=0.1", "torus:12x10"),
    ("Epidemic,infection=0.5", "box:12x10"),
    ("LifeHistory", "torus:12x10"),
]


def shown(tab):
    tab.settle()
    return tab.session.workspace.editor.state


def alike(first, second):
    settings = [(state.rule, state.grid, state.generation) for state in (first, second)]
    return settings[0] == settings[1] and same(first.cells, second.cells)


@pytest.mark.parametrize(("rule", "grid"), WORLDS)
def test_explain_foresees_the_next_generation_and_has_a_reason(rule, grid):
    start = random_state(
        grid, 0.5, "1", rule=rule, size=(10, 1 if rule[1].isdigit() and rule[0] == "W" else 8)
    )
    for state in (start, evolve(start, 3)):
        rect = state.grid.clip(Rect(-6, -6, 20, 20))
        assert np.array_equal(layers.following(state, rect), evolve(state, 1).cells.states(rect))
        for y in range(rect.y, rect.bottom, 3):
            assert all(explanation(state, 2, y)["sentence"].values())


@pytest.mark.parametrize(("rule", "grid"), WORLDS)
def test_editing_and_keeping_work_under_every_family(rule, grid):
    tab = LocalTab()
    tab.ask("new", grid=grid, rule=rule, colours=1, label="mine")
    tab.ask("draw", x=0, y=0, offsets=[0, 0, 1, 0, 2, 0, 2, 1], state=1, stroke=1)
    drawn = shown(tab)
    tab.ask("select")
    tab.upload(tab.ask("copy")["payload"])
    tab.ask("turn", how="rotate")
    tab.ask("hold")
    tab.ask("stamp", x=-4, y=-4, state=1)
    assert shown(tab).cells.population == 8
    tab.ask("seek", generation=9)
    later = shown(tab)
    assert alike(shown(tab.reloaded()), later)
    link, friend = tab.ask("pack"), LocalTab()
    friend.upload(link["world"].encode())
    friend.ask("unpack", colours=1)
    assert alike(shown(friend), later)
    rows = tab.ask("table", generations=9)["payload"].decode().split()
    assert rows[-1].split(",")[:2] == ["9", str(later.live.cells.population)]
    tab.ask("undo")
    tab.ask("undo")
    assert alike(shown(tab), drawn)


@pytest.mark.parametrize(
    ("before", "rule", "after"),
    [
        ("", "ForestFire", "torus:120x80"),
        (":T21,15", "Critters", "torus:22x16"),
        (":K20*,20", "Sand", "torus:20x20"),
        (":P30,0", "Epidemic", "box:30x80"),
    ],
)
def test_a_rule_gets_a_board_that_suits_it(before, rule, after):
    tab = LocalTab()
    tab.open(GLIDER, "B3/S23" + before)
    drawing = shown(tab)
    tab.ask("rule", rule=rule)
    assert "does not run on the board as it was" in tab.take_note()
    assert (str(shown(tab).grid), same(shown(tab).cells, drawing.cells)) == (after, True)
    tab.ask("undo")
    assert alike(shown(tab), drawing)


def test_what_a_smaller_forest_cuts_off_survives_a_reload():
    tab = LocalTab()
    tab.ask("piece", key="forest-fire", label="forest")
    whole = shown(tab)
    tab.ask("grid", grid="box:20x20")
    with pytest.raises(RefusedError, match="needs a finite grid"):
        tab.ask("grid", grid="infinite")
    tab = tab.reloaded()
    tab.ask("grid", grid="box:120x80")
    assert alike(shown(tab), whole)


def test_another_case_draws_the_picture_again():
    tab = LocalTab()
    tab.ask("piece", key="rule-30")
    tab.ask("seek", generation=20)
    tab.ask("toggle_case", case=6)
    assert same(shown(tab).cells, vl.pattern("rule-94", grid="box:161x81").step(20)._state.cells)


def test_a_reversible_world_runs_back_beyond_an_edit():
    tab = LocalTab()
    tab.ask("piece", key="billiard-balls")
    tab.ask("seek", generation=41)
    tab.ask("draw", x=-30, y=-20, offsets=[0, 0], state=1, stroke=1)
    edited = shown(tab)
    tab.ask("step", by=-1)
    assert alike(evolve(shown(tab), 1), edited)
    tab.ask("play_backwards", speed="flat-out")
    assert shown(tab).generation == 0
    assert alike(evolve(shown(tab), 41), edited)


def test_an_epidemic_between_walls_runs_to_its_end():
    tab = LocalTab()
    tab.ask("piece", key="epidemic")
    tab.ask("play", speed="flat-out")
    status, counts = tab.settle(), shown(tab).cells.counts
    assert (status["ending"]["kind"], status["wall"]) == ("still", False)
    assert status["counts"] == [str(counts[1]), "0", str(counts[3])]


def test_each_start_is_still_moving_in_its_picture():
    for key, piece in automata.pieces().items():
        state = evolve(piece.start, min(piece.pictured, 400))
        assert not same(state.cells, evolve(state, 3).cells), key
        assert describe_rule(state.rule)["name"] or key.startswith("wireworld"), key


def test_each_listed_rule_is_known_by_its_name():
    for text, name in automata.named_rules().items():
        described = describe_rule(parse_rule(text).running)
        assert described["text"] == text or described["chance"]["seed"] == "0"
        assert described["lifeLike"] or described["name"]["de"] == name.de


def test_only_rules_that_swap_two_states_are_kept_from_flashing():
    texts = ["B0/S8", "Critters", "Tron", "R2,C0,S5-9,B0-7", "Life", "Sand", "W45", "ForestFire", "cyclic"]
    assert [text for text in texts if describe_rule(parse_rule(text).rule)["flashes"]] == texts[:4]


@pytest.mark.parametrize(("level", "in_tree"), [(1, False), (2, True), (3, False), (4, False), (6, True)])
def test_a_zoomed_out_square_has_the_colour_of_one_of_its_cells(level, in_tree):
    random = np.random.default_rng(level)
    states = (random.integers(1, 256, (128, 256)) * (random.random((128, 256)) < 4.0**-level)).astype(
        np.uint8
    )
    cells = Bitmap.from_states(states, -128, 0)
    state = State(as_tree(cells).reframed(-128, 0, 4) if in_tree else cells, parse_rule("cyclic C256").rule)
    height, width, side = 128 >> level, 256 >> level, 1 << level
    _, payload = part_in_view(state, View(Rect(-width // 2, 0, width, height), level))
    densities, colours = np.frombuffer(payload, np.uint8).reshape(2, height, width)
    squares = states.reshape(height, side, width, side)
    assert np.array_equal(densities > 0, squares.any(axis=(1, 3)))
    assert np.array_equal(colours > 0, densities > 0)
    assert (squares == colours[:, None, :, None]).any(axis=(1, 3)).all()


def test_a_thumbnail_has_the_highest_state_and_the_background():
    cells = Bitmap.from_states(np.array([[1, 0, 255]], np.uint8), 0, 0)
    picture = picture_under_rule(State(cells, parse_rule("cyclic C256").rule))
    assert ([ord(digit) - 48 for digit in picture["cells"]], len(picture["colours"])) == ([1, 0, 255], 255)
    assert picture_under_rule(vl.pattern("glider", rule="LifeHistory")._state)["background"] == (48, 48, 48)


def test_the_graph_joins_states_that_look_alike_or_are_too_many():
    assert [line.name.de for line in lines_of(parse_rule("Langtons-Ant").rule)] == ["Farbe 1", "Ameise"]
    lines = lines_of(parse_rule("cyclic C256").rule)
    assert len(lines) <= 32
    assert sorted(state for line in lines for state in line.states) == list(range(1, 256))
    assert lines_of(parse_rule("B2/S/C3").rule) == []
