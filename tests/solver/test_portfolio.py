"""Known answers, and the solver's processes: time, Cancel, memory and a crash."""

import pickle
from contextlib import closing

import psutil
import pytest

import vitalife as vl
from vitalife._solver import periodic, portfolio
from vitalife._solver.order import Order
from vitalife._solver.periodic import PeriodicSearch
from vitalife._solver.portfolio import Limits
from vitalife._support.job import CancelledError, Job, StopFlag
from vitalife._support.steps import run_to_end

#: No solver decides this in the time of a test.
HARD = {"period": 7, "shift": (2, 1), "box": (20, 20)}


def solvers():
    def is_solver(process):
        try:
            return any("cadical" in word for word in process.cmdline())
        except psutil.Error:
            return False

    return list(filter(is_solver, psutil.Process().children()))


def hard_search(**job):
    """Under way, with both of its lines."""
    steps = PeriodicSearch(Order(**HARD), Limits(Job(threads=2, **job))).steps()
    while len(solvers()) < 2:
        next(steps)
    return closing(steps)


def test_the_glider_and_the_smallest_parent_of_a_block():
    glider = vl.solve(4, (1, 1), (5, 5))
    assert [species.name for species in glider.objects()] == ["glider"]
    assert glider.step(4).same_cells(glider.shift(1, 1))
    assert vl.solve(4, (1, 1), (3, 3)) is None
    block = vl.pattern("block").step(5)
    assert block.predecessor().population == 3
    assert block.predecessor(2).step(2) == block
    assert solvers() == []


def test_the_twelve_still_lifes_of_up_to_seven_cells():
    found = vl.solutions(1, box=(5, 5), population=7, count=99, threads=2)
    assert sorted(world.population for world in found) == [4, 4, 5, 6, 6, 6, 6, 6, 7, 7, 7, 7]


def test_one_thread_gives_the_same_answer_every_time():
    world = vl.World.random("torus:16x16", seed=1).step(20)
    assert world.predecessor(threads=1) == world.predecessor(threads=1)
    assert world.predecessor(threads=1, seed=1) == world.predecessor(threads=1, seed=1)
    assert len({world.predecessor(threads=1, seed=seed) for seed in range(4)}) > 1


def test_running_out_of_time_is_a_timeout():
    with pytest.raises(TimeoutError, match="unknown") as caught:
        vl.solve(**HARD, seconds=0.2)
    assert isinstance(caught.value, vl.VitaError)
    assert type(caught.value).__new__(type(caught.value)) is not None  # As Dask unpickles it.
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert solvers() == []


def test_what_was_found_in_time_is_kept(monkeypatch):
    search = PeriodicSearch(Order(1, (0, 0), (9, 9)), Limits(Job(), deadline=1), count=10**6)
    monkeypatch.setattr(portfolio, "monotonic", lambda: len(search.found))
    with pytest.raises(TimeoutError):
        run_to_end(search.steps())
    assert len(search.found) >= 2


def test_an_answer_is_kept_if_its_line_is_given_up_while_thinning_it(monkeypatch):
    search = PeriodicSearch(Order(2, (0, 0), (6, 6)), Limits(Job()))

    def race_short_of_memory(lines, limits):
        with closing(portfolio.race(lines[1:], limits)) as steps:
            while not search._being_thinned:
                yield next(steps)
        yield from portfolio.race(lines[:1], limits)

    monkeypatch.setattr(periodic, "race", race_short_of_memory)
    assert len(run_to_end(search.steps())) == 1


def test_cancel_ends_the_processes():
    stop = StopFlag()
    with hard_search(stop=stop) as steps:
        stop.set()
        with pytest.raises(CancelledError):
            next(steps)
    assert solvers() == []


def test_a_solver_that_dies_is_one_message():
    with hard_search() as steps:
        solvers()[0].kill()
        with pytest.raises(vl.VitaError, match="without an answer"):
            run_to_end(steps)
    assert solvers() == []


def test_solvers_that_outgrow_the_memory_are_ended():
    with pytest.raises(vl.VitaError, match="more memory than the limit of 6 MB"):
        vl.solve(3, (1, 0), (12, 16), memory="6M", population=24)
    assert solvers() == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: vl.solve(10**9, box=(5, 5)), "too large"),
        (lambda: vl.solve(2, box=(200, 200), memory="50M"), "memory"),
        (lambda: vl.pattern("gosper-gun").step(10**6).predecessor(), "too large"),
        (lambda: vl.pattern("glider").predecessor(10**30), "too large"),
        (lambda: vl.pattern("glider").predecessor(0), "at least 1"),
        (lambda: vl.pattern("glider").predecessor(margin=-1), "margin"),
        (lambda: vl.pattern("glider").predecessor(seconds=float("nan")), "seconds"),
        (lambda: vl.World(rule="WireWorld").predecessor(), "two states"),
        (lambda: vl.World.random(colours=2, seed=1).predecessor(), "one colour"),
        (lambda: vl.pattern("rule-30").predecessor(), "earlier rows"),
        (lambda: vl.solve(box=5), "pair"),
        (lambda: vl.solve(box=(0, 5)), "at least 1"),
        (lambda: vl.solve(symmetry="D5"), "Unknown symmetry"),
        (lambda: vl.solve(rule="B3/S23:T9,9"), "infinite grid"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(vl.VitaError, match=message):
        call()
