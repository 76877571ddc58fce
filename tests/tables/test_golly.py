"""Tables against bgolly, and Golly's own rule files."""

import random

import pytest

import vitalife as vl
from tests.formats.support import SUFFIXES, written
from tests.reference import as_dict
from tests.tables.naive import KINDS, RandomTable, soup
from tests.tables.test_from_function import weighted
from tests.tools import bgolly, golly_patterns
from vitalife import _formats
from vitalife._engines.run import evolve
from vitalife._geometry.grid import INFINITE
from vitalife._geometry.grid_text import parse_suffix
from vitalife._rules import parse_rule
from vitalife._rules.tables.rule_file import has_transitions, parse_rule_file


def assert_golly_agrees(state, folder):
    """Golly gets the rule as a file of its own, since only its newer versions look inside a pattern's."""
    start, result = folder / "start.rle", folder / "result.mc"
    (folder / f"{state.rule}.rule").write_text(state.rule.file_text)
    start.write_bytes(written(state, "rle"))
    result.unlink(missing_ok=True)
    bgolly("-a", "RuleLoader", "-s", f"{folder}/", "-m", 5, "-o", result, start)
    theirs = _formats.read_file(result).cells
    assert as_dict(evolve(state, 5).cells) == as_dict(theirs), state.rule.file_text


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_random_tables_on_every_grid(suffix, tmp_path):
    chance = random.Random(suffix)
    grid = parse_suffix(suffix.format(w=8, h=6, by=3)) if suffix else INFINITE
    for layout, symmetry in KINDS[SUFFIXES.index(suffix) % 5 :: 5] if suffix else KINDS:
        states = chance.choice([2, 3, 4] if layout == "Moore" else [2, 3, 4, 7, 12])
        rule = RandomTable(layout, symmetry, states, chance.randrange(99)).rule()
        assert_golly_agrees(soup(rule, 9, grid), tmp_path)


def test_golly_runs_the_files_that_are_made_for_it(tmp_path):
    rules = [parse_rule(name).rule for name in ("ant RNUL", "cyclic C3 T2 NM")]
    rules += [vl.Rule.from_function(weighted, 3, kind) for kind in ("von-neumann", "hexagonal")]
    for rule in rules:
        assert_golly_agrees(soup(rule, 9), tmp_path)


def test_gollys_rule_files_load_and_the_built_in_ones_equal_them():
    texts = [path.read_text("latin-1") for path in golly_patterns().with_name("Rules").glob("*.rule")]
    rules = {str(rule): rule for rule in map(parse_rule_file, filter(has_transitions, texts))}
    assert all(rule.has_tree for rule in rules.values())
    for name in ("Langtons-Ant", "LangtonsAnt_LLRR", "Langtons-Loops"):
        assert rules[name] == parse_rule(name).rule
        assert rules[name].source
