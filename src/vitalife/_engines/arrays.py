"""The engine that runs every rule on every grid: one byte per cell, stepped by the rule itself with NumPy."""

from time import perf_counter

import numpy as np

from vitalife._cells import EMPTY, Bitmap, Cells, combine
from vitalife._engines.field import capped, field_area, has_memory_for
from vitalife._engines.protocol import Cost, EngineKind, Outlook
from vitalife._engines.registry import register
from vitalife._geometry.grid import Grid, GridKind
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._rules.protocol import Place
from vitalife._support.errors import VitaError
from vitalife._support.job import Job
from vitalife._support.memory import require_memory
from vitalife._support.text import Text

#: Cells that a rule steps at once, so that its temporary arrays stay in the processor's cache.
_BAND_CELLS = 1 << 16
#: Along an infinite side, how far cells may spread before their fields are laid out anew.
_SPREAD_PER_ROUND = 16
#: A field along an infinite side is halved if it has more cells than this, or more than a band and few alive.
_LARGEST_FIELD = 1 << 22
_MOST_CELLS_PER_LIVE_ONE = 256
#: This generation, the next, and the copy that leaves the engine.
_BYTES_PER_CELL = 3
# Measured for Life. Along an infinite side, each group of cells has a field that is laid out in every round.
_SECONDS_PER_CELL, _SECONDS_PER_FIELD, _SECONDS_PER_LAYOUT = 2e-9, 4e-5, 6e-4


@register
class ArrayKind(EngineKind):
    name = "arrays"

    def can_run(self, state: State) -> bool:
        return state.rule.is_local

    def suits_memory(self, state: State, job: Job) -> bool:
        return not state.grid.rect or has_memory_for(_BYTES_PER_CELL * state.grid.rect.area, job)

    def cost(self, state: State, outlook: Outlook) -> Cost:
        area, per_field = field_area(state) / state.planes, _SECONDS_PER_FIELD * state.rule.step_effort
        if not state.grid.rect:
            per_field += _SECONDS_PER_LAYOUT * state.rule.reach / _SPREAD_PER_ROUND
            # Empty space is left out. This fits guns and methuselahs, whose gliders leave in lines.
            population = capped(state.cells.population)
            area = min(area, _BAND_CELLS * (1 + population**0.5 / 2) + _MOST_CELLS_PER_LIVE_ONE * population)
        cells = area * _SECONDS_PER_CELL * state.rule.step_effort
        return Cost(cells + per_field * (1 + area / _BAND_CELLS), _SECONDS_PER_LAYOUT + cells)

    def start(self, state: State, job: Job) -> "ArrayEngine":
        return ArrayEngine(state, job)


class ArrayEngine:
    def __init__(self, state: State, job: Job) -> None:
        self._state, self._memory = state, job.memory
        #: A finite grid stays in one field. Other worlds get new fields as they grow.
        self._field = _Field(state, state.grid.rect, job.memory) if state.grid.rect else None

    def advance(self, generations: int, seconds: float) -> int:
        deadline, done = perf_counter() + seconds, 0
        while done < generations:
            if self._field:
                self._field.step()
                done += 1
            elif self._state.cells.bbox is None:
                return generations
            else:
                count = min(generations - done, max(1, _SPREAD_PER_ROUND // self._state.rule.reach))
                try:
                    self._state = self._state.after(count, _spread(self._state, count, self._memory))
                except VitaError:
                    if not done:
                        raise
                    break
                done += count
            if perf_counter() >= deadline:
                break
        return done

    def cells(self) -> Cells:
        return self._field.cells() if self._field else self._state.cells


class _Field:
    """A rectangle of cells inside a ring, which is filled from the grid's seams before every generation."""

    def __init__(self, state: State, rect: Rect, memory: int | None) -> None:
        self._rect, self._phases, self._generation = rect, state.phases, state.generation
        self._reach = reach = state.rule.reach
        ringed, size = rect.grown(reach), f"{rect.width}x{rect.height}"
        require_memory(
            _BYTES_PER_CELL * ringed.area, Text(f"A field of {size}", f"Ein Feld von {size}"), memory
        )
        self._now, self._next = (np.zeros((ringed.height, ringed.width), np.uint8) for _ in range(2))
        self._now[reach:-reach, reach:-reach] = state.cells.states(rect)
        # A tube's field is joined along its infinite side too. That spoils only cells that are thrown away.
        kind: GridKind = "torus" if state.grid.kind == "torus" else "box"
        grid = state.grid if state.grid.rect else Grid(kind, rect.width, rect.height)
        self._outside, self._inside = (
            (xy[:, 1] + reach) * ringed.width + xy[:, 0] + reach for xy in grid.seams(reach)
        )

    def step(self) -> None:
        rect, reach, now = self._rect, self._reach, self._now
        rule = self._phases[self._generation % len(self._phases)]
        now.put(self._outside, now.take(self._inside))
        inner, rows = self._next[reach:-reach, reach:-reach], max(8 * reach, _BAND_CELLS // rect.width)
        for top in range(0, rect.height, rows):
            place = Place(rect.x, rect.y + top, self._generation)
            inner[top : top + rows] = rule.step(now[top : top + rows + 2 * reach], place)
        self._now, self._next = self._next, now
        self._generation += 1

    def cells(self) -> Cells:
        reach = self._reach
        return Bitmap.from_states(self._now[reach:-reach, reach:-reach], self._rect.x, self._rect.y)


def _spread(state: State, generations: int, memory: int | None, wanted: Rect | None = None) -> Cells:
    """The later cells within `wanted`, on a grid with an infinite side. Empty space costs nothing."""
    grid, margin = state.grid, generations * state.rule.reach
    causes = state.cells if wanted is None else state.cells.cropped(grid.clip(wanted.grown(margin)))
    reached = causes.bbox and grid.clip(causes.bbox.grown(margin))
    rect = reached and reached.overlap(wanted or reached)
    if rect is None:
        return EMPTY
    state = state.after(0, causes)
    # Only an infinite side can be cut.
    width, height = 0 if grid.width else rect.width, 0 if grid.height else rect.height
    worthwhile = min(_LARGEST_FIELD, max(_BAND_CELLS, _MOST_CELLS_PER_LIVE_ONE * causes.population))
    if rect.area > worthwhile and max(width, height) > 8 * margin:
        first, second = (_spread(state, generations, memory, half) for half in rect.halves(width >= height))
        return combine(first, second, "or")
    field = _Field(state, rect if wanted is None else grid.clip(rect.grown(margin)), memory)
    for _ in range(generations):
        field.step()
    return field.cells().cropped(rect)
