// The Graphic look, in which touching cells melt into rounded shapes.
//
// Each live cell has a weight that falls to zero at its neighbours' middles, and a shape is where the sum is high.
// So the square between the middles of four cells depends on those four alone, and is drawn once as a tile.

import { scratch } from "../base/scratch.js";
import { pixel } from "./palettes.js";
import { Tiles } from "./tiles.js";

/** @import {Palette} from "./palettes.js" */
/** @import {Tiling} from "./tiles.js" */

// High enough for a lone cell to fit its square, low enough for diagonal neighbours to join.
const OUTLINE_WEIGHT = 0.655;
// A palette's own, and one for each of 256 states.
const INKS = 300;
const startMemory = scratch();

/**
 * For each corner of a tile and each pixel: the field, and its slope along x and y.
 * @param {number} side
 */
function fieldsFor(side) {
  return [0, 1, 2, 3].map((corner) => {
    const field = new Float32Array(3 * side * side);
    for (let at = 0; at < side * side; at++) {
      const x = ((at % side) + 0.5) / side - (corner & 1);
      const y = (Math.floor(at / side) + 0.5) / side - (corner >> 1);
      const root = Math.sqrt(Math.max(0, 1 - x * x - y * y));
      field[3 * at] = root * root * root;
      field[3 * at + 1] = -3 * x * root;
      field[3 * at + 2] = -3 * y * root;
    }
    return field;
  });
}

/**
 * A tile's key has the inks of its four corners, as digits to the base `INKS`.
 * @param {number} cellPixels
 * @param {Palette} palette
 */
export function meltTiles(cellPixels, palette) {
  /** @type {Float32Array[]} */
  let fields;
  return new Tiles(cellPixels, (key, tile, side) => {
    fields ??= fieldsFor(side);
    const corners = fields
      .map((field, corner) => ({ field, ink: Math.floor(key / INKS ** corner) % INKS }))
      .filter(({ ink }) => ink);
    for (let at = 0; at < tile.length; at++) {
      let [height, slopeX, slopeY, weight, red, green, blue] = [0, 0, 0, 1e-12, 0, 0, 0];
      for (const { field, ink } of corners) {
        const own = field[3 * at];
        const colour = palette.inks[ink];
        height += own;
        slopeX += field[3 * at + 1];
        slopeY += field[3 * at + 2];
        weight += own * own;
        red += own * own * colour[0];
        green += own * own * colour[1];
        blue += own * own * colour[2];
      }
      const slope = Math.sqrt(slopeX * slopeX + slopeY * slopeY) + 1e-6;
      const cover = Math.min(1, ((height - OUTLINE_WEIGHT) * cellPixels) / slope + 0.5);
      if (cover > 0) tile[at] = pixel([red / weight + 0.5, green / weight + 0.5, blue / weight + 0.5], cover);
    }
  });
}

/**
 * @param {Tiles} tiles
 * @param {Int32Array} inks
 * @param {number} width
 * @returns {Tiling}
 */
export function meltTiling(tiles, inks, width) {
  const height = inks.length / width;
  const places = (width + 1) * (height + 1);
  const starts = new Int32Array(startMemory(4 * places), 0, places);
  const [above, below] = [new Int32Array(width + 2), new Int32Array(width + 2)];
  for (let y = 0; y <= height; y++) {
    above.set(below);
    below.fill(0).set(inks.subarray(y * width, (y + 1) * width), 1);
    for (let x = 0; x <= width; x++) {
      const key = above[x] + INKS * (above[x + 1] + INKS * (below[x] + INKS * below[x + 1]));
      starts[y * (width + 1) + x] = tiles.startOf(key);
    }
  }
  return { tiles, starts, between: true };
}
