import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import reference
from tests.reference import as_cells, as_dict, picture
from tests.strategies import states
from vitalife._cells import Bitmap, same
from vitalife._engines import evolve
from vitalife._engines.hashlife import leap, lookup, pages, table
from vitalife._engines.hashlife.engine import HashLifeEngine
from vitalife._model.state import State
from vitalife._rules import LIFE, LifeLike, coloured
from vitalife._support.errors import VitaError
from vitalife._support.job import Job

HASHLIFE, INTEGERS = Job(engine="hashlife"), Job(engine="integers")
GLIDER = picture(".o.", "..o", "ooo")
ACORN = State(as_cells(picture(".o.....", "...o...", "oo..ooo")))
GUN = State(
    as_cells(
        picture(
            "........................o...........",
            "......................o.o...........",
            "............oo......oo............oo",
            "...........o...o....oo............oo",
            "oo........o.....o...oo..............",
            "oo........o...o.oo....o.o...........",
            "..........o.....o.......o...........",
            "...........o...o....................",
            "............oo......................",
        )
    )
)
FLASHING = LifeLike.totalistic({0, 1, 3, 4, 6}, {1, 2, 4})
# Life, two colours, dying states on two and three planes, and a background that flashes.
KINDS = [
    (LIFE, 1),
    (LIFE, 2),
    (LifeLike.totalistic({2}, (), states=3), 1),
    (LifeLike.totalistic({2}, {3, 4, 5}, states=6), 1),
    (FLASHING, 1),
]


def soup(side, rule=LIFE, colours=1, generation=0):
    chance = np.random.default_rng(side)
    cells = (chance.random((side, side)) < 0.4) * chance.integers(1, colours + 1, (side, side))
    return State(
        Bitmap.from_states(cells.astype(np.uint8), -7, 3), coloured(rule, colours), generation=generation
    )


def finish(engine, generations, seconds=1.0):
    """The number of calls that it took."""
    calls = 0
    while generations:
        generations, calls = generations - engine.advance(generations, seconds), calls + 1
    return calls


@settings(max_examples=25)
@given(states(), st.integers(0, 18), st.sampled_from([128, 256, 512]))
def test_agrees_with_the_reference(state, generations, vector_bits):
    result = evolve(state, generations, Job(engine="hashlife", vector_bits=vector_bits))
    assert as_dict(result.cells) == reference.evolve(state, generations)


@settings(max_examples=25)
@given(
    st.sampled_from(KINDS), st.integers(1, 70), st.integers(0, 1), st.lists(st.integers(0, 90), max_size=4)
)
def test_steps_of_any_length_add_up(kind, side, generation, steps):
    state = soup(side, *kind, generation)
    engine = HashLifeEngine(state, HASHLIFE)
    for step in steps:
        finish(engine, step)
        state = evolve(state, step, INTEGERS)
        assert same(engine.cells(), state.cells)


@pytest.mark.parametrize(("rule", "colours"), KINDS)
def test_collecting_garbage_changes_no_cell(rule, colours, collections):
    state = soup(60, rule, colours)
    unlimited = HashLifeEngine(state, HASHLIFE)
    finish(unlimited, 333)
    used = sum(
        one.count * one.cost for one in (unlimited._leaper.store.nodes, unlimited._leaper.store.leaves)
    )
    result = evolve(state, 333, Job(engine="hashlife", memory=int(used * 0.7)))
    assert same(result.cells, evolve(state, 333, INTEGERS).cells)
    assert collections


def test_fingerprints_that_often_fit_by_chance_change_no_cell(monkeypatch):
    resize = table.HashTable.resize

    def with_two_bits(self, capacity, indexed=False):
        resize(self, capacity)
        self.header[lookup.NUMBER_MASK] = (1 << 30) - 1

    monkeypatch.setattr(table.HashTable, "resize", with_two_bits)
    assert same(evolve(ACORN, 3000, HASHLIFE).cells, evolve(ACORN, 3000, INTEGERS).cells)


def test_far_jumps():
    assert evolve(ACORN, 5206, HASHLIFE).cells.population == 633
    assert evolve(ACORN, 1 << 60, HASHLIFE).cells.population == 633
    assert evolve(GUN, 10**24, HASHLIFE).cells.population == 166666666666666666666713


def test_a_glider_arrives_after_the_longest_step():
    start, far = -(10**50), 10**300 // 4
    result = evolve(State(as_cells(GLIDER).shifted(start, 0)), 10**300, HASHLIFE)
    assert as_dict(result.cells.shifted(-start - far, -far)) == GLIDER


def test_a_world_that_dies_stays_empty():
    assert evolve(State(as_cells(picture("oo"))), 10**300, HASHLIFE).cells.population == 0


