"""In a real browser: from the session's frames to pixels."""

import numpy as np

from vitalife._app.frames import HALF_BYTES

# For each way of painting, how many cells were looked at, and how many have the wrong colour in their middle.
_WRONG_CELLS = """async () => {
  const { Painter } = await import("./board/painter.js");
  const { Camera } = await import("./board/camera.js");
  const { sceneOf } = await import("./board/board.js");
  const [width, height, found] = [13, 7, {}];
  const cells = new Uint8Array(width * height).map((_, at) => (at * at + (at >> 2)) % 5 < 2);
  const frame = { x: -6n, y: -3n, width, height, level: 0, generation: 0n, cells, kinds: null, fates: null };
  for (const shape of ["squares", "dots", "graphic"]) for (const scale of [1, 1.7, 4, 6.3, 11.5, 60])
    for (const ratio of [1, 2]) {
      const camera = Object.assign(new Camera(), { scale, width: 130, height: 70, fractionX: 0.3 });
      const canvas = document.createElement("canvas");
      Object.assign(canvas, { width: 130 * ratio, height: 70 * ratio });
      const context = canvas.getContext("2d", { willReadFrequently: true });
      const scene = { ...sceneOf(camera, frame, false), look: { shape, lines: true, trails: false } };
      new Painter(context).paint(scene);
      const right = [...cells].flatMap((state, at) => {
        const cell = { x: BigInt((at % width) - 6), y: BigInt(Math.floor(at / width) - 3) };
        const [x, y] = camera.middleOf(cell);
        if (x < 0 || y < 0 || x >= 130 || y >= 70) return [];
        const [left, top] = [x, y].map((place) => Math.floor(place * ratio - 0.01));
        const { data } = context.getImageData(left, top, 1, 1);
        return [String(data) === `${scene.palette.inks[state]},255`];
      });
      found[`${shape} ${scale} ${ratio}`] = [right.length, right.filter((each) => !each).length];
    }
  return found;
}"""
_HEATS = """async () => {
  const trails = new (await import("./board/trails.js")).Trails();
  const frames = [[0n, [1, 0, 0, 0, 200]], [0n, [0, 128, 0, 0, 0]], [1n, [0, 0, 0, 0, 3]]];
  return frames.map(([x, cells], age) => {
    trails.add({ x, y: 0n, width: 5, height: 1, generation: BigInt(age), cells: Uint8Array.from(cells) });
    return [...trails.heat.subarray(0, 5)];
  });
}"""
_WHOLE_AND_HALVED = """async ([view, layer]) => {
  const { ask } = await import("./model/connection.js");
  const { decodeFrame } = await import("./model/frames.js");
  const [whole, halved] = [await ask("still", view), await ask("still", { ...view, compact: true })];
  const [exact, coarse] = [whole, halved].map((reply) => decodeFrame(reply, reply.payload)[layer]);
  const pairs = new Set(Array.from(exact, (value, at) => 256 * value + coarse[at]));
  return [whole.payload.length - halved.payload.length, [...pairs].map((both) => [both >> 8, both & 255])];
}"""
_PACED = """async () => {
  const seen = [];
  const pacing = new (await import("./model/pacing.js")).Pacing(({ header }) => seen.push(header.name));
  const take = (name, is, playing) => pacing.take({ header: { name, is, playing } });
  const painting = () => new Promise(requestAnimationFrame).then(() => seen.push("painting"));
  take("1", "frame", true), take("2", "frame", true), take("graph", "graph");
  await painting();
  take("3", "frame", true), take("reply", "reply"), take("paused", "frame", false);
  return seen;
}"""

# Paintings that take 10, 90 and 1 per cent of the time, and then a pause.
_DENSITIES = """async () => {
  const density = new (await import("./board/density.js")).Density();
  const [{ now }, usual] = [performance, devicePixelRatio];
  window.devicePixelRatio = 2;
  const chosen = [[1000, 900], [2000, 1100], [3000, 2990]].map(([end, began]) => {
    performance.now = () => end;
    density.count(began);
    return density.chosen(true);
  });
  chosen.push(density.chosen(false));
  [performance.now, window.devicePixelRatio] = [now, usual];
  return chosen;
}"""
_CORNER_IS_LIKE_THE_PAGE = """() => {
  const { data } = document.querySelector(".board canvas").getContext("2d").getImageData(0, 0, 1, 1);
  return getComputedStyle(document.body).backgroundColor === `rgb(${data.slice(0, 3).join(", ")})`;
}"""


def test_around_a_grid_the_canvas_has_the_pages_colour_in_both_themes(app):
    page = app.open("o!").page
    # The board itself looks the same in both under this palette.
    page.evaluate("""async () => {
      const { look } = await import("./model/store.js");
      look.set({ ...look(), palette: "night" });
    }""")
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        page.wait_for_selector(f"html[data-theme={theme}]")
        page.wait_for_function(_CORNER_IS_LIKE_THE_PAGE)


def test_frames_reach_the_canvas_whole_and_in_order(app):
    page = app.start("Examples").page
    looked_at = page.evaluate(_WRONG_CELLS)
    assert len(looked_at) == 36
    assert {way: wrong for way, (seen, wrong) in looked_at.items() if wrong or not seen} == {}
    assert page.evaluate(_HEATS) == [[255, 0, 0, 0, 255], [218, 255, 0, 0, 218], [218, 0, 0, 186, 255]]
    assert page.evaluate(_PACED) == ["1", "graph", "2", "painting", "3", "reply", "paused"]
    assert page.evaluate(_DENSITIES) == [2, 1, 1, 2]

    page.evaluate("""async () => (await import("./model/opening.js")).replaceWorld(
      "random", { grid: "torus:1400x1400", rule: "Life", colours: 1, density: 0.2, seed: "1" })""")
    rect = [-160, -160, 321, 321]
    saved, pairs = page.evaluate(_WHOLE_AND_HALVED, [{"rect": rect, "level": 0, "kinds": True}, "kinds"])
    assert (saved, len(pairs) > 1, all(exact == coarse for exact, coarse in pairs)) == (
        321**2 // 2,
        True,
        True,
    )
    saved, pairs = page.evaluate(_WHOLE_AND_HALVED, [{"rect": rect, "level": 2}, "cells"])
    exact, coarse = np.transpose(pairs)
    assert saved == 321**2 // 2
    assert coarse.tolist() == [min(step for step in HALF_BYTES["shades"] if step >= each) for each in exact]
