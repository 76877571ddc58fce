"""A long sweep is shared out to helper processes."""

import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from tests.cli.test_sweep import EPIDEMIC, SMALL
from tests.tools import assert_helper_ends
from vitalife._lessons.sweeps import processes
from vitalife._lessons.sweeps.plan import planned
from vitalife._rules import parse_rule
from vitalife._support import helper_process
from vitalife._support.job import CancelledError, Job, StopFlag

SPREAD = "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n010001\n100002\n"
# An empty field ends at once. The others would take hours.
ENDLESS = "torus:500x500", "0:0.4:0.2", None, 1, "1", 10**12
CHAOTIC = "B2/S"
KILLED = f"""
from vitalife._lessons.sweeps import plan, processes
from vitalife._rules import parse_rule
import os, threading
endless = plan.planned(parse_rule("{CHAOTIC}"), *{ENDLESS})
helper = processes.Helper(endless, 1 << 30)
helper.run(endless.trials[:1])
print(helper._process.pid, flush=True)
threading.Timer(0.3, os._exit, [0]).start()
helper.run(endless.trials[1:])
"""


@pytest.fixture
def runs_here(monkeypatch):
    """Helpers take over after the first run. The list gets each run that this process does."""
    done, run_trial = [], processes.run_trial
    monkeypatch.setattr(processes, "SECONDS_ALONE", 0)
    monkeypatch.setattr(processes, "SECONDS_WORTH_SHARING", 0)
    monkeypatch.setattr(processes, "run_trial", lambda *given: done.append(given[1]) or run_trial(*given))
    return done


@pytest.fixture
def started(monkeypatch):
    helpers, start = [], helper_process.start_python
    monkeypatch.setattr(
        helper_process, "start_python", lambda *words: helpers.append(start(*words)) or helpers[-1]
    )
    return helpers


@pytest.mark.parametrize(
    "line", [SMALL, EPIDEMIC, f"{SMALL} --rule Spread --rules own"], ids=["life", "chance", "table"]
)
def test_helpers_find_the_same_numbers(vita, line, runs_here, started):
    Path("own").mkdir()
    Path("own/Spread.rule").write_text(SPREAD)
    alone = vita(f"{line} --json --threads 1").json
    assert (len(runs_here), started) == (9, [])
    assert vita(f"{line} --json --threads 3").json == alone
    assert len(runs_here) == 9 + 1
    assert [helper.poll() is not None for helper in started] == [True] * 3


@pytest.mark.usefixtures("runs_here")
@pytest.mark.parametrize("line", [SMALL, EPIDEMIC], ids=["life", "chance"])
def test_the_numbers_are_the_same_on_any_number_of_threads(vita, line):
    one, *others = (vita(f"{line} --json --threads {threads}").json for threads in (1, 2, 5))
    assert others == [one, one]


@pytest.mark.parametrize("trouble", ["ends", "cannot start", "has no memory"])
def test_without_helpers_all_runs_are_done_here(vita, trouble, runs_here, monkeypatch):
    alone, start = vita(f"{SMALL} --json --threads 1").json, helper_process.start_python
    if trouble == "ends":
        monkeypatch.setattr(helper_process, "start_python", lambda *_: start("-c", "input()"))
    elif trouble == "cannot start":
        monkeypatch.setattr(sys, "executable", str(Path("missing", "python").absolute()))
    memory = "--memory 200M" if trouble == "has no memory" else ""
    assert vita(f"{SMALL} --json --threads 2 {memory}").json == alone
    assert len(runs_here) == 9 + 9


def test_the_other_helpers_go_on_when_one_has_ended(vita, runs_here, monkeypatch):
    alone, start = vita(f"{SMALL} --json --threads 1").json, helper_process.start_python
    failing = [("-c", "pass")]
    monkeypatch.setattr(
        helper_process, "start_python", lambda *words: start(*(failing.pop() if failing else words))
    )
    assert vita(f"{SMALL} --json --threads 2").json == alone
    assert len(runs_here) == 9 + 2


@pytest.mark.usefixtures("runs_here")
def test_a_cancelled_sweep_ends_its_helpers(started):
    looks = count()

    class OnceHelpersRun(StopFlag):
        def is_set(self):
            return len(started) == 2 and next(looks) > 8

    with pytest.raises(CancelledError):
        processes.run_sweep(planned(parse_rule(CHAOTIC), *ENDLESS), Job(2, stop=OnceHelpersRun()))
    assert [helper.poll() is not None for helper in started] == [True, True]


def test_a_helper_gives_up_its_run_when_the_program_is_killed():
    helper = int(subprocess.run([sys.executable, "-c", KILLED], capture_output=True, check=True).stdout)
    assert_helper_ends(helper, 60)
