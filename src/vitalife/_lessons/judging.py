"""Whether a drawing meets a challenge, and if not, what it lacks. All is Life on the endless plane.

Each function raises `Miss` with the first thing that is wrong, or returns.
"""

from dataclasses import replace

import numpy as np

from vitalife import _analysis
from vitalife._analysis import Census, Ending, Outcome
from vitalife._analysis.objects.clusters import groups, labels
from vitalife._analysis.wording import phrases
from vitalife._cells import EMPTY, Cells, combine, from_points
from vitalife._engines import evolve
from vitalife._model.state import State
from vitalife._support.cached import cached_property
from vitalife._support.job import Job
from vitalife._support.text import Text, number

#: Enough for the R-pentomino, which settles after 1,103 generations.
LIMIT = 1500
_LONGEST_PERIOD_OF_A_PIECE = 64
_BLINKER = "xp2_7"
_CYCLES = ("still", "blinking", "oscillating", "moving")


class Miss(Exception):  # noqa: N818
    def __init__(self, en: str, de: str, marked: Cells = EMPTY) -> None:
        self.text, self.marked = Text(en, de), marked


class Attempt:
    """A drawing, and what becomes of it."""

    def __init__(self, start: State, job: Job) -> None:
        self.start, self.job = start, job
        self.population = start.cells.population

    @cached_property
    def ending(self) -> Ending:
        return _analysis.find_ending(self.start, LIMIT, self.job, confirm_growth=False)

    @property
    def outcome(self) -> Outcome:
        return self.ending.outcome

    @cached_property
    def objects(self) -> Census:
        """Those at the end."""
        return _analysis.find_objects(self.ending.state, self.job)


def has_cells(attempt: Attempt, least: int, most: int | None) -> None:
    if attempt.population < least or (most and attempt.population > most):
        bound = most if most and attempt.population > most else least
        how = Text("at most", "höchstens") if bound == most else Text("at least", "mindestens")
        how, has = Text("exactly", "genau") if least == most else how, phrases.cells(attempt.population)
        raise Miss(
            f"You have {has.en}, and it must be {how.en} {bound}.",
            f"Du hast {has.de}, es müssen aber {how.de} {bound} sein.",
        )


def is_still(attempt: Attempt, least: int, most: int | None) -> None:
    changed = combine(attempt.start.cells, evolve(attempt.start, 1, attempt.job).cells, "xor")
    if changed.population:
        dying = combine(changed, attempt.start.cells, "and").population
        born = changed.population - dying
        raise Miss(
            f"It changes at the marked places (deaths: {dying}, births: {born}). "
            "Each live cell needs 2 or 3 neighbours, and no dead one may have 3.",
            f"An den markierten Stellen ändert es sich (Todesfälle: {dying}, Geburten: {born}). "
            "Jede lebende Zelle braucht 2 oder 3 Nachbarn, und keine tote darf 3 haben.",
            changed,
        )
    try:
        has_cells(attempt, least, most)
    except Miss as miss:
        raise Miss(
            f"That is a still life. {miss.text.en}", f"Das ist ein Stillleben. {miss.text.de}"
        ) from None


def is_one_still_life(attempt: Attempt, least: int) -> None:
    is_still(attempt, least, None)
    if (count := sum(species.count for species in attempt.objects)) > 1:
        raise Miss(
            f"These are {count} still lifes, each of which could stand alone. It must be a single one.",
            f"Das sind {count} Stillleben, von denen jedes auch allein bestehen könnte. "
            "Es soll ein einziges sein.",
        )


def _does_so_from_the_start(attempt: Attempt) -> None:
    if since := attempt.outcome.since:
        raise Miss(
            f"Nearly! It does that only from generation {since} on. Go there, and draw what you see.",
            f"Fast! Das tut es erst ab Generation {since}. Geh dorthin und zeichne ab, was du siehst.",
        )


def has_period_two(attempt: Attempt) -> None:
    if attempt.outcome.kind != "blinking":
        raise Miss(
            "It must change, and be just as before after exactly 2 generations.",
            "Es muss sich verändern und nach genau 2 Generationen wieder sein wie vorher.",
        )
    _does_so_from_the_start(attempt)


def blinks_without_blinkers(attempt: Attempt) -> None:
    if attempt.outcome.kind == "blinking" and any(each.apgcode == _BLINKER for each in attempt.objects):
        raise Miss(
            "It has period 2, but there is a blinker in it.", "Es hat Periode 2, enthält aber einen Blinker."
        )
    has_period_two(attempt)


