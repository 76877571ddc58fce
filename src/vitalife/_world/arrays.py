"""Arrays in and out: `evolve`, and what `World` tells as arrays."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vitalife._cells import EMPTY, Bitmap, States
from vitalife._engines.rows import WIDE_CELLS
from vitalife._engines.run import Run
from vitalife._engines.stacks.choice import step_stack, window_of
from vitalife._geometry.grid import Grid
from vitalife._geometry.grid_text import parse_grid
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._rules import LIFE, coloured, parse_rule
from vitalife._rules.elementary import Elementary
from vitalife._support.errors import VitaError
from vitalife._support.job import Job
from vitalife._support.memory import require_memory
from vitalife._support.numbers import GENERATIONS, Whole, whole_number
from vitalife._support.text import Text
from vitalife._world import arguments
from vitalife._world.arguments import GridChoice, RuleChoice, job_within, refusal

_HISTORY = Text("This history", "Dieser Verlauf")
_SMALLER = Text(
    "Take fewer generations, a larger step or a smaller region.",
    "Nimm weniger Generationen, größere Schritte oder einen kleineren Ausschnitt.",
)
#: What a kept generation takes at least, as Python objects.
_BYTES_PER_STATE = 600


def evolve(
    array: ArrayLike,
    generations: Whole = 1,
    rule: RuleChoice = "B3/S23",
    grid: GridChoice = "torus",
    history: bool = False,
    *,
    threads: Whole | None = None,
    memory: Whole | str | None = None,
) -> NDArray[Any]:
    """`array[..., y, x]` so many generations later, in the same shape and dtype.

    Leading axes are separate worlds, and the grid takes their size. With `history`, a first axis holds every
    generation from the start on. Under a one-dimensional rule, each generation replaces a
    single row, which may be a flat array.
    """
    count, job = whole_number(generations, GENERATIONS), job_within(threads, memory)
    given = _numbers(array)
    start = _empty_world(given, rule, grid)
    frames = count + 1 if history else 1
    size = frames * given.size * (1 + given.itemsize * (given.itemsize > 1))
    require_memory(size, _HISTORY if history else Text("The result", "Das Ergebnis"), job.memory)
    source = _states(given, start).reshape(-1, *(1, *given.shape)[-2:]) if given.size else None
    result = np.empty((frames, *given.shape), np.uint8)
    if source is not None:
        stacks = result.reshape(frames, *source.shape)
        if start.rule.one_dimensional and source.shape[1] == 1:
            _fill_rows(start, source, stacks, count, job)
        else:
            _fill(start, source, stacks, count, job)
    result = result if history else result[0]
    return result.view(given.dtype) if given.itemsize == 1 else result.astype(given.dtype)


def _numbers(array: ArrayLike) -> NDArray[Any]:
    try:
        given = np.asarray(array)
    except (TypeError, ValueError):
        given = np.array("")
    if given.dtype.kind not in "biufO" or not given.ndim:
        raise refusal(
            array,
            "Worlds are an array of numbers, with rows of equal length",
            "Welten sind ein Feld von Zahlen mit gleich langen Zeilen",
        )
    return given


def _empty_world(given: NDArray[Any], rule: RuleChoice, grid: GridChoice) -> State:
    arguments.check_setting(rule, grid)
    setting = parse_rule(LIFE if rule is None else rule)
    running = coloured(setting.rule, 2) if setting.colours > 1 else setting.rule
    if given.ndim == 1 and not running.one_dimensional:
        raise VitaError(
            f"A world is array[y, x] and has two dimensions, but this array has the shape {given.shape}.",
            f"Eine Welt ist array[y, x] mit zwei Dimensionen, dieses Feld hat aber die Form {given.shape}.",
        )
    height, width = (max(side, 1) for side in (1, *given.shape)[-2:])
    chosen = setting.grid if setting.grid and grid in (None, "torus") else grid or "torus"
    chosen = parse_grid(chosen, (width, height))
    if chosen.width not in (0, width) or chosen.height not in (0, height):
        raise VitaError(
            f"The grid {chosen} does not fit worlds that are {width} cells wide and {height} high.",
            f"Das Gitter {chosen} passt nicht zu Welten, die {width} Zellen breit und {height} hoch sind.",
        )
    return State(EMPTY, running, chosen).checked()


def _states(given: NDArray[Any], start: State) -> States:
    highest, kind = start.highest_state, given.dtype.kind
    if (kind == "b" and highest > 1) or (kind in "iu" and highest > np.iinfo(given.dtype).max):
        raise VitaError(
            f"An array of {given.dtype} cannot hold the {highest + 1} states of {start.rule}.",
            f"Ein Feld aus {given.dtype} kann die {highest + 1} Zustände von {start.rule} nicht aufnehmen.",
        )
    if kind == "b":
        # A true may be any byte but 0.
        given = given.view(np.uint8) if given.view(np.uint8).max() <= 1 else given.view(np.uint8) != 0
        return np.ascontiguousarray(given).view(np.uint8)
    if kind == "O":
        fits = np.frompyfunc(range(highest + 1).__contains__, 1, 1)(given).astype(bool)
    elif kind == "f":
        fits = (given >= 0) & (given <= highest) & (given == np.floor(given))
    elif given.max() > highest or (kind == "i" and given.min() < 0):
        fits = (given >= 0) & (given <= highest)
    else:
        fits = np.True_
    if not fits.all():
        place = tuple(map(int, np.unravel_index(np.argmin(fits), given.shape)))
        value = str(given[place])[:40]
        raise VitaError(
            f"array{list(place)} is {value}, but the states of {start.rule} are 0 to {highest}.",
            f"array{list(place)} ist {value}, die Zustände von {start.rule} sind aber 0 bis {highest}.",
        )
    return np.ascontiguousarray(given, np.uint8)


def _fill_rows(start: State, source: States, stacks: States, count: int, job: Job) -> None:
    """`_fill` for worlds of a single row, which each generation replaces."""
    rule, grid, width = start.rule, start.grid, source.shape[-1]
    assert isinstance(rule, Elementary)
    if not grid.width and rule.number % 2:
        # The endless row fills up. A ring does the same, if nothing has the time to come round.
        require_memory(len(stacks) * len(source) * (width + count), _HISTORY, job.memory)
        ring = np.empty((*stacks.shape[:-1], width + count), np.uint8)
        start = replace(start, grid=Grid("torus", width + count, 1))
        _fill_rows(start, np.pad(source, ((0, 0), (0, 0), (0, count))), ring, count, job)
        stacks[:] = ring[..., :width]
    elif grid.width >= WIDE_CELLS and grid.plain:
        from vitalife._engines.rows.alone import step_row

        stacks[0] = source
        later, step = (stacks[1:], 1) if len(stacks) > 1 else (stacks, count)
        for index, (row,) in enumerate(source):
            step_row(
                rule.number, row, "ring" if grid.kind == "torus" else "walls", later[:, index, 0], step, job
            )
    else:
        row_grid = replace(grid, height=1) if grid.width else grid
        _fill(replace(start, rule=rule.in_place, grid=row_grid), source, stacks, count, job)


def _fill(start: State, source: States, stacks: States, count: int, job: Job) -> None:
    """`stacks` has room for generation `count` alone, or for all up to it."""
    if len(stacks) == 1:
        step_stack(start, source, stacks[0], count, job)
        return
    stacks[0] = source
    if start.grid.rect:
        for age in range(len(stacks) - 1):
            step_stack(replace(start, generation=age), stacks[age], stacks[age + 1], 1, job)
        return
    # Cells may leave the array's window and come back.
    window = window_of(start, *source.shape[1:])
    for index, cells in enumerate(source):
        first = replace(start, cells=Bitmap.from_states(cells, window.x, window.y))
        for frame, state in zip(stacks[:, index], _run(first, len(stacks), 1, job), strict=True):
            frame[:] = state.cells.states(window)


def history(state: State, generations: object, step: object, region: Rect | None, job: Job) -> States:
    frames, stride = _frames_and_step(generations, step)
    if rect := region or state.grid.rect:
        result = _blank(frames, rect, job)
        for frame, later in zip(result, _run(state, frames, stride, job), strict=True):
            frame[:] = later.live.cells.states(rect)
        return result
    require_memory(frames * _BYTES_PER_STATE, _HISTORY, job.memory, _SMALLER)
    kept = []
    for later in _run(state, frames, stride, job):
        kept.append(later.live.cells)
        if box := kept[-1].bbox:
            rect = box.union(rect)
            require_memory(frames * rect.area, _HISTORY, job.memory, _SMALLER)
    if rect is None:
        return np.zeros((frames, 0, 0), np.uint8)
    result = _blank(frames, rect, job)
    for frame, cells in zip(result, kept, strict=True):
        frame[:] = cells.states(rect)
    return result


def populations(state: State, generations: object, step: object, job: Job) -> NDArray[np.int64]:
    frames, stride = _frames_and_step(generations, step)
    require_memory(frames * 48, _HISTORY, job.memory, _SMALLER)
    counts = [later.live.population for later in _run(state, frames, stride, job)]
    return np.array(counts, np.int64 if max(counts) < 1 << 63 else object)


def state_at(state: State, place: Any) -> int:
    if not isinstance(place, tuple) or len(place) != 2 or any(isinstance(part, slice) for part in place):
        raise refusal(
            place,
            "A cell is world[x, y]; `to_array` and `crop` take a rectangle. Give two numbers",
            "Eine Zelle ist world[x, y]; `to_array` und `crop` nehmen ein Rechteck. Gib zwei Zahlen an",
        )
    x, y = (whole_number(part, arguments.COORDINATE, None) for part in place)
    cell = Rect(x, y, 1, 1)
    if not (room := state.grid.clip(cell)).covers(cell):
        first, last = (room.x, room.y), (room.right - 1, room.bottom - 1)
        raise VitaError(
            f"({x}, {y}) lies outside the grid, which reaches from {first} to {last}.",
            f"({x}, {y}) liegt außerhalb des Gitters, das von {first} bis {last} reicht.",
        )
    return int(state.live.cells.states(cell)[0, 0])


def _frames_and_step(generations: object, step: object) -> tuple[int, int]:
    stride = whole_number(step, Text("The step", "Die Schrittweite"), 1)
    return whole_number(generations, GENERATIONS) // stride + 1, stride


def _blank(frames: int, rect: Rect, job: Job) -> States:
    require_memory(frames * rect.area, _HISTORY, job.memory, _SMALLER)
    return np.zeros((frames, rect.height, rect.width), np.uint8)


def _run(state: State, frames: int, step: int, job: Job) -> Iterator[State]:
    yield state
    run = Run(state, job)
    for _ in range(frames - 1):
        run.advance(step)
        yield run.state
