"""The soup census, against apgsearch's search class and on two threads against one.

`--apgsearch` names a folder of programs that run soups through that class alone. The stock apgsearch uploads
its results and must not be used. It is built for one rule, so each program is named after its rule, such as
`b3s23` or `b3s2-i34q`; rows without one have no peer. A program is called as `PROGRAM SEED COUNT SYMMETRY`, runs
the first COUNT soups of SEED, and prints tab-separated lines: `seconds` and the time spent on the soups,
then each apgcode and its count. The option may also name the program for Life itself.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import Row, Sample, Setup, alternate, in_fresh_process, run_process
from benchmarks.serial_share import two_threads_against_one, with_serial_seconds

BOAT, GLIDER = "xs5_253", "xq4_153"


class Search(NamedTuple):
    soups: int
    rule: str = "B3/S23"
    symmetry: str = "C1"
    seed: str = "k_vita"


SEARCHES = [
    Search(100_000),
    Search(20_000, seed="k_other"),
    Search(50_000, symmetry="D8_1"),
    Search(3000, "B3/S2-i34q"),
    # One of these soups holds a replicator, which apgsearch follows for a million generations.
    Search(250, "B36/S23"),
]
#: Some soups hold a replicator in the first rule, and a puffer in the second.
WITHOUT_PEER = [
    Search(20_000, "B36/S23"),
    Search(20_000, "B368/S245"),
    Search(50_000, "B34/S12/C3"),
    Search(50, "B2/S/C3"),
]
THREADED = Search(400_000)


def ours(soups: int, rule: str, symmetry: str, seed: str, threads: int) -> Sample:
    import vitalife
    from vitalife._search import digests, soup_loop, worker

    def search() -> Sample:
        result = vitalife.search(soups, seed, rule=rule, symmetry=symmetry, threads=threads)
        return Sample(result.seconds, {found.apgcode: found.count for found in result.objects})

    if threads == 1:
        return search()
    worker.prepare(worker.Plan(seed, vitalife.Rule(rule), symmetry), worker.DEFAULT_JOB)
    without_gil = [(soup_loop, "run_soups"), (soup_loop, "add_up"), (digests, "hash_texts")]
    return with_serial_seconds(search, without_gil)


def apgsearch(program: Path, search: Search) -> Sample:
    finished = run_process([program, search.seed, search.soups, search.symmetry])
    table = dict(line.split("\t") for line in finished.output.splitlines() if "\t" in line)
    seconds = float(table.pop("seconds"))
    counts = {code: int(count) for code, count in table.items() if code.startswith(("x", "y"))}
    return Sample(seconds, counts, process_seconds=finished.seconds)


def _require_agreement(our_counts: Mapping[str, int], peer_counts: Mapping[str, int]) -> None:
    """The same kinds, each count within 0.1 %. docs/search.md says why they are not all equal."""
    first, second = Counter(our_counts), Counter(peer_counts)
    for counts in (first, second):
        counts[GLIDER] += counts.pop(BOAT)
    if apart := [code for code in first | second if abs(first[code] - second[code]) * 1000 > second[code]]:
        raise SystemExit(f"The censuses differ in {', '.join(apart)}.")


def run(setup: Setup) -> Iterator[Row]:
    latest: dict[str, int] = {}

    def vita(threads: int) -> Sample:
        sample = in_fresh_process(ours, threads)
        latest.update(sample.result)
        return sample

    def peer(program: Path) -> Sample:
        sample = apgsearch(program)
        _require_agreement(latest, sample.result)
        return replace(sample, result=None)

    def with_rates(row: Row) -> Row:
        rates = (f"{who} {SOUPS / sample.seconds:,.0f}" for who, sample in row.samples.items())
        return replace(row, note=f"soups a second: {', '.join(rates)}")

    if setup.wants(name := f"census of {SOUPS:,} soups, one thread"):
        contenders = {"vita": partial(vita, 1)}
        if setup.apgsearch:
            contenders["apgsearch"] = partial(peer, setup.apgsearch)
        yield with_rates(alternate(name, contenders, setup.rounds))
    if setup.wants(name := f"census of {SOUPS:,} soups, two threads"):
        contenders = {"vita, two threads": partial(vita, 2), "vita, one thread": partial(vita, 1)}
        yield with_rates(alternate(name, contenders, setup.rounds))
    for soups, rule, symmetry in OTHER_SEARCHES:
        if setup.wants(name := f"census of {soups:,} soups, {rule}, {symmetry}"):
            yield alternate(
                name, {"vita": partial(in_fresh_process, ours, 1, soups, rule, symmetry)}, setup.rounds
            )
