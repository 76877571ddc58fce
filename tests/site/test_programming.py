"""A pupil's program in the site: the editor, the checks, the board, and the walls around the code."""

import json

import pytest
from playwright.sync_api import expect

from tests.app.accessibility import assert_accessible
from tests.app.browser import hosting
from tests.app.test_page_experiment import downloaded, press
from tests.app.test_page_learning import DEVICES
from tests.app.test_page_tasks import DROP
from tests.lessons.pupils import IN_PLACE, LOOPS, changed
from tests.site.worker import CELLS, GLIDER, until_started

pytestmark = pytest.mark.usefixtures("built")

#: As the first release with an editor stored it.
STORED = {"version": 1, "source": "print('kept')\n", "passed": [1, 2]}

#: Prints what became of each attempt. The addresses are those of the test's own two hosts.
ATTEMPTS = """
import js

def attempt(name, work):
    try:
        work()
        print(name, "worked")
    except Exception:
        print(name, "refused")

def request(address):
    asking = js.XMLHttpRequest.new()
    asking.open("GET", address, False)
    asking.send()

print(js.origin)
for address in ADDRESSES:
    attempt("request", lambda: request(address))
attempt("database", lambda: js.indexedDB.open("vita"))
attempt("cache", lambda: js.caches.keys())
"""


def editor(app):
    return app.page.get_by_role("textbox", name="Your program")


def write(app, source):
    editor(app).click()
    app.page.keyboard.press("Control+a")
    app.page.keyboard.insert_text(source)


@pytest.mark.parametrize("device", DEVICES)
def test_a_pupil_writes_checks_mends_and_runs_a_program(visit, device):
    app = visit("#learn=program&stage=3", **DEVICES[device])
    page, verdict = app.page, app.page.locator(".program-verdict")
    expect(editor(app)).to_contain_text("def next_generation(grid):")
    write(app, changed(LOOPS, IN_PLACE))
    expect(page.locator("iframe")).to_have_count(0)
    press(app, "Check", device)
    expect(verdict.locator(".cause")).to_contain_text("changes the grid while reading it")
    expect(verdict.locator(".small-board")).to_have_count(3)
    expect(verdict.locator(".mark.wrong")).to_have_count(1)
    if device == "desktop":
        assert_accessible(app.page)

    write(app, "def next_generation(grid):")
    page.keyboard.type("\nwhile True:\npass")
    page.keyboard.press("Control+Enter")
    expect(verdict).to_contain_text("Line 2: The program does not come to an end.")
    expect(page.locator(".faulty")).to_have_text("    while True:")

    write(app, LOOPS)
    press(app, "Check", device)
    expect(verdict).to_contain_text("Right!")
    press(app, "One step", device)
    expect(page.locator(".driven .hint")).to_have_text("Generation 1")
    press(app, "Back to the starter", device)
    press(app, "Undo typing", device)
    assert downloaded(app, "Download the program") == LOOPS

    # The board follows the program, not its own rule, and one undo takes it all back.
    write(app, "def next_generation(grid):\n    return [[1] * len(row) for row in grid]")
    app.press("VITA")
    app.open(GLIDER, "B3/S23:P8,8")
    app.press("Learn")
    page.get_by_role("link", name="Program").click()
    press(app, "Drive the big board", device)
    expect(app.population).to_have_text("64")
    expect(app.generation).not_to_have_text("1")
    page.locator(".notice").get_by_role("button", name="Stop").click()
    app.press("Undo")
    assert app.cells() == CELLS
    kept = page.evaluate("JSON.parse(localStorage['vita.program'])")
    assert (kept["passed"], "[1] * len(row)" in kept["source"]) == ([3], True)


def test_what_hangs_can_be_stopped_and_a_stored_program_waits_for_a_click(visit, built):
    address = (built / "vita.html").as_uri()
    app = visit(address="about:blank")
    app.address, page = address, app.page
    page.add_init_script(f"if (self === top) localStorage['vita.program'] = {json.dumps(json.dumps(STORED))}")
    page.goto(f"{address}#learn=program")
    expect(editor(app)).to_have_text("print('kept')")
    expect(page.locator(".stages [aria-current=true]")).to_contain_text("Rule")
    until_started(app)
    expect(page.locator("iframe")).to_have_count(0)
    app.press("Check")
    expect(page.locator(".program-verdict pre")).to_have_text("kept")
    write(app, "import itertools\nmax(itertools.repeat(0))")
    app.press("Check", "Stop")
    expect(page.locator(".program-verdict")).to_contain_text("You have stopped the program.")
    expect(page.locator("iframe")).to_have_count(0)
    page.evaluate(DROP, [["life.py", "import copy, pprint, random\nprint('again')"]])
    expect(editor(app)).to_contain_text("again")
    app.press("Check")
    expect(page.locator(".program-verdict pre")).to_have_text("again")

    page.get_by_role("link", name="Overview").click()
    app.press("Reset progress", "Reset")
    expect(page.get_by_text("2 of 5")).to_have_count(0)
    kept = page.evaluate("JSON.parse(localStorage['vita.program'])")
    assert (kept["passed"], "again" in kept["source"]) == ([], True)


def test_a_program_reaches_neither_a_host_nor_the_pages_storage(visit, built):
    with hosting(built) as own, hosting(built) as other:
        app = visit("#learn=program", address=own.address)
        write(
            app, ATTEMPTS.replace("ADDRESSES", repr([f"{host.address}licences.txt" for host in (own, other)]))
        )
        app.press("Check")
        printed = "null request refused request refused database refused cache refused"
        expect(app.page.locator(".program-verdict pre")).to_have_text(printed)
        assert [path for path, _ in own.sent + other.sent if path == "licences.txt"] == []
    # The browser reports what its policy has blocked.
    app.complaints[:] = [line for line in app.complaints if "Content Security Policy" not in line]
    app.requests[:] = [url for url in app.requests if not url.endswith("licences.txt")]
