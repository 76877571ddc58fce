"""The unit's answers are read from its solutions, and worked out again from the boards in its links."""

import ast
import base64
import re
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest

import vitalife as vl
from tests.reference import NEIGHBOURS, picture
from tools import write_unit
from vitalife._app import unit_pages
from vitalife._lessons.challenges import CHALLENGES
from vitalife._lessons.pasts.puzzles import PUZZLES
from vitalife._lessons.predicting import Exercise
from vitalife._lessons.programs.checking import check
from vitalife._lessons.programs.program import Program
from vitalife._lessons.programs.task import task_for
from vitalife._lessons.sweeps.plan import planned
from vitalife._lessons.sweeps.processes import run_sweep
from vitalife._lessons.unit.lessons import LESSONS, TASKS
from vitalife._lessons.unit.parts import Code, OnTheBoard, Picture, Table
from vitalife._rules import LIFE, parse_rule
from vitalife._support.job import Job
from vitalife._support.text import Text

DOCS = write_unit.DOCS
WORDS = {
    "extinct": Text("dies out", "stirbt aus"),
    "still": Text("stands still", "steht still"),
    "blinking": Text("blinks", "blinkt"),
    "oscillating": Text("oscillates", "oszilliert"),
}
#: Printed sheets carry these.
RELEASED_KEYS = """computer predict edge still rows glider small-cause density for-ever pasts one-digit odd
one-row ant epidemic count index rule mistake more-rules"""


def of_kind(kind, blocks):
    return [block for block in blocks if isinstance(block, kind)]


def answers(key):
    """What is bold in the solution, which must be the same in both languages."""
    texts = of_kind(Text, TASKS[key].solution)
    en, de = (re.findall(r"\*\*(.+?)\*\*", " ".join(words)) for words in zip(*texts, strict=True))
    assert en == [word.lower().replace(",", ".").replace("indexerror", "IndexError") for word in de]
    return [ast.literal_eval(word) if word[0].isdigit() else word for word in en]


def rows(key):
    [table] = of_kind(Table, TASKS[key].solution)
    return [list(row) for row in table.rows]


def link(key, language="en"):
    return dict(parse_qsl(unit_pages.destination(key, language, Job())["fragment"][1:]))


@pytest.fixture
def board(tmp_path):
    """The world in a task's link, or its cells under other settings."""

    def opened(key, **settings):
        (tmp_path / "board.rle.gz").write_bytes(base64.urlsafe_b64decode(link(key)["world"] + "=="))
        world = vl.load(tmp_path / "board.rle.gz")
        return vl.World.from_cells(world.cells(), **settings) if settings else world

    return opened


def live(world):
    return set(map(tuple, world.cells().tolist()))


def test_the_docs_are_written_from_the_unit():
    """If not, run tools/write_unit.py."""
    files = write_unit.files()
    assert [path for path, text in files.items() if (DOCS / path).read_text("utf-8") != text] == []
    assert {f"{write_unit.PICTURES}/{file.name}" for file in (DOCS / write_unit.PICTURES).iterdir()} < set(
        files
    )


def test_printed_links_stay_and_each_lesson_fills_its_time():
    assert set(RELEASED_KEYS.split()) <= set(TASKS)
    assert len(TASKS) == sum(len(lesson.tasks) for lesson in LESSONS)
    assert [sum(minutes for minutes, _ in lesson.plan) for lesson in LESSONS] == [45] * 4


@pytest.mark.parametrize("key", [key for key, task in TASKS.items() if isinstance(task.place, OnTheBoard)])
def test_a_link_holds_the_question_and_the_board_that_the_sheet_shows(key, board):
    task = TASKS[key]
    for language in ("en", "de"):
        fields = link(key, language)
        assert (fields["id"], fields["title"]) == (f"unit-{key}", task.title.in_language(language))
        assert task.question[0].in_language(language)[-12:] in fields["question"]
    for shown in of_kind(Picture, task.question):
        if "O" in shown.board.rows:
            assert (shown.board.rows, shown.board.rule) == (task.place.board.rows, task.place.board.rule)
    world = board(key)
    assert (str(world.grid), str(world.rule)) == (task.place.board.grid, task.place.board.rule)
    assert world.population == task.place.board.rows.count("O")


