import pytest

from vitalife._engines.hashlife.team_size import TeamSize


@pytest.mark.parametrize(
    ("lookups", "running", "expected"),
    [
        ([100] * 4, 4.0, 6),  # All are busy, so more may be.
        ([100, 20, 5, 0], 4.0, 2),
        ([100, 5, 0, 0], 4.0, 1),
        ([100] * 8, 3.5, 3),  # Other programs have most of the cores.
        ([100] * 2, 1.5, 1),
    ],
)
def test_follows_the_work_and_the_free_cores(lookups, running, expected):
    size = TeamSize()
    size.record(lookups, 1.0, running, 0)
    assert size.at(0) == expected


def test_one_short_call_decides_nothing():
    size = TeamSize()
    size.record([100, 0], 0.001, 0.001, 0)
    assert size.at(0) == 4


def test_helpers_are_tried_again_ever_more_seldom():
    size = TeamSize()
    for clock, alone in [(0, 10**7), (10**8, 2 * 10**7)]:
        size.record([100, 0], 1.0, 2.0, clock)
        assert (size.at(clock + alone - 1), size.at(clock + alone)) == (1, 2)
