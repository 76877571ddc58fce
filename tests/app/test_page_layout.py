"""In a real browser: small screens, and that nothing covers or cuts off what matters."""

import pytest
from playwright.sync_api import expect

from tests.app.drivers import eventually

GLIDER = "bo$2bo$3o!"
SCREENS = [(320, 568), (390, 664), (568, 320), (667, 331), (844, 390), (768, 1024), (1024, 700), (1280, 720)]
TOUCH = {"has_touch": True, "is_mobile": True}

_PAINTED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# What is shown but leaves the screen, is cut off, or lies over another control.
_MISPLACED = """() => {
  const controls = ":is(header, .caption, .rail, .playback) :is(button, input), .timeline";
  const shown = [...document.querySelectorAll(controls)]
    .filter((each) => each.offsetWidth)
    .map((each) => [each, each.getBoundingClientRect()]);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return shown
    .filter(([each, box]) => box.left < 0 || box.top < 0
      || box.right > innerWidth + 1 || box.bottom > innerHeight + 1
      || (each.matches(".labelled") && each.scrollWidth > each.clientWidth + 2)
      || shown.some(([other, its]) => !each.contains(other) && !other.contains(each) && meet(box, its)))
    .map(([each]) => each.getAttribute("aria-label") || each.textContent || each.className);
}"""
_CUT_DESCRIPTIONS = """async () => {
  const { library, caption } = await import("./model/store.js");
  const [line, board] = [".caption .about", ".board"].map((name) => document.querySelector(name));
  const entries = [...library().patterns, ...library().gallery];
  return [entries.length, entries.filter(({ name, about }) => {
    caption.set({ name: name.de, about: about.de });
    const { bottom } = line.getBoundingClientRect();
    return line.textContent !== about.de || line.scrollHeight > line.clientHeight + 1
      || bottom > board.getBoundingClientRect().top;
  }).map(({ key }) => key)];
}"""
# Whether the user sees the board at these cells, and not a message or a button.
_SEEN = """async (cells) => {
  const { camera } = await import("./board/view.js");
  const canvas = document.querySelector(".board canvas");
  const { left, top } = canvas.getBoundingClientRect();
  return cells.every(([x, y]) => {
    const [across, down] = camera.middleOf({ x: BigInt(x), y: BigInt(y) });
    return document.elementFromPoint(left + across, top + down) === canvas;
  });
}"""


def resize(app, width, height):
    app.page.set_viewport_size({"width": width, "height": height})
    app.page.evaluate(_PAINTED)


def seen(app, cells):
    app.page.evaluate(_PAINTED)
    return app.page.evaluate(_SEEN, list(map(list, cells)))


def jump(app, goal):
    app.generation.click()
    app.enter("Generation", goal)
    app.catch_up()


def test_every_control_has_its_place_and_the_board_its_room(visit):
    app = visit(locale="de-DE", **TOUCH).start("Farben zwei")
    app.press("Stopp: zurück zum Anfang")
    named = ["Öffnen", "Speichern", "Teilen", "Hilfe", "Stopp", "Zurück", "Vor", "Muster", "Welt", "Objekte"]
    tools = ["Markieren", "Radieren", "Auswählen", "Ansicht", "Rückgängig", "Leeren", "Erklären"]
    labels = """() => [...document.querySelectorAll("button span")]
      .filter((each) => each.getBoundingClientRect().width > 12).map((each) => each.textContent)"""
    for with_panel in (False, True):
        for screen in SCREENS:
            resize(app, *screen)
            assert app.page.evaluate(_MISPLACED) == [], (screen, with_panel)
            assert app.board.bounding_box()["height"] >= 140, (screen, with_panel)
            assert set(named if with_panel else named + tools) <= set(app.page.evaluate(labels)), screen
        app.press("Welt")
    english = visit(viewport={"width": 375, "height": 664}, **TOUCH).start("Two colours")
    assert english.page.locator(".pen span").last.evaluate("name => name.scrollWidth <= name.clientWidth")
    assert english.page.evaluate(_MISPLACED) == []


def test_descriptions_are_whole(visit):
    app = visit(locale="de-DE", **TOUCH).start("Gleiter")
    app.press("Pause", "Galerie")
    for screen in SCREENS[:4]:
        resize(app, *screen)
        total, cut = app.page.evaluate(_CUT_DESCRIPTIONS)
        assert (total > 100, cut) == (True, []), screen


def test_the_playback_buttons_stay_put_at_any_generation(app):
    app.open("2o$2o!", "B3/S23").press("World")
    screens = [(320, 568), (667, 331), (1024, 700), (1280, 720)]

    def places():
        return [resize(app, *screen) or app.page.locator(".play").bounding_box() for screen in screens]

    at_first = places()
    for goal in ("1e12", "2^70", "1e300"):
        jump(app, goal)
        assert places() == at_first, goal
        assert app.page.evaluate(_MISPLACED) == []
    expect(app.generation).to_have_text("≈ 1 × 10^300")


