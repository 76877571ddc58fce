"""What must hold for any input, and a sample of each format to start from.

Anything but a VitaError is a failure, and so is a world that does not survive being written and read again.
"""

import gzip
import zipfile
from io import BytesIO

from PIL import Image

from fuzz import rule_files
from vitalife import _formats
from vitalife._cells import same
from vitalife._formats.png_chunk import chunk_with
from vitalife._geometry.grid_text import parse_grid
from vitalife._rules import parse_rule
from vitalife._support.errors import VitaError

RULE = "@RULE Own\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
RULE += "0,1,0,0,0,2\n@COLORS\n1 9 9 9\n"
TEXTS = [
    "#CXRLE Pos=-1,2 Gen=3\n#N Glider\n#O Guy\n#C Bär\nx = 3, y = 3, rule = B2-a/S12:T9+1,8\nbo$2bo$3o! end",
    "x = 4, y = 2, rule = 345/2/40:K20*,20\nA2pB$.C!",
    "x = 2, y = 1, rule = MAPAACAAA/3\nAB!",
    "x = 4, y = 1, rule = LifeHistory\nABCF!",
    "Rule: HighLife\n> [code]x = 3, y = 1\n> 3o\n> [/code] thanks",
    "see bo$2bo$3o! here",
    "!Name: Glider\n!Rule: B36/S23\n.O.\n\n..O\nOOO\n",
    "#Life 1.05\n#D text\n#R 23/3\n#P -1 -1\n.*\n..*\n#P 5 5\n***\n",
    "#Life 1.06\n-1 0\n2 31\n",
    "[M2]\n#R B3/S23\n#G 12\n.*$..*$***$\n4 0 1 0 1\n5 2 0 2 2\n",
    "[M2]\n#R /2/3\n1 0 1 2 0\n2 1 0 0 1\n3 2 2 0 0\n",
    "#MCell 4.20\n#GAME Generations\n#RULE /2/30\n#BOARD 10x8\n#WRAP 1\n#D text\n#L .A$2aB$3A\n",
    'Title;;\n"0";1;0\n0;0;1,0\n1;1;1\n',
    ",0,1,2\n0,,x,\n1,,,x\n2,x,x,x\n",
    "x = 3, y = 2, rule = WireWorld\nABC$3C!",
    "#C Colours: 2\nx = 2, y = 1, rule = B36/S23\nAB!",
    "x = 2, y = 2, rule = B03_S23_C4-Filled:T2,2\nAD$BD!\n@RULE B03_S23_C4-Filled",
    "x = 1, y = 1\n" + "600000o9$" * 2 + "o!",
    "x = 9, y = 9<br>x = 3, y = 1, rule = Life:P9,9<br>\nbo$3o!&nbsp;",
    "!Rule: B3/S23:P9,9\n!Position: -4,1\n.O\nOO\n",
    "Generation 0\n3 4\n-o--\n--o-\nooo-\n\nGeneration 1\n----\n",
    "+-----+\n| #   |\n|   # |\n+-----+\n",
    "  0123\n0 ⬜⬛⬜⬜\n1 ⬜⬜⬛⬜\n2 ⬛⬛⬛⬜\n",
    "[ ][X]\n[X][X]\n",
    "  ██\n████\n\n * *\n",
    "12\n12\n2\n4 5\n5,5 # head\n-1 -1\n",
    'gen;"y";x;alive\n0;4,0;5;true\n1;2;3;0\n',
    "x=4, y=5\nrow: 1 col: 2\n4,5 6,7\n",
    '{"name":"g","rule":"B36/S23","width":3,"cells":[[0,1,0],[1,1,1]],"more":[{"x":1,"y":2},{"x":3,"y":4}]}',
    "int[][] g = {{0,1}, /* a */ {1,1}};\ng[1][2] = 1;\nadd(new Point(4, 5));\nadd(new Point(5, 5));",
    'a = [\'.#\', \'##\']\nb = """\n.O\nOO\n"""\n',
    "c = {(1, 2): 1}\nd = [0 1; 1 1]\n{'x': [1, 2], 'y': [3, 4]}",
    '<table><tr><td class="alive"><td>&nbsp;</td></tr>\n<tr><td>X<td><input checked></table>',
    "x = 2, y = 1, rule = Own:T9,9\nAB!\n" + RULE,
    "[M2]\n#R Own\n1 0 1 2 0\n" + "".join(f"#@{line}\n" for line in RULE.splitlines()),
    "x = 3, y = 1, rule = LifeSuper\nMFpA!",
    "#MCell\n#GAME Rules table\n#RULE 2,1,1,0,1,2,\n#RULE 0,0,0,0,0,0,0,2,1\n#L AB",
    "#MCell\n#GAME Weighted Life\n#RULE NW-1,ME2,HI3,RS2,RB1\n#L AB",
    "#MCell\n#GAME General binary\n#RULE C3,NN,S3ab,Bab2b\n#L AB",
    "#MCell\n#GAME Cyclic CA\n#RULE R2/T3/C4/NM/GH\n#BOARD 12x12\n#L AB",
    "#MCell\n#GAME 1-D binary\n#RULE R1,W6E\n#BOARD 12x12\n#WRAP 1\n#L A",
    "klein:30x20,twist=left-right,shift-y=1",
    "g4b2o3-ms34h:S9",
]


def samples() -> list[bytes]:
    found = [text.encode() for text in (*TEXTS, *rule_files.SAMPLES)]
    found += [TEXTS[0].encode("utf-16"), TEXTS[0].encode("cp1252"), gzip.compress(found[0])]
    for kind in ("PNG", "GIF", "BMP"):
        file = BytesIO()
        Image.frombytes("1", (3, 3), b"\xa0\xc0\x00").resize((12, 12)).save(file, kind)
        found.append(file.getvalue())
    found.append(found[-3][:33] + chunk_with(found[0]) + found[-3][33:])
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(file := BytesIO(), "w") as archive:
            for name, text in (
                ("a/one.rle", "x = 1, y = 1, rule = Own\nA!"),
                ("two", "o!"),
                ("Own.rule", RULE),
            ):
                archive.writestr(zipfile.ZipInfo(name), text, method)
        found.append(file.getvalue())
    return found


def check_file(data: bytes) -> None:
    parsed = _formats.read_bytes(data)
    state = parsed.resolve()
    assert all(text.isprintable() for note in parsed.notes for text in note)
    if state.cells.population > 10_000 or (state.grid.rect and state.grid.rect.area > 10_000):
        return
    for kind in ("rle", "mc"):
        file = BytesIO()
        _formats.write(state, file, kind)
        try:
            back = _formats.read_bytes(file.getvalue()).resolve()
        except VitaError as error:
            raise AssertionError(f"our own {kind} file is refused") from error
        assert same(back.cells, state.cells)
        assert (back.rule, back.grid, back.generation) == (state.rule, state.grid, state.generation)
        assert back.colours == state.colours


def check_rule(data: bytes) -> None:
    rule = parse_rule(data.decode(errors="replace"), paths=False).rule
    assert parse_rule(str(rule)).rule == rule


def check_grid(data: bytes) -> None:
    grid = parse_grid(data.decode(errors="replace"))
    assert parse_grid(str(grid)) == grid


def check(data: bytes) -> None:
    short = (check_rule, check_grid) if len(data) < 48 else ()
    for one in (check_file, rule_files.check_rule_file, *short):
        try:
            one(data)
        except VitaError as error:
            if not all(message.isprintable() for message in error.text):
                raise
