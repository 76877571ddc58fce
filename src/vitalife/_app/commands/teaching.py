"""Commands for tasks by link, for what a class hands in, and for the teaching unit."""

import json
from io import BytesIO

from vitalife._app import unit_pages, world_encoding
from vitalife._app.commands.registry import leaves_the_run_alone, reads_the_world, steers_the_run
from vitalife._app.editing.terms import Terms
from vitalife._app.packets import Command, Fields, exact
from vitalife._app.tasks import Work
from vitalife._app.thumbnails import world_picture
from vitalife._app.workspace import Workspace
from vitalife._lessons.unit.lessons import LESSONS
from vitalife._support.csv_writer import CsvWriter
from vitalife._support.text import LANGUAGES


@reads_the_world
def pack_for_task(workspace: Workspace, command: Command) -> Fields:
    """The link itself must not hold what the task hides."""
    terms = Terms(hidden=tuple(command.text("hide").split(",")))
    return world_encoding.for_link(terms.censored(workspace.editor.state), workspace.job)


@reads_the_world
def pack_for_hand_in(workspace: Workspace, _: Command) -> Fields:
    """The board on the screen, and the `start` of its run if that is earlier."""
    shown, start = workspace.editor.state, workspace.editor.player.start
    has_run = shown.generation != start.generation
    return world_encoding.for_link(shown, workspace.job) | {
        "generation": str(shown.generation),
        "start": world_encoding.for_link(start, workspace.job)["world"] if has_run else "",
    }


@steers_the_run
def leave_task(workspace: Workspace, _: Command) -> Fields:
    editor = workspace.editor
    editor.leave_task()
    return {"hasWorld": bool(editor.extras.label), "bbox": exact(editor.state.cells.bbox)}


@leaves_the_run_alone
def glance(workspace: Workspace, command: Command) -> Fields:
    """A picture and the figures of the world in the payload, which is a link's."""
    state, _ = world_encoding.unpacked(command.payload, command, workspace.job)
    return {
        "picture": world_picture(state),
        "rule": state.rule.full_text,
        "grid": str(state.grid),
        "generation": str(state.generation),
        "population": str(state.live.cells.population),
    }


@leaves_the_run_alone
def spreadsheet(_: Workspace, command: Command) -> Fields:
    """CSV of the payload, which is JSON: rows of texts."""
    file = BytesIO()
    table = CsvWriter(file, command.flag("semicolons"), "\r\n")
    try:
        for row in json.loads(command.payload):
            table.write_row(map(str, row))
    except (ValueError, TypeError, RecursionError):
        raise command.bad("payload") from None
    return {"payload": file.getvalue()}


@leaves_the_run_alone
def unit(_: Workspace, command: Command) -> Work:
    lesson, language = command.whole("lesson", 1, len(LESSONS)), command.one_of("language", LANGUAGES)
    solutions = command.flag("solutions")
    return Work.in_one_slice("unit", lambda job: unit_pages.pages(lesson, solutions, language, job))


@leaves_the_run_alone
def unit_task(workspace: Workspace, command: Command) -> Fields:
    return unit_pages.destination(command.text("key"), command.one_of("language", LANGUAGES), workspace.job)
