"""One generation of a rectangle, row by row, as `summing` plans it.

The running sums start at 0, so the rectangle must begin where no window holds a cell.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from operator import or_

from vitalife._engines.codegen.builder import I64, Function, Module, Type, Value
from vitalife._engines.sums.layout import NOWHERE, Slot
from vitalife._engines.sums.taps import TapReader, signed, worths
from vitalife._rules.larger_than_life import intervals
from vitalife._rules.larger_than_life.intervals import Intervals
from vitalife._rules.larger_than_life.rule import LargerThanLife
from vitalife._rules.larger_than_life.summing import Step, SumPlan, plans

#: Lanes move cheaply only within blocks of so many bits.
_BLOCK_BITS = 128


def keeps_states(rule: LargerThanLife) -> bool:
    """Whether a cell's state is something else than its worth."""
    return worths(rule) != [0, 1]


def steps_down(rule: LargerThanLife) -> list[Step]:
    """The step of each running sum that leads down."""
    return [step for plan in plans(rule.window) for term in plan.terms for step in term.down]


def rows_of_sums(rule: LargerThanLife) -> int:
    """A running sum has a row for each phase, and for each row that its step passes."""
    return sum(dy for _, dy in steps_down(rule)) * rule.sum_bits // 8


class RowsFunction(Function):
    """`rows(slots, left, right, start, top, bottom)`: the rows from `start` to `top` only feed the sums.

    It stores the top and bottom of the new cells in `Slot.BOX`, and marks their columns in `Slot.OCCUPIED`.
    """

    def __init__(self, module: Module, name: str, rule: LargerThanLife, vector_bytes: int) -> None:
        super().__init__(module, name, 6)
        slots, self._left, self._right, self._start, top, self._bottom = self.arguments
        self._rule, self._plans, self._vector_bytes = rule, plans(rule.window), vector_bytes
        self._slot = {slot: (slots + 8 * slot).load(I64) for slot in Slot if slot < Slot.BOX}
        self._taps = TapReader(rule, vector_bytes, self._slot[Slot.TAPS])
        self._clear_sums()
        if steps_down(rule):
            with self.loop(self._start, top) as y, self._along_row(y, []):
                pass
        extent = [self.constant(I64, NOWHERE), self.constant(I64, -NOWHERE)]
        with self.loop(top, self._bottom, carried=extent) as y:
            is_occupied = self._row(y)
            extent[:] = (
                is_occupied.choose(extent[0].least(y), extent[0]),
                is_occupied.choose(y + 1, extent[1]),
            )
        for slot, value in zip((Slot.BOX_TOP, Slot.BOX_BOTTOM), extent, strict=True):
            (slots + 8 * slot).store(value)
        self.finish()

    def _clear_sums(self) -> None:
        length, row = self._right - self._left + 2 * self._vector_bytes, self._slot[Slot.SUMS]
        for dx, dy in steps_down(self._rule):
            for _ in range(dy * self._taps.phases):
                end = row + length + (self._bottom - self._start if dx else 0)
                with self.loop(row, end, self._vector_bytes) as address:
                    address.store(self.constant(self._taps.bytes, 0))
                row += self._slot[Slot.SUMS_STRIDE]

    def _sum_addresses(self, y: Value) -> Iterator[list[Value]]:
        """For each running sum and phase: the address of column 0 in this row.

        A slanted sum stays in place in memory, and the row moves along it.
        """
        first, stride, phases = self._slot[Slot.SUMS], self._slot[Slot.SUMS_STRIDE], self._taps.phases
        for dx, dy in steps_down(self._rule):
            origin = first - self._left + (y & dy - 1) * stride * phases
            if dx:
                slant = self._bottom - y if dx > 0 else y - self._start
                places = [slant + phase for phase in range(phases)]
                yield [origin + (place & phases - 1) * stride + (place & -phases) for place in places]
            else:
                yield [origin + stride * phase for phase in range(phases)]
            first += stride * (dy * phases)

    @contextmanager
    def _along_row(self, y: Value, carried: list[Value]) -> Iterator[tuple[Value, list[list[Value]]]]:
        """A loop over a row's vectors. It gives the column, and by phase the total of each plan's terms."""
        stride = self._slot[Slot.STRIDE]
        row, addresses = self._slot[Slot.NOW] + y * stride, self._sum_addresses(y)
        prepared = [
            [
                (term, self._taps.rows(term, row, stride), [next(addresses) for _ in term.down])
                for term in plan.terms
            ]
            for plan in self._plans
        ]
        with self.loop(self._left, self._right, self._vector_bytes, carried) as x:
            totals = []
            for terms in prepared:
                parts = []
                for term, rows, running_sums in terms:
                    sums = self._taps.sums(term, rows, x)
                    for starts in running_sums:
                        sums = [_added_to(start + x, own) for start, own in zip(starts, sums, strict=True)]
                    parts.append(sums)
                totals.append([reduce(Value.__add__, phase) for phase in zip(*parts, strict=True)])
            yield x, totals

    def _row(self, y: Value) -> Value:
        """Returns whether a cell is left in it."""
        slot, kind = self._slot, self._taps.lanes
        following, own, states = (
            slot[name] + y * slot[Slot.STRIDE] for name in (Slot.NEXT, Slot.NOW, Slot.STATES)
        )
        # All bits are set if the even columns point up.
        even_up = (0 - (y + slot[Slot.PARITY] & 1)).narrowed(Type(kind.bits)).spread(kind.lanes)
        carries = sum(sum(plan.across) for plan in self._plans)
        carried = [self.constant(self._taps.bytes, 0), *[self.constant(kind, 0)] * carries]
        with self._along_row(y, carried) as (x, totals):
            before, carried[1:] = iter(carried[1:]), []
            down, *up = (
                _across(plan, total, before, carried) for plan, total in zip(self._plans, totals, strict=True)
            )
            for phase, other in enumerate(up[0] if up else []):
                first, second = (other, down[phase]) if phase % 2 else (down[phase], other)
                down[phase] = first ^ (first ^ second) & even_up
            inside = (slot[Slot.COLUMN_MASK] + x).load(self._taps.bytes)
            if keeps_states(self._rule):
                cells = self._next_states(down, (states + x).load(self._taps.bytes)) & inside
                (states + x).store(cells)
                (following + x).store(self._worth(cells))
            else:
                cells = self._lives(down, (own + x).load(self._taps.bytes)) & inside
                (following + x).store(cells)
            column = slot[Slot.OCCUPIED] + x
            column.store(column.load(self._taps.bytes) | cells)
            carried[0] |= cells
        return carried[0].any()

    def _lives(self, sums: Sequence[Value], own: Value) -> Value:
        """1 or 0 for each cell whose state is 0 or 1."""
        born, survives = (self._are_in(sums, wanted) for wanted in (self._rule.births, self._rule.survivals))
        return born ^ (born ^ survives) & own

    def _are_in(self, sums: Sequence[Value], wanted: Intervals) -> Value:
        rule, kind = self._rule, self._taps.lanes
        found = [self.constant(kind, 0)]
        for phase, total in enumerate(sums):
            one = self.constant(kind, 1 << 8 * phase)
            for low, high in intervals.shifted(wanted, -rule.empty_sum):
                found.append(_is_between(total, low, high).choose(one, 0))
        return reduce(or_, found).viewed_as(self._taps.bytes)

    def _next_states(self, sums: Sequence[Value], own: Value) -> Value:
        last = self._rule.states - 1
        older = _is_between(own, 1, last - 1).choose(own + 1, 0) if last > 1 else own & 0
        lives = _is_between(own, 0, 1).choose(self._lives(sums, own), 0)
        return lives.compare("==", 0).choose(older, lives)

    def _worth(self, cells: Value) -> Value:
        parts = [self.constant(cells.type, 0)]
        by_state = worths(self._rule)
        for worth in sorted(set(by_state) - {0}):
            states = intervals.joined((state, state) for state, own in enumerate(by_state) if own == worth)
            parts += [
                _is_between(cells, *span).choose(self.constant(cells.type, worth), 0) for span in states
            ]
        return reduce(or_, parts)


