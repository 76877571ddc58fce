"""The family itself: its texts, what it tells about itself, and its files."""

import pickle
import random

import numpy as np
import pytest
from PIL import Image

import vitalife as vl
from tests.formats.support import facts, opened, written
from tests.reference import as_cells
from tests.rules.naive_larger_than_life import LETTERS, naive, random_text
from vitalife._app import layers
from vitalife._formats import losses
from vitalife._geometry.grid_text import parse_grid
from vitalife._geometry.orientations import HEXAGONAL, SQUARE
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._rules import parse_rule
from vitalife._rules.protocol import Place
from vitalife._support.errors import VitaError

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"


def rule_of(text):
    return parse_rule(text).rule


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        (BOSCO, BOSCO),
        ("5,34,45,34,58", BOSCO),
        ("r5b34t45s34t58", BOSCO),
        ("bosco's rule", BOSCO),
        ("Bugs", BOSCO),
        ("r5, c2, m1, b34..45, s34..58", BOSCO),
        ("R5,C2,S33-57,B34-45,NM", "R5,C0,S33-57,B34-45"),
        ("R5,C1,M0,S33..57,B34..45,NM", "R5,C0,M0,S33..57,B34..45,NM"),
        ("R5,C0,M1,S34-40,41-58,B45,34-44,", BOSCO),
    ],
)
def test_all_notations_give_one_rule(text, canonical):
    rule = rule_of(text)
    assert (rule, hash(rule), str(rule)) == (rule_of(BOSCO), hash(rule_of(BOSCO)), canonical)


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("R3,C2,S27,0,7-12,9,B8,12,20-27,N2", "R3,C0,S0,7-12,27,B8,12,20-27,N2"),
        ("R2,C9,S,B,NN", "R2,C9,S,B,NN"),
        ("R2,C0,S3,B4,n@89a891h", "R2,C0,S3,B4,N@89A891H"),
        ("R1,C4,S3,B4,NW123401323,012aL", "R1,C4,S3,B4,NW123401323,012AL"),
        ("R1,C0,M1,S0..4,B3..3,NM", "R1,C0,M1,S1..4,B3..3,NM"),
        ("R1,C0,M1,S3..4,B0..3,NM", "R1,C0,S2-3,B0-3"),
        ("R1,C0,M1,S3,5,B3", "R1,C0,S2,4,B3"),
        ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ],
)
def test_canonical_texts(text, canonical):
    assert (str(rule_of(text)), rule_of(text)) == (canonical, rule_of(canonical))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("R0,C0,S2,B3", "'R0' must be from 1 to 500"),
        ("R501,C0,S2,B3", "'R501' must be from 1 to 500"),
        ("R251,C0,S2,B3,NL", "from 1 to 250"),
        ("R51,C0,S2,B3,NG", "from 1 to 50"),
        ("R2,C257,S2,B3", "'C257' must be from 0 to 256"),
        ("R2,C0,M2,S2..3,B3..3,NM", "'M2' must be from 0 to 1"),
        ("R2,C0,S2-25,B3", "After S, '2-25' goes beyond 24"),
        ("R2,C0,S2,B5-3", "After B, '5-3' must have the smaller count first"),
        ("R2,C0,S2,B3.4", "After B, '3.4' is neither"),
        pytest.param("R30,C0,S2,B3,NW" + "1" * 61**2, "longer than 2000 characters", id="too long"),
        ("R2,C0,S2", "B is missing"),
        ("R2,C0,S2,S3,B3", "'S3' is a second S"),
        ("R2,C0,S2,B3,X1", "'X1' starts with none of"),
        ("R2,C0,S2,B3,NQ", "'NQ' is no neighbourhood"),
        ("R2,C0,S2,B3,N@8918", "needs 6 hexadecimal digits, not 4"),
        ("R1,C0,S2,B3,NW1234", "needs 9 or 18 hexadecimal digits, not 4"),
        ("R1,C0,S2,B3,NW1234X1234", "Character 5 after NW is 'X'"),
        ("R1,C3,S2,B3,NW123401323,01", "3 states need 3 digits, not 2"),
    ],
)
def test_a_bad_rule_is_told_with_its_place(text, message):
    with pytest.raises(VitaError, match=message):
        parse_rule(text)


def test_damaged_texts_are_refused_or_read_back_from_their_canonical_form():
    chance, accepted = random.Random(1), 0
    for _ in range(1500):
        letters = list(random_text(chance, chance.choice(LETTERS), 1))
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(letters))
            letters[at : at + chance.randint(0, 2)] = chance.choice(["", *"0019,,.-RCMSBNWL@ß²٣\0", ".."])
        try:
            rule = rule_of("".join(letters))
        except VitaError:
            continue
        accepted += 1
        assert (rule_of(str(rule)), str(rule_of(str(rule)))) == (rule, str(rule))
    assert accepted > 50


