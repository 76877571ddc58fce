import json
import pickle
import random
import subprocess
import sys
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import vitalife as vl
from tests import reference
from tests.formats.support import SUFFIXES, facts, grids, written
from tests.formats.test_golly import after_golly, soup
from tests.reference import as_dict
from tests.strategies import states
from vitalife._app.thumbnails import picture_under_rule
from vitalife._engines import evolve
from vitalife._geometry.grid import INFINITE, Grid
from vitalife._rules.wireworld import WIREWORLD
from vitalife._support.job import Job

# An electron in a loop of six cells, which sends one down the wire on each round.
CLOCK = "x = 9, y = 3, rule = WireWorld\n.BA$C2.6C$.2C!"
HEAD, TAIL, WIRE = (state.colour for state in WIREWORLD.legend[1:])


def colours_in(picture, frame=0):
    image = Image.open(BytesIO(bytes(picture)))
    image.seek(frame)
    return np.asarray(image.convert("RGB"))


@pytest.mark.parametrize(
    ("engine", "choices"),
    [
        ("integers", grids()),
        ("dense", grids()),
        ("tiles", st.sampled_from([INFINITE, Grid("torus", 9, 8)])),
        ("hashlife", st.just(INFINITE)),
    ],
)
@settings(max_examples=12)
@given(data=st.data())
def test_the_engines_agree_with_the_reference(engine, choices, data):
    state = data.draw(states(choices, st.just(WIREWORLD), side=8))
    assert as_dict(evolve(state, 9, Job(engine=engine)).cells) == reference.evolve(state, 9)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_golly_agrees_on_every_grid(suffix, tmp_path):
    state, path = (
        soup(f"WireWorld:{suffix.format(w=10, h=8, by=3)}", random.Random(suffix)),
        tmp_path / "ours.rle",
    )
    path.write_bytes(written(state, "rle"))
    assert facts(evolve(state, 7))[:3] == facts(after_golly(path, 7, "RuleLoader"))[:3]


def test_a_clock():
    clock = vl.parse(CLOCK)
    assert str(clock) == ".~@......\n#..######\n.##......"
    assert (clock.population, clock.counts, clock.colours) == (11, {1: 1, 2: 1, 3: 9}, 1)
    assert (clock.outcome().kind, clock.outcome().period) == ("oscillating", 6)
    assert clock.step(6 * 10**15).same_cells(clock.step(6))
    assert pickle.loads(pickle.dumps(clock)) == clock
    assert clock.rule == vl.World(rule="wire world").rule == pickle.loads(pickle.dumps(clock.rule))


def test_a_random_field_has_all_three_states_in_the_places_of_lifes_cells():
    wires, life = (vl.World.random("torus:700x90", seed=1, rule=rule) for rule in ("WireWorld", "Life"))
    assert (wires.cells() == life.cells()).all()
    assert all(0.32 < count / wires.population < 0.35 for count in wires.counts.values())
    # A seed gives the same field in every release.
    assert str(vl.World.random(seed=1, density=1, rule="WireWorld", field=(12, 1))) == "@#@~#~~~#~~~"


def test_pictures_have_its_colours():
    clock = vl.parse(CLOCK)
    pixels = colours_in(clock.picture(cell_size=1))
    assert [tuple(pixels[y, x]) for x, y in ((2, 0), (1, 0), (0, 1))] == [HEAD, TAIL, WIRE]
    assert tuple(colours_in(clock.animate(cell_size=1, frames=3), frame=1)[1, 3]) == HEAD
    greys = colours_in(clock.picture(cell_size=1, palette="mono")).reshape(-1, 3)
    assert len(np.unique(greys, axis=0)) == 4
    assert (greys == greys[:, :1]).all()


def test_the_apps_thumbnail_has_its_colours():
    thumbnail = picture_under_rule(vl.parse(CLOCK)._state, 72)
    assert (thumbnail["cells"][:12], thumbnail["colours"]) == ("021000000300", [HEAD, TAIL, WIRE])


def test_zoomed_out_a_block_has_the_colour_of_most_of_its_cells():
    array = np.full((64, 64), 3)
    array[:, :32] = 1
    array[::4, ::4] = 2
    pixels = colours_in(vl.World.from_array(array, "WireWorld").picture(size=16, region=(0, 0, 64, 64)))
    assert (tuple(pixels[5, 2]), tuple(pixels[5, 12])) == (HEAD, WIRE)


@pytest.mark.parametrize(
    ("text", "rule", "expected"),
    [
        ("x = 3, y = 1, rule = WireWorld\nABC!", "Life", [1, 1, 1]),
        ("x = 3, y = 1, rule = WireWorld\nABC!", "Immigration", [1, 1, 1]),
        ("x = 3, y = 1, rule = WireWorld\nABC!", "Brian's Brain", [1, 2, 1]),
        ("x = 3, y = 1, rule = B3/S23\nobo!", "WireWorld", [1, 0, 1]),
        ("x = 3, y = 1, rule = Immigration\nABA!", "WireWorld", [1, 1, 1]),
        ("x = 3, y = 1, rule = /2/6\nAEC!", "WireWorld", [1, 0, 3]),
    ],
)
def test_changing_the_rule_is_like_reading_under_it(text, rule, expected):
    assert vl.parse(text).replace(rule=rule).to_array().tolist() == [expected]
    assert vl.parse(text, rule=rule).to_array().tolist() == [expected]


def test_the_command_line(tmp_path):
    (tmp_path / "clock.rle").write_text(CLOCK)
    command = [sys.executable, "-m", "vitalife", "run", "clock.rle", "-n", "8", "--json", "-o", "later.mc"]
    told = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)
    assert (told["rule"], told["population"]) == ("WireWorld", 11)
    assert vl.load(tmp_path / "later.mc") == vl.parse(CLOCK).step(8)


def test_wire_is_told_how_many_heads_it_has():
    def told(*rows):
        return WIREWORLD.explain(np.array(rows, np.uint8)).en

    assert told([1, 2, 0], [0, 3, 1], [0, 0, 3]) == "Next to 2 heads, wire becomes a head."
    assert told([1, 1, 1], [0, 3, 0], [0, 0, 0]).startswith("Next to 3 heads, wire stays wire.")
    assert told([1, 0, 0], [0, 2, 0], [0, 0, 0]) == "An electron's tail becomes wire."
