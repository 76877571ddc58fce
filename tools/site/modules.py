"""Which modules the site has.

It has all of VITA and whatever that imports, at the top or inside a function, directly or not. So a module
can be missing only if it is named here. `tests/site/test_modules.py` checks that VITA needs none of those.
"""

#: With all their submodules. Parts of NumPy are imported by name or from C, where no scan sees it.
PACKAGES = ["vitalife", "pyodide", "_pyodide", "numpy._core", "numpy.lib"]
MODULES = ["site", "numpy.random", "numpy.ma", "numpy.rec", "numpy.dtypes", "segno"]
#: Python imports a codec by its name. A ZIP file's names are in cp437.
CODECS = """
    ascii charmap cp1252 cp437 latin_1 raw_unicode_escape unicode_escape
    utf_16 utf_16_be utf_16_le utf_32 utf_32_be utf_32_le utf_8 utf_8_sig
""".split()  # noqa: SIM905
MODULES += [f"encodings.{codec}" for codec in CODECS]
#: For pupils' programs.
MODULES += ["__future__", "collections", "copy", "dataclasses", "functools", "pprint", "random", "string"]

#: These are in memory when the worker starts.
PRELOADED = ["vitalife._worker.host", "vitalife._engines.codegen.wasm.host", "numpy.random"]

#: VITA's parts that serve a terminal, a server, Pillow or the machine code of a real CPU.
OWN_LEFT_OUT = [
    "vitalife.__main__",
    "vitalife._cli",
    "vitalife._server",
    "vitalife._lessons.programs.process",
    "vitalife._lessons.sweeps.processes",
    "vitalife._formats.pixels.with_pillow",
    "vitalife._support.disk_cache",
    "vitalife._engines.circuits.annealing",
    "vitalife._engines.circuits.shortening",
    "vitalife._engines.codegen.llvm",
    "vitalife._engines.codegen.translation",
]

#: What the standard library and NumPy import for features that VITA does not use.
_UNUSED = """
    _ast_unparse _pydatetime _pydecimal _pyio _pyrepl argparse asyncio.base_futures asyncio.base_tasks
    asyncio.coroutines asyncio.events calendar cmd code concurrent.futures.interpreter
    concurrent.futures.process concurrent.interpreters configparser doctest email ftplib getopt getpass
    gettext http imaplib importlib.metadata logging.config logging.handlers mimetypes
    multiprocessing netrc numpy._core._multiarray_tests numpy._core._operand_flag_tests
    numpy._core._rational_tests numpy._core._reduction_loop_tests numpy._core._simd
    numpy._core._struct_ufunc_tests numpy._core._umath_tests numpy._core.cversions numpy._core.tests
    numpy.conftest numpy.core numpy.ctypeslib numpy.f2py numpy.fft numpy.lib.recfunctions numpy.lib.tests
    numpy.ma.mrecords numpy.matlib numpy.polynomial numpy.testing optparse pdb pickletools plistlib profile
    py_compile pydoc pyodide.console pyodide.http rlcompleter segno.cli segno.helpers smtplib socketserver
    sqlite3 ssl statistics tarfile test tomllib tracemalloc unittest urllib.error urllib.request
    urllib.response uuid webbrowser xml.dom xml.etree zoneinfo
"""
LEFT_OUT = [*OWN_LEFT_OUT, *_UNUSED.split()]

# Any name can be imported from it. Only a pupil's program could come to call one.
_HOLLOW = """
__all__ = []
def __getattr__(name):
    if name.startswith("__"): raise AttributeError(name)
    def left_out(*_, **__): raise ImportError(f"The site has no {name}")
    return left_out
"""

#: Short sources in place of modules that are imported in any case, and would cost megabytes for nothing.
REPLACED = {
    "ipaddress": _HOLLOW,
    "subprocess": _HOLLOW,
    "numpy._core.einsumfunc": _HOLLOW + "__all__ = ['einsum', 'einsum_path']",
    "numpy.lib._datasource": _HOLLOW,
    "numpy.lib._format_impl": _HOLLOW,
    "numpy.lib._histograms_impl": _HOLLOW,
    "numpy.lib._iotools": _HOLLOW,
    "numpy.lib._nanfunctions_impl": _HOLLOW,
    "numpy.lib._npyio_impl": _HOLLOW + "from numpy._core.multiarray import packbits, unpackbits",
    "numpy.lib._polynomial_impl": _HOLLOW,
    "numpy.linalg": _HOLLOW,
    "numpy.random": "from numpy.random._pcg64 import PCG64\nfrom numpy.random import _common, bit_generator",
    "numpy._core._add_newdocs": "",
    "numpy._core._add_newdocs_scalars": "",
    "segno.writers": "",
    # `unique` asks whether its array is masked.
    "numpy.ma": "def is_masked(array): return False",
    # The worker has its own loop, and installs no packages. A snapshot insists on these two imports.
    "asyncio": "from asyncio.exceptions import *\nget_event_loop = ensure_future = None",
    "pyodide.webloop": "from pyodide_js._api import scheduleCallback\ndef _initialize_event_loop(): pass",
    "pyodide._package_loader": (
        "import pathlib\n"
        "from pyodide_js import loadedPackages\n"
        "SITE_PACKAGES = DSO_DIR = pathlib.Path(__file__).parents[1]\n"
        "def init_loaded_packages(): pass"
    ),
}


def is_within(name: str, packages: list[str]) -> bool:
    return any(f"{name}.".startswith(f"{package}.") for package in packages)
