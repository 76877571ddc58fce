"""The arguments of `find` and `substitute`, checked and passed on."""

from collections.abc import Iterable
from numbers import Integral

from vitalife._analysis.matching import matches, substitution
from vitalife._analysis.matching.forms import LONGEST_PERIOD
from vitalife._analysis.matching.matches import Match, Matches
from vitalife._io.sources import named
from vitalife._model.state import State
from vitalife._support.numbers import whole_number
from vitalife._support.text import Text
from vitalife._world.arguments import USUAL_JOB, refusal, switch

_PHASES = Text("The number of phases", "Die Zahl der Phasen")


def find(state: State, pattern: object, orientations: object, phases: object, isolated: object) -> Matches:
    if isinstance(phases, Integral) and not isinstance(phases, bool):
        count = whole_number(phases, _PHASES, 1, LONGEST_PERIOD)
    else:
        count = switch("phases", phases)
    turned, alone = switch("orientations", orientations), switch("isolated", isolated)
    return matches.find(state.live, _pattern(pattern, state), turned, count, alone, USUAL_JOB)


def substitute(state: State, old: object, new: object) -> State:
    found: Iterable[Match]
    if isinstance(old, Matches):
        found = old
    elif isinstance(old, str) or not isinstance(old, Match | Iterable):
        found = matches.find(state.live, _pattern(old, state), job=USUAL_JOB)
    else:
        found = [old] if isinstance(old, Match) else list(old)
        for match in found:
            if not isinstance(match, Match):
                raise refusal(match, "Give matches as `find` returns them", "Gib Treffer von `find` an")
    return substitution.substituted(state, found, None if new is None else _pattern(new, state))


def _pattern(given: object, world: State) -> State:
    if isinstance(given, str):
        if given.rstrip().endswith("!") or "\n" in given:
            from vitalife._formats import read_text

            return read_text(given).resolve().live
        return named(given, world.rule).resolve().live
    if not isinstance(state := getattr(given, "_state", None), State):
        raise refusal(
            given,
            "A pattern is a world, a name such as 'glider', or RLE",
            "Ein Muster ist eine Welt, ein Name wie „Gleiter“ oder RLE",
        )
    return state.live
