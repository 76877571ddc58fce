// Drawing the population graph. A line joins only points that lie close; what is not known stays blank.

import { contextOf } from "../base/dom.js";
import { language } from "../base/language.js";
import { css } from "../board/palettes.js";

/** @import {Palette} from "../board/palettes.js" */

// Points further apart than this share of the width are not joined.
const WIDEST_GAP = 1 / 30;
// The areas below more lines would hide each other.
const MOST_FILLED = 3;
const LABEL_HEIGHT = 12;
const TOP_MARGIN = 4;

/** @param {number} value */
function short(value) {
  const notation = value >= 1e7 ? "scientific" : "standard";
  const text = new Intl.NumberFormat(language(), { notation, maximumFractionDigits: 1 }).format(value);
  return text.replace("E", "e");
}

/**
 * The stretches of the run that are known well enough for a line.
 * @param {number[][]} points
 * @param {number} widestGap In generations.
 */
function stretchesOf(points, widestGap) {
  /** @type {number[][][]} */
  const stretches = [];
  points.forEach((point, at) => {
    if (!at || point[0] - points[at - 1][0] > widestGap) stretches.push([]);
    stretches.at(-1)?.push(point);
  });
  return stretches;
}

/**
 * Generations along the bottom, and the highest population at the top left.
 * @param {CanvasRenderingContext2D} context
 * @param {{width: number, baseline: number, first: number, last: number, peak: number}} axes
 * @param {Palette} palette
 */
function drawAxes(context, { width, baseline, first, last, peak }, { text, board }) {
  context.fillStyle = css(text, 0.4);
  context.fillRect(0, baseline, width, 1);
  context.fillRect(0, TOP_MARGIN, 1, baseline - TOP_MARGIN + 4);
  context.fillRect(0, TOP_MARGIN, 5, 1);
  context.fillRect(width - 1, baseline, 1, 4);
  context.font = "10px system-ui, sans-serif";
  const [from, to, top] = [first, last, peak].map(short);
  // A random field's line begins at the peak, and would strike the number through.
  context.fillStyle = css(board, 0.85);
  if (peak) context.fillRect(5, 0, context.measureText(top).width + 4, LABEL_HEIGHT);
  context.fillStyle = css(text, 0.8);
  if (peak) context.fillText(top, 7, TOP_MARGIN + 6);
  if (context.measureText(from + to).width + 20 < width)
    context.fillText(from, 7, baseline + LABEL_HEIGHT - 1);
  context.textAlign = "right";
  context.fillText(to, width - 7, baseline + LABEL_HEIGHT - 1);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number[][]} points Generations since `start`, then one population for each line.
 * @param {bigint} start
 * @param {bigint} span The generations that the width stands for.
 * @param {Palette} palette
 * @param {number[]} [inks] One for each line.
 */
export function drawGraph(canvas, points, start, span, palette, inks = [1]) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const context = contextOf(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(context, { lineWidth: 1.5, lineJoin: "round", lineCap: "round" });
  const baseline = height - LABEL_HEIGHT - 1;
  const peak = Math.max(0, ...points.map(([, ...counts]) => Math.max(...counts)));
  const [across, up] = [width / Number(span), (baseline - TOP_MARGIN) / (peak || 1)];
  for (const stretch of stretchesOf(points, Number(span) * WIDEST_GAP)) {
    const [left, right] = [stretch[0][0] * across, stretch[stretch.length - 1][0] * across];
    for (let colour = 1; colour < stretch[0].length; colour++) {
      const [line, ink] = [new Path2D(), palette.inks[inks[colour - 1]] ?? palette.text];
      // So that a lone point shows as a dot.
      line.moveTo(left - 0.1, baseline - stretch[0][colour] * up);
      for (const point of stretch) line.lineTo(point[0] * across, baseline - point[colour] * up);
      context.strokeStyle = css(ink);
      context.stroke(line);
      line.lineTo(right, baseline);
      line.lineTo(left, baseline);
      context.fillStyle = css(ink, inks.length > MOST_FILLED ? 0 : 0.13);
      context.fill(line);
    }
  }
  drawAxes(context, { width, baseline, first: Number(start), last: Number(start + span), peak }, palette);
}
