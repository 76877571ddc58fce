"""Explain, the list of objects, errors and words: they tell of what is on the screen, and of nothing else."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.app.drivers import eventually
from tests.reference import NEIGHBOURS
from vitalife._app import layers
from vitalife._cells import from_points
from vitalife._engines import evolve
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._rules.parsing import parse_rule

GLIDER = "bo$2bo$3o!"
TABLET = {"viewport": {"width": 1024, "height": 700}, "has_touch": True, "is_mobile": True}
SCALE = "async () => (await import('./board/view.js')).camera.scale"


def comes_close(app):
    eventually(lambda: app.page.evaluate(SCALE) >= 28, "large cells")
    app.catch_up()


def test_explain_can_be_read_on_a_tablet_and_leaves_the_pen_in_hand(visit):
    app = visit(**TABLET).open(GLIDER)
    whole = app.at(-20, -20)
    app.press("Explain")
    comes_close(app)
    expect(app.page.locator(".telling")).to_contain_text("Choose Pan and tap")
    app.page.touchscreen.tap(*app.at(3, 0))
    assert len(app.cells()) == 6
    app.press("Pan")
    app.page.touchscreen.tap(*app.at(0, 1))
    expect(app.page.locator(".telling")).to_have_text("Birth: with 3 live neighbours, a cell is born here.")
    app.press("Explain")
    expect(app.button("Pan")).to_have_attribute("aria-pressed", "true")
    assert app.at(-20, -20) == pytest.approx(whole)


def test_explain_zooms_to_live_cells(app):
    far = 99_999_999
    app.open(f"2o$2o{far}${far}b2o${far}b2o!", "B3/S23").press("Explain")
    comes_close(app)
    # The page asks for its new view only when it next paints.
    app.catch_up()
    app.catch_up()
    assert len(app.cells()) == 4


@pytest.mark.parametrize(("birth", "survival"), [("0123478", "01234678"), ("013", "2"), ("02", "38")])
def test_explain_counts_the_cells_that_really_live_under_b0(birth, survival):
    drawn = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
    state = State(from_points(np.array(sorted(drawn))), parse_rule(f"B{birth}/S{survival}").rule)
    side = range(-9, 12)
    plane = {(x, y): ((x, y) in drawn) != ("8" in survival) for x in side for y in side}
    for generation in range(3):
        fates, following = layers.fates(evolve(state, generation), Rect(-4, -4, 11, 11)), {}
        for x, y in plane:
            if all((x + dx, y + dy) in plane for dx, dy in NEIGHBOURS["moore"]):
                count = sum(plane[x + dx, y + dy] for dx, dy in NEIGHBOURS["moore"])
                following[x, y] = str(count) in (survival if plane[x, y] else birth)
                if -4 <= min(x, y) <= max(x, y) < 7:
                    fate = int(fates[y + 4, x + 4])
                    assert (fate % 16, bool(fate & layers.ALIVE_NEXT)) == (count, following[x, y])
        assert bool(fates[0, 0] & layers.PLANE_LIVES) == plane[-6, -6]
        assert bool(fates[0, 0] & layers.PLANE_LIVES_NEXT) == following[-6, -6]
        plane = following


def test_explain_gives_the_reasons_of_other_rules(app):
    cases = [
        ("B0123478/S01234678", "o!", (0, 0), "Birth: with 8 live neighbours"),
        ("B0123478/S01234678", "o!", (1, 0), "Survival: with 7 live neighbours"),
        ("B2/S/C3", "AB!", (1, 0), "This cell is dying"),
        ("B2-a/S12", "2o!", (0, 1), "With 2 live neighbours in these places, this cell stays dead"),
        ("WireWorld", "BAC!", (2, 0), "Next to 1 head, wire becomes a head"),
    ]
    for rule, rle, cell, words in cases:
        app.open(rle, rule)
        if app.button("Explain").get_attribute("aria-pressed") == "false":
            app.press("Explain")
            comes_close(app)
        app.catch_up()
        app.page.mouse.move(*app.at(*cell))
        expect(app.page.locator(".telling")).to_contain_text(words)


def test_the_objects_of_another_generation_are_not_listed(app):
    app.open("b2o$2o$bo!", "B3/S23").generation.click()
    app.enter("Generation", "1103")
    app.press("Objects")
    expect(app.page.locator(".census .entry")).to_have_count(7)
    app.page.evaluate("""async () => {
      const [{ status }, { when }] = [await import("./model/store.js"), await import("./base/signals.js")];
      window.listed = [];
      const entries = () => document.querySelectorAll(".census .entry").length;
      const note = () => listed.push([status().generation, entries()]);
      when(status, () => setTimeout(note));
    }""")
    app.press("Stop: back to the start", "Start")
    expect(app.generation).to_have_text(re.compile(r"^[3-9]$|^\d\d$"))
    listed = app.page.evaluate("listed")
    assert {generation for generation, entries in listed if entries == 7} == {"1103"}
    expect(app.page.locator("#panel")).to_contain_text("when the run stops")


def test_an_error_goes_with_the_next_success(app):
    error = app.page.locator(".notice.error")
    app.open(GLIDER).press("World")
    for success in (lambda: app.enter("Width", "50"), lambda: app.press("One generation forward")):
        app.enter("Width", "wide")
        expect(error).to_be_visible()
        app.press("Zoom in")
        app.catch_up()
        expect(error).to_be_visible()
        success()
        expect(error).to_have_count(0)
    app.generation.click()
    app.enter("Generation", "ten")
    expect(app.page.locator("dialog[open] .problem")).to_be_visible()
    app.page.keyboard.press("Escape")
    app.generation.click()
    expect(app.page.locator("dialog[open] .problem")).to_be_hidden()


def test_a_notice_goes_with_the_change_that_it_tells_of(app):
    app.open("AB!").press("World")
    app.field("One").check()
    expect(app.page.locator(".notice")).to_contain_text("one colour")
    app.press("Undo")
    assert (len(app.cells()), app.page.locator(".notice").count()) == (2, 0)


def test_one_soup_is_one_soup(visit):
    app = visit(locale="de-DE").start("Beispiele")
    app.press("Objekte")
    app.page.get_by_text("Seltene Objekte suchen").click()
    app.field("Suppen").fill("1")
    app.enter("Startwert", "k_vita")
    expect(app.page.locator("#panel")).to_contain_text("Aus 1 Suppe zum Startwert k_vita", timeout=270_000)
