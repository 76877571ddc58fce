"""From a rule to its circuit: adders and a short formula if only counts matter, else a decision diagram.

Colours and dying states are further planes around the same core. The circuit is built in one piece over
the whole window, and then cut into its two stages.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import and_, or_

from vitalife._rules.circuit import Circuit, in_two_stages
from vitalife._rules.network import Builder, Wire
from vitalife._rules.rule import LIFE, NEIGHBOURS, Rule

CENTRE = 4


@lru_cache(maxsize=64)
def circuit(rule: Rule, colours: int = 1, transposed: bool = False) -> Circuit:
    """With `transposed`, the circuit for an engine whose rows are the world's columns."""
    planes = max(rule.states - 1, colours).bit_length()
    builder = Builder(9 * planes)
    window = _Window(builder, rule, planes, transposed)
    cells = window.cells
    alive = [reduce(or_, cell) if colours == 2 else _equals(cell, 1) for cell in cells]
    lives = window.lives(alive)
    if colours == 2:
        one, two = cells[CENTRE]
        second = lives & (two | (window.newborn_is_second(alive) & ~one))
        outputs = [lives ^ second, second]
    else:
        outputs = _aged(cells[CENTRE], alive[CENTRE], lives, rule.states) if planes > 1 else [lives]
    # Mirroring changes the reading order, which breaks ties between the colours.
    ties = colours == 2 and (rule.counts is None or any(count % 2 == 0 for count in rule.counts[0] - {0}))
    symmetric = rule.counts is not None and rule.neighbourhood != "hexagonal"
    return in_two_stages(builder.network(outputs), planes, symmetric and not ties)


