"""Draw, run, select, copy, save, link and reload: in Firefox, in WebKit, and in Chromium in a classroom.

These tests know only what a user sees, so they hold for any way of serving the page.
"""

import io
import json
import socket
from contextlib import ExitStack

import pytest
from PIL import Image

import vitalife as vl
from tests.app.browser import vita_serve
from tests.app.drivers import Chromium, Firefox, WebKit, eventually

SIDE = 40
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}

# The middle of the last visible control with this name, once it can be used.
_CONTROL = """(name) => {
  const named = (each) =>
    [each.getAttribute("aria-label"), each.textContent, each.children[1]?.textContent];
  const control = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button, label")]
    .filter((each) => named(each).includes(name) && !each.disabled)
    .filter((each) => each.offsetWidth && getComputedStyle(each).visibility === "visible")
    .pop();
  if (!control || document.getAnimations().length) return null;
  const { left, top, width, height } = control.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}"""
# The board is found by its colour: it is all that differs from the page, which shows in the canvas's corner.
_BOARD = """(side) => {
  const canvas = document.querySelector(".board canvas");
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  const painted = (x, y) => data[4 * (width * y + x)] !== data[0];
  const along = (length, test) => Array.from({ length }, (_, at) => at).filter(test);
  const columns = along(width, (x) => painted(x, height >> 1));
  const rows = along(height, (y) => painted(width >> 1, y));
  const size = (columns.length - 2) / side;
  const middle = (first, index) => Math.round(first + 1 + (index + 0.5) * size);
  const live = along(side * side, (at) => {
    const pixel = 4 * (width * middle(rows[0], Math.floor(at / side)) + middle(columns[0], at % side));
    return data[pixel] < 100;
  });
  const { left, top, width: shown } = canvas.getBoundingClientRect();
  const ratio = shown / width;
  const [x, y] = [columns[0] + 1, rows[0] + 1];
  return { live, size: size * ratio, left: left + x * ratio, top: top + y * ratio };
}"""
# When a panel has opened, the canvas holds its old picture until the browser's next frame.
_FITS = """(selector) => {
  const canvas = document.querySelector(selector);
  const { width, height } = canvas.getBoundingClientRect();
  const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
  return canvas.width === across && canvas.height === down;
}"""


