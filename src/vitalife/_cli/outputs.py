"""The options that say what `run`, `identify`, `reverse` and `solve` write. `targets` does the writing."""

from argparse import Namespace
from typing import TYPE_CHECKING

from vitalife._cli import options
from vitalife._cli.usage import Usage, UsageError, conflict
from vitalife._support.text import Text

if TYPE_CHECKING:
    from vitalife._cli.monitor import Monitor
    from vitalife._cli.save_errors import Saves
    from vitalife._cli.targets import Targets

_PICTURES = (".gif", ".png", ".svg")
#: The files that each option has an effect on.
_ENDINGS = {
    "--frames": (".gif", ".csv", ".svg"),
    "--step": (".gif", ".csv", ".svg"),
    "--blank": (".svg",),
    "--semicolons": (".csv",),
    "--fps": (".gif",),
    "--cell-size": _PICTURES,
    "--size": _PICTURES,
    "--grid-lines": _PICTURES,
    "--palette": _PICTURES,
    "--rotor": (".gif", ".png"),
    "--region": ("",),
}


def add_arguments(usage: Usage) -> None:
    usage.heading(Text("Output", "Ausgabe"))
    output = Text(
        "write the final world (.rle .mc .cells .lif .png) or the whole run (.gif .csv .svg); - prints RLE; "
        "may be repeated",
        "die letzte Welt (.rle .mc .cells .lif .png) oder den ganzen Lauf (.gif .csv .svg) speichern; - gibt "
        "RLE aus; mehrfach möglich",
    )
    region = Text(
        "keep only this rectangle (default: everything; in a GIF, all that the run touches)",
        "nur dieses Rechteck (Standard: alles; im GIF alles, was der Lauf berührt)",
    )
    usage.add("-o --output", Text("FILE", "DATEI"), output, action="append", default=[])
    usage.add("--region", Text("X,Y,W,H", "X,Y,B,H"), region)
    usage.add("--show", "", Text("draw the final world as text", "die letzte Welt als Text zeichnen"))
    options.add_semicolons(usage)
    options.add_json(usage)
    _add_picture_arguments(usage)


def _add_picture_arguments(usage: Usage) -> None:
    usage.heading(Text("Pictures and animations", "Bilder und Animationen"))
    pixels = Text("PIXELS", "PIXEL")
    frames = Text(
        "number of frames (default: the whole run, in at most 301)",
        "Zahl der Bilder (Standard: der ganze Lauf in höchstens 301)",
    )
    step = Text("generations per frame, or per row of a table", "Generationen pro Bild oder Tabellenzeile")
    fps = Text("frames per second (default: 10)", "Bilder pro Sekunde (Standard: 10)")
    cell_size = Text(
        "side of a cell (default: to fit --size)", "Seite einer Zelle (Standard: passend zu --size)"
    )
    size = Text("longest side of the picture (default: 1024)", "längste Seite des Bildes (Standard: 1024)")
    lines = Text(
        "draw grid lines (default: if cells are large)", "mit Gitterlinien (Standard: bei großen Zellen)"
    )
    no_lines = Text("draw no grid lines", "ohne Gitterlinien")
    palette = Text(
        "light, dark, mono, or colours for background and cells, such as black,gold",
        "light, dark, mono oder Farben für Hintergrund und Zellen, etwa black,gold",
    )
    blank = Text(
        "an SVG strip as a worksheet: only the start is filled in",
        "ein SVG-Streifen als Arbeitsblatt: Nur der Anfang ist ausgefüllt",
    )
    usage.add("--blank", "", blank, default=None)
    usage.add("--frames", "N", frames)
    usage.add("--step", "N", step)
    usage.add("--fps", "N", fps)
    usage.add("--cell-size", pixels, cell_size)
    usage.add("--size", pixels, size)
    usage.add("--grid-lines", "", lines, default=None)
    usage.add("--no-grid-lines", "", no_lines, action="store_false", dest="grid_lines", default=None)
    usage.add("--palette", Text("COLOURS", "FARBEN"), palette)
    rotor = Text(
        "colour the rotor and the stator of an oscillator or a gun",
        "Rotor und Stator eines Oszillators oder einer Kanone einfärben",
    )
    usage.add("--rotor", "", rotor, default=None)


def check_usage(arguments: Namespace) -> None:
    require_files_for(arguments, *_ENDINGS)
    printers = {
        "--json": arguments.json,
        "--show": arguments.show,
        "-o -": options.STANDARD_OUTPUT in arguments.output,
    }
    if len(names := [name for name, wanted in printers.items() if wanted]) > 1:
        raise UsageError(arguments.command, conflict(*names[:2]))


def targets(
    arguments: Namespace, generations: int | None, monitor: "Monitor", saves: "Saves"
) -> "Targets | None":
    """None without `-o`, which spares importing the writers."""
    if not arguments.output:
        return None
    from vitalife._cli.targets import Targets

    return Targets(arguments, generations, monitor, saves)


def require_files_for(arguments: Namespace, *names: str) -> None:
    """An option that would do nothing is refused, since its user expects something of it."""
    for name in options.given(arguments, *names):
        if not any(path.lower().endswith(_ENDINGS[name]) for path in arguments.output):
            ending = _ENDINGS[name][0] or ".png"
            shown = "--no-grid-lines" if name == "--grid-lines" and not arguments.grid_lines else name
            problem = Text(
                f"{shown} needs a file to act on, such as -o life{ending}.",
                f"{shown} braucht eine passende Ausgabedatei, etwa -o leben{ending}.",
            )
            raise UsageError(arguments.command, problem)