def _added_to(address: Value, more: Value) -> Value:
    total = address.load(more.type) + more
    address.store(total)
    return total


def _is_between(value: Value, low: int, high: int) -> Value:
    """Lanes wrap around, so moving `low` to the least number leaves one comparison."""
    bits = value.type.bits
    if low == high:
        return value.compare("==", signed(low, bits))
    least = -(1 << bits - 1)
    return (value + signed(least - low, bits)).compare("<=", least + high - low)


def _across(
    plan: SumPlan, phases: list[Value], carries: Iterator[Value], next_carries: list[Value]
) -> list[Value]:
    """The plan's running sums along the row. A carry has the sum of the earlier vectors in every lane."""
    phases = phases.copy()
    for stride in plan.across:
        for first in range(stride):
            own, carry = phases[first::stride], next(carries)
            scanned = _running_sum(reduce(Value.__add__, own))
            next_carries.append(carry + scanned.shuffle([scanned.type.lanes - 1] * scanned.type.lanes))
            sums = [scanned + carry]
            for later in own[:0:-1]:
                sums.insert(0, sums[0] - later)
            phases[first::stride] = sums
    return phases


def _running_sum(value: Value) -> Value:
    """Each lane plus all before it."""
    count, block = value.type.lanes, _BLOCK_BITS // value.type.bits
    lanes, distance = range(count), 1
    while distance < count:
        if distance < block:
            sources = [lane - distance if lane % block >= distance else count + lane for lane in lanes]
        else:
            sources = [lane // distance * distance - 1 if lane & distance else count + lane for lane in lanes]
        value, distance = value + value.shuffle(sources), 2 * distance
    return value
