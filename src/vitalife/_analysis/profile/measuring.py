"""Going through one period, for the figures of a profile."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from vitalife._analysis.matching.canonical import canonical
from vitalife._analysis.objects.census import speed_of
from vitalife._analysis.objects.unwrap_grid import Shift
from vitalife._analysis.profile.guns import Gun, Ship, interval_of, ship_points
from vitalife._analysis.profile.result import Profile, ProfileKind, Stream
from vitalife._analysis.wording.kinds import KIND_NOUNS
from vitalife._analysis.wording.phrases import direction_text
from vitalife._cells import EMPTY, Bitmap, Cells, combine, from_points
from vitalife._engines import Run
from vitalife._engines.registry import KINDS
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._support.errors import VitaError
from vitalife._support.job import DEFAULT_JOB, EngineName, Job
from vitalife._support.steps import Steps
from vitalife._support.text import number

#: The most bytes in all generations of a period.
_MOST_BYTES = 1 << 32
#: Up to this area, a rectangle is handled as a bitmap.
_LARGEST_BITMAP = 1 << 26
#: A turn or mirror image that is not the identity comes back after so many times, on squares or hexagons.
_ORDERS = (6, 4, 3, 2)
_FIRST_MARGIN = 24
_UPDATES_WORTH_LOADING, _LARGEST_DENSE_FIELD = 1 << 30, 1 << 23


def measure_cycle(state: State, period: int, shift: Shift, job: Job) -> Steps[Profile]:
    """Of a world that is back after `period` generations, moved by `shift`."""
    kind: ProfileKind = "spaceship" if any(shift) else "oscillator" if period > 1 else "still life"
    profile = yield from _measure(state, period, None, kind, job)
    if not any(shift):
        return profile
    # Nothing of a spaceship stays, even if a cell lives through a whole period.
    everything = from_points(np.concatenate([profile.rotor, profile.stator])).points()[0]
    speeds = speed_of(shift, period, state.rule)
    return replace(
        profile, rotor=everything, stator=everything[:0], volatility=1.0, shift=shift, _speeds=speeds
    )


def measure_gun(gun: Gun, job: Job) -> Steps[Profile]:
    box = yield from _box_of(gun, job)
    profile = yield from _measure(gun.state, gun.period, box, "gun", job)
    return replace(profile, output=_output(gun))


def _generations(state: State, count: int, rect: Rect | None, job: Job) -> Iterator[Cells]:
    """The cells within `rect`, from now on."""
    if count * state.cells.cropped(rect or state.cells.bbox or Rect(0, 0, 0, 0)).nbytes > _MOST_BYTES:
        period = number(count)
        raise VitaError(
            f"The pattern repeats every {period.en} generations, but is too large for a profile.",
            f"Das Muster wiederholt sich alle {period.de} Generationen, ist für einen Steckbrief "
            "aber zu groß.",
        )
    engine = job.engine or (None if rect else _engine_for(state, count))
    run = Run(state, replace(job, progress=DEFAULT_JOB.progress, engine=engine))
    for done in range(count + 1):
        job.progress(done, count)
        cells = run.state.live.cells
        if rect:
            cells = Bitmap.of(cells, rect) if rect.area <= _LARGEST_BITMAP else cells.cropped(rect)
        yield cells
        run.advance(1)


def _engine_for(state: State, period: int) -> EngineName | None:
    """For a large oscillator, the one that hands out bitmaps. Building and comparing trees is far slower."""
    area, dense = state.cells.bbox.area if state.cells.bbox else 0, KINDS["dense"]
    is_large = area * period >= _UPDATES_WORTH_LOADING and area <= _LARGEST_DENSE_FIELD
    return "dense" if is_large and dense.can_run(state) and dense.is_available() else None


def _measure(state: State, period: int, rect: Rect | None, kind: ProfileKind, job: Job) -> Steps[Profile]:
    generations = _generations(state, period, rect, job)
    first = before = next(generations)
    shape = canonical(replace(state.live, cells=first)) if period > 1 else state
    divisors = {period // order for order in _ORDERS if period % order == 0}
    rotor: Cells = EMPTY
    changes, mod = 0, period
    for age, now in enumerate(generations, 1):
        yield
        changed = combine(before, now, "differ")
        rotor, before, changes = combine(rotor, changed, "or"), now, changes + changed.population
        if age < mod and age in divisors and now.population == first.population:
            image = canonical(state.live.after(age, now))
            if (image.generation, image.grid) == (shape.generation, shape.grid):
                mod = mod if combine(image.cells, shape.cells, "differ").population else age
    stator = combine(first, rotor, "minus")
    volatility = rotor.population / (rotor.population + stator.population)
    box = (rotor.bbox.union(stator.bbox) if rotor.bbox else stator.bbox) or Rect(0, 0, 0, 0)
    points = rotor.points()[0], stator.points()[0]
    return Profile(kind, period, mod, changes / period, volatility, *points, box, state.generation)


def _box_of(gun: Gun, job: Job) -> Steps[Rect]:
    """The smallest rectangle that holds, in all generations, everything but the departing spaceships."""
    everywhere = gun.state.cells.bbox
    assert everywhere is not None
    box = combine(gun.state.live.cells, _ships_in(everywhere, gun, 0), "minus").bbox or everywhere
    margin = _FIRST_MARGIN
    while True:
        window = box.grown(margin)
        body: Cells = EMPTY
        for age, cells in enumerate(_generations(gun.state, gun.period, window, job)):
            yield
            body = combine(body, combine(cells, _ships_in(window, gun, age), "minus"), "or")
        if window.grown(-2 * gun.state.rule.reach).covers(body.bbox or box) or margin > max(box[2:]) * 2:
            return body.bbox or box
        margin *= 4


def _ships_in(rect: Rect, gun: Gun, age: int) -> Cells:
    """Where in `rect` the spaceships are `age` generations from now, had their streams no beginning."""
    placed = [(ship, np.array([age], np.int64)) for ship in gun.strays]
    for ship in gun.ships:
        axis = int(abs(ship.cycle.shift[1]) > abs(ship.cycle.shift[0]))
        size = int(abs(ship.cycle.phases[0].points).max()) + len(ship.cycle.phases) * gun.state.rule.reach
        start = ship.corner[axis] - rect[axis]
        # The times at which this spaceship passes the two sides of the rectangle.
        sides = (-size - start, rect[2 + axis] + size - start)
        first, last = sorted(side * len(ship.cycle.phases) // ship.cycle.shift[axis] for side in sides)
        times = np.arange(first + (age - first) % gun.period, min(last, age) + 1, gun.period, dtype=np.int64)
        placed.append((ship, times))
    parts = [
        np.add(ship_points(ship, times), (ship.corner[0] - rect.x, ship.corner[1] - rect.y))
        for ship, times in placed
    ]
    return from_points(np.concatenate(parts)).shifted(rect.x, rect.y).cropped(rect)


def _output(gun: Gun) -> tuple[Stream, ...]:
    """The commonest first."""
    kinds: dict[object, list[Ship]] = {}
    for ship in gun.ships:
        phases, shift = ship.cycle
        shape = ship.species.apgcode if ship.species else min(phase.key for phase in phases)
        kinds.setdefault((shift, len(phases), shape), []).append(ship)
    streams = (_stream(ships, gun) for ships in kinds.values())
    return tuple(sorted(streams, key=lambda one: (-one.count, one.apgcode or "", one.shift[::-1])))


def _stream(ships: list[Ship], gun: Gun) -> Stream:
    (phases, shift), _, species = ships[0]
    return Stream(
        len(ships),
        interval_of(ships, gun.period),
        species.apgcode if species else None,
        len(phases),
        shift,
        species.names if species else None,
        speed_of(shift, len(phases), gun.state.rule),
        direction_text(shift),
        species.noun if species else KIND_NOUNS["moving"],
    )
