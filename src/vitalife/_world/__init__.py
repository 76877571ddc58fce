"""The library's face: `World`, and the functions that read one.

world       `World`, which only wraps a `State`
arguments   checking what programmers pass in
reading     `load`, `parse` and `pattern`
output      `save`, `picture` and `animate`
arrays      `evolve`, `history`, `populations` and single cells
catalogue   `patterns`
finding     `find` and `substitute`
solving     `solve` and `solutions`
pickling    the stored form of a world

Formats, pictures and analysis load on first use.
"""

from vitalife._world.reading import load, parse, pattern
from vitalife._world.world import World

__all__ = ["World", "load", "parse", "pattern"]
