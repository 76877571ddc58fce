"""A profile in words."""

from itertools import starmap

from vitalife._analysis.wording.phrases import cells, series
from vitalife._catalogue.noun import Noun
from vitalife._support.text import Text, number

#: What a gun sends, how many in a period, which way, and at what interval.
Emission = tuple[Noun, int, Text, int | None]

_MOST_STREAMS_NAMED = 6
_KINDS = {
    "still life": Text("A still life", "Ein Stillleben"),
    "oscillator": Text("An oscillator", "Ein Oszillator"),
    "spaceship": Text("A spaceship", "Ein Raumschiff"),
    "gun": Text("A gun", "Eine Kanone"),
}


def headline(kind: str, period: int, speed: Text | None, streams: list[Emission]) -> Text:
    what, amount = _KINDS[kind], number(period)
    if kind == "still life":
        return Text(f"{what.en}.", f"{what.de}.")
    en, de = f"{what.en} of period {amount.en}", f"{what.de} mit Periode {amount.de}"
    if speed:
        return Text(f"{en}, at {speed.en}.", f"{de} und Tempo {speed.de}.")
    if not streams:
        return Text(f"{en}.", f"{de}.")
    named = streams if len(streams) <= _MOST_STREAMS_NAMED else streams[: _MOST_STREAMS_NAMED - 1]
    items = list(starmap(_emission, named))
    if others := sum(count for _, count, *_ in streams[len(named) :]):
        items.append(
            Text(f"{number(others).en} other spaceships", f"{number(others).de} weitere Raumschiffe")
        )
    listed = series(items)
    return Text(f"{en}. In each period it sends {listed.en}.", f"{de}. Ausstoß pro Periode: {listed.de}.")


def _emission(noun: Noun, count: int, way: Text, interval: int | None) -> Text:
    en, de = map("{} {}".format, noun.counted(count), way)
    if count == 1 or interval is None:
        return Text(en, de)
    time = number(interval)
    return Text(f"{en} (one every {time.en} generations)", f"{de} (im Abstand von {time.de} Generationen)")


def figures(
    period: int, mod: int, heat: float, volatility: float, rotor: int, stator: int
) -> list[tuple[Text, Text]]:
    return [
        (Text("Period", "Periode"), number(period)),
        (Text("Mod", "Mod"), number(mod)),
        (Text("Heat", "Hitze"), _decimal(heat)),
        (Text("Volatility", "Volatilität"), _decimal(volatility)),
        (Text("Rotor", "Rotor"), cells(rotor)),
        (Text("Stator", "Stator"), cells(stator)),
    ]


def _decimal(value: float) -> Text:
    english = f"{value:,.2f}".rstrip("0").rstrip(".")
    return Text(english, english.translate(str.maketrans(",.", ".,")))
