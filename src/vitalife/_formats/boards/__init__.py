"""Boards as people type them, and as their own programs print and store them.

First the lines that hold the board are found:

find_board     in a plain text, between comments, titles and `borders`
literals       in JSON and program code, which `brackets` parses and `list_values` takes the values from
html_table     in a web page's table

Then they are read as one of two things:

coordinates    a list of cells
rows           a picture or a matrix: `drawing` gives each cell one character, and `symbols` tells which live

lines          what all of these ask about a single line
sizes          the numbers above a board that give its size
numbering      the numbers that label its rows and columns
"""

from vitalife._formats import budget
from vitalife._formats.boards import coordinates, find_board, html_table, literals, rows
from vitalife._formats.metadata import Metadata
from vitalife._model.parsed_pattern import ParsedPattern

# Each line is an object, and the text is held decoded, with one character for each cell, and as plaintext.
_BYTES_PER_LINE, _COPIES = 450, 5


def read(text: bytes) -> ParsedPattern:
    metadata = Metadata(text)
    with budget.holding(_BYTES_PER_LINE * text.count(b"\n") + _COPIES * len(text)):
        board = html_table.find(text) or literals.find(metadata) or find_board.find(metadata)
        return coordinates.read(board, metadata) or rows.read(board, metadata)