def test_messages_leave_the_block_at_the_wall_in_sight(app):
    app.open(GLIDER).flat_out()
    app.press("Start")
    expect(app.outcome).to_contain_text("a block")
    expect(app.page.get_by_text("A wall has affected")).to_be_visible()
    block = app.cells()
    for screen in [(1200, 720), *SCREENS[:4]]:
        resize(app, *screen)
        assert seen(app, block), screen


def test_the_board_stands_still_when_drawing_ends_a_message(app):
    app.open("19$18b2o$18b2o!", "B3/S23:P44,44").press("Start")
    expect(app.outcome).to_contain_text("a block")
    app.catch_up()
    before = app.at(0, 0), app.at(9, 9)
    app.drag((0, 0), (2, 0))
    expect(app.outcome).to_be_hidden()
    app.page.mouse.move(0, 0)
    app.catch_up()
    assert (app.at(0, 0), app.at(9, 9)) == before


@pytest.mark.parametrize("screen", [(390, 664), (1200, 720)])
def test_nothing_covers_a_selection_or_the_zoom_buttons(app, screen):
    app.open(GLIDER)
    resize(app, *screen)
    app.press("Select")
    app.drag((-20, -20), (19, 19))
    app.press("Copy")
    expect(app.page.locator(".notice")).to_be_visible()
    assert seen(app, [(x, y) for x in (-20, 0, 19) for y in (-20, -18, 18, 19)])
    for name in ("Zoom in", "Zoom out", "Fit", "Follow", "Rotate", "Done"):
        app.button(name).click(trial=True, timeout=5000)


def test_highlighted_objects_come_into_view(app):
    app.open("b2o$2o$bo!", "B3/S23")
    jump(app, "1103")
    app.press("Objects")
    entry = app.page.locator(".census .entry").filter(has_text="xq4_153")
    expect(entry).to_be_visible()
    gliders = app.page.evaluate("""async () => [...(await import("./model/census.js")).places()]
      .find(([sort]) => sort.apgcode === "xq4_153")[1].map(({ x, y }) => [Number(x), Number(y)])""")
    before = app.at(0, 0)
    assert (len(gliders), seen(app, gliders)) == (30, False)
    entry.hover()
    eventually(lambda: seen(app, gliders), "the gliders")
    app.page.mouse.move(0, 0)
    assert app.at(0, 0) == pytest.approx(before)
    entry.click()
    app.page.mouse.move(0, 0)
    assert seen(app, gliders)
    entry.click()
    assert (seen(app, gliders[:5]), len(app.cells())) == (True, 5)


def test_the_page_needs_nothing_that_safari_15_4_lacks(visit, pytestconfig):
    app = visit()
    newer = """CanvasRenderingContext2D.prototype.roundRect CanvasRenderingContext2D.prototype.reset
      Path2D.prototype.roundRect Array.prototype.toSorted Array.prototype.toReversed Array.prototype.with
      Array.fromAsync Object.groupBy Map.groupBy Promise.withResolvers Set.prototype.union AbortSignal.any
      AbortSignal.timeout HTMLFormElement.prototype.requestSubmit window.OffscreenCanvas
      window.CompressionStream window.DecompressionStream window.requestIdleCallback"""
    if pytestconfig.getoption("site"):  # Pyodide needs Safari 16.4, which has this.
        newer = newer.replace("window.DecompressionStream", "")
    app.page.add_init_script("".join(f"delete {name};" for name in newer.split()))
    app.page.reload()
    app.open("o!").catch_up()
    pixel = """([x, y]) => {
      const canvas = document.querySelector(".board canvas");
      const { left, top } = canvas.getBoundingClientRect();
      return [...canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data];
    }"""
    assert app.page.evaluate(pixel, app.at(0, 0)) == [37, 83, 212, 255]
    app.press("Patterns", "Gallery", "World", "Rule", "Look", "Objects", "Explain", "Start", "Share")
    expect(app.field("Link")).to_be_visible()


def test_recent_worlds_show_without_scrolling_and_without_moving_the_cards(app):
    app.open(GLIDER).drag((5, 5), (7, 5))
    app.catch_up()
    first_place = """new MutationObserver(() => {
      const card = document.querySelector(".card:last-child");
      if (card?.offsetWidth) window.firstTop ??= card.getBoundingClientRect().top;
    }).observe(document, { childList: true, subtree: true })"""
    eventually(lambda: app.page.evaluate("localStorage['vita.hasRecent']"), "the stored drawing")
    page = app.page.context.new_page()
    page.set_viewport_size({"width": 1200, "height": 760})
    page.add_init_script(first_place)
    page.goto(app.address)
    expect(page.locator(".welcome .recent button").first).to_be_in_viewport(ratio=0.9)
    assert page.locator(".card").last.bounding_box()["y"] == pytest.approx(page.evaluate("firstTop"), abs=1)
