"""Long work is cancelled, memory runs out, and workers die. The drawing stays."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.app.drivers import Firefox, WebKit, eventually
from tests.app.test_main_paths import GLIDER as DRAWN
from tests.app.test_main_paths import User, shifted
from tests.site.worker import CELLS, GLIDER, count_workers, in_python

pytestmark = pytest.mark.usefixtures("built")

STROKE = {(5, 5), (6, 5), (7, 5)}
ENDLESS = """
import vitalife._formats, vitalife._app.running.player
def endless(*arguments):
    while True:
        {}
{} = endless
"""
CHECKING = "next(each for each in arguments if hasattr(each, 'check')).check()"
ENDLESS_TASKS = """
from vitalife._app.tasks import Task
def endless(task):
    while task.name == "sweep":
        task._job.check()
    step(task)
step, Task._step = Task._step, endless
"""
# Every worker dies of a packet with these words in it.
DEADLY = """(words) => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, transfer) {
    if (!message.packet || !new TextDecoder().decode(message.packet).includes(words))
      return post.call(this, message, transfer);
    this.terminate();
    setTimeout(() => this.dispatchEvent(new ErrorEvent("error")));
  };
}"""
OPEN_A_FILE = """() => {
  const { complain } = vitaModules["model/connection.js"];
  vitaModules["model/opening.js"].openFile(new Blob(["3o!"])).catch(complain);
}"""
# Reading it is one slice of seconds, and is cancelled when it has begun.
CANCEL_A_LARGE_FILE = """void (() => {
  const { send, SessionLost } = vitaModules["model/connection.js"];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, transfer) {
    if (message.packet?.length < 999 && new TextDecoder().decode(message.packet).includes('"open"'))
      setTimeout(send, 100, "stop_reading");
    post.call(this, message, transfer);
  };
  const file = new Blob(["x = 0, y = 0\\n", ("ob".repeat(4000) + "$\\n").repeat(6000), "!"]);
  vitaModules["model/opening.js"]
    .openFile(file)
    .then(() => "opened", (no) => (no instanceof SessionLost ? "restarted" : no.message || "cancelled"))
    .then((end) => (window.end = end));
})()"""


@pytest.fixture
def drawn(app):
    app.open(GLIDER).drag((5, 5), (7, 5))
    app.catch_up()
    return app


def start_reading(app):
    app.page.evaluate(OPEN_A_FILE)
    expect(app.page.locator(".notice")).to_contain_text("Opening")


def test_cancel_ends_one_long_slice_and_undo_still_works(drawn):
    workers = count_workers(drawn)
    in_python(drawn, ENDLESS.format(CHECKING, "vitalife._formats.read_bytes = vitalife._formats.write"))
    start_reading(drawn)
    drawn.press("Cancel")
    assert drawn.cells() == CELLS | STROKE

    drawn.press("Save")
    drawn.page.get_by_role("radio", name="RLE", exact=True).check()
    drawn.press("Download RLE", "Cancel", "Close")
    assert drawn.cells() == CELLS | STROKE

    in_python(
        drawn, ENDLESS.format("arguments[0]._job.check()", "vitalife._app.running.player.Player._play_on")
    )
    drawn.press("Start", "Pause", "Undo")
    assert (drawn.cells(), workers) == (CELLS, [])

    in_python(drawn, ENDLESS_TASKS)
    drawn.page.evaluate("location.hash = '#learn=experiment'")
    drawn.press("Run the experiment", "Cancel")
    assert (drawn.cells(), workers) == (CELLS, [])


def test_work_that_does_not_listen_is_ended_with_its_worker(drawn):
    in_python(drawn, ENDLESS.format("pass", "vitalife._formats.read_bytes"))
    start_reading(drawn)
    drawn.press("Cancel")
    expect(drawn.page.locator(".notice")).to_contain_text("To cancel that, VITA had to start again")
    assert drawn.cells() == CELLS | STROKE


def test_from_a_disk_long_work_runs_on_until_it_is_paused(visit, built):
    """There Chromium's worker cannot be signalled, which must not be taken for a signal."""
    app = visit(address=(built / "vita.html").as_uri()).open(GLIDER)
    slow_reading = """
import time, vitalife._formats as formats
def slowly(*arguments, read=formats.read_bytes):
    time.sleep(0.2)
    return read(*arguments)
formats.read_bytes = slowly
"""
    in_python(app, slow_reading)
    expect(app.open("3o!").population).to_have_text("3")
    in_python(
        app, ENDLESS.format("arguments[0]._job.check()", "vitalife._app.running.player.Player._play_on")
    )
    with app.page.expect_worker():
        app.press("Start", "Pause")
    expect(app.page.locator(".notice")).to_contain_text("had to start again")
    expect(app.population).to_have_text("3")


