"""Splitting a periodic part into objects, by Catagolue's definition, and finding their apgcodes.

An island is a set of cells, live or dying, that touch in one generation or from one generation to the next.
Islands can affect each other in one way only: one of them prevents a birth next to another. The part falls
apart if its islands can be put into groups that each behave the same without the others.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import chain, islice
from operator import or_, xor
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from vitalife._analysis.objects.clusters import groups, labels
from vitalife._analysis.objects.motion import Motion, Part, lowest_bit, track
from vitalife._analysis.objects.small_board import CellList, Planes, StepRules
from vitalife._analysis.objects.unwrap_grid import Shift, bounds, fold, unfold
from vitalife._cells import Points, States
from vitalife._formats import apgcode
from vitalife._geometry.grid import Grid, has_seams
from vitalife._geometry.orientations import HEXAGONAL, SQUARE, Orientation
from vitalife._rules import LifeLike, Rule

#: Cells in space and time: one integer for each of a motion's generations.
Volume = tuple[int, ...]

# A part that is still in one piece after this much search counts as one object.
_MOST_TRIES = 1000
_LARGEST_AREA = 1 << 18
# These two count the cells of a board times the generations of a period.
_MOST_WORK = 1 << 30
_SMALL_WORK = 1 << 16


class SingleObject(NamedTuple):
    apgcode: str
    #: Its top left corner in the coordinates of the part, and its cells from there.
    x: int
    y: int
    offsets: Points
    states: States
    shift: Shift
    #: Whether it behaves as it does only because of a wall or a seam.
    bound: bool = False


_separated: WeakKeyDictionary[Motion, list[SingleObject]] = WeakKeyDictionary()


def has_objects(rule: Rule) -> bool:
    """Whether objects can be named: it is like Life or of the Generations, and alike in all directions."""
    rule = rule.uncoloured
    is_generations = isinstance(rule, LifeLike) and rule.keeps_empty
    return (rule.states == 2 or is_generations) and rule.has_circuit and orientations(rule) is not None


@lru_cache(maxsize=64)
def orientations(rule: Rule) -> Sequence[Orientation] | None:
    """The turns and reflections of the square or the hexagonal lattice, if the rule has that symmetry."""
    lattices = (HEXAGONAL, SQUARE) if rule.hexagonal else (SQUARE, HEXAGONAL)
    return next((turns for turns in lattices if rule.symmetries.issuperset(turns)), None)


def cluster_motion(
    points: Points | Sequence[Sequence[int]], rule: Rule, generation: int = 0, longest_period: int = 1024
) -> Motion | None:
    """How a cluster repeats, with its top left corner at the origin. A point may have a state after x, y."""
    cell_list = np.ones((len(points), 3), np.int64)
    cell_list[:, : len(points[0])] = points
    rules = StepRules(rule.uncoloured.against_background).later(generation)
    return track(Part.of(cell_list).cells, rules, longest_period)[0]


def codes_of(motion: Motion) -> tuple[str, ...]:
    """The sorted apgcodes of its objects."""
    return _codes(_AnyPhase(motion))


class _AnyPhase:
    """Equal for the motions that one pattern has from each of its phases, which a search meets one by one."""

    def __init__(self, motion: Motion) -> None:
        rules, self.motion = motion.board.rules, motion
        phases = motion.generations[: -1 : len(rules.cycle)]
        least = min(tuple(plane >> lowest_bit(reduce(or_, planes)) for plane in planes) for planes in phases)
        self._key = rules, motion.board.stride, motion.swept_box[2:], least

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _AnyPhase) and self._key == other._key


@lru_cache(maxsize=256)
def _codes(pattern: _AnyPhase) -> tuple[str, ...]:
    return tuple(sorted(single.apgcode for single in separate(pattern.motion)))


def separate(motion: Motion) -> list[SingleObject]:
    if motion not in _separated:
        _separated[motion] = _separate(motion)
    return _separated[motion]


def _separate(motion: Motion) -> list[SingleObject]:
    on_plane = motion.board.grid.kind == "infinite"
    if on_plane and _size(motion) > _SMALL_WORK and (parts := _distant_parts(motion)):
        return [single for part in parts for single in _placed(part)]
    volumes = _split(motion)
    if on_plane and len(volumes) == 1:
        return [_whole(motion)]
    return [single for volume in volumes for single in _alone(motion, volume, len(volumes) > 1)]


def _size(motion: Motion) -> int:
    return motion.board.rect.area * motion.period


def _placed(part: Part) -> list[SingleObject]:
    assert part.motion is not None
    return [single._replace(x=single.x + part.x, y=single.y + part.y) for single in separate(part.motion)]


def _distant_parts(motion: Motion) -> list[Part]:
    """A short cut for large clusters: parts that never come near each other get small boards of their own."""
    now = motion.phases[0]
    apart = groups(labels(np.concatenate([now[:, :2], motion.envelope]))[: len(now)])
    parts = [Part.of(now[cells]) for cells in apart] if len(apart) > 1 else []
    parts = [part._replace(motion=track(part.cells, motion.board.rules, motion.period)[0]) for part in parts]
    return parts if all(part.motion for part in parts) else []


def _alone(motion: Motion, volume: Volume, has_siblings: bool) -> list[SingleObject]:
    """The objects in a volume of the motion that needs none of the rest."""
    board = motion.board
    cell_list = board.unpack(_within(motion, volume, 0))
    if (places := unfold(board.grid, cell_list[:, :2])) is not None:
        part = Part.of(np.column_stack([places, cell_list[:, 2]]))
        part = part._replace(motion=track(part.cells, board.rules, max(motion.period, 64))[0])
        if part.motion and (board.grid.kind == "infinite" or _as_on_the_plane(motion, volume, part)):
            return _placed(part)
    if not has_siblings:
        return [_whole(motion)]
    # On its own, the volume may have a shorter period or fall apart further.
    own, _ = track(cell_list, board.rules, motion.period, board.grid)
    return separate(
        own or Motion(board, [_within(motion, volume, time) for time in range(len(volume))], motion.shift)
    )


def _within(motion: Motion, volume: Volume, time: int) -> Planes:
    return tuple([plane & volume[time] for plane in motion.generations[time]])


def _as_on_the_plane(motion: Motion, volume: Volume, part: Part) -> bool:
    for time, cells in enumerate(volume):
        free = part.at(time)
        expected = fold(motion.board.grid, free.cells[:, :2] + (free.x, free.y))
        if sorted(expected.tolist()) != sorted(motion.board.unpack((cells,))[:, :2].tolist()):
            return False
    return True


def _whole(motion: Motion) -> SingleObject:
    rules, grid = motion.board.rules, motion.board.grid
    turns = orientations(rules.cycle[0])
    assert turns is not None
    phases = [_in_one_piece(cells, grid) for cells in motion.phases] if has_seams(grid) else motion.phases
    # Against a flashing background, only the even generations count.
    pictures = phases[rules.odd :: len(rules.cycle)]
    code = apgcode.encode(pictures, motion.period, motion.moves, turns, rules.cycle[0].states)
    x, y, _, _ = bounds(phases[0])
    offsets, states = phases[0][:, :2] - (x, y), phases[0][:, 2].astype(np.uint8)
    return SingleObject(code, x, y, offsets, states, motion.shift, bound=grid.kind != "infinite")


def _in_one_piece(cells: CellList, grid: Grid) -> CellList:
    places = unfold(grid, cells[:, :2])
    return cells if places is None else np.column_stack([places, cells[:, 2]])


def _split(motion: Motion) -> list[Volume]:
    """Two or more volumes that do without each other, if there are such; else the whole."""
    whole = tuple(reduce(or_, planes) for planes in motion.generations)
    most = min(_MOST_TRIES, _MOST_WORK // _size(motion))
    if motion.board.rect.area > _LARGEST_AREA:
        return [whole]
    if len(islands := list(islice(_islands(motion, whole), most + 1))) > most:
        return [whole]
    # Depth first: a group that would give birth alone must join one of those that prevent it.
    tried: set[frozenset[Volume]] = set()
    stack = [iter([islands])]
    births_alone: dict[Volume, list[tuple[int, int]]] = {}
    while stack and len(tried) < 4 * most:
        grouping = next(stack[-1], None)
        if grouping is None:
            stack.pop()
        elif len(grouping) > 1 and frozenset(grouping) not in tried:
            tried.add(frozenset(grouping))
            births_alone.update(
                {group: _births(motion, group) for group in grouping if group not in births_alone}
            )
            dependent = next((group for group in grouping if births_alone[group]), None)
            if dependent is None:
                return grouping
            stack.append(_joinings(grouping, dependent, births_alone[dependent]))
    return [whole]


def _joinings(
    grouping: list[Volume], dependent: Volume, births: list[tuple[int, int]]
) -> Iterator[list[Volume]]:
    """Each way to join `dependent` with a group that prevents the birth with the fewest such groups."""
    others = [group for group in grouping if group is not dependent]
    for inhibitor in min(
        ([group for group in others if group[time] & around] for time, around in births), key=len
    ):
        joined = tuple(own | theirs for own, theirs in zip(dependent, inhibitor, strict=True))
        yield [joined, *(group for group in others if group is not inhibitor)]


def _births(motion: Motion, group: Volume, most: int = 8) -> list[tuple[int, int]]:
    """Some births that happen only if `group` is alone: the time before, and the cells around."""
    board = motion.board
    births: list[tuple[int, int]] = []
    for time in range(motion.period):
        alone = board.steps[time % len(board.steps)](*_within(motion, group, time))
        extra = reduce(or_, map(xor, alone, _within(motion, group, time + 1)))
        while extra and len(births) < most:
            births.append((time, board.spread(extra & -extra)))
            extra &= extra - 1
    return births


def _islands(motion: Motion, whole: Volume) -> Iterator[Volume]:
    """Each island, flooded from one of its cells through all generations and around the period."""
    board, period = motion.board, motion.period
    offset = motion.shift[1] * board.stride + motion.shift[0]
    left = whole[0]
    while left:
        island, before = [left & -left] + [0] * period, None
        while island != before:
            before = island.copy()
            for time in chain(range(period + 1), range(period - 1, 0, -1)):
                near = island[max(time - 1, 0)] | island[time] | island[min(time + 1, period)]
                island[time] = board.spread(near) & whole[time]
            island[0] |= island[period] >> offset if offset > 0 else island[period] << -offset
            island[period] |= island[0] << offset if offset > 0 else island[0] >> -offset
        yield tuple(island)
        left &= ~island[0]
