"""The site leaves modules out to stay small. None of them may be one that VITA imports, however late."""

import ast
import base64
import codecs
import inspect
import json
import re
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

import vitalife
from tests.formats.support import rule_file, zipped
from tests.site import errands
from tests.site.worker import in_python
from tools.site import modules

PACKAGE = Path(vitalife.__file__).parent
TESTS = Path(__file__).parents[1]
IN_THE_SITE = {*sys.stdlib_module_names, "vitalife", "numpy", "segno", "js", "pyodide", "pyodide_js"}
#: Asked for only on a computer, or only once it is known to be there.
NOT_NEEDED = ["PIL", "psutil", "subprocess", "vitalife._formats.pixels.with_pillow"]
NOT_NEEDED += ["vitalife._support.disk_cache", "vitalife._engines.circuits.shortening"]
KEPT_OF_REPLACED = ["numpy.random.PCG64"]


def own_modules():
    for path in sorted(PACKAGE.rglob("*.py")):
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
        if not modules.is_within(name, modules.OWN_LEFT_OUT):
            yield name, path.read_text(encoding="utf-8")


def names_used(source):
    """What is imported, and what is taken from NumPy, which imports its parts on first use."""
    nodes = list(ast.walk(ast.parse(source)))
    inner = {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and id(node) not in inner:
            yield from (f"numpy{path}" for path in re.findall(r"^np((?:\.\w+){2,})$", ast.unparse(node)))


def homes_in_numpy(source):
    """The modules that define the functions which are taken from NumPy itself."""
    for name in re.findall(r"\bnp\.(\w+)", source):
        function = inspect.unwrap(getattr(np, name, None))
        if inspect.isfunction(function) and name not in ("packbits", "unpackbits"):
            yield function.__globals__["__name__"]


def codecs_named(source):
    for name in re.findall(r'"((?:utf|cp|latin|iso|mac|windows)[-_\d][-\w]*)"', source):
        with suppress(LookupError):
            yield codecs.lookup(name).incrementaldecoder.__module__


def missing_in(source):
    gone = [*modules.LEFT_OUT, *modules.REPLACED]
    return [name for name in codecs_named(source) if name not in modules.MODULES] + [
        name
        for name in [*names_used(source), *homes_in_numpy(source)]
        if (name.partition(".")[0] not in IN_THE_SITE or modules.is_within(name, gone))
        and not modules.is_within(name, NOT_NEEDED + KEPT_OF_REPLACED)
    ]


def test_vita_uses_nothing_that_is_left_out():
    assert {name: missing for name, source in own_modules() if (missing := missing_in(source))} == {}


@pytest.mark.parametrize(
    "line",
    [
        "import tarfile",
        "from xml import dom",
        "import rich",
        "np.fft.fft2(a)",
        "np.random.default_rng()",
        "np.nanmean(a)",
        'a.decode("cp850")',
    ],
)
def test_a_late_use_of_what_is_left_out_is_found(line):
    assert len(missing_in(f"def rarely():\n    {line}")) == 1


def test_every_module_and_all_that_it_imports_loads_in_the_worker(app, built):
    sources = dict(own_modules())
    wanted = {name for source in sources.values() for name in names_used(source)}
    names = sorted(name for name in wanted | set(sources) if not modules.is_within(name, NOT_NEEDED))
    check = """
import json
from importlib import import_module

def load(name):
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        parent, _, last = name.rpartition(".")
        if not parent or not f"{name}.".startswith(f"{error.name}."):
            raise
        return getattr(load(parent), last)

failed = {}
for name in argument:
    try:
        load(name)
    except Exception as error:
        failed[name] = repr(error)
json.dumps(failed)
"""
    assert len(names) > 500
    assert json.loads(in_python(app, check, names)) == {}


def test_the_worker_answers_as_the_server_does(app, built):
    """NumPy's own integers have 32 bits there, and C code imports modules that no scan sees."""
    files = {path.name: path.read_bytes() for path in sorted((TESTS / "released" / "files").glob("[!.]*"))}
    files = {name: data for name, data in files.items() if not name.endswith((".pickle", ".json"))}
    files |= {
        "far.rle": b"#CXRLE Pos=5000000000,-5000000000 Gen=1" + b"0" * 30 + b"\nx = 0, y = 0\nbo$2bo$3o!",
        "wide.rle": b"x = 0, y = 0\n2o3000000000b2o$2o3000000000b2o!",
        "windows.txt": "Grüße:\n. # .\n. . #\n# # #".encode("cp1252"),
        "wide-letters.csv": "0;1;0\n0;0;1\n1;1;1".encode("utf-16"),
        "table.html": b"<table><tr><td>1<td>0<td>1<tr><td>0<td>1<td>1</table>",
        "list.py": b"grid = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
        "old.mcl": b"#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$3A",
        "own.zip": zipped({"p.rle": "x = 2, y = 1, rule = Own\nAB!", "Own.rule": rule_file(3)}),
        "table.mcl": b"#MCell\n#GAME Rules table\n#RULE 2,1,1,0,1,2\n#L AB",
        "marks.rle": b"x = 5, y = 1, rule = LifeSuper\nMACDF!",
        "mistyped.rle": b"x = 3, y = 1, rule = HighLief\n3o!",
    }
    texts = {name: base64.b64encode(data).decode() for name, data in files.items()}
    expected = json.loads(errands.results(texts))
    assert [name for name in files if expected[name][0]["is"] != "reply"] == ["mistyped.rle"]
    source = Path(errands.__file__).read_text(encoding="utf-8") + "\nresults(argument)"
    found = json.loads(in_python(app, source, texts))
    assert {name: (found[name], each) for name, each in expected.items() if found[name] != each} == {}
