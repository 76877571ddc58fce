"""The app on loopback: a large view in a real browser, and a class that shares one server.

The class runs for a minute per round: five by default. A row's seconds are per frame or generation.
"""

import asyncio
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from itertools import product
from math import inf
from typing import Any

import psutil
from playwright.sync_api import Page, sync_playwright
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.harness import Row, Sample, Setup
from vitalife._app.packets import pack, unpack

PUPILS, PUPIL_SPEED = 30, 20
_MB = 1 << 20
# The limits of `vita serve --host 0.0.0.0`, but listening on loopback only.
_CLASSROOM = """
from vitalife._app.limits import Limits
from vitalife._server.server import Server
server = Server("127.0.0.1", 0, limits=Limits.classroom())
print(f"http://127.0.0.1:{server.port}/", flush=True)
server.run()
"""
_FILL_THE_WINDOW = """async () => {
  const { camera } = await import("./board/view.js");
  const field = { grid: "torus:4096x4096", rule: "Life", colours: 1, density: 0.3, seed: "1" };
  await (await import("./model/opening.js")).replaceWorld("random", field);
  document.querySelector(".board").style.cssText = "position: fixed; inset: 0; margin: 0; z-index: 9";
  while (camera.width !== 1920 || camera.height !== 1080) await new Promise(requestAnimationFrame);
}"""
# Each zoom gets the young soup, which has the most cells to paint.
_COUNT_FRAMES = """async ([look, scale, seconds]) => {
  const { Painter } = await import("./board/painter.js");
  const { camera, steer, fit } = await import("./board/view.js");
  const store = await import("./model/store.js");
  const { play, stop } = await import("./model/running.js");
  stop();
  while (store.generation() || store.busy()) await new Promise(requestAnimationFrame);
  store.look.set({ ...store.CLASSROOM_LOOK, ...look });
  if (scale) steer((moving) => Object.assign(moving, { scale }));
  else fit({ glide: false });
  store.speed.set(60);
  play();
  while (store.generation() < 20n) await new Promise(requestAnimationFrame);
  const { paint } = Painter.prototype;
  const painted = new Set([store.frame().generation]);
  Painter.prototype.paint = function (scene) {
    paint.call(this, scene);
    if (scene.camera === camera) painted.add(scene.frame.generation);
  };
  const start = performance.now();
  await new Promise((done) => setTimeout(done, 1000 * seconds));
  Painter.prototype.paint = paint;
  return (1000 * (painted.size - 1)) / (performance.now() - start);
}"""
#: Pixels a cell, with those on either side of each change in the way of painting. 0 fits the whole torus.
ZOOMS = (0.01, 0.1, 0, 0.35, 0.49, 0.5, 0.7, 0.99, 1, 1.4, 2, 2.9, 3, 4, 5, 6, 8, 9, 12, 20, 45, 96)
LOOKS = {
    "squares": {},
    "dots": {"shape": "dots", "lines": False},
    "Graphic with trails": {"shape": "graphic", "lines": False, "trails": True},
}
#: The screen's pixels for each of the page's.
_SCREENS = {"": 1, ", on a screen of double density": 2}


def run(setup: Setup) -> Iterator[Row]:
    for (screen, density), look in product(_SCREENS.items(), LOOKS):
        if setup.wants(name := f"1920x1080 view of a 4096² torus, slowest zoom, {look}{screen}"):
            with large_view(density) as page:
                rates = {zoom: frames_per_second(page, look, zoom, 0.4 * setup.rounds) for zoom in ZOOMS}
            slowest = min(rates.values())
            each = ", ".join(f"{zoom or 'whole torus'}: {rate:.0f}" for zoom, rate in rates.items())
            note = f"new generations painted a second, by pixels a cell: {each}"
            yield Row(name, {"vita": Sample(1 / slowest if slowest else inf)}, note)
    if setup.wants(name := f"class of {PUPILS} on 80x60 worlds, beside a huge jump"):
        with _server("-c", _CLASSROOM) as (address, process):
            yield asyncio.run(_class(name, address, process, 60 * setup.rounds))


