"""The objects on a board and the result of a soup search, as the page lists them. All work in slices."""

from collections.abc import Iterable

import numpy as np

from vitalife._analysis import Census, Constellation, Outcome, Species, census_steps, describe, kind_of
from vitalife._analysis.objects.species import parts_text
from vitalife._analysis.wording.kinds import kind_and_period
from vitalife._app import layers
from vitalife._app.packets import Fields, both
from vitalife._app.thumbnails import picture
from vitalife._catalogue import lookup
from vitalife._cells import Points, States, from_points
from vitalife._formats import apgcode
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._support.errors import VitaError
from vitalife._support.job import Job
from vitalife._support.steps import Steps
from vitalife._support.text import Text, in_a_row

_LAYER_OF_KIND = {
    "still": layers.RESTING,
    "blinking": layers.OSCILLATING,
    "oscillating": layers.OSCILLATING,
    "moving": layers.TRAVELLING,
}
_MOST_HIGHLIGHTED_CELLS = 100_000
_MOST_LISTED = 300
_PICTURE_SIDE = 40


def census_of(state: State, outcome: Outcome | None, job: Job) -> Steps[Fields]:
    census = yield from census_steps(state, job)
    yield
    figures, notes = census.constellations, list(census.notes)
    if len(census) > _MOST_LISTED:
        notes.append(
            Text(
                f"The {_MOST_LISTED} commonest are listed.", f"Gezeigt werden die {_MOST_LISTED} häufigsten."
            )
        )
    # Only so many cells can be highlighted. The rarest objects come first, since they are the ones sought.
    listed, cells_left = [], _MOST_HIGHLIGHTED_CELLS
    for species in reversed(census[:_MOST_LISTED]):
        listed.append(_listed(species, cells_left))
        cells_left -= sum(len(instance["cells"]) // 2 for instance in listed[-1]["instances"])
    return {
        "sorts": listed[::-1],
        "constellations": [_constellation(figure, census) for figure in figures],
        "sentence": outcome and both(describe(outcome, census)),
        "note": both(in_a_row(*notes)) if notes else None,
    }


def paint_kinds(state: State, rect: Rect, kinds: States, job: Job) -> Steps[None]:
    """In `kinds[y, x]`, which covers `rect`, replace the guess for each cell of an object by the truth."""
    try:
        census = yield from census_steps(state, job)
    except VitaError:  # Too many cells for a census, so the guess stays.
        return
    for species in census:
        cells = np.concatenate([instance.cells for instance in species.instances])
        offsets = cells.astype(object) - np.array([rect.x, rect.y], object)
        inside = ((offsets >= 0) & (offsets < (rect.width, rect.height))).all(axis=1)
        x, y = offsets[inside].astype(np.intp).T
        kinds[y, x] = _LAYER_OF_KIND[species.kind]


def search(soups: int, seed: str | None, rule: str, symmetry: str, job: Job) -> Steps[Fields]:
    from vitalife._search import search_steps, wording

    result = yield from search_steps(soups, seed, rule, symmetry, job)
    found = [
        {
            "apgcode": each.apgcode,
            "name": both(wording.label(each, result.rule)),
            "about": both(wording.description(each) if each.name else Text("", "")),
            "count": str(each.count),
            "picture": _picture(each.apgcode),
            "sample": each.samples[0] if each.samples else None,
        }
        for each in result.objects[::-1][:_MOST_LISTED]
    ]
    return {
        "soups": result.soups,
        "seed": result.seed,
        "kinds": len(result.objects),
        "found": found,
        "longest": [vars(each) for each in result.longest_lived[:3]],
        "unfinished": result.exploded.count + result.unsettled.count,
    }


def _highlights(objects: Iterable[tuple[int, int, Points]], cells_left: int) -> list[Fields]:
    """From each one's corner and cells."""
    instances = []
    for left, top, cells in objects:
        if (cells_left := cells_left - len(cells)) < 0:
            break
        offsets = [offset for x, y in cells.tolist() for offset in (x - left, y - top)]
        instances.append({"x": str(left), "y": str(top), "cells": offsets})
    return instances


def _constellation(figure: Constellation, census: Census) -> Fields:
    groups = zip(figure.positions, figure.groups, strict=True)
    cells = ((x, y, np.concatenate([one.cells for one in group])) for (x, y), group in groups)
    entry = lookup(figure._noun.one.en)
    assert entry is not None
    return {
        "apgcode": "",
        "name": both(figure._noun.one),
        "about": both(parts_text(figure, census)),
        "kind": _LAYER_OF_KIND[kind_of(figure.part)[0]],
        "count": str(figure.count),
        "picture": picture(entry.parsed().cells, _PICTURE_SIDE)[0],
        "instances": _highlights(cells, _MOST_HIGHLIGHTED_CELLS // 10),
    }


def _listed(species: Species, cells_left: int) -> Fields:
    instances = _highlights(((one.x, one.y, one.cells) for one in species.instances), cells_left)
    about = kind_and_period(species.kind, species.period)
    if species.speeds:
        about = Text(
            f"{species.speeds.en}, period {species.period}", f"{species.speeds.de}, Periode {species.period}"
        )
    return {
        "apgcode": species.apgcode,
        "name": both(species.label),
        "about": both(about),
        "kind": _LAYER_OF_KIND[species.kind],
        "count": str(species.count),
        "picture": _picture(species.apgcode)
        or picture(from_points(species.instances[0].cells, species.instances[0].states), _PICTURE_SIDE)[0],
        "instances": instances,
    }


def _picture(code: str) -> Fields | None:
    """Codes of growing and oversized objects do not spell out their cells."""
    try:
        return picture(apgcode.decode(code).cells, _PICTURE_SIDE)[0]
    except VitaError:
        return None
