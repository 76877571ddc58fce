"""What became of a world, and what is left on it.

Cycles: `ending` and `watcher` look at some generations of a run. `shapes` gives each a fingerprint that
shifting does not change, `cycles` turns two equal fingerprints into a period by comparing cells, and `trail`
finds the first generation by bisection from a few checkpoints. The engines do all the stepping.

Objects: `dissection` cuts a world into clusters (`clusters`, `cover`) and runs each by itself on a small
`board` until it returns (`motion`). `settling` proves with `meetings` that these parts never touch again.
`separation` splits each part as Catagolue does, and `census` counts and `names` the pieces.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vitalife._analysis.census import Census, Instance, Species, objects
    from vitalife._analysis.ending import DEFAULT_LIMIT, Ending, find_ending
    from vitalife._analysis.growth import growth_code
    from vitalife._analysis.names import kind_of, name_of
    from vitalife._analysis.outcome import Growth, Outcome
    from vitalife._analysis.sentences import describe
    from vitalife._analysis.separation import cluster_codes, has_objects
    from vitalife._analysis.walls import wall_has_acted
    from vitalife._analysis.watcher import Watcher

__all__ = [
    "DEFAULT_LIMIT",
    "Census",
    "Ending",
    "Growth",
    "Instance",
    "Outcome",
    "Species",
    "Watcher",
    "cluster_codes",
    "describe",
    "find_ending",
    "growth_code",
    "has_objects",
    "kind_of",
    "name_of",
    "objects",
    "wall_has_acted",
]

# Names load on first use: a run that ends in a cycle needs nothing about objects.
_HOMES = {
    "census": ("Census", "Instance", "Species", "objects"),
    "ending": ("DEFAULT_LIMIT", "Ending", "find_ending"),
    "growth": ("growth_code",),
    "names": ("kind_of", "name_of"),
    "outcome": ("Growth", "Outcome"),
    "sentences": ("describe",),
    "separation": ("cluster_codes", "has_objects"),
    "walls": ("wall_has_acted",),
    "watcher": ("Watcher",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"{__name__}.{home}"), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
