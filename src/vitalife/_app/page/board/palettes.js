// Working with the board's colours.

import { PALETTES } from "../constants.js";

/** @typedef {import("../constants.js").Colour} Colour */
/** @typedef {import("../constants.js").Palette} Palette */

/**
 * @param {Colour} from
 * @param {Colour} to
 * @param {number} share
 */
export const mix = (from, to, share) =>
  /** @type {Colour} */ (from.map((value, index) => Math.round(value + (to[index] - value) * share)));

/**
 * @param {Colour} colour
 * @param {number} [alpha]
 */
export const css = (colour, alpha = 1) => `rgb(${colour.join(" ")} / ${alpha})`;

/**
 * A colour as a pixel of an `ImageData`.
 * @param {number[]} colour
 * @param {number} alpha
 */
export const pixel = ([red, green, blue], alpha) =>
  (Math.round(255 * alpha) << 24) | (blue << 16) | (green << 8) | red;

/**
 * A pixel laid over an opaque one. Red and blue share a multiplication.
 * @param {number} under
 * @param {number} top
 */
export function over(under, top) {
  const share = (top >>> 24) + (top >>> 31);
  const redBlue = (under & 0xff00ff) + (Math.imul((top & 0xff00ff) - (under & 0xff00ff), share) >> 8);
  const green = (under & 0xff00) + (Math.imul((top & 0xff00) - (under & 0xff00), share) >> 8);
  return (255 << 24) | (redBlue & 0xff00ff) | (green & 0xff00);
}

/**
 * @param {string} name
 * @param {boolean} dark Whether the page is dark. Only "blue" follows it.
 */
export const paletteFor = (name, dark) => (dark && PALETTES[`${name}Dark`]) || PALETTES[name];

/** @param {Colour} colour */
export const isDark = ([red, green, blue]) => 0.3 * red + 0.6 * green + 0.1 * blue < 128;

/**
 * The palette on a rule's own background, with lines and text that suit it.
 * @param {Palette} palette
 * @param {Colour} board
 * @returns {Palette}
 */
export function onBackground(palette, board) {
  const dark = isDark(board);
  const base = palette.dark === dark ? palette : paletteFor("blue", dark);
  const [line, edge] = [0.12, 0.5].map((share) => mix(board, base.text, share));
  return { ...base, board, line, edge, inks: [board, ...base.inks.slice(1)] };
}

/**
 * With the rule's own colours as further inks.
 * @param {Palette} palette
 * @param {Colour[]} ownColours
 * @param {number} emptyInk That of state 0.
 * @returns {Palette}
 */
export function withOwnColours(palette, ownColours, emptyInk) {
  const base = emptyInk ? onBackground(palette, ownColours[emptyInk - palette.inks.length]) : palette;
  return { ...base, inks: [...base.inks, ...ownColours] };
}
