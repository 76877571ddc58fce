"""Which runs a sweep has. A run depends on its own setting and seed alone, never on the other runs."""

import hashlib
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from vitalife._geometry.grid import Grid
from vitalife._geometry.grid_text import parse_grid
from vitalife._model.random_fields import random_state
from vitalife._model.state import State
from vitalife._rules import Rule, RuleSetting
from vitalife._rules.chance.rule import ChanceRule
from vitalife._support.errors import VitaError
from vitalife._support.text import Text, number, quoted

DEFAULT_GRID = Grid("torus", 40, 40)
DEFAULT_DENSITIES, DEFAULT_DENSITY = "0.1:0.9:0.1", "0.5"
MOST_RUNS = 1_000_000

_MOST_VALUES = 1001
_LONGEST_SEED = 100
_SHARE = r"((?:[0-9]{1,20}[.,]?[0-9]{0,20}|[.,][0-9]{1,20})(?:e-?[0-9]{1,2})?)(%?)"


class Setting(NamedTuple):
    density: float
    #: Of the probability that is varied, if any.
    probability: float | None = None


class Trial(NamedTuple):
    setting: Setting
    #: Counted from 1.
    repeat: int
    #: With this seed, the app and `vita run --random` fill the same field.
    seed: str


@dataclass(frozen=True)
class Plan:
    rule: Rule
    grid: Grid
    settings: tuple[Setting, ...]
    repeats: int
    seed: str
    generations: int
    #: The key of the probability that is varied.
    varied: str | None = None

    @property
    def cells(self) -> int:
        return self.grid.width * self.grid.height

    @property
    def trials(self) -> list[Trial]:
        repeats = range(1, self.repeats + 1)
        return [Trial(setting, n, f"{self.seed}-{n}") for setting in self.settings for n in repeats]

    @property
    def varied_name(self) -> Text | None:
        probabilities = self.rule.probabilities if isinstance(self.rule, ChanceRule) else ()
        return next((each.name for each in probabilities if each.key == self.varied), None)

    def rule_of(self, trial: Trial) -> Rule:
        """Each repeat has a chance of its own. How that follows from the seeds must never change."""
        rule = self.rule
        if not isinstance(rule, ChanceRule):
            return rule
        if self.varied and trial.setting.probability is not None:
            rule = rule.with_probability(self.varied, trial.setting.probability)
        digest = hashlib.sha256(f"{trial.seed}/{rule.seed}".encode()).digest()
        return rule.with_seed(int.from_bytes(digest[:4]))

    def start_of(self, trial: Trial) -> State:
        return random_state(self.grid, trial.setting.density, trial.seed, rule=self.rule_of(trial))


def planned(
    rule: RuleSetting,
    grid: str | None,
    densities: str | None,
    vary: str | None,
    repeats: int,
    seed: str,
    generations: int,
    most_runs: int = MOST_RUNS,
) -> Plan:
    """From the texts that a user gave. `vary` is like "spread=0:1:0.1"."""
    chosen = (
        parse_grid(grid, (DEFAULT_GRID.width, DEFAULT_GRID.height)) if grid else rule.grid or DEFAULT_GRID
    )
    if not chosen.rect:
        raise VitaError(
            f"A density needs a finite grid, such as {DEFAULT_GRID}.",
            f"Für eine Dichte braucht es ein endliches Gitter, etwa {DEFAULT_GRID}.",
        )
    if not (0 < len(seed) <= _LONGEST_SEED and seed.isprintable()):
        raise VitaError(
            f"The seed must be a number or a word of at most {_LONGEST_SEED} characters.",
            f"Der Startwert muss eine Zahl oder ein Wort mit höchstens {_LONGEST_SEED} Zeichen sein.",
        )
    varied, probabilities = (None, [None]) if vary is None else _variation(rule.running, vary)
    usual = DEFAULT_DENSITY if varied else DEFAULT_DENSITIES
    shares = _shares(usual if densities is None else densities, Text("Densities", "Dichten"))
    if (runs := len(shares) * len(probabilities) * repeats) > most_runs:
        asked, most = number(runs), number(most_runs)
        raise VitaError(
            f"That makes {asked.en} runs, but the limit is {most.en}. Take larger steps or fewer repeats.",
            f"Das ergibt {asked.de} Läufe, die Grenze liegt aber bei {most.de}. Nimm größere Schritte oder "
            "weniger Wiederholungen.",
        )
    settings = tuple(Setting(density, probability) for density in shares for probability in probabilities)
    return Plan(rule.running, chosen, settings, repeats, seed, generations, varied)


def _variation(rule: Rule, text: str) -> tuple[str, list[float]]:
    if not isinstance(rule, ChanceRule):
        raise VitaError(
            f"{rule} has no probability to vary. Rules of chance do, such as ForestFire and Epidemic.",
            f"{rule} hat keine Wahrscheinlichkeit, die sich variieren ließe. Das geht mit Zufallsregeln wie "
            "Waldbrand und Epidemie.",
        )
    name, _, values = (part.strip() for part in text.partition("="))
    # The rule knows the spellings of its probabilities: the one that the name sets is the one meant.
    never, always = (rule.with_probability(name, value).probabilities for value in (0, 1))
    key = next(one.key for one, other in zip(never, always, strict=True) if one != other)
    return key, _shares(values or "0:1:0.1", Text("Probabilities", "Wahrscheinlichkeiten"))


def _shares(text: str, what: Text) -> list[float]:
    """From FROM:TO:STEP or one value. Fractions keep 0.1 + 0.2 at 0.3, so no last value is lost."""
    matches = [re.fullmatch(_SHARE, part) for part in "".join(text.lower().split()).split(":")]
    parts = [Fraction(match[1].replace(",", ".")) / (100 if match[2] else 1) for match in matches if match]
    first, last, step = parts if len(parts) == 3 else [*(parts[:1] or [Fraction(0)]) * 2, Fraction(1)]
    if len(parts) != len(matches) or len(parts) not in (1, 3):
        why = Text(
            "Write FROM:TO:STEP, as in 0.1:0.9:0.1, or one value.",
            "Schreibe VON:BIS:SCHRITT wie in 0,1:0,9:0,1 oder einen einzelnen Wert.",
        )
    elif max(first, last) > 1:
        why = Text(
            "They must lie between 0 and 1, which is 100%.",
            "Sie müssen zwischen 0 und 1 liegen, also höchstens bei 100 %.",
        )
    elif first > last:
        why = Text(
            "The first must not be above the last.", "Der erste Wert darf nicht über dem letzten liegen."
        )
    elif not step:
        why = Text("The step must be above 0.", "Der Schritt muss größer als 0 sein.")
    elif (count := (last - first) // step + 1) > _MOST_VALUES:
        most = number(_MOST_VALUES)
        why = Text(f"There can be at most {most.en}.", f"Es dürfen höchstens {most.de} sein.")
    else:
        return [float(first + index * step) for index in range(count)]
    shown = quoted(text)
    raise VitaError(f"{what.en} {shown.en}: {why.en}", f"{what.de} {shown.de}: {why.de}")
