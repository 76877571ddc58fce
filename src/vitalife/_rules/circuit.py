"""A rule as a Boolean circuit over bit planes, where plane i holds bit i of every cell's state.

The circuit has two stages. `line` condenses three cells in a row into a few signals, such as their sum.
`merge` takes the signals of three such rows to the next state of the middle cell. An engine computes
`line` once per cell and uses it three times.
"""

from dataclasses import dataclass

from vitalife._rules.network import Network


@dataclass(frozen=True, eq=False)
class Circuit:
    planes: int
    #: Inputs: the planes of the west cell, of the centre cell, of the east cell.
    line: Network
    #: Inputs: the outputs of `line` for the north row, the middle row, the south row. Outputs: the planes.
    merge: Network
    #: Whether the outer two of a stage's three arguments may change places. Each stage combines its first
    #: two arguments before the third, so `merge(b, c, d)` and `merge(c, b, a)` share gates.
    reversible: bool
