"""The native loop against the reference and against the analysis, which runs on the ordinary engines."""

from collections import Counter
from hashlib import sha256

import numpy as np
import pytest

import vitalife as vl
from tests import reference
from vitalife._analysis import find_ending, find_objects
from vitalife._cells import Bitmap
from vitalife._engines import evolve
from vitalife._engines.codegen.backend import backend
from vitalife._model.state import State
from vitalife._rules import LIFE, parse_rule
from vitalife._search import field, hard_soups, shapes
from vitalife._search.digests import digests
from vitalife._search.field_access import Field
from vitalife._search.kernel import kernels
from vitalife._search.lifespans import lifespan_in_field
from vitalife._search.tally import Plan, Tally
from vitalife._search.worker import Worker, tally_soups
from vitalife._support.job import DEFAULT_JOB


def advanced(rule, cells, left, top):
    """The cells after one stride of the kernel, which is compiled anew."""
    memory = np.zeros(1, field.FIELD)
    record, code = memory[0], kernels.__wrapped__(rule)
    for y, x in np.argwhere(cells) + np.array([top, left]):
        row = x // field.STRIP * field.HEIGHT + y
        record["cells"][field.NOW, row % 4, row // 4] |= np.uint32(1 << x % field.STRIP + field.MARGIN)
    blocks = [strip * field.BLOCKS_PER_STRIP + part for strip in range(8, 14) for part in (1, 2)]
    record["dirty"][0, blocks] = record["due"][:, blocks] = -1
    record["dirty_blocks"][0, : len(blocks)], record["dirty_count"] = blocks, len(blocks)
    code.callable("advance", 1)(memory.ctypes.data)

    found = {}
    for row, lane in np.argwhere(record["cells"][field.NOW]).tolist():
        strip, y = divmod(4 * lane + row, field.HEIGHT)
        word = int(record["cells"][field.NOW, row, lane])
        found |= {(strip * field.STRIP + bit - field.MARGIN, y): 1 for bit in range(32) if word >> bit & 1}
    return found


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S", "B1357/S1357", "B2-a/S12", "B2/S34H", "B13/S012V"])
def test_the_kernel_agrees_with_the_reference_across_strips_and_blocks(rule):
    rule, cells = parse_rule(rule).rule, np.random.default_rng(1).integers(0, 2, (12, 20), np.uint8)
    left, top = 10 * field.STRIP - 9, 512 - 7
    expected = reference.evolve(State(Bitmap.from_states(cells, left, top), rule), field.STRIDE)
    assert advanced(rule, cells, left, top) == expected


def test_life_is_right_for_all_neighbourhoods_with_vectors_of_each_width(monkeypatch):
    cells = np.random.default_rng(2).integers(0, 2, (72, 72), np.uint8)
    windows = np.lib.stride_tricks.sliding_window_view(cells, (3, 3)).reshape(-1, 9)
    assert len(np.unique(windows, axis=0)) == 512
    expected = reference.evolve(State(Bitmap.from_states(cells, 230, 480)), field.STRIDE)
    for bits in (128, 256, 512):
        monkeypatch.setattr(backend(), "vector_bits", lambda bits=bits: bits)
        assert advanced(LIFE, cells, 230, 480) == expected


@pytest.mark.parametrize("seed", ["", "k_vita", "x" * 50, "ä" * 100])
def test_digests_are_those_of_hashlib(seed):
    numbers = [0, *(10**power - less for power in range(1, 19) for less in (1, 0))]
    expected = b"".join(sha256(f"{seed}{number}".encode()).digest() for number in numbers)
    assert digests(seed, np.array(numbers, np.int64)).tobytes() == expected


@pytest.mark.parametrize(
    ("rule", "symmetry"), [("B3/S23", "C1"), ("B3/S23", "D8_1"), ("B368/S245", "C1"), ("B34/S12/C3", "C1")]
)
def test_the_field_finds_the_lifespan_that_the_analysis_does(rule, symmetry):
    plan = Plan("k_vita", parse_rule(rule).rule, symmetry)
    for soup in range(4):
        assert lifespan_in_field(plan, soup) == find_ending(plan.state(soup), 50_000).outcome.since


def analysed(state):
    ending = find_ending(state, 50_000)
    assert ending.outcome.since is not None
    return Counter({species.apgcode: species.count for species in find_objects(ending.state)})


@pytest.mark.parametrize(
    ("rule", "symmetry", "soups"),
    [
        ("B3/S23", "C1", [0, 87, 5091]),
        ("B3/S23", "D8_1", range(4)),
        ("B36/S125", "C2_4", range(4)),
        ("B3678/S34678", "D4_+4", range(4)),
        ("B368/S245", "C1", range(4)),
        ("B2/S34H", "C1", range(4)),
        ("B34/S12/C3", "D4_+1", range(4)),
        ("B3/S2-i34q/C5", "D8_1", range(4)),
    ],
)
def test_a_soup_leaves_what_the_analysis_finds(rule, symmetry, soups):
    plan = Plan("k_vita", parse_rule(rule).rule, symmetry)
    for soup in soups:
        assert tally_soups(plan, range(soup, soup + 1)).counts == analysed(plan.state(soup))


class Drawn(Plan):
    """Has a world of one's choice as every soup."""

    def __init__(self, world):
        super().__init__("drawn", LIFE, "C1")
        object.__setattr__(self, "start", State(Bitmap.from_states(world.to_array())))

    def state(self, soup):
        return self.start

    def cells(self, soups):
        return self.start.cells.states(self.start.cells.bbox)[None]


def counts_of(world):
    tally = Tally()
    Worker(LIFE).run(Drawn(world), range(1), tally, DEFAULT_JOB)
    return tally.counts


def at(rows, x, y):
    return vl.World.from_cells([(left + x, top + y) for left, top in reference.picture(*rows)])


SOUTH_EAST, NORTH_WEST = (".o.", "..o", "ooo"), ("ooo", "o..", ".o.")
SOUTH = ("o.o.", "...o", "...o", "o..o", ".ooo")
SOUTH_WEST, BLOCK = (".o.", "o..", "ooo"), ("oo", "oo")


@pytest.mark.parametrize(
    "world",
    [
        pytest.param(at(SOUTH_EAST, 0, 0) | at(BLOCK, 58, 60), id="a lifted glider lands and hits a block"),
        pytest.param(at(SOUTH_EAST, 0, 0) | at(BLOCK, 58, 48), id="it lands, misses and is lifted again"),
        pytest.param(at(SOUTH_EAST, 0, 0) | at(NORTH_WEST, 60, 61), id="two gliders meet head on"),
        pytest.param(at(SOUTH_EAST, 0, 0) | at(SOUTH_EAST, 5, 0), id="two gliders side by side"),
        pytest.param(at(SOUTH, 60, 0) | at(SOUTH_EAST, 0, 60), id="a spaceship catches a glider"),
        pytest.param(at(SOUTH, 0, 0) | at(SOUTH_WEST, 50, 0), id="a spaceship outruns a glider"),
        pytest.param(at(("oo.o", "o.oo"), 0, 0) | at(BLOCK, 5, 0), id="neighbours that need not each other"),
        pytest.param(at(("oo..", "oo..", "....", "oooo", "o..o"), 0, 0), id="an island that needs another"),
        pytest.param(at(["o" * 10], 0, 0) | at(["o" * 5, "o...o"], 40, 40), id="periods 15 and 3"),
    ],
)
def test_encounters_end_as_they_do_on_the_plane(world):
    assert counts_of(world) == analysed(Drawn(world).start)
    assert lifespan_in_field(Drawn(world), 0) == world.outcome(limit=5000).since


def test_a_gun_counts_as_growth():
    counts = counts_of(vl.pattern("gosper-glider-gun"))
    assert [(code[:9], count) for code, count in counts.items() if code[0] != "x"] == [("yl30_1_5_", 1)]


def test_a_replicator_is_given_up_where_it_leaves_the_field(monkeypatch):
    monkeypatch.setattr(hard_soups, "count_hard_soup", lambda *_: pytest.fail("followed on the plane"))
    plan = Plan("k_a", parse_rule("B36/S23").rule, "C1")
    for soup in (309, 382, 485):
        assert tally_soups(plan, range(soup, soup + 1)).counts == {"unsettled": 1}


@pytest.mark.parametrize(("rule", "soup"), [("B368/S245", 192), ("B36/S23", 309)])
def test_an_unfinished_soup_is_taken_from_the_field_as_it_is_on_the_plane(monkeypatch, rule, soup):
    plan, taken = Plan("k_a", parse_rule(rule).rule, "C1"), []
    monkeypatch.setattr("vitalife._search.worker.count_unfinished_soup", lambda *given: taken.append(given))
    tally_soups(plan, range(soup, soup + 1))
    ((cells, generation, *_),) = taken
    expected = reference.as_dict(evolve(plan.state(soup), generation).cells)
    assert {(x, y): state for x, y, state in cells.tolist()} == expected


@pytest.mark.parametrize("rule", ["B36/S23", "B2/S345/C4", "B3/S23/C9"])
def test_the_field_counts_the_population_of_each_generation(rule):
    state = Plan("k_a", parse_rule(rule).rule, "C1").state(0)
    _, counted = Field(state.rule).populations(np.column_stack(state.cells.points()), (6, 12))
    assert counted.tolist() == [len(reference.evolve(state, time)) for time in range(12)]


def test_a_full_table_is_replaced_without_loss():
    plan, worker, tally = Plan("k_vita", LIFE, "C1"), Worker(LIFE), Tally(200)
    table = worker._shapes.table
    for filler in range(shapes.MOST_SHAPES // 2 - table["count"] - 20):
        shapes.number_of(table, np.array([64, 1, filler, -1]), True)
    worker.run(plan, range(200), tally, DEFAULT_JOB)
    assert worker._shapes.table is not table
    assert tally == tally_soups(plan, range(200))
