"""What the Graphic look and the explain view show beyond the cells. Both look a little into the future."""

from dataclasses import replace
from functools import reduce
from operator import add

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import Bitmap, States
from vitalife._engines import Run, evolve
from vitalife._geometry.grid import Grid
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._rules import LifeLike, Rule
from vitalife._rules.larger_than_life.rule import LargerThanLife
from vitalife._rules.protocol import Place, shifted_view
from vitalife._rules.wireworld import HEAD, WIRE, WireWorld
from vitalife._support.job import Job

Mask = NDArray[np.bool_]

RESTING, OSCILLATING, TRAVELLING, ACTIVE = range(4)
ALIVE_NEXT = 16
#: Under B0, the endless plane around the pattern is alive now, or in the next generation.
PLANE_LIVES, PLANE_LIVES_NEXT = 32, 64
#: The cell is neither empty nor alive: it is dying, or a mark.
OTHER_STATE = 128
# Six generations cover the periods 2, 3 and 6; in four, Life's common ships make these moves.
_CYCLE, _FLIGHT = 6, 4
_MOVES = [(1, 1), (1, -1), (-1, 1), (-1, -1), (2, 0), (-2, 0), (0, 2), (0, -2)]
# Cells around the view that are run too, so that objects at its edge are judged whole.
_MARGIN = 8
_HIGHEST_COUNT = 254
# Grids up to this many cells are run whole.
_SMALL_GRID = 1 << 18


