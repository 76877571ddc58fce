"""A line of search is a generator that yields requests for its solver, and gets the replies.

Every request is short, so lines can take turns, and the clock and the stop flag are looked at in between.
"""

from collections.abc import Generator, Iterator, Sequence
from math import inf
from random import Random
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from vitalife._solver.cadical import Reply, Request
from vitalife._solver.formula import Formula, Literals
from vitalife._support.system import IN_BROWSER

_Result = TypeVar("_Result")
Solving = Generator[Request, Reply, _Result]
#: Returns True if the search is over, and False if only this line is.
SearchLine = Solving[bool]

_LITERALS_PER_REQUEST = 200_000
#: In one request. Each makes the solver restart, but in a browser nothing else happens during one.
_FIRST_CONFLICTS, _MOST_CONFLICTS = 250, 500 if IN_BROWSER else 4000
# Staying in the mode for satisfiable problems and leaving the clauses as they are is several times as fast on
# predecessors. Trying "dead" first gives fewer cells. Lucky guesses would be tried again at every request.
_OPTIONS = {"stabilizeonly": 1, "inprocessing": 0, "phase": 0, "lucky": 0}


class Solver:
    """A line's view of its solver. `values` knows only the variables that `formula` has at the start."""

    def __init__(self, formula: Formula, seed: int) -> None:
        self.formula = formula
        #: The propagations so far: a measure of time that is the same on every machine.
        self.work = 0
        self._options: dict[str, int] | None = _OPTIONS | {"seed": seed}
        self._shuffler = Random(seed)
        self._conflicts, self._wanted = _FIRST_CONFLICTS, formula.variables
        self._values = np.zeros(0, np.bool_)

    def solve(self, assumptions: Sequence[int] = (), conflicts: float = inf) -> Solving[bool | None]:
        """Whether there is a solution; None if that is still open after so many conflicts."""
        yield from self.hand_over()
        while True:
            now = int(min(conflicts, self._conflicts))
            status = yield from self._ask([], list(assumptions), now)
            conflicts -= now
            if status is not None or not conflicts:
                return status
            self._conflicts = min(2 * self._conflicts, _MOST_CONFLICTS)

    def hand_over(self) -> Solving[None]:
        """Give the solver the formula's new clauses."""
        blocks, size = [], 0
        for block in self._new_clauses():
            blocks.append((block.shape[1], block.tobytes()))
            size += block.size
            if size > _LITERALS_PER_REQUEST:
                yield from self._ask(blocks, [], 0)
                blocks, size = [], 0
        if blocks:
            yield from self._ask(blocks, [], 0)

    def values(self, literals: Literals) -> NDArray[np.uint8]:
        """In the latest solution."""
        values: NDArray[np.uint8] = (self._values[abs(literals) - 1] == (literals > 0)).view(np.uint8)
        return values

    def _new_clauses(self) -> Iterator[Literals]:
        """Their literals come in an order that depends on the seed, which sends each solver its own way."""
        blocks, self.formula.blocks = self.formula.blocks, []
        for block in blocks:
            length = block.shape[1]
            rows, order = (
                max(_LITERALS_PER_REQUEST // length, 1),
                self._shuffler.sample(range(length), length),
            )
            for start in range(0, len(block), rows):
                yield block[start : start + rows, order]

    def _ask(
        self, blocks: list[tuple[int, bytes]], assumed: list[int], conflicts: int
    ) -> Solving[bool | None]:
        options, self._options = self._options, None
        status, values, self.work = yield options, blocks, assumed, conflicts, self._wanted
        if status:
            self._values = np.frombuffer(values, np.bool_)
        return status
