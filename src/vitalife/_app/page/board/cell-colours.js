// The colour of each cell or square of a frame, before it has a shape.

import { scratch } from "../base/scratch.js";
import { FIRST_KIND } from "../constants.js";
import { mix, over, pixel } from "./palettes.js";

/** @import {Scene} from "./painter.js" */

/**
 * Fills a row of opaque pixels. Each shows the cell that lies so many `places` after the cell `first`.
 * @typedef {(row: Int32Array, first: number, places: Int32Array) => void} Colouring
 */

/**
 * @param {number} length
 * @param {(index: number) => number} entry
 */
const table = (length, entry) => new Int32Array(length).map((_, index) => entry(index));

/**
 * For each state, its index into the palette's inks.
 * @param {Scene} scene
 */
const inkOfState = ({ legend, inverted }) =>
  table(256, (state) => (inverted ? Number(!state) : state && (legend[state]?.ink ?? 0)));

const inkMemory = scratch();

/**
 * For each cell, its index into the palette's inks. The next call overwrites them.
 * @param {Scene} scene
 */
export function inksOf(scene) {
  const { cells, kinds } = scene.frame;
  const [inks, ofState] = [new Int32Array(inkMemory(4 * cells.length), 0, cells.length), inkOfState(scene)];
  if (scene.look.shape === "graphic" && !scene.inverted && kinds) {
    const ofKind = table(4 * 256, (both) => (both >> 2 === 1 ? FIRST_KIND + (both & 3) : ofState[both >> 2]));
    for (let at = 0; at < inks.length; at++) inks[at] = ofKind[4 * cells[at] + kinds[at]];
  } else for (let at = 0; at < inks.length; at++) inks[at] = ofState[cells[at]];
  return inks;
}

/**
 * How strongly a square of this density is coloured. Even the thinnest stays visible.
 * @param {number} share
 * @param {number} level
 */
function strengthOf(share, level) {
  const faintest = Math.min(0.55, 0.11 * level);
  return share && faintest + (1 - faintest) * Math.min(1, 1.7 * share) ** 0.8;
}

/**
 * The board's colour at each heat of the trails.
 * @param {Scene} scene
 */
export function glowOf({ palette }) {
  const strongest = palette.dark ? 0.62 : 0.42;
  return table(256, (heat) => pixel(mix(palette.board, palette.trail, (strongest * heat) / 255), 1));
}

// The loops stand alone, since a closure would reload its arrays in every round.

/** @typedef {[values: Uint8Array, table: Int32Array]} LookUp A value for each cell, and a pixel for each value. */

/** @type {(row: Int32Array, places: Int32Array, ...colours: LookUp) => void} */
function paintPlain(row, places, values, ofValue) {
  for (let x = 0, end = row.length; x < end; x++) row[x] = ofValue[values[places[x]]];
}

/**
 * The glow shows where a cell's pixel is 0. An opaque one is a negative number.
 * @type {(row: Int32Array, places: Int32Array, ...both: [...LookUp, ...LookUp]) => void}
 */
function paintOnGlow(row, places, cells, ofState, heat, glow) {
  for (let x = 0, end = row.length; x < end; x++) {
    const own = ofState[cells[places[x]]];
    row[x] = own | (glow[heat[places[x]]] & ~(own >> 31));
  }
}

/** @type {(row: Int32Array, places: Int32Array, board: number, ...both: [...LookUp, ...LookUp]) => void} */
function paintThinly(row, places, board, states, ofState, densities, opacities) {
  for (let x = 0, end = row.length; x < end; x++) {
    row[x] = over(board, ofState[states[places[x]]] | opacities[densities[places[x]]]);
  }
}

/** @type {(...colours: LookUp) => Colouring} */
const plain = (values, ofValue) => (row, first, places) =>
  paintPlain(row, places, values.subarray(first), ofValue);

/**
 * The board and its trails, without the cells.
 * @param {Scene} scene
 * @param {Uint8Array} heat
 * @returns {Colouring}
 */
export const trailColours = (scene, heat) => plain(heat, glowOf(scene));

/**
 * @param {Scene} scene
 * @param {Uint8Array | null} heat Of the trails, if they are shown.
 * @returns {Colouring}
 */
export function cellColours(scene, heat) {
  if (scene.frame.level) return squareColours(scene);
  const { frame, palette } = scene;
  const empty = heat ? 0 : pixel(palette.board, 1);
  const ofState = inkOfState(scene).map((ink) => (ink ? pixel(palette.inks[ink] ?? palette.text, 1) : empty));
  if (!heat) return plain(frame.cells, ofState);
  const glow = glowOf(scene);
  // With one live state, the heat tells all.
  if (scene.legend.length === 2) return plain(heat, glow.fill(ofState[1], 255));
  return (row, first, places) =>
    paintOnGlow(row, places, frame.cells.subarray(first), ofState, heat.subarray(first), glow);
}

/**
 * @param {Scene} scene
 * @returns {Colouring}
 */
function squareColours(scene) {
  const { frame, palette, inverted } = scene;
  const { cells, states, level } = frame;
  if (states && !inverted) {
    const ofState = inkOfState(scene).map((ink) => pixel(palette.inks[ink] ?? palette.text, 0));
    const opacities = table(128, (density) => pixel([0, 0, 0], strengthOf(density / 127, level)));
    const board = pixel(palette.board, 1);
    return (row, first, places) =>
      paintThinly(row, places, board, states.subarray(first), ofState, cells.subarray(first), opacities);
  }
  const ofShade = table(256, (shade) => {
    const share = inverted ? 1 - (shade & 127) / 127 : (shade & 127) / 127;
    return pixel(mix(palette.board, palette.inks[1 + (shade >> 7)], strengthOf(share, level)), 1);
  });
  return plain(cells, ofShade);
}
