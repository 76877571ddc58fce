"""What kind of system this is."""

import os
import sys

#: Under Pyodide there is one thread and no LLVM, and memory is one heap that never gives pages back.
IN_BROWSER = sys.platform == "emscripten"


def can_start_python() -> bool:
    """In a frozen or embedding program, the executable is that program."""
    is_python = os.path.basename(sys.executable or "").lower().startswith("python")
    return is_python and not IN_BROWSER and not getattr(sys, "frozen", False)
