"""Simulated annealing over circuits for one table of the 512 windows.

A gate matters only in the windows where the output depends on it. A move gives it other operands that do
the same there, chosen among the signals that do not depend on it and a few new gates. The cost is what an
engine computes for two neighbouring cells, which have gates in common.

A circuit is `gates[signal] = operation, left, right`, each gate after its operands and the output last.
"""

from typing import Annotated, Any

import numpy as np

from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import trailing_zeros
from vitalife._engines.codegen.source import Array
from vitalife._rules.network import FIRST_INPUT

Numbers = Annotated[Any, Array(np.int64)]
Table = Annotated[Any, Array(np.int64, 2)]

FIRST_GATE = FIRST_INPUT + 9
#: A truth table has a bit for each window.
WORDS = 8
#: The columns of `notes`. A shape is a hash of the gates that lead to a signal: as they are, with the first
#: two rows swapped, and whichever row they are in.
_DEPENDS, _FIT, _NUMBER, ROWS, _SHAPE, _SWAPPED_SHAPE, _SHAPE_IN_ROW, NOTES = range(8)
#: In `scratch`: the state of chance, how many moves were found, the chosen one, a hash table, and a list.
_CHANCE, _FOUND, _MOVE, _SLOTS, _SLOT_COUNT, LIST = 0, 1, 2, 5, 512, 517

#: In the order of `Operation`. A copy stands for its left operand.
_AND, _OR, _XOR, _AND_NOT, _COPY = range(5)
#: Where it matters, a signal is 1 wherever the gate is, only there, or never there.
_COVERS, _WITHIN, _APART = 1, 2, 4
_NEW_GATES_PER_MOVE = 12
_MIX = 0x5851F42D4C957F2D


@inlined
def _below(scratch: Numbers, bound: int) -> int:
    scratch[_CHANCE] = scratch[_CHANCE] * _MIX + 1
    number: int = (scratch[_CHANCE] >> 33 & (1 << 31) - 1) * bound >> 31
    return number


@inlined
def _compute(operation: int, left: Numbers, right: Numbers, result: Numbers) -> None:
    """All four operations are sums of the operands and their product, which spares a branch."""
    with_left, with_right = -(operation != _AND), -((operation == _OR) | (operation == _XOR))
    with_product = -(operation != _XOR)
    for word in range(WORDS):
        result[word] = left[word] & (with_left ^ right[word] & with_product) ^ right[word] & with_right


@inlined
def _gives(operation: int, left: Numbers, right: Numbers, wanted: Numbers) -> bool:
    for word in range(WORDS):
        a, b = left[word], right[word]
        result = a & b if operation == _AND else a | b if operation == _OR else a ^ b
        if (a & ~b if operation == _AND_NOT else result) != wanted[word]:
            return False
    return True


@inlined
def _mask(gates: Table, count: int, signal: int, truths: Table, masked: Table, notes: Table) -> None:
    """Note what depends on the signal, and mask the others' truths by `masked[1]`: where it matters."""
    for each in range(count):
        notes[each][_DEPENDS] = each == signal
    for word in range(WORDS):
        masked[signal][word] = ~truths[signal][word]
    for each in range(signal + 1, count):
        left, right = gates[each][1], gates[each][2]
        if notes[left][_DEPENDS] | notes[right][_DEPENDS]:
            notes[each][_DEPENDS] = 1
            _compute(
                gates[each][0],
                masked[left] if notes[left][_DEPENDS] else truths[left],
                masked[right] if notes[right][_DEPENDS] else truths[right],
                masked[each],
            )
    _compute(_XOR, masked[count - 1], truths[count - 1], masked[1])
    for each in range(FIRST_INPUT, count):
        if each == signal or not notes[each][_DEPENDS]:
            _compute(_AND, masked[1], truths[each], masked[each])


