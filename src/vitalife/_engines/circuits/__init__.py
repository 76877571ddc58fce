"""The circuits that are compiled. A long one is made shorter first, which pays at the speed of machine code.

shortening  runs the search, or finds its result in the cache
annealing   the search, as table code
"""

from functools import lru_cache

from vitalife._rules import Rule
from vitalife._rules.circuit import Circuit, in_one_stage, in_two_stages
from vitalife._support.system import IN_BROWSER

#: Up to here, the search finds too little to be worth its time.
_MOST_GATES_LEFT_ALONE = 29


def circuit_to_compile(rule: Rule, transposed: bool = False) -> Circuit:
    circuit = rule.circuit(transposed)
    # A browser has no cache, and would search at every visit.
    if IN_BROWSER or circuit.planes > 1 or circuit.gate_count <= _MOST_GATES_LEFT_ALONE:
        return circuit
    return _shortened(circuit)


@lru_cache(maxsize=64)
def _shortened(circuit: Circuit) -> Circuit:
    from vitalife._engines.circuits.shortening import shortened

    return in_two_stages(shortened(in_one_stage(circuit), circuit.reversible), 1, circuit.reversible)
