from hypothesis import given, settings
from hypothesis import strategies as st

from tests import reference
from tests.strategies import states
from vitalife._engines import evolve
from vitalife._grid import INFINITE, Grid
from vitalife._job import Job

grids = st.just(INFINITE) | st.builds(
    Grid, st.sampled_from(["torus", "box"]), st.sampled_from([0, 6, 26, 27, 33]), st.sampled_from([6, 7, 59])
)


@settings(max_examples=25)
@given(states(grids), st.integers(0, 14))
def test_agrees_with_the_reference(state, generations):
    result = evolve(state, generations, Job(engine="tiles"))
    assert reference.as_dict(result.cells) == reference.evolve(state, generations)
