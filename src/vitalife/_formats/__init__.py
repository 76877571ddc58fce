"""Pattern files, recognised by their content.

A reader returns a `ParsedPattern` and never guesses in silence: it raises a `VitaError` with the place, or
adds a note.

Reading, in this order:
reading       the ways in: file, stream, bytes, text
archive       picks the pattern in a ZIP file
decoding      from bytes to plain UTF-8 text
carried_rules takes off the rules that follow the pattern
markup        takes off HTML, forum posts and quoted mail
detect        picks the reader by the text's header; `headerless` does so where there is none

The formats:
rle, rle_writer, macrocell, plaintext, life_105_106, mcell with mcell_games
boards/       what people type: any two symbols, spreadsheets, lists of cells, JSON and code
picture       black-and-white pictures; `own_png` and `png_chunk` are what VITA's own PNGs add
pixels/       decodes those pictures
apgcode       Catagolue's names for objects
soups         random squares that their name defines

Shared by the readers:
metadata      name, comments, rule and position, from the lines around the cells
runs          decodes rows of cells; `cells_from_runs` and `long_runs` build the container from them
fields        numbers and short rows, from many lines at once
limits        how large a file may be
budget        the memory and the stop flag of the reading under way

Writing:
writing       picks the writer
comments      the lines around the cells
batches       the live cells, a bounded number at a time
rule_tree     rules that Golly knows only if the file brings them along
losses        notes on what a file does not hold
"""

from typing import TYPE_CHECKING

from vitalife._support.late_names import late_names

if TYPE_CHECKING:
    from vitalife._formats.reading import in_archive, read_bytes, read_file, read_stream, read_text
    from vitalife._formats.writing import ENDINGS, format_for, packed, rle_text, write

__all__ = [
    "ENDINGS",
    "format_for",
    "in_archive",
    "packed",
    "read_bytes",
    "read_file",
    "read_stream",
    "read_text",
    "rle_text",
    "write",
]

# A pattern from the catalogue needs none of these.
_NAMES_BY_MODULE = {
    "reading": "in_archive read_bytes read_file read_stream read_text",
    "writing": "ENDINGS format_for packed rle_text write",
}

if not TYPE_CHECKING:
    __getattr__ = late_names(__name__, _NAMES_BY_MODULE)
