"""The profile of an oscillator, a spaceship or a gun, as plain data."""

from dataclasses import dataclass, field
from typing import Any, Literal

from vitalife._analysis.objects.unwrap_grid import Shift
from vitalife._analysis.wording import profile_sentences
from vitalife._analysis.wording.phrases import compass_point
from vitalife._catalogue.noun import Noun
from vitalife._cells import Points
from vitalife._geometry.rect import Rect
from vitalife._support.text import Text

ProfileKind = Literal["still life", "oscillator", "spaceship", "gun"]


@dataclass(frozen=True, repr=False)
class Stream:
    """The spaceships of one kind that a gun sends in one direction: `count` in each of its periods."""

    __module__ = "vitalife"

    count: int
    #: The generations from one to the next, if they follow each other evenly in one lane.
    interval: int | None
    #: None under a rule whose objects have no codes.
    apgcode: str | None
    #: The spaceship's own period, and how far it moves in that.
    period: int
    shift: Shift
    _names: Text | None
    _speeds: Text
    _directions: Text
    _noun: Noun

    @property
    def name(self) -> str | None:
        return self._names and str(self._names)

    @property
    def speed(self) -> str:
        """Such as `c/4 diagonal`."""
        return str(self._speeds)

    @property
    def direction(self) -> str:
        """A point of the compass, such as `SE`. North is up."""
        return compass_point(self.shift)

    def to_json(self) -> dict[str, Any]:
        return {
            "apgcode": self.apgcode,
            "name": self._names and self._names.en,
            "count": self.count,
            "interval": self.interval,
            "direction": self.direction,
            "speed": self._speeds.en,
            "period": self.period,
            "shift": list(self.shift),
        }

    def __repr__(self) -> str:
        return f"<{self.count} x {self._noun.one} to {self.direction}>"


@dataclass(frozen=True, repr=False)
class Profile:
    """The figures of an oscillator, a spaceship or a gun. `str()` tells them."""

    __module__ = "vitalife"

    kind: ProfileKind
    period: int
    #: After so many generations it is back for the first time, if turns and mirror images count.
    mod: int
    #: How many cells change from one generation to the next, on average.
    heat: float
    #: The rotor's share of all cells that are ever alive.
    volatility: float
    #: The cells that change, and those that are always alive, as n x 2 arrays of x, y.
    rotor: Points = field(compare=False)
    stator: Points = field(compare=False)
    #: The rectangle around both.
    bbox: Rect
    #: The first generation from which it repeats.
    since: int
    #: How far a spaceship moves in one period.
    shift: Shift = (0, 0)
    #: What a gun emits.
    output: tuple[Stream, ...] = ()
    _speeds: Text | None = None

    @property
    def speed(self) -> str | None:
        """Of a spaceship, such as `c/4 diagonal`."""
        return self._speeds and str(self._speeds)

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "period": self.period,
            "mod": self.mod,
            "heat": self.heat,
            "volatility": self.volatility,
            "rotor": len(self.rotor),
            "stator": len(self.stator),
            "bbox": list(self.bbox),
            "since": self.since,
            "shift": list(self.shift),
            "speed": self._speeds and self._speeds.en,
            "output": [stream.to_json() for stream in self.output],
        }

    def __repr__(self) -> str:
        figures = (
            f"period {self.period}, mod {self.mod}, heat {self.heat:.4g}, volatility {self.volatility:.2f}"
        )
        return f"<Profile of {self.kind}: {figures}{''.join(f', {stream!r}' for stream in self.output)}>"

    def _repr_html_(self) -> str:
        from vitalife._analysis.notebook import table

        names, values = zip(*figures(self), strict=True)
        return table(names, [values], [headline(self)])

    def __str__(self) -> str:
        return "\n".join([str(headline(self)), *(f"{name}: {value}" for name, value in figures(self))])


def headline(profile: Profile) -> Text:
    """Such as "A gun of period 30. In each period it sends a glider to the lower right.\""""
    streams = [(one._noun, one.count, one._directions, one.interval) for one in profile.output]
    return profile_sentences.headline(profile.kind, profile.period, profile._speeds, streams)


def figures(profile: Profile) -> list[tuple[Text, Text]]:
    """Each figure's name and value."""
    sizes = len(profile.rotor), len(profile.stator)
    return profile_sentences.figures(profile.period, profile.mod, profile.heat, profile.volatility, *sizes)