@inlined
def _add_new_gates(
    gates: Table, count: int, signal: int, truths: Table, masked: Table, notes: Table, scratch: Numbers
) -> None:
    """After the last one. Half of them begin with an operand of the signal."""
    for new in range(count, count + _NEW_GATES_PER_MOVE):
        gates[new][0], notes[new][_DEPENDS] = _below(scratch, 4), 0
        for side in range(1, 3):
            operand = gates[signal][1 + _below(scratch, 2)] if side == 1 and new & 1 else signal
            while notes[operand][_DEPENDS]:
                operand = FIRST_INPUT + _below(scratch, count - FIRST_INPUT)
            gates[new][side] = operand
        _compute(gates[new][0], truths[gates[new][1]], truths[gates[new][2]], truths[new])
        _compute(_AND, masked[1], truths[new], masked[new])


@inlined
def _offer(operation: int, left: int, right: int, signal: int, masked: Table, scratch: Numbers) -> None:
    """Each gate that can stand for the signal is equally likely to end up as the chosen move."""
    if _gives(operation, masked[left], masked[right], masked[signal]):
        scratch[_FOUND] += 1
        if _below(scratch, scratch[_FOUND]) == 0:
            scratch[_MOVE], scratch[_MOVE + 1], scratch[_MOVE + 2] = operation, left, right


@inlined
def _slot(truth: Numbers) -> int:
    """A hash that keeps xor: that of two truths' xor is the xor of theirs."""
    folded = 0
    for word in range(WORDS):
        folded ^= truth[word] ^ truth[word] >> (word + 1)
    for distance in (33, 17, 9):
        folded ^= folded >> distance
    return folded & _SLOT_COUNT - 1


@inlined
def _choose_move(count: int, signal: int, masked: Table, notes: Table, scratch: Numbers) -> bool:
    """Like `_offer`, but a signal that does the same by itself comes first."""
    wanted, listed, fitting = masked[signal], 0, scratch[LIST:]
    wanted_slot, scratch[_FOUND] = _slot(wanted), 0
    for source in range(FIRST_INPUT, count + _NEW_GATES_PER_MOVE):
        if notes[source][_DEPENDS]:
            continue
        lacking = extra = shared = 0
        for word in range(WORDS):
            both = masked[source][word] & wanted[word]
            lacking, extra = lacking | wanted[word] ^ both, extra | masked[source][word] ^ both
            shared |= both
        if not (lacking | extra) and source < count and signal < count - 1:
            scratch[_MOVE], scratch[_MOVE + 1], scratch[_MOVE + 2] = _COPY, source, source
            return True
        notes[source][_FIT] = (not lacking) * _COVERS | (not extra) * _WITHIN | (not shared) * _APART
        fitting[listed] = source
        listed += notes[source][_FIT] != 0
        # Slots may be left from earlier moves.
        slot = _slot(masked[source])
        other, scratch[_SLOTS + slot] = scratch[_SLOTS + (slot ^ wanted_slot)], source
        if other and other < source and not notes[other][_DEPENDS]:
            _offer(_XOR, other, source, signal, masked, scratch)
    for first in range(listed):
        for second in range(listed):
            left, right = fitting[first], fitting[second]
            common = notes[left][_FIT] & notes[right][_FIT] if left < right else 0
            if common & (_COVERS | _WITHIN):
                _offer(_AND if common & _COVERS else _OR, left, right, signal, masked, scratch)
            if notes[left][_FIT] & _COVERS and notes[right][_FIT] & _APART:
                _offer(_AND_NOT, left, right, signal, masked, scratch)
    found: bool = scratch[_FOUND] > 0
    return found


