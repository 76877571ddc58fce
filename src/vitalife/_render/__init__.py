"""Worlds and runs as pictures, text and tables.

options          what a user may choose
frames           the generations that a recording shows
pictures         PNG and GIF files
strip            generations side by side as SVG
painter          a region at a scale, from cells to palette indices; its cost follows the pixels
squares          cells drawn as squares
hexagons         cells drawn as hexagons
triangles        cells drawn as triangles
mapped_cells     what those two share
palette          the colours of pictures
rotor            a world recoloured by rotor and stator
gif              writing a GIF frame by frame
population_csv   populations as CSV
text             a small world in characters

Pillow is imported only by the functions that encode.
"""

from vitalife._render.options import DEFAULT_RECORDING, DEFAULT_STYLE, Recording, Style
from vitalife._render.pictures import write_gif, write_png
from vitalife._render.population_csv import write_csv

__all__ = [
    "DEFAULT_RECORDING",
    "DEFAULT_STYLE",
    "Recording",
    "Style",
    "write_csv",
    "write_gif",
    "write_png",
]
