"""The seconds before Python runs, and the ways in which it cannot start."""

import re

import pytest
from playwright.sync_api import expect

from tests.app.drivers import eventually
from tests.app.test_page_keeping import FROZEN_LINK
from tests.site.worker import CELLS, GLIDER, until_started
from tools.site.scripts import WORKER

pytestmark = pytest.mark.usefixtures("built")

IS_BLUE = """([x, y]) => {
  const canvas = document.querySelector(".board canvas");
  const { left, top } = canvas.getBoundingClientRect();
  return String(canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data) === "37,83,212,255";
}"""
UNREADABLE_SCRIPT = """Worker = class extends Worker {
  constructor() { super(URL.createObjectURL(new Blob(["?"]))) }
}"""


class SlowVisit:
    """The largest file does not come until `finish`."""

    def __init__(self, visit, site, fragment="", **options):
        self.app, self.held = visit(address="about:blank", service_workers="block", **options), []
        self.app.address, self.status = site, self.app.page.locator(".site-status")
        self.hold()
        self.app.page.goto(site + fragment)
        self.until_loading()

    def hold(self):
        self.app.page.route("**/memory-*", lambda route: self.held.append(route))

    def until_loading(self):
        expect(self.status).to_contain_text(re.compile(r" [1-9].\d (of|von) "))

    def finish(self):
        self.held.pop().continue_()
        self.app.page.unroute("**/memory-*")
        return until_started(self.app)


def test_the_first_screen_shows_true_progress_and_keeps_a_click(visit, site, built):
    slow = SlowVisit(visit, site, locale="de-DE")
    sizes = {path.name.partition("-")[0]: path.stat().st_size for path in built.glob("parts/*.bin")}
    total = sum(sizes.values())
    shown = f"{(total - sizes['memory']) / 1e6:.1f} von {total / 1e6:.1f} MB"
    expect(slow.status).to_have_text(f"VITA lädt: {shown.replace('.', ',')}")
    card = slow.app.page.locator(".card", has_text="Dichte hoch")
    card.click()
    expect(card).to_have_attribute("aria-busy", "true")
    app = slow.finish()
    expect(app.page.locator(".caption h2")).to_have_text("Dichte hoch")
    expect(app.generation).not_to_have_text("0")


def test_strokes_and_a_step_are_kept(visit, site):
    slow = SlowVisit(visit, site)
    for name in ("High density", "Examples"):
        slow.app.page.locator(".card", has_text=name).click()
    expect(slow.app.board).to_be_visible()
    slow.app.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    slow.app.drag((-1, 0), (1, 0))
    slow.app.page.wait_for_function(IS_BLUE, arg=slow.app.at(0, 0))
    slow.app.press("One generation forward")
    assert slow.finish().cells() == {(0, -1), (0, 0), (0, 1)}
    expect(slow.app.button("Pause")).to_have_count(0)


def test_a_link_outlasts_a_reload_and_then_obeys_what_was_pressed(visit, site):
    slow = SlowVisit(visit, site, FROZEN_LINK)
    slow.app.page.reload()
    expect(slow.status).to_contain_text(re.compile(r" [1-9].\d of "))
    slow.app.press(*["One generation forward"] * 4)
    app = slow.finish()
    expect(app.generation).to_have_text("4")
    assert app.cells() == {(x + 1, y + 1) for x, y in CELLS}

    # The drawing comes back after the user has gone to the starts, and must not pull them away.
    eventually(lambda: app.page.evaluate("sessionStorage['vita.drawing']"), "the stored drawing")
    slow.hold()
    app.page.reload()
    slow.until_loading()
    app.press("VITA")
    slow.finish()
    expect(app.population).to_have_text("5")
    app.catch_up()
    assert app.page.locator(".welcome").is_visible()


def test_a_failed_download_can_be_tried_again(visit, site):
    slow = SlowVisit(visit, site)
    slow.app.page.locator(".card", has_text="Gliders").click()
    # As a network's sign-in page does it.
    slow.held.pop().fulfill(body="Please sign in")
    slow.app.page.unroute("**/memory-*")
    expect(slow.status).to_contain_text("could not be loaded completely")
    slow.app.press("Try again")
    expect(slow.app.generation).not_to_have_text("0")


@pytest.mark.parametrize(
    ("lack", "words"),
    [
        ("delete window.WebAssembly", "needs WebAssembly"),
        ("delete window.DecompressionStream", "too old"),
        ("delete window.Worker", "could not start"),
        (UNREADABLE_SCRIPT, "could not start"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told(visit, site, lack, words):
    app = visit(address="about:blank")
    app.address = site
    app.page.add_init_script(lack)
    app.page.goto(site)
    expect(app.page.locator(".site-status").get_by_role("alert")).to_contain_text(words)


def test_without_storage_the_user_is_told_and_can_work(visit, site):
    app = visit(address="about:blank")
    app.address = site
    app.page.add_init_script("""
      for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })""")
    app.page.goto(site)
    expect(app.page.locator(".notice")).to_contain_text("does not let VITA keep anything")
    assert app.open(GLIDER).cells() == CELLS


def test_a_file_that_was_cut_short_says_so(visit, built, tmp_path):
    (tmp_path / "vita.html").write_bytes((built / "vita.html").read_bytes()[:5_000_001])
    app = visit(address=(tmp_path / "vita.html").as_uri())
    expect(app.page.locator(".site-status")).to_contain_text("incomplete")


def test_no_message_speaks_of_a_server():
    assert not re.search("(?i)server|connect|verbind", (WORKER / "messages.js").read_text(encoding="utf-8"))
