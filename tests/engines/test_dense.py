from contextlib import ExitStack
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import reference
from tests.strategies import states
from vitalife._cells import same
from vitalife._engines import Run, evolve
from vitalife._engines.dense import layout, slabs
from vitalife._engines.dense.kernel import kernel_for
from vitalife._geometry.grid import INFINITE, Grid
from vitalife._model.random_fields import random_state
from vitalife._rules import LIFE
from vitalife._support.errors import VitaError
from vitalife._support.job import Job

narrow = st.sampled_from([0, 1, 2, 3, 5])
long = st.sampled_from([1, 2, 7, 63, 64, 65, 127, 128, 129, 255, 256, 257, 513])
kinds = st.sampled_from(["torus", "box"])
plain_grids = st.builds(Grid, kinds, narrow, long) | st.builds(Grid, kinds, long, narrow) | st.just(INFINITE)
widths = st.sampled_from([128, 256, 512])


def tiny_slabs():
    """Cut even small fields into many slabs and run them on several threads."""
    stack = ExitStack()
    stack.enter_context(patch.multiple(layout, SLAB_BYTES=0, SHORTEST_WALK=2, CELLS_PER_THREAD=1))
    stack.enter_context(patch.object(slabs, "_UPDATES_PER_THREAD", 1))
    return stack


def dense(state, steps, **options):
    run = Run(state, Job(engine="dense", **options))
    for generations in steps:
        run.advance(generations)
        assert run.state.generation == run.generation
    return run.state


@settings(max_examples=40)
@given(states(plain_grids, side=4), st.lists(st.integers(0, 3), max_size=3), widths, st.integers(1, 5))
def test_any_rule_agrees_with_the_reference(state, steps, vector_bits, threads):
    with tiny_slabs():
        result = dense(state, steps, vector_bits=vector_bits, threads=threads)
    assert reference.as_dict(result.cells) == reference.evolve(state, sum(steps))


@given(
    states(plain_grids, st.just(LIFE), side=4), st.integers(0, 7), widths, st.integers(1, 5), st.booleans()
)
def test_life_agrees_with_the_reference_at_every_size(state, generations, vector_bits, threads, cut_up):
    with tiny_slabs() if cut_up else ExitStack():
        result = dense(state, [generations], vector_bits=vector_bits, threads=threads)
    assert reference.as_dict(result.cells) == reference.evolve(state, generations)


@pytest.mark.parametrize("suffix", ["K13*,9", "K9,130*+1", "T30+5,20", "T7,126-2", "C11,6", "S9", "K1*,1"])
@pytest.mark.parametrize("colours", [1, 2])
def test_seams_agree_with_the_reference(suffix, colours):
    state = random_state(rule=f"B3/S23:{suffix}", density=0.4, seed=suffix, colours=colours)
    expected = reference.evolve(state, 9)
    assert reference.as_dict(dense(state, [4, 5]).cells) == expected
    for threads in (2, 3, 8):
        with tiny_slabs():
            assert reference.as_dict(dense(state, [4, 5], threads=threads).cells) == expected


@pytest.mark.parametrize(
    "suffix",
    [
        *("K700*,130", "K130,257*", "K1030*+1,64", "K5,384*+1", "K2,1*", "C600,128", "C1,300", "C2,2"),
        *("S1", "S128", "S301", "T1100+333,127", "T129,300-77", "T3+1,1", "T1,200+64"),
    ],
)
@pytest.mark.parametrize(("rule", "vector_bits"), [("B2/S34H", 128), ("B2/S345/C4", 256), ("B3/S23", 512)])
def test_seams_of_many_words_agree_with_the_array_engine(suffix, rule, vector_bits):
    state = random_state(rule=f"{rule}:{suffix}", density=0.4, seed=suffix)
    expected = evolve(state, 9, Job(engine="arrays"))
    assert same(dense(state, [4, 5], vector_bits=vector_bits).cells, expected.cells)
    with tiny_slabs():
        assert same(dense(state, [9], vector_bits=vector_bits, threads=3).cells, expected.cells)


@pytest.mark.parametrize("threads", [1, 2, 3])
@pytest.mark.parametrize("grid", ["torus:2050x1500", "box:3001x903", "torus:1024x1024", "infinite"])
def test_deep_halos_and_growing_fields_agree_with_python_integers(grid, threads):
    state = random_state(grid, 0.37, seed=1, size=None if grid != "infinite" else (900, 800))
    expected = evolve(state, 75, Job(engine="integers"))
    assert same(dense(state, [70, 5], threads=threads).cells, expected.cells)


def test_a_thread_whose_partner_never_comes_takes_over_its_slabs():
    state = random_state("torus:40x30", 0.4, seed=1)

    def first_part_only(work, count, threads):
        assert work(0, count // threads)

    with tiny_slabs():
        field = slabs.Slabs(state, state.grid.rect, kernel_for((LIFE,), 2), Job(threads=2))
        with patch.object(slabs, "share_out", first_part_only):
            field.advance(9)
        assert reference.as_dict(field.bitmap()) == reference.evolve(state, 9)


def test_a_field_beyond_the_memory_cap_is_refused():
    state = random_state("torus:4096x4096", 0.5, seed=1)
    with pytest.raises(VitaError, match=r"4096x4096.* needs .* the limit is 1 MB"):
        dense(state, [1], memory=1 << 20)
