import pytest
from hypothesis import given

from tests.formats.support import grids
from vitalife._geometry.grid_text import parse_grid, parse_suffix
from vitalife._support.errors import VitaError


@pytest.mark.parametrize(
    ("printed", "suffix", "others"),
    [
        ("infinite", "", ["Unendlich", "T0,0", "torus:infxinf"]),
        ("torus:40x40", ":T40,40", ["Torus: 40 × 40", "torus:40", "t40", "T40+40,40"]),
        ("box:1x1", ":P1,1", ["kasten:1X1"]),
        ("tube:infx68", ":T0,68", ["torus:∞x68"]),
        ("strip:5xinf", ":P5,0", ["box:5xinf"]),
        ("torus:30x20,shift-x=5", ":T30+5,20", ["T30+35,20"]),
        ("torus:30x20,shift-y=-3", ":T30,20-3", []),
        ("klein:30x20", ":K30*,20", ["klein:30x20,twist=top-bottom"]),
        ("klein:31x20", ":K31*,20", ["K31*+1,20"]),
        ("klein:30x20,twist=left-right", ":K30,20*", ["K30,20"]),
        ("klein:30x20,twist=left-right,shift-y=1", ":K30,20*+1", ["K30,20*-3"]),
        ("cross:4x3", ":C4,3", []),
        ("sphere:30x30", ":S30", ["sphere:30", "S30,30"]),
    ],
)
def test_spellings(printed, suffix, others):
    grid = parse_grid(printed)
    assert (str(grid), grid.suffix) == (printed, suffix)
    assert {parse_grid(text) for text in [suffix or ":", *others]} == {grid}


@given(grids())
def test_printed_grids_read_back(grid):
    assert parse_grid(str(grid)) == parse_suffix(grid.suffix[1:]) == grid


def test_a_grid_without_a_size_takes_the_one_at_hand():
    assert str(parse_grid("torus", (7, 5))) == "torus:7x5"
    assert str(parse_grid("torus:3x4", (7, 5))) == "torus:3x4"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tours:5x5", "Did you mean 'torus'"),
        ("40x40", "like infinite, torus:80x60"),
        ("torus", "size as in torus:80x60"),
        ("box:-3x4", "size as in"),
        ("tube:5x5", "tube:infx40"),
        ("torus:0x5", "at least 1"),
        ("sphere:4x5", "as wide as it is high"),
        ("box:4x5,shift-x=1", "can be shifted"),
        ("torus:4x5,shift-x=1,shift-y=1", "Only one pair"),
        ("torus:4x5,twist=left-right", "Only a Klein bottle"),
        ("torus:4x5,round", "'round' is none of"),
        ("klein:5x4,shift-x=1", "even length"),
        ("K4*,4*", "Only one pair"),
        ("K4*,4+1", "twisted pair"),
        ("C0,4", "infinite side"),
        ("T0,4+1", "infinite side"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(VitaError, match=message):
        parse_grid(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("box:3x2", "..... .ABC. .DEF. ....."),
        ("torus:3x2", "fdefd cABCa fDEFd cabca"),
        ("torus:3x2,shift-x=1", "efdef cABCa fDEFd abcab"),
        ("klein:3x2", "dfedf cABCa fDEFd acbac"),
        ("cross:3x2", "afedc fABCd cDEFa dcbaf"),
        ("sphere:2x2", "aacb aABc bCDd cbdd"),
    ],
)
def test_the_ring_around_a_grid(text, expected):
    grid = parse_grid(text)
    shown = {(x, y): chr(65 + y * grid.width + x) for x in range(grid.width) for y in range(grid.height)}
    for outside, inside in zip(*(points.tolist() for points in grid.seams()), strict=True):
        shown[tuple(outside)] = shown[tuple(inside)].lower()
    across, down = range(-1, grid.width + 1), range(-1, grid.height + 1)
    assert " ".join("".join(shown.get((x, y), ".") for x in across) for y in down) == expected
