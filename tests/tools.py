"""Outside programs that some tests need, and the ending of helper processes."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


def missing(what):
    """Skip on a user's machine, fail in CI."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} must be installed in CI")
    pytest.skip(f"{what} is not installed")


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def golly_patterns():
    """The Patterns folder of Golly, from GOLLY_PATTERNS or where Debian puts it."""
    folder = Path(os.environ.get("GOLLY_PATTERNS", "/usr/share/golly/Patterns"))
    return folder if folder.is_dir() else missing("Golly's pattern collection")


def bgolly(*arguments):
    """What bgolly prints."""
    command = [program("bgolly"), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


def assert_helper_ends(pid, seconds):
    """Once its program has gone, nobody may collect it, so a zombie has ended too."""
    psutil = pytest.importorskip("psutil")
    for _ in range(20 * seconds):
        try:
            helper = psutil.Process(int(pid))
            if helper.status() == psutil.STATUS_ZOMBIE:
                return
            helper.wait(0.05)
        except psutil.NoSuchProcess:
            return
        except psutil.TimeoutExpired:
            pass
    helper.kill()
    pytest.fail("The helper has outlived its program.")
