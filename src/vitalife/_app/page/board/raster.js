// A board of squares, written pixel by pixel and handed to the canvas in one piece.
//
// Without a graphics card, the canvas takes several milliseconds for each picture that it scales or blends, and a
// microsecond for each shape. Here all layers of one row of pixels are painted while it is in the cache.

import { over } from "./palettes.js";

/** @import {Colouring} from "./cell-colours.js" */
/** @import {Tiling} from "./tiles.js" */

/** @typedef {(y: number, row: Int32Array) => void} Pass Paints one layer of a row of pixels. */

/** How a frame's columns or rows lie on the canvas. Pixels count from `start`. */
class Axis {
  /**
   * @param {number} edge Where the first cell begins.
   * @param {number} cellPixels
   * @param {number} cells
   * @param {number} room
   */
  constructor(edge, cellPixels, cells, room) {
    const [start, end] = [edge, edge + cells * cellPixels].map((place) =>
      Math.max(0, Math.min(room, Math.round(place))),
    );
    this.start = start | 0;
    this.length = (end - start) | 0;
    this.edge = edge - start;
    this.cellPixels = cellPixels;
    this.cells = cells;
  }

  /**
   * For each pixel's middle, the place that it lies in, and how many `steps` into it.
   * @param {boolean} between Whether the places begin half a cell early, and are one more.
   */
  sample(between = false, steps = 1) {
    const [places, within] = [new Int32Array(this.length), new Int32Array(this.length)];
    const last = (this.cells + Number(between)) * steps - 1;
    for (let at = 0; at < this.length; at++) {
      const exact = (at + 0.5 - this.edge) / this.cellPixels + (between ? 0.5 : 0);
      const step = Math.max(0, Math.min(last, Math.floor(exact * steps)));
      places[at] = step / steps;
      within[at] = step % steps;
    }
    return { places, within };
  }

  /**
   * The pixels on the cells' borders.
   * @param {number} thickness
   */
  borders(thickness) {
    const pixels = [];
    for (let cell = 0; cell <= this.cells; cell++) {
      const first = Math.round(this.edge + cell * this.cellPixels - thickness / 2);
      for (let at = Math.max(0, first); at < Math.min(this.length, first + thickness); at++) pixels.push(at);
    }
    return Int32Array.from(pixels);
  }
}

// The loops stand alone, since a closure would reload its arrays in every round.

/** @type {(mixed: Int32Array, heat: Uint8Array, above: number, below: number, share: number) => void} */
function mixRows(mixed, heat, above, below, share) {
  const width = mixed.length - 2;
  for (let x = 0; x < width; x++) mixed[x + 1] = heat[above + x] * (256 - share) + heat[below + x] * share;
  mixed[0] = mixed[1];
  mixed[width + 1] = mixed[width];
}

/** @type {(row: Int32Array, heat: Int32Array, places: Int32Array, shares: Int32Array, glow: Int32Array) => void} */
function stretchSoftly(row, heat, places, shares, glow) {
  for (let x = 0, end = places.length; x < end; x += 2) {
    const left = heat[places[x]];
    row[x] = row[x + 1] = glow[((left << 8) + Math.imul(heat[places[x] + 1] - left, shares[x])) >> 16];
  }
}

/** @type {(row: Int32Array, columns: Int32Array, colour: number) => void} */
function tint(row, columns, colour) {
  for (let at = 0; at < columns.length; at++) row[columns[at]] = over(row[columns[at]], colour);
}

/**
 * Lists the pixels of a row that lie in a tile, and the top of the tile's column for each. Returns their number.
 * @type {(columns: Int32Array, tops: Int32Array, starts: Int32Array, places: Int32Array, within: Int32Array) => number}
 */
function listTiled(columns, tops, starts, places, within) {
  let count = 0;
  for (let x = 0, end = places.length; x < end; x++) {
    const start = starts[places[x]];
    columns[count] = x;
    tops[count] = start + within[x];
    count += -start >>> 31;
  }
  return count;
}

