from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import reference
from tests.formats.support import GLIDER, grids
from tests.reference import as_cells, as_dict
from tests.rules.made_up import BLOCKS, MADE_UP, WIDE
from tests.strategies import states
from vitalife._cells import EMPTY
from vitalife._engines import arrays
from vitalife._engines.arrays import ArrayEngine
from vitalife._geometry.grid import INFINITE, Grid
from vitalife._model.state import State
from vitalife._rules import LIFE
from vitalife._rules.wireworld import WIREWORLD
from vitalife._support.errors import VitaError
from vitalife._support.job import Job


def advanced(state, generations):
    engine = ArrayEngine(state, Job())
    engine.advance(generations, float("inf"))
    return state.after(generations, engine.cells())


@given(states(grids(), side=7), st.integers(0, 6))
def test_life_like_rules_agree_with_the_reference(state, generations):
    assert as_dict(advanced(state, generations).cells) == reference.evolve(state, generations)


@given(states(grids(), st.sampled_from([WIREWORLD, *MADE_UP]), side=7), st.integers(0, 10))
def test_other_families_agree_with_the_reference(state, generations):
    assert as_dict(advanced(state, generations).cells) == reference.evolve(state, generations)


@settings(max_examples=20)
@given(
    states(
        st.sampled_from([INFINITE, Grid("torus", 0, 5), Grid("box", 6, 0), Grid("torus", 4, 36)]),
        st.sampled_from([LIFE, WIDE, BLOCKS]),
        side=30,
    )
)
def test_cutting_a_world_into_fields_and_bands_changes_nothing(state):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("_BAND_CELLS", "_LARGEST_FIELD", "_SPREAD_PER_ROUND"):
            patch.setattr(arrays, name, 2)
        assert as_dict(advanced(state, 3).cells) == reference.evolve(state, 3)


def test_empty_space_costs_nothing():
    far = 10**30
    start = State(as_cells(GLIDER | {(x + far, y - far): 1 for x, y in GLIDER}))
    engine = ArrayEngine(start, Job(memory=100_000))
    assert engine.advance(40, 60) == 40
    assert as_dict(engine.cells()) == as_dict(start.cells.shifted(10, 10))
    assert ArrayEngine(State(EMPTY), Job()).advance(far, 0) == far


@pytest.mark.parametrize("grid", [INFINITE, Grid("torus", 9, 9)])
def test_it_comes_back_when_the_time_is_up_and_goes_on(grid):
    start = State(as_cells(GLIDER), grid=grid)
    engine = ArrayEngine(start, Job())
    done = engine.advance(40, 0)
    early = engine.cells()
    assert 0 < done < 40
    assert engine.advance(40 - done, 60) == 40 - done
    assert as_dict(engine.cells()) == reference.evolve(start, 40)
    assert as_dict(early) == reference.evolve(start, done)


def test_a_field_beyond_the_memory_limit_is_refused():
    with pytest.raises(VitaError, match="A field of 1000x1000 needs"):
        ArrayEngine(replace(State(EMPTY), grid=Grid("box", 1000, 1000)), Job(memory=100_000))