def test_the_counts_drawn_by_hand(board):
    [counts], cells = of_kind(Code, TASKS["computer"].solution), live(board("computer"))
    assert [[int(count) for count in row.split()] for row in counts.source.splitlines()] == [
        [len({(x + dx, y + dy) for dx, dy in NEIGHBOURS["moore"]} & cells) for x in range(-2, 3)]
        for y in range(-2, 3)
    ]


def test_the_predictions():
    numbers, cells = (row[1:] for row in rows("predict"))
    assert link("predict") == {"learn": "predict", "exercise": numbers[0]}
    assert cells == [str(Exercise(int(number), LIFE, "box").solution.sum()) for number in numbers]


def test_the_edge(board):
    wall, torus = board("edge").outcome(), board("edge", grid="torus:5x5").outcome()
    assert (wall.kind, torus.since) == ("extinct", 0)
    assert answers("edge") == [wall.since, torus.period]


def test_the_still_lifes():
    keys = list(CHALLENGES)
    assert (link("still")["challenge"], keys[0], keys[2]) == ("still-4", "still-4", "still-6")
    for shown, cells in zip(of_kind(Picture, TASKS["still"].solution), (4, 6), strict=True):
        world = vl.World.from_cells(list(picture(*shown.board.rows.split())))
        assert (world.population, live(world.step())) == (cells, live(world))


def test_the_pasts():
    boards = [(number >> np.arange(9) & 1).reshape(3, 3) for number in range(512)]
    children = [live(vl.World.from_array(cells, grid="box:3x3").step()) for cells in boards]
    assert answers("pasts") == [len(children), sum(not child for child in children)]
    assert live(vl.World.from_array(PUZZLES[7].pattern, grid="box:3x3")) not in children
    assert PUZZLES[int(link("pasts")["puzzle"]) - 1].pattern.sum() == 1
    for shown in of_kind(Picture, TASKS["pasts"].solution):
        assert vl.World.from_cells(list(picture(*shown.board.rows.split()))).step().population == 1


def test_the_rows(board):
    [asked], expected = of_kind(Table, TASKS["rows"].question), []
    for length, *_ in asked.rows[1:]:
        world = vl.World.from_cells([(x - 4, 0) for x in range(int(length))], grid=str(board("rows").grid))
        outcome = world.outcome()
        left = [
            Text(*(f"{species.count} × {species.names.in_language(language)}" for language in ("en", "de")))
            for species in world.step(outcome.since).objects()
        ]
        expected.append([length, WORDS[outcome.kind], str(outcome.since), *(left or [("nothing", "nichts")])])
    assert rows("rows")[1:] == expected
    assert answers("rows") == [outcome.period]


def test_the_glider(board):
    flight, crashed = board("glider", grid="infinite").outcome(), board("glider").step(200)
    [wreck] = crashed.objects()
    torus = board("glider", grid=str(crashed.grid).replace("box", "torus"))
    back = next(age for age in range(1, 1000) if live(torus.step(age)) == live(torus))
    name = wreck.names.in_language("en")
    assert answers("glider") == [flight.period, *flight.shift, name, crashed.population, back]


def test_the_r_pentomino(board):
    since = board("small-cause").outcome(limit=2000).since
    final = board("small-cause").step(since)
    gliders = sum(species.count for species in final.objects() if species.apgcode == "xq4_153")
    assert answers("small-cause") == [since, final.population, gliders]
    [shown] = of_kind(Picture, TASKS["small-cause"].solution)
    x, y, width, height = shown.region
    in_view = [cell for cell in live(final) if x <= cell[0] < x + width and y <= cell[1] < y + height]
    assert (shown.shown.start, len(in_view)) == (since, final.population - 5 * gliders)


def sweep(rule, densities, vary, repeats):
    """With the grid, seed and limit that the experiment's page begins with."""
    plan = planned(parse_rule(rule), "torus:40x40", densities, vary, repeats, "1", 1000)
    return run_sweep(plan, Job(1)).rows


def test_the_densities():
    assert link("density") == {"learn": "experiment"}
    final = [100 * row.final_density for row in sweep("B3/S23", "0.3:0.9:0.3", None, 10)]
    assert answers("density") == pytest.approx(final, abs=0.0051)


