"""Small worlds for the tests of outcomes and objects."""

from tests.reference import as_cells, as_dict
from vitalife import _formats
from vitalife._analysis import find_objects
from vitalife._geometry.grid_text import parse_grid
from vitalife._model.state import State
from vitalife._rules import coloured, parse_rule

BLOCK, BLINKER, GLIDER, BEEHIVE = "2o$2o!", "3o!", "bo$2bo$3o!", "b2o$o2bo$b2o!"
LIGHTWEIGHT = "bo2bo$o$o3bo$4o!"
PENTADECATHLON = "2bo4bo$2ob4ob2o$2bo4bo!"
R_PENTOMINO, ACORN = "b2o$2o$bo!", "bo$3bo$2o2b3o!"
GOSPER_GUN = (
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
)
SWITCH_ENGINE = "6bo$4bob2o$4bobo$4bo$2bo$obo!"


def cells(rle, x=0, y=0):
    drawn = as_dict(_formats.read_text(f"x = 0, y = 0\n{rle}").cells)
    return {(column + x, row + y): state for (column, row), state in drawn.items()}


def world(*pieces, rule="B3/S23", grid="infinite", colours=1, generation=0):
    """A state from RLE texts and from dicts of cells."""
    merged = {}
    for piece in pieces:
        merged |= cells(piece) if isinstance(piece, str) else piece
    return State(
        as_cells(merged), coloured(parse_rule(rule).rule, colours), parse_grid(grid), generation
    ).checked()


def counts(state):
    return {species.apgcode: species.count for species in find_objects(state)}
