"""Commands of Predict, the challenges, Compare and Print. None of them changes the user's world.

A board travels as its states row by row: from the page as a list, and in a film as bytes.
"""

from dataclasses import replace

import numpy as np

from vitalife._app import downloads, lesson_starts
from vitalife._app.commands.registry import leaves_the_run_alone, reads_the_world
from vitalife._app.description import describe_rule
from vitalife._app.packets import Command, Fields, both
from vitalife._app.tasks import TaskName, Work
from vitalife._app.workspace import Workspace
from vitalife._cells import States
from vitalife._geometry.grid import Grid
from vitalife._geometry.rect import Rect
from vitalife._lessons.boards import edges_of
from vitalife._lessons.challenges import CHALLENGES, Challenge
from vitalife._lessons.comparing import in_step
from vitalife._lessons.predicting import EXERCISES, LAST_EXERCISE, Exercise
from vitalife._lessons.rule_summaries import summary
from vitalife._model.state import About, State
from vitalife._render import Recording, Style
from vitalife._render.strip import write_strip
from vitalife._rules import Rule
from vitalife._support.job import Job
from vitalife._support.steps import Steps, in_slices
from vitalife._support.text import LANGUAGES

_FILM_PART, _LONGEST_FILM = 50, 1200


@leaves_the_run_alone
def exercise(workspace: Workspace, command: Command) -> Fields:
    """It does not tell the solution."""
    chosen = _exercise(workspace, command)
    return {
        "board": _board(chosen.rect, chosen.rule, chosen.grid)
        | {"cells": chosen.start.ravel().tolist(), "blocks": chosen.blocks},
        "summary": (told := summary(chosen.rule)) and both(told),
        "startStays": chosen.rule.one_dimensional,
        "pens": chosen.pens,
        "exercises": EXERCISES,
        "last": LAST_EXERCISE,
    }


@leaves_the_run_alone
def check_prediction(workspace: Workspace, command: Command) -> Fields:
    chosen = _exercise(workspace, command)
    mistakes = chosen.mistakes(board_cells(command, chosen.rect.width, chosen.rect.height))
    return {"mistakes": [each._asdict() | {"reason": both(each.reason)} for each in mistakes]}


@leaves_the_run_alone
def challenges(*_: object) -> Fields:
    return {
        "challenges": [
            {
                "key": key,
                **{name: both(getattr(each, name)) for name in ("name", "task", "hint")},
                "side": each.side,
                "given": each.given_states.ravel().tolist(),
            }
            for key, each in CHALLENGES.items()
        ]
    }


@leaves_the_run_alone
def check_challenge(_: Workspace, command: Command) -> Work:
    challenge, drawing = _attempt(command)

    def judge(job: Job) -> Fields:
        verdict = challenge.verdict(drawing, job)
        texts = {"advice": verdict.advice, "story": verdict.story}
        return verdict._asdict() | {name: text and both(text) for name, text in texts.items()}

    return Work.in_one_slice("challenge", judge)


@leaves_the_run_alone
def challenge_film(_: Workspace, command: Command) -> Work:
    challenge, drawing = _attempt(command)
    return _film("challenge film", command, [challenge.start(drawing)], challenge.view)


@reads_the_world
def comparison_film(workspace: Workspace, command: Command) -> Work:
    *worlds, view = lesson_starts.two_worlds(command, workspace.editor.player.start)
    return _film("comparison film", command, worlds, view)


@reads_the_world
def strip(workspace: Workspace, command: Command) -> Work:
    start = lesson_starts.printed_start(command, workspace.editor.player.start)
    start = replace(start, about=About(command.text("title"))).checked()
    recording = Recording.chosen(command.whole("generations"), blank=command.flag("blank"))
    style = Style.chosen(palette="mono" if command.flag("mono") else None)
    words = command.one_of("language", LANGUAGES)

    def write(job: Job) -> Fields:
        file = downloads.CappedFile(workspace.limits.file_bytes)
        write_strip(start, file, job, style, None, recording, words, first_label=0)
        return {"payload": file.getvalue(), "rule": start.rule.uncoloured.full_text}

    return Work.in_one_slice("strip", write)


def _exercise(workspace: Workspace, command: Command) -> Exercise:
    rule = lesson_starts.rule_named(command.text("rule"), workspace.editor.state).uncoloured
    return Exercise(command.whole("exercise"), rule, command.text("edges"))


def _attempt(command: Command) -> tuple[Challenge, States]:
    challenge = CHALLENGES[command.one_of("challenge", CHALLENGES)]
    return challenge, board_cells(command, challenge.side, challenge.side)


def board_cells(command: Command, width: int, height: int) -> States:
    cells = command.fields.get("cells")
    fits = isinstance(cells, list) and len(cells) == width * height
    if not (fits and all(type(state) is int and 0 <= state < 256 for state in cells or ())):
        raise command.bad("cells")
    return np.array(cells, np.uint8).reshape(height, width)


def _board(view: Rect, rule: Rule, grid: Grid) -> Fields:
    triangles = rule.phases_on(grid)[0].points_down(view.x, view.y) if rule.triangular else None
    return {
        "firstPointsDown": triangles,
        "width": view.width,
        "height": view.height,
        "rule": describe_rule(rule),
        "edges": edges_of(grid),
        "open": grid.kind != "box" or not grid.rect,
    }


def _film(name: TaskName, command: Command, starts: list[State], view: Rect) -> Work:
    """The generations from `first` on, as many as make one part."""
    first = command.whole("first", 0, _LONGEST_FILM)
    ages = range(first, min(first + _FILM_PART, _LONGEST_FILM + 1))

    def steps(job: Job) -> Steps[Fields]:
        moments = yield from in_slices(in_step(starts, view, ages, job))
        return {
            "boards": [_board(view, start.live.rule, start.grid) for start in starts],
            "first": first,
            "last": _LONGEST_FILM,
            "populations": [moment.populations for moment in moments],
            "differences": [moment.differences for moment in moments],
            "payload": b"".join(board.tobytes() for moment in moments for board in moment.boards),
        }

    return Work(name, steps)