/** @type {(row: Int32Array, columns: Int32Array, tops: Int32Array, count: number, pixels: Int32Array, down: number) => void} */
function layTiles(row, columns, tops, count, pixels, down) {
  for (let at = 0; at < count; at++) row[columns[at]] = over(row[columns[at]], pixels[tops[at] + down]);
}

/** The layers are added from the bottom up. The first must be opaque. */
export class Raster {
  /** @type {Pass[]} */
  #passes = [];
  #across;
  #down;

  /**
   * @param {{width: number, height: number}} canvas
   * @param {{width: number, height: number}} frame
   * @param {number[]} corner The frame's top left one. This and `cellPixels` are in the canvas's pixels.
   * @param {number} cellPixels
   */
  constructor(canvas, frame, [left, top], cellPixels) {
    this.#across = new Axis(left, cellPixels, frame.width, canvas.width);
    this.#down = new Axis(top, cellPixels, frame.height, canvas.height);
    this.coversAll = this.#across.length === canvas.width && this.#down.length === canvas.height;
  }

  /** @param {number} colour */
  fill(colour) {
    this.#passes.push((_, row) => row.fill(colour));
  }

  /** @param {Colouring} colouring */
  cells(colouring) {
    const { cells, length } = this.#across;
    const [columns, rows] = [this.#across.sample().places, this.#down.sample().places];
    const colours = new Int32Array(length);
    this.#passes.push((y, row) => {
      if (!y || rows[y] !== rows[y - 1]) colouring(colours, rows[y] * cells, columns);
      row.set(colours);
    });
  }

  /**
   * A heat for each cell's middle, which passes smoothly into its neighbours'.
   * @param {Uint8Array} heat
   * @param {Int32Array} glow The colour of each heat.
   */
  softGlow(heat, glow) {
    const [width, height] = [this.#across.cells, this.#down.cells];
    const [across, down] = [this.#across.sample(true, 256), this.#down.sample(true, 256)];
    const [mixed, pairs] = [new Int32Array(width + 2), new Int32Array(this.#across.length + 1)];
    const colours = pairs.subarray(0, -1);
    this.#passes.push((y, row) => {
      // It is so faint and smooth that 2x2 pixels can share a colour.
      if (y % 2 === 0) {
        const [above, below] = [Math.max(0, down.places[y] - 1), Math.min(height - 1, down.places[y])];
        mixRows(mixed, heat, above * width, below * width, down.within[y]);
        stretchSoftly(pairs, mixed, across.places, across.within, glow);
      }
      row.set(colours);
    });
  }

  /**
   * @param {number} colour
   * @param {number} thickness
   */
  lines(colour, thickness) {
    const [columns, rows] = [this.#across.borders(thickness), new Set(this.#down.borders(thickness))];
    const all = new Int32Array(this.#across.length).map((_, x) => x);
    this.#passes.push((y, row) => tint(row, rows.has(y) ? all : columns, colour));
  }

  /** @param {Tiling} tiling */
  tiles({ tiles: { side, pixels }, starts, between }) {
    const [across, down] = [this.#across.sample(between, side), this.#down.sample(between, side)];
    const width = this.#across.cells + Number(between);
    const [columns, tops] = [new Int32Array(this.#across.length), new Int32Array(this.#across.length)];
    let count = 0;
    this.#passes.push((y, row) => {
      const place = down.places[y];
      if (!y || place !== down.places[y - 1]) {
        count = listTiled(columns, tops, starts.subarray(place * width), across.places, across.within);
      }
      layTiles(row, columns, tops, count, pixels, down.within[y] * side);
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {ImageData} image To work in, as large as the canvas.
   */
  paint(context, image) {
    const [across, down] = [this.#across, this.#down];
    if (!across.length) return;
    const pixels = new Int32Array(image.data.buffer);
    for (let y = 0; y < down.length; y++) {
      const first = (down.start + y) * image.width + across.start;
      const row = pixels.subarray(first, first + across.length);
      for (const pass of this.#passes) pass(y, row);
    }
    context.putImageData(image, 0, 0, across.start, down.start, across.length, down.length);
  }
}
