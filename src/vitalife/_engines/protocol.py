"""What every engine does."""

from typing import Protocol

from vitalife._cells import Cells


class Engine(Protocol):
    """Built from a `State` and a `Job`, and used by one thread at a time."""

    def advance(self, generations: int, seconds: float) -> int:
        """Go up to `generations` on, come back after about `seconds`, and return how many were done.

        That may be 0. Work towards the goal is kept, so asking again for the rest always gets there.
        A call raises only if it did none; otherwise it returns, and the next call meets the trouble again.
        """

    def cells(self) -> Cells:
        """The cells after the generations done so far, in a container that the engine never touches again."""
