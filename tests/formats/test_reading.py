"""Files as people save, paste and type them."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.formats.support import GLIDER, at_origin, cells_of, notes_of, opened
from tests.reference import as_dict, picture
from vitalife import _formats
from vitalife._model.state import About
from vitalife._support.errors import VitaError

CASES = json.loads(Path(__file__).with_name("files.json").read_text(encoding="utf-8"))
MESSAGES = {
    "names Unheard-Of-Loops; never runs as Life": "Unheard-Of-Loops",
    "names the size limit, at once": "size limit",
}
RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n"
SAMPLES = {
    "rle": "#N Bär\n" + RLE,
    "bare rle": "bo$2bo$\n3o!\n",
    "plaintext": "!Name: Bär\n.O.\n..O\nOOO\n",
    "life 1.05": "#Life 1.05\n#D Name: Bär\n#N\n#P 0 0\n.*\n..*\n#P 0 2\n***\n",
    "life 1.06": "#Life 1.06\n#D Name: Bär\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "macrocell": "[M2] (golly 3.3)\n#R B3/S23\n#N Bär\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "mcell": "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#N Bär\n#L .A$..A$\n#L 3A\n",
    "spreadsheet": "0;1;0\n0;0;1\n1;1;1\n",
}
SAVED_AS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252") + b"\x1a",
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "indented": lambda text: ("  " + text.replace("\n", "\n  ")).encode(),
    "from a web page": lambda text: ("\u00a0" + text.replace("\n", "\n\u00a0")).encode(),
    "empty lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "double spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "title": lambda text: f"My first pattern\n\n{text}".encode(),
    "upper case": lambda text: text.upper().replace("BÄR", "Bär").encode(),
    "forum": lambda text: f"Look, 5 cells!\n[code]{text}[/code]\nNice, no? It costs 3$.\n".encode(),
    "markdown": lambda text: f"Try this:\n```text\n{text}```\nand tell me.\n".encode(),
    "quoted mail": lambda text: ("You wrote:\n> " + text.replace("\n", "\n> ")).encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip twice": lambda text: gzip.compress(gzip.compress(text.encode("utf-16"))),
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_answers(case, tmp_path):
    path = tmp_path / case["file"]
    path.write_bytes(case["text"].encode())
    if "error" in case:
        with pytest.raises(VitaError, match="(?i)" + MESSAGES.get(case["error"], case["error"])):
            _formats.read_file(path).resolve()
        return
    state = _formats.read_file(path).resolve()
    assert state.live.cells.points()[0].tolist() == case["cells"]
    assert (str(state.rule), str(state.grid)) == (case.get("rule", "B3/S23"), case.get("grid", "infinite"))


@pytest.mark.parametrize("saving", SAVED_AS)
def test_every_format_however_it_is_saved(saving):
    for kind, text in SAMPLES.items():
        state = opened(SAVED_AS[saving](text))
        assert as_dict(state.cells) == GLIDER, kind
        assert state.about.name == "Bär" or "Bär" not in text, kind


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "Code: Select all x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "x = 3, y = 3,\nrule = B3/S23\nbo$2bo$3o!",
        "x = 3, y = 3, h = 0, v = 0, rule = Conway's Life,\nbo$2bo$3o!",
        "x = 3\ny = 3\nrule = Life\nbo$2bo$3o!",
        "x = 0, y = 0\nbo $ 2bo $ 3o 3!",
        "x = 300, y = 1\nBo$2bo$3o$$!",
        "x = 3, y = 3\n.o$2.o$3o!",
        "x = 3, y = 3\nbo$ # wow!\n2bo$3o!",
        "x = 3, y = 3\nbo$2bo$3o\nThanks for looking",
        "x = 3, y = 3\nbo$2bo$3o\nx = 2, y = 1\n2o!",
        "the glider is bo$2bo$3o! Fine.",
        "<pre>bo$2bo$3o!</pre>",
        ".A$2.A$3A!",
        " O\n  O\nOOO",
        ".#.\n..#\n###",
        "⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛",
        "_x_\n__x\nxxx",
        ". O .\n. . O\nO O O",
        "\t.*.\n\t..*\n\t***",
        ".O\n! the tip\n..O\nOOO\nFound by Richard Guy",
        "#P 0 0\n.*\n..*\n***",
        "#Life 1.05\n1 0\n2,1\n0\t2\n+1 2\n2 2\n2 2",
        "1 0\n2 1\n0 2\n1 2\n2 2",
        "x;y\n1;0\n2;1\n0;2\n1;2\n2;2",
        "010\n001\n111",
        "０,1,0E+00\n0,0,1.0e0\n1,1,1",
        "Pattern 1\n0 1 0\n0 0 1\n1 1 1",
        "0 1 0\n0 0 1\n1 1 1",
        "\tx\n\t\tX\nx\tx\tx",
        'sep=;\n"0";"1";"0"\n"0";"0";"1"\n"1";"1";"1"',
        "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        "0.0,1.0,0.0\n0.0,0.0,1.0\n1.0,1.0,1.0",
        "FALSCH;WAHR;FALSCH\nFALSCH;FALSCH;WAHR\nWAHR;WAHR;WAHR",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "A,B,C\n0,1,0\n0,0,1\n1,1,1",
        "Gleiter;;\n;;\n;x;\n;;x\nx;x;x\n;;\nQuelle: Schulbuch;;",
    ],
)
def test_other_ways_to_write_a_glider(text):
    assert cells_of(text) == GLIDER


@pytest.mark.parametrize(
    "header",
    [
        "#r 23/36\nx = 3, y = 3",
        "#R B36/S23",
        "x = 3, y = 3, B36/S23",
        "x = 3, y = 3, rule B36/S23",
        "x: 3, y: 3, rule: HighLife",
        "y = 3, x = 3, rule = 23/36",
        "rule = B36/S23, x = 3, y = 3",
        "Rule: High Life",
        'x = 3; y = 3; rule = "B36 / S23"',
    ],
)
def test_a_rule_in_an_unusual_place_is_not_lost(header):
    state = opened(header + "\nbo$2bo$3o!")
    assert (as_dict(state.cells), str(state.rule)) == (GLIDER, "B36/S23")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("x = 3, y = 3\nbo$2b", "may be cut off"),
        ("x = 3, y = 1\naob!", "count as alive: a"),
        ("x = 2, y = 3\nbo$2bo$3o!", "larger than the 2x3 cells"),
        (",1,2\n1,0,1\n2,1,1", "numbering"),
        (RLE + RLE, "several patterns"),
        ("This one is from B36/S23, I think:\nbo$2bo$3o!", "mentions 'B36/S23'"),
        ("x = 2, y = 1, rule = B36/S23\nAB!", "two colours"),
        ("Glider\n.O.\n..O\nOOO", "'Glider' (line 1, column 1) is not part"),
        (" O\n..O\nOOO", "indented unevenly"),
        ("[M2]\n*$\n**$\n", "may be cut off"),
        ("[M2]\n#FRAMES 1 0 2^0\n*$\n#FRAME 0 1\n**$\n", "timeline"),
        ("#MCell\n#DIV #SYSTEM,act=1\n#L A", "diversities"),
    ],
)
def test_a_guess_comes_with_a_note(text, note):
    assert note in notes_of(text)


def test_a_tidy_file_has_no_notes():
    assert [notes_of(text) for text in SAMPLES.values()] == [""] * len(SAMPLES)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("#C é\nx = 3, y = 3\nbo$\n2b?o!", r"line 4, column 3: Unexpected '\?'"),
        ("x = 3, y = 3\nbo$0bo!", "line 2, column 4: A run cannot have the length 0"),
        ("x = 3, y = 3\nbo$2", "line 2, column 5: .* middle of a run"),
        ("x = 3, y = 3\nbo$\nand then\n2bo$3o!", "line 3, column 1: There are words"),
        ("x = 3, y = 3\nbo and then bo!", "There are words"),
        ("x = 1, y = 1, rule = /2/3\nAp.!", "line 2, column 2: Unexpected 'p'"),
        ("x = 1, y = 1, rule = /2/3\nC!", "state 3"),
        ("x = 1, y = 1, rule = Lfie\no!", "line 1, column 22: Unknown rule 'Lfie'. Did you mean 'Life'"),
        ("#CXRLE Pos=7\nx = 1, y = 1\no!", "line 1, column 1: Cannot read"),
        ("!t\n.O.\n!c\n.Q.\nOOO", "line 4, column 2: Unexpected 'Q'"),
        (".O.\n. .O\nOO.", "line 2, column 2: There is a gap"),
        (".O.\n..0\nOOO", "Unexpected '0'"),
        ("oxo\noox\nxxx", "unclear whether x or o"),
        ("#Life 1.06\n1 2\n3\n", "line 3, column 1: Expected a cell"),
        ("#Life 1.06\n1 2.5\n", "line 2, column 1: Expected a cell"),
        ("#Life 1.05\n#P 1\n*\n", "line 2, column 1: Cannot read '#P 1'"),
        ("#Life 1.05\n#P 1 1\n*\n.*?\n", r"line 4, column 3: Unexpected '\?'"),
        ("NaN,1,0\n1,1,0\n", "line 1, column 1: 'NaN' is no cell"),
        ("#DIV/0!;1;0\n1;1;0\n", "line 1, column 1: '#DIV/0!' is no cell"),
        ("1 1 0\n0 about 1\n", "line 2, column 2: 'about' is no cell"),
        (".O.QQ.\nOOO...\n", "line 1, column 4: Unexpected 'Q'"),
        ("x = 3, y = 3\n.O.\n..O\nOOO", "These rows are plaintext"),
        ("0,0,0\n1,0,0\n0,2,0", "'2' is no cell"),
        ("0;1;0\n1;7;0\n", "line 2, column 2: '7' is no cell"),
        ("generation,population\n0,5\n1,6\n2,7\n", "counts the living cells"),
        ("[M2]\n*$\n4 2 0 0 0\n", "line 3: This node refers to itself"),
        ("[M2]\n*$\n5 1 0 0 0\n", "line 3: .* not one level below"),
        ("[M2]\n*********$\n", "line 2: Expected a macrocell node"),
        ("[M2]\n*$\n4 1 0 0\n", "line 3: Expected a macrocell node"),
        ("[M2]\n1 256 0 0 0\n", "highest state is 255"),
        ("#MCell\n#GAME User DLL\n#RULE Rug\n#L A", "'User DLL' is one of"),
        ("#MCell\n#GAME Margolus\n#RULE 23/3\n#L A", "Margolus"),
        ("#MCell\n#L A\n#L 2A?", r"line 3, column 6: Unexpected '\?'"),
        ("local g = golly()\nlocal p = [[\nx = 1, y = 1\no!]]", "Golly script"),
        ("@RULE Mine\n@TABLE\n0,1,0,1,1,0", "rule table"),
        ("3D version=1 size=9\nx=2 y=1 z=1 rule=3D4/3\n2o!", "three-dimensional"),
        (b"PK\x03\x04rest", "ZIP archive"),
        (b"\xff\xd8\xff\xe0", "JPEG"),
        (gzip.compress(RLE.encode())[:-9], "damaged or cut off"),
        *(
            (text, "No pattern found")
            for text in ("", "#C only words", "Well\n...\nmaybe", "Price\n5$", b"\1\0\0\0\2")
        ),
    ],
)
def test_refusals_name_cause_and_place(data, message):
    with pytest.raises(VitaError, match=message):
        opened(data)


def test_messages_name_the_file(tmp_path):
    path = tmp_path / "a.rle"
    with pytest.raises(VitaError, match=r"Cannot read .*a\.rle': no such file"):
        _formats.read_file(path)
    for text in ("x = 1, y = 1\n?!", "x = 1, y = 1, rule = Nothing\no!"):
        path.write_text(text)
        with pytest.raises(VitaError, match=r"a\.rle': line"):
            _formats.read_file(path).resolve()


def test_names_authors_and_comments():
    text = (
        "#CXRLE Pos=1,2 Gen=7\n#N Glider\n#O Richard Guy\n#C small\n#C\n#C   and quick\x1b\n"
        + RLE
        + "the end"
    )
    state = opened(text)
    assert state.about == About("Glider", "Richard Guy", ("small", "", "  and quick", "the end"))
    assert (state.generation, state.cells.bbox) == (7, (1, 2, 3, 3))
    assert opened("A title\n" + RLE).about.name == "A title"


def test_high_states():
    assert cells_of("x = 5, y = 1, rule = /2/256\nX2p\nA.yO!") == {
        (0, 0): 24,
        (1, 0): 25,
        (2, 0): 25,
        (4, 0): 255,
    }
    assert cells_of("#MCell\n#GAME Generations\n#RULE /2/60\n#L A2bC") == {(0, 0): 1, (1, 0): 51, (2, 0): 51}


@pytest.mark.parametrize(
    "nodes",
    [
        "*$\n4 1 0 0 0\n5 2 0 0 2",
        "*$\n*$\n4 1 0 0 0\n4 2 0 0 0\n5 3 0 0 4",
        "*$\n4 1 0 0 0\n4 0 0 0 0\n5 2 3 0 2",
        "**$\n*$\n4 1 0 0 0\n4 2 0 0 0\n5 4 0 0 4",
    ],
    ids=["tidy", "equal nodes", "empty node", "unused node"],
)
def test_a_macrocell_tree_holds_each_part_once(nodes):
    tree = _formats.read_text(f"[M2]\n{nodes}\n").cells
    assert tree.points()[0].tolist() == [[-16, -15], [0, 1]]
    assert tree.leaves.shape[1] == 2


def test_mcell_ages_are_alive_and_the_board_is_the_grid():
    state = opened("#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 10x8\n#WRAP 1\n#L .A$..C$3B")
    assert (at_origin(as_dict(state.cells)), state.cells.bbox[:2]) == (GLIDER, (-1, -1))
    assert (str(state.grid), state.colours) == ("torus:10x8", 1)


def test_empty_rows_stay():
    gap = picture("oo", "..", "oo")
    assert [cells_of(text) for text in ("OO\n\nOO", "x,x\n,\nx,x", "1;1\n0;0\n1;1")] == [gap] * 3


def test_a_small_file_needs_no_heavy_imports():
    code = (
        "import sys; from vitalife import _formats; _formats.read_text('x = 1, y = 1\\no!').resolve();"
        "print(*{'numba', 'llvmlite', 'PIL', 'gzip'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""
