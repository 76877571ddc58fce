"""The row engine's entry in the registry."""

from vitalife._cells import Bitmap
from vitalife._engines.codegen.backend import has_backend
from vitalife._engines.protocol import Engine, EngineKind, StartCost
from vitalife._engines.registry import register
from vitalife._engines.rows import WIDE_CELLS
from vitalife._model.state import State
from vitalife._support.job import Job


@register
class RowKind(EngineKind):
    name = "rows"
    #: Of its kernel, without which it runs too.
    start_cost = StartCost(loading=0.08, rule=0.02)

    def can_run(self, state: State) -> bool:
        return state.rule.one_dimensional and state.grid.plain

    def is_only_choice(self, state: State) -> bool:
        """Scattered cells, and narrow starts on the infinite grid, are left to tiles and HashLife."""
        if not self.can_run(state):
            return False
        cells, is_bounded = state.cells, state.grid.kind != "infinite"
        return not state.rule.is_local or (
            isinstance(cells, Bitmap) and (is_bounded or cells.width >= WIDE_CELLS)
        )

    def load_code(self, state: State, job: Job) -> None:
        from vitalife._engines.rows.kernel import kernel_for
        from vitalife._rules.elementary import Elementary

        if has_backend() and isinstance(state.rule, Elementary):
            kernel_for(state.rule.number)

    def start(self, state: State, job: Job) -> Engine:
        from vitalife._engines.rows.engine import RowEngine

        return RowEngine(state, job)
