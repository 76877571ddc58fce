"""The dense engine: every cell in every generation, as fast as the vector units go."""

from vitalife._engines.dense.engine import DenseEngine

__all__ = ["DenseEngine"]
