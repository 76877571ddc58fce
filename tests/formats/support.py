"""What the tests of rules, grids and files have in common."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from hypothesis import strategies as st

from tests.reference import as_dict, picture
from vitalife import _formats
from vitalife._geometry.grid_text import parse_suffix

GLIDER = picture(".o.", "..o", "ooo")


def opened(data, **overrides):
    return _formats.read_bytes(data.encode() if isinstance(data, str) else data).resolve(**overrides)


def cells_of(data, **overrides):
    return as_dict(opened(data, **overrides).cells)


def notes_of(data):
    parsed = _formats.read_bytes(data.encode() if isinstance(data, str) else data)
    return " ".join(note.en for note in parsed.notes_under(parsed.resolve()))


def written(state, kind):
    file = BytesIO()
    _formats.write(state, file, kind)
    return file.getvalue()


def facts(state):
    return as_dict(state.cells), state.rule, state.grid, state.generation, state.colours


def at_origin(world):
    left, top = (min((cell[axis] for cell in world), default=0) for axis in (0, 1))
    return {(x - left, y - top): state for (x, y), state in world.items()}


SUFFIXES = [
    *("T{w},{h}", "P{w},{h}", "T0,{h}", "T{w},0", "P0,{h}", "P{w},0", "T{w}{by:+},{h}", "T{w},{h}{by:+}"),
    *("K{w}*,{h}", "K{w},{h}*", "K{w}*+1,{h}", "K{w},{h}*+1", "C{w},{h}", "S{w}", ""),
]


@st.composite
def grids(draw):
    sides = st.integers(1, 12)
    suffix = draw(st.sampled_from(SUFFIXES))
    return parse_suffix(suffix.format(w=draw(sides), h=draw(sides), by=draw(st.integers(-14, 14))))


def rule_file(mark, name="Own", states=8):
    """A table under which state 1 becomes `mark`, and all else stays."""
    variables = "var a={0,1}\n"
    settings = f"n_states:{states}\nneighborhood:vonNeumann\nsymmetries:none\n"
    return f"@RULE {name}\n@TABLE\n{settings}{variables}1,a,0,0,0,{mark}\n"


def zipped(files):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
