"""What VITA's own files carry besides the cells, and that Golly opens them."""

import gzip
import random
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from tests.formats.support import GLIDER, facts, opened, written
from tests.formats.test_golly import soup
from tests.reference import as_cells, as_dict
from tests.tools import bgolly, golly_patterns
from vitalife import _formats
from vitalife._cells import same
from vitalife._engines.run import evolve
from vitalife._formats import limits
from vitalife._formats.png_chunk import chunk_with
from vitalife._model.state import About, State
from vitalife._rules import coloured, parse_rule
from vitalife._support.errors import VitaError

FROZEN_CHUNK = b'\x00\x00\x00\x04viTA\x013o!\xd3".\xca'


def world(rule, colours=1):
    chance = random.Random(rule)
    state = soup(rule, chance)
    if colours == 1:
        return state
    cells = as_cells({cell: chance.choice([1, 2]) for cell in as_dict(state.cells)})
    return replace(state, cells=cells, rule=coloured(state.rule, 2))


def notes_on_saving(state, kind):
    return " ".join(note.en for note in _formats.write(state, BytesIO(), kind))


def after_rule_loader(path, generation, rules):
    result = path.with_name("result.mc")
    result.unlink(missing_ok=True)
    bgolly("-a", "RuleLoader", "-s", f"{rules}/", "-m", generation, "-o", result, path)
    return _formats.read_file(result)


@pytest.mark.parametrize(
    ("rule", "colours"),
    [
        *((rule, 2) for rule in ("B3/S23:", "B36/S23:T12,9", "B2-a/S12:", "B2o/S2m34H:", "B13/S1V:P9,9")),
        *(("B03/S238:", 2), ("B03/S23:T70,40", 2), ("B03/S23/C4:T70,40", 1), ("B0/S8/C3:P40,40", 1)),
        ("B02/S1/C30H:K12*,9", 1),
    ],
)
def test_golly_runs_the_tree_in_an_rle_file_as_we_run_the_rule(rule, colours, tmp_path):
    state, path = world(rule, colours), tmp_path / "ours.rle"
    data = written(state, "rle")
    assert (facts(opened(data)), opened(data).about, notes_on_saving(state, "rle")) == (
        facts(state),
        About(),
        "",
    )
    path.write_bytes(data)
    # Golly 3 does not look for the tree inside the file, so it also gets a copy in its folder of rules.
    tree = data[data.index(b"@RULE ") :]
    (tmp_path / f"{tree.split()[1].decode()}.rule").write_bytes(tree)
    assert facts(after_rule_loader(path, 8, tmp_path).resolve()) == facts(evolve(state, 8))


@pytest.mark.parametrize(
    ("rule", "colours", "kind", "note"),
    [
        ("B03/S23:", 1, "mc", "needs an .rle file"),
        ("B03/S23:T9,9", 1, "mc.gz", "needs an .rle file"),
        ("B03/S23/C3:T9,9", 1, "mc", "needs an .rle file"),
        ("B36/S23:", 2, "mc", "needs an .rle file"),
        ("B36/S23:", 2, "rle.gz", "needs an .rle file"),
        ("B03/S23:", 2, "rle", "does not run B03/S23 in two colours on this grid"),
        ("B03/S23/C256:T9,9", 1, "rle", "does not run"),
    ],
)
def test_saving_tells_when_golly_cannot_open_the_file(rule, colours, kind, note):
    state = world(rule, colours)
    assert note in notes_on_saving(state, kind)
    assert facts(opened(written(state, kind))) == facts(state)


def test_b0_needs_no_note_where_golly_has_it():
    assert notes_on_saving(world("B03/S238:"), "mc") == notes_on_saving(world("B03/S23:"), "rle") == ""


def test_wireworld_goes_to_golly_and_back(tmp_path):
    folder, path = golly_patterns() / "WireWorld", tmp_path / "ours"
    for source in [folder / "primes.mc", *sorted(folder.glob("*.mcl"))[:4]]:
        state = _formats.read_file(source).resolve()
        later = evolve(state, 16)
        for kind in ("rle", "mc"):
            path.write_bytes(written(state, kind))
            theirs = after_rule_loader(path, later.generation, folder.parent.parent / "Rules").resolve()
            assert (str(theirs.rule), theirs.grid) == ("WireWorld", state.grid)
            assert same(theirs.cells, later.cells), source.name


def test_a_simple_format_names_the_states_that_it_drops():
    state = opened("x = 3, y = 1, rule = WireWorld\nABC!")
    assert "these kinds of cell: electron tail, wire" in notes_on_saving(state, "cells")


