"""Files of Golly's collection far ahead: against bgolly and python-lifelib, and on two threads."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks import golly
from benchmarks.harness import Row, Sample, Setup, alternate, in_fresh_process, measured
from benchmarks.serial_share import two_threads_against_one, with_serial_seconds

#: The files, and the power of two that each runs to.
FILES = {
    "Life/Methuselahs/lidka-predecessor.rle": 15,
    "HashLife/catacryst.mc": 24,
    "HashLife/gotts-dots.mc": 30,
    "Life/Miscellaneous/twinprimes.rle": 20,
    "Life/Signal-Circuitry/Turing-Machine-3-state.rle": 20,
    "HashLife/metapixel-galaxy.mc.gz": 20,
    "HashLife/unlimited-novelty.mc": 18,
}


#: Jobs of about a second, and two long ones. In `gotts-dots` few places are new at a time: little to share.
LONG_JOBS = [
    ("Life/Miscellaneous/twinprimes.rle", 20),
    ("HashLife/unlimited-novelty.mc", 20),
    ("HashLife/hexadecimal.mc.gz", 20),
    ("HashLife/nick-gotts-1.mc", 23),
    ("HashLife/jagged.mc", 24),
    ("HashLife/gotts-dots.mc", 42),
    ("Life/Miscellaneous/twinprimes.rle", 22),
    ("HashLife/jagged.mc", 26),
]


def vita(path: str, generations: int, threads: int = 1) -> Sample:
    import vitalife
    from vitalife._engines import evolve
    from vitalife._support.job import Job

    for engine in ("dense", "tiles", "hashlife"):  # The run may choose any of them.
        evolve(vitalife.pattern("acorn")._state, 100, Job(threads=1, engine=engine))
    world = vitalife.load(path)
    return measured(lambda: world.step(generations, threads=threads), lambda later: later.population)


def on_threads(path: str, generations: int, threads: int) -> Sample:
    from vitalife._engines.hashlife import descent, indexing

    vita(path, 1)
    divided = [(descent, "descend"), (indexing, "fill_index"), (indexing, "split_buckets")]
    return with_serial_seconds(partial(vita, path, generations, threads), divided)


def lifelib(path: str, generations: int, scratch: str) -> Sample:
    import lifelib

    tree = lifelib.load_rules("b3s23").lifetree(memory=golly.PEER_MEMORY, n_layers=1)
    pattern = tree.load(path, tempfile=str(Path(scratch) / "unpacked"))
    return measured(lambda: pattern.advance(generations), lambda later: later.population)


def run(setup: Setup) -> Iterator[Row]:
    for file, power in FILES.items():
        path, generations = setup.patterns / file, 1 << power
        name = f"{path.name.partition('.')[0]} 2^{power}"
        if not setup.wants(name):
            continue
        gollies = golly.contenders(setup, "HashLife", path, generations)
        contenders: dict[str, Callable[[], Sample]] = {
            "vita": partial(in_fresh_process, vita, path, generations),
            **gollies,
        }
        if setup.lifelib:
            arguments = (path, generations, setup.scratch)
            contenders["lifelib"] = partial(in_fresh_process, lifelib, *arguments, python=setup.lifelib)
        row = alternate(name, contenders, setup.rounds)
        least = min((row.samples[one].memory or 0 for one in gollies), default=0)
        if least and row.ours.memory is not None:
            row = replace(row, note=f"memory: {row.ours.memory / least:.2f} of the leaner bgolly's")
        yield row
    for file, power in LONG_JOBS:
        path = setup.patterns / file
        if setup.wants(name := f"two threads on {path.name.partition('.')[0]} 2^{power}"):
            yield two_threads_against_one(name, setup.rounds, on_threads, path, 1 << power)
