"""`vita sweep`: how random fields end, over a range of densities."""

import json
import os
from argparse import Namespace
from typing import TYPE_CHECKING

from vitalife._cli import console, options, outputs
from vitalife._cli.monitor import Monitor
from vitalife._cli.save_errors import saves_reported_last
from vitalife._cli.usage import Usage
from vitalife._support.errors import VitaError
from vitalife._support.files import atomic_write, require_writable
from vitalife._support.numbers import GENERATIONS
from vitalife._support.text import Text, counted, language, number, quoted

if TYPE_CHECKING:
    from vitalife._lessons.sweeps.results import Row, Sweep

EXAMPLES = (
    (
        "vita sweep --seed 1",
        Text("which density leaves the most?", "Bei welcher Dichte bleibt am meisten übrig?"),
    ),
    (
        "vita sweep --densities 0.05:0.5:0.05 -o runs.csv -o chart.svg",
        Text("finer steps, a table and a chart", "feinere Schritte, eine Tabelle und ein Diagramm"),
    ),
    (
        "vita sweep --rule Epidemic --vary infection=0:0.2:0.02",
        Text("vary a chance rule's probability", "die Wahrscheinlichkeit einer Zufallsregel variieren"),
    ),
)

_ENDINGS = (".csv", ".svg", ".json")


def add_arguments(usage: Usage) -> None:
    steps = Text("FROM:TO:STEP", "VON:BIS:SCHRITT")
    rule = Text(
        "such as B36/S23 or ForestFire (default: B3/S23)", "etwa B36/S23 oder Waldbrand (Standard: B3/S23)"
    )
    grid = Text("a finite grid (default: torus:40x40)", "ein endliches Gitter (Standard: torus:40x40)")
    densities = Text(
        "the shares of live cells to start with, or just one (default: 0.1:0.9:0.1; with --vary, 0.5)",
        "die Anteile lebender Zellen am Anfang, oder nur einer (Standard: 0,1:0,9:0,1; mit --vary 0,5)",
    )
    vary = Text(
        "under a rule of chance, vary this probability, as in spread=0:1:0.1",
        "bei einer Zufallsregel diese Wahrscheinlichkeit variieren, etwa spread=0:1:0,1",
    )
    repeats = Text(
        "random fields for each setting (default: 10)", "Zufallsfelder je Einstellung (Standard: 10)"
    )
    seed = Text("the same seed gives the same numbers", "derselbe Startwert ergibt dieselben Zahlen")
    limit = Text(
        "give up on a run after N generations (default: 1000)",
        "einen Lauf nach N Generationen aufgeben (Standard: 1000)",
    )
    output = Text(
        "write each run (.csv), a chart (.svg) or everything (.json); may be repeated",
        "jeden Lauf (.csv), ein Diagramm (.svg) oder alles (.json) speichern; mehrfach möglich",
    )
    usage.add("--rule", Text("RULE", "REGEL"), rule)
    options.add_rule_folders(usage)
    usage.add("--grid", Text("GRID", "GITTER"), grid)
    usage.add("--densities", steps, densities)
    usage.add("--vary", f"NAME={steps}", vary)
    usage.add("--repeats", "N", repeats, default="10")
    usage.add("--seed", Text("SEED", "WERT"), seed)
    usage.add("-n --generations", "N", limit, default="1000")
    usage.add("-o --output", Text("FILE", "DATEI"), output, action="append", default=[])
    options.add_semicolons(usage)
    options.add_limits(usage)
    options.add_json(usage)


