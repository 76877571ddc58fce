"""What the rules of chance share.

Each state has one successor. A cell turns into it with a probability that depends on how many of its
neighbours are spreading: burning, or sick.
"""

import re
from abc import abstractmethod
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from vitalife._geometry.grid import Grid
from vitalife._rules.chance.draws import DRAWS, draws
from vitalife._rules.protocol import ORIGIN, Place, Rule, States, shifted_view
from vitalife._support.cached import cached_property
from vitalife._support.errors import VitaError, suggestion
from vitalife._support.numbers import Whole, whole_number
from vitalife._support.text import Text, quoted

#: Probabilities are kept as whole billionths, so that no platform rounds them differently.
CERTAIN = 10**9
SEED = Text("The seed of chance", "Der Startwert des Zufalls")
LARGEST_SEED = 2**64 - 1
#: The state that its neighbours catch.
SPREADING = 2

_NUMBER = r"((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,3})?)(%?)"


class Probability(NamedTuple):
    #: Its word in the rule's text.
    key: str
    name: Text
    #: What happens with this probability in one generation.
    meaning: Text
    value: float


Probability.__module__ = "vitalife._pickled"


@dataclass(frozen=True, repr=False)
class ChanceRule(Rule):
    #: One for each of `defaults`.
    billionths: tuple[int, ...]
    seed: int = 0

    runs_in_golly = False
    #: The word that its text starts with.
    keyword: ClassVar[str]
    title: ClassVar[Text]
    defaults: ClassVar[tuple[Probability, ...]]
    #: For each state, the one that it may turn into.
    successors: ClassVar[tuple[int, ...]]

    @classmethod
    def usual(cls) -> Self:
        return cls(tuple(_billionths(default.value, default.name) for default in cls.defaults))

    @abstractmethod
    def chance_of_change(self, state: int, spreading: int) -> Fraction:
        """For a cell with so many spreading neighbours: how likely it is to turn into its successor."""

    @property
    def probabilities(self) -> tuple[Probability, ...]:
        pairs = zip(self.defaults, self.billionths, strict=True)
        return tuple(default._replace(value=share / CERTAIN) for default, share in pairs)

    def with_probability(self, name: str, value: float | str) -> Self:
        """`name` is a key, or a name in either language. The value is rounded to nine decimals."""
        for index, own in enumerate(self.defaults):
            if str(name).lower() in (own.key, own.name.en.lower(), own.name.de.lower()):
                shares = list(self.billionths)
                shares[index] = _billionths(value, own.name)
                return replace(self, billionths=tuple(shares))
        keys = [own.key for own in self.defaults]
        shown, hint, known = quoted(str(name)), suggestion(str(name), keys), ", ".join(keys)
        raise VitaError(
            f"{self.keyword} has no probability {shown.en}, only {known}.{hint.en}",
            f"{self.keyword} hat keine Wahrscheinlichkeit {shown.de}, nur {known}.{hint.de}",
        )

    def with_seed(self, seed: Whole) -> Self:
        return replace(self, seed=whole_number(seed, SEED, 0, LARGEST_SEED))

    @property
    def period(self) -> tuple[int, int, int] | None:  # type: ignore[override]
        """With no probabilities but 0 and 1, nothing is left to chance."""
        return (1, 1, 1) if set(self.billionths) <= {0, CERTAIN} else None

    @property
    def keeps_empty(self) -> bool:
        return not self.chance_of_change(0, 0)

    def phases_on(self, grid: Grid) -> tuple[Rule, ...]:
        if not grid.rect:
            raise VitaError(
                f"{self.keyword} is a rule of chance, so it needs a finite grid, such as torus:100x100.",
                f"{self.keyword} ist eine Zufallsregel und braucht deshalb ein endliches Gitter, etwa "
                "torus:100x100.",
            )
        return (self,)

    def step(self, cells: States, place: Place = ORIGIN) -> States:
        own = cells[..., 1:-1, 1:-1]
        changes = draws(self.seed, place, *own.shape[-2:]) < self._thresholds_of(cells)
        following: States = own + changes * self._differences.take(own)
        return following

    def explain(self, window: States, place: Place = ORIGIN) -> Text:
        state = int(window[1, 1])
        spreading = sum(int(window[1 + dy, 1 + dx]) == SPREADING for dx, dy in self.neighbours)
        chance = self.chance_of_change(state, spreading)
        own, new, source = (self.legend[number].name for number in (state, self.successors[state], SPREADING))
        percent = np.format_float_positional(float(100 * chance), 3, fractional=False, trim="-")
        en = f"Chance of {own.en} → {new.en}: {percent} %."
        de = f"Wahrscheinlichkeit für {own.de} → {new.de}: {percent.replace('.', ',')} %."
        if self.successors[state] == state:
            return Text("An empty cell stays empty.", "Eine leere Zelle bleibt leer.")
        if self.successors[state] == SPREADING:
            en = f"Neighbours in the state '{source.en}': {spreading}. {en}"
            de = f"Nachbarn im Zustand „{source.de}“: {spreading}. {de}"
        if 0 < chance < 1:
            happens = self.step(window, place).item() != state
            en += " This time it happens." if happens else " This time it does not happen."
            de += " Diesmal geschieht es." if happens else " Diesmal geschieht es nicht."
        return Text(en, de)

    def may_change(self, cells: States) -> bool:
        """Whether `step` could change any of these cells, under any seed."""
        return bool(self._thresholds_of(cells).any())

    def _thresholds_of(self, cells: States) -> NDArray[np.uint32]:
        spreading = (cells == SPREADING).view(np.uint8)
        cases = cells[..., 1:-1, 1:-1] * np.uint8(len(self.neighbours) + 1)
        for dx, dy in self.neighbours:
            cases += shifted_view(spreading, dx, dy)
        return self._thresholds.take(cases)

    @cached_property
    def _thresholds(self) -> NDArray[np.uint32]:
        """By state and spreading neighbours: a cell changes if its draw is below this."""
        counts = range(len(self.neighbours) + 1)
        chances = (self.chance_of_change(state, count) for state in range(self.states) for count in counts)
        return np.array([int(chance * DRAWS) for chance in chances], np.uint32)

    @cached_property
    def _differences(self) -> States:
        return np.array([(new - old) % 256 for old, new in enumerate(self.successors)], np.uint8)

    @property
    def _fractions(self) -> tuple[Fraction, ...]:
        return tuple(Fraction(share, CERTAIN) for share in self.billionths)

    def __str__(self) -> str:
        pairs = zip(self.defaults, self.billionths, strict=True)
        settings = (f"{own.key}={_decimal(share)}" for own, share in pairs)
        return ",".join([self.keyword, *settings, f"seed={self.seed}"])


def _decimal(billionths: int) -> str:
    return f"{billionths // CERTAIN}.{billionths % CERTAIN:09}".rstrip("0").rstrip(".")


def _billionths(value: Any, name: Text) -> int:
    """From a number, or a text such as 0.25, 0,25, 25% or 1e-5."""
    match = re.fullmatch(_NUMBER, str(value).strip().lower().replace(",", "."))
    shown = quoted(str(value))
    if not match or (share := Fraction(Decimal(match[1])) / (100 if match[2] else 1)) > 1:
        raise VitaError(
            f"The probability of {name.en} must be a number from 0 to 1, not {shown.en}.",
            f"Die Wahrscheinlichkeit für {name.de} muss eine Zahl von 0 bis 1 sein, nicht {shown.de}.",
        )
    if share and not round(share * CERTAIN):
        raise VitaError(
            f"The probability of {name.en} must be 0 or at least 0.000000001, not {shown.en}.",
            f"Die Wahrscheinlichkeit für {name.de} muss 0 oder mindestens 0,000000001 sein, nicht "
            f"{shown.de}.",
        )
    return round(share * CERTAIN)
