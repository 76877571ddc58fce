// Small pictures of a cell's shape. Each is drawn once, finer than the screen, and `raster.js` samples it.

import { pixel } from "./palettes.js";
import { CORNER_SHARE, gapAt } from "./shapes.js";

/** @import {Palette} from "./palettes.js" */

/**
 * What covers a frame.
 * @typedef {object} Tiling
 * @property {Tiles} tiles
 * @property {Int32Array} starts For each place, row by row, where its tile starts. 0 is an empty tile.
 * @property {boolean} between Whether the places lie between the cells' middles, with one more each way.
 */

const MOST_KEPT_PIXELS = 3_500_000;
const RECENT_BITS = 11;

export class Tiles {
  /** @type {Map<number, number>} */
  #starts = new Map();
  /** The last key for each hash, and its start. This is several times as fast as the map. */
  #recentKeys = new Float64Array(2 ** RECENT_BITS);
  #recentStarts = new Int32Array(2 ** RECENT_BITS);
  #draw;

  /**
   * @param {number} cellPixels
   * @param {(key: number, tile: Int32Array, side: number) => void} draw
   */
  constructor(cellPixels, draw) {
    this.side = Math.min(256, Math.max(32, Math.ceil(2 * cellPixels)));
    this.pixels = new Int32Array(4 * this.side ** 2);
    this.#draw = draw;
  }

  get isFull() {
    return this.#starts.size * this.side ** 2 > MOST_KEPT_PIXELS;
  }

  /** @param {number} key */
  startOf(key) {
    const slot = Math.imul(key, 0x9e3779b1) >>> (32 - RECENT_BITS);
    if (this.#recentKeys[slot] !== key) {
      this.#recentKeys[slot] = key;
      this.#recentStarts[slot] = key && (this.#starts.get(key) ?? this.#add(key));
    }
    return this.#recentStarts[slot];
  }

  /** @param {number} key */
  #add(key) {
    const area = this.side ** 2;
    const start = (this.#starts.size + 1) * area;
    if (start === this.pixels.length) {
      const before = this.pixels;
      this.pixels = new Int32Array(2 * start);
      this.pixels.set(before);
    }
    this.#draw(key, this.pixels.subarray(start, start + area), this.side);
    this.#starts.set(key, start);
    return start;
  }
}

/**
 * A square or a dot for each ink, as `traceCell` outlines it.
 * @param {string} shape
 * @param {number} scale
 * @param {number} ratio The canvas's pixels for each of the camera's.
 * @param {Palette} palette
 */
export function shapeTiles(shape, scale, ratio, palette) {
  const [cell, size] = [scale * ratio, (scale - gapAt(scale)) * ratio];
  const radius = shape === "dots" ? size / 2 : size * CORNER_SHARE;
  return new Tiles(cell, (ink, tile, side) => {
    /** @param {number} step */
    const beyondCentres = (step) => Math.abs((step + 0.5) / side - 0.5) * cell - (size / 2 - radius);
    for (let at = 0; at < tile.length; at++) {
      const [x, y] = [beyondCentres(at % side), beyondCentres(Math.floor(at / side))];
      const distance = x > 0 && y > 0 ? Math.sqrt(x * x + y * y) : Math.max(x, y);
      const cover = Math.min(1, radius + 0.5 - distance);
      if (cover > 0) tile[at] = pixel(palette.inks[ink] ?? palette.text, cover);
    }
  });
}

/**
 * @param {Tiles} tiles
 * @param {Int32Array} inks They become the starts.
 * @returns {Tiling}
 */
export function shapeTiling(tiles, inks) {
  for (let at = 0; at < inks.length; at++) inks[at] = tiles.startOf(inks[at]);
  return { tiles, starts: inks, between: false };
}