def fades(attempt: Attempt, generations: int) -> None:
    if attempt.outcome.kind != "extinct":
        raise Miss("In the end nothing may be left.", "Am Ende darf nichts übrig bleiben.")
    if (since := attempt.outcome.since or 0) < generations:
        took = phrases.generations(since)
        raise Miss(
            f"It dies out, but after only {took.en}. It must take at least {generations}.",
            f"Es stirbt aus, aber schon nach {took.de}. Es müssen mindestens {generations} sein.",
        )


def grows(attempt: Attempt, first: int, last: int) -> None:
    has_cells(attempt, first, first)
    if (left := attempt.ending.state.cells.population) < last:
        has = phrases.cells(left)
        raise Miss(
            f"It ends with {has.en}, and it must be at least {last}.",
            f"Am Ende hat es {has.de}, es müssen aber mindestens {last} sein.",
        )


def travels(attempt: Attempt) -> None:
    if attempt.outcome.kind == "moving":
        return _does_so_from_the_start(attempt)
    if attempt.outcome.kind == "settled":
        raise Miss(
            "Nearly! Something flies off, but not the whole pattern as one. Draw only what flies.",
            "Fast! Etwas fliegt davon, aber nicht das ganze Muster als Einheit. Zeichne nur, was fliegt.",
        )
    raise Miss(
        "It must come back in the same shape, but in another place.",
        "Es muss in derselben Form wiederkehren, aber an einer anderen Stelle.",
    )


def is_mended(attempt: Attempt, cells: int) -> None:
    if attempt.population != cells:
        raise Miss("Add exactly one cell.", "Füge genau eine Zelle hinzu.")
    if attempt.outcome.kind != "moving" or attempt.outcome.since:
        raise Miss(
            "With this cell it does not keep its shape. Try another place.",
            "Mit dieser Zelle behält es seine Form nicht. Versuche eine andere Stelle.",
        )


def gets_a_long_period(attempt: Attempt, most_cells: int) -> None:
    has_cells(attempt, 1, most_cells)
    if attempt.outcome.kind != "oscillating":
        raise Miss(
            "In the end all of it must stay in place, and repeat with a period of 3 or more.",
            "Am Ende muss alles an seinem Platz bleiben und sich mit Periode 3 oder mehr wiederholen.",
        )


def lives_long(attempt: Attempt, cells: int, generations: int) -> None:
    has_cells(attempt, cells, cells)
    if (since := attempt.outcome.since or 0) < generations:
        took, goal = phrases.generations(since), number(generations)
        raise Miss(
            f"After {took.en} nothing new happens. Can you reach {goal.en}?",
            f"Nach {took.de} passiert nichts Neues mehr. Schaffst du {goal.de}?",
        )


def collides_to_nothing(attempt: Attempt) -> None:
    kinds = []
    for piece in _pieces(attempt.start.cells):
        alone = replace(attempt.start, cells=piece)
        outcome = _analysis.find_ending(alone, _LONGEST_PERIOD_OF_A_PIECE, attempt.job, False).outcome
        if outcome.kind not in _CYCLES or outcome.since:
            raise Miss(
                "The marked part is no spaceship, oscillator or still life. "
                "Each object must last by itself, and have two dead cells between it and the next.",
                "Der markierte Teil ist weder Raumschiff noch Oszillator noch Stillleben. "
                "Jedes Objekt muss für sich allein bestehen und zwei tote Zellen Abstand halten.",
                piece,
            )
        kinds.append(outcome.kind)
    if len(kinds) < 2 or "moving" not in kinds:
        raise Miss(
            "A collision takes two objects, and at least one of them must fly.",
            "Zu einem Zusammenstoß gehören zwei Objekte, und mindestens eines muss fliegen.",
        )
    if attempt.outcome.kind != "extinct":
        if attempt.outcome.since == 0:
            raise Miss("They miss each other.", "Sie verfehlen einander.")
        raise Miss(
            "They collide, but something is left. Move one of them by a cell.",
            "Sie stoßen zusammen, aber es bleibt etwas übrig. Verschiebe eines um eine Zelle.",
        )


def _pieces(cells: Cells) -> list[Cells]:
    """Groups of cells so far apart that they share no neighbour, from right to left."""
    points = np.array(sorted(cells.points()[0].tolist(), reverse=True), np.int64)
    return [from_points(points[group]) for group in groups(labels(points))]
