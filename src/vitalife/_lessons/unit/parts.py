"""What a lesson is made of. In a text, **bold** marks an answer or a key word, and `this` is code."""

from dataclasses import dataclass, replace
from io import BytesIO

import numpy as np

from vitalife._engines import evolve
from vitalife._geometry.grid_text import parse_grid
from vitalife._geometry.rect import Rect
from vitalife._lessons.boards import drawn, in_the_middle
from vitalife._model.state import State
from vitalife._render import Recording, Style
from vitalife._render.strip import write_strip
from vitalife._rules import parse_rule
from vitalife._rules.lookup.search import built_in_first
from vitalife._support.job import Job
from vitalife._support.text import Language, Text

#: A picture's width in pixels. The page has 680.
THIRD, HALF, WHOLE = 220, 335, 680


@dataclass(frozen=True)
class Board:
    #: Rows with spaces between them, in which O is alive. They lie in the middle of the grid.
    rows: str
    grid: str = "infinite"
    rule: str = "B3/S23"
    #: The state of the live cells.
    ink: int = 1

    def state(self) -> State:
        with built_in_first():
            rule = parse_rule(self.rule).running
        return State(
            in_the_middle(drawn(self.rows) * np.uint8(self.ink)), rule, parse_grid(self.grid)
        ).checked()


@dataclass(frozen=True)
class Picture:
    #: Names its file in the docs.
    key: str
    description: Text
    board: Board
    #: The generations that it shows.
    shown: range = range(1)
    width: int = THIRD
    #: Whether only the first generation is filled in.
    blank: bool = False
    region: Rect | None = None
    cell_size: int | None = None

    def svg(self, language: Language, job: Job) -> str:
        file, start = BytesIO(), evolve(self.board.state(), self.shown.start, job)
        style = replace(Style.chosen(palette="mono"), size=self.width, cell_size=self.cell_size)
        recording = Recording(frames=len(self.shown), step=self.shown.step, blank=self.blank)
        write_strip(start, file, job, style, self.region, recording, language)
        return file.getvalue().decode()


@dataclass(frozen=True)
class Table:
    #: The first row is the head. An empty cell is for the pupil to fill in.
    rows: tuple[tuple[Text | str, ...], ...]


@dataclass(frozen=True)
class Code:
    source: str


Block = Text | Picture | Table | Code


@dataclass(frozen=True)
class OnTheBoard:
    """A task by link. Its question is the task's text."""

    board: Board
    lock: str = "rule,grid"
    hide: str = "verdicts,names"
    speed: int = 5
    #: What is in view at first, if the pattern will need more room than it has.
    area: Rect | None = None


@dataclass(frozen=True)
class Task:
    #: Its name in printed links, which can never change. Its number follows from its place.
    key: str
    title: Text
    #: Where its link leads: to the board, or to this fragment of Learn.
    place: OnTheBoard | str
    question: tuple[Block, ...]
    solution: tuple[Block, ...]
    #: To write the answer on.
    lines: int = 2


@dataclass(frozen=True)
class Lesson:
    title: Text
    #: For the teacher.
    aim: Text
    #: Minutes, and what happens in them.
    plan: tuple[tuple[int, Text], ...]
    #: For the pupils, above the tasks.
    introduction: tuple[Block, ...]
    tasks: tuple[Task, ...]


def prose(en: str, de: str) -> Text:
    """A paragraph, however its source is broken into lines."""
    return Text(" ".join(en.split()), " ".join(de.split()))


def table(*rows: tuple[Text | str, ...]) -> Table:
    return Table(rows)
