import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import reference
from tests.strategies import rules
from vitalife._cells import EMPTY
from vitalife._geometry.grid import Grid
from vitalife._model.state import State
from vitalife._rules import LIFE, LifeLike, coloured, parse_rule
from vitalife._rules.life_like.features import features
from vitalife._rules.life_like.isotropic import arrangements
from vitalife._rules.network import Builder
from vitalife._rules.wireworld import WIREWORLD


def run_circuit(stages, windows, order):
    """The next state of each window's centre, all windows at once in the bits of an integer."""
    ones = (1 << len(windows)) - 1
    cells = [
        [
            sum((window[cell] >> plane & 1) << i for i, window in enumerate(windows))
            for plane in range(stages.planes)
        ]
        for cell in order
    ]
    rows = [stages.line.apply(cells[i] + cells[i + 1] + cells[i + 2], 0, ones) for i in (0, 3, 6)]
    planes = stages.merge.apply(rows[0] + rows[1] + rows[2], 0, ones)
    assert stages.merge.apply(stages.before_partner(*rows), 0, ones) == planes
    return [sum((bits >> i & 1) << plane for plane, bits in enumerate(planes)) for i in range(len(windows))]


def check(rule, colours):
    state, chance = State(EMPTY, coloured(rule, colours), Grid("torus", 3, 3)), random.Random(1)
    highest = state.highest_state
    choices = ([1], [0, 0, *range(2, highest + 1)]) if rule.states > 2 else (range(1, highest + 1), [0])
    windows = [
        [chance.choice(choices[0] if bits >> cell & 1 else choices[1]) for cell in range(9)]
        for bits in list(range(512)) * min(highest, 2)
    ]
    expected = [reference.next_state(state, dict(zip(reference.WINDOW, w, strict=True)), 0) for w in windows]
    stages = state.rule.circuit()
    assert not any(stages.line.apply([0] * stages.line.inputs, 0, 1))
    assert run_circuit(stages, windows, range(9)) == expected
    assert run_circuit(state.rule.circuit(True), windows, [0, 3, 6, 1, 4, 7, 2, 5, 8]) == expected
    if stages.reversible:
        assert run_circuit(stages, windows, [2, 1, 0, 5, 4, 3, 8, 7, 6]) == expected
        assert run_circuit(stages, windows, [6, 7, 8, 3, 4, 5, 0, 1, 2]) == expected


@pytest.mark.parametrize("colours", [1, 2])
@pytest.mark.parametrize(
    "rule",
    [
        LIFE,
        parse_rule("MAPWuxAiw").rule,
        LifeLike.totalistic([], []),
        LifeLike.totalistic(range(9), range(9)),
        LifeLike.totalistic([0, 3], [2, 3]),
    ],
    ids=str,
)
def test_life_and_the_extreme_rules_on_every_window(rule, colours):
    check(rule, colours)


@settings(max_examples=40)
@given(rules(), st.sampled_from([1, 2]))
def test_any_rule_on_every_window(rule, colours):
    check(rule, colours if rule.states == 2 else 1)


@pytest.mark.parametrize(
    ("share", "states", "colours"), [(0.5, 2, 1), (0.05, 2, 2), (0.9, 2, 1), (0.3, 3, 1)]
)
def test_random_isotropic_rules_on_every_window(share, states, colours):
    chance = random.Random(share)
    letters = [windows for count in arrangements("moore") for windows in count.values()]
    chosen = [(windows, centre) for windows in letters for centre in (0, 16) if chance.random() < share]
    table = sum(1 << (window | centre) for windows, centre in chosen for window in windows)
    check(LifeLike(table, "moore", states), colours)


def test_features_tell_all_classes_of_windows_apart():
    words = features().holds.tolist()
    classes = {tuple(word >> index % 64 & 1 for word in words[index // 64]) for index in range(102)}
    assert len(classes) == len(features().windows) == 102


@pytest.mark.parametrize("name", ["B3/S2-i34q", "B2-a/S12", "B2n3/S23-q"])
def test_rules_close_to_counting_take_few_gates(name):
    rule = parse_rule(name).rule
    check(rule, 1)
    assert len(rule.circuit().line.gates) + len(rule.circuit().merge.gates) <= 45


def test_wireworld_on_every_window_of_heads():
    check(WIREWORLD, 1)


@pytest.mark.parametrize("rule", [LIFE, LifeLike.totalistic([3], [2, 3], states=4)], ids=str)
def test_lifes_rows_commute_and_then_share_four_gates(rule):
    stages = rule.circuit()
    builder = Builder(4 * len(stages.line.outputs))
    a, b, c, d = (builder.inputs[row::4] for row in range(4))

    def gates(*inputs):
        outputs = [wire for each in inputs for wire in stages.merge.apply(each, builder.false, builder.true)]
        return len(builder.network(outputs).gates)

    assert gates(stages.before_partner(a, b, c), b + c + d) == gates(a + b + c) + gates(b + c + d) - 4


def test_life_takes_nineteen_gates_before_any_sharing():
    stages = LIFE.circuit()
    assert len(stages.line.gates) + len(stages.merge.gates) <= 19
