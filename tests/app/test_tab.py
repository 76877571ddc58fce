"""What a tab does with each command, seen through the protocol."""

import numpy as np
import pytest

from tests import reference
from tests.app.client import RefusedError
from vitalife._analysis import find_objects
from vitalife._app import gallery, layers
from vitalife._app.frames import View, part_in_view
from vitalife._app.running.timeline import Timeline
from vitalife._app.thumbnails import world_picture
from vitalife._engines import evolve
from vitalife._geometry.rect import Rect
from vitalife._model.random_fields import random_state

GLIDER = "bo$2bo$3o!"
GRIDS = ["torus:9x7", "box:9x7", "klein:8x7", "cross:8x8", "sphere:7x7", "torus:9x7,shift-x=2", "torus:1x3"]


def fill(tab, grid, rule="B3/S23", colours=1):
    tab.ask("random", grid=grid, rule=rule, colours=colours, density=0.4, seed="7")
    return random_state(grid, 0.4, "7", colours, rule)


@pytest.mark.parametrize(("rule", "colours"), [("B3/S23", 2), ("B2/S34/C5", 1), ("B013/S2V", 1)])
def test_every_generation_can_be_reached_in_any_order(tab, rule, colours):
    start = fill(tab, "torus:9x7", rule, colours)
    for generation in (70, 3, 41, 0, 69):
        tab.ask("seek", generation=generation)
        assert tab.cells() == reference.evolve(start, generation)
    tab.ask("step", by=-1)
    assert tab.cells() == reference.evolve(start, 68)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H"])
def test_the_explain_view_counts_across_every_seam(tab, grid, rule):
    start = fill(tab, grid, rule)
    now, then, locate = (
        reference.as_dict(start.cells),
        reference.evolve(start, 1),
        reference.locator(start.grid),
    )
    fates, rect = tab.look(fates=True)["fates"], start.grid.rect
    for x, y in np.ndindex(rect.width, rect.height):
        x, y = x + rect.x, y + rect.y
        count = sum(
            locate(x + dx, y + dy) in now for dx, dy in reference.NEIGHBOURS[start.rule.neighbourhood]
        )
        assert fates.get((x, y), 0) == count + layers.ALIVE_NEXT * ((x, y) in then)