def test_the_shortest_slices_lose_no_work():
    whole, sliced = HashLifeEngine(ACORN, HASHLIFE), HashLifeEngine(ACORN, HASHLIFE)
    finish(whole, 4096)
    assert finish(sliced, 4096, seconds=0) > 100
    assert same(sliced.cells(), whole.cells())
    assert sliced._leaper.store.nodes.count < 1.1 * whole._leaper.store.nodes.count


def test_can_be_read_and_asked_for_less_at_any_pause(collections):
    engine, position = HashLifeEngine(ACORN, Job(memory=100_000)), 0
    expected, chance = ACORN, np.random.default_rng(1)
    while position < 900:
        goal = int(chance.choice([1, 7, 50, 400]))
        for _ in range(chance.integers(1, 30)):
            done = engine.advance(goal, 0)
            assert 0 <= done <= goal
            goal, position, expected = goal - done, position + done, evolve(expected, done, INTEGERS)
        assert same(engine.cells(), expected.cells)
    assert collections


def test_cells_outlive_the_tables_and_keep_their_lattice(collections):
    engine = HashLifeEngine(ACORN, Job(memory=100_000))
    finish(engine, 300)
    early = engine.cells()
    finish(engine, 2000)
    assert collections
    assert same(early, evolve(ACORN, 300, INTEGERS).cells)
    late = engine.cells()
    assert (late.x - early.x) % (early.side // 2) == (late.y - early.y) % (early.side // 2) == 0


def test_tables_stay_within_the_cap():
    cap, engine = 300_000, HashLifeEngine(ACORN, Job(memory=300_000))
    generations, largest = 5000, 0
    while generations:
        generations -= engine.advance(generations, 0)
        tables = (engine._leaper.store.nodes, engine._leaper.store.leaves)
        largest = max(largest, sum(one.capacity * one.cost for one in tables))
    assert cap / 2 < largest < cap


@pytest.mark.parametrize(
    ("state", "cap"), [(soup(300), 10_000), (soup(40, LifeLike.totalistic({2}, ())), 100_000)]
)
def test_too_small_a_cap_is_refused(state, cap):
    engine, done = HashLifeEngine(state, Job(memory=cap)), 0
    with pytest.raises(VitaError, match="more memory than the limit"):  # noqa: PT012
        while True:
            done += engine.advance(10**6, 1.0)
    assert same(engine.cells(), evolve(state, done, INTEGERS).cells)


def test_endless_collecting_is_refused():
    with pytest.raises(VitaError, match="more memory than the limit"):
        evolve(GUN, 10**24, Job(engine="hashlife", memory=30_000))


def test_goes_on_after_ctrl_c_in_a_collection(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    engine, done = HashLifeEngine(ACORN, Job(memory=100_000)), 0
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr("vitalife._engines.hashlife.collector._renumber_links", interrupt)
        while True:
            done += engine.advance(1000 - done, 0)
    finish(engine, 1000 - done)
    assert same(engine.cells(), evolve(ACORN, 1000, INTEGERS).cells)


def test_goes_on_when_tags_run_out(monkeypatch):
    monkeypatch.setattr(leap, "_LAST_TAG", 8)
    monkeypatch.setattr(leap, "_REMEMBERED_TAGS", 3)
    engine = HashLifeEngine(GUN, HASHLIFE)
    for step in range(25):
        finish(engine, step)
    assert same(engine.cells(), evolve(GUN, 300, INTEGERS).cells)


def test_tables_grow_where_pages_cannot_move(monkeypatch):
    monkeypatch.setattr(pages, "_LINUX", False)
    assert evolve(ACORN, 5206, Job(engine="hashlife", memory=400_000)).cells.population == 633
    assert evolve(ACORN, 5206, HASHLIFE).cells.population == 633


def test_an_engine_dropped_in_a_collection_frees_its_tables_at_once(collections):
    engine = HashLifeEngine(ACORN, Job(memory=100_000))
    while not collections:
        engine.advance(4096, 0)
    tables = weakref.ref(engine._leaper.store)
    del engine
    assert tables() is None


def test_watching_in_short_steps_keeps_the_tables_small(monkeypatch):
    sizes = []
    for limit in (1 << 40, 100_000):
        monkeypatch.setattr("vitalife._engines.hashlife.engine._TABLE_BYTES_FOR_SHORT_LEAPS", limit)
        engine = HashLifeEngine(ACORN, HASHLIFE)
        for _ in range(500):
            finish(engine, 5)
        sizes.append(engine._leaper.store.size)
        assert same(engine.cells(), evolve(ACORN, 2500, HASHLIFE).cells)
    assert sizes[1] < sizes[0] / 2
