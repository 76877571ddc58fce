"""Writing files so that a failure loses neither the old content nor the new.

The content is first collected in a scratch file that the system deletes however the process ends, because
making it can take hours. Only then is it copied to a `.part` file, which is renamed to the target.
"""

import errno
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from time import monotonic, sleep, time
from typing import BinaryIO

from vitalife._support.file_errors import IN_USE, WriteError, reason
from vitalife._support.text import Text, quoted

#: How long to wait for a target that another program holds open, which on Windows blocks the renaming.
_WAIT_SECONDS = 10.0
_SECONDS_BETWEEN_TRIES = 0.1
#: A `.part` file that has not changed for so long was left by a process that was killed.
_ABANDONED_AFTER_SECONDS = 600
_LONGEST_NAME = 255
_PART_NAME = re.compile(r"\.vita-[0-9a-f]{12}\.part")
_IN_USE_OR_PROTECTED = Text(f"{IN_USE.en}, or it is protected", f"{IN_USE.de}, oder sie ist geschützt")


def require_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a target now and not after a long run. Nothing is changed."""
    with _refusing(path), _scratch_file(_target(path).parent):
        pass


@contextmanager
def atomic_write(path: str | os.PathLike[str], insist: bool = True) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only when the block ends without an error.

    If another program holds `path` open, this waits for it, and failing that keeps the content under a
    name that the `WriteError` tells. A caller that will soon write again turns both off with `insist`.
    """
    with _refusing(path):
        target = _target(path)
        with _scratch_file(target.parent) as content:
            yield content
            with _part_file(content, target) as part:
                if not _replaced(target, part, _WAIT_SECONDS if insist else 0):
                    raise _refusal(path, _IN_USE_OR_PROTECTED, _kept_beside(target, part) if insist else None)


def _target(path: str | os.PathLike[str]) -> Path:
    """The file behind any links, if it is new or may be replaced."""
    try:
        mode = Path(path).stat().st_mode
    except FileNotFoundError:
        # Windows would not tell before the renaming.
        if len(Path(path).name) > _LONGEST_NAME:
            raise OSError(errno.ENAMETOOLONG, "") from None
    except ValueError as error:
        raise _refusal(path, reason(error)) from None
    else:
        if stat.S_ISDIR(mode):
            raise OSError(errno.EISDIR, "")
        if not (stat.S_ISREG(mode) and os.access(path, os.W_OK)):
            raise OSError(errno.EACCES, "")
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise OSError(errno.EISDIR, "")
    return target


def _new_part_name(folder: Path) -> Path:
    return folder / f".vita-{os.urandom(6).hex()}.part"


@contextmanager
def _scratch_file(folder: Path) -> Iterator[BinaryIO]:
    """Not `tempfile.TemporaryFile`, which on Windows tries for hours in a folder that is locked."""
    name = _new_part_name(folder)
    windows_flags = getattr(os, "O_TEMPORARY", 0) | getattr(os, "O_BINARY", 0)
    try:
        with os.fdopen(
            os.open(name, os.O_RDWR | os.O_CREAT | os.O_EXCL | windows_flags, 0o600), "w+b"
        ) as file:
            if not windows_flags:
                _remove(name)
            yield file
    finally:
        _remove(name)


@contextmanager
def _part_file(content: BinaryIO, target: Path) -> Iterator[Path]:
    """A complete copy of `content` on the disk, with the permissions of `target`."""
    import shutil  # It brings three compressors along, which a run without a file need not wait for.

    _remove_abandoned_parts(target.parent)
    part = _new_part_name(target.parent)
    try:
        content.seek(0)
        with part.open("xb") as file:
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, part)
        yield part
    finally:
        _remove(part)


def _replaced(target: Path, part: Path, wait_seconds: float) -> bool:
    deadline = monotonic() + wait_seconds
    while True:
        try:
            part.replace(target)
            return True
        except OSError as error:
            if not isinstance(error, PermissionError) and error.errno != errno.EBUSY:
                raise
        if monotonic() >= deadline:
            return False
        sleep(_SECONDS_BETWEEN_TRIES)


def _kept_beside(target: Path, part: Path) -> Path | None:
    """Rename `part` to the first free name such as `census-2.csv` or `gun-2.rle.gz`."""
    ending = "".join(target.suffixes[-2 if target.suffix.lower() == ".gz" else -1 :])
    names = (target.with_name(f"{target.name.removesuffix(ending)}-{n}{ending}") for n in count(2))
    with suppress(OSError):
        return part.rename(next(name for name in names if not os.path.lexists(name)))
    return None


# Once for each folder, or saving thousands of files there would take quadratic time.
@lru_cache(maxsize=64)
def _remove_abandoned_parts(folder: Path) -> None:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if _PART_NAME.fullmatch(entry.name) and time() - entry.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                _remove(Path(entry))


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


@contextmanager
def _refusing(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _refusal(path, reason(error)) from None


def _refusal(path: str | os.PathLike[str], why: Text, copy: Path | None = None) -> WriteError:
    name = quoted(os.fspath(path), 200)
    en, de = f"Cannot write {name.en}: {why.en}.", f"{name.de} lässt sich nicht schreiben: {why.de}."
    if copy:
        other = quoted(copy.name, 200)
        en, de = f"{en} Saved as {other.en} instead.", f"{de} Stattdessen als {other.de} gespeichert."
    return WriteError(en, de)
