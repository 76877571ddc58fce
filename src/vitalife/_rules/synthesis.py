"""From a rule to its circuit."""

from functools import lru_cache, reduce
from operator import and_, or_

from vitalife._rules.circuit import Circuit
from vitalife._rules.network import Builder, Wire
from vitalife._rules.rule import NEIGHBOURS, Rule


def _diagram(builder: Builder, wires: list[Wire], table: int) -> Wire:
    if not wires:
        return builder.true if table else builder.false
    half = 1 << (len(wires) - 1)
    low, high = (_diagram(builder, wires[1:], part) for part in (table % (1 << half), table >> half))
    return low if low == high else (wires[0] & high) | (low & ~wires[0])


@lru_cache(maxsize=64)
def circuit(rule: Rule, colours: int = 1, transposed: bool = False) -> Circuit:
    planes = (max(rule.states - 1, colours)).bit_length()
    first = Builder(3 * planes)
    line = first.network(first.inputs)
    second = Builder(9 * planes)
    cells = [second.inputs[i * planes : (i + 1) * planes] for i in range(9)]
    if transposed:
        cells = [cells[i % 3 * 3 + i // 3] for i in range(9)]

    def equals(bits: list[Wire], value: int) -> Wire:
        return reduce(and_, (bit if value >> i & 1 else ~bit for i, bit in enumerate(bits)))

    alive = [reduce(or_, cell) if colours == 2 else equals(cell, 1) for cell in cells]
    lives, centre = _diagram(second, alive, rule.table), cells[4]
    if colours == 2:
        around = [cells[i] for i in range(9) if NEIGHBOURS[rule.neighbourhood] >> (8 - i) & 1]
        lead, tie = {0: second.true}, second.false
        for one, two in reversed(around):
            tie = two | (tie & ~one)
            moved: dict[int, Wire] = {}
            for level, wire in lead.items():
                for change, when in ((-1, one), (1, two), (0, ~(one | two))):
                    moved[level + change] = moved.get(level + change, second.false) | (wire & when)
            lead = moved
        newborn = reduce(or_, (wire for level, wire in lead.items() if level > 0), lead[0] & tie)
        two = centre[1] | (newborn & ~centre[0])
        outputs = [lives & ~two, lives & two]
    else:
        occupied = reduce(or_, centre)
        fresh = lives & (alive[4] | ~occupied)
        ages, carry, outputs = occupied & ~fresh & ~equals(centre, rule.states - 1), second.true, []
        for bit in centre:
            outputs.append((bit ^ carry) & ages)
            carry &= bit
        outputs[0] |= fresh
    return Circuit(planes, line, second.network(outputs), False)
