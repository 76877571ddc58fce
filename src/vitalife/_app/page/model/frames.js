// Taking in what the session shows.

import { say } from "../base/language.js";
import { scratch } from "../base/scratch.js";
import { signal } from "../base/signals.js";
import { HALF_BYTES } from "../constants.js";
import { listen } from "./connection.js";
import { frame, notice, status, world } from "./store.js";

/** @import {Cell, Frame} from "./types.js" */

/** The known points of the graph, in order: generations since the start, then each line's population. */
export const graph = signal(/** @type {number[][]} */ ([]));

/** Four bits, each in a byte of its own. */
const SPREAD = new Int32Array(16).map((_, bits) => (bits * 0x204081) & 0x01010101);
/** For a layer with two values in each byte, the two bytes that they stand for. */
const PAIRS = Object.fromEntries(
  Object.entries(HALF_BYTES).map(([layer, values]) => [
    layer,
    new Uint16Array(256).map((_, both) => values[both & 15] | (values[both >> 4] << 8)),
  ]),
);

/**
 * @param {Int32Array} cells Four in each number.
 * @param {Uint8Array} bits
 * @param {number} plane
 */
function addPlane(cells, bits, plane) {
  for (let at = 0, end = bits.length; at < end; at++) {
    cells[2 * at] |= SPREAD[bits[at] & 15] << plane;
    cells[2 * at + 1] |= SPREAD[bits[at] >> 4] << plane;
  }
}

/**
 * @param {Uint8Array[]} planes With rows of whole 64-bit words.
 * @param {number} width
 * @param {number} height
 * @param {(bytes: number) => ArrayBuffer} memory
 */
function statesIn(planes, width, height, memory) {
  const padded = 64 * Math.ceil(width / 64);
  const cells = new Uint8Array(memory(padded * height), 0, padded * height).fill(0);
  for (const [plane, bits] of planes.entries()) addPlane(new Int32Array(cells.buffer), bits, plane);
  for (let y = 1; y < height; y++) cells.copyWithin(y * width, y * padded, y * padded + width);
  return cells.subarray(0, width * height);
}

/**
 * @param {Uint8Array} bytes
 * @param {Uint16Array} pairs
 */
function doubled(bytes, pairs) {
  const values = new Uint16Array(bytes.length);
  for (let at = 0, end = bytes.length; at < end; at++) values[at] = pairs[bytes[at]];
  return new Uint8Array(values.buffer);
}

/**
 * `frames.py` describes the payload.
 * @param {any} header
 * @param {Uint8Array} payload
 * @param {(bytes: number) => ArrayBuffer} [memory] For its cells.
 * @returns {Frame}
 */
export function decodeFrame(header, payload, memory = scratch()) {
  const { width, height, level, planes, layers, halved } = header.part;
  const area = width * height;
  let used = 0;
  /** @param {number} length */
  const take = (length) => {
    used += length;
    return payload.subarray(used - length, used);
  };
  /** @param {string} layer */
  const takeLayer = (layer) =>
    layer === halved ? doubled(take(Math.ceil(area / 2)), PAIRS[layer]).subarray(0, area) : take(area);
  const bits = Array.from({ length: planes }, () => take(8 * Math.ceil(width / 64) * height));
  const cells = level ? takeLayer("shades") : statesIn(bits, width, height, memory);
  const named = Object.fromEntries(layers.map((/** @type {string} */ layer) => [layer, takeLayer(layer)]));
  const [x, y, generation] = [header.part.x, header.part.y, header.generation].map(BigInt);
  return { x, y, width, height, level, generation, cells, kinds: null, fates: null, ...named };
}

/**
 * Where a cell lies in the frame's layers; -1 if it is not there.
 * @param {Frame} part
 * @param {Cell} cell
 */
export function indexOf(part, cell) {
  const x = Number(cell.x - part.x);
  const y = Number(cell.y - part.y);
  return part.level || x < 0 || y < 0 || x >= part.width || y >= part.height ? -1 : y * part.width + x;
}

listen("world", (header) => {
  graph.set([]);
  world.set(header);
});

listen("graph", ({ points, replaces }) =>
  graph.set([...(replaces ? [] : graph()), ...points].sort(([first], [second]) => first - second)),
);

// So the cells of `store.frame` last only until the next frame.
const screenMemory = scratch();

listen("frame", (header, payload) => {
  status.set(header);
  frame.set(decodeFrame(header, payload, screenMemory));
});

listen("note", ({ texts }) => notice.set({ words: () => texts.map(say).join(" ") }));
