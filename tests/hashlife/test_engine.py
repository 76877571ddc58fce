from hypothesis import given
from hypothesis import strategies as st

from tests import reference
from tests.strategies import states
from vitalife._engines import evolve
from vitalife._job import Job


@given(states(), st.integers(0, 18), st.sampled_from([128, 256, 512]))
def test_agrees_with_the_reference(state, generations, vector_bits):
    result = evolve(state, generations, Job(engine="hashlife", vector_bits=vector_bits))
    assert reference.as_dict(result.cells) == reference.evolve(state, generations)
