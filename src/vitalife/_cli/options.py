"""Options that several subcommands share, and the reading of their values.

Values stay text until `execute` reads them: a bad value is bad input (status 1), not wrong usage.
"""

import os
import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from vitalife._cli.usage import Usage
from vitalife._support.errors import VitaError
from vitalife._support.numbers import LARGEST, whole_number
from vitalife._support.text import Text, quoted

#: As the file of `-o`.
STANDARD_OUTPUT = "-"
_RULE_FOLDERS = "VITA_RULES"


def add_source(usage: Usage) -> None:
    meaning = Text(
        "a file, - for standard input, a name from the catalogue, an apgcode or a soup's name",
        "eine Datei, - für die Standardeingabe, ein Name aus dem Katalog, ein apgcode oder der Name "
        "einer Suppe",
    )
    usage.add("source", Text("SOURCE", "QUELLE"), meaning, nargs="?")


def add_rule(usage: Usage) -> None:
    meaning = Text(
        "such as B36/S23, 23/3, HighLife or a .rule file (default: the source's, else B3/S23)",
        "etwa B36/S23, 23/3, Kopierregel oder eine .rule-Datei (Standard: die der Quelle, sonst B3/S23)",
    )
    usage.add("--rule", Text("RULE", "REGEL"), meaning)
    add_rule_folders(usage)


def add_rule_folders(usage: Usage) -> None:
    meaning = Text(
        "a folder with .rule files; may be repeated, and comes before those of VITA_RULES",
        "ein Ordner mit .rule-Dateien; mehrmals möglich, gilt vor den Ordnern in VITA_RULES",
    )
    usage.add("--rules", Text("FOLDER", "ORDNER"), meaning, action="append", dest="rule_folders")


@contextmanager
def using_rule_folders(arguments: Namespace) -> Iterator[None]:
    """They go into the environment, so that a server's threads and child processes have them too."""
    folders, before = getattr(arguments, "rule_folders", None), os.environ.get(_RULE_FOLDERS)
    if not folders:
        yield
        return
    for folder in folders:
        if not os.path.isdir(folder):  # noqa: PTH112
            shown = quoted(folder, 200)
            raise VitaError(
                f"--rules needs a folder, and {shown.en} is none. Give a single file with --rule.",
                f"--rules braucht einen Ordner, und {shown.de} ist keiner. "
                "Eine einzelne Datei gibst du mit --rule an.",
            )
    os.environ[_RULE_FOLDERS] = os.pathsep.join([*map(os.path.abspath, folders), before or ""])
    try:
        yield
    finally:
        del os.environ[_RULE_FOLDERS]
        os.environ.update({} if before is None else {_RULE_FOLDERS: before})


def add_grid(usage: Usage) -> None:
    meaning = Text(
        "infinite, torus:80x60 (edges joined) or box:40x40 (walls); default: the source's, else infinite",
        "infinite (unendlich), torus:80x60 (Ränder verbunden) oder box:40x40 (Wände); Standard: das der "
        "Quelle, sonst infinite",
    )
    usage.add("--grid", Text("GRID", "GITTER"), meaning)


def add_limits(usage: Usage) -> None:
    """`--threads` and `--memory`, which `Monitor` reads."""
    threads = Text("use at most N threads (default: all cores)", "höchstens N Threads (Standard: alle Kerne)")
    memory = Text(
        "use at most this much memory, such as 500M or 2G (default: half the machine's)",
        "höchstens so viel Speicher, etwa 500M oder 2G (Standard: die Hälfte des vorhandenen)",
    )
    usage.add("--threads", "N", threads)
    usage.add("--memory", Text("SIZE", "GRÖSSE"), memory)


def add_json(usage: Usage) -> None:
    usage.add("--json", "", Text("print one JSON object", "das Ergebnis als JSON-Objekt ausgeben"))


def add_semicolons(usage: Usage) -> None:
    meaning = Text(
        "write CSV with semicolons, as Excel needs it where the comma is the decimal sign",
        "CSV mit Semikolons schreiben, wie das deutsche Excel sie braucht",
    )
    usage.add("--semicolons", "", meaning, default=None)


def count(text: str, what: Text, least: int | None = 0, most: int | None = None) -> int:
    """An exact integer from `1000`, `1_000`, `1e12`, `2.5e6` or `2^40`."""
    plain = text.strip().lower().replace("**", "^")
    plain = re.sub(r"(?<=[0-9])_(?=[0-9])", "", plain)
    value = None
    if match := re.fullmatch(r"([-+]?)([0-9]{1,400})\^([0-9]{1,400})", plain):
        base, exponent = int(match[2]), min(int(match[3]), LARGEST.bit_length())
        value = int(f"{match[1]}1") * base**exponent
    # "1.000" is a thousand to some and one to others, so a point needs an exponent after it.
    elif match := re.fullmatch(r"([-+]?[0-9]{1,400})(?:(?:\.([0-9]{1,400}))?e\+?([0-9]{1,400}))?", plain):
        decimals = (match[2] or "").rstrip("0")
        if (exponent := int(match[3] or 0) - len(decimals)) >= 0:
            value = int(match[1] + decimals) * 10 ** min(exponent, LARGEST.bit_length())
    if value is None:
        shown = quoted(text)
        raise VitaError(
            f"{what.en} must be a whole number such as 1000 or 1e12, not {shown.en}.",
            f"{what.de} muss eine ganze Zahl wie 1000 oder 1e12 sein, nicht {shown.de}.",
        )
    return whole_number(value, what, least, most)


def decimal(text: str, what: Text) -> float:
    """A number from `0.3`, `0,3` or `30%`."""
    if match := re.fullmatch(r"([-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?) ?(%?)", text.strip()):
        return float(match[1].replace(",", ".")) / (100 if match[2] else 1)
    shown = quoted(text)
    raise VitaError(
        f"{what.en} must be a number, not {shown.en}.", f"{what.de} muss eine Zahl sein, nicht {shown.de}."
    )


def given(arguments: Namespace, *names: str) -> list[str]:
    """Those of the options `names`, such as "--cell-size", that the user gave."""
    return [name for name in names if getattr(arguments, name.lstrip("-").replace("-", "_")) is not None]
