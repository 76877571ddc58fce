"""From a table to its circuit: adders and a short formula if only counts matter, a decision list for
an isotropic rule, and else a decision diagram.

Dying states are further planes around the same core. The circuit is built in one piece over the whole
window, and then cut into its two stages.
"""

from dataclasses import replace
from functools import lru_cache, reduce
from operator import and_, or_
from pathlib import Path

from vitalife._geometry.orientations import SQUARE
from vitalife._rules.adders import add, equals, row_sums, window_sum
from vitalife._rules.circuit import CENTRE, Circuit, in_two_stages
from vitalife._rules.life_like.formula import shortest
from vitalife._rules.life_like.table import LIFE_TABLE, NEIGHBOURS, WindowTable
from vitalife._rules.network import Builder, Network, Wire

#: About 20 ms.
_REWIRING_EFFORT = 20_000


@lru_cache(maxsize=64)
def circuit(table: WindowTable, states: int, planes: int, transposed: bool) -> Circuit:
    window = Window(table, planes, transposed)
    alive = [equals(cell, 1) for cell in window.cells]
    lives = window.lives(alive)
    outputs = _aged(window.cells[CENTRE], alive[CENTRE], lives, states) if states > 2 else [lives]
    return replace(window.circuit(outputs), rows_commute=table.table == LIFE_TABLE)


class Window:
    """The wires of 3x3 cells, and the gates that apply a table to them."""

    def __init__(self, rule: WindowTable, planes: int, transposed: bool) -> None:
        builder = self.builder = Builder(9 * planes)
        self._rule, self._planes = rule, planes
        #: The cells in the engine's order, and where those of the world's reading order are among them.
        self.cells = [builder.inputs[index * planes : (index + 1) * planes] for index in range(9)]
        self._reading_order = [index % 3 * 3 + index // 3 if transposed else index for index in range(9)]
        mask = NEIGHBOURS[rule.neighbourhood]
        self.neighbours = [cell for index, cell in enumerate(self._reading_order) if mask >> (8 - index) & 1]
        # Counting the centre too makes the three rows of a Moore window alike, so they share their sums.
        self._counts_centre = rule.neighbourhood == "moore"

    def count(self, bits: list[Wire]) -> list[Wire]:
        """How many of the window's `bits` are set, in binary, lowest digit first."""
        if not self._counts_centre:
            return add([[bits[index] for index in sorted(self.neighbours)]])
        return window_sum(bits)

    def lives(self, alive: list[Wire]) -> Wire:
        rule, builder = self._rule, self.builder
        if rule.table == LIFE_TABLE:
            north, middle, south = row_sums(alive)
            return _life(north, middle, south, alive[CENTRE])
        if rule.counts is None:
            # An isotropic rule's gates are arranged for the engine's rows, whichever way those run.
            ordered = alive if _is_isotropic(rule) else [alive[index] for index in self._reading_order]
            return _searched(rule).apply(ordered, builder.false, builder.true)[0]
        digits = self.count(alive)
        cases = [
            ([centre, *_binary(count + centre * self._counts_centre, len(digits))], count in counts)
            for centre, counts in enumerate(rule.counts)
            for count in range(len(self.neighbours) + 1)
        ]
        # The highest digit takes gates to compute, and is seldom needed to tell two cases apart.
        if len({tuple(values[:-1]) for values, _ in cases}) == len({(*v[:-1], lives) for v, lives in cases}):
            digits.pop()
        return shortest([alive[CENTRE], *digits], cases)

    def circuit(self, outputs: list[Wire], order_matters: bool = False) -> Circuit:
        """`order_matters` if the outputs depend on the order of the neighbours, whatever the table says."""
        rule = self._rule
        symmetric = rule.neighbourhood != "hexagonal" and (rule.counts is not None or _is_isotropic(rule))
        return in_two_stages(self.builder.network(outputs), self._planes, symmetric and not order_matters)


def _is_isotropic(rule: WindowTable) -> bool:
    return rule.symmetries.issuperset(SQUARE)


@lru_cache(maxsize=64)
def _searched(rule: WindowTable) -> Network:
    """Gates for a rule in which more than the count matters."""
    from vitalife._rules.stored_networks import stored

    sources = sorted(map(str, Path(__file__).parent.glob("*.py")))
    return stored("gates", (rule.table, rule.neighbourhood), sources, lambda: _search(rule))


def _search(rule: WindowTable) -> Network:
    """Few runs need these modules."""
    from vitalife._rules.life_like import decision_list, diagram, rewiring

    is_listed = rule.neighbourhood == "moore" and _is_isotropic(rule)
    networks = decision_list.decision_lists(rule) if is_listed else diagram.diagrams(rule)
    return rewiring.rewired(min(networks, key=lambda network: len(network.gates)), _REWIRING_EFFORT)


def _life(north: list[Wire], middle: list[Wire], south: list[Wire], centre: Wire) -> Wire:
    """B3/S23 from the three row sums in 14 gates, four of which the cell above or below can share.

    Simulated annealing over circuits found it, so it has no explanation; the tests try all 512 windows.
    It does not rely on the centre's being a part of the middle sum.
    """
    ones, twos, both_twos = north[0] ^ middle[0], north[1] ^ middle[1], north[1] & middle[1]
    outer_ones = north[0] ^ south[0]
    odd_or_alive = (outer_ones ^ middle[0]) | centre
    mixed = outer_ones | ones
    crowded = (south[1] ^ twos) ^ mixed
    enough = (mixed | (twos ^ north[0])) ^ both_twos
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
