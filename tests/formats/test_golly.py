"""Rules, grids and files against Golly, and against its known answers."""

import csv
import json
import random
from base64 import b64encode
from pathlib import Path

import pytest

from tests import reference
from tests.formats.support import SUFFIXES, at_origin, facts, opened, written
from tests.formats.test_golly_other_rules import KNOWN as OTHER_RULES
from tests.reference import as_cells, as_dict
from tests.tools import bgolly, golly_patterns
from vitalife import _formats
from vitalife._cells import same
from vitalife._engines.run import evolve
from vitalife._geometry.rect import Rect
from vitalife._model.state import About, State
from vitalife._rules import parse_rule
from vitalife._rules.life_like.isotropic import arrangements
from vitalife._rules.wireworld import WIREWORLD
from vitalife._support.errors import VitaError

HERE = Path(__file__).parent
RUNS = json.loads((HERE / "runs.json").read_text())
with (HERE / "golly-3.3-collection.tsv").open() as table:
    POPULATIONS = {row["file"]: row for row in csv.DictReader(table, delimiter="\t")}
FAMILIES = [
    "moore",
    "von-neumann",
    "hexagonal",
    "isotropic",
    "map",
    "small map",
    "generations",
    "generations map",
]


def random_rule(family, chance):
    """A rule without B0, in a notation that Golly reads."""

    def half(least, most, lettered=False):
        parts = []
        for count in (count for count in range(least, most + 1) if chance.random() < 0.45):
            letters = [
                letter for letter in arrangements("moore")[count] if lettered and chance.random() < 0.5
            ]
            parts.append(f"{count}{chance.choice(['', '-']) * any(letters)}{''.join(letters)}")
        return "".join(parts)

    states = f"/{chance.choice([3, 4, 7, 30])}" * family.startswith("generations")
    if family.endswith("map"):
        table = bytearray(chance.randbytes(64 if family == "map" else chance.choice([4, 16])))
        table[0] &= 0x7F
        return "MAP" + b64encode(table).decode().rstrip("=") + states
    if states:
        most, ending = chance.choice([(8, ""), (8, ""), (4, "V"), (6, "H")])
        return f"{half(0, most, most == 8)}/{half(1, most)}{states}{ending}"
    most, ending = {"von-neumann": (4, "V"), "hexagonal": (6, "H")}.get(family, (8, ""))
    return f"B{half(1, most, family == 'isotropic')}/S{half(0, most, family == 'isotropic')}{ending}"


def soup(rule, chance):
    setting = parse_rule(rule)
    rect = setting.grid.clip(Rect(chance.randint(-30, 30), chance.randint(-30, 30), 9, 8))
    places = [(x, y) for x in range(rect.x, rect.right) for y in range(rect.y, rect.bottom)]
    highest = setting.rule.states - 1
    world = {
        cell: chance.choice([1, chance.randint(1, highest)]) for cell in places if chance.random() < 0.45
    }
    return State(as_cells(world), setting.rule, setting.grid)


def after_golly(path, generation, algorithm, ending=".mc"):
    """Only as macrocell does bgolly write a position."""
    result = path.with_name("result" + ending)
    result.unlink(missing_ok=True)
    bgolly(
        "-a", algorithm, "-s", f"{golly_patterns().with_name('Rules')}/", "-m", generation, "-o", result, path
    )
    return _formats.read_file(result).resolve()


def algorithm_for(state):
    if state.rule == WIREWORLD:
        return "RuleLoader"
    return "Generations" if state.rule.states > 2 else "HashLife"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_family_on_every_grid(suffix, tmp_path):
    for family in FAMILIES:
        chance = random.Random(family + suffix)
        grid = suffix.format(
            w=chance.choice([4, 7, 10, 12]), h=chance.choice([5, 6, 8]), by=chance.randint(-6, 6)
        )
        rule = f"{random_rule(family, chance)}:{grid}"
        state = soup(rule, chance)
        lines = written(state, "rle").decode().splitlines()
        # Golly gets the rule as it was typed, not as we print it.
        lines = [
            line.split("rule = ")[0] + "rule = " + rule.rstrip(":") if "rule" in line else line
            for line in lines
        ]
        path = tmp_path / "soup.rle"
        path.write_text("\n".join(lines))
        assert facts(evolve(state, 7))[:3] == facts(after_golly(path, 7, algorithm_for(state)))[:3], rule


