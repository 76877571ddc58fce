"""The Python side of the table of shapes: which objects a shape consists of, and how it flies.

Each thread has a table of its own, but they share the answers.
"""

from functools import lru_cache
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from vitalife._analysis.objects.separation import cluster_motion, codes_of
from vitalife._analysis.objects.unwrap_grid import bounds
from vitalife._cells import Cells, Points, States, bits, from_points
from vitalife._formats.apgcode import decode
from vitalife._geometry.rect import Rect
from vitalife._rules import Rule
from vitalife._search.field import STRIDE, extra_planes
from vitalife._search.shapes import COMMON_SHIP, NO_SHAPE, NO_SHIP, SHAPE_TABLE, SHIP, UNKNOWN, number_of
from vitalife._search.ships import LARGEST

_GLIDER = "xq4_153"
_LONGEST_SHIP_PERIOD = 128


class ShapeCache:
    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self.table = np.zeros(1, SHAPE_TABLE)[0]
        self.table["planes"] = extra_planes(rule)
        self._codes: dict[int, tuple[str, ...] | None] = {}
        glider = decode(_GLIDER).cells
        for across in (glider, glider.mirrored()):
            for turned in (across, across.transposed().mirrored().transposed()):
                assert turned.bbox is not None
                self._enter_ship(bytes(_key_of(turned, turned.bbox, rule)), COMMON_SHIP)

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
        return len(flight[0]), *flight[2]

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
        phases, boxes, shift = flight
        period, times = len(phases), np.arange(len(phases))
        keys = map(_key_of, phases, boxes, repeat(self._rule))
        shapes = np.array([number_of(self.table, key, True) for key in keys])
        if NO_SHAPE in shapes:
            return
        corners, sizes = np.hsplit(np.array(boxes), 2)
        laps, later = np.divmod(times + STRIDE, period)
        moved = corners[later] + np.outer(laps, shift) - corners
        # Times the period, so that the sums are exact: each corner as seen by one who flies along.
        seen = period * corners - np.outer(times, shift)
        low, high = seen.min(axis=0) - seen, (seen + period * (sizes - 1)).max(axis=0) - seen
        self.table["courses"][shapes] = np.hstack([low, high, np.tile(shift, (period, 1))]) / period
        self.table["successors"][shapes] = np.column_stack([shapes[later], moved])
        self.table["roles"][shapes] = role


@lru_cache(maxsize=1 << 10)
def _flight(key: bytes, rule: Rule) -> tuple[list[Cells], list[Rect], tuple[int, int]] | None:
    """The phases of a ship that is not too large, their boxes, and its shift."""
    motion = cluster_motion(_cell_list(key, rule), rule, longest_period=_LONGEST_SHIP_PERIOD)
    if not motion or not motion.moves or max(motion.size) > LARGEST:
        return None
    phases: list[Cells] = [from_points(cells[:, :2], cells[:, 2].astype(np.uint8)) for cells in motion.phases]
    return phases, list(map(bounds, motion.phases)), motion.shift


@lru_cache(maxsize=1 << 14)
def _codes(key: bytes, rule: Rule) -> tuple[str, ...] | None:
    cells, (states, envelope) = _cell_list(key, rule), _pictures(key, rule)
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


def _key_of(cells: Cells, box: Rect, rule: Rule) -> NDArray[np.int64]:
    """The key of a ship, which has an empty envelope."""
    planes = cells.words(box, rule.planes).view(np.int64)
    occupied = np.bitwise_or.reduce(planes).ravel()
    return np.concatenate([box[2:], occupied, np.zeros_like(occupied), planes[: extra_planes(rule)].ravel()])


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
