"""Commands for strokes, stamps, undo and redo."""

from dataclasses import replace

import numpy as np

from vitalife._app.commands.registry import changes_the_world, leaves_the_run_alone
from vitalife._app.editing.extras import Extras
from vitalife._app.editing.placing import TURNS, notes_on_turning
from vitalife._app.editing.stamp import Stamp
from vitalife._app.packets import Command, Fields, both
from vitalife._app.thumbnails import preview
from vitalife._app.workspace import Workspace
from vitalife._cells import EMPTY, combine, from_points
from vitalife._io import sources
from vitalife._model.state import NOTHING_KNOWN

_LONGEST_DAB = 1 << 20
_LONGEST_LOOK = 200


@changes_the_world
def draw(workspace: Workspace, command: Command) -> None:
    """`offsets` lists x, y, x, y, ... from the cell (x, y). State 0 erases."""
    offsets, editor = command.fields.get("offsets"), workspace.editor
    if not (isinstance(offsets, list) and len(offsets) % 2 == 0):
        raise command.bad("offsets")
    if not all(type(offset) is int and abs(offset) <= _LONGEST_DAB for offset in offsets):
        raise command.bad("offsets")
    world = editor.state
    # The pen may have been chosen under an earlier rule.
    state, stroke = min(command.whole("state", 0), world.highest_state), command.whole("stroke")
    points = np.array(offsets, np.int64).reshape(-1, 2)
    cells = from_points(points, np.full(len(points), state or 1, np.uint8))
    cells = cells.shifted(command.whole("x"), command.whole("y"))
    cells = cells.cropped(world.grid.clip(cells.bbox)) if cells.bbox else cells
    editor.change_cells(combine(world.cells, cells, "or" if state else "minus"), stroke=stroke)


@changes_the_world
def clear(workspace: Workspace, command: Command) -> None:
    """The empty board is a new world, so the drawing stays among the recent ones."""
    editor = workspace.editor
    if editor.player.start.cells.population or editor.state.generation or editor.extras.cut_off:
        empty = replace(editor.state, cells=EMPTY, generation=0, about=NOTHING_KNOWN)
        label = command.optional_text("label") or ""
        editor.open(empty, Extras(label=label, former_rule=editor.extras.former_rule))


@leaves_the_run_alone
def look(workspace: Workspace, command: Command) -> Fields:
    workspace.editor.change_look(*(command.text(name)[:_LONGEST_LOOK] for name in ("before", "after")))
    return workspace.editor.history.possible()


@changes_the_world
def undo(workspace: Workspace, _: Command) -> Fields:
    return {"look": workspace.editor.travel(forward=False), **workspace.editor.history.possible()}


@changes_the_world
def redo(workspace: Workspace, _: Command) -> Fields:
    return {"look": workspace.editor.travel(forward=True), **workspace.editor.history.possible()}


@leaves_the_run_alone
def hold(workspace: Workspace, command: Command) -> Fields:
    """Make a stamp of a named pattern, or else of the upload."""
    world, named = workspace.editor.state, command.has("name")
    parsed = sources.named(command.text("name"), world.rule) if named else workspace.read_upload()
    workspace.stamp = held = Stamp.of(parsed, world, takes_pen=named)
    workspace.editor.selection = None
    notes = [both(note) for note in (*held.warnings(world.rule), *parsed.notes)]
    return preview(held.pattern.cells) | {"notes": notes}


def _held(workspace: Workspace, command: Command) -> Stamp:
    if workspace.stamp is None:
        raise command.bad("stamp")
    return workspace.stamp


@leaves_the_run_alone
def turn_held(workspace: Workspace, command: Command) -> Fields:
    workspace.stamp = _held(workspace, command).turned(
        command.one_of("how", TURNS), workspace.editor.state.rule
    )
    workspace.note(*notes_on_turning(workspace.editor.state.rule))
    return preview(workspace.stamp.pattern.cells)


@changes_the_world
def stamp(workspace: Workspace, command: Command) -> None:
    world, held = workspace.editor.state, _held(workspace, command)
    cells = held.cells_at(command.whole("x"), command.whole("y"), world, command.whole("state", 1))
    workspace.editor.change_cells(combine(world.cells, cells, "or"))
    workspace.note(*held.warnings(world.rule))
