"""The machine code that takes the field some generations on.

A sweep covers lanes of each strip with windows of 32x32 cells, which may start at any lane. A window stays
in registers for some generations, after which its inner cells are right. Where those changed, the next
sweep's lanes become dirty.
"""

from collections.abc import Callable
from functools import lru_cache, partial, reduce
from itertools import product
from operator import or_

from vitalife._engines.codegen.backend import Code, backend
from vitalife._engines.codegen.builder import I64, Function, Module, Value
from vitalife._rules import Rule
from vitalife._search.field import (
    BEFORE,
    BLOCKS,
    BLOCKS_PER_STRIP,
    ENVELOPE,
    FIELD,
    HALFWAY,
    LAYERS,
    MARGIN,
    NOW,
    STRIDE,
    STRIP,
    STRIP_LANES,
    offset_of,
)
from vitalife._search.window import ROWS, generation_for

_LAYER_BYTES = FIELD["cells"].itemsize // LAYERS
_ROW_BYTES = _LAYER_BYTES // 4
_SET_BYTES = 8 * (BLOCKS + 1)
_INNER = ((1 << STRIP) - 1) << MARGIN
_EDGE = (1 << MARGIN) - 1
#: The steps from a block to those of three strips, and its columns that matter to each.
_SIDES = {-BLOCKS_PER_STRIP: _EDGE << MARGIN, 0: _INNER, BLOCKS_PER_STRIP: _EDGE << STRIP}
#: The lanes of a window that are right after four generations, and after two.
_WHOLE_LANES, _HALF_LANES = 6, 7
_FEW_BLOCKS = 16


