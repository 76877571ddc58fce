"""Golly's command-line program as a contender."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.harness import Sample, Setup, run_process

#: Megabytes, enough that no benchmark makes a peer collect garbage.
PEER_MEMORY = 8000


def bgolly(program: Path, algorithm: str, path: Path, generations: int) -> Sample:
    """One step of that length, timed by bgolly's own clock. The result is the population."""
    options = ["-a", algorithm, "-b", "-M", PEER_MEMORY, "-m", generations, "-i", generations]
    finished = run_process([program, *options, path])
    # Before and after the step it prints "TIME GENERATION" and "TIME pop POPULATION".
    first, last = re.findall(r"^(\S+) [\d,]+\n(\S+) pop ([\d,]+)$", finished.output, re.MULTILINE)
    seconds, population = float(last[0]) - float(first[1]), int(last[2].replace(",", ""))
    return Sample(seconds, population, finished.peak_memory, finished.seconds)


def contenders(setup: Setup, algorithm: str, path: Path, generations: int) -> dict[str, Callable[[], Sample]]:
    return {
        f"{program.name} {algorithm}": partial(bgolly, program, algorithm, path, generations)
        for program in setup.bgolly
    }
