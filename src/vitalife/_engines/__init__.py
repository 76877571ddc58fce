"""The engines, and the choice between them."""

from vitalife._engines.run import Run, evolve

__all__ = ["Run", "evolve"]
