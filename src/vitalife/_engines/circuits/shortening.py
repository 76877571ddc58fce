"""Running the annealing on a network, or finding its result in the cache."""

from typing import get_args

import numpy as np

from vitalife._engines.circuits import annealing
from vitalife._engines.circuits.annealing import FIRST_GATE, NOTES, ROWS, WORDS
from vitalife._engines.codegen.compiling import current_request
from vitalife._rules.network import FIRST_INPUT, OPERATIONS, Builder, Network, Operation
from vitalife._rules.stored_networks import stored

#: A move takes a few microseconds.
_MOVES_PER_GATE, _MOST_MOVES = 300, 24_000


def shortened(network: Network, reversible: bool) -> Network:
    """The same function of nine cells, with no more gates for an engine to compute."""
    given = network, reversible, min(_MOVES_PER_GATE * len(network.gates), _MOST_MOVES)
    return stored("shortened", given, [__file__, annealing.__file__], lambda: _annealed(*given))


def _annealed(network: Network, reversible: bool, moves: int) -> Network:
    current_request().allow(table_code=False)
    operations, count = get_args(Operation), FIRST_GATE + len(network.gates)
    room = 2 * count
    gates, trial, best = np.zeros((3, room, 3), np.int64)
    gates[FIRST_GATE:count] = [(operations.index(kind), left, right) for kind, left, right in network.gates]
    truths, masked = np.zeros((2, room, WORDS), np.int64)
    cells = np.arange(64 * WORDS) >> np.arange(9)[:, None] & 1
    truths[1], truths[FIRST_INPUT:FIRST_GATE] = -1, np.packbits(cells, axis=1).view(np.int64)
    notes = np.zeros((room, NOTES), np.int64)
    for cell in range(9):
        swapped = (cell + 3) % 6 if cell < 6 else cell
        notes[FIRST_INPUT + cell, ROWS:] = 1 << cell // 3, cell + 1, swapped + 1, cell % 3 + 1
    scratch = np.zeros(annealing.LIST + room, np.int64)
    count = annealing.anneal(gates, count, reversible, moves, best, trial, truths, masked, notes, scratch)

    builder = Builder(9)
    wires = [builder.false, builder.true, *builder.inputs]
    for kind, left, right in best[FIRST_GATE:count].tolist():
        wires.append(OPERATIONS[operations[kind]](wires[left], wires[right]))
    return builder.network(wires[-1:])
