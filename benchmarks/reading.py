"""Reading files: RLE against bgolly, and every format at two sizes, the second ten times the first."""

import gzip
from collections.abc import Callable, Iterator
from functools import partial
from math import isqrt
from pathlib import Path

import numpy as np

from benchmarks.golly import PEER_MEMORY
from benchmarks.harness import Row, Sample, Setup, alternate, in_fresh_process, measured, run_process
from vitalife import _formats
from vitalife._cells import Bitmap, Cells, from_points
from vitalife._geometry.rect import Rect
from vitalife._model.random_fields import random_cells
from vitalife._model.state import State


def soup(cells: int, density: float = 0.37) -> Cells:
    side = isqrt(cells)
    return random_cells(Rect(0, 0, side, side), density, "reading")


def scattered(count: int) -> Cells:
    """Small random objects with much room between them, as in a large construction."""
    chance = np.random.default_rng(1)
    corners = chance.integers(0, 400 * isqrt(count), (count, 1, 2))
    return from_points((corners + chance.integers(0, 6, (count, 12, 2))).reshape(-1, 2))


def save(cells: Cells, path: Path) -> None:
    if path.suffix in (".csv", ".png"):
        assert isinstance(cells, Bitmap)
        states = cells.states(cells.rect)
        if path.suffix == ".png":
            from PIL import Image

            Image.fromarray(states == 0).save(path)
        else:
            np.savetxt(path, states, "%d", ";")
    elif path.suffix == ".gz":
        path.write_bytes(gzip.compress(_formats.rle_text(State(cells)).encode(), 1))
    else:
        with path.open("wb") as file:
            _formats.write(State(cells), file, _formats.format_for(path) or "rle")


#: A name, the file's ending, and its cells at a scale of 1 or 10.
FILES: list[tuple[str, str, Callable[[int], Cells]]] = [
    ("RLE of a soup", ".rle", lambda scale: soup(7_000_000 * scale)),
    ("RLE of thin ash", ".rle", lambda scale: soup(45_000_000 * scale, 0.03)),
    ("RLE of scattered objects", ".rle", lambda scale: scattered(100_000 * scale)),
    ("gzipped RLE of a soup", ".rle.gz", lambda scale: soup(7_000_000 * scale)),
    ("plaintext", ".cells", lambda scale: soup(2_000_000 * scale)),
    ("Life 1.06", ".lif", lambda scale: soup(500_000 * scale)),
    ("macrocell", ".mc", lambda scale: soup(2_000_000 * scale)),
    ("spreadsheet", ".csv", lambda scale: soup(1_000_000 * scale)),
    ("PNG", ".png", lambda scale: soup(4_000_000 * scale)),
]


#: Golly's own small files, for which the cost of each NumPy call counts.
SMALL_MACROCELLS = ("hexadecimal", "metapixel-galaxy", "demonoid-c512-hashlife-friendly")


def ours(path: str, sample_path: str) -> Sample:
    _formats.read_file(sample_path)
    return measured(lambda: _formats.read_file(path).resolve().cells.population, int)


def golly(program: Path, algorithm: str, path: Path) -> Sample:
    """With no generation to run, bgolly's whole process is reading and counting."""
    finished = run_process([program, "-a", algorithm, "-M", PEER_MEMORY, "-m", 0, path])
    population = int(finished.output.split()[-1].replace(",", ""))
    return Sample(finished.seconds, population, finished.peak_memory, finished.seconds)


def against_golly(name: str, path: Path, setup: Setup) -> Row:
    sample_path = setup.scratch / f"sample{path.suffix}"
    save(soup(400), sample_path)
    contenders: dict[str, Callable[[], Sample]] = {"vita": partial(in_fresh_process, ours, path, sample_path)}
    algorithm = "HashLife" if path.suffix == ".mc" else "QuickLife"
    for program in setup.bgolly if path.suffix not in (".csv", ".png") else ():
        contenders[f"{program.name} {algorithm}"] = partial(golly, program, algorithm, path)
    return alternate(f"{name}, {path.stat().st_size / 1e6:.1f} MB", contenders, setup.rounds)


def run(setup: Setup) -> Iterator[Row]:
    for name, ending, cells in FILES:
        path = setup.scratch / f"pattern{ending}"
        for scale in (1, 10) if setup.wants(name) else ():
            save(cells(scale), path)
            yield against_golly(name, path, setup)
    for stem in SMALL_MACROCELLS:
        packed, path = setup.patterns / "HashLife" / f"{stem}.mc.gz", setup.scratch / "pattern.mc"
        if setup.wants(name := f"macrocell of {stem}") and packed.exists():
            path.write_bytes(gzip.decompress(packed.read_bytes()))
            yield against_golly(name, path, setup)
