"""The Python side of the table of shapes: which objects a shape consists of, and how it flies.

Each thread has a table of its own, but they share the answers.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vitalife._analysis.objects.separation import cluster_motion, codes_of, orientations
from vitalife._analysis.objects.unwrap_grid import bounds
from vitalife._cells import Points, States, bits
from vitalife._formats.apgcode import decode
from vitalife._geometry.orientations import SQUARE
from vitalife._rules import Rule
from vitalife._search.field import STRIDE, extra_planes
from vitalife._search.shapes import COMMON_SHIP, NO_SHAPE, NO_SHIP, SHAPE_TABLE, SHIP, UNKNOWN, number_of
from vitalife._search.ships import LARGEST

_GLIDER = "xq4_153"
_LONGEST_SHIP_PERIOD = 128
_MOST_ANSWERS = 1 << 15


class ShapeCache:
    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self.table = np.zeros(1, SHAPE_TABLE)[0]
        self.table["planes"] = extra_planes(rule)
        self._codes: dict[int, tuple[str, ...] | None] = {}
        glider = decode(_GLIDER).cells
        for across in (glider, glider.mirrored()):
            for turned in (across, across.transposed().mirrored().transposed()):
                self._enter_ship(bytes(_key_of(np.column_stack(turned.points()), rule)), COMMON_SHIP)

    def codes(self, shape: int) -> tuple[str, ...] | None:
        """The apgcodes of a shape's objects. None if, alone, it is not periodic within its envelope."""
        if shape not in self._codes:
            self._codes[shape] = _codes(self._key(shape), self._rule)
        return self._codes[shape]

    def learn_course(self, shape: int) -> bool:
        """Find out whether a shape is a ship, and how it flies."""
        if self.table["roles"][shape] == UNKNOWN:
            self.table["roles"][shape] = NO_SHIP
            self._enter_ship(self._key(shape), SHIP)
        return bool(self.table["roles"][shape] != NO_SHIP)

    def motion(self, ship: int) -> tuple[int, int, int]:
        """The period and the shift."""
        flight = _flight(self._key(ship), self._rule)
        assert flight is not None
        return len(flight.keys), *flight.shift

    def cell_list(self, shape: int) -> Points:
        """x, y and state of a shape's cells."""
        return _cell_list(self._key(shape), self._rule)

    def _key(self, shape: int) -> bytes:
        start, stop = self.table["starts"][shape : shape + 2]
        return bytes(self.table["keys"][start:stop])

    def _enter_ship(self, key: bytes, role: int) -> None:
        """Enter every phase of a ship. Anything else is left alone."""
        if not (flight := _flight(key, self._rule)):
            return
        shapes = np.array([number_of(self.table, phase, True) for phase in flight.keys])
        if NO_SHAPE not in shapes:
            self.table["courses"][shapes] = flight.courses
            self.table["successors"][shapes] = np.column_stack([shapes[flight.later], flight.moved])
            self.table["roles"][shapes] = role


class _Flight(NamedTuple):
    shift: tuple[int, int]
    #: For each phase: its key and its course; which phase comes a stride later, and how far away.
    keys: list[NDArray[np.int64]]
    courses: NDArray[np.float64]
    later: NDArray[np.intp]
    moved: Points


class _Answers:
    """What all threads have found out under a rule. One analysis often serves several shapes."""

    def __init__(self) -> None:
        self.flights: dict[bytes, _Flight | None] = {}
        #: By a shape's key, or by its least orientation.
        self.codes: dict[object, tuple[str, ...] | None] = {}


@lru_cache(maxsize=8)
def _answers_so_far(rule: Rule) -> _Answers:
    return _Answers()


def _answers(rule: Rule) -> _Answers:
    answers = _answers_so_far(rule)
    if len(answers.codes) + len(answers.flights) > _MOST_ANSWERS:
        _answers_so_far.cache_clear()
    return answers


def _flight(key: bytes, rule: Rule) -> _Flight | None:
    """None unless the shape is a ship, and not too large. It may begin with any phase."""
    flights = _answers(rule).flights
    if key not in flights:
        flight = _followed(key, rule)
        flights.update(dict.fromkeys([key, *map(bytes, flight.keys if flight else ())], flight))
    return flights[key]


