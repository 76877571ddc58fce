// The stored form of a world. `docs/app-data.md` describes it and its earlier version.

import { PALETTE_NAMES } from "../constants.js";

/** @import {Label, Look, Picture} from "./types.js" */

/**
 * @typedef {object} Drawing
 * @property {number} version
 * @property {Label} label
 * @property {string} name What its file calls it.
 * @property {boolean} edited
 * @property {boolean} empty
 * @property {Picture | null} picture
 * @property {Packed | null} packed The start of the run. Null where it is stored elsewhere, or too large.
 * @property {Look} look
 * @property {number | string} speed
 * @property {string | null} generation
 * @property {boolean} playing
 * @property {number} time When it was last in use.
 * @property {{state: number, cells: string[][]}[]} [dabs] Strokes that the session had not yet confirmed.
 */
/** @typedef {{world: string, colours: number}} Packed With further fields that only the session reads. */

export const VERSION = 2;
export const DRAWING_KEY = "vita.drawing";

/**
 * @param {any} stored
 * @returns {Look}
 */
export const lookFrom = (stored) => ({
  shape: ["dots", "graphic"].includes(stored?.shape) ? stored.shape : "squares",
  palette: Object.hasOwn(PALETTE_NAMES, stored?.palette) ? stored.palette : "blue",
  lines: Boolean(stored?.lines),
  trails: Boolean(stored?.trails),
});

/**
 * A stored drawing of any version, in the present form; null if it is none.
 * @param {any} stored
 * @returns {Drawing | null}
 */
export function drawingFrom(stored) {
  if (stored?.version === VERSION && stored.label?.id) return stored;
  if (stored?.version !== 1) return null;
  const { world, colours, key, look, speed, generation } = stored;
  return {
    version: VERSION,
    label: { id: `first-${String(world).slice(-16)}`, title: key ? ["pattern", key] : undefined },
    name: "",
    edited: true,
    empty: false,
    picture: null,
    // Without `edited` it would count as a preset, and soon make way for others.
    packed: Object.assign({ world, colours }, { edited: true }),
    look,
    speed,
    generation,
    playing: false,
    time: 0,
  };
}
