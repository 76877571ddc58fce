"""Object files and circuits in the user's cache folder.

A file is named after all that went into it, so none is ever out of date. It is replaced atomically and opens
with a digest, so damaged code never runs. Whatever goes wrong, the content is made again.
"""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from vitalife._support.errors import VitaError
from vitalife._support.files import atomic_write

#: Increment it when the file format changes.
_VERSION = 1
_DIGEST_SIZE = sha256().digest_size
#: Each rule adds a file of some tens of KB for each engine, and its circuits. Those used least recently go.
_MOST_FILES = 800


def _folder() -> Path:
    # The second name is the one that the first release documented.
    chosen = os.environ.get("VITA_CACHE_DIR") or os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen) if chosen else user_cache_path("vitalife", appauthor=False)


class CacheEntry:
    def __init__(self, name: str, ingredients: object) -> None:
        self._key = sha256(repr((_VERSION, ingredients)).encode()).digest()
        self._file_name = f"{name}-{self._key.hex()[:20]}.native"

    def _digest(self, content: bytes) -> bytes:
        return sha256(self._key + content).digest()

    def read(self) -> bytes | None:
        try:
            path = _folder() / self._file_name
            stored = path.read_bytes()
        except (OSError, RuntimeError):  # RuntimeError: the user has no home folder.
            return None
        with suppress(OSError):
            os.utime(path)
        digest, content = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
        return content if digest == self._digest(content) else None

    def write(self, content: bytes) -> None:
        with suppress(OSError, RuntimeError, VitaError):
            folder = _folder()
            folder.mkdir(0o700, parents=True, exist_ok=True)
            with atomic_write(folder / self._file_name, insist=False) as file:
                file.write(self._digest(content) + content)
            _remove_oldest(folder)


def _remove_oldest(folder: Path) -> None:
    files = list(folder.glob("*.native"))
    if len(files) > _MOST_FILES:
        files.sort(key=lambda path: path.stat().st_mtime)
        for path in files[: len(files) - _MOST_FILES * 3 // 4]:
            path.unlink(missing_ok=True)
