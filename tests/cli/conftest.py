import json
import os
import shlex
import subprocess
import sys
from typing import NamedTuple

import pytest

from vitalife._cli import run_command


class Answer(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def vita(capsys, tmp_path, monkeypatch):
    """Carries out a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def answer(line, *more):
        status = run_command([*shlex.split(line), *map(str, more)])
        return Answer(status, *capsys.readouterr())

    return answer


@pytest.fixture
def spawn(tmp_path):
    """Starts a command line as a process of its own, in an empty folder."""
    started = []

    def start(line, python=("-m", "vitalife"), env=None, **streams):
        command = [sys.executable, *python, *shlex.split(line)]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        started.append(subprocess.Popen(command, cwd=tmp_path, env=os.environ | (env or {}), **streams))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