@pytest.mark.parametrize("rule", ["Life:P40,40", "B36/S23:T9,8", "Life:K12*,9", "Life:T0,9"])
def test_plaintext_keeps_the_grid_and_the_place_on_it(rule):
    state = replace(world(rule), about=About("", "", ("Position: 1,1", "Rule: B2/S:T5,5")))
    back = opened(written(state, "cells"))
    assert (facts(back), back.about) == (facts(state), state.about)
    assert state.grid.kind not in notes_on_saving(state, "cells")


@pytest.mark.parametrize("rule", ["Life", "Immigration", "B36/S23", "B2/S/C3", "WireWorld"])
@pytest.mark.parametrize("cells", [GLIDER, {}], ids=["glider", "empty"])
def test_no_comment_becomes_a_setting(rule, cells):
    comments = (
        "Colours: 2",
        "Position: 1,2",
        "Rule: B1/S1:T9,9",
        "@RULE a",
        "a<br>x = 1, y = 1<br>o!",
        "&nbsp;",
    )
    setting = parse_rule(rule)
    state = State(as_cells(cells), coloured(setting.rule, setting.colours), about=About("", "", comments))
    for kind in ("rle", "mc", "cells", "life106")[: 2 if setting.colours > 1 else 4]:
        back = opened(written(state, kind))
        assert (facts(back), back.about) == (facts(state), state.about), kind


@pytest.mark.parametrize(
    ("text", "colours"),
    [
        ("#C mine\n#C Colours: 2\nx = 3, y = 1, rule = B36/S23\n3A!\n", 2),
        ("#C mine\n#C Colours: 2\nx = 0, y = 0, rule = B36/S23\n!\n", 2),
        ("[M2] (vita)\n#R B36/S23\n#C mine\n#C Colours: 2\n1 1 1 0 0\n", 2),
        ("#C mine\n#C Colours: 2\nx = 3, y = 1, rule = B36/S23\n3o!\n", 1),
        ("#C mine\n#C Colours: 2\nx = 3, y = 1, rule = /2/3\n3A!\n", 1),
        ("[M2] (vita)\n#R B36/S23\n#C mine\n#C Colours: 2\n**$\n", 1),
        ("!mine\n!Colours: 2\nOOO\n", 1),
    ],
)
def test_the_line_for_colours_counts_only_where_the_first_release_wrote_it_so(text, colours):
    state = opened(text)
    assert (state.colours, state.about.comments) == (colours, ("mine", "Colours: 2")[: 3 - colours])


@pytest.mark.parametrize("kind", ["rle", "cells"])
def test_comments_up_to_the_limit_open_again_and_more_are_cut_with_a_note(kind):
    fitting = ("a" * 1994 + "ä",) * (limits.MOST_COMMENT_BYTES // 2000)
    for comments in (fitting, ("a" * limits.MOST_COMMENT_BYTES,)):
        notes = _formats.write(
            State(as_cells(GLIDER), about=About("", "", comments)), file := BytesIO(), kind
        )
        back = opened(file.getvalue())
        assert as_dict(back.cells) == GLIDER
        assert (back.about.comments == comments) == (comments is fitting) == (not notes)


@pytest.mark.parametrize(("mark", "cells"), [("#C ", "x = 1, y = 1\no!"), ("!", "O")])
def test_comments_past_the_limit_are_refused_as_such(mark, cells):
    with pytest.raises(VitaError, match="comments is beyond the size limit of 4 MB"):
        opened(f"{mark}{'a' * 1000}\n" * 5000 + cells)


def test_a_packed_world_is_whole_and_has_no_tree():
    state = replace(world("B36/S23:T30,30", 2), generation=7, about=About("Näme"))
    data = _formats.packed(state)
    assert (facts(opened(data)), opened(data).about) == (facts(state), state.about)
    assert b"@" not in gzip.decompress(data)
    far = State(as_cells(GLIDER).shifted(10**30, 0))
    assert facts(opened(_formats.packed(far))) == facts(far)


def test_a_png_with_the_chunk_opens_as_its_world_whatever_it_shows():
    state = world("B36/S23:T30,20", 2)
    Image.linear_gradient("L").save(file := BytesIO(), "PNG")
    chunk, head, rest = chunk_with(_formats.packed(state)), file.getvalue()[:33], file.getvalue()[33:]
    assert facts(opened(head + chunk + rest)) == facts(state)
    Image.open(BytesIO(head + chunk + rest)).verify()
    with pytest.raises(VitaError, match="damaged"):
        opened(head + chunk[:20] + b"?" + chunk[21:] + rest)
    assert chunk_with(b"3o!") == FROZEN_CHUNK
    assert opened(head + FROZEN_CHUNK + rest).cells.population == 3