class User:
    """Someone at the 40x40 board, whose middle is the cell (0, 0)."""

    def __init__(self, browser):
        self.browser = browser

    def _call(self, function, argument):
        return self.browser.evaluate(f"({function})({json.dumps(argument)})")

    def press(self, *names):
        for name in names:
            self.browser.drag(eventually(lambda name=name: self._call(_CONTROL, name), name))

    def read(self, selector, part="textContent"):
        return self.browser.evaluate(f"document.querySelector({json.dumps(selector)})?.{part}") or ""

    def reads(self, selector, words, part="textContent"):
        eventually(lambda: words in self.read(selector, part), f"{words!r} in {selector}")
        return self.read(selector, part)

    def drag(self, *cells):
        eventually(lambda: self._call(_FITS, ".board canvas"), "the board in its new size")
        board = self._call(_BOARD, SIDE)
        corner = board["left"], board["top"]
        self.browser.drag(
            *(
                [
                    start + (at + SIDE / 2 + 0.5) * board["size"]
                    for start, at in zip(corner, cell, strict=True)
                ]
                for cell in cells
            )
        )

    def sees(self, cells):
        places = sorted((y + SIDE // 2) * SIDE + x + SIDE // 2 for x, y in cells)
        eventually(lambda: self.read("#population") == str(len(cells)), f"{len(cells)} cells")
        eventually(lambda: self._call(_BOARD, SIDE)["live"] == places, f"the cells {sorted(cells)}")

    def draw_glider(self):
        self.press("Examples")
        self.reads(".panel:not([hidden])", "Empty board")
        eventually(lambda: self.browser.evaluate("document.activeElement.tagName") == "CANVAS", "the board")
        eventually(lambda: self._call(_BOARD, SIDE)["size"] > 8, "the grid")
        for stroke in ([(1, 0)], [(2, 1)], [(0, 2), (2, 2)]):
            self.drag(*stroke)
        self.sees(GLIDER)

    def clipboard(self, words):
        """What arrives in a text field, where the page has no hand in pasting."""
        self.press("Open", "Pattern as text")
        self.browser.control("a")
        self.browser.control("v")
        text = self.reads("dialog[open] textarea", words, "value")
        self.press("Close")
        return text


@pytest.fixture(scope="module", params=["firefox", "webkit", "classroom"])
def place(request, site, tmp_path_factory):
    """A browser, and the address that it is to open."""
    folder = tmp_path_factory.mktemp(request.param)
    with ExitStack() as stack:
        if request.param != "classroom":
            yield {"firefox": Firefox, "webkit": WebKit}[request.param](stack, folder), site
            return
        stack.enter_context(pytest.MonkeyPatch.context()).setenv("XDG_STATE_HOME", str(folder))
        on_a_static_host = request.config.getoption("site")
        address = site if on_a_static_host else stack.enter_context(vita_serve("--host", "0.0.0.0"))
        # Browsers trust plain HTTP only under loopback's own names, so this one makes an insecure context.
        name = f"{socket.gethostname().lower()}.local"
        browser = Chromium(stack, f"--host-resolver-rules=MAP {name} 127.0.0.1")
        address = address.replace("127.0.0.1", name)
        browser.new_tab(address)
        assert browser.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
        yield browser, address


@pytest.fixture
def user(place):
    browser, address = place
    browser.new_tab(address)
    user = User(browser)
    user.draw_glider()
    return user


def shifted(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def cells_of(text):
    return set(map(tuple, vl.parse(text).cells().tolist()))


def test_draw_run_and_reload(user):
    user.press(*["Forward"] * 4)
    user.sees(shifted(GLIDER, 1, 1))
    user.browser.reload()
    user.reads("#generation", "4")
    user.sees(shifted(GLIDER, 1, 1))
    user.press("Stop")
    user.sees(GLIDER)
    user.press("Erase")
    user.drag((1, 0), (2, 1))
    user.sees({(0, 2), (1, 2), (2, 2)})
    user.press("Start")
    user.reads(".outcome", "a blinker")


def test_select_copy_cut_and_paste(user):
    user.press("Select")
    user.drag((-1, -1), (3, 3))
    user.drag((1, 1), (-9, -4))
    user.sees(moved := shifted(GLIDER, -10, -5))
    user.press("Copy")
    assert vl.parse(user.clipboard("bo$2bo$3o!")).population == 5
    user.press("Flip left to right")
    user.sees({(-18 - x, y) for x, y in moved})
    user.browser.control("x")
    user.sees(set())
    user.clipboard("bo$o$3o!")
    user.browser.control("v")
    user.reads(".board canvas", "stamp", "dataset.tool")
    user.drag((6, 6))
    user.reads("#population", "5")


def test_save_and_link(user):
    def save(label):
        user.press("Save", label)
        return user.browser.download(lambda: user.press(f"Download {label}"))

    name, text = save("RLE")
    assert (name.endswith(".rle"), cells_of(text.decode())) == (True, GLIDER)
    with Image.open(io.BytesIO(save("PNG")[1])) as picture:
        reds = picture.convert("RGB").resize((SIDE, SIDE), Image.Resampling.NEAREST).getchannel("R")
        dark = {(x, y) for x in range(SIDE) for y in range(SIDE) if reds.getpixel((x, y)) < 100}
    assert dark == shifted(GLIDER, SIDE // 2, SIDE // 2)
    user.press("Share", "Copy")
    user.reads("dialog[open]", "Copied")
    user.press("Close")
    user.browser.new_tab(user.clipboard("world="))
    user.sees(GLIDER)
