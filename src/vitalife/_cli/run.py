"""`vita run`: what becomes of a pattern."""

from argparse import Namespace

from vitalife._cli import console, options, simulation
from vitalife._cli.monitor import Monitor
from vitalife._cli.save_errors import saves_reported_last
from vitalife._cli.usage import Usage
from vitalife._support.text import Text

_DEFAULT_LIMIT = 1000

EXAMPLES = (
    ("vita run diehard", Text("how does it end?", "Wie endet das Muster?")),
    ("vita run glider --grid box:40x40", Text("between walls", "zwischen Wänden")),
    ("vita run glider --rule 1357/1357 -n 8 --show", Text("the copy rule", "die Kopierregel")),
    ("vita run gosper-gun -n 1e12", Text("jump far ahead", "weit vorausspringen")),
    ("vita run acorn -o acorn.gif --palette dark", Text("make an animation", "eine Animation erstellen")),
    ("vita run acorn -n 0 -o acorn.cells", Text("save or convert", "speichern oder umwandeln")),
    ("vita run --random 0.3 --grid torus:80x60", Text("a random field", "ein Zufallsfeld")),
)


def add_arguments(usage: Usage) -> None:
    simulation.add_arguments(usage, _DEFAULT_LIMIT)


def execute(arguments: Namespace) -> int:
    with saves_reported_last() as saves:
        result = simulation.simulate(arguments, _DEFAULT_LIMIT, Monitor(arguments), saves)
        if arguments.json:
            console.say_json(result.to_json())
        elif options.STANDARD_OUTPUT not in arguments.output:
            simulation.report(result, str(result.outcome or ""), arguments)
    return 0
