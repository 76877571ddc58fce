"""What a search asks, and what a run of its soups adds up to."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from vitalife._cells import States
from vitalife._formats.soups import laid_out, parsed_soup, soup_name
from vitalife._model.state import State
from vitalife._rules import Rule
from vitalife._search.digests import digests

SAMPLES = 10
#: How many soups are kept as candidates for the longest life.
CANDIDATES = 40
# Soups that leave no census are counted under these words, like objects.
EXPLODED, UNSETTLED = "exploded", "unsettled"
CODE = re.compile(rf"((x|ov_)[spq]|yl)[0-9][0-9a-z_]*|{EXPLODED}|{UNSETTLED}")


@dataclass(frozen=True)
class Plan:
    """An endless row of soups, numbered from 0."""

    seed: str
    rule: Rule
    symmetry: str

    def name(self, soup: int) -> str:
        return soup_name(f"{self.seed}{soup}", self.symmetry, self.rule)

    def cells(self, soups: NDArray[np.int64]) -> States:
        return laid_out(digests(self.seed, soups), self.symmetry, [self.seed])

    def state(self, soup: int) -> State:
        return parsed_soup(self.name(soup)).resolve()


@dataclass
class Tally:
    """The sum of tallies is the same in any order and grouping, so it does not matter who ran which soups."""

    soups: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    #: For each apgcode, the lowest numbers of the soups that leave it.
    samples: dict[str, list[int]] = field(default_factory=dict)
    #: Pairs of a generation by which a soup had settled and the soup's number, the latest first.
    lasting: list[tuple[int, int]] = field(default_factory=list)

    def count(self, code: str, times: int, soups: Iterable[int]) -> None:
        self.counts[code] += times
        self.samples[code] = sorted({*self.samples.get(code, ()), *soups})[:SAMPLES]

    def rank(self, lasting: Iterable[tuple[int, int]]) -> None:
        self.lasting = longest_first([*self.lasting, *lasting])[:CANDIDATES]

    def __add__(self, other: "Tally") -> "Tally":
        total = Tally(self.soups + other.soups, self.counts.copy(), self.samples.copy(), self.lasting)
        for code, times in other.counts.items():
            total.count(code, times, other.samples[code])
        total.rank(other.lasting)
        return total


def longest_first(lasting: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    return sorted(lasting, key=lambda pair: (-pair[0], pair[1]))
