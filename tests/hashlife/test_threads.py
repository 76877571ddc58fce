"""Several workers on one store. Small worlds are made to use them, which they would not by themselves."""

from itertools import permutations

import numpy as np
import pytest

from tests import reference
from tests.hashlife.test_engine import INTEGERS, KINDS, finish, soup
from tests.reference import as_dict
from vitalife._cells import same
from vitalife._engines import evolve
from vitalife._engines.hashlife import collector, engine, lookup, sharing, team_size, workers
from vitalife._engines.hashlife.engine import HashLifeEngine
from vitalife._support.job import Job


@pytest.fixture(autouse=True)
def helpers(monkeypatch):
    """Gains an entry for each call in which a helper has done something."""
    for module, name, value in [
        (engine, "_SECONDS_BEFORE_THREADS", -1),
        (engine, "_QUICK_LEAP_SECONDS", -1),
        (workers, "_BUDGET_FOR_A_HELPER", 1),
        (team_size.TeamSize, "at", lambda *_: 8),
    ]:
        monkeypatch.setattr(module, name, value)
    calls, together = [], workers.Team._together

    def watched(team, lookups):
        start = team._first.fields["clock"]
        statuses = together(team, lookups)
        calls.extend(1 for helper in team._workers[1:] if helper.fields["clock"] > start)
        return statuses

    monkeypatch.setattr(workers.Team, "_together", watched)
    return calls


def test_agrees_with_the_reference():
    state = soup(80)
    result = evolve(state, 11, Job(engine="hashlife", threads=2))
    assert as_dict(result.cells) == reference.evolve(state, 11)


@pytest.mark.parametrize("threads", [2, 3, 8])
@pytest.mark.parametrize(("rule", "colours"), KINDS)
def test_threads_change_no_cell(rule, colours, threads):
    state = soup(200, rule, colours)
    result = evolve(state, 141, Job(engine="hashlife", threads=threads))
    assert same(result.cells, evolve(state, 141, INTEGERS).cells)


def test_helpers_work_through_collections_and_store_no_node_twice(helpers, collections):
    state, done = soup(400), 0
    running = HashLifeEngine(state, Job(threads=3, memory=4 << 20))
    while done < 20_000 and not (helpers and len(collections) > 2):
        finish(running, 500)
        done += 500
    assert helpers
    assert len(collections) > 2
    assert same(running.cells(), evolve(state, done, Job(engine="tiles")).cells)
    keys = running._leaper.store.nodes.records(np.int32)[:, : lookup.RESULT].copy()
    keys[:, lookup.LABEL] &= lookup.NODE_KEY_MASK
    keys = keys[keys[:, :4].any(axis=1)]
    assert len(np.unique(keys, axis=0)) == len(keys)


def test_a_list_is_taken_back_from_a_helper_that_gets_no_core(monkeypatch):
    lost = []

    def first_only(work, count, threads):
        states = running._leaper.team._states
        states[2] = 1000  # The helper asks for a list of any level.
        while not work(0, 1):
            pass
        lost.append(states[2] < sharing.CLOSED)

    monkeypatch.setattr(workers, "share_out", first_only)
    state = soup(200)
    running = HashLifeEngine(state, Job(threads=2))
    finish(running, 100)
    assert any(lost)
    assert same(running.cells(), evolve(state, 100, INTEGERS).cells)


def test_a_collection_keeps_children_that_are_younger_than_their_parents():
    records = np.zeros((4, lookup.FIELDS), np.int32)
    records[1, lookup.NW], records[2, lookup.SE] = 2, 3
    records[3, [lookup.NE, lookup.LABEL]] = 1, lookup.OF_LEAVES
    nodes, leaves = np.array([0, 7, 0, 0], np.int32), np.zeros(2, np.int32)
    collector._hand_down(records.ctypes.data, 1, 4, nodes.ctypes.data, leaves.ctypes.data)
    assert (nodes[1:].tolist(), leaves[1]) == ([7, 7, 7], 7)


def test_a_collection_keeps_all_below_a_node_in_whatever_order_they_lie():
    for chain in permutations(range(1, 6)):
        records = np.zeros((6, lookup.FIELDS), np.int32)
        records[list(chain), lookup.SW] = (*chain[1:], 1)
        records[chain[-1], lookup.LABEL] = lookup.OF_LEAVES
        nodes, leaves = np.zeros(6, np.int32), np.zeros(2, np.int32)
        nodes[chain[0]] = 7
        collector._hand_down(records.ctypes.data, 1, 6, nodes.ctypes.data, leaves.ctypes.data)
        assert (nodes[1:].tolist(), leaves[1]) == ([7] * 5, 7), chain
