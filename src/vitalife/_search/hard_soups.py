"""Soups that outgrow the native loop's field or have a very long period. They run on the ordinary engines."""

from collections import Counter
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from vitalife._analysis import find_ending, find_objects, growth_code
from vitalife._analysis.objects.clusters import labels
from vitalife._analysis.objects.motion import Part
from vitalife._analysis.objects.part_tracker import SHORT_PERIOD, PartTracker, clusters
from vitalife._analysis.objects.separation import separate
from vitalife._analysis.objects.small_board import CellList, StepRules
from vitalife._analysis.objects.unwrap_grid import bounds
from vitalife._analysis.outcome.growth import confirmed_growth_code, linear_period
from vitalife._analysis.wording.kinds import code_prefix
from vitalife._cells import from_points
from vitalife._engines import evolve
from vitalife._model.state import State
from vitalife._rules import Rule
from vitalife._search.field import GENERATION_LIMIT
from vitalife._search.field_access import Field
from vitalife._search.tally import EXPLODED, UNSETTLED, Tally
from vitalife._support.job import DEFAULT_JOB, Job

#: A hard soup with more cells has exploded.
MOST_CELLS = 50_000
# One with so many cells, and so many times those that it left the field with, is followed no further.
_GROWN_CELLS, _GROWN_FACTOR = 10_000, 3
_LONGEST_PERIOD, _GROWTH_WINDOWS = 256, (192, 384, 768, 1536)
# Among more cells than this, each generation is dear, so only short periods are sought.
_MANY_CELLS = 3000
# So many cells that are not periodic in their own clusters are no fragments of oscillators.
_CHAOS_CELLS = 100
_TRACKING_WORK = 1 << 27
# In cells: how far around the place where a soup left the field its head lies, and the gaps in a cluster.
_HEAD_RADII, _CLUSTER_GAP = (64, 192), 4
# A longer head, such as one that hangs on a wick, has no room to run in the field.
_LONGEST_HEAD = 1500
_MOST_HEADS_REMEMBERED, _MOST_CELLS_REMEMBERED = 500, 300


def count_unfinished_soup(
    cells: CellList, generation: int, field: Field, soup: int, tally: Tally, job: Job
) -> None:
    """The soup has got as far as these cells in the field.

    What left the field is followed there by itself. With its trail and the far ships it would take seconds.
    """
    job, front, came_in_one_piece = side_job(job), field.front(), not field.has_gaps()
    if front and len(cells) <= MOST_CELLS and (head := _head(cells, front, field, job)):
        is_head, fate = head
        if fate == UNSETTLED and came_in_one_piece:
            return tally.count(UNSETTLED, 1, [soup])
        if fate and fate != UNSETTLED:
            return _count(_state(cells[~is_head], field.rule, generation), fate, soup, tally, job)
    return count_hard_soup(_state(cells, field.rule, generation), soup, tally, job)


def _head(
    cells: CellList, front: tuple[int, int], field: Field, job: Job
) -> tuple[NDArray[np.bool_], str | None] | None:
    """Which cells belong to the clusters at the front, and their fate. None if there are none."""
    numbers, distances = labels(cells[:, :2], _CLUSTER_GAP), np.abs(cells[:, :2] - front).max(axis=1)
    near, wide = (np.isin(numbers, numbers[distances <= radius]) for radius in _HEAD_RADII)
    if not near.any():
        return None
    fate = _fate_of_head(Part.of(cells[near]).cells, field, job)
    # A slow puffer, such as the switch engine that makes gliders, needs reactions far behind its front.
    if fate in (None, UNSETTLED) and (wide != near).any():
        code = _fate_of_head(Part.of(cells[wide]).cells, field, job)
        if code and code != UNSETTLED and code_prefix(code)[1] > _LONGEST_PERIOD // 2:
            return wide, code
    return near, fate


def count_hard_soup(state: State, soup: int, tally: Tally, job: Job) -> None:
    job = side_job(job)
    _count(*_follow(state, job), soup, tally, job)


def _count(state: State, fate: str | None, soup: int, tally: Tally, job: Job) -> None:
    if fate is None:
        tally.rank([(state.generation, soup)])
    else:
        tally.count(fate, 1, [soup])
    if fate not in (EXPLODED, UNSETTLED):
        counts = _census(state, job) if fate is None else _census_beside_growth(state, job)
        for code, times in counts.items():
            tally.count(code, times, [soup])