@pytest.mark.parametrize("letter", LETTERS)
def test_counts_steps_and_neighbours_at_wider_ranges(letter):
    chance = random.Random(letter)
    for radius in (1, 2, 3, 9):
        text = random_text(chance, letter, radius)
        rule, twin = rule_of(text), naive(text)
        side = 2 * rule.reach
        cells = np.random.default_rng(radius).integers(
            0, min(rule.states, 4), (2, side + 2, side + 260), np.uint8
        )
        place = Place(chance.randint(-3, 3), 4)
        counts, following = rule.counts(cells, place), rule.step(cells, place)
        for world, y, x in [(0, 0, 0), (0, 0, 1), (0, 1, 259), (1, 0, 0), (1, 1, 258), (1, 1, 259)]:
            window = cells[world, y : y + side + 1, x : x + side + 1].tolist()
            seen = (lambda dx, dy, w=window, r=rule.reach: w[r + dy][r + dx]), (place.x + x + y) % 2 == 0
            assert (counts[world, y, x], following[world, y, x]) == (
                twin.count(*seen),
                twin.next_state(*seen),
            )
        assert set(rule.neighbours) == set(twin.weights) - {(0, 0)}


@pytest.mark.parametrize(
    ("ending", "count"),
    [
        ("M", 8),
        ("G", 8),
        ("H", 12),
        ("A", 12),
        ("3", 6),
        ("L", 2),
        ("@891891", 8),
        ("@800000", 2),
        ("@400000", 1),
    ],
)
def test_symmetries(ending, count):
    rule = rule_of(f"R2,C0,S1,B1,N{ending}")
    assert len(rule.symmetries) == count
    assert rule.symmetries <= set(HEXAGONAL if rule.hexagonal else SQUARE)
    assert rule.period == ((2, 2, 1) if ending == "L" else (1, 1, 1))


@pytest.mark.parametrize(
    ("suffix", "grid"),
    [
        (":T500,40", "torus:500x40"),
        (":P30", "box:30x30"),
        (":T4,40", "torus:10x40"),
        (":T0,0", "torus:10x10"),
        (":P40,0", "box:40x10"),
        (":T", "infinite"),
        (":T4,0+0", "tube:4xinf"),
        (":K4*,4", "klein:4x4"),
    ],
)
def test_suffixes_are_read_as_in_golly(suffix, grid):
    assert str(parse_rule(BOSCO + suffix).grid) == grid


@pytest.mark.parametrize(
    "grid", ["infinite", "torus:7x5", "box:3x40", "tube:infx30", "klein:6x6", "torus:22x20"]
)
@pytest.mark.parametrize(
    "text",
    [BOSCO, "R2,C3,S2,4-5,B3,NL", "R2,C0,S2,B3,N#", "R10,C0,S9,B3,NW" + "0181" * 220 + "01"],
    ids=["bosco", "triangles", "hash", "long"],
)
def test_files_and_pickles_keep_rule_grid_and_place(text, grid):
    state = State(as_cells({(0, -1): 1, (1, 1): 1, (1, 0): 1}), rule_of(text), parse_grid(grid), 3)
    for kind in ("rle", "mc"):
        again = opened(written(state, kind))
        assert (facts(again), str(again.rule)) == (facts(state), text)
    copy = pickle.loads(pickle.dumps(state.rule))
    assert (copy, str(copy)) == (state.rule, text)


def test_explaining():
    window = np.zeros((11, 11), np.uint8)
    window[:3] = window[5, 5] = 1
    assert (
        rule_of(BOSCO).explain(window).en
        == "This cell counts 34 with itself, so it survives. Survival: 34–58."
    )
    assert (
        "33 live neighbours, so it survives. Survival: 33–57"
        in rule_of("R5,C0,S33-57,B34-45").explain(window).en
    )
    window[5, 5] = 0
    assert (
        rule_of(BOSCO).explain(window).de
        == "Diese Zelle hat 33 lebende Nachbarn: Sie bleibt tot. Geburt: 34–45."
    )


def test_b0_with_dying_states_needs_a_finite_grid():
    with pytest.raises(VitaError, match="needs a finite grid"):
        vl.World(rule="R2,C3,S2,B0")


@pytest.mark.parametrize(("grid", "points_down"), [("box:8x4", True), ("box:6x4", False)])
def test_triangles_are_drawn_as_they_point(grid, points_down, tmp_path):
    """The cell (0, 0) points up where the grid's top left cell has an odd x + y."""
    world = vl.World.from_cells([(0, 0)], "R1,C0,S1,B1,NL").replace(grid=grid)
    world.save(tmp_path / "one.png", cell_size=40, grid_lines=False)
    pixels = np.asarray(Image.open(tmp_path / "one.png").convert("L"))
    widths = [width for width in (pixels < 128).sum(axis=1).tolist() if width]
    assert widths == sorted(widths, reverse=points_down)
    assert max(widths) - min(widths) >= 37
    # Its wide side has five of its neighbours, and its tip three.
    rows = np.bincount(world.step().cells()[:, 1] + 1).tolist()
    assert rows == ([5, 4, 3] if points_down else [3, 4, 5])
    counts = layers.counts(world._state, Rect(-2, -1, 5, 3))
    assert counts.sum(axis=1).tolist() == rows


@pytest.mark.parametrize(
    ("grid", "kind", "note"),
    [
        ("torus:10x10", "rle", ""),
        ("torus:9x10", "rle", "on this grid"),
        ("klein:20x20", "rle", "on this grid"),
        ("infinite", "mc", "needs an .rle file"),
    ],
)
def test_saving_tells_what_golly_cannot_open(grid, kind, note):
    notes = losses.for_golly(vl.World(rule=BOSCO, grid=grid)._state, kind, is_gzipped=False)
    assert [note in each.en for each in notes] == [True] * bool(note)
