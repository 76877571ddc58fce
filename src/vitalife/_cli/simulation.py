"""What `run` and `identify` share: the way from the arguments to a final world, and the report on it."""

from argparse import Namespace
from typing import TYPE_CHECKING, Any, NamedTuple

from vitalife._cli import console, options, outputs, start
from vitalife._cli.monitor import Monitor
from vitalife._cli.save_errors import Saves
from vitalife._cli.usage import Usage, UsageError, conflict
from vitalife._support.numbers import GENERATIONS, LIMIT
from vitalife._support.text import Text, number

if TYPE_CHECKING:
    from vitalife._analysis import Outcome
    from vitalife._cli.targets import Targets
    from vitalife._model.state import State

_RUNNING = Text("Generation", "Generation")
#: Where no objects can be named in the end, a long wait is not worth it.
_LIMIT_WITHOUT_OBJECTS = 1000
#: Of more states than these, only those that occur are listed.
_STATES_ALWAYS_LISTED = 8


class Result(NamedTuple):
    final: "State"
    #: None if the number of generations was given.
    outcome: "Outcome | None"
    seconds: float
    first: "State"

    def to_json(self) -> dict[str, Any]:
        cells = self.final.live.cells
        return {
            "generation": self.final.generation,
            "population": cells.population,
            "bbox": cells.bbox and list(cells.bbox),
            "rule": str(self.final.rule),
            "grid": str(self.final.grid),
            "outcome": self.outcome and self.outcome.to_json(),
            "seconds": round(self.seconds, 6),
        }


def add_arguments(usage: Usage, default_limit: int) -> None:
    start.add_arguments(usage)
    usage.heading(Text("Run", "Lauf"))
    exactly = Text(
        "run exactly N generations, such as 100 or 1e12; 0 converts a file; -100 goes back under a "
        "reversible rule",
        "genau N Generationen rechnen, etwa 100 oder 1e12; 0 wandelt eine Datei nur um; -100 geht unter "
        "einer umkehrbaren Regel zurück",
    )
    limit = Text(
        f"without -n: look for the outcome for at most N generations (default: {default_limit})",
        f"ohne -n: höchstens N Generationen auf das Ende warten (Standard: {default_limit})",
    )
    usage.add("-n --generations", "N", exactly)
    usage.add("--limit", "N", limit)
    options.add_limits(usage)
    outputs.add_arguments(usage)


def simulate(arguments: Namespace, default_limit: int, monitor: Monitor, saves: Saves) -> Result:
    """Run the world that the arguments describe, and write the files that they ask for."""
    if arguments.generations is not None and arguments.limit is not None:
        raise UsageError(arguments.command, conflict("-n", "--limit"))
    start.check_usage(arguments)
    outputs.check_usage(arguments)
    generations = (
        None if arguments.generations is None else options.count(arguments.generations, GENERATIONS, None)
    )
    limit = default_limit if arguments.limit is None else options.count(arguments.limit, LIMIT)
    if (generations or 0) < 0 and any(path.lower().endswith(".csv") for path in arguments.output):
        raise UsageError(arguments.command, conflict(f"-n {generations}", "-o *.csv"))
    targets = outputs.targets(arguments, generations and abs(generations), monitor, saves)
    first = start.load(arguments, monitor)
    if arguments.limit is None and (first.rule.one_dimensional or not first.live.rule.has_circuit):
        limit = min(limit, _LIMIT_WITHOUT_OBJECTS)
    if generations is None:
        return _run_to_end(first, limit, targets, monitor)
    if generations < 0:
        return _run_backwards(first, -generations, targets, monitor)
    return _run_exactly(first, generations, targets, monitor)


def _run_exactly(first: "State", generations: int, targets: "Targets | None", monitor: Monitor) -> Result:
    from vitalife._engines.run import evolve

    # A table or an animation that is too long is refused at once, so these come first.
    if targets:
        targets.write_run(first, generations)
    final = monitor.run(lambda: evolve(first, generations, monitor.job), _RUNNING) if generations else first
    result = Result(final, None, monitor.seconds if generations else 0.0, first)
    if targets:
        targets.write_world(final)
    return result


def _run_backwards(first: "State", generations: int, targets: "Targets | None", monitor: Monitor) -> Result:
    from vitalife._engines.backwards import run_backwards, turned_back

    turned = turned_back(first, generations)
    if targets:
        targets.write_run(turned, generations)
    final = monitor.run(lambda: run_backwards(first, generations, monitor.job), _RUNNING)
    result = Result(final, None, monitor.seconds, first)
    if targets:
        targets.write_world(final)
    return result


def _run_to_end(first: "State", limit: int, targets: "Targets | None", monitor: Monitor) -> Result:
    from vitalife._analysis import find_ending

    outcome, final = monitor.run(lambda: find_ending(first, limit, monitor.job), _RUNNING)
    result = Result(final, outcome, monitor.seconds, first)
    if targets:
        period = None if outcome.kind == "undecided" else outcome.period or 1
        targets.write_run(first, final.generation - first.generation, period)
        targets.write_world(final)
    return result


def report(result: Result, sentence: Text | str, arguments: Namespace) -> None:
    """The outcome in words, the final world's figures and, if asked for, its picture."""
    if sentence:
        console.say_paragraph(sentence)
        console.say()
    console.say_table(_figures(result))
    if arguments.show:
        _show(result.final.live)
    if result.outcome and result.outcome.kind == "undecided" and not result.outcome.growth:
        further = 100 * max(result.outcome.limit or 0, 10)
        console.note(
            Text(f"To look further: --limit {further}", f"Länger warten kannst du mit --limit {further}")
        )


def _figures(result: Result) -> list[tuple[Text | str, Text | str]]:
    world, cells = result.final.live, result.final.live.cells
    rows: list[tuple[Text | str, Text | str]] = [
        (Text("Generation", "Generation"), number(world.generation)),
        (Text("Cells", "Zellen"), number(cells.population)),
    ]
    if len(living := world.rule.living_states) > 1:
        shown = [n for n in living if n in cells.counts or len(living) <= _STATES_ALWAYS_LISTED]
        rows += [(f"  {world.rule.legend[n].name}", number(cells.counts.get(n, 0))) for n in shown]
    if box := cells.bbox:
        corner = Text(f"top left at ({box.x}, {box.y})", f"links oben bei ({box.x}, {box.y})")
        rows.append((Text("Extent", "Ausdehnung"), f"{number(box.width)} × {number(box.height)}, {corner}"))
    grid = Text("infinite", "unendlich") if world.grid.kind == "infinite" else str(world.grid)
    seconds = f"{result.seconds:.3f} s"
    return [
        *rows,
        (Text("Rule", "Regel"), result.final.rule.full_text),
        (Text("Grid", "Gitter"), grid),
        (Text("Time", "Rechenzeit"), Text(seconds, seconds.replace(".", ","))),
    ]


def _show(world: "State") -> None:
    from vitalife._render.text import as_text

    if picture := as_text(world):
        console.say(f"\n{picture}")
    elif world.cells.population:
        console.note(
            Text(
                "The world is too large to draw as text. Save a picture with -o life.png.",
                "Die Welt ist zu groß, um sie als Text zu zeichnen. Speichere ein Bild mit -o leben.png.",
            )
        )