class _Window:
    def __init__(self, builder: Builder, rule: Rule, planes: int, transposed: bool) -> None:
        self._builder, self._rule = builder, rule
        #: The cells in the engine's order, and where those of the world's reading order are among them.
        self.cells = [builder.inputs[index * planes : (index + 1) * planes] for index in range(9)]
        self._reading_order = [index % 3 * 3 + index // 3 if transposed else index for index in range(9)]
        mask = NEIGHBOURS[rule.neighbourhood]
        self._neighbours = [cell for index, cell in enumerate(self._reading_order) if mask >> (8 - index) & 1]
        # Counting the centre too makes the three rows of a Moore window alike, so they share their sums.
        self._counts_centre = rule.neighbourhood == "moore"

    def _count(self, bits: list[Wire]) -> list[Wire]:
        """How many of the window's `bits` are set, in binary, lowest digit first."""
        if not self._counts_centre:
            return _add([[bits[index] for index in sorted(self._neighbours)]])
        north, middle, south = _row_sums(bits)
        return _add_numbers(_add_numbers(north, middle), south)

    def lives(self, alive: list[Wire]) -> Wire:
        rule, builder = self._rule, self._builder
        if rule.table == LIFE.table:
            north, middle, south = _row_sums(alive)
            return _life(north, middle, south, alive[CENTRE])
        if rule.counts is None:
            from vitalife._rules.diagram import smallest_diagram

            ordered = [alive[index] for index in self._reading_order]
            return smallest_diagram(rule).apply(ordered, builder.false, builder.true)[0]
        from vitalife._rules.formula import shortest

        digits = self._count(alive)
        cases = [
            ([centre, *_binary(count + centre * self._counts_centre, len(digits))], count in counts)
            for centre, counts in enumerate(rule.counts)
            for count in range(len(self._neighbours) + 1)
        ]
        # The highest digit takes gates to compute, and is seldom needed to tell two cases apart.
        if len({tuple(values[:-1]) for values, _ in cases}) == len({(*v[:-1], lives) for v, lives in cases}):
            digits.pop()
        return shortest([alive[CENTRE], *digits], cases)

    def newborn_is_second(self, alive: list[Wire]) -> Wire:
        """Whether a cell born in the centre takes colour 2."""
        builder, counts = self._builder, self._rule.counts
        births = sorted(counts[0] if counts else range(len(self._neighbours) + 1))
        # A tie goes to the first parent, which cannot come later than there is room for the others.
        fewest_tied = min((count for count in births if count and count % 2 == 0), default=9)
        first = builder.false
        for index in reversed(self._neighbours[: max(0, len(self._neighbours) + 1 - fewest_tied)]):
            one, two = self.cells[index]
            first = two | (first & ~one)
        # Digits on which all births agree are constants; under B3 the whole comparison folds away.
        parents = [
            digit if len(seen) > 1 else builder.true if 1 in seen else builder.false
            for place, digit in enumerate(self._count(alive))
            for seen in [{count >> place & 1 for count in births}]
        ]
        seconds = self._count([two for _, two in self.cells])[: max(births, default=0).bit_length()]
        # Twice the second colour's count against that of all parents, from the lowest digit up.
        ahead = first & ~parents[0]
        for ours, theirs in zip(seconds, [*parents[1:], builder.false], strict=False):
            if theirs in (builder.false, builder.true):
                ahead = ours | ahead if theirs == builder.false else ours & ahead
            else:
                ahead = ours ^ ((ours ^ ahead) & ~(ours ^ theirs))
        return ahead


def _life(north: list[Wire], middle: list[Wire], south: list[Wire], centre: Wire) -> Wire:
    """B3/S23 from the three row sums in 14 gates, three of which the cell above or below can share.

    Simulated annealing over circuits found it, so it has no explanation; the tests try all 512 windows.
    """
    ones, twos, both_twos = north[0] ^ middle[0], north[1] ^ middle[1], north[1] & middle[1]
    odd_or_alive = (ones ^ south[0]) | centre
    mixed = (north[0] ^ south[0]) | ones
    crowded = (south[1] ^ twos) ^ mixed
    enough = (mixed | (middle[0] ^ south[1])) ^ both_twos
    return odd_or_alive & (enough & ~crowded)


def _aged(cell: list[Wire], alive: Wire, lives: Wire, states: int) -> list[Wire]:
    """The next state under a Generations rule: 1 if it is born or survives, else one more, up to the last."""
    occupied = reduce(or_, cell)
    fresh = lives & ~(occupied & ~alive)
    last = reduce(and_, (bit for place, bit in enumerate(cell) if (states - 1) >> place & 1))
    ages = occupied & ~(fresh | last)
    outputs, carry = [], alive.builder.true
    for bit in cell:
        outputs.append((bit ^ carry) & ages)
        carry &= bit
    outputs[0] |= fresh
    return outputs


def _binary(value: int, digits: int) -> list[int]:
    return [value >> place & 1 for place in range(digits)]


def _equals(bits: list[Wire], value: int) -> Wire:
    return reduce(and_, (bit if value >> place & 1 else ~bit for place, bit in enumerate(bits)))


def _row_sums(bits: list[Wire]) -> list[list[Wire]]:
    return [_add([bits[start : start + 3]]) for start in (0, 3, 6)]


def _add_numbers(first: list[Wire], second: list[Wire]) -> list[Wire]:
    return _add([first[place : place + 1] + second[place : place + 1] for place in range(len(first))])


def _add(columns: Sequence[list[Wire]]) -> list[Wire]:
    """The sum in binary of bits of weight 1, 2, 4, ..., each column's bits taken in their order."""
    digits: list[Wire] = []
    carries: list[Wire] = []
    while bits := [*(columns[len(digits)] if len(digits) < len(columns) else ()), *carries]:
        carries = []
        while len(bits) > 1:
            total, carry = bits[0] ^ bits[1], bits[0] & bits[1]
            if len(bits) > 2:
                total, carry = total ^ bits[2], carry | (total & bits[2])
            carries.append(carry)
            bits[:3] = [total]
        digits.append(bits[0])
    return digits
