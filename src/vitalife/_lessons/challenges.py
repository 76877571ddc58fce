"""The challenges. Links and stored progress name them by their keys, which can never change."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from vitalife import _analysis
from vitalife._cells import States
from vitalife._geometry.rect import Rect
from vitalife._lessons import judging
from vitalife._lessons.boards import drawn, in_the_middle, middle
from vitalife._lessons.judging import Attempt, Miss
from vitalife._model.state import State
from vitalife._support.job import Job
from vitalife._support.text import Text

_FEW_CELLS = 5


class Verdict(NamedTuple):
    solved: bool
    #: What is wrong, or None.
    advice: Text | None
    #: What becomes of the drawing.
    story: Text | None
    #: The cells that the advice speaks of, counted row by row.
    marked: list[int]
    #: For a challenge with a record: the generations that the drawing lasts.
    score: int | None = None


class Challenge(NamedTuple):
    name: Text
    task: Text
    hint: Text
    judge: Callable[[Attempt], None]
    #: Of the board to draw on, and how much more of the plane is shown while the drawing runs.
    side: int = 8
    margin: int = 2
    #: Cells that every drawing has, in the middle of the board.
    given: str = "."
    #: If a record is kept: the number of cells that a drawing needs to count for it.
    record_cells: int | None = None

    @property
    def view(self) -> Rect:
        return middle(self.side, self.side).grown(self.margin)

    @property
    def given_states(self) -> States:
        return in_the_middle(drawn(self.given)).states(middle(self.side, self.side))

    def start(self, drawing: States) -> State:
        return State(in_the_middle((drawing > 0).astype(np.uint8) | self.given_states))

    def verdict(self, drawing: States, job: Job) -> Verdict:
        attempt = Attempt(self.start(drawing), job)
        if not attempt.population:
            return Verdict(
                False, Text("Mark some cells first.", "Markiere zuerst ein paar Zellen."), None, []
            )
        advice, marked = None, []
        try:
            self.judge(attempt)
        except Miss as miss:
            advice = miss.text
            marked = np.flatnonzero(miss.marked.states(middle(self.side, self.side))).tolist()
        story = _analysis.describe(attempt.outcome, attempt.objects)
        score = attempt.outcome.since if attempt.population == self.record_cells else None
        return Verdict(advice is None, advice, story, marked, score)


CHALLENGES = {
    "still-4": Challenge(
        Text("Standing still", "Stillstand"),
        Text(
            "Find a pattern of exactly 4 cells that never changes: a still life.",
            "Finde ein Muster aus genau 4 Zellen, das sich nie verändert: ein Stillleben.",
        ),
        Text("Let every cell touch all the others.", "Lass jede Zelle alle anderen berühren."),
        partial(judging.is_still, least=4, most=4),
    ),
    "period-2": Challenge(
        Text("To and fro", "Hin und her"),
        Text(
            "Find a pattern with period 2: it changes, and after 2 generations it is back.",
            "Finde ein Muster mit Periode 2: Es verändert sich und ist nach 2 Generationen wieder da.",
        ),
        Text("Three cells are enough.", "Drei Zellen genügen."),
        judging.has_period_two,
    ),
    "still-6": Challenge(
        Text("Six at rest", "Sechs in Ruhe"),
        Text("Find a still life of exactly 6 cells.", "Finde ein Stillleben aus genau 6 Zellen."),
        Text("Try a ring, or watch a row of four.", "Probiere einen Ring, oder beobachte eine Viererreihe."),
        partial(judging.is_still, least=6, most=6),
    ),
    "growth": Challenge(
        Text("Threefold", "Verdreifacht"),
        Text(
            "Begin with exactly 4 cells, and end with at least 12.",
            "Beginne mit genau 4 Zellen, und habe am Ende mindestens 12.",
        ),
        Text("Try the pieces of Tetris.", "Probiere die Steine aus Tetris."),
        partial(judging.grows, first=4, last=12),
        margin=4,
    ),
    "fading": Challenge(
        Text("A slow farewell", "Langsamer Abschied"),
        Text(
            "Find a pattern that dies out, but takes at least 10 generations to do so.",
            "Finde ein Muster, das ausstirbt, dafür aber mindestens 10 Generationen braucht.",
        ),
        Text("Try rows of different lengths.", "Probiere verschieden lange Reihen."),
        partial(judging.fades, generations=10),
        side=10,
        margin=4,
    ),
    "no-blinker": Challenge(
        Text("Not a blinker", "Kein Blinker"),
        Text(
            "Find a pattern with period 2 that has no blinker (a row of three) in it.",
            "Finde ein Muster mit Periode 2, in dem kein Blinker (eine Dreierreihe) vorkommt.",
        ),
        Text("Let two blocks touch at a corner.", "Lass zwei Blöcke an einer Ecke zusammenstoßen."),
        judging.blinks_without_blinkers,
    ),
    "still-9": Challenge(
        Text("All of a piece", "Aus einem Stück"),
        Text(
            "Find a single still life of at least 9 cells. Several small ones do not count.",
            "Finde ein einziges Stillleben aus mindestens 9 Zellen. Mehrere kleine zählen nicht.",
        ),
        Text(
            "Four cells around a dead one are still. Make that ring longer, along the diagonal.",
            "Vier Zellen rund um eine tote ruhen. Verlängere diesen Ring entlang der Diagonale.",
        ),
        partial(judging.is_one_still_life, least=9),
        side=10,
    ),
    "traveller": Challenge(
        Text("On the move", "Auf Reisen"),
        Text(
            "Find a pattern that travels: it comes back in the same shape, but in another place.",
            "Finde ein Muster, das wandert: Es kehrt in derselben Form wieder, aber an einer anderen Stelle.",
        ),
        Text(
            "Five cells in a square of 3 by 3 are enough. Three of them make a row.",
            "Fünf Zellen in einem Quadrat von 3 mal 3 genügen. Drei davon bilden eine Reihe.",
        ),
        judging.travels,
        side=10,
        margin=7,
    ),
    "repair": Challenge(
        Text("Repair shop", "Werkstatt"),
        Text(
            "This spaceship has lost one cell. Put it back, so that the ship flies again.",
            "Diesem Raumschiff fehlt eine Zelle. Setze sie wieder ein, damit es fliegt.",
        ),
        Text("Look for the gap in its bow, on the right.", "Suche die Lücke in seinem Bug, rechts."),
        partial(judging.is_mended, cells=9),
        side=9,
        margin=7,
        given="O..O. ....O O.... .OOOO",
    ),
    "long-period": Challenge(
        Text("A long breath", "Langer Atem"),
        Text(
            "Begin with at most 10 cells, and end as an oscillator with a period of 3 or more.",
            "Beginne mit höchstens 10 Zellen, aus denen ein Oszillator mit Periode 3 oder mehr wird.",
        ),
        Text("The simplest shape of all will do.", "Die einfachste Form von allen genügt."),
        partial(judging.gets_a_long_period, most_cells=10),
        side=12,
        margin=5,
    ),
    "longest-life": Challenge(
        Text("The longest life", "Das längste Leben"),
        Text(
            "Place exactly 5 cells so that new things happen for as long as possible: "
            "at least 1,000 generations.",
            "Setze genau 5 Zellen so, dass möglichst lange Neues passiert: mindestens 1.000 Generationen.",
        ),
        Text(
            "They can all be joined side to side within 3 by 3, without any symmetry.",
            "Sie können Seite an Seite in 3 mal 3 Zellen liegen, ganz ohne Symmetrie.",
        ),
        partial(judging.lives_long, cells=_FEW_CELLS, generations=1000),
        margin=28,
        record_cells=_FEW_CELLS,
    ),
    "collision": Challenge(
        Text("Without a trace", "Spurlos"),
        Text(
            "Let a spaceship hit another object so that nothing at all is left.",
            "Lass ein Raumschiff so auf ein anderes Objekt treffen, dass gar nichts übrig bleibt.",
        ),
        Text(
            "Put a block in a glider’s way, and move it cell by cell.",
            "Stelle einem Gleiter einen Block in den Weg, und verschiebe ihn Zelle für Zelle.",
        ),
        judging.collides_to_nothing,
        side=14,
        margin=4,
    ),
}
