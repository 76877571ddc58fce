/** @import {Frame} from "../model/types.js" */

const KEPT = 0.86;
const SIDES = /** @type {const} */ (["x", "y", "width", "height"]);

/**
 * Fade the heat, and make it 255 just where a cell is not 0. Each number holds the bytes of four cells.
 * @param {Int32Array} heat
 * @param {Int32Array} cells
 * @param {number} kept In 256ths.
 */
function renew(heat, cells, kept) {
  for (let at = 0; at < heat.length; at++) {
    const even = (Math.imul(heat[at] & 0xff00ff, kept) >> 8) & 0xff00ff;
    const odd = Math.imul((heat[at] >> 8) & 0xff00ff, kept) & ~0xff00ff;
    const occupied = ((((cells[at] & 0x7f7f7f7f) + 0x7f7f7f7f) | cells[at]) >> 7) & 0x01010101;
    heat[at] = ((even | odd) & ~0x01010101) | Math.imul(occupied, 255);
  }
}

/** The glow that cells leave behind: 255 where one lives, less with every generation. */
export class Trails {
  heat = new Uint8Array();
  /** The last frame's, filled up to whole numbers of 32 bits. */
  #cells = new Uint8Array();
  /** @type {Frame | null} */
  #last = null;

  forget() {
    this.#last = null;
  }

  copy() {
    const twin = new Trails();
    [twin.heat, twin.#cells, twin.#last] = [this.heat.slice(), this.#cells.slice(), this.#last];
    return twin;
  }

  /** @param {Frame} frame Of level 0. */
  add(frame) {
    const last = this.#last;
    if (frame === last) return;
    const continues = last && last.generation <= frame.generation;
    const inPlace = continues && SIDES.every((side) => last[side] === frame[side]);
    if (!inPlace) this.#moveTo(frame, continues ? last : null);
    this.#cells.set(frame.cells);
    const kept = continues ? KEPT ** Number(frame.generation - last.generation) : 0;
    renew(new Int32Array(this.heat.buffer), new Int32Array(this.#cells.buffer), Math.round(256 * kept));
    this.#last = frame;
  }

  /**
   * @param {Frame} frame
   * @param {Frame | null} last
   */
  #moveTo(frame, last) {
    const [before, length] = [this.heat, 4 * Math.ceil(frame.cells.length / 4)];
    [this.heat, this.#cells] = [new Uint8Array(length), new Uint8Array(length)];
    if (!last) return;
    const [dx, dy] = [Number(frame.x - last.x), Number(frame.y - last.y)];
    const [left, right] = [Math.max(0, -dx), Math.min(frame.width, last.width - dx)];
    for (let y = Math.max(0, -dy); left < right && y < Math.min(frame.height, last.height - dy); y++) {
      const from = (y + dy) * last.width + dx;
      this.heat.set(before.subarray(from + left, from + right), y * frame.width + left);
    }
  }
}
