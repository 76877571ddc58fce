import csv
import os
from dataclasses import replace
from pathlib import Path
from threading import Event

import pytest

import vitalife as vl
from vitalife._rules import LIFE
from vitalife._search import run_search
from vitalife._search.tally import Plan, Tally
from vitalife._search.worker import tally_soups
from vitalife._support.job import CancelledError, Job

PLAN = Plan("k_vita", LIFE, "C1")
BOAT, GLIDER = "xs5_253", "xq4_153"


def known_census(name):
    with Path(__file__).with_name(name).open() as file:
        return {row["apgcode"]: int(row["count"]) for row in csv.DictReader(file, delimiter="\t")}


def timeless(result):
    return replace(result, seconds=0)


@pytest.fixture(scope="module")
def small():
    return vl.search(300, "k_vita", threads=1)


def test_the_census_is_that_of_apgsearch():
    """The file is what apgsearch 5.2 counts. It takes about one boat in 450 for a glider."""
    known = known_census("census-k_vita-5000.tsv")
    ours = tally_soups(PLAN, range(5000)).counts
    mistaken = ours[BOAT] - known[BOAT]
    assert 0 <= mistaken < 20
    assert ours == known | {BOAT: known[BOAT] + mistaken, GLIDER: known[GLIDER] - mistaken}


@pytest.mark.skipif("VITA_FULL_CENSUS" not in os.environ, reason="set VITA_FULL_CENSUS to run 100,000 soups")
def test_the_full_census_differs_only_as_the_manual_explains():
    known = known_census("census-k_vita-100000.tsv")
    ours = {found.apgcode: found.count for found in vl.search(100_000, "k_vita").objects}
    assert ours.keys() == known.keys()
    differences = {code: ours[code] - known[code] for code in known if ours[code] != known[code]}
    assert differences == {
        BOAT: 211, GLIDER: -218, "xs4_33": -514, "xp2_7": 10, "xs6_696": 1, "xs7_2596": 2, "xs6_356": -1,
    }  # fmt: skip


def test_the_result_does_not_depend_on_threads(small):
    assert timeless(vl.search(300, "k_vita", threads=3)) == timeless(small)


def test_tallies_add_up_in_any_order():
    parts = [tally_soups(PLAN, soups) for soups in (range(70, 300), range(3), range(3, 70))]
    assert sum(parts, Tally()) == tally_soups(PLAN, range(300))


def test_samples_are_the_first_soups_that_leave_an_object(small):
    singly = {f"k_vita{soup}": tally_soups(PLAN, range(soup, soup + 1)).counts for soup in range(300)}
    for found in small.objects:
        assert list(found.samples) == [name for name, counts in singly.items() if counts[found.apgcode]][:10]


def test_lifespans_are_exact_and_the_longest():
    lifespans = {f"k_x{soup}": vl.pattern(f"k_x{soup}").outcome(limit=50_000).since for soup in range(8)}
    longest = sorted(lifespans.items(), key=lambda item: -item[1])[:5]
    assert [(one.soup, one.generations) for one in vl.search(8, "k_x").longest_lived] == longest


def test_a_switch_engine_gets_catagolues_code():
    counts = tally_soups(PLAN, range(24610, 24611)).counts
    assert counts["yl144_1_16_afb5f3db909e60548f086e22ee3353ac"] == 1
    assert counts["xs4_33"] > 300


@pytest.mark.parametrize("soup", [106374, 178511, 245171])
def test_a_switch_engine_that_makes_gliders_gets_catagolues_code(soup):
    counts = tally_soups(Plan("k_a", LIFE, "C1"), range(soup, soup + 1)).counts
    assert [code for code in counts if code[0] != "x"] == ["yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"]
    assert counts[GLIDER] > 10


def test_exploding_soups_are_counted():
    result = vl.search(3, "k_x", rule="B2/S")
    assert (result.objects, result.longest_lived, result.exploded.count) == ((), (), 3)
    assert result.exploded.samples[0] == "k_x0@B2/S"
    assert "Soups that exploded: 3" in str(result)


def test_an_exploding_rule_is_reported_after_ten_soups():
    with pytest.raises(vl.VitaError, match="B2/S explodes: 10 of the first 10"):
        vl.search(10**12, "k_x", rule="B2/S")


def test_progress_is_reported_and_the_search_can_be_stopped():
    stop, seen = Event(), []

    def progress(done, total):
        seen.append((done, total))
        if done > 100:
            stop.set()

    with pytest.raises(CancelledError):
        run_search(10**15, "k_x", job=Job(progress=progress, stop=stop))
    assert seen == sorted(seen)
    assert seen[0] == (0, 10**15)


def test_seeds_are_fresh_by_default():
    assert vl.search(1).seed != vl.search(1).seed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"soups": 0}, "at least 1"),
        ({"soups": 2.5}, "whole number"),
        ({"seed": "a@b"}, "without @"),
        ({"seed": "a\x1b[2J"}, "printable"),
        ({"seed": "a" * 101}, "at most 100"),
        ({"symmetry": "D9"}, "Unknown symmetry"),
        ({"rule": "B3/S23:T40,40"}, "infinite grid"),
        ({"rule": "B03/S23"}, "without B0"),
        ({"rule": "WireWorld"}, "two states"),
        ({"memory": "1M"}, "needs 32 MB"),
        ({"scheduler": "localhost"}, "not a scheduler's address"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(vl.VitaError, match=message):
        vl.search(**{"soups": 5} | arguments)
