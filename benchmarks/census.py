"""The soup census, against apgsearch's search class and on two threads against one.

`--apgsearch` names a folder of programs that run soups through that class alone. The stock apgsearch uploads
its results and must not be used. It is built for one rule, so each program is named after its rule: `b3s23`,
`b36s23` and `b3s2-i34q`. The option may also name the program for Life itself.

A program is called as `PROGRAM SEED COUNT SYMMETRY [NUMBER ...]`, and runs the first COUNT soups of SEED
except those with the given numbers. It prints tab-separated lines: `seconds` and the time spent on the
soups, then each apgcode and its count.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np

from benchmarks.harness import Row, Sample, Setup, alternate, in_fresh_process, run_process
from benchmarks.serial_share import two_threads_against_one, with_serial_seconds

BOAT, GLIDER = "xs5_253", "xq4_153"


class Search(NamedTuple):
    soups: int
    rule: str = "B3/S23"
    symmetry: str = "C1"
    seed: str = "k_vita"

    @property
    def name(self) -> str:
        return f"census of {self.soups:,} soups, {self.rule}, {self.symmetry}"


WITH_PEER = [
    Search(100_000),
    Search(20_000, seed="k_other"),
    Search(50_000, symmetry="D8_1"),
    Search(3000, "B3/S2-i34q"),
]
#: apgsearch spends ten seconds on each replicator, so both sides leave out the soups that have one.
HIGHLIFE = Search(30_000, "B36/S23")
#: Some soups hold a replicator in the first rule, and a puffer in the second.
WITHOUT_PEER = [
    Search(20_000, "B36/S23"),
    Search(20_000, "B368/S245"),
    Search(50_000, "B34/S12/C3"),
    Search(50, "B2/S/C3"),
]
ON_THREADS = [Search(100_000), Search(20_000, "B368/S245")]
LONG = [Search(1_000_000), Search(5_000_000)]


def ours(search: list[Any], threads: int = 1) -> Sample:
    import vitalife

    soups, rule, symmetry, seed = search
    result = vitalife.search(soups, seed, rule=rule, symmetry=symmetry, threads=threads)
    return Sample(result.seconds, {found.apgcode: found.count for found in result.objects})


def ours_on_threads(search: list[Any], threads: int) -> Sample:
    from vitalife._search import digests, soup_loop

    ours([1, *search[1:]])
    without_gil = [(soup_loop, "run_soups"), (soup_loop, "add_up"), (digests, "hash_texts")]
    return with_serial_seconds(partial(ours, search, threads), without_gil)


def ours_without(search: list[Any], left_out: list[int]) -> Sample:
    """The soups that are left out are empty."""
    from vitalife._search.tally import Plan

    def cells(plan: Plan, soups: Any, usual: Any = Plan.cells) -> Any:
        found = usual(plan, soups)
        found[np.isin(soups, left_out)] = 0
        return found

    with patch.object(Plan, "cells", cells):
        return ours(search)


def _growing_soups(search: Search) -> list[int]:
    from vitalife._rules import parse_rule
    from vitalife._search.tally import Plan
    from vitalife._search.worker import Worker

    plan = Plan(search.seed, parse_rule(search.rule).rule, search.symmetry)
    worker = Worker(plan.rule)
    return [soup for soup in range(search.soups) if worker.run_alone(plan, soup) is None]


def apgsearch(program: Path, search: Search, left_out: list[int]) -> Sample:
    finished = run_process([program, search.seed, search.soups, search.symmetry, *left_out])
    table = dict(line.split("\t") for line in finished.output.splitlines() if "\t" in line)
    seconds = float(table.pop("seconds"))
    counts = {code: int(count) for code, count in table.items() if code.startswith(("x", "y"))}
    return Sample(seconds, counts, process_seconds=finished.seconds)


def _program_for(rule: str, given: Path | None) -> Path | None:
    if given and given.is_dir():
        program = given / rule.lower().replace("/", "")
        return program if program.exists() else None
    return given if rule == "B3/S23" else None


def _require_agreement(our_counts: Mapping[str, int], peer_counts: Mapping[str, int]) -> None:
    """The same kinds, each count within 0.1 %. docs/search.md says why they are not all equal."""
    first, second = Counter(our_counts), Counter(peer_counts)
    for counts in (first, second):
        counts[GLIDER] += counts.pop(BOAT, 0)
    if apart := [code for code in first | second if abs(first[code] - second[code]) * 1000 > second[code]]:
        raise SystemExit(f"The censuses differ in {', '.join(apart)}.")


def _row(name: str, search: Search, program: Path | None, left_out: list[int], rounds: int) -> Row:
    latest: dict[str, int] = {}

    def vita() -> Sample:
        sample = in_fresh_process(*((ours_without, search, left_out) if left_out else (ours, search)))
        latest.update(sample.result)
        return sample

    def peer(program: Path) -> Sample:
        sample = apgsearch(program, search, left_out)
        _require_agreement(latest, sample.result)
        return replace(sample, result=None)

    row = alternate(name, {"VITA": vita} | ({"apgsearch": partial(peer, program)} if program else {}), rounds)
    rates = (f"{who} {search.soups / sample.seconds:,.0f}" for who, sample in row.samples.items())
    return replace(row, note=f"soups a second: {', '.join(rates)}")


def run(setup: Setup) -> Iterator[Row]:
    for search in WITH_PEER + WITHOUT_PEER:
        if setup.wants(search.name):
            program = _program_for(search.rule, setup.apgsearch) if search in WITH_PEER else None
            yield _row(search.name, search, program, [], setup.rounds)
    if setup.wants(name := f"{HIGHLIFE.name}, without replicators"):
        program = _program_for(HIGHLIFE.rule, setup.apgsearch)
        yield _row(name, HIGHLIFE, program, _growing_soups(HIGHLIFE), setup.rounds)
    for search in ON_THREADS:
        if setup.wants(name := f"{search.name}, two threads"):
            yield two_threads_against_one(name, setup.rounds, ours_on_threads, search)
    for search in LONG:
        if setup.wants(name := f"{search.name}, serial share"):
            # Most of Python's work is learning shapes, which grow rarer. One run shows it for a long search.
            sample = in_fresh_process(ours_on_threads, search, 2)
            assert sample.serial_seconds is not None
            share = sample.serial_seconds / (2 * sample.seconds - sample.serial_seconds)
            yield Row(name, {"VITA, two threads": sample}, f"serial share {share:.1%}")
