"""Alternating runs of several contenders, each in a process of its own, reduced to medians.

A suite is a module with `run(setup) -> Iterator[Row]`. Our side of a row is a function in that module,
which `in_fresh_process` calls in a new interpreter, and which times its work with `measured`.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from benchmarks import avx2

T = TypeVar("T")
ROOT = Path(__file__).parent.parent


@dataclass(frozen=True)
class Setup:
    rounds: int
    #: Only rows whose name contains this.
    only: str
    #: Every bgolly to try; the fastest counts.
    bgolly: list[Path]
    patterns: Path
    lifealg: Path | None
    #: A Python interpreter that can import lifelib.
    lifelib: Path | None
    apgsearch: Path | None
    lls: Path | None
    #: A Python interpreter that can import JAX.
    jax: Path | None
    copy_life: Path | None
    lifeviewer: list[Path]
    scratch: Path

    def wants(self, name: str) -> bool:
        return self.only in name


@dataclass(frozen=True)
class Sample:
    #: The work itself, without start-up, compiling and reading.
    seconds: float
    #: What all contenders on the same input must agree on, such as a population; None if not comparable.
    result: Any = None
    #: Peak resident bytes. For Python, beyond the interpreter with its libraries loaded.
    memory: int | None = None
    process_seconds: float | None = None
    #: The part of `seconds` in which threads did not work side by side. See `serial_share`.
    serial_seconds: float | None = None


@dataclass(frozen=True)
class Row:
    name: str
    #: Medians. The first contender is ours.
    samples: dict[str, Sample]
    note: str = ""

    @property
    def ours(self) -> Sample:
        return next(iter(self.samples.values()))

    @property
    def fastest_peer(self) -> str | None:
        return min(list(self.samples)[1:], key=lambda name: self.samples[name].seconds, default=None)

    @property
    def is_against_ourselves(self) -> bool:
        return all(name.lower().startswith("vita") for name in self.samples)

    @property
    def ratio(self) -> float | None:
        """How many times faster we are than the fastest peer."""
        return self.samples[self.fastest_peer].seconds / self.ours.seconds if self.fastest_peer else None


def alternate(name: str, contenders: Mapping[str, Callable[[], Sample]], rounds: int) -> Row:
    """Run the contenders in turn, `rounds` times, and insist that their results agree."""
    taken: dict[str, list[Sample]] = {contender: [] for contender in contenders}
    for _ in range(rounds):
        for contender, run in contenders.items():
            taken[contender].append(run())
    results = {
        who: {str(s.result) for s in samples if s.result is not None} for who, samples in taken.items()
    }
    if len(set().union(*results.values())) > 1:
        raise SystemExit(f"{name}: the results differ: {results}")
    return Row(name, {contender: _median(samples) for contender, samples in taken.items()})


def _median(samples: list[Sample]) -> Sample:
    def middle(field: str) -> Any:
        values = [getattr(sample, field) for sample in samples]
        return None if None in values else statistics.median_low(values)

    others = map(middle, ("memory", "process_seconds", "serial_seconds"))
    return Sample(middle("seconds"), samples[0].result, *others)


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    peak_memory: int


def run_process(command: Sequence[object], environment: Mapping[str, str] | None = None) -> Finished:
    """Run a program to its end. Peak memory comes from GNU time, since a child of ours would inherit ours."""
    with tempfile.NamedTemporaryFile("r") as usage:
        started = time.perf_counter()
        process = subprocess.run(
            ["time", "-f", "%M", "-o", usage.name, *map(str, command)],
            cwd=ROOT,
            env={**os.environ, **(environment or {})},
            capture_output=True,
            text=True,
        )
        seconds = time.perf_counter() - started
        if process.returncode:
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{process.stderr[-2000:]}")
        return Finished(process.stdout, seconds, 1024 * int(usage.read().split()[-1]))


def in_fresh_process(
    function: Callable[..., Sample], *arguments: object, python: Path | None = None
) -> Sample:
    """Call a suite's function with JSON arguments in a new interpreter: ours, or a peer's."""
    call = json.dumps([function.__module__, function.__name__, arguments], default=str)
    environment = {avx2.VARIABLE: ""} if python else None  # A peer's interpreter has no VITA.
    finished = run_process([python or sys.executable, "-m", "benchmarks.harness", call], environment)
    return replace(Sample(**json.loads(finished.output.splitlines()[-1])), process_seconds=finished.seconds)


def _status_bytes(field: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(1024 * int(line.split()[1]) for line in lines if line.startswith(field))


def measured(work: Callable[[], T], result: Callable[[T], object]) -> Sample:
    """Time `work`, and take how far it raises this process's memory. Warm the code up before."""
    if sys.platform == "emscripten":  # A browser does not tell.
        started, outcome = time.perf_counter(), work()
        return Sample(time.perf_counter() - started, result(outcome))
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    before, started = _status_bytes("VmRSS"), time.perf_counter()
    outcome = work()
    seconds, peak = time.perf_counter() - started, _status_bytes("VmHWM")
    return Sample(seconds, result(outcome), peak - before)


if __name__ == "__main__":
    from importlib import import_module

    if os.environ.get(avx2.VARIABLE):
        avx2.hold_compiler()
    module, function_name, given = json.loads(sys.argv[1])
    print(json.dumps(asdict(getattr(import_module(module), function_name)(*given))))
