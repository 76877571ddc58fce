// The canvas: it asks the session for the part in view and paints whenever something has changed.

import { contextOf, h } from "../base/dom.js";
import { t } from "../base/language.js";
import { computed, effect, when } from "../base/signals.js";
import { KIND_NAMES } from "../constants.js";
import { current, places, pointedSort } from "../model/census.js";
import { connected, listen, send } from "../model/connection.js";
import { indexOf } from "../model/frames.js";
import { coloured } from "../model/profile.js";
import { lead, marquee } from "../model/selection.js";
import * as store from "../model/store.js";
import { Density } from "./density.js";
import { SMALLEST_EXPLAINED } from "./fates.js";
import { attachKeys } from "./keys.js";
import { paintOverlays } from "./overlays.js";
import { Painter } from "./painter.js";
import { paletteFor, withOwnColours } from "./palettes.js";
import { attachPointer } from "./pointer.js";
import { paintReason, reason } from "./reason.js";
import { paintRotor } from "./rotor.js";
import { Trails } from "./trails.js";
import { camera, glideOn, moves, resize } from "./view.js";

/** @import {Camera} from "./camera.js" */
/** @import {Frame} from "../model/types.js" */

// Pixels fetched around the screen, so that a pan shows cells before the session answers.
const MARGIN = 48;
// A browser takes in only some tens of megabytes a second, and a square is half a byte.
const MOST_MOVING_SQUARES = 600_000;

export const screenTrails = new Trails();
const ownColours = computed(() => {
  const { ownColours, legend } = store.world().rule;
  return JSON.stringify([ownColours, legend[0]?.ink ?? 0]);
});
export const palette = computed(() => {
  const [colours, emptyInk] = JSON.parse(ownColours());
  return withOwnColours(paletteFor(store.look().palette, store.dark()), colours, emptyInk);
});

/**
 * Under B0 a finite world can swap light and dark in every generation. Showing the rarer state keeps it calm.
 * @param {string} population
 */
export function wouldFlash(population) {
  const { rule, grid } = store.world();
  return (
    rule.flashes && !store.allowFlashing() && 2 * Number(population) > (grid.width * grid.height || Infinity)
  );
}

/**
 * What to ask the session for.
 * @param {Camera} seeing
 * @param {number} margin
 */
export function requestFor(seeing, margin, mostSquares = Infinity) {
  const kinds = store.byKind() && seeing.scale >= 3;
  const fates = store.explaining() && seeing.scale >= SMALLEST_EXPLAINED;
  return { ...seeing.request(margin, mostSquares), kinds, fates };
}

/**
 * @param {Camera} seeing
 * @param {Frame} frame
 * @param {boolean} inverted
 */
export function sceneOf(seeing, frame, inverted) {
  const { grid, rule } = store.world();
  return {
    camera: seeing,
    frame,
    look: store.look(),
    palette: palette(),
    grid,
    legend: rule.legend,
    inverted,
  };
}

/**
 * The frame with what the page knows better: fresh strokes, and the kinds of identified objects.
 * @param {Frame} frame
 */
export function amended(frame) {
  const dabs = store.unconfirmed();
  const result = dabs.length ? { ...frame, cells: frame.cells.slice(), fates: null, following: null } : frame;
  for (const { state, cells } of dabs) for (const cell of cells) result.cells[indexOf(frame, cell)] = state;
  if (frame.kinds && current() && frame.generation === store.generation()) {
    for (const [{ kind }, cells] of places()) {
      if (kind < KIND_NAMES.length) for (const cell of cells) frame.kinds[indexOf(frame, cell)] = kind;
    }
  }
  return result;
}

const editableCanvas = () =>
  h("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": t(
      "Board. The arrow keys move the cursor, Enter uses the tool, Space plays and pauses.",
      "Spielfeld. Die Pfeiltasten bewegen den Cursor, Enter benutzt das Werkzeug, die Leertaste startet und pausiert.",
    ),
    "data-tool": () => (store.held() ? "stamp" : store.tool()),
  });

/** One that is not `editable` leaves pointer, wheel and keys to the page around it. */
export function board({ editable = true } = {}) {
  const canvas = editable
    ? editableCanvas()
    : h("canvas", { role: "img", "aria-label": t("Board", "Spielfeld") });
  // Without a graphics card, a browser takes twice as long to show a canvas that may be transparent.
  const context = contextOf(canvas, { alpha: false });
  const painter = new Painter(context, () => getComputedStyle(canvas).getPropertyValue("--page"));
  painter.trails = screenTrails;
  const density = new Density();
  let [measured, scheduled, lastPainted, unanswered, lastRequest] = [false, false, 0, 0, ""];

  function paint() {
    const compact = store.status().playing;
    const request = { ...requestFor(camera, MARGIN, compact ? MOST_MOVING_SQUARES : Infinity), compact };
    // A view of no size would bring a frame so coarse that one square covers the canvas.
    if (measured && connected() && JSON.stringify(request) !== lastRequest) {
      lastRequest = JSON.stringify(request);
      send("view", request);
    }
    // The session sends a frame only when the page has room for it, so none is ever stale.
    if (unanswered) send("shown", { frames: unanswered });
    unanswered = 0;
    const frame = store.frame();
    if (!frame) return painter.clear();
    const { population, playing, target } = store.status();
    if (measured) sizeCanvas(density.chosen(playing));
    const began = performance.now();
    const scene = sceneOf(camera, amended(frame), (playing || target !== null) && wouldFlash(population));
    painter.paint(scene);
    paintRotor(context, scene);
    paintReason(context, scene);
    paintOverlays(context, scene);
    density.count(began);
  }

  /** @param {number} ratio */
  function sizeCanvas(ratio) {
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * ratio) || 1);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  function repaint() {
    if (scheduled) return;
    scheduled = true;
    requestAnimationFrame((now) => {
      scheduled = false;
      glideOn(now - lastPainted > 200 ? 16 : now - lastPainted);
      lastPainted = now;
      paint();
    });
  }

  function measure() {
    const { width, height } = canvas.getBoundingClientRect();
    if (!width || !height) return;
    measured = true;
    resize(width, height);
    paint();
  }

  listen("frame", () => unanswered++);
  listen("hello", () => {
    [unanswered, lastRequest] = [0, ""];
  });
  const { frame, look, explaining, selection, held, pointed, highlighted, allowFlashing } = store;
  const shown = [frame, look, explaining, selection, held, pointed, highlighted, allowFlashing, palette];
  effect(() => {
    for (const read of [...shown, moves, connected, store.unconfirmed, lead, marquee, current, pointedSort])
      read();
    coloured();
    reason();
    repaint();
  });
  when(
    () => store.status().edition,
    () => painter.trails.forget(),
  );
  new ResizeObserver(measure).observe(canvas);
  // A move to another screen changes the pixel density, but not the size.
  addEventListener("resize", measure);
  if (editable) for (const attach of [attachPointer, attachKeys]) attach(canvas);
  return canvas;
}
