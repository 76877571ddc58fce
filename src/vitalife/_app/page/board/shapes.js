// Outlines in the camera's pixels, shared by the painter and the overlays.

/** @import {Camera} from "./camera.js" */
/** @import {Frame, Grid, Rect} from "../model/types.js" */

const HEXAGON = [0, 1, 2, 3, 4, 5].map((corner) =>
  [Math.sin, Math.cos].map((wave) => wave((corner * Math.PI) / 3) / Math.sqrt(3)),
);

/** The radius of a square's corners, as a share of its side. */
export const CORNER_SHARE = 0.17;

/**
 * Between the shapes of neighbouring cells.
 * @param {number} scale
 */
export const gapAt = (scale) => Math.max(1, scale * 0.08);

/**
 * Add a cell's outline to the path.
 * @param {CanvasRenderingContext2D | Path2D} path
 * @param {string} shape
 * @param {number} x The middle.
 * @param {number} y
 * @param {number} size
 */
export function traceCell(path, shape, x, y, size) {
  if (shape === "hexagons") {
    path.moveTo(x, y + size * HEXAGON[0][1]);
    for (const [dx, dy] of HEXAGON) path.lineTo(x + size * dx, y + size * dy);
    path.lineTo(x, y + size * HEXAGON[0][1]);
  } else if (shape === "down" || shape === "up") {
    const tip = (size * Math.sqrt(3)) / (shape === "down" ? 2 : -2);
    path.moveTo(x, y + tip);
    path.lineTo(x - size, y - tip);
    path.lineTo(x + size, y - tip);
    path.closePath();
  } else if (shape === "dots") {
    path.moveTo(x + size / 2, y);
    path.arc(x, y, size / 2, 0, 2 * Math.PI);
  } else traceSquare(path, x - size / 2, y - size / 2, size, size * CORNER_SHARE);
}

/**
 * A square with round corners. Safari has `roundRect` only from version 16.
 * @param {CanvasRenderingContext2D | Path2D} path
 * @param {number} left
 * @param {number} top
 * @param {number} size
 * @param {number} radius
 */
function traceSquare(path, left, top, size, radius) {
  if (path.roundRect) return path.roundRect(left, top, size, size, radius);
  const [right, bottom] = [left + size, top + size];
  path.moveTo(left + radius, top);
  path.arcTo(right, top, right, bottom, radius);
  path.arcTo(right, bottom, left, bottom, radius);
  path.arcTo(left, bottom, left, top, radius);
  path.arcTo(left, top, right, top, radius);
  path.closePath();
}

/**
 * The corners of a rectangle of cells, clockwise from the top left, drawn in to just beyond the screen.
 * @param {Camera} camera
 * @param {number[]} sides Left, top, right and bottom, in cells from the camera's centre.
 */
function corners(camera, sides) {
  const reach = camera.unproject(camera.width + 99, camera.height + 99);
  const [left, top, right, bottom] = sides.map((side, index) =>
    Math.max(-reach[index % 2], Math.min(reach[index % 2], side)),
  );
  return [
    camera.project(left, top),
    camera.project(right, top),
    camera.project(right, bottom),
    camera.project(left, bottom),
  ];
}

/**
 * @param {Camera} camera
 * @param {Rect} rect
 */
export const rectCorners = (camera, { x, y, width, height }) =>
  corners(camera, [...camera.offset({ x, y }), ...camera.offset({ x: x + width, y: y + height })]);

/**
 * @param {Camera} camera
 * @param {Grid} grid
 */
export function gridCorners(camera, { width, height }) {
  const [left, top] = camera.offset({ x: -BigInt(width) / 2n, y: -BigInt(height) / 2n });
  const far = Number.POSITIVE_INFINITY;
  const [across, down] = [
    width ? [left, left + width] : [-far, far],
    height ? [top, top + height] : [-far, far],
  ];
  const rim = camera.hexagonal ? 0.2 : 0;
  const side = camera.triangles === null ? rim : 0.5;
  return corners(camera, [across[0] - side, down[0] - rim, across[1] + side, down[1] + rim]);
}

/** @param {number[][]} points */
export function polygon(points) {
  const path = new Path2D();
  for (const [x, y] of points) path.lineTo(x, y);
  path.closePath();
  return path;
}

/**
 * Call `visit` with the index and middle of each of the frame's cells that is on the screen.
 * @param {Camera} camera
 * @param {Frame} frame
 * @param {(at: number, x: number, y: number) => void} visit
 */
export function eachCell(camera, frame, visit) {
  const [dx, dy] = camera.offset(frame);
  const { scale } = camera;
  for (let row = 0; row < frame.height; row++) {
    const [left, y] = camera.project(dx + 0.5, dy + row + 0.5);
    if (y < -scale || y > camera.height + scale) continue;
    const end = Math.min(frame.width, (camera.width - left) / scale + 1);
    for (let column = Math.max(0, Math.floor(-left / scale)); column < end; column++) {
      visit(row * frame.width + column, left + column * scale, y);
    }
  }
}