def kinds(state: State, rect: Rect) -> States:
    """What each cell's surroundings are doing. It is a quick guess, which the list of objects corrects."""
    if not isinstance(state.rule.uncoloured, LifeLike):
        return np.full((rect.height, rect.width), ACTIVE, np.uint8)
    around = rect.grown(_MARGIN)
    # Each mask is one integer, row after row. What a shift carries into the next row stays in the margin.
    now, after_one, after_flight, after_cycle = (
        int.from_bytes(np.packbits(states, bitorder="little").tobytes(), "little")
        for states in _futures(state, around, (0, 1, _FLIGHT, _CYCLE))
    )
    width = around.width
    changing = _spread(now ^ after_one, now, width)
    restless = _spread(now ^ after_cycle, now, width)
    left_behind = now
    for dx, dy in _MOVES:
        shift = dy * width + dx
        moved_back = after_flight >> shift if shift > 0 else after_flight << -shift
        left_behind &= _grown(_grown(now ^ moved_back, width), width)
    active = restless & _spread(left_behind, now, width)
    found = np.zeros((rect.height, rect.width), np.uint8)
    for kind, mask in (OSCILLATING, changing & ~restless), (TRAVELLING, restless ^ active), (ACTIVE, active):
        octets = np.frombuffer(mask.to_bytes(around.area // 8 + 1, "little"), np.uint8)
        cells = np.unpackbits(octets, count=around.area, bitorder="little").reshape(-1, width)
        found += cells[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] * np.uint8(kind)
    return found


def explained(state: State, rect: Rect) -> dict[str, States]:
    """Explain's layers. Where cells are not simply born and die, it shows each one's next state."""
    if isinstance(state.rule.uncoloured, LifeLike):
        return {"fates": fates(state, rect)}
    numbers = counts(state, rect)
    return {"following": following(state, rect)} | ({} if numbers is None else {"counts": numbers})


def fates(state: State, rect: Rect) -> States:
    """Each cell's count of live neighbours, plus the flags from `ALIVE_NEXT` on that hold for it."""
    rule, inside = state.rule.uncoloured if state.rule.has_marks else state.rule, np.s_[1:-1, 1:-1]
    states, later = _futures(state, rect.grown(1), (0, 1))
    plane_now, plane_next = (plane_lives(state, state.generation + age) for age in (0, 1))
    now = ((states > 0) & (states <= rule.colours)) ^ plane_now
    then = ((later > 0) & (later <= rule.colours)) ^ plane_next
    other = states[inside] > rule.colours
    if state.rule.has_marks:
        other = (state.cells.states(rect) > 0) & (states[inside] == 0)
    result = (
        _among_neighbours(now, rule) | then[inside] * np.uint8(ALIVE_NEXT) | other * np.uint8(OTHER_STATE)
    )
    return result | np.uint8(plane_now * PLANE_LIVES + plane_next * PLANE_LIVES_NEXT)


def following(state: State, rect: Rect) -> States:
    """Each cell's next state."""
    rule = acting_rule(state)
    if not rule.is_local:
        return evolve(state, 1).cells.states(rect)
    return rule.step(unrolled(state, rect.grown(rule.reach)), Place(rect.x, rect.y, state.generation))


def counts(state: State, rect: Rect) -> States | None:
    """The number that decides each cell, if the rule has one and a byte holds it."""
    rule = acting_rule(state) if state.grid.rect else state.rule
    if isinstance(rule, WireWorld):
        states = unrolled(state, rect.grown(1))
        return np.where(states[1:-1, 1:-1] == WIRE, _among_neighbours(states == HEAD, rule), np.uint8(0))
    if isinstance(rule, LargerThanLife) and 0 <= rule.sum_limits[0] <= rule.sum_limits[1] <= _HIGHEST_COUNT:
        states = unrolled(state, rect.grown(rule.reach)) ^ np.uint8(plane_lives(state, state.generation))
        return rule.counts(states, Place(rect.x, rect.y)).astype(np.uint8)
    return None


def _among_neighbours(counted: Mask, rule: Rule) -> States:
    """For all cells but a margin of one."""
    return reduce(add, (shifted_view(counted.view(np.uint8), dx, dy) for dx, dy in rule.neighbours))


def acting_rule(state: State) -> Rule:
    """The rule of the coming step, which knows the walls and the background."""
    phases = state.phases
    return phases[state.generation % len(phases)]


def plane_lives(state: State, generation: int) -> bool:
    """Whether B0 has filled the endless plane. The state's cells are then the empty ones."""
    if state.grid.rect or state.rule.keeps_empty or not state.rule.is_local:
        return False
    return len(state.phases) == 1 or generation % 2 == 1


def _futures(state: State, rect: Rect, ages: tuple[int, ...]) -> list[States]:
    """The states in `rect` after each of these numbers of generations, without marks."""
    grid = state.grid
    if not (grid.rect and (grid.rect.area <= _SMALL_GRID or not grid.plain or not state.rule.keeps_empty)):
        # Only what is near can matter, so a patch is run in place of the world.
        near = rect.grown(ages[-1])
        patch = Bitmap.from_states(unrolled(state, near), near.x, near.y)
        rule = state.phases[0] if grid.rect else state.rule
        state = replace(state, cells=patch, rule=rule, grid=Grid())
    # This engine waits for no compiler.
    run, futures = Run(state, Job(engine="integers")), []
    for age in ages:
        run.advance(state.generation + age - run.generation)
        futures.append(unrolled(run.state.live, rect))
    return futures


def unrolled(state: State, rect: Rect) -> States:
    """The states in `rect`, with what the seams show just beyond the grid's edges."""
    grid, states = state.grid, state.cells.states(rect)
    if grid.kind == "torus" and grid.plain:
        room = grid.clip(rect)
        for dx in range((rect.x - room.x) // room.width * room.width, rect.right - room.x, room.width):
            for dy in range(
                (rect.y - room.y) // room.height * room.height, rect.bottom - room.y, room.height
            ):
                if (dx or dy) and (part := rect.overlap(room.shifted(dx, dy))):
                    x, y = part.x - rect.x, part.y - rect.y
                    states[y : y + part.height, x : x + part.width] = state.cells.states(
                        part.shifted(-dx, -dy)
                    )
    elif grid.rect and not grid.plain:
        outside, inside = grid.seams(state.rule.reach)
        places = outside + np.array([grid.rect.x - rect.x, grid.rect.y - rect.y])
        seen = ((places >= 0) & (places < [rect.width, rect.height])).all(axis=1)
        if seen.any():
            states[tuple(places[seen].T[::-1])] = state.cells.states(grid.rect)[tuple(inside[seen].T[::-1])]
    return states


def _grown(mask: int, width: int) -> int:
    wide = mask | mask << 1 | mask >> 1
    return wide | wide << width | wide >> width


def _spread(seeds: int, live: int, width: int) -> int:
    """The live cells that a few touching cells link to a seed, so that a small object has one colour."""
    for _ in range(4):
        seeds = _grown(seeds, width) & live
    return seeds