@inlined
def _make_move(gates: Table, count: int, signal: int, move: Numbers, trial: Table, notes: Table) -> int:
    """Write the changed circuit without its unused gates, and return its size."""
    end, size = count + _NEW_GATES_PER_MOVE, FIRST_GATE
    for each in range(end):
        notes[each][_NUMBER] = each if each < FIRST_GATE else each == count - 1
    # What depends on the signal goes after all the rest. Used gates are first marked from the output down.
    for depends in range(1, -1, -1):
        for each in range(end - 1, FIRST_GATE - 1, -1):
            if notes[each][_DEPENDS] == depends and notes[each][_NUMBER]:
                for side in range(1, 3):
                    operand = move[side] if each == signal else gates[each][side]
                    notes[operand][_NUMBER] = operand
    for depends in range(2):
        for each in range(FIRST_GATE, end):
            if notes[each][_DEPENDS] == depends and notes[each][_NUMBER]:
                gate = move if each == signal else gates[each][0:]
                left, right = notes[gate[1]][_NUMBER], notes[gate[2]][_NUMBER]
                trial[size][0], trial[size][1], trial[size][2] = gate[0], left, right
                notes[each][_NUMBER] = left if gate[0] == _COPY else size
                size += gate[0] != _COPY
    return size


@inlined
def _cost(gates: Table, count: int, reversible: int, notes: Table, scratch: Numbers) -> int:
    """A gate within a row serves all three rows. One within the first two may serve both cells."""
    cost, listed, narrow = 0, 0, scratch[LIST:]
    for each in range(FIRST_GATE, count):
        operation, left, right = gates[each][0], notes[gates[each][1]], notes[gates[each][2]]
        rows = notes[each][ROWS] = left[ROWS] | right[ROWS]
        if rows & rows - 1 and not (rows == 3 and reversible):
            cost += 2
            continue
        for shape in (_SHAPE, _SWAPPED_SHAPE, _SHAPE_IN_ROW):
            mixed = (left[shape] * (3 if operation == _AND_NOT else 1) + right[shape]) * 8 + operation
            notes[each][shape] = (mixed ^ mixed >> 29) * (mixed * _MIX >> 7 | 1) * _MIX
        narrow[listed] = each
        listed += 1
    for index in range(listed):
        own, price = notes[narrow[index]], 2
        for other in range(listed if own[ROWS] == 3 else index):
            theirs = notes[narrow[other]]
            if own[ROWS] == 3:
                price = 1 if own[_SWAPPED_SHAPE] == theirs[_SHAPE] else price
            elif theirs[ROWS] != 3 and own[_SHAPE_IN_ROW] == theirs[_SHAPE_IN_ROW]:
                price = 0
        cost += price
    return cost


@inlined
def _copy(source: Table, target: Table, count: int) -> None:
    for each in range(FIRST_GATE, count):
        for column in range(3):
            target[each][column] = source[each][column]


@inlined
def _evaluate(gates: Table, count: int, truths: Table) -> None:
    for each in range(FIRST_GATE, count):
        _compute(gates[each][0], truths[gates[each][1]], truths[gates[each][2]], truths[each])


@native
def anneal(
    gates: Table,
    count: int,
    reversible: int,
    moves: int,
    best: Table,
    trial: Table,
    truths: Table,
    masked: Table,
    notes: Table,
    scratch: Numbers,
) -> int:
    """Leave the cheapest circuit in `best`, and return its size. The inputs' truths and notes are given."""
    cost = least = _cost(gates, count, reversible, notes, scratch)
    best_count = count
    _copy(gates, best, count)
    _evaluate(gates, count, truths)
    for move in range(moves):
        signal = FIRST_GATE + _below(scratch, count - FIRST_GATE)
        _mask(gates, count, signal, truths, masked, notes)
        _add_new_gates(gates, count, signal, truths, masked, notes, scratch)
        if not _choose_move(count, signal, masked, notes, scratch):
            continue
        size = _make_move(gates, count, signal, scratch[_MOVE:], trial, notes)
        rise = _cost(trial, size, reversible, notes, scratch) - cost
        # A rise by 1 is taken half of the time at first, and later a quarter of the time.
        if rise * (1 + 2 * move // moves) > trailing_zeros(_below(scratch, 1 << 30)):
            continue
        if size + _NEW_GATES_PER_MOVE <= len(gates):
            count, cost = size, cost + rise
            _copy(trial, gates, count)
            _evaluate(gates, count, truths)
        if cost < least:
            best_count, least = count, cost
            _copy(gates, best, count)
    return best_count
