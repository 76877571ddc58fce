"""One browser tab's session: packets in, packets out, and all work in slices."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import get_args

from vitalife._app.autosave import Autosave
from vitalife._app.commands import COMMANDS
from vitalife._app.limits import Limits
from vitalife._app.packets import Command
from vitalife._app.page_updates import PageUpdates
from vitalife._app.replies import Replies
from vitalife._app.tasks import Task, TaskName, Tasks, Work
from vitalife._app.workspace import Workspace
from vitalife._model.state import State
from vitalife._rules.lookup.search import searching
from vitalife._support.errors import VitaError
from vitalife._support.job import Job, StopFlag
from vitalife._support.text import quoted

STOP_FLAGS: tuple[str, ...] = ("run", "reading", *get_args(TaskName))
_MOST_WAITING = 256


class Session:
    """A host passes each packet to `receive`, and calls `work` again and again.

    A host with threads may call `receive` and `close` during a slice, which then ends early. It may also give
    `hand_over`, to be handed each slow task and do its slices elsewhere. A host without threads may give its
    own `stop_flag` for each name in `STOP_FLAGS`.
    """

    def __init__(
        self,
        limits: Limits,
        send: Callable[[bytes], None],
        source: State | None = None,
        hand_over: Callable[[Task], None] | None = None,
        stop_flag: Callable[[str], StopFlag] = lambda _: StopFlag(),
    ) -> None:
        self._replies = Replies(send, limits.memory)
        job = Job(limits.threads, limits.memory, note=self._replies.note)
        self._interrupt = stop_flag("run")
        self._tasks = Tasks(job, self._replies, hand_over, stop_flag)
        self.workspace = Workspace(limits, job, self._interrupt, stop_flag("reading"), self._tasks, source)
        self._updates = PageUpdates(self.workspace, self._replies, send)
        self._autosave = Autosave(self.workspace, self._replies, send)
        self._inbox: deque[Command] = deque()
        self.closed = False

    @property
    def overloaded(self) -> bool:
        """Whether the host should stop reading from the page for a moment."""
        waiting = self._inbox.copy()
        payload_bytes = sum(len(command.payload) for command in waiting)
        return len(waiting) > _MOST_WAITING or payload_bytes > self.workspace.limits.message_bytes

    def receive(self, packet: bytes) -> bool:
        """Returns whether there is new work. Raises `VitaError` if the packet is no command."""
        command = Command.read(packet)
        if command.name == "shown":
            return self._updates.acknowledge(command.whole("frames", 0))
        if command.name == "stop_reading":
            self.workspace.stop_reading.set()
            return False
        if (known := COMMANDS.get(command.name)) and known.interrupts:
            self._interrupt.set()
        self._inbox.append(command)
        return True

    def close(self) -> None:
        self.closed = True
        self._interrupt.set()
        self.workspace.stop_reading.set()

    def finish(self) -> None:
        """The host's last call, after the last slice."""
        self._tasks.cancel_all()

    def work(self) -> float:
        """Do one slice. Returns the seconds until there is more to do, unless a packet comes first."""
        with searching(self.workspace.rules.search(self.workspace.job)):
            self._obey_commands()
            self._run()
            waits = [self._autosave.work(), self._updates.work(), self._tasks.work()]
        player = self.workspace.editor.player
        return 0 if self._inbox or player.has_gaps_to_fill else min(player.wait, *waits)

    def _obey_commands(self) -> None:
        for _ in range(len(self._inbox)):
            if self.closed:
                return
            self._interrupt.clear()
            command = self._inbox[0]
            known = COMMANDS.get(command.name)
            if known and known.awaits_arrival and self.workspace.editor.player.arriving:
                return
            self._inbox.popleft()
            self._replies.attempt(command, partial(self._dispatch, command))
            self._updates.obeyed(command)
            self._autosave.notice_edits()

    def _dispatch(self, command: Command) -> None:
        if command.name not in COMMANDS:
            shown = quoted(command.name)
            raise VitaError(f"Unknown command {shown.en}.", f"Unbekannter Befehl {shown.de}.")
        result = COMMANDS[command.name].handler(self.workspace, command)
        if isinstance(result, Work):
            self._tasks.start(result, command)
        else:
            self._updates.send_world()
            self._replies.reply(command, result)

    def _run(self) -> None:
        player = self.workspace.editor.player
        if player.wait == 0:
            self._updates.outdated = True
            if not self._replies.attempt(None, player.work) and not self._interrupt.is_set():
                player.pause()
        elif player.has_gaps_to_fill:
            self._replies.attempt(None, player.fill_graph)
