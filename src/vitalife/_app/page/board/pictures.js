// PNG and GIF. The board's own painter draws each frame that the session supplies.

import { contextOf, h } from "../base/dom.js";
import { current } from "../model/census.js";
import { ask, Refusal, send } from "../model/connection.js";
import { decodeFrame } from "../model/frames.js";
import { appearances, larger, partOnGrid } from "../model/placing.js";
import * as store from "../model/store.js";
import { amended, palette, requestFor, sceneOf, screenTrails, wouldFlash } from "./board.js";
import { GifWriter } from "./gif.js";
import { Painter } from "./painter.js";
import { css, mix } from "./palettes.js";
import { paintRotor } from "./rotor.js";
import { camera } from "./view.js";

/** @import {Colour} from "./palettes.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Rect} from "../model/types.js" */

/**
 * @typedef {object} Plan
 * @property {"all" | "screen" | "selection"} region
 * @property {number} side The most pixels either way.
 * @property {number} frames
 * @property {string} step
 * @property {number} fps
 * @property {boolean} rewound Whether it begins at the run's start.
 */

const LARGEST_CELL = 40;
const PATTERN_MARGIN = 2n;
const MOST_GIF_COLOURS = 255;
const MOST_BLENDED = 32;
const PNG_HEADER_BYTES = 33;

/**
 * The whole grid, or on an infinite one all that the frames touch.
 * @param {Plan} plan
 * @returns {Promise<Rect>}
 */
async function everything(plan) {
  const { grid } = store.world();
  const { bbox } = grid.width && grid.height ? store.status() : await ask("reach", plan);
  const { x, y, width, height } = store.rectFrom(bbox ?? ["0", "0", "1", "1"]);
  const margin = PATTERN_MARGIN + larger(width, height) / 50n;
  return store.gridOr({
    x: x - margin,
    y: y - margin,
    width: width + 2n * margin,
    height: height + 2n * margin,
  });
}

/** @param {Plan} plan */
async function regionOf(plan) {
  const selection = plan.region === "selection" && store.selection();
  if (!selection) return plan.region === "screen" ? onScreen() : everything(plan);
  // Over a seam, only the whole grid shows both of its parts.
  const parts = appearances(selection);
  return (parts.length === 1 && partOnGrid(parts[0])) || store.gridOr(selection);
}

/**
 * Cells get a whole number of pixels, so that they are all alike.
 * @param {Plan} plan
 * @param {Rect} rect
 */
function cameraFor(plan, rect) {
  const seeing = camera.copy();
  const [across, down] = seeing.extent(rect);
  const exact = Math.min(LARGEST_CELL, plan.side / Math.max(across, down));
  const scale = exact >= 1 ? Math.floor(exact) : 2 ** Math.floor(Math.log2(exact));
  [seeing.width, seeing.height] = [across, down].map((extent) => Math.max(1, Math.ceil(extent * scale)));
  return seeing.show(rect, 0, scale);
}

/** The visible cells that are on the grid, or else the grid. */
const onScreen = () => partOnGrid(camera.visible()) ?? store.gridOr(camera.visible());

/**
 * Returns a function that paints a reply of the session and gives the canvas's context.
 * @param {Camera} seeing
 * @param {boolean} moving
 */
function framePainter(seeing, moving) {
  const canvas = h("canvas", { width: seeing.width, height: seeing.height });
  const context = contextOf(canvas, { willReadFrequently: true });
  const painter = new Painter(context, () => css(palette().board));
  /** @param {any} reply */
  return (reply) => {
    const frame = amended(decodeFrame(reply, reply.payload));
    if (!moving) painter.trails = screenTrails.copy();
    const scene = sceneOf(seeing, frame, moving && wouldFlash(reply.population));
    painter.paint(scene);
    paintRotor(context, scene);
    return context;
  };
}

/**
 * The look's own colours, and the blends between them that edges, trails and shades make. A palette chosen by
 * frequency would lose a lone glider's colour.
 */
function gifColours() {
  const { board, inks, kinds, trail, line, edge, text } = palette();
  const byKind = store.byKind();
  const states = [...new Set(store.world().rule.legend.map(({ ink }) => inks[ink]))];
  const own = store.world().rule.ownColours;
  const cells = [...(own.length ? own.slice(0, MOST_BLENDED) : [inks[1], inks[2]]), ...(byKind ? kinds : [])];
  /** @type {(from: Colour, to: Colour, steps: number) => Colour[]} */
  const ramp = (from, to, steps) =>
    Array.from({ length: steps }, (_, step) => mix(from, to, (step + 1) / steps));
  const all = [
    states,
    [line, edge],
    ramp(board, text, 8),
    store.look().trails ? ramp(board, mix(board, trail, 0.62), 24) : [],
    ...cells.map((colour) => ramp(board, colour, Math.floor(64 / cells.length))),
    ...cells.map((colour) => ramp(mix(board, trail, 0.5), colour, 6)),
    ...cells.flatMap((colour, index) => cells.slice(0, index).map((other) => ramp(colour, other, 4))),
  ];
  return all.flat().slice(0, MOST_GIF_COLOURS);
}

/** @param {Plan} plan */
export async function makePng(plan) {
  const rect = await regionOf({ ...plan, frames: 1, rewound: false });
  const seeing = cameraFor(plan, rect);
  const { canvas } = framePainter(seeing, false)(await ask("still", requestFor(seeing, 0)));
  // Unlike `toBlob`, this does not wait for the browser to be idle.
  const png = Uint8Array.from(atob(canvas.toDataURL().split(",")[1]), (byte) => byte.charCodeAt(0));
  // With its cells in a chunk of their own, the picture opens again.
  const { payload: chunk } = await ask("png_chunk", { rect: store.rectTo(rect) });
  return new Blob([png.subarray(0, PNG_HEADER_BYTES), chunk, png.subarray(PNG_HEADER_BYTES)]);
}

/** @param {number} megabytes */
const tooLarge = (megabytes) => ({
  en: `The GIF grows beyond the limit of ${megabytes} MB. Choose fewer frames or fewer pixels.`,
  de: `Das GIF wächst über die Grenze von ${megabytes} MB. Wähle weniger Bilder oder weniger Pixel.`,
});

/**
 * @param {Plan} plan
 * @param {(share: number) => void} report
 * @param {AbortSignal} cancelled
 * @returns {Promise<Blob | null>}
 */
export async function makeGif(plan, report, cancelled) {
  const seeing = cameraFor(plan, await regionOf(plan));
  const paint = framePainter(seeing, true);
  const gif = new GifWriter(seeing.width, seeing.height, plan.fps, gifColours());
  const { mostBytes } = await ask("start_film", { ...plan, ...requestFor(seeing, 0), identified: current() });
  try {
    for (let done = 0; done < plan.frames && !cancelled.aborted; done++) {
      gif.add(paint(await ask("film_frame")).getImageData(0, 0, seeing.width, seeing.height));
      if (gif.size >= mostBytes) throw new Refusal(tooLarge(mostBytes / 2 ** 20));
      if (!cancelled.aborted) report((done + 1) / plan.frames);
    }
  } finally {
    send("end_film");
  }
  return cancelled.aborted ? null : gif.finish();
}
