"""What `reverse` and `solve` share: the time allowed, and the report of the answer."""

from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from vitalife._cli import console, options, outputs
from vitalife._cli.monitor import Monitor
from vitalife._cli.usage import Usage
from vitalife._support.text import Text

if TYPE_CHECKING:
    from vitalife._model.state import State
    from vitalife._solver.portfolio import Limits

Result = Literal["found", "none", "unknown"]

SEARCHING = Text("Searching", "Suchen")


def add_arguments(usage: Usage) -> None:
    seconds = Text("give up after so long (default: never)", "nach so langer Zeit aufgeben (Standard: nie)")
    seed = Text(
        "another number takes the search another way (default: 0)",
        "mit einer anderen Zahl nimmt die Suche einen anderen Weg (Standard: 0)",
    )
    usage.add("--seconds", "S", seconds)
    usage.add("--seed", "N", seed, default="0", dest="solver_seed")
    options.add_limits(usage)
    outputs.add_arguments(usage)


def limits_and_seed(arguments: Namespace, monitor: Monitor) -> tuple["Limits", int]:
    from vitalife._solver.portfolio import SEED, Limits

    given = arguments.seconds
    seconds = None if given is None else options.decimal(given, Text("The time", "Die Zeit"))
    return Limits.from_now(monitor.job, seconds), options.count(arguments.solver_seed, SEED)


def report(
    arguments: Namespace,
    result: Result,
    found: Sequence[tuple[Text, "State"]],
    closing: Text | None,
    seconds: float,
    **more: object,
) -> None:
    """Each pattern under its sentence, and then the `closing` one. `more` is for JSON."""
    from vitalife._formats import rle_text
    from vitalife._render.text import as_text

    if arguments.json:
        rle = rle_text(found[0][1]) if found else None
        console.say_json({"result": result, "rle": rle, "seconds": round(seconds, 6), **more})
        return
    if options.STANDARD_OUTPUT not in arguments.output:
        for place, (sentence, state) in enumerate(found):
            if place:
                console.say()
            console.say_paragraph(sentence)
            console.say((arguments.show and as_text(state)) or rle_text(state).rstrip("\n"))
    if closing and options.STANDARD_OUTPUT in arguments.output:
        console.note(closing)
    elif closing:
        console.say_paragraph(closing)
