"""Jumping over the repeats of a world that has come back to an earlier state."""

from vitalife._cells import Cells, same
from vitalife._engines.protocol import Engine

# Divisible by the common periods, so that they show at the first comparison; even, for the rule's phases.
_STRIDE = 840
_WORTH_LOOKING = 16 * _STRIDE


class CycleJumper:
    """Wraps an engine. On long runs it compares the cells at every stride with a saved state (Brent's method)."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._saved: Cells | None = None
        self._since_saved, self._patience = 0, _STRIDE
        #: A multiple of the period, once the world is known to be in its cycle.
        self._cycle = 0

    def cells(self) -> Cells:
        return self._engine.cells()

    def advance(self, generations: int, seconds: float) -> int:
        if self._cycle:
            rest = generations % self._cycle
            return generations - rest + (self._engine.advance(rest, seconds) if rest else 0)
        if generations < _WORTH_LOOKING:
            self._saved = None
            return self._engine.advance(generations, seconds)
        if self._saved is None:
            self._saved, self._since_saved = self.cells(), 0
        done = self._engine.advance(_STRIDE - self._since_saved % _STRIDE, seconds)
        self._since_saved += done
        if done and self._since_saved % _STRIDE == 0:
            self._compare()
        return done

    def _compare(self) -> None:
        cells = self.cells()
        if self._saved is not None and same(cells, self._saved):
            self._cycle, self._saved = self._since_saved, None
        elif self._since_saved >= self._patience:
            self._saved, self._since_saved, self._patience = cells, 0, 2 * self._patience
