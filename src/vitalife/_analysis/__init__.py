"""What becomes of a world, and what is on it. Imports point down this list:

summary     an outcome together with its objects, in two sentences
profile/    the figures of an oscillator, a spaceship or a gun
matching/   where a pattern occurs in a world, and its canonical position
outcome/    how a world ends: extinct, in a cycle, settled, or still growing
objects/    which still lifes, oscillators and spaceships it holds
wording/    the English and German words for all of these
notebook    their results as tables with pictures, and as DataFrames

Two imports point up, and are made late: outcomes ask `profile.guns`, and objects ask `matching`.
"""

from typing import TYPE_CHECKING

from vitalife._support.late_names import late_names

if TYPE_CHECKING:
    from vitalife._analysis.matching.matches import Match, Matches
    from vitalife._analysis.objects.census import census_steps, find_objects
    from vitalife._analysis.objects.separation import has_objects
    from vitalife._analysis.objects.species import Census, Constellation, Instance, Species
    from vitalife._analysis.outcome.checkpoints import Checkpoints
    from vitalife._analysis.outcome.growth import growth_code
    from vitalife._analysis.outcome.result import DEFAULT_LIMIT, Ending, Growth, Outcome
    from vitalife._analysis.outcome.run_to_ending import find_ending
    from vitalife._analysis.outcome.walls import wall_has_acted
    from vitalife._analysis.outcome.watcher import Watcher
    from vitalife._analysis.profile.result import Profile, Stream
    from vitalife._analysis.summary import describe
    from vitalife._analysis.wording.kinds import KIND_NOUNS, kind_of
    from vitalife._analysis.wording.object_names import name_of

__all__ = [
    "DEFAULT_LIMIT",
    "KIND_NOUNS",
    "Census",
    "Checkpoints",
    "Constellation",
    "Ending",
    "Growth",
    "Instance",
    "Match",
    "Matches",
    "Outcome",
    "Profile",
    "Species",
    "Stream",
    "Watcher",
    "census_steps",
    "describe",
    "find_ending",
    "find_objects",
    "growth_code",
    "has_objects",
    "kind_of",
    "name_of",
    "wall_has_acted",
]

# Names load on first use: a run that ends in a cycle needs nothing about objects.
_NAMES_BY_MODULE = {
    "matching.matches": "Match Matches",
    "objects.census": "census_steps find_objects",
    "objects.separation": "has_objects",
    "objects.species": "Census Constellation Instance Species",
    "outcome.checkpoints": "Checkpoints",
    "outcome.growth": "growth_code",
    "outcome.result": "DEFAULT_LIMIT Ending Growth Outcome",
    "outcome.run_to_ending": "find_ending",
    "outcome.walls": "wall_has_acted",
    "outcome.watcher": "Watcher",
    "profile.result": "Profile Stream",
    "summary": "describe",
    "wording.kinds": "KIND_NOUNS kind_of",
    "wording.object_names": "name_of",
}

if not TYPE_CHECKING:
    __getattr__ = late_names(__name__, _NAMES_BY_MODULE)
