"""What every tab gets alike: the catalogue, the galleries, the named rules and their pictures."""

import numpy as np

from vitalife import _catalogue
from vitalife._app import automata, gallery, layers
from vitalife._app.packets import Fields, both, exact
from vitalife._app.palettes import FIRST_KIND
from vitalife._app.thumbnails import picture, picture_of, picture_under_rule
from vitalife._cells import combine
from vitalife._engines import evolve
from vitalife._formats.soups import SYMMETRIES
from vitalife._geometry.grid import Grid
from vitalife._lessons.programs.starter import STARTER
from vitalife._model.algebra import cropped
from vitalife._model.random_fields import random_state
from vitalife._model.state import State
from vitalife._rules.names import NAMED_RULES

_PREVIEW = Grid("torus", 32, 16)
_PREVIEW_FRAMES = 32
#: These are not for placing on another world.
_WHOLE_WORLDS = "automaton"


def contents() -> Fields:
    return {
        "patterns": [_pattern(entry) for entry in _catalogue.entries() if entry.category != _WHOLE_WORLDS],
        "categories": [
            {"key": key, "name": both(name)}
            for key, name in _catalogue.CATEGORIES.items()
            if key != _WHOLE_WORLDS
        ],
        "gallery": [
            {
                "key": key,
                "name": both(piece.name),
                "about": both(piece.about),
                "picture": picture(piece.start.cells)[0],
            }
            for key, piece in gallery.pieces().items()
        ],
        "automata": [
            {
                "key": key,
                "name": both(piece.name),
                "about": both(piece.about),
                "rule": piece.start.rule.full_text,
                "speed": piece.speed,
                "listed": _catalogue.lookup(key) is not None,
                "followed": piece.followed,
                "stage": exact(piece.stage),
            }
            for key, piece in automata.pieces().items()
        ],
        "rules": [{"name": both(named.name), "rule": named.rule} for named in NAMED_RULES],
        "otherRules": [
            {
                "name": both(name),
                "rule": automata.full_text(short),
                "short": short,
                "marks": short in automata.WITH_MARKS,
            }
            for short, name in automata.RULES.items()
        ],
        "symmetries": list(SYMMETRIES),
        "starter": both(STARTER),
    }


def _pattern(entry: _catalogue.Entry) -> Fields:
    return {
        "key": entry.key,
        "name": both(entry.name),
        "about": both(entry.about),
        "aliases": entry.aliases,
        "category": entry.category,
        "credit": ", ".join(str(part) for part in (entry.discoverer, entry.year) if part),
        "rule": entry.rule,
        "picture": picture_under_rule(entry.parsed().resolve()),
    }


def automata_pictures() -> Fields:
    """They show their worlds well under way, which takes a moment. So they are not among the `contents`."""
    return {key: _under_way(piece) for key, piece in automata.pieces().items()}


def _under_way(piece: automata.Automaton) -> Fields:
    state = evolve(piece.start, piece.pictured)
    return picture_under_rule(cropped(state, piece.detail) if piece.detail else state)


def previews() -> Fields:
    """A few generations of each of the six starts."""
    ships = State(gallery.heading_east("lwss", -8, 3), grid=_PREVIEW)
    for x, y in ((-3, -5), (5, -1), (11, -5)):
        ships = ships.after(0, combine(ships.cells, gallery.heading_east("glider", x, y), "or"))
    pulsar = _catalogue.lookup("pulsar")
    assert pulsar is not None
    starts = {
        "low": random_state(_PREVIEW, 0.14, 5),
        "high": random_state(_PREVIEW, 0.6, 1),
        "graphic": evolve(random_state(_PREVIEW, 0.4, 5), 72),
        "colours": evolve(random_state(_PREVIEW, 0.4, 3, colours=2), 3),
        "gliders": ships,
        "examples": pulsar.parsed().resolve(grid=_PREVIEW),
    }
    return {key: _film(state, key == "graphic") for key, state in starts.items()}


def _film(state: State, by_kind: bool) -> list[Fields]:
    rect, frames = _PREVIEW.rect, []
    assert rect is not None
    for _ in range(_PREVIEW_FRAMES):
        digits = state.cells.states(rect)
        if by_kind:
            digits = digits * (layers.kinds(state, rect) + np.uint8(FIRST_KIND))
        frames.append(picture_of(digits))
        state = evolve(state, 1)
    return frames
