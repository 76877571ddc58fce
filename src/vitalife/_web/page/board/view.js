// The screen's camera: zooming, fitting and following.

import { effect, signal, when } from "../base/signals.js";
import * as store from "../model/store.js";
import { Camera } from "./camera.js";

/** @import {Cell, Rect} from "../model/types.js" */

const PADDING = 12;
const PATTERN_SCALE = 22;

export const camera = new Camera();
/** Counts the camera's moves, for effects to depend on. */
export const moves = signal(0);

let moveCount = 0;
/** @type {Camera | null} */
let goal = null;
/** @type {Rect | null} What was fitted, until the user moves the view. It stays fitted in a new window size. */
let fitted = null;

const moved = () => moves.set(++moveCount);

/** @param {Rect} rect */
function showing(rect) {
  const { width, height } = store.world().grid;
  if (width && height && !store.following()) return camera.copy().show(rect, PADDING);
  return camera.copy().show(rect, 0.14 * Math.min(camera.width, camera.height), PATTERN_SCALE);
}

/**
 * @param {Camera} target
 * @param {boolean} glide
 */
function head(target, glide) {
  goal = glide && !store.reducedMotion() ? target : null;
  if (!goal) camera.approach(target, 1);
  moved();
}

/** Show the whole grid, or the whole pattern on an infinite one. */
export function fit({ box = /** @type {Rect | null} */ (null), glide = true } = {}) {
  const { bbox } = store.status();
  const known = box ?? (glide && bbox ? store.rectFrom(bbox) : { x: -20n, y: -15n, width: 40n, height: 30n });
  fitted = store.gridOr(known);
  head(showing(fitted), glide);
}

/**
 * Let the user move the camera.
 * @param {(moving: Camera) => void} change
 * @param {boolean} [glide]
 */
export function steer(change, glide = false) {
  const target = (glide && goal ? goal : camera).copy();
  change(target);
  fitted = null;
  store.following.set(false);
  head(target, glide);
}

/** @param {number} factor */
export const zoom = (factor) =>
  steer((moving) => moving.zoom(factor, camera.width / 2, camera.height / 2), true);

/**
 * Bring a cell on to the screen.
 * @param {Cell} cell
 */
export function reveal(cell) {
  const [x, y] = camera.middleOf(cell);
  if (x > 0 && y > 0 && x < camera.width && y < camera.height) return;
  steer((moving) => Object.assign(moving, cell), true);
}

/**
 * @param {number} width
 * @param {number} height
 */
export function resize(width, height) {
  for (const each of [camera, goal]) if (each) Object.assign(each, { width, height });
  if (fitted) head(showing(fitted), false);
  else moved();
}

/**
 * Carry a glide on by so many milliseconds.
 * @param {number} elapsed
 */
export function glideOn(elapsed) {
  if (!goal) return;
  if (camera.approach(goal, 1 - Math.exp(-elapsed / (store.following() ? 260 : 70)))) goal = null;
  moved();
}

when(
  () => store.world().rule.neighbourhood === "hexagonal",
  (hexagonal) => {
    for (const each of [camera, goal]) if (each) each.hexagonal = hexagonal;
    resize(camera.width, camera.height);
  },
);

// Undo can change the size, too.
when(
  () => store.world().grid.text,
  () => {
    const { bbox } = store.world();
    fit({ box: bbox ? store.rectFrom(bbox) : null, glide: false });
  },
);

let followed = "";

effect(() => {
  const { bbox, edition, generation } = store.status();
  if (!store.following()) followed = "";
  // Only a new generation counts: following an edit would pull the board from under the pen.
  if (!store.following() || !bbox || edition !== store.world().edition || generation === followed) return;
  followed = generation;
  const target = showing(store.rectFrom(bbox));
  const { scale } = goal ?? camera;
  // A pattern that merely breathes leaves the zoom alone.
  if (target.scale > scale * 0.9 && target.scale < scale * 1.5) target.scale = scale;
  fitted = null;
  const outrun = target.scale < camera.scale / 3 || !store.contains(camera.visible(), target);
  head(target, !outrun);
});
