"""The library's face: `World`, and the functions that read one.

`World` only wraps a `State` and checks arguments. Formats, pictures and analysis load on first use.
"""

from vitalife._world.reading import load, parse, pattern
from vitalife._world.world import World

__all__ = ["World", "load", "parse", "pattern"]
