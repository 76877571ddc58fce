"""How much memory there is, and the refusal of work that needs more."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache

from vitalife._support.errors import VitaError
from vitalife._support.text import Text, quoted

#: Work that needs no more than this is allowed without asking the system.
_ALWAYS_ALLOWED_BYTES = 64 << 20
#: For a system that does not tell its memory.
_ASSUMED_BYTES = 2 << 30
_UNITS = ("B", "KB", "MB", "GB", "TB", "PB")
_share: ContextVar[int | None] = ContextVar("share", default=None)


@cache
def machine_memory() -> int:
    """Bytes of physical memory, or the container's share if that is less."""
    total = _physical_memory()
    with suppress(OSError, ValueError), open("/sys/fs/cgroup/memory.max", "rb") as share:
        total = min(total, int(share.read()))
    return total


def _physical_memory() -> int:
    if sys.platform != "win32":
        with suppress(AttributeError, OSError, ValueError):
            if (pages := os.sysconf("SC_PHYS_PAGES")) > 0:
                return pages * os.sysconf("SC_PAGE_SIZE")
    try:
        import psutil
    except ImportError:
        return _ASSUMED_BYTES
    return int(psutil.virtual_memory().total)


def default_memory() -> int:
    return _share.get() or machine_memory() // 2


@contextmanager
def memory_share(size: int) -> Iterator[None]:
    """For one of a server's several users: this thread's work gets `size` bytes, not half the machine's."""
    before = _share.set(size)
    try:
        yield
    finally:
        _share.reset(before)


def parse_size(size: object) -> int:
    """Bytes, from a number of bytes or a text such as `500M` or `2 GB`. Units are powers of 1024."""
    match = re.fullmatch(r"\s*([0-9]{1,18}(?:[.,][0-9]+)?)\s*(?:([kmgt])i?)?b?\s*", str(size), re.IGNORECASE)
    amount = match and float(match[1].replace(",", ".")) * 1024 ** " kmgt".index((match[2] or " ").lower())
    if not amount or amount < 1:
        shown = quoted(str(size))
        raise VitaError(
            f"{shown.en} is not a memory size. Write it like 500M or 2G.",
            f"{shown.de} ist keine Speichergröße. Schreibe sie wie 500M oder 2G.",
        )
    return int(amount)


def size_text(size: int) -> Text:
    power = max(size.bit_length() - 1, 0) // 10
    if power >= len(_UNITS):
        return Text("more than 1,000 PB", "mehr als 1.000 PB")
    shown = f"{size / 1024**power:.1f}".removesuffix(".0") + f" {_UNITS[power]}"
    return Text(shown, shown.replace(".", ","))


def require_memory(needed: int, what: Text, cap: int | None = None, instead: Text | None = None) -> None:
    """Refuse `what` before it starts if it needs more bytes than `cap` (default: half the machine's)."""
    if cap is None and needed <= (_share.get() or _ALWAYS_ALLOWED_BYTES):
        return
    allowed = default_memory() if cap is None else cap
    if needed > allowed:
        need, have = size_text(needed), size_text(allowed)
        advice = Text(f" {instead.en}", f" {instead.de}") if instead else Text("", "")
        raise VitaError(
            f"{what.en} needs {need.en} of memory, but the limit is {have.en}.{advice.en}",
            f"{what.de} braucht {need.de} Speicher, die Grenze liegt aber bei {have.de}.{advice.de}",
        )


def out_of_memory(cap: int) -> VitaError:
    """For a run that has reached its cap on the way."""
    limit = size_text(cap)
    return VitaError(
        f"This run needs more memory than the limit of {limit.en}. Allow more, or run fewer generations.",
        f"Dieser Lauf braucht mehr Speicher als die Grenze von {limit.de}. "
        "Erlaube mehr oder rechne weniger Generationen.",
    )
