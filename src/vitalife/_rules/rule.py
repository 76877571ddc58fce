"""A rule as a table: for each of the 512 ways to fill a 3x3 window, whether its centre lives next."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

Neighbourhood = Literal["moore", "von-neumann", "hexagonal"]

# A window is nine bits in reading order, the north-west cell highest.
WINDOWS = 512
FULL = WINDOWS - 1
CENTRE = 0b000_010_000
NEIGHBOURS: dict[Neighbourhood, int] = {
    "moore": 0b111_101_111,
    "von-neumann": 0b010_101_010,
    "hexagonal": 0b110_101_011,
}


def tabulate(lives: Callable[[int], object]) -> int:
    return sum(1 << window for window in range(WINDOWS) if lives(window))


@dataclass(frozen=True)
class Rule:
    table: int
    neighbourhood: Neighbourhood = "moore"
    #: Above 2 the rule is of the Generations family: only state 1 counts as a neighbour, and a cell that
    #: does not survive passes through the states 2, 3, ... before it is empty and can be born again.
    states: int = 2

    @classmethod
    def totalistic(
        cls,
        birth: Collection[int],
        survival: Collection[int],
        neighbourhood: Neighbourhood = "moore",
        states: int = 2,
    ) -> "Rule":
        mask = NEIGHBOURS[neighbourhood]
        table = tabulate(
            lambda window: (window & mask).bit_count() in (survival if window & CENTRE else birth)
        )
        return cls(table, neighbourhood, states)

    def lives(self, window: int) -> bool:
        return bool(self.table >> window & 1)

    @cached_property
    def counts(self) -> tuple[frozenset[int], frozenset[int]] | None:
        """The neighbour counts for birth and survival, or None if more than the count matters."""
        mask = NEIGHBOURS[self.neighbourhood]
        living = [window for window in range(WINDOWS) if self.lives(window)]
        birth = frozenset((window & mask).bit_count() for window in living if not window & CENTRE)
        survival = frozenset((window & mask).bit_count() for window in living if window & CENTRE)
        same = Rule.totalistic(birth, survival, self.neighbourhood).table == self.table
        return (birth, survival) if same else None

    @property
    def b0(self) -> bool:
        """Whether cells are born out of nothing."""
        return self.lives(0)

    @cached_property
    def against_background(self) -> tuple["Rule", ...]:
        """Rules without B0 for the cells that differ from an infinite background, to be used in turn.

        As in Golly, a background that would stay alive is alive from the start, and one that flashes
        is alive in the odd generations.
        """
        if not self.b0:
            return (self,)
        if self.lives(FULL):
            return (replace(self, table=tabulate(lambda window: not self.lives(window ^ FULL))),)
        return (
            replace(self, table=tabulate(lambda window: not self.lives(window))),
            replace(self, table=tabulate(lambda window: self.lives(window ^ FULL))),
        )

    def __str__(self) -> str:
        from vitalife._rules.printing import canonical

        return canonical(self)

    def __repr__(self) -> str:
        return f"Rule({str(self)!r})"


LIFE = Rule.totalistic({3}, {2, 3})
