"""Commands that replace the world. Each replies with the rectangle that is worth showing."""

import secrets
from collections.abc import Mapping
from dataclasses import replace

from vitalife import _catalogue
from vitalife._app import automata, gallery, world_encoding
from vitalife._app.commands.registry import leaves_the_run_alone, steers_the_run
from vitalife._app.commands.settings import change_rule
from vitalife._app.editing.editor import CLASSROOM_GRID
from vitalife._app.editing.extras import Extras, RandomField
from vitalife._app.packets import Command, Fields, exact
from vitalife._app.workspace import Workspace
from vitalife._cells import EMPTY
from vitalife._formats.carried_rules import OnlyRulesError
from vitalife._geometry.grid_text import parse_grid
from vitalife._io import sources
from vitalife._model.parsed_pattern import ParsedPattern
from vitalife._model.state import State
from vitalife._rules import parse_rule
from vitalife._rules.lookup.search import RuleText, built_in_first, current, searching
from vitalife._support.errors import VitaError
from vitalife._support.memory import size_text
from vitalife._support.text import Text

# Small patterns of these categories open on the classroom's board.
_STAYING_IN_PLACE = ("still-life", "oscillator", "seed")
_LARGEST_ON_THE_BOARD = 30
_NO_EXTRAS = Extras()
_MOST_MEMBERS = 2000


def _show(workspace: Workspace, command: Command, state: State, extras: Extras = _NO_EXTRAS) -> Fields:
    workspace.editor.open(state, replace(extras, label=command.optional_text("label") or ""))
    workspace.rules.add_carried(state.rule)
    workspace.rules.waiting = None
    return {"bbox": exact(state.cells.bbox)}


def _show_parsed(workspace: Workspace, command: Command, parsed: ParsedPattern) -> Fields:
    state = parsed.resolve()
    reply = _show(workspace, command, state)
    workspace.note(*parsed.notes_under(state))
    return reply


def _empty_world(workspace: Workspace, command: Command) -> State:
    setting = replace(workspace.parse_rule(command.text("rule")), colours=command.whole("colours", 1, 2))
    return State(EMPTY, setting.running, parse_grid(command.text("grid"))).checked()


def _titled(parsed: ParsedPattern, name: str) -> ParsedPattern:
    return replace(parsed, about=replace(parsed.about, name=name))


def _in_the_users_language(entry: _catalogue.Entry, command: Command) -> ParsedPattern:
    return _titled(
        entry.parsed(), entry.name.de if command.optional_text("language") == "de" else entry.name.en
    )


@steers_the_run
def new(workspace: Workspace, command: Command) -> Fields:
    return _show(workspace, command, _empty_world(workspace, command))


@steers_the_run
def random(workspace: Workspace, command: Command) -> Fields:
    # Short enough to read out to a class.
    seed = command.optional_text("seed") or str(100_000 + secrets.randbelow(900_000))
    field = RandomField(command.number("density", 0, 1), seed)
    return _show(workspace, command, field.filling(_empty_world(workspace, command)), Extras(random=field))


@steers_the_run
def piece(workspace: Workspace, command: Command) -> Fields:
    # All tabs share the pieces.
    with built_in_first():
        pieces: Mapping[str, gallery.Piece] = gallery.pieces()
        if command.text("key") not in pieces:
            pieces = automata.pieces()
    chosen = pieces[command.one_of("key", pieces)]
    _show(workspace, command, chosen.start, Extras(loop=chosen.loop))
    return {"bbox": exact(chosen.stage)}


@steers_the_run
def example(workspace: Workspace, command: Command) -> Fields:
    """Small patterns that stay in place go on the classroom's board; the others need the plane."""
    entry = _catalogue.lookup(command.text("key"))
    if entry is None:
        raise command.bad("key")
    parsed = _in_the_users_language(entry, command)
    on_board = entry.category in _STAYING_IN_PLACE and max(parsed.size or (0, 0)) <= _LARGEST_ON_THE_BOARD
    on_board = on_board and not dict(entry.claims.leaves).get("glider")
    with built_in_first():
        state = parsed.resolve(grid=CLASSROOM_GRID if on_board else None)
    return _show(workspace, command, state) | {"travels": not on_board and entry.category != "gun"}