@contextmanager
def _server(*words: str) -> Iterator[tuple[str, psutil.Process]]:
    with subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        try:
            yield process.stdout.readline().split()[-1], psutil.Process(process.pid)
        finally:
            process.terminate()


@contextmanager
def large_view(density: int) -> Iterator[Page]:
    serve = ("-m", "vitalife", "serve", "--no-browser", "--port", "0")
    with _server(*serve) as (address, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1920, "height": 1080}, device_scale_factor=density)
        page.goto(address)
        page.wait_for_selector(".card:enabled")
        page.evaluate(_FILL_THE_WINDOW)
        # The first run waits for the compiler.
        frames_per_second(page, "squares", 0, 1)
        yield page


def frames_per_second(page: Page, look: str, zoom: float, seconds: float) -> float:
    return float(page.evaluate(_COUNT_FRAMES, [LOOKS[look], zoom, seconds]))


class _Client:
    """Takes every frame as the page would, without painting it."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self.generation = self.frames = 0
        self.jumping = False

    async def send(self, command: str, payload: bytes = b"", **fields: Any) -> None:
        await self._socket.send(pack({"do": command, "id": 1, **fields}, payload))

    async def watch(self) -> None:
        async for packet in self._socket:
            assert isinstance(packet, bytes)
            header, _ = unpack(packet)
            if header["is"] == "refusal" and header["text"]:
                raise SystemExit(header["text"]["en"])
            if header["is"] != "frame":
                continue
            self.generation, self.frames = int(header["generation"]), self.frames + 1
            self.jumping = header["target"] is not None
            await self.send("shown", frames=1)
            if header["ending"] and not header["playing"] and not self.jumping:
                await self.send("play", speed=PUPIL_SPEED)


async def _class(name: str, address: str, server: psutil.Process, seconds: int) -> Row:
    async with AsyncExitStack() as stack:
        clients = []
        for _ in range(PUPILS + 1):
            line = connect(
                f"ws{address[4:]}socket", origin=Origin(address.rstrip("/")), proxy=None, max_size=None
            )
            clients.append(_Client(await stack.enter_async_context(line)))
        watching = asyncio.gather(*(client.watch() for client in clients))
        *pupils, jumper = clients
        await jumper.send("random", grid="torus:8192x8192", rule="B34/S34", colours=1, density=0.3, seed="1")
        await jumper.send("view", rect=[-512, -512, 1024, 1024], level=3)
        await jumper.send("seek", generation=10**12)
        for seed, pupil in enumerate(pupils):
            await pupil.send(
                "random", grid="torus:80x60", rule="Life", colours=1, density=0.3, seed=str(seed)
            )
            await pupil.send("view", rect=[-40, -30, 80, 60], level=0)
            await pupil.send("play", speed=PUPIL_SPEED)
        await asyncio.wait([watching], timeout=5)
        before, started = [(pupil.generation, pupil.frames) for pupil in pupils], time.perf_counter()
        resident = []
        for _ in range(10):
            if (await asyncio.wait([watching], timeout=seconds / 10))[0]:
                raise SystemExit(f"The server left: {watching.result()}")
            resident.append(server.memory_info().rss)
        elapsed = time.perf_counter() - started
        watching.cancel()
        await asyncio.gather(watching, return_exceptions=True)
        pairs = list(zip(pupils, before, strict=True))
        slowest = min(pupil.generation - generation for pupil, (generation, _) in pairs) / elapsed
        fewest = min(pupil.frames - frames for pupil, (_, frames) in pairs) / elapsed
        if not jumper.jumping:
            raise SystemExit("The jump was over too soon to be a load.")
    sizes = " ".join(str(size // _MB) for size in resident)
    note = (
        f"slowest pupil: {slowest:.1f} generations and {fewest:.1f} frames a second; the jump got to "
        f"generation {jumper.generation:,}; the server's MB after each tenth of {seconds} s: {sizes}"
    )
    return Row(name, {"vita": Sample(1 / slowest, memory=max(resident))}, note)
