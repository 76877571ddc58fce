"""A whole world inside a PNG, so that a picture in any look opens again.

The chunk holds one byte for the version and then a pattern file. Its name marks it as optional, private and
unsafe to copy, so a program that edits the picture drops it.
"""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from vitalife._formats import budget
from vitalife._support.errors import VitaError

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_NAME = b"viTA"
_VERSION = b"\1"
_HEAD = struct.Struct(">I4s")
_CHECKSUM_SIZE = 4


def chunk_with(pattern_file: bytes) -> bytes:
    """With length and checksum, ready to go anywhere between IHDR and IEND."""
    content = _VERSION + pattern_file
    return _HEAD.pack(len(content), _NAME) + content + zlib.crc32(_NAME + content).to_bytes(_CHECKSUM_SIZE)


class Chunk(NamedTuple):
    name: bytes
    content: memoryview
    checksum: bytes

    def checked(self) -> bytes:
        if zlib.crc32(self.content, zlib.crc32(self.name)).to_bytes(_CHECKSUM_SIZE) != self.checksum:
            raise damaged_picture()
        return bytes(self.content)


def chunks_of(png: bytes) -> Iterator[Chunk]:
    at = len(SIGNATURE)
    while at + _HEAD.size <= len(png):
        budget.check()
        length, name = _HEAD.unpack_from(png, at)
        end = at + _HEAD.size + length
        yield Chunk(name, memoryview(png)[at + _HEAD.size : end], png[end : end + _CHECKSUM_SIZE])
        at = end + _CHECKSUM_SIZE


def pattern_file_in(png: bytes) -> bytes | None:
    chunk = next((chunk for chunk in chunks_of(png) if chunk.name == _NAME), None)
    if chunk is None:
        return None
    content = chunk.checked()
    if not content.startswith(_VERSION):
        raise VitaError(
            "A newer VITA saved this picture. Update VITA to open it.",
            "Dieses Bild stammt von einem neueren VITA. Aktualisiere VITA, um es zu öffnen.",
        )
    return content[len(_VERSION) :]


def damaged_picture() -> VitaError:
    return VitaError("The picture is damaged or cut off.", "Das Bild ist beschädigt oder abgeschnitten.")