@pytest.mark.parametrize("suffix", ["T9,7", "P9,7", "K8*+1,5", "C6,5", "S7", "T8+3,5"])
def test_b0_on_finite_grids_is_exact(suffix):
    state = soup(f"B013568/S01:{suffix}", random.Random(suffix))
    assert as_dict(evolve(state, 5).cells) == reference.evolve(state, 5)


@pytest.mark.parametrize("rule", ["B013568/S01:", "B0123478/S01234678:", "B02-a/S1e:", "B01/S4V:"])
def test_b0_on_the_plane_is_shown_as_in_golly(rule, tmp_path):
    state, path = soup(rule, random.Random(rule)), tmp_path / "soup.rle"
    path.write_bytes(written(state, "rle"))
    for generation in (4, 5):
        theirs = after_golly(path, generation, "QuickLife", ".rle")
        assert at_origin(as_dict(evolve(state, generation).cells)) == as_dict(theirs.cells)


@pytest.mark.parametrize("rule", ["B36/S23:", "B2o/S2m34H:", "B2/S345/C40:", "Life:K12*,9", "B2/S1/C3V:T0,9"])
def test_golly_reads_what_we_write(rule, tmp_path):
    start = soup(rule, random.Random(rule))
    state = State(start.cells, start.rule, start.grid, 1234, about=About("Näme", "Author", ("3o! x = 1", "")))
    path = tmp_path / "ours"
    for kind in ("rle", "mc", "rle.gz", "mc.gz"):
        path.write_bytes(written(state, kind))
        assert facts(after_golly(path, 0, algorithm_for(state))) == facts(state), kind
    if state.rule.states == 2:
        path.write_bytes(written(state, "life106"))
        assert facts(after_golly(path, 0, "HashLife"))[:3] == facts(state)[:3]
        path.write_bytes(written(state, "cells"))
        assert as_dict(after_golly(path, 0, "HashLife").cells) == at_origin(as_dict(state.cells))


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run["name"])
def test_known_populations(run):
    assert evolve(opened(run["rle"]), run["generations"]).cells.population == run["population"]


def test_the_collection(tmp_path):
    """Every file gives Golly's cells, at the start and 64 generations on, or is a script. ZIP files open."""
    folder, seen = golly_patterns(), set()
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        name = path.relative_to(folder).as_posix()
        if name in OTHER_RULES:
            continue
        try:
            state = _formats.read_file(path).resolve()
        except VitaError as error:
            assert "Golly script" in str(error), name  # noqa: PT017
            continue
        if path.suffix == ".zip":
            assert state.cells.population, name
            continue
        if state.rule.has_tree:
            continue  # tests/tables/test_golly.py has those.
        later = evolve(state, 64)
        if known := POPULATIONS.get(name):
            setting = parse_rule(known["rule"])
            assert (state.rule, state.grid.suffix) == (
                setting.running,
                setting.grid.suffix if setting.grid else "",
            )
            assert state.cells.population == int(known["population_0"]), name
            assert later.cells.population == int(known["population_64"]), name
            seen.add(name)
        copy = tmp_path / path.name
        copy.write_bytes(path.read_bytes().replace(b"LifeHistory:", b"B3/S23:"))
        if state.rule.has_marks:
            # Golly 3.3 has History only as a table, which tests/rules/test_marks.py compares with.
            continue
        if len(state.phases) > 1:
            theirs = after_golly(copy, 64, "QuickLife", ".rle")
            assert at_origin(as_dict(later.cells)) == as_dict(theirs.cells), name
        else:
            assert same(later.cells, after_golly(copy, later.generation, algorithm_for(state)).cells), name
    assert seen == {name for name in POPULATIONS if (folder / name).exists()} != set()
