"""`vita check`: try a pupil's `next_generation(grid)` against VITA."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from vitalife._cli import console, options
from vitalife._cli.usage import Usage, UsageError, conflict
from vitalife._support.errors import VitaError
from vitalife._support.file_errors import unreadable
from vitalife._support.files import atomic_write
from vitalife._support.text import Text, printable, quoted

EXAMPLES = (
    (
        "vita check life.py --starter",
        Text("write a program to begin with", "eine Vorlage zum Anfangen schreiben"),
    ),
    ("vita check life.py --stage 1", Text("try its first stage", "ihre erste Stufe prüfen")),
    ("vita check life.py", Text("try next_generation(grid)", "next_generation(grid) prüfen")),
    (
        "vita check life.py --rule HighLife --grid torus",
        Text("under another rule, with joined edges", "mit anderer Regel und verbundenen Rändern"),
    ),
)

_MOST_BYTES = 1 << 20
_MOST_PRINTED_LINES = 10


def add_arguments(usage: Usage) -> None:
    file = Text(
        "a Python program with next_generation(grid), which takes and returns a list of rows of 0 and 1",
        "ein Python-Programm mit next_generation(grid), das eine Liste von Zeilen aus 0 und 1 bekommt und "
        "zurückgibt",
    )
    usage.add("file", Text("FILE.py", "DATEI.py"), file, nargs="?")
    rule = Text(
        "such as B36/S23 or HighLife (default: B3/S23)", "etwa B36/S23 oder HighLife (Standard: B3/S23)"
    )
    usage.add("--rule", Text("RULE", "REGEL"), rule)
    options.add_rule_folders(usage)
    grid = Text("walls (the default) or joined edges", "Wände (der Standard) oder verbundene Ränder")
    usage.add("--grid", "box|torus", grid)
    stage = Text(
        "try a stage of the starter: 1 counting, 2 the edges, 3 the rule (the default), 4 von Neumann, "
        "5 the copy rule",
        "eine Stufe der Vorlage prüfen: 1 Zählen, 2 Ränder, 3 Regel (der Standard), 4 von Neumann, 5 "
        "Kopierregel",
    )
    usage.add("--stage", "N", stage)
    starter = Text(
        "write the starter to a new file, or print it if none is named",
        "die Vorlage in eine neue Datei schreiben oder, ohne Datei, ausgeben",
    )
    usage.add("--starter", "", starter)
    options.add_json(usage)


def execute(arguments: Namespace) -> int:
    if arguments.starter:
        if others := options.given(arguments, "--rule", "--grid", "--stage") + ["--json"] * arguments.json:
            raise UsageError("check", conflict("--starter", others[0]))
        _give_starter(arguments.file)
        return 0
    if arguments.file is None:
        problem = Text(
            "Name a program, as in 'vita check life.py', or give --starter.",
            "Nenne ein Programm wie in „vita check leben.py“ oder gib --starter an.",
        )
        raise UsageError("check", problem)
    from vitalife._lessons.programs.process import checked_in_a_process
    from vitalife._lessons.programs.task import STAGES, task_for

    stage = options.count(arguments.stage or "3", Text("The stage", "Die Stufe"), 1, STAGES)
    task, source = task_for(arguments.rule, arguments.grid, stage), _read(arguments.file)
    verdict = checked_in_a_process(source, Path(arguments.file), task)
    try:
        if arguments.json:
            console.say_json(verdict)
        else:
            _report(verdict, source, task.counts)
    except console.ReaderLeftError:
        pass  # The status is the verdict all the same.
    return 0 if verdict["correct"] else 1


def _give_starter(name: str | None) -> None:
    from vitalife._lessons.programs.starter import STARTER

    if name is None:
        console.say(str(STARTER).rstrip())
        return
    shown = quoted(name, 200)
    if Path(name).exists():
        raise VitaError(
            f"{shown.en} exists already. Choose a new name for the starter.",
            f"{shown.de} gibt es schon. Wähle für die Vorlage einen neuen Namen.",
        )
    with atomic_write(name) as file:
        file.write(str(STARTER).encode())
    console.note(Text(f"The starter is in {shown.en}.", f"Die Vorlage steht in {shown.de}."))


def _read(name: str) -> str:
    from importlib.util import decode_source

    shown = quoted(name, 200)
    try:
        with Path(name).open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise unreadable(name, error) from None
    if len(data) > _MOST_BYTES:
        raise VitaError(
            f"{shown.en} is beyond the limit of 1 MB.", f"{shown.de} liegt über der Grenze von 1 MB."
        )
    try:
        return decode_source(data)
    except (SyntaxError, ValueError, LookupError):
        # What Windows PowerShell makes of `> life.py`, and what old editors save.
        is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
        return data.decode("utf-16" if is_wide else "cp1252", "replace").replace("\r\n", "\n")


def _report(verdict: dict[str, Any], source: str, counts: bool) -> None:
    for note in verdict["notes"]:
        console.note(note)
    if verdict["board"]:
        console.say(
            Text("The smallest board that goes wrong:\n", "Das kleinste Feld, auf dem es schiefgeht:\n")
        )
        _say_boards(verdict, counts)
        console.say()
    console.say_paragraph(verdict["message"])
    if verdict["error"] and (line := verdict["error"]["line"]):
        for text in source.split("\n")[line - 1 : line]:
            console.say(_indented(text.strip()))
    for number, cause in enumerate(verdict["causes"]):
        title = Text("Also", "Außerdem") if number else Text("Likely cause", "Wahrscheinliche Ursache")
        console.say()
        console.say_paragraph(f"{title}: {cause['message']}")
    if not verdict["correct"] and (lines := verdict["printed"].splitlines()):
        console.say(Text("\nThe program printed:", "\nDas Programm hat ausgegeben:"))
        shown = lines[:_MOST_PRINTED_LINES] + ["…"] * (len(lines) > _MOST_PRINTED_LINES)
        console.say("\n".join(map(_indented, shown)))


def _indented(text: str) -> str:
    return f"    {printable(text[:200])}"


def _say_boards(verdict: dict[str, Any], counts: bool) -> None:
    """Side by side, with the wrong cell in brackets. A count is told by the message alone."""
    titles = {"board": Text("Board", "Feld")}
    if not counts:
        titles |= {"expected": Text("Expected", "Erwartet"), "got": Text("Your program", "Dein Programm")}

    def drawn(rows: list[list[int]]) -> list[str]:
        return [
            "".join(f"[{cell}]" if [x, y] == verdict["cell"] else f" {cell} " for x, cell in enumerate(row))
            for y, row in enumerate(rows)
        ]

    columns = [[f" {title}", *drawn(verdict[name])] for name, title in titles.items() if verdict[name]]
    console.say_table([["", *(f"{cell}  " for cell in row)] for row in zip(*columns, strict=True)])
