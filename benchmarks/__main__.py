"""The one benchmark command: `python -m benchmarks [SUITE ...] [paths of peers]`. It needs Linux."""

import argparse
import json
import os
import shutil
import statistics
import tempfile
from dataclasses import fields
from importlib import import_module
from pathlib import Path

from benchmarks import avx2
from benchmarks.harness import Row, Sample, Setup

SUITES = (
    "dense",
    "rules",
    "rows",
    "hashlife",
    "tables",
    "plane",
    "larger_than_life",
    "choice",
    "census",
    "arrays",
    "sweeps",
    "solver",
    "patterns",
    "reading",
    "startup",
    "app",
    "wasm",
    "site",
)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"default: all of {', '.join(SUITES)}")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each contender (default: 5)")
    parser.add_argument("--only", default="", help="only the rows whose name contains this")
    parser.add_argument("--avx2", action="store_true", help="VITA's engines use no AVX-512")
    parser.add_argument(
        "--bgolly", type=Path, action="append", help="may be repeated; default: the one on PATH"
    )
    parser.add_argument("--patterns", type=Path, default=Path("/usr/share/golly/Patterns"))
    parser.add_argument("--lifealg", type=Path, help="the program of rokicki/lifealg")
    parser.add_argument("--lifelib", type=Path, help="a Python interpreter that has python-lifelib")
    parser.add_argument("--apgsearch", type=Path, help="timers of apgsearch's search class (see census.py)")
    parser.add_argument("--jax", type=Path, help="a Python interpreter that has JAX")
    parser.add_argument("--lls", type=Path, help="Logic Life Search's folder, with solvers/cadical 1.9.5")
    parser.add_argument("--copy-life", type=Path, help="the folder of copy/life")
    parser.add_argument(
        "--lifeviewer",
        type=Path,
        action="append",
        default=[],
        help="its source as one script; may be repeated",
    )
    parser.add_argument("--json", type=Path, help="also append every row to this file, one per line")
    given = parser.parse_args()
    if unknown := set(given.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    if len({program.name for program in given.bgolly or []}) < len(given.bgolly or []):
        parser.error("rows name each bgolly by its file, so those need different names")
    return given


def describe(sample: Sample) -> str:
    parts = [f"{sample.seconds:.4g} s"]
    if sample.process_seconds is not None:
        parts.append(f"process {sample.process_seconds:.3g} s")
    if sample.memory is not None:
        parts.append(f"{sample.memory / 2**20:.1f} MB")
    return ", ".join(parts)


def show(row: Row) -> None:
    print(row.name + (f": {row.ratio:.2f}x {row.fastest_peer}" if row.ratio else ""))
    for contender, sample in row.samples.items():
        print(f"    {contender:24} {describe(sample)}")
    print(f"    {row.note}\n" if row.note else "", end="", flush=True)


def main() -> None:
    given = arguments()
    os.environ[avx2.VARIABLE] = "1" if given.avx2 else ""
    bgolly = given.bgolly or [Path(found) for found in [shutil.which("bgolly")] if found]
    with tempfile.TemporaryDirectory() as scratch:
        values = {**vars(given), "bgolly": bgolly, "scratch": Path(scratch)}
        setup = Setup(**{field.name: values[field.name] for field in fields(Setup)})
        for suite in given.suites or SUITES:
            print(f"== {suite}", flush=True)
            ratios = []
            for row in import_module(f"benchmarks.{suite}").run(setup):
                show(row)
                ratios += [row.ratio] if row.ratio and not row.is_against_ourselves else []
                if given.json:
                    samples = {name: vars(sample) for name, sample in row.samples.items()}
                    record = {"suite": suite, "name": row.name, "ratio": row.ratio, "samples": samples}
                    record |= {"note": row.note, "own": row.is_against_ourselves}
                    with given.json.open("a") as file:
                        print(json.dumps(record), file=file)
            if len(ratios) > 1:
                print(f"geometric mean of the ratios: {statistics.geometric_mean(ratios):.2f}x")


main()