def test_the_graphic_look_tells_what_each_object_does(tab):
    tab.open("2o8b3o9bo9b2o$2o21bo7b2o$21b3o8bo!")
    seen = tab.look(-5, -5, 50, 20, kinds=True)
    kinds = {(x // 10, seen["kinds"].get((x, y), 0)) for x, y in seen["cells"]}
    assert kinds == {(0, layers.RESTING), (1, layers.OSCILLATING), (2, layers.TRAVELLING), (3, layers.ACTIVE)}


def test_a_huge_world_is_exact_shaded_and_editable(tab):
    far = 10**30
    tab.open(GLIDER)
    tab.ask("seek", generation=str(4 * far))
    assert tab.at_rest()["bbox"] == [str(far), str(far), "3", "3"]
    tab.ask("draw", stroke=1, state=1, x=str(far + 9), y=str(far), offsets=[0, 0])
    tab.ask("draw", stroke=1, state=1, x=0, y=0, offsets=[0, 0])
    assert (far + 9, far) in tab.cells(far, far, 10, 10)
    tab.ask("view", rect=[0, 0, 64, 64], level=94)
    assert tab.at_rest()["population"] == "7"
    assert np.frombuffer(tab.frame_payload, np.uint8).sum() == 2
    packed = tab.ask("pack")
    tab.ask("clear")
    tab.upload(packed["world"].encode())
    assert tab.ask("unpack", colours=1)["bbox"] == ["0", "0", str(far + 10), str(far + 3)]


def test_accelerating_goes_on_past_the_limit(tab):
    tab.ask("named", name="gosper-gun")
    tab.ask("play", speed="flat-out")
    status = tab.at_rest()
    assert (status["generation"], status["ending"]["kind"]) == ("1000", "undecided")
    tab.ask("play", speed="accelerating")
    assert tab.until(lambda status: int(status["generation"]) > 1100)["ending"] is None


@pytest.mark.parametrize(("rle", "affected"), [(GLIDER, True), ("3o$bo!", False)])
def test_a_wall_is_reported_only_if_it_made_a_difference(tab, rle, affected):
    tab.open(rle, "B3/S23:P14,14")
    tab.ask("play", speed=100_000)
    assert tab.at_rest()["wall"] is affected


def test_each_edit_can_be_undone_and_redone(tab):
    tab.open(GLIDER, "B3/S23:P40,40")
    tab.ask("hold", name="block")
    edits = [
        ("draw", {"stroke": 1, "state": 1, "x": 5, "y": 5, "offsets": [0, 0, 1, 0]}),
        ("stamp", {"x": -9, "y": -9, "state": 1}),
        ("turn", {"rect": [0, 0, 3, 3], "how": "flip"}),
        ("move", {"rect": [0, 0, 3, 3], "x": 0, "y": 9}),
        ("erase", {"rect": [5, 5, 1, 1]}),
        ("rule", {"rule": "HighLife"}),
        ("grid", {"grid": "torus:30x30"}),
        ("colours", {"colours": 2}),
        ("clear", {}),
    ]

    def world():
        return tab.cells(), [tab.latest["world"][key] for key in ("rule", "grid", "colours")]

    history = [world()]
    for command, fields in edits:
        if "rect" in fields:
            tab.ask("select", **fields)
        tab.ask(command, **fields)
        assert world() != history[-1]
        history.append(world())
    for command, worlds in (("undo", history[-2::-1]), ("redo", history[1:])):
        for expected in worlds:
            tab.ask(command)
            assert world() == expected


def test_four_rotations_lead_back(tab):
    tab.open("4o$o!")
    before = tab.cells()
    tab.ask("select", rect=[0, 0, 5, 2])
    tab.ask("turn", how="rotate")
    assert set(tab.cells()) == {(1, -1), (2, -1), (2, 0), (2, 1), (2, 2)}
    for _ in range(3):
        tab.ask("turn", how="rotate")
    assert tab.cells() == before


def test_no_cell_is_lost_by_a_move_or_a_smaller_board(tab):
    tab.open("o14bo!", "B3/S23:P40,40")
    tab.ask("select", rect=[0, 0, 16, 1])
    with pytest.raises(RefusedError, match="off the board"):
        tab.ask("move", x=9, y=0)
    tab.ask("grid", grid="box:4x4")
    assert len(tab.cells()) == 1
    assert "does not fit" in tab.latest["note"]["texts"][0]["en"]
    tab.ask("grid", grid="box:40x40")
    assert set(tab.cells()) == {(0, 0), (15, 0)}


def test_a_file_says_what_it_cannot_hold(tab):
    fill(tab, "torus:9x7", colours=2)
    assert "colour" in str(tab.ask("save", format="cells")["notes"])


def test_a_gallery_piece_loops(tab):
    tab.ask("piece", key="gliders-vanish")
    tab.ask("play", speed=300)
    tab.until(lambda status: status["population"] == "0")
    assert tab.until(lambda status: status["population"] != "0")["playing"]


@pytest.mark.parametrize(("key", "ships"), [("race", 5), ("glider", 1), ("flock", 20), ("diagonal", 3)])
def test_staged_ships_never_collide(key, ships):
    later = find_objects(evolve(gallery.pieces()[key].start, 2000))
    assert {species.kind for species in later} == {"moving"}
    assert sum(species.count for species in later) == ships


def test_checkpoints_stay_few_and_close_to_the_present():
    start = random_state("torus:8x8", seed=1)
    timeline = Timeline(start, budget=20 * start.cells.nbytes)
    for age in range(1, 3000):
        timeline.add(start.after(age, start.cells))
    assert len({timeline.at_or_before(age).generation for age in range(3000)}) <= 21
    assert timeline.at_or_before(2998).generation >= 2996
    assert len(timeline.graph.take_news()["points"]) <= 1024


@pytest.mark.parametrize("level", [1, 2, 3, 4])
@pytest.mark.parametrize("density", [0.002, 0.4, 1])
def test_shades_are_the_share_of_live_cells(level, density):
    state, side = random_state("torus:160x96", density, 1, colours=2), 1 << level
    _, payload = part_in_view(state, View(Rect(-99, -99, 200, 200), level))
    squares = state.cells.states(state.grid.rect).reshape(96 // side, side, -1, side)
    shares, seconds = (squares > 0).mean(axis=(1, 3)), (squares == 2).mean(axis=(1, 3))
    shades = np.frombuffer(payload, np.uint8).reshape(shares.shape)
    assert np.array_equal(shades > 0, shares > 0)
    assert np.abs((shades & 127) - 127 * shares).max() <= 1
    clear = np.abs(2 * seconds - shares) > 0.03
    assert np.array_equal((shades > 127)[clear], (2 * seconds > shares)[clear])


def test_a_crowded_world_is_pictured_by_its_middle():
    state = random_state("torus:160x96", 0.4, 1, colours=2)
    middle = state.cells.states(Rect(-32, -32, 64, 64))
    assert world_picture(state)["cells"] == "".join(map(str, middle.ravel()))


def test_a_selection_is_identified_and_saved_by_itself(tab):
    tab.open("2o8b3o$2o!")
    assert [sort["apgcode"] for sort in tab.ask("objects", rect=[5, -2, 9, 9])["sorts"]] == ["xp2_7"]
    assert tab.ask("save", format="rle", rect=[5, -2, 9, 9])["payload"].split()[-1] == b"3o!"
