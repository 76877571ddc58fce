// Rotor and stator in colours of their own, over the cells: on the screen and in saved pictures.

import { indexOf } from "../model/frames.js";
import { coloured, profile } from "../model/profile.js";
import { css } from "./palettes.js";
import { eachCell, gapAt, traceCell } from "./shapes.js";

/** @import {Scene} from "./painter.js" */

// How strongly a cell of the rotor is tinted while it is empty.
const TINT = 0.22;
const SMALLEST_WITH_GAPS = 5;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 */
export function paintRotor(context, { camera, frame, look, palette }) {
  const parts = coloured();
  // The explain view has colours of its own.
  if (!parts || frame.fates || frame.generation < BigInt(profile()?.since ?? 0)) return;
  const gap = camera.scale < SMALLEST_WITH_GAPS || look.shape === "graphic" ? 0 : gapAt(camera.scale);
  const size = Math.max(camera.scale - gap, 1);
  const [left, top] = [BigInt(parts.x), BigInt(parts.y)];
  /**
   * @param {number} x
   * @param {number} y
   */
  function fillCell(x, y) {
    context.beginPath();
    traceCell(context, look.shape === "dots" ? "dots" : camera.shapeAt(x, y), x, y, size);
    context.fill();
  }
  /**
   * @param {number[]} offsets
   * @param {number} ink
   */
  function paint(offsets, ink) {
    const styles = [css(palette.inks[ink], TINT), css(palette.inks[ink])];
    for (let at = 0; at < offsets.length; at += 2) {
      const cell = { x: left + BigInt(offsets[at]), y: top + BigInt(offsets[at + 1]) };
      const [x, y] = camera.middleOf(cell);
      if (x < -size || y < -size || x > camera.width + size || y > camera.height + size) continue;
      context.fillStyle = styles[frame.cells[indexOf(frame, cell)] ? 1 : 0];
      fillCell(x, y);
    }
  }
  // A gun's spaceships would otherwise look like its stator.
  if (parts.emits && !frame.level) {
    context.fillStyle = css(palette.inks[2]);
    eachCell(camera, frame, (at, x, y) => frame.cells[at] && fillCell(x, y));
  }
  paint(parts.stator, 1);
  paint(parts.rotor, 2);
}
