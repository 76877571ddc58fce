// A scramble as a GIF: it rests on the scramble, turns into the name, and holds that.

import { contextOf, h } from "../base/dom.js";
import { GifWriter } from "../board/gif.js";
import { css, mix, paletteFor } from "../board/palettes.js";
import { dark } from "../model/store.js";

const WIDEST = 900;
const LARGEST_CELL = 20;
const BEATS_PER_SECOND = 20;
/** How long the scramble, a generation between, and the name are shown. */
const BEATS = { first: 24, between: 8, last: 60 };
const SHADES_OF_A_CHANGE = 4;

/**
 * @param {Uint8Array[]} generations
 * @param {{width: number, height: number}} size
 */
export function nameGif(generations, { width, height }) {
  const { board, inks } = paletteFor("blue", dark());
  const side = Math.min(LARGEST_CELL, Math.floor(WIDEST / width));
  const canvas = h("canvas", { width: side * width, height: side * height });
  const context = contextOf(canvas, { willReadFrequently: true });
  const shades = Array.from({ length: SHADES_OF_A_CHANGE + 1 }, (_, at) =>
    mix(board, inks[1], at / SHADES_OF_A_CHANGE),
  );
  const gif = new GifWriter(side * width, side * height, BEATS_PER_SECOND, shades);
  /** @type {(from: Uint8Array, to: Uint8Array, shade: number, beats: number) => void} */
  function add(from, to, shade, beats) {
    context.fillStyle = css(board);
    context.fillRect(0, 0, side * width, side * height);
    for (const [at, state] of to.entries()) {
      context.fillStyle = css(shades[from[at] * (SHADES_OF_A_CHANGE - shade) + state * shade]);
      context.fillRect(side * (at % width), side * Math.floor(at / width), side - 1, side - 1);
    }
    gif.add(context.getImageData(0, 0, side * width, side * height), beats);
  }
  add(generations[0], generations[0], 0, BEATS.first);
  for (const [before, cells] of generations.slice(1).entries()) {
    for (let shade = 1; shade < SHADES_OF_A_CHANGE; shade++) add(generations[before], cells, shade, 1);
    add(cells, cells, 0, cells === generations.at(-1) ? BEATS.last : BEATS.between);
  }
  return gif.finish();
}
