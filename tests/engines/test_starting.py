"""New processes: a cold cache, no compiler, a fork, and the end of the program during a compilation."""

import os

import pytest

from tests.tools import assert_helper_ends

WITHOUT = "import sys; sys.modules.update(dict.fromkeys({}))\n"
BROKEN = """
import llvmlite.binding
def forbidden():
    raise OSError("Executable memory is forbidden here.")
llvmlite.binding.check_jit_execution = forbidden
"""
EVERYDAY_WORK = """
import vitalife as vl
from vitalife._engines import what_is_slower
from vitalife._engines.choice import no_compiler
no_compiler._SECONDS_BETWEEN_CHECKS = 0.2
soup = vl.World.random(grid="torus:600x600", seed=1)
print(soup.step(1500).generation, vl.pattern("r-pentomino").step(1103).population)
print(vl.pattern("glider").step(4 * 10**20).population, vl.pattern("diehard").outcome().kind)
for work in (lambda: vl.pattern("gosper-gun").step(10**12), lambda: vl.search(10)):
    try:
        work()
    except vl.VitaError as error:
        print(str(error).partition(",")[0])
print(what_is_slower().en.partition(",")[0])
"""


@pytest.mark.parametrize(
    "setup", [WITHOUT.format(["numba", "llvmlite", "psutil"]), BROKEN], ids=["missing", "broken"]
)
def test_without_a_compiler_only_jumps_and_the_search_are_refused(new_installation, setup):
    quiet = "import logging; logging.disable()\n"
    assert new_installation(quiet + setup + EVERYDAY_WORK) == [
        "1500 116",
        "5 extinct",
        "A jump this far needs the package llvmlite",
        "The soup search needs the package llvmlite",
        "Full speed needs the package llvmlite",
    ]


def test_the_example_compiles_nothing_however_busy_the_machine_is(new_installation, tmp_path):
    program = """
import time, vitalife as vl
from vitalife._engines.choice import clock
for slowdown in (1000, 30):
    clock.now = lambda: slowdown * time.perf_counter()
    print(vl.pattern("r-pentomino").step(1103).population)
    vl._engines.choice.loading._spent.clear()
"""
    assert new_installation(program) == ["116", "116"]
    assert not (tmp_path / "cache").exists()


def test_a_cold_jump_in_slices_moves_on_while_a_helper_compiles(new_installation):
    program = """
import vitalife as vl
from vitalife._engines import Run
from vitalife._engines.codegen.llvm import compiler
compiler.object_file = None  # This process cannot compile.
run, short = Run(vl.pattern("gosper-gun")._state), 0
while left := 10**12 - run.generation:
    short += 0 < run.advance_for(left, 0.01) < 1000
print(run.state.cells.population, short > 5)
"""
    assert new_installation(WITHOUT.format(["numba"]) + program) == ["166666666713 True"]


HELPER_AT_WORK = """
import os, subprocess, threading, time
from vitalife._engines.choice import background
from vitalife._engines.codegen.llvm import compile_process

helpers, sent = [], threading.Event()
class Watched(subprocess.Popen):
    def __enter__(self):
        helpers.append(self.pid)
        flush = self.stdin.flush
        self.stdin.flush = lambda: (flush(), sent.set())
        return self
subprocess.Popen = Watched
# LLVM needs minutes for so long a chain of divisions.
steps = "".join(f"%v{i + 1} = sdiv i128 %v{i}, %d\\n" for i in range(100_000))
ir = f"define i128 @slow(i128 %v0, i128 %d) {{\\n{steps}ret i128 %v100000\\n}}"
background.start(lambda: compile_process.object_file_from_helper(ir, True))
sent.wait()
print(helpers[0], flush=True)
"""


@pytest.mark.parametrize("ending", ["", "os._exit(0)"], ids=["orderly", "abrupt"])
def test_the_helper_ends_with_the_program(new_installation, ending):
    (pid,) = new_installation(HELPER_AT_WORK + ending)
    assert_helper_ends(pid, 5)


FORK = """
import faulthandler, os, threading, time, warnings
import vitalife as vl
from vitalife._engines import evolve
from vitalife._engines.codegen.llvm import compiler
from vitalife._support.cached import cached_property
from vitalife._support.job import Job

warnings.simplefilter("ignore", DeprecationWarning)
inside, object_file = threading.Barrier(3), compiler.object_file
def linger():
    if threading.current_thread() is not threading.main_thread():
        inside.wait()
        time.sleep(0.3)
compiler.object_file = lambda *arguments: linger() or object_file(*arguments)
class Slow:
    @cached_property
    def value(self):
        return linger() or time.sleep(0.3) or 1

def population(rule):
    return evolve(vl.pattern("glider", rule=rule)._state, 4, Job(engine="dense")).cells.population

threading.Thread(target=population, args=["B36/S23"]).start()
threading.Thread(target=lambda: Slow().value).start()
inside.wait()
if os.fork() == 0:
    faulthandler.dump_traceback_later(30, exit=True)
    print(population("B38/S23"), Slow().value, flush=True)
    os._exit(0)
os.wait()
"""


if hasattr(os, "fork"):

    def test_a_fork_works_while_other_threads_compile_and_compute(new_installation):
        assert new_installation(FORK) == ["5 1"]
