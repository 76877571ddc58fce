import random

import pytest

from tests.rules.test_circuits import run_circuit
from vitalife._engines.circuits import circuit_to_compile, shortening
from vitalife._rules import LIFE, LifeLike, parse_rule
from vitalife._rules.network import Gate, Network
from vitalife._rules.stored_networks import stored

WINDOWS = [[bits >> cell & 1 for cell in range(9)] for bits in range(512)]


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize(
    "rule",
    [
        parse_rule("B3/S2-i34q").rule,
        parse_rule("B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e").rule,
        LifeLike(random.Random(1).getrandbits(511) << 1, "moore", 2),
    ],
    ids=["near Life", "isotropic", "any table"],
)
def test_a_long_circuit_gets_shorter_and_does_the_same(rule, transposed):
    given, shorter = rule.circuit(transposed), circuit_to_compile(rule, transposed)
    assert shorter.gate_count < given.gate_count
    assert run_circuit(shorter, WINDOWS, range(9)) == run_circuit(given, WINDOWS, range(9))
    assert not any(shorter.line.apply([0, 0, 0], 0, 1))


def test_a_short_circuit_costs_no_search(monkeypatch):
    monkeypatch.delattr(shortening, "shortened")
    assert circuit_to_compile(LIFE) is LIFE.circuit(False)


def test_a_network_is_searched_again_only_if_its_file_is_damaged_or_its_source_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("VITA_CACHE_DIR", str(tmp_path / "cache"))
    network, searches, source = Network(2, (Gate("andnot", 2, 3),), (4,)), [], tmp_path / "search.py"

    def searches_so_far():
        assert stored("gates", 1, [str(source)], lambda: searches.append(1) or network) == network
        return len(searches)

    source.write_text("first")
    assert [searches_so_far(), searches_so_far()] == [1, 1]
    (file,) = (tmp_path / "cache").iterdir()
    file.write_bytes(file.read_bytes().replace(b"2, 3", b"3, 2"))
    assert searches_so_far() == 2
    source.write_text("second")
    assert [searches_so_far(), searches_so_far()] == [3, 3]
