"""The soup census, against apgsearch's search class and on two threads against one.

`--apgsearch` names a program that runs soups through that class alone. The stock apgsearch uploads its
results and must not be used. The program is called as `PROGRAM SEED COUNT FIRST`, runs COUNT asymmetric Life
soups from the number FIRST on, and prints tab-separated lines: `seconds` and the time spent on the soups, then
each apgcode and its count.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.harness import Row, Sample, Setup, alternate, in_fresh_process, run_process

SEED, SOUPS = "k_vita", 100_000


def ours(seed: str, soups: int, threads: int) -> Sample:
    import vitalife

    result = vitalife.search(soups, seed, threads=threads)
    counts = {found.apgcode: found.count for found in result.objects}
    growing = [name for found in result.objects if found.kind == "growing" for name in found.samples]
    return Sample(result.seconds, (counts, growing))


def apgsearch(program: Path, seed: str, soups: int, first: int = 0) -> Sample:
    finished = run_process([program, seed, soups, first])
    table = dict(line.split("\t") for line in finished.output.splitlines())
    seconds = float(table.pop("seconds"))
    counts = {code: int(count) for code, count in table.items() if code.startswith(("x", "y"))}
    return Sample(seconds, counts, process_seconds=finished.seconds)


def _listed(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    return sorted((code, count) for code, count in counts.items() if count)


def run(setup: Setup) -> Iterator[Row]:
    growing: list[str] = []

    def vita(threads: int) -> Sample:
        sample = in_fresh_process(ours, SEED, SOUPS, threads)
        counts, growing[:] = sample.result
        return replace(sample, result=_listed(counts))

    def peer(program: Path) -> Sample:
        """apgsearch also counts what a growing soup happens to have laid down when it stops. We do not."""
        sample = apgsearch(program, SEED, SOUPS)
        counts = Counter(sample.result)
        for name in growing:
            alone = apgsearch(program, SEED, 1, int(name.removeprefix(SEED))).result
            counts.subtract({code: count for code, count in alone.items() if code.startswith("x")})
        return replace(sample, result=_listed(counts))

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
