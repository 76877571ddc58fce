"""Why the system refused to read or write a file, in words."""

import errno
import os

from vitalife._support.errors import VitaError
from vitalife._support.text import Text, quoted

_INVALID_NAME = Text("it is not a valid name", "das ist kein gültiger Name")
IN_USE = Text("another program has it open", "ein anderes Programm hat die Datei geöffnet")
_WINDOWS_REASONS = {32: IN_USE, 33: IN_USE, 123: _INVALID_NAME}
_REASONS = {
    errno.ENOENT: Text("no such file or folder", "Datei oder Ordner nicht gefunden"),
    errno.ENOTDIR: Text("part of the path is not a folder", "ein Teil des Pfades ist kein Ordner"),
    errno.EISDIR: Text("it is a folder", "das ist ein Ordner"),
    errno.EACCES: Text("permission denied", "keine Berechtigung"),
    errno.EPERM: Text("permission denied", "keine Berechtigung"),
    errno.EROFS: Text("the disk is read-only", "der Datenträger ist schreibgeschützt"),
    errno.ENOSPC: Text("the disk is full", "der Datenträger ist voll"),
    errno.ENAMETOOLONG: Text("the name is too long", "der Name ist zu lang"),
}


class WriteError(VitaError):
    """The system refused a file. Nothing is wrong with what should have gone into it."""

    __module__ = "vitalife._pickled"


def reason(error: OSError | ValueError) -> Text:
    """Why the operating system refused. Python raises a `ValueError` for a name with a NUL in it."""
    if not isinstance(error, OSError):
        return _INVALID_NAME
    # Windows denies permission to whoever opens a folder as a file.
    if os.name == "nt" and isinstance(error, PermissionError) and os.path.isdir(error.filename or ""):
        return _REASONS[errno.EISDIR]
    told = error.strerror or str(error)
    on_windows = _WINDOWS_REASONS.get(getattr(error, "winerror", 0))
    return on_windows or _REASONS.get(error.errno or 0, Text(told, told))


def unreadable(name: str, error: OSError | ValueError) -> VitaError:
    shown, why = quoted(name, 200), reason(error)
    return VitaError(f"Cannot read {shown.en}: {why.en}.", f"{shown.de} lässt sich nicht lesen: {why.de}.")
