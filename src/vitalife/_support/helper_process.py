"""Another Python that works for this one, and talks to it through its standard input and output."""

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from subprocess import Popen


def start_python(*arguments: str | os.PathLike[str]) -> "Popen[bytes]":
    """Ask `system.can_start_python` first. Raises OSError if the system refuses."""
    import subprocess  # It needs threads, which this package does without.

    return subprocess.Popen(
        # -P keeps the user's files from replacing Python's own modules.
        [sys.executable, "-P", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C is for the program, and the helper ends with that.
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def end(process: "Popen[bytes]") -> None:
    """Its output is left for its reader to close."""
    assert process.stdin is not None
    process.kill()
    with suppress(OSError):
        process.stdin.close()
    process.wait()
