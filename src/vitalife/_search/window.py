"""One generation of a window of 32x32 cells, as instructions for the `kernel`.

A window is four vectors for each plane, and vector i holds row i of its eight lanes. With each generation,
the outermost cells on all sides go wrong.
"""

from collections.abc import Callable
from functools import cache, partial
from itertools import product

from vitalife._engines.circuits import circuit_to_compile
from vitalife._engines.codegen.builder import Value, vector
from vitalife._rules import LIFE, Rule
from vitalife._rules.circuit import Circuit

ROWS = vector(8, 32)
Generation = Callable[[list[Value]], list[Value]]


def generation_for(rule: Rule, vector_bits: int) -> Generation:
    if vector_bits >= 512:
        return partial(_on_wide_vectors, circuit_to_compile(rule))
    if vector_bits == 256 and rule == LIFE:
        return _life
    return partial(_on_narrow_vectors, circuit_to_compile(rule), vector_bits // ROWS.bits)


def _life(rows: list[Value]) -> list[Value]:
    """73 instructions, where the rule's circuit takes 80.

    Simulated annealing found the gates, so they have no explanation; the tests try all 512 neighbourhoods.
    """
    after, before = [*range(1, ROWS.lanes), 0], [ROWS.lanes - 1, *range(ROWS.lanes - 1)]

    @cache
    def sums(row: int) -> tuple[Value, Value, Value]:
        """Of three cells side by side: the ones and the twos of their sum, and whether they differ."""
        west = rows[row] << 1
        unlike_west = west ^ rows[row]
        unlike_east = unlike_west >> 1
        ones, mixed = west ^ unlike_east, unlike_west | unlike_east
        return ones, ones ^ mixed, mixed

    @cache
    def ones_differ(row: int) -> Value:
        """Between this row and the next."""
        if row < 0:
            return ones_differ(3).shuffle(before)
        return sums(row)[0] ^ (sums(0)[0].shuffle(after) if row == 3 else sums(row + 1)[0])

    results = []
    # The rows 0 and 1 share gates, and so do 2 and 3. A row's other neighbour is the outer one.
    for row, outer in enumerate((-1, 2, 1, 4)):
        twos, (near_ones, near_twos, near_mixed) = sums(row)[1], sums(row ^ 1)
        outer_twos = sums(outer % 4)[1]
        if not 0 <= outer < 4:
            outer_twos = outer_twos.shuffle(before if outer < 0 else after)
        odd_or_alive = (ones_differ(min(row, outer)) ^ near_ones) | rows[row]
        uneven, odd_twos = ones_differ(row - 1) | ones_differ(row), twos ^ near_twos ^ outer_twos
        enough = (odd_twos | near_mixed) ^ (outer_twos & twos)
        results.append(odd_or_alive & ~(odd_twos ^ uneven) & enough)
    return results


def _on_narrow_vectors(rule: Circuit, lanes: int, rows: list[Value]) -> list[Value]:
    """If a vector holds only half of the lanes, one half is done after the other, to spare registers."""
    zero, ones = (rows[0].code.constant(vector(lanes, 32), bits) for bits in (0, -1))
    parts = ROWS.lanes // lanes

    @cache
    def line(part: int, row: int) -> list[Value]:
        if not 0 <= row < 4:
            # Beyond its four rows, a lane goes on in the one before or after it.
            first = part - (row < 0)
            pairs = zip(*(line(each % parts, row % 4) for each in (first, first + 1)), strict=True)
            start = lanes - 1 if row < 0 else 1
            return [low.shuffle(range(start, start + lanes), high) for low, high in pairs]
        cells = [plane.shuffle(range(part * lanes, (part + 1) * lanes)) for plane in rows[row::4]]
        return _line(rule, cells, zero, ones)

    results = []
    for part, row in product(range(parts), range(4)):
        north, middle, south = (line(part, row + down) for down in (-1, 0, 1))
        signals = [*north, *middle, *south] if row % 2 else rule.before_partner(north, middle, south)
        results.append(rule.merge.apply(signals, zero, ones))
    return [
        results[row][plane].shuffle(range(ROWS.lanes), results[row - 4][plane])
        for plane, row in product(range(rule.planes), range(4))
    ]


def _on_wide_vectors(rule: Circuit, rows: list[Value]) -> list[Value]:
    """One wide vector holds the rows 0 and 2 of all lanes, and another the rows 1 and 3."""
    lanes = ROWS.lanes
    zero, ones = (rows[0].code.constant(vector(2 * lanes, 32), bits) for bits in (0, -1))
    low, high = range(lanes), range(lanes, 2 * lanes)
    even, odd = (
        _line(
            rule,
            [rows[at].shuffle([*low, *high], rows[at + 2]) for at in range(row, len(rows), 4)],
            zero,
            ones,
        )
        for row in (0, 1)
    )
    # Above row 0 is row 3 of the lane before, and below row 3 is row 0 of the lane after.
    above = [signal.shuffle([high[-1], *high[:-1], *low], signal) for signal in odd]
    below = [signal.shuffle([*high, *low[1:], low[0]], signal) for signal in even]
    upper = rule.before_partner(above, even, odd)
    results = [rule.merge.apply(signals, zero, ones) for signals in (upper, [*even, *odd, *below])]
    return [
        results[row % 2][plane].shuffle(high if row > 1 else low)
        for plane, row in product(range(rule.planes), range(4))
    ]


def _line(rule: Circuit, cells: list[Value], zero: Value, ones: Value) -> list[Value]:
    west, east = [plane << 1 for plane in cells], [plane >> 1 for plane in cells]
    return rule.line.apply([*west, *cells, *east], zero, ones)