def _followed(key: bytes, rule: Rule) -> _Flight | None:
    motion = cluster_motion(_cell_list(key, rule), rule, longest_period=_LONGEST_SHIP_PERIOD)
    if not motion or not motion.moves:
        return None
    boxes, period, times = np.array(list(map(bounds, motion.phases))), motion.period, np.arange(motion.period)
    corners, sizes = boxes[:, :2], boxes[:, 2:]
    if sizes.max() > LARGEST:
        return None
    laps, later = np.divmod(times + STRIDE, period)
    moved = corners[later] + laps[:, None] * motion.shift - corners
    # Times the period, so that the sums are exact: each corner as seen by one who flies along.
    seen = period * corners - times[:, None] * motion.shift
    low, high = seen.min(axis=0) - seen, (seen + period * (sizes - 1)).max(axis=0) - seen
    courses = np.concatenate([low, high, [motion.shift] * period], axis=1) / period
    return _Flight(motion.shift, [_key_of(cells, rule) for cells in motion.phases], courses, later, moved)


def _codes(key: bytes, rule: Rule) -> tuple[str, ...] | None:
    known = _answers(rule).codes
    if key in known:
        return known[key]
    if (least := _in_least_orientation(key, rule)) in known:
        return known.setdefault(key, known[least])
    states, envelope = _pictures(key, rule)
    known[key] = codes = _analysed(_cell_list(key, rule), states, envelope, rule)
    # Where a shape can fall apart in several ways, the choice may depend on how it lies.
    if codes is None or len(codes) == 1 or set(codes) == {_GLIDER}:
        known[least] = codes
        if not envelope.any() and (flight := _flight(key, rule)):
            known.update({_in_least_orientation(bytes(phase), rule): codes for phase in flight.keys})
    return codes


def _in_least_orientation(key: bytes, rule: Rule) -> tuple[tuple[int, ...], bytes]:
    views = [np.array(_pictures(key, rule))]
    if orientations(rule) is SQUARE:
        views = [view[:, ::y, ::x] for view in (views[0], views[0].mT) for y in (1, -1) for x in (1, -1)]
    return min((view.shape, view.tobytes()) for view in views)


def _analysed(cells: Points, states: States, envelope: States, rule: Rule) -> tuple[str, ...] | None:
    if not len(cells):
        return ()
    # Most islands that depend on a neighbour fall apart at once. Following them to their end would be slow.
    if envelope.any() and _leaves_soon(states, envelope, rule):
        return None
    motion = cluster_motion(cells, rule)
    if not motion or (motion.moves and envelope.any()):
        return None
    if motion.period > 1 and not motion.moves:
        x, y = (motion.envelope + cells[:, :2].min(axis=0)).T
        height, width = envelope.shape
        if min(x.min(), y.min()) < 0 or x.max() >= width or y.max() >= height or not envelope[y, x].all():
            return None
    return codes_of(motion)


def _leaves_soon(states: States, envelope: States, rule: Rule) -> bool:
    """Whether a cell is born outside the envelope in the next two generations."""
    cells, allowed = (np.zeros(np.add(states.shape, 4), np.uint8) for _ in range(2))
    cells[2:-2, 2:-2], allowed[2:-2, 2:-2] = states, envelope
    for _ in range(2):
        cells[1:-1, 1:-1] = rule.step(cells)
        if cells[allowed == 0].any():
            return True
    return False


def _key_of(cells: Points, rule: Rule) -> NDArray[np.int64]:
    """The key of a ship, which has an empty envelope, from x, y and state of its cells."""
    xs, ys, states = cells.T.tolist()
    left, top, planes = min(xs), min(ys), extra_planes(rule)
    height = max(ys) - top + 1
    rows = [0] * (2 + planes) * height
    for x, y, state in zip(xs, ys, states, strict=True):
        rows[y - top] |= 1 << x - left
        for plane in range(planes):
            rows[(2 + plane) * height + y - top] |= (state >> plane & 1) << x - left
    return np.array([max(xs) - left + 1, height, *rows], np.uint64).view(np.int64)


@lru_cache(maxsize=1 << 10)
def _cell_list(key: bytes, rule: Rule) -> Points:
    states = _pictures(key, rule)[0]
    y, x = states.nonzero()
    return np.column_stack([x, y, states[y, x]]).astype(np.int64)


def _pictures(key: bytes, rule: Rule) -> tuple[States, States]:
    """The states and the envelope."""
    width, height = np.frombuffer(key, np.int64, 2).tolist()
    rows = np.frombuffer(key, np.uint64)[2:].reshape(2 + extra_planes(rule), height, -1)
    return bits.unpack(rows[2:] if len(rows) > 2 else rows[:1], width), bits.unpack(rows[1:2], width)
