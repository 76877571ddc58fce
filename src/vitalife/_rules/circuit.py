"""A rule as a Boolean circuit over bit planes, where plane i holds bit i of every cell's state.

The circuit has two stages. `line` condenses three cells in a row into a few signals, such as their sum.
`merge` takes the signals of three such rows to the next state of the middle cell. An engine computes
`line` once per cell and uses it three times.
"""

from dataclasses import dataclass
from typing import TypeVar

from vitalife._rules.network import FIRST_INPUT, OPERATIONS, Builder, Network, Wire
from vitalife._support.cached import cached_property

T = TypeVar("T")

#: The middle one of a window's nine cells.
CENTRE = 4


@dataclass(frozen=True, eq=False)
class Circuit:
    planes: int
    #: Inputs: the planes of the west cell, of the centre cell, of the east cell. Empty cells give all zeros.
    line: Network
    #: Inputs: the outputs of `line` for the north row, the middle row, the south row. Outputs: the planes.
    merge: Network
    #: Whether the window may be given mirrored: a stage's first and third argument may change places.
    #: A stage joins its first two before the third, so `merge(b, c, d)` and `merge(c, b, a)` share gates.
    reversible: bool
    #: Whether the `outer` signals of the first two rows may also change places. That shares more gates.
    rows_commute: bool = False

    @property
    def gate_count(self) -> int:
        return len(self.line.gates) + len(self.merge.gates)

    @cached_property
    def outer(self) -> list[bool]:
        """For each output of `line`: whether `merge` takes it from other rows than the middle one."""
        count = len(self.line.outputs)
        read = {signal - FIRST_INPUT for gate in self.merge.gates for signal in gate[1:]}
        return [index in read or index + 2 * count in read for index in range(count)]

    def before_partner(self, north: list[T], middle: list[T], south: list[T]) -> list[T]:
        """The inputs of `merge`, in the order that shares most gates with that of the row below."""
        if self.rows_commute:
            second = [(south if is_outer else middle)[index] for index, is_outer in enumerate(self.outer)]
            return middle + second + north
        return south + middle + north if self.reversible else north + middle + south


def in_one_stage(circuit: Circuit) -> Network:
    """The reverse of `in_two_stages`."""
    builder, width = Builder(9 * circuit.planes), 3 * circuit.planes
    rows = (builder.inputs[start : start + width] for start in range(0, 3 * width, width))
    lines = [signal for row in rows for signal in circuit.line.apply(row, builder.false, builder.true)]
    return builder.network(circuit.merge.apply(lines, builder.false, builder.true))


def in_two_stages(whole: Network, planes: int, reversible: bool) -> Circuit:
    """Cut a network over a window's nine cells: `line` gets the gates that see only one row."""
    first = Builder(3 * planes)
    #: For each signal within one row: that row, and its wire in `line`.
    local = {
        FIRST_INPUT + row * 3 * planes + index: (row, wire)
        for row in range(3)
        for index, wire in enumerate(first.inputs)
    }
    constants = {wire.signal: wire for wire in (first.false, first.true)}
    spanning = {}
    for signal, gate in enumerate(whole.gates, FIRST_INPUT + whole.inputs):
        operands = [operand for operand in gate[1:] if operand not in constants]
        rows = {local[operand][0] if operand in local else None for operand in operands}
        if len(rows) == 1 and None not in rows:
            left, right = (constants.get(operand) or local[operand][1] for operand in gate[1:])
            local[signal] = (local[operands[0]][0], OPERATIONS[gate.operation](left, right))
        else:
            spanning[signal] = gate

    used = [*(operand for gate in spanning.values() for operand in gate[1:]), *whole.outputs]
    needed = list(dict.fromkeys(local[signal][1] for signal in sorted(used) if signal in local))
    set_when_empty = first.network(needed).apply([0] * len(first.inputs), 0, 1)
    # Engines take zeros for an empty row, so a signal that an empty row would set is handed over negated.
    zero_when_empty = {
        wire: ~wire if is_set else wire for wire, is_set in zip(needed, set_when_empty, strict=True)
    }
    handed_over = list(dict.fromkeys(zero_when_empty.values()))
    second = Builder(3 * len(handed_over))
    wires: dict[int, Wire] = {wire.signal: wire for wire in (second.false, second.true)}
    for signal in used:
        if signal in local:
            row, wire = local[signal]
            received = second.inputs[row * len(handed_over) + handed_over.index(zero_when_empty[wire])]
            wires[signal] = received if zero_when_empty[wire] == wire else ~received
    for signal, gate in spanning.items():
        wires[signal] = OPERATIONS[gate.operation](wires[gate.left], wires[gate.right])
    merge = second.network([wires[signal] for signal in whole.outputs])
    return Circuit(planes, first.network(handed_over), merge, reversible)
