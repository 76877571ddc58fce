"""The naive reference that every engine must match, cell for cell. A world is a dict {(x, y): state}."""

import numpy as np

from tests.rules import naive_larger_than_life
from vitalife._cells import from_points
from vitalife._rules import LifeLike
from vitalife._rules.larger_than_life.rule import LargerThanLife
from vitalife._rules.wireworld import WIREWORLD

WINDOW = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
NEIGHBOURS = {
    "moore": [offset for offset in WINDOW if offset != (0, 0)],
    "von-neumann": [(0, -1), (-1, 0), (1, 0), (0, 1)],
    "hexagonal": [(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)],
}


def as_dict(cells):
    points, states = cells.points()
    return dict(zip(map(tuple, points.tolist()), states.tolist(), strict=True))


def as_cells(world):
    points = np.array(list(world), dtype=object).reshape(-1, 2)
    return from_points(points, np.array(list(world.values()), np.uint8))


def picture(*rows):
    """A world from rows such as ".o.", with digits for higher states."""
    states = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}
    return {cell: int(mark) if mark.isdigit() else 1 for cell, mark in states.items()}


def across_an_edge(grid, x, y):
    """One step towards the grid for a place beyond it, both counted from the grid's top left cell."""
    width, height = grid.width, grid.height
    if height and not 0 <= y < height:
        way = 1 if y > 0 else -1
        if grid.kind == "sphere":
            return (2 * height - 1 - y if y > 0 else -1 - y), x
        if grid.kind == "cross" or grid.twisted == "top-bottom":
            return width - 1 - x - grid.shift_x, y - way * height
        return x + way * grid.shift_x, y - way * height
    way = 1 if x > 0 else -1
    if grid.kind == "sphere":
        return y, (2 * width - 1 - x if x > 0 else -1 - x)
    if grid.kind == "cross" or grid.twisted == "left-right":
        return x - way * width, height - 1 - y - grid.shift_y
    return x - way * width, y + way * grid.shift_y


def locator(grid):
    """A function from any place to the cell that stands there, or None beyond a wall."""
    left, top = -(grid.width // 2), -(grid.height // 2)

    def locate(x, y):
        x, y = x - left, y - top
        while (grid.width and not 0 <= x < grid.width) or (grid.height and not 0 <= y < grid.height):
            if grid.kind == "box":
                return None
            x, y = across_an_edge(grid, x, y)
        return x + left, y + top

    return locate


def background(state, generation):
    """Whether the infinite background is alive; cells are then the places that differ from it."""
    if state.grid.rect or not state.rule.uncoloured.lives(0):
        return False
    return state.rule.uncoloured.lives(511) or generation % 2 == 1


def next_state(state, around, generation, place=(0, 0)):
    """`around` maps each offset within the rule's reach to a state."""
    if isinstance(state.rule.uncoloured, LifeLike):
        return next_life_like(state, around, generation)
    if isinstance(state.rule, LargerThanLife):
        return naive_larger_than_life.next_state(state, around, generation, place)
    if state.rule == WIREWORLD:
        own, heads = around[0, 0], [around[offset] for offset in NEIGHBOURS["moore"]].count(1)
        return 1 if own == 3 and heads in (1, 2) else {0: 0, 1: 2, 2: 3, 3: 3}[own]
    return state.rule.naive(around, *place, generation)


def next_life_like(state, around, generation):
    rule, own = state.rule.uncoloured, around[0, 0]
    if rule.states > 2 and own > 1:
        return (own + 1) % rule.states
    window = 0
    for offset in WINDOW:
        alive = around[offset] == 1 if rule.states > 2 else around[offset] > 0
        window = 2 * window + (alive != background(state, generation))
    if rule.lives(window) == background(state, generation + 1):
        return 2 if own and rule.states > 2 else 0
    if own or state.colours == 1:
        return own or 1
    parents = [around[offset] for offset in NEIGHBOURS[rule.neighbourhood] if around[offset]]
    return max(parents, key=parents.count, default=1)


def evolve(state, generations):
    """The world of `state` after so many generations."""
    world, locate, rect = as_dict(state.cells), locator(state.grid), state.grid.rect
    span = range(-state.rule.reach, state.rule.reach + 1)
    offsets = [(dx, dy) for dy in span for dx in span]
    for generation in range(state.generation, state.generation + generations):
        if rect:
            places = {(x, y) for x in range(rect.x, rect.right) for y in range(rect.y, rect.bottom)}
        else:
            places = {locate(x + dx, y + dy) for x, y in world for dx, dy in offsets} - {None}
        windows = {
            (x, y): {(dx, dy): world.get(locate(x + dx, y + dy), 0) for dx, dy in offsets} for x, y in places
        }
        world = {
            cell: new
            for cell, around in windows.items()
            if (new := next_state(state, around, generation, cell))
        }
    return world
