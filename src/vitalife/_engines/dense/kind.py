"""The dense engine's entry in the registry."""

from collections.abc import Hashable

from vitalife._engines.compiled import CompiledKind
from vitalife._engines.field import TYPICAL_MARGIN, capped, field_area, has_memory_for
from vitalife._engines.protocol import Cost, Outlook, StartCost
from vitalife._engines.registry import register
from vitalife._model.state import State
from vitalife._support.job import Job

# Measured for B3/S23 with AVX2. Other rules and machines scale all engines alike.
_SECONDS_PER_CELL, _SECONDS_PER_GENERATION = 1 / 130e9, 1e-7
_SECONDS_PER_FIELD, _GENERATIONS_PER_CONVERSION = 3e-4, 14
_CELLS_PER_THREAD = 2**18
#: Along an infinite side it moves to a new field now and then: a factor, and seconds per generation.
_MOVING_FACTOR, _MOVING_SECONDS = 1.3, 4e-6
#: A side is expected to grow at most threefold.
_MOST_GROWTH = 3
_BYTES_PER_CELL = 0.5


@register
class DenseKind(CompiledKind):
    name, module, engine_class = "dense", "vitalife._engines.dense.engine", "DenseEngine"
    start_cost = StartCost(loading=0.08, rule=0.08)

    def suits_memory(self, state: State, job: Job) -> bool:
        """A finite grid's memory has been checked when its run began."""
        return bool(state.grid.rect) or has_memory_for(field_area(state) * _BYTES_PER_CELL, job)

    def code_key(self, state: State) -> Hashable:
        return state.phases, state.grid.plain

    def cost(self, state: State, outlook: Outlook) -> Cost:
        area, grid = field_area(state), state.grid
        box = None if grid.rect else state.cells.bbox
        for side, extent in ((grid.width, box.width), (grid.height, box.height)) if box else ():
            if not side:
                # Gliders widen the field at half a cell per generation, so on average at a quarter.
                area *= min(1 + outlook.generations / 4 / capped(extent + 2 * TYPICAL_MARGIN), _MOST_GROWTH)
        threads = max(1, min(outlook.threads, area / _CELLS_PER_THREAD))
        per_generation = _SECONDS_PER_GENERATION + area * _SECONDS_PER_CELL / threads
        if not grid.rect:
            per_generation = _MOVING_FACTOR * per_generation + _MOVING_SECONDS
        return Cost(
            per_generation, _SECONDS_PER_FIELD + _GENERATIONS_PER_CONVERSION * area * _SECONDS_PER_CELL
        )
