"""A world as the text that links and the browser's storage hold. `docs/app-data.md` describes both forms."""

import base64
import binascii
from dataclasses import replace

import numpy as np

from vitalife import _formats
from vitalife._app.editing.extras import Extras, RandomField
from vitalife._app.packets import Command, Fields
from vitalife._app.thumbnails import telling_picture
from vitalife._cells import EMPTY, Cells
from vitalife._model import algebra
from vitalife._model.state import State
from vitalife._rules.lookup.search import built_in_first
from vitalife._support.errors import VitaError
from vitalife._support.job import Job

_MOST_BYTES_IN_A_LINK = 1 << 19
_BYTES_PER_LONE_CELL = 4
_RULE_CHARACTERS_PER_BYTE = 4
# Not a letter of base64.
_SEPARATOR = "."


def stored_size(state: State, extras: Extras) -> int:
    """About how many bytes of cells have to be packed."""
    cut_off = cell_bytes(extras.cut_off.cells) if extras.cut_off else 0
    return _rule_bytes(state) + (0 if extras.random else cell_bytes(state.cells) + cut_off)


def _rule_bytes(state: State) -> int:
    return len(state.rule.text_for_vita or "") // _RULE_CHARACTERS_PER_BYTE


def cell_bytes(cells: Cells) -> int:
    return min(cells.nbytes, _BYTES_PER_LONE_CELL * cells.population)


def for_link(state: State, job: Job) -> Fields:
    if cell_bytes(state.cells) + _rule_bytes(state) > _MOST_BYTES_IN_A_LINK:
        raise VitaError(
            "This world is too large for a link. Save it as a file.",
            "Diese Welt ist zu groß für einen Link. Speichere sie als Datei.",
        )
    return {"world": _text(state, job), "colours": state.colours, "poster": _poster(state.cells)}


def for_storage(state: State, extras: Extras, job: Job) -> Fields:
    """A random field is stored as its seed, so it may have any size."""
    random = extras.random
    parts = [replace(state, cells=EMPTY) if random else state, *filter(None, [extras.cut_off])]
    return {
        "world": _SEPARATOR.join(_text(part, job) for part in parts),
        "colours": state.colours,
        "density": random and random.density,
        "seed": random and random.seed,
        "loop": extras.loop,
        "formerRule": extras.former_rule,
    }


def unpacked(text: bytes, fields: Command, job: Job) -> tuple[State, Extras]:
    """`fields` are the others that `for_link` or `for_storage` gave."""
    world, _, cut_off = text.partition(_SEPARATOR.encode())
    state = _state(world, job)
    state = algebra.with_colours(state, max(fields.whole("colours", 1, 2), state.colours))
    random = RandomField(fields.number("density", 0, 1), fields.text("seed")) if fields.has("seed") else None
    extras = Extras(
        edited=fields.flag("edited"),
        random=random,
        loop=fields.whole("loop", 0) if fields.has("loop") else None,
        cut_off=_state(cut_off, job) if cut_off else None,
        former_rule=fields.optional_text("formerRule"),
    )
    return random.filling(state) if random else state, extras


def _poster(cells: Cells) -> str:
    """A thumbnail, which the player can show before there is a session to read the world."""
    small = telling_picture(cells)
    bits = np.packbits([digit != "0" for digit in small["cells"]]).tobytes()
    letters = base64.urlsafe_b64encode(bits + bytes(-len(bits) % 3)).decode()
    return f"{small['width']}x{small['height']}.{letters}"


def _text(state: State, job: Job) -> str:
    return base64.urlsafe_b64encode(_formats.packed(state, job)).rstrip(b"=").decode()


def _state(text: bytes, job: Job) -> State:
    try:
        data = base64.b64decode(text + b"=" * (-len(text) % 4), b"-_", validate=True)
        parsed = _formats.read_bytes(data, job=job)
    except (binascii.Error, VitaError):
        raise VitaError(
            "The link or the stored drawing is damaged, or was cut short.",
            "Der Link oder die gespeicherte Zeichnung ist beschädigt oder unvollständig.",
        ) from None
    # What was packed without a rule's file means the built-in rule, whatever files the tab has opened.
    with built_in_first():
        return replace(parsed, rule_place=None).resolve()