def test_too_much_memory_is_refused(drawn):
    workers = count_workers(drawn)
    drawn.press("World")
    drawn.enter("Width", "1000000")
    drawn.enter("Height", "1000000")
    expect(drawn.page.locator("main")).to_contain_text("the limit is 384 MB")
    # Work that nobody has estimated meets the cap of the heap.
    hoarding = "arguments += (__import__('numpy').empty(1 << 28, 'B'),)"
    in_python(drawn, ENDLESS.format(hoarding, "vitalife._formats.read_bytes"))
    drawn.page.evaluate(OPEN_A_FILE)
    expect(drawn.page.locator(".notice")).to_contain_text("not enough memory")
    assert workers == []


def test_a_dead_worker_is_replaced_without_the_network(drawn):
    drawn.press("One generation forward")
    cells = drawn.cells()
    drawn.page.context.set_offline(True)
    drawn.page.workers[-1].evaluate("setTimeout(() => pyodide.runPython('import os; os.abort()')), 0")
    expect(drawn.page.locator(".notice")).to_contain_text("VITA crashed and has started again")
    assert (drawn.cells(), drawn.generation.inner_text()) == (cells, "1")
    drawn.complaints.clear()


def test_a_silent_death_is_noticed_and_a_stroke_made_since_is_kept(visit):
    app = visit()
    app.page.clock.install()
    app.page.reload()
    app.open(GLIDER).catch_up()
    with app.page.workers[-1].expect_event("close"):
        app.page.workers[-1].evaluate("setTimeout(close), 0")
    app.drag((5, 5), (7, 5))
    app.page.clock.run_for(32_000)
    expect(app.page.locator(".notice")).to_contain_text("crashed")
    assert app.cells() == CELLS | STROKE


def test_a_jump_that_kills_the_worker_is_not_tried_again(drawn):
    workers = count_workers(drawn)
    drawn.page.evaluate(DEADLY, "123456789")
    drawn.page.evaluate("""async () => {
      const { status } = await import("./model/store.js");
      status.set({ ...status(), target: "123456789" });
      (await import("./model/running.js")).seek(123456789n);
    }""")
    expect(drawn.page.locator(".notice")).to_contain_text("crashed")
    assert (drawn.cells(), len(workers)) == (CELLS | STROKE, 1)


def test_a_world_that_kills_every_worker_is_closed_and_not_lost(drawn):
    workers = count_workers(drawn)
    drawn.page.evaluate(DEADLY, '"unpack"')
    drawn.page.workers[-1].evaluate("setTimeout(() => { throw new Error() }), 0")
    expect(drawn.page.locator(".notice")).to_contain_text("again and again")
    drawn.start("Low density")
    assert len(workers) == 3
    drawn.page.reload()
    drawn.press("VITA")
    drawn.page.locator(".welcome .recent button", has_text="test").click()
    expect(drawn.population).to_have_text("8")
    drawn.complaints.clear()


def test_workers_that_die_of_anything_are_not_started_for_ever(app):
    workers = count_workers(app)
    app.page.evaluate(DEADLY, '"do"')
    app.page.locator(".card").first.click()
    expect(app.page.locator(".site-status")).to_contain_text("several times in a row")
    assert len(workers) == 3


@pytest.mark.parametrize(("engine", "ends"), [(Firefox, ["cancelled"]), (WebKit, ["cancelled", "restarted"])])
def test_the_single_file_in_other_browsers_runs_and_can_be_interrupted(engine, ends, built, tmp_path):
    with ExitStack() as stack:
        browser = engine(stack, tmp_path)
        browser.new_tab((built / "vita.html").as_uri())
        user = User(browser)
        user.draw_glider()
        user.press(*["Forward"] * 4)
        user.sees(shifted(DRAWN, 1, 1))
        browser.evaluate(CANCEL_A_LARGE_FILE)
        assert eventually(lambda: browser.evaluate("window.end"), "the end of reading") in ends
        user.sees(shifted(DRAWN, 1, 1))