def test_the_size_of_the_board(board):
    assert answers("for-ever") == [2 ** board("for-ever").to_array().size]


def test_one_digit_more():
    fields = link("one-digit")
    cells = vl.pattern(fields["start"]).cells()
    left, right = (vl.World.from_cells(cells, rule=fields[side]) for side in ("rule", "other"))
    differences = [len(live(left.step(age)) ^ live(right.step(age))) for age in range(10)]
    first = np.flatnonzero(differences)[0]
    assert right.outcome().kind == "extinct"
    assert answers("one-digit") == [first, differences[first], right.outcome().since]


def test_the_copy_rules(board):
    copies = []
    for world in (board("odd"), board("odd", rule="13/13V", grid="box:40x40")):
        later = world.step(8)
        [gliders] = vl.World.from_cells(later.cells()).objects()
        assert (gliders.apgcode, later.population) == ("xq4_153", 5 * gliders.count)
        copies.append(gliders.count)
    assert answers("odd") == copies


def test_rule_90(board):
    cells = live(board("one-row").step(31))
    assert all(
        ((x, y) in cells) == (((x - 1, y - 1) in cells) != ((x + 1, y - 1) in cells))
        for x in range(-32, 33)
        for y in range(1, 32)
    )
    assert answers("one-row") == [row for row in range(32) if sum(y == row for _, y in cells) == 2]


def test_the_ant(board):
    about, period = answers("ant")
    assert board("ant") == vl.pattern("langtons-ant")
    counts = [board("ant").step(about + age * period).population for age in range(-4, 5)]
    assert len(set(np.diff(counts[4:]))) == 1 < len(set(np.diff(counts[:4])))


def test_the_epidemic():
    fields = link("epidemic")
    vary = "{vary}={from}%:{to}%:{step}%".format(**fields)
    found = sweep(fields["rule"], f"{fields['density']}%", vary, int(fields["repeats"]))
    asked, healthy = (row[1:] for row in rows("epidemic"))
    assert asked == [f"{100 * row.setting.probability:.0f} %" for row in found]
    assert healthy == [f"{100 * row.state_densities[0]:.0f} %" for row in found]


def source(*keys):
    return "\n".join(code.source for key in keys for code in of_kind(Code, TASKS[key].solution))


def test_the_programs_pass_the_stages_that_their_links_open():
    stages = [int(link(key)["stage"]) for key in ("count", "index", "rule", "more-rules")]
    assert stages == [1, 2, 3, 4]
    for stage in (*stages, 5):
        verdict = check(Program(source("index", "rule", "more-rules")), task_for(stage=stage))
        assert verdict.to_json(lambda text: text.en)["correct"]


def test_what_python_makes_of_the_grid_and_of_the_mistake():
    [shown], [listed] = (of_kind(kind, LESSONS[3].introduction) for kind in (Picture, Code))
    [wrong], [start] = (of_kind(kind, TASKS["mistake"].question) for kind in (Code, Picture))
    names = {}
    exec("\n".join([listed.source, source("index"), wrong.source]), names)

    def as_lists(board):
        return [[int(mark == "O") for mark in row] for row in board.rows.split()]

    grid = names["grid"]
    assert grid == as_lists(shown.board)
    assert answers("count") == [grid[1][2], names["count_neighbours"](grid, 1, 2)]
    with pytest.raises(IndexError) as raised:
        grid[4][0]
    assert answers("index") == [grid[-1][0], raised.typename]
    assert ast.literal_eval(source("mistake")) == names["next_generation"](as_lists(start.board))


@pytest.mark.parametrize(
    "name",
    [
        "lesson.md",
        "lesson-solutions.md",
        "unterrichtsstunde.md",
        "unterrichtsstunde-loesungen.md",
        "quickstart.md",
        "schnellstart.md",
    ],
)
def test_the_labels_in_quotes_are_those_of_the_app(name):
    scripts = (Path(vl.__file__).parent / "_app" / "page").rglob("*.js")
    source = "".join(script.read_text(encoding="utf-8") for script in scripts)
    text = (DOCS / name).read_text(encoding="utf-8")
    labels = re.findall("„(.*?)“" if "„" in text else "“(.*?)”", text)
    assert labels
    assert [label for label in labels if f'"{label}"' not in source] == []