@leaves_the_run_alone
def look_up(_: Workspace, command: Command) -> Fields:
    """The key of the catalogue's pattern of this name, if there is one."""
    entry = _catalogue.lookup(command.text("name").strip())
    return {"key": entry and entry.key}


@steers_the_run
def named(workspace: Workspace, command: Command) -> Fields:
    name = command.text("name").strip()
    entry = _catalogue.lookup(name)
    return _show_parsed(
        workspace,
        command,
        _in_the_users_language(entry, command) if entry else sources.named(name, workspace.editor.state.rule),
    )


@steers_the_run
def source(workspace: Workspace, command: Command) -> Fields:
    if workspace.source is None:
        raise command.bad("source")
    return _show(workspace, command, workspace.source)


@leaves_the_run_alone
def upload(workspace: Workspace, command: Command) -> None:
    """One chunk of a file, which the command after the last chunk takes."""
    size, at = command.whole("size", 0), command.whole("at", 0)
    if at == 0:
        workspace.begin_upload()
    if size > workspace.limits.file_bytes:
        given, most = size_text(size), size_text(workspace.limits.file_bytes)
        raise VitaError(
            f"The file has {given.en}, but the limit here is {most.en}.",
            f"Die Datei hat {given.de}, die Grenze liegt hier aber bei {most.de}.",
        )
    if at != len(workspace.upload) or at + len(command.payload) > size:
        raise command.bad("at")
    workspace.upload += command.payload


@steers_the_run
def open(workspace: Workspace, command: Command) -> Fields:
    """A pattern or a rule. The name opens no file, and `member` picks among the `members` of a ZIP file."""
    name = command.text("name")
    with searching(current()._replace(check=workspace.reading_job.check)):
        try:
            parsed = workspace.read_upload(name, command.optional_text("member"))
        except OnlyRulesError as file:
            return _take_rules(workspace, command, file.rules)
        file_name = parsed.members[0].rpartition("/")[2] if parsed.members else name
        parsed = _titled(parsed, parsed.about.name or file_name.removesuffix(".gz").rsplit(".", 1)[0][:100])
        workspace.rules.waiting = parsed
        return _show_parsed(workspace, command, parsed) | {"members": parsed.members[:_MOST_MEMBERS]}


def _take_rules(workspace: Workspace, command: Command, files: dict[str, RuleText]) -> Fields:
    """The pattern that was waiting for the rule opens. Else the world takes it, if no `more` follow."""
    workspace.rules.add_files(files)
    waiting = workspace.rules.waiting
    names = [file.file_name.rpartition(".")[0] for file in files.values()]
    if command.flag("more") or not names:
        return {"unchanged": True}
    if waiting and (waiting.rule or "").partition(":")[0].strip().lower() in map(str.lower, names):
        return _show_parsed(workspace, command, waiting)
    rule = parse_rule(names[-1]).running
    if not workspace.editor.extras.label:
        # The first screen has no world yet.
        return _show(workspace, command, State(EMPTY, rule, workspace.editor.state.grid).checked())
    try:
        change_rule(workspace, rule, None)
    except VitaError as error:
        workspace.note(
            Text(f"The rule {rule} is now known here.", f"Die Regel {rule} ist hier nun bekannt."), error.text
        )
    else:
        workspace.note(Text(f"The rule is now {rule}.", f"Die Regel ist jetzt {rule}."))
    return {"unchanged": True}


@steers_the_run
def unpack(workspace: Workspace, command: Command) -> Fields:
    """Open the upload, which comes from a link or from the browser's storage."""
    return _show(
        workspace, command, *world_encoding.unpacked(workspace.take_upload(), command, workspace.reading_job)
    )
