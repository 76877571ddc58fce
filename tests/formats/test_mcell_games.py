"""MCell's games, each against a rule that does the same or against its definition."""

import numpy as np
import pytest

import vitalife as vl


def mcell(game, rule, cells="A", board=""):
    return f"#MCell 4.20\n#GAME {game}\n#RULE {rule}\n{board}#L {cells}\n"


@pytest.mark.parametrize(
    ("game", "rule", "ours"),
    [
        ("Vote for Life", "46789", "B4678/S35678"),
        ("Weighted Life", "NW2,NN2,NE2,WW2,ME1,EE2,SW2,SS2,SE2,\n#RULE HI0,RS5,RS7,RB6", "B3/S23"),
        ("Weighted Life", "NW0,NN1,NE0,WW1,ME0,EE1,SW0,SS1,SE0,HI7,RS2,RB1", "B1/S2/C7V"),
        ("General binary", "C0,NN,S15ab,Babbab3ab7a", "B1/S4V"),
        ("Cyclic CA", "R1/T3/C3/NM", "Cyclic C3 T3 NM"),
        ("Cyclic CA", "R3/T5/C8/NM/GH", "R3,C8,S,B5-48"),
        ("1-D binary", "R1,W6E", "W110"),
        ("1-D totalistic", "R1,C0,M0,S1,B1", "W90"),
        ("Rules table", "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1", "Life"),
    ],
)
def test_a_game_becomes_one_of_our_families(game, rule, ours):
    assert (
        vl.parse(mcell(game, rule, board="#BOARD 20x20\n")).rule == vl.World(rule=ours, grid="box:20x20").rule
    )


@pytest.mark.parametrize(
    ("game", "rule", "born"),
    [
        ("General binary", "C0,NM,S,Baab", [-1, 1]),
        ("Weighted Life", "NW9,NN9,NE9,WW1,EE9,SW9,SS9,SE9,RB1", [1, 0]),
        ("Neumann binary", "2" + "00001".ljust(32, "0"), [-1, 0]),
    ],
)
def test_directions(game, rule, born):
    assert vl.parse(mcell(game, rule)).step().cells().tolist() == [born]


@pytest.mark.parametrize(("shape", "centre", "odd"), [(1, 0, 0), (1, 1, 1), (2, 1, 0)])
def test_a_rules_table_counts_and_travels_with_its_world(shape, centre, odd):
    chance = np.random.default_rng(shape + centre)
    rows, cells = chance.integers(0, 4, (4, 10)), chance.integers(0, 4, (12, 12))
    rows[0, 0] = 0
    rule = ",".join(map(str, [shape, centre, odd, *rows.ravel()]))
    runs = "$".join("".join(".ABC"[cell] for cell in row) for row in cells)
    world = vl.parse(vl.parse(mcell("Rules table", rule, runs, "#BOARD 12x12\n#WRAP 1\n")).to_rle())
    firing = cells % 2 if odd else cells == 1
    near = [
        (x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if (x or y or centre) and (shape == 1 or not x * y)
    ]
    assert np.array_equal(
        world.step().to_array(), rows[cells, sum(np.roll(firing, by, (0, 1)) for by in near)]
    )


@pytest.mark.parametrize("side", [8, 10])
def test_blocks_start_in_the_corner_of_the_board(side):
    # Each block turns by half. A square in the middle of the board is one block only if half the side is odd.
    rule, board = "MS,D0;8;4;12;2;10;6;14;1;9;5;13;3;11;7;15", f"#BOARD {side}x{side}\n#WRAP 1\n"
    world = vl.parse(mcell("Margolus", rule, "2A$2A", board))
    assert world.step().same_cells(world) == (side == 10)


@pytest.mark.parametrize(("cells", "size"), [("9A", "9x1"), ("A999999999$A", "1x1000000000")])
def test_blocks_that_exceed_their_torus_are_refused(cells, size):
    text = mcell("Margolus", "MS,D0;8;4;12;2;10;6;14;1;9;5;13;3;11;7;15", cells, "#BOARD 4x4\n#WRAP 1\n")
    with pytest.raises(vl.VitaError, match=rf"\({size}\) does not fit the 4x4 grid"):
        vl.parse(text)


def test_the_cells_of_a_game_that_we_lack_open_under_another_rule():
    text = mcell("1-D binary", "R2,WBC82271C", "3A")
    with pytest.raises(vl.VitaError, match=r"line 3.*not a rule of MCell's game '1-D binary'"):
        vl.parse(text)
    assert vl.parse(text, rule="Life").population == 3
