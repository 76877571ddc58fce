// The explain view: each cell's count of live neighbours, and what will become of it.

import { number, tr } from "../base/language.js";
import { ALIVE_NEXT, OTHER_STATE, PLANE_LIVES, PLANE_LIVES_NEXT } from "../constants.js";
import { css, isDark } from "./palettes.js";
import { eachCell, traceCell } from "./shapes.js";

/** @import {Scene} from "./painter.js" */
/** @import {Rule} from "../model/types.js" */

export const SMALLEST_EXPLAINED = 6;
export const SMALLEST_NUMBERED = 11;

/**
 * A cell about to be born gets a ring, and one about to die turns pale. Where B0 fills the endless plane,
 * the picture shows what differs from it, and such marks would mislead: there are only the numbers.
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 */
export function paintFates(context, { camera, frame, palette }) {
  const { cells, fates } = frame;
  const { scale } = camera;
  if (!fates || scale < SMALLEST_EXPLAINED) return;
  context.font = `600 ${Math.round(scale * 0.56)}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineWidth = Math.max(1.25, scale * 0.08);
  context.strokeStyle = css(palette.inks[2]);
  // The count far from the pattern goes without saying.
  const usual =
    fates[0] & PLANE_LIVES ? fates.reduce((most, fate) => Math.max(most, fate % ALIVE_NEXT), 0) : 0;
  eachCell(camera, frame, (at, x, y) => {
    const alive = cells[at] > 0 && !(fates[at] & OTHER_STATE);
    const next = fates[at] & (PLANE_LIVES | PLANE_LIVES_NEXT) ? alive : Boolean(fates[at] & ALIVE_NEXT);
    const count = fates[at] % ALIVE_NEXT;
    if (alive !== next) {
      context.beginPath();
      traceCell(context, next ? "dots" : camera.shapeAt(x, y), x, y, scale * 0.8);
      context.fillStyle = next ? css(palette.inks[2], 0.16) : css(palette.board, 0.8);
      context.fill();
      if (next) context.stroke();
    }
    if (scale < SMALLEST_NUMBERED || (count === usual && !alive)) return;
    context.fillStyle = alive && next ? css(palette.board) : css(palette.text, alive || next ? 1 : 0.62);
    context.fillText(String(count), x, y + scale * 0.04);
  });
}

/**
 * Under other rules, a cell that is about to change gets a dot in its next colour. Large cells also show
 * their count, or the sign that tells their state from others of the same colour.
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 */
export function paintFollowing(context, { camera, frame, palette, legend }) {
  const { cells, following, counts } = frame;
  const { scale } = camera;
  if (!following || scale < SMALLEST_EXPLAINED) return;
  const colours = legend.map(({ ink }) => palette.inks[ink] ?? palette.text);
  const font = `600 ${Math.round(scale * 0.4)}px system-ui, sans-serif`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle", lineWidth: 1 });
  eachCell(camera, frame, (at, x, y) => {
    const label = scale >= 2 * SMALLEST_NUMBERED && (counts?.[at] || legend[cells[at]]?.sign);
    const colour = colours[following[at]] ?? palette.board;
    if (following[at] !== cells[at]) {
      context.beginPath();
      traceCell(context, "dots", x, y, scale * (label ? 0.74 : 0.5));
      context.fillStyle = css(colour);
      context.strokeStyle = css(palette.board, 0.9);
      context.fill();
      context.stroke();
    }
    if (!label) return;
    context.fillStyle = following[at] ? (isDark(colour) ? "#fff" : "#000") : css(palette.text, 0.7);
    context.fillText(String(label), x, y + scale * 0.03);
  });
}

/**
 * Which part of a Life-like rule applies to a cell.
 * @param {Rule} rule
 * @param {number} state
 * @param {number} fate
 */
export function explanation(rule, state, fate) {
  const count = fate % ALIVE_NEXT;
  const next = fate & ALIVE_NEXT;
  const alive = Boolean(state) !== Boolean(fate & PLANE_LIVES);
  const [whereEn, whereDe] = rule.birth || !count ? ["", ""] : [" in these places", " an diesen Plätzen"];
  const en = `${number(count)} live ${count === 1 ? "neighbour" : "neighbours"}${whereEn}`;
  const de = `${count === 1 ? "einem" : number(count)} lebenden Nachbarn${whereDe}`;
  if (fate & OTHER_STATE) {
    return tr(
      "This cell is dying, and does not count as a live neighbour.",
      "Diese Zelle stirbt gerade und zählt nicht als lebender Nachbar.",
    );
  }
  if (!alive) {
    return next
      ? tr(`Birth: with ${en}, a cell is born here.`, `Geburt: Mit ${de} wird hier eine Zelle geboren.`)
      : tr(`With ${en}, this cell stays dead.`, `Mit ${de} bleibt diese Zelle tot.`);
  }
  if (next)
    return tr(`Survival: with ${en}, this cell lives on.`, `Überleben: Mit ${de} lebt diese Zelle weiter.`);
  if (rule.survival?.length && count < Math.min(...rule.survival)) {
    return tr(`Loneliness: with ${en}, this cell dies.`, `Einsamkeit: Mit ${de} stirbt diese Zelle.`);
  }
  if (rule.survival?.length && count > Math.max(...rule.survival)) {
    return tr(`Overcrowding: with ${en}, this cell dies.`, `Überbevölkerung: Mit ${de} stirbt diese Zelle.`);
  }
  return tr(`With ${en}, this cell dies under this rule.`, `Mit ${de} stirbt die Zelle nach dieser Regel.`);
}
