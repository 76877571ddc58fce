"""From a PNG, GIF or BMP file to its pixels. Nothing here knows of cells.

raster        the result, and the limits on its size
with_pillow   the decoder wherever Pillow is installed
png, gif, bmp the decoders for Pyodide, which has no Pillow; the tests hold them to Pillow's results
png_filters   undoes the filters of a PNG's rows

A browser's own decoders would not do: they drop palette indices, show half of a damaged file without a word,
and some add noise against fingerprinting.
"""

from collections.abc import Callable
from importlib.util import find_spec

from vitalife._formats import budget
from vitalife._formats.pixels.raster import Raster, Samples
from vitalife._formats.png_chunk import damaged_picture
from vitalife._support.errors import VitaError
from vitalife._support.job import CancelledError

__all__ = ["Raster", "Samples", "decode"]


def decode(data: bytes) -> Raster:
    """Of an animation, the first frame."""
    decoder = _decoder(data)
    try:
        with budget.holding(len(data)):
            return decoder(data)
    except (VitaError, CancelledError, MemoryError):
        raise
    except Exception:  # Decoders raise errors of every kind.
        raise damaged_picture() from None


def _decoder(data: bytes) -> Callable[[bytes], Raster]:
    if find_spec("PIL"):
        from vitalife._formats.pixels import with_pillow

        return with_pillow.decode
    from vitalife._formats.pixels import bmp, gif, png

    return {b"BM": bmp.decode, b"GI": gif.decode}.get(data[:2], png.decode)
