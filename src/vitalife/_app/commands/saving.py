"""Commands for files, pictures and links. The slow ones take the world as it is, and go on as a task."""

from vitalife import _formats
from vitalife._app import downloads, film, qr_codes, world_encoding
from vitalife._app.commands.registry import leaves_the_run_alone, reads_the_world
from vitalife._app.commands.selecting import part_asked_for
from vitalife._app.frames import View, part_in_view
from vitalife._app.packets import Command, Fields
from vitalife._app.tasks import TaskName, Work
from vitalife._app.workspace import Workspace
from vitalife._formats.png_chunk import chunk_with
from vitalife._model import algebra
from vitalife._model.state import State
from vitalife._support.job import Job

_SAVE: TaskName = "save"


@reads_the_world
def save(workspace: Workspace, command: Command) -> Work:
    state, format = part_asked_for(workspace.editor, command), command.one_of("format", downloads.FORMATS)
    cap = workspace.limits.file_bytes
    return Work.in_one_slice(_SAVE, lambda job: downloads.saved(state, format, job, cap))


@reads_the_world
def table(workspace: Workspace, command: Command) -> Work:
    start, generations = workspace.editor.player.start, command.whole("generations", 0)
    semicolons, cap = command.flag("semicolons"), workspace.limits.file_bytes
    return Work(_SAVE, lambda job: downloads.table(start, generations, semicolons, job, cap))


@reads_the_world
def pack(workspace: Workspace, _: Command) -> Fields:
    return world_encoding.for_link(workspace.editor.state, workspace.job)


@leaves_the_run_alone
def qr_code(_: Workspace, command: Command) -> Work:
    """Of the link in the payload. The answer has a byte for each square, or no side if none fits."""

    def squares(_: Job) -> Fields:
        code = qr_codes.qr_code(command.payload)
        return {"side": None} if code is None else {"side": len(code), "payload": code.tobytes()}

    return Work.in_one_slice("qr code", squares)


@reads_the_world
def still(workspace: Workspace, command: Command) -> Fields:
    """One frame of any view."""
    state = workspace.editor.state
    part, payload = part_in_view(state, View.asked_for(command))
    return {"part": part, "generation": str(state.generation), "payload": payload}


@reads_the_world
def png_chunk(workspace: Workspace, command: Command) -> Work:
    """The cells in `rect` as a part of a PNG file, so that the picture opens again in whatever look."""
    state, most = algebra.cropped(workspace.editor.state, command.rect()), workspace.limits.stored_bytes

    def chunk(job: Job) -> Fields:
        fits = world_encoding.cell_bytes(state.cells) <= most
        return {"payload": chunk_with(_formats.packed(state, job)) if fits else b""}

    return Work.in_one_slice(_SAVE, chunk)


def _first_frame(workspace: Workspace, command: Command) -> State:
    return workspace.editor.player.start if command.flag("rewound") else workspace.editor.state


@reads_the_world
def reach(workspace: Workspace, command: Command) -> Work:
    state = _first_frame(workspace, command)
    frames, step = command.whole("frames", 1, film.MOST_FRAMES), command.whole("step", 1)
    return Work(_SAVE, lambda job: film.reach(state, frames, step, job))


@reads_the_world
def start_film(workspace: Workspace, command: Command) -> Fields:
    """With `identified`, the screen shows the objects' true kinds."""
    state, view, player = _first_frame(workspace, command), View.asked_for(command), workspace.editor.player
    workspace.film = film.Film(state, view, command.whole("step", 1))
    if command.flag("identified"):
        since = player.outcome.since if player.outcome else None
        workspace.film.identified_from = player.state.generation if since is None else since
    return {"mostBytes": workspace.limits.file_bytes}


@leaves_the_run_alone
def film_frame(workspace: Workspace, command: Command) -> Work:
    if workspace.film is None:
        raise command.bad("film")
    return Work(_SAVE, workspace.film.next_frame)


@leaves_the_run_alone
def end_film(workspace: Workspace, _: Command) -> None:
    workspace.film = None


@leaves_the_run_alone
def cancel(workspace: Workspace, command: Command) -> None:
    workspace.tasks.cancel(task := command.text("task"))
    if task == _SAVE:
        workspace.film = None
