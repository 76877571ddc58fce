"""The cache and the compiler's manners. Each new process costs a second or two, so each checks much."""

import json
import os
import signal
import subprocess
import sys
from importlib import import_module
from threading import Event

import numpy as np
import pytest

from vitalife._engines.codegen.compiling import compiling
from vitalife._support import disk_cache as cache
from vitalife._support.job import CancelledError, Job

CALLER = """
from typing import Annotated
import numpy as np
from vitalife._engines.codegen.source import Array
from callee import OFFSET, scaled
from vitalife._engines.codegen.native import native

@native
def total(values: Annotated[object, Array(np.int64)], count: int):
    return OFFSET if count == 0 else scaled(values[count - 1]) + total(values, count - 1)
"""
CALLEE = """
from vitalife._engines.codegen.native import inlined
OFFSET = {offset}

@inlined
def scaled(value):
    return {factor} * value
"""
PROGRAM = """
import json, numpy as np
from caller import total
from vitalife._engines.codegen.compiling import compiling
from vitalife._support.job import Job

notes = []
with compiling(Job(note=notes.append)):
    print(json.dumps([total(np.arange(4), 4), len(notes)]))
"""
ACORN = """
import json, vitalife
from vitalife._engines import evolve
from vitalife._support.job import Job

notes = []
job = Job(engine="hashlife", memory=200_000, note=notes.append)
print(json.dumps([evolve(vitalife.pattern("acorn")._state, 5206, job).cells.population, len(notes)]))
"""


class Project:
    """Two modules of native code, imported afresh for each call."""

    def __init__(self, folder):
        self.folder = folder
        (folder / "caller.py").write_text(CALLER)
        self.write(factor=2, offset=100)

    def write(self, factor, offset):
        (self.folder / "callee.py").write_text(CALLEE.format(factor=factor, offset=offset))

    def forget(self):
        for name in ("caller", "callee"):
            sys.modules.pop(name, None)

    def function(self):
        self.forget()
        return import_module("caller").total

    def call(self):
        """The result, and how many notes there were."""
        notes = []
        with compiling(Job(note=notes.append)):
            return [self.function()(np.arange(4), 4), len(notes)]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("VITA_CACHE_DIR", str(tmp_path / "user"))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.syspath_prepend(tmp_path)
    made = Project(tmp_path)
    yield made
    made.forget()


def start(program, folder, **environment):
    command, environment = [sys.executable, "-c", program], {**os.environ, **environment}
    return subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )


def answer(process):
    output, errors = process.communicate()
    assert (process.returncode, errors) == (0, b"")
    return json.loads(output)


def test_processes_may_compile_at_once(project):
    first, second = (start(PROGRAM, project.folder) for _ in range(2))
    assert answer(first)[0] == answer(second)[0] == 112
    assert project.call() == [112, 0]


def test_hashlife_runs_from_a_cold_and_a_warm_cache(tmp_path, monkeypatch):
    monkeypatch.delenv("VITA_CACHE_DIR", raising=False)
    answers = [answer(start(ACORN, tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "cache"))) for _ in range(2)]
    assert answers == [[633, 1], [633, 0]]


def test_a_change_in_another_file_is_noticed(project):
    assert project.call() == [112, 1]
    project.write(factor=3, offset=100)
    assert project.call() == [118, 1]
    assert project.call() == [118, 0]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:100] + bytes(300) + data[400:]])
def test_a_damaged_entry_is_replaced(project, damage):
    project.call()
    (entry,) = project.folder.glob("user/*.native")
    entry.write_bytes(damage(entry.read_bytes()))
    assert project.call() == [112, 1]
    assert project.call() == [112, 0]


def test_an_installation_that_cannot_be_written_to_uses_the_users_folder(project, monkeypatch):
    for name in ("VITA_CACHE_DIR", "NUMBA_CACHE_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: project.folder / "user")
    (project.folder / "__pycache__").write_text("A file in the way stops even the superuser.")
    assert project.call() == [112, 1]
    assert project.call() == [112, 0]
    assert list(project.folder.glob("user/*.native"))


def test_works_with_nowhere_to_write(project):
    for name in ("__pycache__", "user"):
        (project.folder / name).touch()
    assert project.call() == project.call() == [112, 1]


def test_the_stop_flag_ends_compiling(project):
    stop, prepared, total = Event(), [], project.function()
    job = Job(note=lambda _: stop.set(), stop=stop, prepared=prepared.append)
    with pytest.raises(CancelledError), compiling(job):
        total(np.arange(4), 4)
    assert not total.loaded
    assert len(prepared) == 1
    assert total(np.arange(4), 4) == 112


def test_ctrl_c_ends_compiling(project):
    handler, total = signal.signal(signal.SIGINT, signal.default_int_handler), project.function()
    with pytest.raises(KeyboardInterrupt), compiling(Job(note=lambda _: signal.raise_signal(signal.SIGINT))):
        total(np.arange(4), 4)
    assert not total.loaded
    assert signal.signal(signal.SIGINT, handler or signal.SIG_DFL) is signal.default_int_handler
    assert total(np.arange(4), 4) == 112
