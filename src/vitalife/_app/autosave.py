"""Handing the page its drawing to store: at once if it is small, and less often if it is large."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from time import monotonic

from vitalife._app import world_encoding
from vitalife._app.editing.extras import Extras
from vitalife._app.packets import pack
from vitalife._app.replies import Replies
from vitalife._app.tasks import Work
from vitalife._app.thumbnails import world_picture
from vitalife._app.workspace import Workspace
from vitalife._model.state import State
from vitalife._support.job import Job

_BYTES_PER_SECOND = 200_000
_LONGEST_DELAY = 2.0
# Larger drawings are packed as a task, so that the pen does not wait for them.
_MOST_BYTES_AT_ONCE = 1 << 15


@dataclass
class _Drawing:
    edition: int
    start: State
    extras: Extras
    begun: bool = False
    sent: bool = False


class Autosave:
    def __init__(self, workspace: Workspace, replies: Replies, send: Callable[[bytes], None]) -> None:
        self._workspace, self._replies = workspace, replies
        self._save = partial(_save, send, workspace.limits.stored_bytes)
        self._latest = _Drawing(0, workspace.editor.state, workspace.editor.extras, begun=True, sent=True)
        self._next_time = 0.0

    def notice_edits(self) -> None:
        """Called after each command."""
        editor, previous = self._workspace.editor, self._latest
        if previous.edition == editor.edition:
            return
        self._latest = _Drawing(editor.edition, editor.player.start, editor.extras)
        if previous.extras.opened_at != editor.extras.opened_at:
            self._next_time = 0
            # The last edits of the world that was left cannot wait any longer.
            if not previous.sent and previous.extras.edited:
                self._replies.attempt(None, partial(self._save, previous, self._workspace.job))

    def work(self) -> float:
        """Returns the seconds until it is worth calling again."""
        drawing, now = self._latest, monotonic()
        if drawing.begun:
            return inf
        if now < self._next_time:
            return self._next_time - now
        drawing.begun, size = True, world_encoding.stored_size(drawing.start, drawing.extras)
        self._next_time = now + min(size / _BYTES_PER_SECOND, _LONGEST_DELAY)
        if size > _MOST_BYTES_AT_ONCE:
            self._workspace.tasks.start(Work.in_one_slice("autosave", partial(self._save, drawing)))
        else:
            self._replies.attempt(None, partial(self._save, drawing, self._workspace.job))
        return inf


def _save(send: Callable[[bytes], None], most_bytes: int, drawing: _Drawing, job: Job) -> None:
    start, extras = drawing.start, drawing.extras
    fits = world_encoding.stored_size(start, extras) <= most_bytes
    header = {
        "is": "drawing",
        "edition": drawing.edition,
        "label": extras.label,
        "edited": extras.edited,
        "name": start.about.name[:200],
        "empty": not (start.cells.population or extras.cut_off),
        "picture": world_picture(start),
        "packed": world_encoding.for_storage(start, extras, job) if fits else None,
    }
    send(pack(header))
    drawing.sent = True
