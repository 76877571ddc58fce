"""`vita identify`: the objects that a pattern leaves, and the profile of one that repeats."""

from argparse import Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

from vitalife._cli import console, options, simulation
from vitalife._cli.monitor import Monitor
from vitalife._cli.save_errors import saves_reported_last
from vitalife._cli.usage import Usage
from vitalife._support.errors import VitaError
from vitalife._support.job import Job
from vitalife._support.steps import run_to_end
from vitalife._support.text import Text, number

if TYPE_CHECKING:
    from vitalife._analysis import Census, Constellation, Profile, Species

_DEFAULT_LIMIT = 100_000
#: After a run with -n nothing is known of the pattern, and a profile is sought only briefly.
_BRIEF_LIMIT, _FEW_CELLS = 1000, 5000

EXAMPLES = (
    ("vita identify r-pentomino", Text("what does it leave?", "Was bleibt übrig?")),
    ("vita identify pulsar", Text("period, heat, rotor and stator", "Periode, Hitze, Rotor und Stator")),
    (
        "vita identify gosper-gun -n 300",
        Text("what is there after 300 steps?", "Was gibt es nach 300 Schritten?"),
    ),
    ("vita identify --random 0.3 --grid torus:80x60", Text("a random field", "ein Zufallsfeld")),
)

_HEADING = (
    Text("Count", "Anzahl"),
    Text("Object", "Objekt"),
    Text("Kind", "Art"),
    Text("Period", "Periode"),
    Text("Speed", "Tempo"),
    Text("Position", "Ort"),
    "apgcode",
)
_CONSTELLATION_HEADING = (
    _HEADING[0],
    Text("Constellation", "Formation"),
    Text("Parts", "Teile"),
    _HEADING[5],
)


def add_arguments(usage: Usage) -> None:
    simulation.add_arguments(usage, _DEFAULT_LIMIT)


def execute(arguments: Namespace) -> int:
    monitor = Monitor(arguments)
    with saves_reported_last() as saves:
        result = simulation.simulate(arguments, _DEFAULT_LIMIT, monitor, saves)
        if options.STANDARD_OUTPUT not in arguments.output:
            _report(result, monitor, arguments)
    return 0


def _report(result: simulation.Result, monitor: Monitor, arguments: Namespace) -> None:
    from vitalife._analysis import describe, find_objects

    census = monitor.run(lambda: find_objects(result.final, monitor.job), Text("Objects", "Objekte"))
    seconds = result.seconds + monitor.seconds
    profile = monitor.run(lambda: _profile(result, monitor.job), Text("Profile", "Steckbrief"))
    result = result._replace(seconds=seconds + monitor.seconds)
    if arguments.json:
        found = {
            "objects": [species.to_json() for species in census],
            "constellations": [constellation.to_json() for constellation in census.constellations],
            "profile": profile and profile.to_json(),
        }
        console.say_json(result.to_json() | found)
    else:
        simulation.report(result, describe(result.outcome, census) if result.outcome else "", arguments)
        if profile and _is_worth_telling(profile, result, census):
            _say_profile(profile)
        _say_census(census)
    # A gun's moving parts belong to no object, which needs no remark.
    for remark in () if profile and profile.output and not arguments.json else census.notes:
        console.note(remark)


def _profile(result: simulation.Result, job: Job) -> "Profile | None":
    """None for what has none, or is too large for one."""
    outcome = result.outcome
    if outcome and not (outcome.period or outcome.growth):
        return None
    from vitalife._analysis import Ending
    from vitalife._analysis.profile.examine import find_profile, profile_of_ending

    with suppress(VitaError):
        if outcome is None:
            few = result.first.cells.population <= _FEW_CELLS
            return find_profile(result.first, _BRIEF_LIMIT, job) if few else None
        if outcome.growth and outcome.growth.period:
            return find_profile(result.first, max(outcome.limit or 0, _BRIEF_LIMIT), job)
        return run_to_end(profile_of_ending(Ending(outcome, result.final), job))
    return None


def _is_worth_telling(profile: "Profile", result: simulation.Result, census: "Census") -> bool:
    """The many small objects that a soup leaves also repeat, but nobody means them as one oscillator."""
    ash = profile.since > result.first.generation and profile.period <= 6 and not profile.output
    return profile.period > 1 and not (ash and sum(species.count for species in census) != 1)


def _say_profile(profile: "Profile") -> None:
    from vitalife._analysis.profile.result import figures, headline

    console.say()
    console.say_paragraph(headline(profile))
    console.say_table(figures(profile))


def _say_census(census: "Census") -> None:
    if census:
        console.say()
        console.say_table([_HEADING, *map(_row, census)], right_aligned=(0, 3))
    if census.constellations:
        console.say()
        console.say_table(
            [
                _CONSTELLATION_HEADING,
                *(_constellation_row(constellation, census) for constellation in census.constellations),
            ],
            right_aligned=(0,),
        )


def _constellation_row(constellation: "Constellation", census: "Census") -> tuple[Text | str, ...]:
    from vitalife._analysis.objects.species import parts_text

    return (
        number(constellation.count),
        constellation.name,
        parts_text(constellation, census),
        _place(*constellation.positions[0], constellation.count),
    )


def _place(x: int, y: int, count: int) -> str:
    return f"({x}, {y})" + (" …" if count > 1 else "")


def _row(species: "Species") -> tuple[Text | str, ...]:
    from vitalife._analysis import KIND_NOUNS

    first = species.instances[0]
    return (
        number(species.count),
        species.label,
        KIND_NOUNS[species.kind].one,
        str(species.period),
        species.speeds or "",
        _place(first.x, first.y, species.count),
        species.apgcode,
    )