def _fate_of_head(cells: CellList, field: Field, job: Job) -> str | None:
    """A puffer's code, `UNSETTLED` if the population keeps to no period, or None if it just repeats."""
    key = cells.tobytes()
    if len(cells) > _MOST_CELLS_REMEMBERED or len(field.fates) >= _MOST_HEADS_REMEMBERED:
        return field.fates.get(key) or _run_head(cells, field, job)
    if key not in field.fates:
        field.fates[key] = _run_head(cells, field, job)
    return field.fates[key]


def _run_head(cells: CellList, field: Field, job: Job) -> str | None:
    head, (_, _, width, height) = _state(cells, field.rule), bounds(cells)
    if max(width, height) > _LONGEST_HEAD:
        return _growth_code(head, job) or UNSETTLED
    cells = np.subtract(cells, (width // 2, height // 2, 0))
    for populations in field.populations(cells, _GROWTH_WINDOWS):
        if code := confirmed_growth_code(head, populations, job):
            return code
    # Cut off from its trail, it may need some time to find its rhythm.
    wait = len(populations) // 3
    late = populations[wait:]
    if not (period := linear_period(late)):
        return UNSETTLED
    return None if late[period] == late[0] else confirmed_growth_code(evolve(head, wait, job), late, job)


def _follow(state: State, job: Job) -> tuple[State, str | None]:
    """What there is to count once a soup's fate is clear, and that fate's code unless it has settled."""
    population = state.cells.population
    most = min(max(_GROWN_CELLS, _GROWN_FACTOR * population), MOST_CELLS)
    if population > MOST_CELLS:
        return state, EXPLODED
    # Failing to prove that a large soup has settled takes much longer than seeing it grow.
    if population > _MANY_CELLS and evolve(state, state.generation, job).cells.population > 1.5 * population:
        if code := _growth_code(state, job):
            return state, code
    elif ending := _ending(state, job):
        return ending
    while state.generation < GENERATION_LIMIT and state.cells.population <= most:
        state = evolve(state, min(state.generation // 2 + 1, GENERATION_LIMIT - state.generation), job)
    if state.cells.population > MOST_CELLS:
        return state, EXPLODED
    if state.cells.population > most:
        return state, _growth_code(state, job) or UNSETTLED
    return _ending(state, job) or (state, UNSETTLED)


def _ending(state: State, job: Job) -> tuple[State, str | None] | None:
    outcome, state = find_ending(state, _LONGEST_PERIOD, job, confirm_growth=False)
    if outcome.since is not None:
        return state, None
    code = outcome.growth and outcome.growth.period and growth_code(state, job, _GROWTH_WINDOWS[-1])
    return (state, code) if code else None


def _growth_code(state: State, job: Job) -> str | None:
    return growth_code(state, job, _GROWTH_WINDOWS[0 if state.cells.population > _MANY_CELLS else -1])


def _census(state: State, job: Job) -> Counter[str]:
    return Counter({species.apgcode: species.count for species in find_objects(state, job)})


def _census_beside_growth(state: State, job: Job) -> Counter[str]:
    """Amid chaos, which the analysis would spend seconds on, only whole clusters are counted."""
    if not state.cells.population:
        return Counter()
    tracker = PartTracker(StepRules.of(state), state.grid, _TRACKING_WORK, job)
    found = zip(*clusters(*state.cells.points(), state.grid), strict=True)
    smallest_first = sorted(found, key=lambda pair: len(pair[0].cells))
    parts = [tracker.tracked(part, box, SHORT_PERIOD) for part, box in smallest_first]
    if sum(len(part.cells) for part in parts if not part.motion) <= _CHAOS_CELLS:
        return _census(state, job)
    return Counter(single.apgcode for part in parts if part.motion for single in separate(part.motion))


def side_job(job: Job) -> Job:
    """For work on one soup, which is no progress of the search and leaves the other cores to it."""
    return replace(
        job, threads=1, engine="tiles", progress=DEFAULT_JOB.progress, prepared=DEFAULT_JOB.prepared
    )


def _state(cells: CellList, rule: Rule, generation: int = 0) -> State:
    return State(from_points(cells[:, :2], cells[:, 2].astype(np.uint8)), rule, generation=generation)
