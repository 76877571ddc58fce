"""How a world ends, as plain data."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

ObjectKind = Literal["still", "blinking", "oscillating", "moving"]
OutcomeKind = Literal["extinct", "still", "blinking", "oscillating", "moving", "settled", "undecided"]
Shift = tuple[int, int]


class Growth(NamedTuple):
    """A population still rising at the limit: if regularly, by `cells` every `period` generations."""

    period: int | None = None
    cells: int | None = None


@dataclass(frozen=True, repr=False)
class Outcome:
    """How a world ends. `str()` tells it in a sentence."""

    __module__ = "vitalife"

    kind: OutcomeKind
    #: The first generation of the final state or cycle.
    since: int | None = None
    #: The smallest period of a cycle.
    period: int | None = None
    #: How far a moving pattern gets in one period.
    shift: Shift | None = None
    #: Set if an undecided world keeps growing, as guns and puffers do. This is observed, not proven.
    growth: Growth | None = None
    #: For how many generations an undecided world was followed.
    limit: int | None = field(default=None, compare=False)

    def to_json(self) -> dict[str, Any]:
        fields = {
            "kind": self.kind,
            "since": self.since,
            "period": self.period,
            "shift": self.shift and list(self.shift),
            "growth": self.growth and self.growth._asdict(),
        }
        return {name: value for name, value in fields.items() if value is not None}

    def __repr__(self) -> str:
        return f"Outcome({', '.join(f'{name}={getattr(self, name)!r}' for name in self.to_json())})"

    def __str__(self) -> str:
        from vitalife._analysis.sentences import describe

        return str(describe(self))


def periodic_kind(period: int, moves: bool) -> ObjectKind:
    return "moving" if moves else "still" if period == 1 else "blinking" if period == 2 else "oscillating"
