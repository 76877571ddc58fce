"""Commands for the solver. A search's `result` is "found", "none" or "unknown", and `sentence` tells it."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from vitalife import _formats
from vitalife._app.commands.learning import board_cells
from vitalife._app.commands.registry import changes_the_world, leaves_the_run_alone, reads_the_world
from vitalife._app.packets import Command, Fields, both, exact
from vitalife._app.solver_queue import QUEUE
from vitalife._app.tasks import Work
from vitalife._app.thumbnails import preview
from vitalife._app.workspace import Workspace
from vitalife._cells import States, same
from vitalife._lessons.boards import in_the_middle
from vitalife._lessons.pasts.lettering import lettering
from vitalife._lessons.pasts.puzzles import PUZZLES, Puzzle
from vitalife._lessons.pasts.scramble import scramble
from vitalife._model.state import About, State
from vitalife._solver import wording
from vitalife._solver.order import Order
from vitalife._solver.periodic import PeriodicSearch
from vitalife._solver.portfolio import Limits
from vitalife._solver.predecessors import PastSearch, is_garden_of_eden
from vitalife._solver.transitions import require_solvable
from vitalife._support.errors import OutOfTimeError, VitaError
from vitalife._support.job import Job
from vitalife._support.steps import Steps, in_slices
from vitalife._support.text import Text, in_a_row

_SECONDS_FOR_LEARN = 15
_MOST_KNOWN_PARENTS = 200
_ITS_OWN_PAST = Text("It is the pattern itself.", "Es ist das Muster selbst.")


def _searching(workspace: Workspace, seconds: float, search: Callable[[Limits], Steps[Fields]]) -> Work:
    """A tab has one search at a time."""
    limits = workspace.limits
    seconds = min(seconds, limits.solver_seconds)

    def steps(job: Job) -> Steps[Fields]:
        try:
            return (yield from in_slices(QUEUE.in_turn(search, seconds, job, limits.solvers)))
        except OutOfTimeError as error:
            return _answer("unknown", error.text) | {"canGoOn": seconds < limits.solver_seconds}

    return Work("solve", steps)


def _answer(result: str, sentence: Text) -> Fields:
    return {"result": result, "sentence": both(sentence)}


def _seed() -> int:
    """Asking again should not repeat a search that has lost its way."""
    return secrets.randbelow(10**8)


@leaves_the_run_alone
def check_solvable(workspace: Workspace, _: Command) -> None:
    """Refuses a rule that cannot be searched, before a browser has fetched the solver for it."""
    require_solvable(workspace.editor.state.live.rule)


@reads_the_world
def find_past(workspace: Workspace, command: Command) -> Work:
    """What is found waits for `take_past`, because a task must not change the world."""
    start, edition = workspace.editor.player.start, workspace.editor.edition
    generations, margin = command.whole("generations"), command.whole("margin")

    def search(limits: Limits) -> Steps[Fields]:
        found = yield from PastSearch(start, generations, margin, limits, seed=_seed()).steps()
        if found is None:
            is_eden = generations == 1 and bool(start.grid.rect)
            is_eden = is_eden or (yield from is_garden_of_eden(start, limits))
            sentence = wording.no_past(start, generations, margin, is_eden)
            return _answer("none", sentence) | {"eden": is_eden}
        past = replace(start, cells=found.cells, generation=found.generation)
        workspace.found_past = edition, past
        sentence = wording.past_found(found, generations, has_fewest=False)
        if same(found.cells, start.live.cells):
            sentence = in_a_row(sentence, _ITS_OWN_PAST)
        return _answer("found", sentence) | {"goal": str(past.generation + generations)}

    return _searching(workspace, command.whole("seconds", 0), search)


@changes_the_world
def take_past(workspace: Workspace, _: Command) -> Fields:
    found, workspace.found_past = workspace.found_past, None
    if found is None or found[0] != workspace.editor.edition:
        raise VitaError(
            "The world has changed during the search.", "Die Welt hat sich während der Suche geändert."
        )
    workspace.editor.change(found[1])
    return {"bbox": exact(found[1].cells.bbox)}


@leaves_the_run_alone
def find_pattern(workspace: Workspace, command: Command) -> Work:
    shift, box = ((command.whole(x), command.whole(y)) for x, y in (("dx", "dy"), ("width", "height")))
    rule = workspace.editor.state.live.rule
    order = Order.checked(command.whole("period"), shift, box, rule, command.text("symmetry"))

    def search(limits: Limits) -> Steps[Fields]:
        patterns = yield from PeriodicSearch(order, limits, seed=_seed()).steps()
        if not patterns:
            return _answer("none", wording.no_periodic(order))
        [found] = patterns
        shown = preview(found.cells) | {"rle": _formats.rle_text(found)}
        return _answer("found", wording.periodic_found(order, found)) | shown

    return _searching(workspace, command.whole("seconds", 0), search)


@leaves_the_run_alone
def find_scramble(workspace: Workspace, command: Command) -> Work:
    """The payload has the generations from the scramble to the name."""
    name = " ".join(command.text("name").split())
    picture = lettering(name)

    def search(limits: Limits) -> Steps[Fields]:
        frames = yield from scramble(picture, limits, _seed())
        height, width = frames[0].shape
        return {
            "result": "found",
            "width": width,
            "height": height,
            "rle": _formats.rle_text(State(in_the_middle(frames[0]), about=About(name))),
            "payload": b"".join(frame.tobytes() for frame in frames),
        }

    return _searching(workspace, _SECONDS_FOR_LEARN, search)


@leaves_the_run_alone
def past_puzzles(*_: object) -> Fields:
    return {"puzzles": [_board(puzzle.pattern) for puzzle in PUZZLES]}


@leaves_the_run_alone
def check_parent(workspace: Workspace, command: Command) -> Fields:
    puzzle = _puzzle(command)
    drawing = board_cells(command, *puzzle.pattern.shape[::-1]).clip(0, 1)
    return {"child": _board(puzzle.child_of(drawing, workspace.job))}


@leaves_the_run_alone
def find_parent(workspace: Workspace, command: Command) -> Work:
    """One that is not among the `known`."""
    puzzle, listed = _puzzle(command), command.fields.get("known")
    if not isinstance(listed, list) or len(listed) > _MOST_KNOWN_PARENTS:
        raise command.bad("known")
    height, width = puzzle.pattern.shape
    known = [
        board_cells(replace(command, fields={"cells": cells}), width, height).clip(0, 1) for cells in listed
    ]

    def search(limits: Limits) -> Steps[Fields]:
        parent = yield from puzzle.parent_unlike(known, limits)
        return {"result": "none"} if parent is None else {"result": "found", "parent": _board(parent)}

    return _searching(workspace, _SECONDS_FOR_LEARN, search)


def _puzzle(command: Command) -> Puzzle:
    return PUZZLES[command.whole("puzzle", 1, len(PUZZLES)) - 1]


def _board(cells: States) -> Fields:
    return {"width": cells.shape[1], "height": cells.shape[0], "cells": cells.ravel().tolist()}
