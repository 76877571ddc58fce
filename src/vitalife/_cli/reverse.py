"""`vita reverse`: what came before a pattern."""

from argparse import Namespace
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING

from vitalife._cli import options, outputs, solving, start
from vitalife._cli.monitor import Monitor
from vitalife._cli.save_errors import saves_reported_last
from vitalife._cli.usage import Usage, UsageError
from vitalife._support.errors import OutOfTimeError
from vitalife._support.numbers import GENERATIONS
from vitalife._support.steps import run_to_end
from vitalife._support.text import Text

if TYPE_CHECKING:
    from vitalife._model.state import State
    from vitalife._solver.portfolio import Limits

EXAMPLES = (
    ("vita reverse pulsar --show", Text("what came before it?", "Was kam davor?")),
    (
        "vita reverse glider -n 3 -o past.gif",
        Text("three generations back, as an animation", "drei Generationen zurück, als Animation"),
    ),
    ("vita reverse beehive --fewest", Text("the past with the fewest cells", "der kleinste Vorgänger")),
)

#: The answer is known by then, so the proof gets only this, or as long as the search took.
_SECONDS_FOR_EDEN = 20


def add_arguments(usage: Usage) -> None:
    options.add_source(usage)
    options.add_rule(usage)
    options.add_grid(usage)
    back = Text("so many generations back (default: 1)", "so viele Generationen zurück (Standard: 1)")
    margin = Text(
        "on the infinite grid: look up to M cells beyond the pattern (default: 2)",
        "im unendlichen Gitter: bis zu M Zellen über das Muster hinaus suchen (Standard: 2)",
    )
    fewest = Text(
        "go on until no past has fewer cells, or the time is up",
        "weitersuchen, bis kein Vorgänger weniger Zellen hat oder die Zeit um ist",
    )
    usage.add("-n --generations", "K", back, default="1")
    usage.add("--margin", "M", margin, default="2")
    usage.add("--fewest", "", fewest)
    solving.add_arguments(usage)


def execute(arguments: Namespace) -> int:
    if arguments.source is None:
        problem = Text(
            "Name a pattern or a file, as in 'vita reverse glider'.",
            "Nenne ein Muster oder eine Datei wie in „vita reverse glider“.",
        )
        raise UsageError(arguments.command, problem)
    outputs.check_usage(arguments)
    from vitalife._solver import wording
    from vitalife._solver.predecessors import MARGIN, PastSearch

    generations = options.count(arguments.generations, GENERATIONS, 1)
    margin, monitor = options.count(arguments.margin, MARGIN), Monitor(arguments)
    with saves_reported_last() as saves:
        targets = outputs.targets(arguments, generations, monitor, saves)
        state = start.load_source(arguments, monitor)
        limits, seed = solving.limits_and_seed(arguments, monitor)
        search = PastSearch(state, generations, margin, limits, arguments.fewest, seed)
        try:
            found = monitor.run(lambda: run_to_end(search.steps()), solving.SEARCHING)
        except OutOfTimeError:
            solving.report(arguments, "unknown", [], wording.UNKNOWN, monitor.seconds)
            return 0
        seconds = monitor.seconds
        if found is None:
            is_eden = (generations == 1 and bool(state.grid.rect)) or _proves_eden(state, limits, monitor)
            sentence = wording.no_past(state, generations, margin, is_eden)
            more = {"garden_of_eden": True} if is_eden else {}
            solving.report(arguments, "none", [], sentence, seconds, **more)
            return 0
        if targets:
            targets.write_run(found, generations)
            targets.write_world(found)
        sentence = wording.past_found(found, generations, search.has_fewest)
        solving.report(arguments, "found", [(sentence, found)], None, seconds)
    return 0


def _proves_eden(state: "State", limits: "Limits", monitor: Monitor) -> bool:
    from vitalife._solver.predecessors import is_garden_of_eden

    deadline = min(limits.deadline, monotonic() + max(_SECONDS_FOR_EDEN, monitor.seconds))
    steps = is_garden_of_eden(state, replace(limits, deadline=deadline))
    return monitor.run(lambda: run_to_end(steps), solving.SEARCHING)
