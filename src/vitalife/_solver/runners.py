"""Where a solver works. In a process of its own it can be ended at once, and can harm nothing else."""

import marshal
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from threading import Thread
from typing import Protocol

from vitalife._solver import cadical
from vitalife._solver.cadical import Cadical, Reply, Request
from vitalife._support import helper_process
from vitalife._support.errors import VitaError
from vitalife._support.system import IN_BROWSER, can_start_python

#: Gets each reply, on any thread, and None if the solver has ended by itself.
Listener = Callable[[Reply | None], None]


class Runner(Protocol):
    def send(self, request: Request) -> None: ...

    def memory(self) -> int:
        """The bytes that it holds beside this program's, as far as the system tells."""

    def close(self) -> None: ...


def start_runner(listener: Listener) -> Runner:
    module = find_spec(cadical.MODULE)
    if module is None or module.origin is None:
        raise VitaError(
            "This search needs the package python-sat, which is not installed.",
            "Diese Suche braucht das Paket python-sat, das nicht installiert ist.",
        )
    if can_start_python():
        with suppress(OSError):
            return InOwnProcess(listener, Path(module.origin).parent)
    return InThisProcess(listener)


class InThisProcess:
    """For a browser, and for programs that cannot start Python."""

    def __init__(self, listener: Listener) -> None:
        self._listener, self._solver, self._heap_before = listener, Cadical(), _browser_heap()

    def send(self, request: Request) -> None:
        self._listener(self._solver.answer(request))

    def memory(self) -> int:
        return _browser_heap() - self._heap_before

    def close(self) -> None:
        self._solver.close()


def _browser_heap() -> int:
    """In bytes. It never shrinks, so its growth is what a solver has taken beyond the room that was free."""
    return int(import_module("pyodide_js")._module.HEAPU8.length) if IN_BROWSER else 0


class InOwnProcess:
    def __init__(self, listener: Listener, solver_folder: Path) -> None:
        self._listener = listener
        self._process = helper_process.start_python("-S", cadical.__file__, solver_folder)
        # Windows cannot wait for several pipes at once.
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as replies, suppress(EOFError, OSError, ValueError):
            while True:
                self._listener(marshal.load(replies))
        self._listener(None)

    def send(self, request: Request) -> None:
        assert self._process.stdin is not None
        with suppress(OSError):  # The reader tells of a process that has ended.
            marshal.dump(request, self._process.stdin)
            self._process.stdin.flush()

    def memory(self) -> int:
        try:
            import psutil
        except ImportError:
            return 0
        with suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            # In a virtual environment on Windows, the process that we started only starts the real one.
            started = process.children() if sys.platform == "win32" else []
            return sum(int(each.memory_info().rss) for each in (process, *started))
        return 0

    def close(self) -> None:
        helper_process.end(self._process)
