import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.analysis.worlds import BLINKER, BLOCK, GLIDER, R_PENTOMINO, cells, world
from tests.reference import as_dict
from vitalife import VitaError
from vitalife._analysis import Growth, Outcome, describe, find_ending, find_objects, name_of
from vitalife._analysis.objects.separation import cluster_motion, codes_of
from vitalife._catalogue.object_names import NAMES
from vitalife._formats.apgcode import decode, encode, is_apgcode
from vitalife._geometry.orientations import SQUARE
from vitalife._rules import LIFE, parse_rule
from vitalife._support.text import chosen_language


@pytest.mark.parametrize(
    ("outcome", "english", "german"),
    [
        (Outcome("extinct", 130), "is extinct from generation 130 on", "ist ab Generation 130 ausgestorben."),
        (Outcome("still", 0, 1), "stands still from the start.", "steht von Anfang an still."),
        (Outcome("blinking", 9, 2), "is blinking from generation 9 on", "blinkt ab Generation 9"),
        (
            Outcome("oscillating", 2, 15),
            "repeats every 15 generations.",
            "wiederholt sich alle 15 Generationen.",
        ),
        (
            Outcome("moving", 0, 6, (-2, 1)),
            "2 cells to the left and 1 cell down",
            "um 2 Zellen nach links und 1 Zelle nach unten.",
        ),
        (
            Outcome("moving", 0, 1, (0, -1)),
            "1 cell up every generation.",
            "in jeder Generation um 1 Zelle nach oben.",
        ),
        (Outcome("settled", 1234567), "from generation 1,234,567 on", "ab Generation 1.234.567"),
        (
            Outcome("undecided", limit=1000),
            "undecided after 1,000 generations.",
            "nach 1.000 Generationen noch offen.",
        ),
        (
            Outcome("undecided", growth=Growth(30, 5)),
            "by 5 cells every 30 generations.",
            "alle 30 Generationen um 5 Zellen.",
        ),
        (Outcome("undecided", growth=Growth()), "keeps growing.", "wächst immer weiter."),
    ],
)
def test_sentences(outcome, english, german):
    assert english in str(outcome)
    token = chosen_language.set("de")
    try:
        assert german in str(outcome)
    finally:
        chosen_language.reset(token)


def test_the_sentence_lists_the_objects():
    blocks = [cells(BLOCK, 10 + 4 * index, -10) for index in range(2)]
    outcome, final = find_ending(world(GLIDER, *blocks, cells(BLINKER, -12, 8), grid="torus:60x60"))
    told = describe(outcome, find_objects(final))
    assert told.en.endswith("2 blocks, a blinker and a glider that circles the torus.")
    assert told.de.endswith("2 Blöcke, ein Blinker und ein Gleiter, der den Torus umrundet.")


def test_a_long_list_is_cut_short():
    codes = ["xs4_33", "xs4_252", "xs5_253", "xs6_39c", "xp2_7e", "xs7_178c", "xs8_6996", "xs14_69bqic"]
    census = find_objects(
        world(*(as_dict(decode(code).cells.shifted(10 * at, 0)) for at, code in enumerate(codes)))
    )
    told = describe(Outcome("blinking", 0, 2), census)
    assert told.en.endswith("a toad, a block, a tub, a boat, an aircraft carrier and 3 other objects.")
    assert told.de.endswith(
        "eine Kröte, ein Block, eine Wanne, ein Boot, ein Flugzeugträger und 3 weitere Objekte."
    )


def test_cells_that_still_change_are_mentioned():
    census = find_objects(world(R_PENTOMINO, cells(BLOCK, 90, 0)))
    assert describe(Outcome("undecided"), census).en.endswith("a block and 5 cells that are still changing.")


def test_every_name_belongs_to_the_canonical_code_of_one_object():
    assert len(NAMES) > 100
    for code in NAMES:
        assert codes_of(cluster_motion(list(as_dict(decode(code).cells)), LIFE)) == (code,)
    assert name_of("xs6_696") == ("beehive", "Bienenstock")
    assert name_of("xp2_7", parse_rule("B2/S34H").rule) is None


@given(
    st.sets(st.tuples(st.integers(0, 120), st.integers(0, 17)), min_size=1, max_size=12),
    st.sampled_from(SQUARE),
)
def test_a_code_holds_the_picture_in_any_orientation(picture, turn):
    a, b, c, d = turn
    code = encode([list(picture)], 1, moves=False)
    assert is_apgcode(code)
    assert encode([[(a * x + b * y, c * x + d * y) for x, y in picture]], 1, moves=False) == code
    left, top = (min(axis) for axis in zip(*picture, strict=True))
    unturned = encode([list(picture)], 1, moves=False, orientations=SQUARE[:1])
    assert set(as_dict(decode(unturned).cells)) == {(x - left, y - top) for x, y in picture}


def test_an_oversized_object_keeps_only_its_prefix():
    assert encode([[(0, 0), (300, 300)]], 2, moves=False) == "ov_p2"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("xs5_33", "announces 5 cells but holds 4"),
        ("xq4_", "not the complete"),
        ("xp2_7y", "not the complete"),
        ("xq4_15_3", "two-state"),
        ("ov_s99", "holds no cells"),
        ("yl144_1_16_afb5", "holds no cells"),
    ],
)
def test_bad_codes_are_refused(code, cause):
    assert is_apgcode(code)
    with pytest.raises(VitaError, match=cause):
        decode(code)


def test_names_and_files_are_not_codes():
    assert not any(map(is_apgcode, ["glider", "xs4_33.rle", "x66", ""]))
    assert decode(" XS0_0 ").cells.population == 0


def test_settling_and_naming_do_not_import_numpys_masked_arrays():
    """`np.unique` would, and that import takes longer than naming what the acorn leaves."""
    script = (
        "import sys, vitalife as vl; ships = vl.pattern('glider') | vl.pattern('glider').shift(20, 0);"
        "(ships | vl.pattern('block').shift(-9, 9)).outcome(0); ships.objects();"
        "assert 'vitalife._analysis.outcome.settling' in sys.modules and 'numpy.ma' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
