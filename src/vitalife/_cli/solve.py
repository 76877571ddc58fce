"""`vita solve`: a still life, oscillator or spaceship to order."""

import re
from argparse import Namespace

from vitalife._cli import options, outputs, solving
from vitalife._cli.monitor import Monitor
from vitalife._cli.save_errors import saves_reported_last
from vitalife._cli.usage import Usage, UsageError
from vitalife._support.errors import OutOfTimeError, VitaError
from vitalife._support.steps import run_to_end
from vitalife._support.text import Text, quoted

EXAMPLES = (
    ("vita solve --period 4 --shift 1,1 --box 5x5", Text("finds the glider", "findet den Gleiter")),
    (
        "vita solve --period 3 --box 13x13 --symmetry D8 -o p3.gif",
        Text("a symmetric oscillator, as an animation", "ein symmetrischer Oszillator als Animation"),
    ),
    (
        "vita solve --period 1 --box 5x5 --population 6 --count 20 --show",
        Text("all still lifes of up to 6 cells", "alle Stillleben mit höchstens 6 Zellen"),
    ),
)


def add_arguments(usage: Usage) -> None:
    period = Text(
        "the pattern first comes back after P generations; 1 is a still life",
        "das Muster kehrt zum ersten Mal nach P Generationen wieder; 1 ist ein Stillleben",
    )
    shift = Text(
        "by then it has moved so far right and down (default: 0,0)",
        "dabei hat es sich so weit nach rechts und unten bewegt (Standard: 0,0)",
    )
    box = Text("holds every phase of one period", "fasst alle Phasen einer Periode")
    symmetry = Text(
        "C1 (none, the default); turned: C2, C4; mirrored: D2, D4, D8; or a name of vita search",
        "C1 (keine, der Standard); gedreht: C2, C4; gespiegelt: D2, D4, D8; oder ein Name von vita search",
    )
    count = Text(
        "find N different patterns; files get the first",
        "N verschiedene Muster finden; Dateien erhalten das erste",
    )
    usage.add("--period", "P", period)
    usage.add("--shift", "DX,DY", shift, default="0,0")
    usage.add("--box", Text("WxH", "BxH"), box)
    options.add_rule(usage)
    usage.add("--symmetry", "NAME", symmetry)
    usage.add("--population", "N", Text("at most N live cells", "höchstens N lebende Zellen"))
    usage.add("--count", "N", count)
    solving.add_arguments(usage)


def execute(arguments: Namespace) -> int:
    if arguments.period is None or arguments.box is None:
        problem = Text(
            "Give --period and --box, as in 'vita solve --period 2 --box 5x5'.",
            "Gib --period und --box an wie in „vita solve --period 2 --box 5x5“.",
        )
        raise UsageError(arguments.command, problem)
    outputs.check_usage(arguments)
    from vitalife._formats import rle_text
    from vitalife._solver import wording
    from vitalife._solver.order import BOX, PERIOD, POPULATION, SHIFT, Order
    from vitalife._solver.periodic import COUNT, PeriodicSearch

    order = Order.checked(
        options.count(arguments.period, PERIOD),
        _pair(arguments.shift, ",", SHIFT, "1,1"),
        _pair(arguments.box, "[xX×]", BOX, "8x6"),
        arguments.rule,
        arguments.symmetry,
        None if arguments.population is None else options.count(arguments.population, POPULATION),
    )
    count, monitor = options.count(arguments.count or "1", COUNT), Monitor(arguments)
    with saves_reported_last() as saves:
        targets = outputs.targets(arguments, None, monitor, saves)
        limits, seed = solving.limits_and_seed(arguments, monitor)
        search, closing, is_complete = PeriodicSearch(order, limits, count, seed), None, False
        try:
            is_complete = len(monitor.run(lambda: run_to_end(search.steps()), solving.SEARCHING)) < count
            if is_complete:
                closing = wording.no_periodic(order, bool(search.found))
        except OutOfTimeError:
            closing = wording.MAY_BE_MORE if search.found else wording.UNKNOWN
        found, seconds = search.found, monitor.seconds
        if targets and found:
            targets.write_run(found[0], 0, order.period)
            targets.write_world(found[0])
        more: dict[str, object] = {}
        if arguments.count:
            more = {"patterns": [rle_text(state) for state in found], "complete": is_complete}
        result: solving.Result = "found" if found else "none" if is_complete else "unknown"
        told = [(wording.periodic_found(order, state), state) for state in found]
        solving.report(arguments, result, told, closing, seconds, **more)
    return 0


def _pair(text: str, between: str, what: Text, example: str) -> tuple[int, int]:
    if match := re.fullmatch(rf"([-+]?[0-9]{{1,18}}) *{between} *([-+]?[0-9]{{1,18}})", text.strip()):
        return int(match[1]), int(match[2])
    shown = quoted(text)
    raise VitaError(
        f"{what.en} is written like {example}, not {shown.en}.",
        f"{what.de} wird wie {example} geschrieben, nicht {shown.de}.",
    )
