"""Variables and clauses, many at a time. A literal is a variable's number, negative for its opposite."""

from collections.abc import Sequence
from math import prod

import numpy as np
from numpy.typing import ArrayLike, NDArray

Literals = NDArray[np.int32]

#: Variable 1 is true, so a known cell is a literal like any other.
TRUE, FALSE = 1, -1


def constants(cells: NDArray[np.uint8]) -> Literals:
    return np.where(cells, TRUE, FALSE).astype(np.int32)


class Formula:
    def __init__(self) -> None:
        self.variables = TRUE
        #: The clauses that no solver has taken yet: arrays with one in each row.
        self.blocks: list[Literals] = [np.array([[TRUE]], np.int32)]

    def new(self, *shape: int) -> Literals:
        first, self.variables = self.variables + 1, self.variables + prod(shape)
        return np.arange(first, self.variables + 1, dtype=np.int32).reshape(shape)

    def add(self, *columns: ArrayLike) -> None:
        """A clause for each place in the arrays: at least one of the literals in that place is true."""
        clauses = np.stack(np.broadcast_arrays(*columns), axis=-1).reshape(-1, len(columns))
        clauses = clauses[(clauses != TRUE).all(axis=1)]
        if len(clauses):
            self.blocks.append(clauses.astype(np.int32, copy=False))

    def add_any(self, literals: Literals, when: int = TRUE) -> None:
        """One clause: if `when` is true, so is at least one of the literals."""
        self.blocks.append(np.concatenate([literals[literals != FALSE], [-when]], dtype=np.int32)[None])

    def add_unequal(self, first: Literals, second: Literals) -> None:
        """The two arrays differ somewhere."""
        first, second = first[first != second], second[first != second]
        differs = self.new(len(first))
        self.add(-differs, first, second)
        self.add(-differs, -first, -second)
        self.add_any(differs)

    def count(self, literals: Literals, most: int) -> Sequence[int]:
        """Literals that come true if at least 1, 2, ... `most` of the given ones are, by a totalizer."""
        counts = literals.reshape(-1, 1)
        while len(counts) > 1:
            if len(counts) % 2:
                counts = np.vstack([counts, np.full_like(counts[:1], FALSE)])
            # Column i says "at least i".
            halves = np.pad(counts, ((0, 0), (1, 0)), constant_values=TRUE)
            length = halves.shape[1]
            counts = self.new(len(halves) // 2, min(2 * length - 2, most))
            left, right = np.indices((length, length)).reshape(2, -1)
            wanted = (left + right > 0) & (left + right <= counts.shape[1])
            left, right = left[wanted], right[wanted]
            self.add(-halves[0::2, left], -halves[1::2, right], counts[:, left + right - 1])
        found: list[int] = counts.ravel().tolist()
        return found + [FALSE] * (most - len(found))