def execute(arguments: Namespace) -> int:
    outputs.require_files_for(arguments, "--semicolons")
    repeats = options.count(
        arguments.repeats, Text("The number of repeats", "Die Zahl der Wiederholungen"), 1
    )
    generations = options.count(arguments.generations, GENERATIONS)
    monitor = Monitor(arguments)
    for path in arguments.output:
        _require_known_ending(path)
        require_writable(path)
    from vitalife._lessons.sweeps.plan import planned
    from vitalife._lessons.sweeps.processes import run_sweep
    from vitalife._rules import LIFE, parse_rule

    seed = str(int.from_bytes(os.urandom(2))) if arguments.seed is None else arguments.seed
    rule = parse_rule(LIFE if arguments.rule is None else arguments.rule)
    wanted = rule, arguments.grid, arguments.densities, arguments.vary
    plan = planned(*wanted, repeats, seed, generations)
    sweep = monitor.run(lambda: run_sweep(plan, monitor.job), Text("Runs", "Läufe"))
    with saves_reported_last() as saves:
        # Files come first, since a reader of standard output may leave early.
        for path in arguments.output:
            with saves.attempt():
                _save(sweep, path, bool(arguments.semicolons))
        if arguments.json:
            console.say_json(sweep.to_json())
        else:
            _report(sweep)
    if arguments.seed is None:
        console.note(
            Text(f"To get these numbers again: --seed {seed}", f"Dieselben Zahlen noch einmal: --seed {seed}")
        )
    return 0


def _require_known_ending(path: str) -> None:
    if not path.lower().endswith(_ENDINGS):
        shown = quoted(path, 200)
        raise VitaError(
            f"{shown.en}: a sweep is saved as .csv, .svg or .json.",
            f"{shown.de}: Eine Versuchsreihe wird als .csv, .svg oder .json gespeichert.",
        )


def _save(sweep: "Sweep", path: str, semicolons: bool) -> None:
    from vitalife._lessons.sweeps.files import write_chart, write_csv

    with atomic_write(path) as file:
        if path.lower().endswith(".csv"):
            write_csv(sweep, file, semicolons)
        elif path.lower().endswith(".svg"):
            write_chart(sweep, file)
        else:
            file.write(f"{json.dumps(sweep.to_json())}\n".encode())


def _report(sweep: "Sweep") -> None:
    from vitalife._lessons.sweeps.files import DENSITY, FINAL_DENSITY, LIFETIME
    from vitalife._lessons.sweeps.results import listed_states

    plan, rows = sweep.plan, sweep.rows
    runs, limit = counted(plan.repeats, Text("run", "Lauf"), Text("runs", "Läufe")), number(plan.generations)
    console.say(
        Text(
            f"{plan.rule} on {plan.grid}, seed {plan.seed}, {runs.en} for each row\n",
            f"{plan.rule} auf {plan.grid}, Startwert {plan.seed}, {runs.de} je Zeile\n",
        )
    )
    numbers = [
        DENSITY,
        *filter(None, [plan.varied_name]),
        FINAL_DENSITY,
        *listed_states(plan).values(),
        LIFETIME,
    ]
    heading = [*numbers, Text("Outcome", "Ausgang")]
    console.say_table([heading, *map(_cells, rows)], right_aligned=range(len(numbers)))
    if any("undecided" in row.outcomes for row in rows):
        console.say(
            Text(
                f"\n+ Undecided runs count with the limit of {limit.en} generations, which -n raises.",
                f"\n+ Offene Läufe zählen mit der Grenze von {limit.de} Generationen, die sich mit -n "
                "erhöhen lässt.",
            )
        )


def _cells(row: "Row") -> list[str]:
    from vitalife._lessons.sweeps.results import OUTCOME_WORDS

    numbers = [
        *(f"{value:.9g}" for value in row.setting if value is not None),
        *(f"{share:.4f}" for share in (row.final_density, *row.state_densities)),
        f"{row.lifetime:.1f}{'+' if 'undecided' in row.outcomes else ' '}",
    ]
    outcomes = ", ".join(f"{count} {OUTCOME_WORDS[kind]}" for kind, count in row.outcomes.items())
    return [*(text.replace(".", "," if language() == "de" else ".") for text in numbers), outcomes]
