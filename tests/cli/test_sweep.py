"""`vita sweep`."""

import csv
from pathlib import Path
from xml.etree import ElementTree

import pytest

SMALL = "sweep --grid torus:12x10 --densities 0.1:0.7:0.3 --repeats 3 --seed 7 -n 60"
EPIDEMIC = (
    "sweep --rule Epidemic --grid box:20x20 --vary Ansteckung=0:1:0.5 --densities 90% --repeats 3 --seed 7"
)


def table(name, **dialect):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines(), **dialect))


@pytest.mark.parametrize("line", [SMALL, EPIDEMIC], ids=["life", "chance"])
def test_each_row_of_the_csv_says_how_to_repeat_its_run(vita, line):
    assert vita(f"{line} -o runs.csv").status == 0
    rows = table("runs.csv")
    assert (len(rows), {row["seed"] for row in rows}) == (9, {"7"})
    for row in rows:
        words = (
            "run --json --random {density} --seed {field_seed} --rule {rule} --grid {grid} --limit {limit}"
        )
        run = vita(words.format(**row)).json
        found = int(row["lifetime"]), int(row["population"]), row["outcome"]
        assert found == (run["generation"], run["population"], run["outcome"]["kind"])


def test_a_seed_gives_the_same_numbers_for_ever(vita):
    assert [(run["lifetime"], run["population"]) for run in vita(f"{SMALL} --json").json["runs"]] == [
        (3, 6),
        (3, 0),
        (5, 0),
        (33, 6),
        (31, 3),
        (12, 0),
        (29, 0),
        (12, 0),
        (2, 0),
    ]
    assert (
        vita(f"{EPIDEMIC} --json").json["runs"][4]["rule"]
        == "Epidemic,infection=0.5,recovery=0.1,waning=0,seed=4185279787"
    )


def test_the_means_are_those_of_the_runs(vita):
    sweep = vita(f"{SMALL} --json").json
    assert [mean["density"] for mean in sweep["means"]] == [0.1, 0.4, 0.7]
    mean, runs = sweep["means"][1], sweep["runs"][3:6]
    assert mean["final_density"] == pytest.approx(sum(run["population"] for run in runs) / 360, abs=1e-6)
    assert mean["lifetime"] == pytest.approx(sum(run["lifetime"] for run in runs) / 3, abs=1e-6)
    assert sum(mean["outcomes"].values()) == 3
    assert f"{mean['final_density']:.4f}".replace(".", ",") in vita(f"{SMALL} --lang de").out


def test_a_probability_is_varied_and_each_state_counted(vita):
    never, _, always = vita(f"{EPIDEMIC} --json -o chart.svg -o runs.csv --semicolons --lang en").json[
        "means"
    ]
    # The states are healthy, sick and immune.
    assert never["state_densities"][0] > 0.8 < always["state_densities"][2]
    assert [row["infection"] for row in table("runs.csv", delimiter=";")][::3] == ["0,0", "0,5", "1,0"]
    assert {"infection (%)", "immune", "Lifetime"} <= set(ElementTree.parse("chart.svg").getroot().itertext())


def test_a_seed_stays_text(vita):
    vita("sweep --densities 0 --repeats 1 -o chart.svg -o runs.csv --seed", "=<b>&")
    assert "=<b>&" in "".join(ElementTree.parse("chart.svg").getroot().itertext())
    assert table("runs.csv")[0]["seed"] == "'=<b>&"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--grid infinite", "finite grid"),
        ("--densities 0.1:0.9", "FROM:TO:STEP"),
        ("--densities many", "FROM:TO:STEP"),
        ("--densities 10:90:10", "between 0 and 1"),
        ("--densities 0.9:0.1:0.1", "above the last"),
        ("--densities 0:1:0", "above 0"),
        ("--densities 0:1:1e-30", "at most 1,001"),
        ("--repeats 0", "at least 1"),
        ("--repeats 1e9", "the limit is 1,000,000"),
        ("--vary growth", "no probability to vary"),
        ("--rule ForestFire --vary grwth", "Did you mean 'growth'"),
        ("--grid torus:9000x9000 --memory 1M", "memory"),
        ("-o runs.xlsx", ".csv, .svg or .json"),
    ],
)
def test_refusals(vita, words, message):
    answer = vita(f"sweep {words} --lang en")
    assert (answer.status, answer.out, message in answer.err) == (1, "", True), answer.err