@lru_cache(maxsize=8)
def kernels(rule: Rule) -> Code:
    """`advance(field)` takes a stride, and returns how many windows its sweeps' dirty lanes would fill.

    `trace` takes a stride too, and adds every generation to the envelope. `creep` takes just two generations,
    and leaves the first of them in the layer `BEFORE`. After these two, the field cannot `advance` again.
    """
    module = Module("search")
    _HalvedSweeps(Function(module, "advance", 1), rule).emit(STRIDE // MARGIN)
    _WholeSweeps(Function(module, "trace", 1), rule, MARGIN, tracing=True).emit(STRIDE // MARGIN)
    _WholeSweeps(Function(module, "creep", 1), rule, 1, tracing=False).emit(2)
    return backend().kernels(module)


class _Sweeps:
    """The lists and masks that all kinds of sweep keep."""

    def __init__(self, code: Function, rule: Rule) -> None:
        self._code, self._generation = code, generation_for(rule, backend().vector_bits())
        (self._field,), self._zero = code.arguments, code.constant(I64, 0)
        self._planes = [self._at("cells")]
        if rule.planes > 1:
            first = self._at("plane_address").load(I64)
            self._planes = [first + plane * FIELD["cells"].itemsize for plane in range(rule.planes)]

    def _at(self, name: str) -> Value:
        return self._field + offset_of(name)

    def emit(self, sweeps: int) -> None:
        code = self._code
        totals = [self._zero, self._at("dirty_count").load(I64)]
        with code.loop(0, sweeps, carried=totals) as sweep:
            side, other = sweep & 1, (sweep & 1) ^ 1
            self._source, self._target = (
                half * ((BEFORE - NOW) * _LAYER_BYTES) + NOW * _LAYER_BYTES for half in (side, other)
            )
            self._next_masks = self._at("dirty") + other * _SET_BYTES
            self._next_blocks = self._at("dirty_blocks") + other * _SET_BYTES
            masks, blocks = (self._at(name) + side * _SET_BYTES for name in ("dirty", "dirty_blocks"))
            with code.loop(0, totals[1]) as index:
                block = (blocks + index * 8).load(I64)
                lanes = (masks + block * 8).load(I64)
                self._touch(block, lanes)
                self._begin(block)
            # Only an explosion needs an exact count. Among few blocks, each counts as one window.
            crowded = totals[1].compare(">", _FEW_BLOCKS)
            windows = [totals[0] + crowded.choose(self._zero, totals[1])]
            with code.loop(0, crowded.choose(totals[1], 0), carried=windows) as index:
                windows[0] += self._windows_in((masks + (blocks + index * 8).load(I64) * 8).load(I64))
            listed = [self._zero]
            with code.loop(0, totals[1], carried=listed) as index:
                block = (blocks + index * 8).load(I64)
                listed[0] = self._finish(block, self._taken(masks + block * 8), listed[0])
            totals[:] = windows[0], listed[0]
        self._at("dirty_count").store(totals[1])
        code.finish(totals[0])

    def _touch(self, block: Value, lanes: Value) -> None:
        mask, count = self._at("touched") + block * 8, self._at("touched_count")
        with self._code.when(mask.load(I64).compare("==", 0)):
            (self._at("touched_blocks") + count.load(I64) * 8).store(block)
            count.store(count.load(I64) + 1)
        _add(mask, lanes)

    def _windows_in(self, lanes: Value) -> Value:
        carried = [lanes, self._zero]
        with self._code.until_zero(carried):
            rest = self._code.constant(I64, -1 << _WHOLE_LANES) << carried[0].trailing_zeros()
            carried[:] = carried[0] & rest, carried[1] + 1
        return carried[1]

    def _begin(self, block: Value) -> None:
        """What must be done for all dirty blocks before any is finished."""

    def _finish(self, block: Value, lanes: Value, listed: Value) -> Value:
        """Fill a block in the target layer, and `_mark` its changes."""
        raise NotImplementedError

    def _taken(self, mask: Value) -> Value:
        lanes = mask.load(I64)
        mask.store(self._zero)
        return lanes

    def _cover(
        self, block: Value, lanes: Value, height: int, window: Callable[[Value], Value], columns: list[int]
    ) -> list[Value]:
        """Call `window` with first lanes until all are done. Returns which have changed in these columns."""
        code = self._code
        carried = [lanes, *[self._zero] * len(columns)]
        with code.until_zero(carried, at_least_once=False):
            lanes, *masks = carried
            first = lanes.trailing_zeros().least(64 - height)
            changes = window(block * 64 + first)
            for side, wanted in enumerate(columns):
                masks[side] |= (changes & self._only(wanted, range(height))).compare(
                    ">", 0
                ).true_lanes() << first
            carried[:] = lanes & code.constant(I64, -1 << height) << first, *masks
        return carried[1:]

    def _only(self, columns: int, lanes: range) -> Value:
        return self._code.constant(ROWS, [columns * (lane in lanes) for lane in range(ROWS.lanes)])

    def _load(self, layer: Value | int, lane: Value, sides: tuple[int, ...]) -> list[Value]:
        """A window, with the nearest columns of the strips on these sides."""
        rows = []
        for plane, row in product(self._planes, range(4)):
            source = _place(plane, layer, row, lane)
            cells = source.load(ROWS)
            for side in sides:
                beside = (source + side * 4 * STRIP_LANES).load(ROWS)
                cells |= beside >> STRIP if side < 0 else beside << STRIP
            rows.append(cells)
        return rows

    def _store(self, place: Value, cells: Value, columns: int, lanes: range) -> None:
        order = [lane + ROWS.lanes * (lane not in lanes) for lane in range(ROWS.lanes)]
        place.store((cells & columns).shuffle(order, place.load(ROWS)))

    def _store_target(self, row: int, lane: Value, planes: list[Value], lanes: range) -> None:
        stored = list(zip(self._planes, planes, strict=True))
        if len(planes) > 1:
            stored.append((self._at("cells"), reduce(or_, planes)))
        for plane, cells in stored:
            self._store(_place(plane, self._target, row, lane), cells, _INNER, lanes)

    def _changes(self, layer: Value | int, row: int, lane: Value, planes: list[Value]) -> Value:
        pairs = zip(self._planes, planes, strict=True)
        return reduce(or_, [_place(plane, layer, row, lane).load(ROWS) ^ cells for plane, cells in pairs])

    def _mark(self, block: Value, changes: list[Value], listed: Value) -> Value:
        """Make the lanes around the changes dirty. Returns the new length of the list of blocks."""
        code, masks, blocks = self._code, self._next_masks, self._next_blocks
        for step, lanes in zip(_SIDES, changes, strict=True):
            listed = _include(masks, blocks, listed, block + step, lanes | lanes << 1 | lanes >> 1)
        # A change rarely lies at a block's end. A loop of no round or one passes the count on.
        counts, at_end = [listed], (changes[1] & (-1 << 63 | 1)).compare("!=", 0)
        with code.loop(0, at_end.widened(), carried=counts):
            for step, lanes in zip(_SIDES, changes, strict=True):
                counts[0] = _include(masks, blocks, counts[0], block + step - 1, lanes << 63)
                counts[0] = _include(masks, blocks, counts[0], block + step + 1, lanes >> 63)
        return counts[0]


class _WholeSweeps(_Sweeps):
    """All dirty lanes go through all generations of a sweep at once."""

    def __init__(self, code: Function, rule: Rule, generations: int, tracing: bool) -> None:
        super().__init__(code, rule)
        self._generations, self._tracing = generations, tracing

    def _finish(self, block: Value, lanes: Value, listed: Value) -> Value:
        changes = self._cover(block, lanes, _WHOLE_LANES, self._window, list(_SIDES.values()))
        return self._mark(block, changes, listed)

    def _window(self, first: Value) -> Value:
        top, inner = first - 1, range(1, 1 + _WHOLE_LANES)
        history = rows = self._load(self._source, top, (-1, 1))
        for _ in range(self._generations):
            rows = self._generation(rows)
            history = history + rows
        for row in range(4):
            self._store_target(row, top, rows[row::4], inner)
            if self._tracing:
                envelope = _place(self._at("cells"), ENVELOPE * _LAYER_BYTES, row, top)
                envelope.store(envelope.load(ROWS) | reduce(or_, history[row::4]) & self._only(_INNER, inner))
        return _lane_up(
            reduce(or_, [self._changes(self._source, row, top, rows[row::4]) for row in range(4)])
        )


class _HalvedSweeps(_Sweeps):
    """Two generations to the layer `HALFWAY`, and two from there.

    The outcome is the same. But a change gets only half as far in each half, and so do the windows' margins,
    which leaves a fifth less to compute. A lane of `HALFWAY` lies two cells further right and down, so
    each half reads only one neighbouring strip and lane.
    """

    def _begin(self, block: Value) -> None:
        window = partial(self._window, second=False)
        due = self._taken(self._due(0, block))
        changes = self._cover(block, due, _HALF_LANES, window, [_INNER << 2, _EDGE << STRIP + 2])
        for step, changed in zip((0, BLOCKS_PER_STRIP), changes, strict=True):
            _add(self._due(1, block + step), changed | changed << 1)
        with self._code.when(changes[0].compare("<", 0)):
            for step, changed in zip((0, BLOCKS_PER_STRIP), changes, strict=True):
                _add(self._due(1, block + step + 1), changed >> 63)

    def _finish(self, block: Value, lanes: Value, listed: Value) -> Value:
        window, due = partial(self._window, second=True), self._due(1, block)
        left, own, _ = changes = self._cover(block, due.load(I64), _HALF_LANES, window, list(_SIDES.values()))
        # What has changed is out of date in the other layer.
        due.store(own)
        for step, changed in ((-BLOCKS_PER_STRIP, left), (0, own)):
            _add(self._due(0, block + step), changed | changed >> 1)
        with self._code.when((own & 1).compare("!=", 0)):
            for step, changed in ((-BLOCKS_PER_STRIP, left), (0, own)):
                _add(self._due(0, block + step - 1), changed << 63)
        return self._mark(block, changes, listed)

    def _due(self, half: int, block: Value) -> Value:
        return self._at("due") + half * _SET_BYTES + block * 8

    def _window(self, first: Value, second: bool) -> Value:
        halfway = HALFWAY * _LAYER_BYTES
        rows = self._load(halfway, first - 1, (-1,)) if second else self._load(self._source, first, (1,))
        rows = self._generation(self._generation(rows))
        changes = []
        for row in range(4):
            # The window's rows 2 and 3 begin a lane of the result, and the rows 0 and 1 below them end it.
            planes, skipped = rows[row ^ 2 :: 4], row // 2
            lane, inner = first - skipped, range(skipped, skipped + _HALF_LANES)
            changes.append(self._changes(self._source if second else halfway, row, lane, planes))
            if second:
                self._store_target(row, lane, planes, inner)
            else:
                for plane, cells in zip(self._planes, planes, strict=True):
                    self._store(_place(plane, halfway, row, lane), cells, _INNER << 2, inner)
        return changes[0] | changes[1] | _lane_up(changes[2] | changes[3])


def _place(plane: Value, layer: Value | int, row: int, lane: Value) -> Value:
    """The layer is given as its offset in bytes."""
    return plane + layer + lane * 4 + row * _ROW_BYTES


def _lane_up(lanes: Value) -> Value:
    return lanes.shuffle([*range(1, ROWS.lanes), 0])


def _add(mask: Value, lanes: Value) -> None:
    mask.store(mask.load(I64) | lanes)


def _include(masks: Value, blocks: Value, count: Value, block: Value, lanes: Value) -> Value:
    """Add lanes to a set without a branch. Returns the new length of its list of blocks."""
    mask = masks + block * 8
    before = mask.load(I64)
    mask.store(before | lanes)
    (blocks + count * 8).store(block)
    return count + before.compare("==", 0).widened() - (before | lanes).compare("==", 0).widened()
