"""Commands for rule, grid and colours. They keep the drawing, and say so if they cannot keep all of it."""

from dataclasses import replace

from vitalife._app.commands.registry import changes_the_world
from vitalife._app.editing.editor import Editor
from vitalife._app.editing.resizing import grid_for, regridded, suits
from vitalife._app.editing.rule_changes import NEIGHBOURHOODS, EditedRule
from vitalife._app.packets import Command
from vitalife._app.workspace import Workspace
from vitalife._cells import same
from vitalife._geometry.grid import Grid
from vitalife._geometry.grid_text import parse_grid
from vitalife._model import algebra
from vitalife._model.state import State, require_grid_memory
from vitalife._rules import Rule
from vitalife._rules.chance.rule import ChanceRule
from vitalife._rules.elementary import Elementary
from vitalife._rules.marked import marked, marking_of
from vitalife._rules.protocol import MOST_STATES
from vitalife._support.text import Text

_CUT_OFF = Text(
    "Part of the drawing does not fit. It comes back when you enlarge the board again.",
    "Ein Teil der Zeichnung passt nicht. Er kommt zurück, wenn du das Feld wieder vergrößerst.",
)
_ONE_COLOUR = Text("All cells now have one colour.", "Alle Zellen haben jetzt dieselbe Farbe.")
_NO_SECOND_COLOUR = Text("This rule has no second colour.", "Bei dieser Regel gibt es keine zweite Farbe.")
_STATES_DROPPED = Text(
    "Cells in states that this rule does not have were changed or removed.",
    "Zellen in Zuständen, die es bei dieser Regel nicht gibt, wurden geändert oder entfernt.",
)
_UNDO = Text("Undo brings them back.", "Mit „Rückgängig“ bekommst du sie zurück.")


@changes_the_world
def rule(workspace: Workspace, command: Command) -> None:
    editor, setting = workspace.editor, workspace.parse_rule(command.text("rule"))
    same_rule = setting.rule == editor.state.rule.uncoloured
    former = editor.extras.former_rule if same_rule else None
    change_rule(workspace, setting.running, former, setting.grid)


@changes_the_world
def alter_rule(workspace: Workspace, command: Command) -> None:
    """One tick box (`half`, `count`, `on`), the number of `states`, or the `neighbourhood`."""
    edited = EditedRule.of(workspace.editor.state.rule, workspace.editor.extras.former_rule)
    if command.has("neighbourhood"):
        edited = edited.in_neighbourhood(command.one_of("neighbourhood", NEIGHBOURHOODS))
    elif command.has("states"):
        edited = edited.with_states(command.whole("states", 2, MOST_STATES))
    else:
        edited = edited.ticked(command.whole("half", 0, 1), command.whole("count", 0, 8), command.flag("on"))
    altered = marked(edited.rule, marking_of(workspace.editor.state.rule))
    change_rule(workspace, altered, str(edited.former) if edited.former else None)


@changes_the_world
def toggle_case(workspace: Workspace, command: Command) -> None:
    """One of the eight cases of a one-dimensional rule, by its binary digit."""
    rule = workspace.editor.state.rule
    if not isinstance(rule, Elementary):
        raise command.bad("case")
    change_rule(workspace, Elementary(rule.number ^ 1 << command.whole("case", 0, 7)), None)


@changes_the_world
def alter_chance(workspace: Workspace, command: Command) -> None:
    """The `seed`, or the `value` of the probability with this `key`."""
    rule = workspace.editor.state.rule
    if not isinstance(rule, ChanceRule):
        raise command.bad("key")
    if command.has("seed"):
        altered = rule.with_seed(command.whole("seed"))
    else:
        altered = rule.with_probability(command.text("key"), command.text("value"))
    change_rule(workspace, altered, None)


def _redraw_rows(workspace: Workspace, rule: Rule) -> None:
    """The picture of a one-dimensional rule is its run, so another rule draws it again from the start."""
    editor, shown = workspace.editor, workspace.editor.state
    if rule != shown.rule:
        extras = replace(editor.extras.after_edit(), loop=editor.extras.loop)
        editor.change(replace(editor.player.start, rule=rule).checked(), extras)
        editor.player.seek(shown.generation)
        workspace.note(*filter(None, [rule.note_on(shown.grid)]))


def change_rule(workspace: Workspace, rule: Rule, former: str | None, grid: Grid | None = None) -> None:
    editor, shown = workspace.editor, workspace.editor.state
    if rule.one_dimensional and shown.rule.one_dimensional and not grid and suits(rule, shown.grid):
        _redraw_rows(workspace, rule)
        return
    original = editor.extras.before_rule_changes
    if original is None or shown.generation != original.generation:
        original = shown
    state = algebra.under_rule(original, rule)
    drops_states = not same(algebra.under_rule(shown, rule).cells, shown.cells)
    extras = replace(editor.extras.after_edit(), former_rule=former, before_rule_changes=original)
    box = state.cells.bbox
    needed = grid or grid_for(
        rule, state.grid, box and box.shifted(-box.x - box.width // 2, -box.y - box.height // 2)
    )
    if needed != state.grid:
        require_grid_memory(needed, state.planes)
        state, extras = regridded(state, extras, needed)
    editor.change(state.checked(), extras)
    notes = [_CUT_OFF] if state.grid != shown.grid and extras.cut_off else []
    if state.grid != shown.grid and not grid:
        notes.insert(0, _other_board(state.grid))
    if state.colours < shown.colours:
        notes += [_NO_SECOND_COLOUR, _ONE_COLOUR]
    elif drops_states:
        notes += [_STATES_DROPPED, _UNDO]
    workspace.note(*notes, *filter(None, [rule.note_on(state.grid)]))


def _other_board(grid: Grid) -> Text:
    size = f"{grid.width} × {grid.height}"
    edges = (
        Text("has walls and", "hat jetzt Wände und")
        if grid.kind == "box"
        else Text("is a torus of", "ist jetzt ein Torus mit")
    )
    return Text(
        f"This rule does not run on the board as it was. The board now {edges.en} {size} cells.",
        f"Auf dem bisherigen Feld läuft diese Regel nicht. Das Feld {edges.de} {size} Zellen.",
    )


@changes_the_world
def grid(workspace: Workspace, command: Command) -> None:
    editor, chosen = workspace.editor, parse_grid(command.text("grid"))
    state = editor.state
    require_grid_memory(chosen, state.planes)
    if chosen.kind == state.grid.kind and _refill(editor, replace(state, grid=chosen)):
        return
    editor.change(*regridded(state, editor.extras, chosen))
    if editor.extras.cut_off:
        workspace.note(_CUT_OFF)


@changes_the_world
def colours(workspace: Workspace, command: Command) -> None:
    editor = workspace.editor
    before, state = editor.state, algebra.with_colours(editor.state, command.whole("colours", 1, 2))
    if not _refill(editor, state):
        editor.change(state)
        if not same(state.cells, before.cells):
            workspace.note(*((_STATES_DROPPED, _UNDO) if before.rule.has_marks else (_ONE_COLOUR,)))


def _refill(editor: Editor, settings: State) -> bool:
    """A random field that has never run is no drawing to keep: it fills the board under the new settings."""
    field, timeline = editor.extras.random, editor.player.timeline
    if field is None or timeline.furthest > timeline.start.generation:
        return False
    editor.change(field.filling(settings), editor.extras)
    return True
