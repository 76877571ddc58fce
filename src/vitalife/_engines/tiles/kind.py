"""The tile engine's entry in the registry."""

from collections.abc import Hashable

from vitalife._engines.compiled import CompiledKind
from vitalife._engines.protocol import Cost, Outlook, StartCost
from vitalife._engines.registry import register
from vitalife._engines.tiles import costs
from vitalife._engines.tiles.limits import tiles_can_run
from vitalife._model.state import State
from vitalife._support.job import Job

#: Sampling a world's activity takes 1.5 ms, and may take a thirtieth of the run.
_SECONDS_WORTH_SAMPLING = 30 * 1.5e-3
#: From so many cells on, a grid must be sparse: have at least so many for each live one.
_HUGE_GRID, _SPARSE_CELLS_PER_LIVE_ONE = 1 << 30, 4096


@register
class TileKind(CompiledKind):
    name, module, engine_class = "tiles", "vitalife._engines.tiles.engine", "TileEngine"
    start_cost = StartCost(loading=0.09, compiling=0.28, rule=0.1)
    skips_resting_cells = True

    def can_run(self, state: State) -> bool:
        return super().can_run(state) and tiles_can_run(state)

    def suits_memory(self, state: State, job: Job) -> bool:
        """Tiles take three times the dense engine's memory, which a huge grid or a tight cap cannot spare."""
        rect = state.grid.rect
        if rect is None or rect.area * state.planes < min(_HUGE_GRID, job.memory or _HUGE_GRID):
            return True
        return state.cells.population <= rect.area // _SPARSE_CELLS_PER_LIVE_ONE

    def cost(self, state: State, outlook: Outlook) -> Cost:
        return costs.on_tiles(state, outlook.rival_seconds > _SECONDS_WORTH_SAMPLING, outlook.threads)

    def code_key(self, state: State) -> Hashable:
        return state.phases, state.generation % len(state.phases), state.grid.kind
