// Drawing a frame in a look. The screen, thumbnails, PNG and GIF all use this, so they all look alike.

import { contextOf } from "../base/dom.js";
import { cellColours, glowOf, inksOf, trailColours } from "./cell-colours.js";
import { paintFates, paintFollowing } from "./fates.js";
import { meltTiles, meltTiling } from "./melt.js";
import { css, pixel } from "./palettes.js";
import { Raster } from "./raster.js";
import { eachCell, gapAt, gridCorners, polygon, traceCell } from "./shapes.js";
import { shapeTiles, shapeTiling } from "./tiles.js";
import { Trails } from "./trails.js";

/** @import {Colouring} from "./cell-colours.js" */
/** @import {Tiles} from "./tiles.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Palette} from "./palettes.js" */
/** @import {Frame, Grid, Look} from "../model/types.js" */

/**
 * @typedef {object} Scene
 * @property {Camera} camera
 * @property {Frame} frame
 * @property {Look} look
 * @property {Palette} palette
 * @property {Grid} grid
 * @property {{ink: number, sign?: string}[]} legend
 * @property {boolean} [inverted] Show the empty cells in place of the live ones.
 */

/**
 * What the look shows at this zoom.
 * @typedef {object} Layers
 * @property {Uint8Array | null} heat Of the trails.
 * @property {boolean} lines
 * @property {string | null} shape Null while cells are too small for one.
 */

// Below these sizes in pixels, a cell is too small for lines, for an outline, or to melt.
const SMALLEST_LINED = 5;
const SMALLEST_SHAPED = { squares: 9, dots: 5, cells: 5, graphic: 3 };
// Below so many of the canvas's pixels a cell, soft trails look no different.
const SMALLEST_SOFT = 6;
// Beyond so many, outlines are few enough to be drawn one by one.
const LARGEST_TILED = 48;

/**
 * Where the frame's top left corner is.
 * @param {Scene} scene
 */
function cornerOf({ camera, frame }) {
  const level = BigInt(frame.level);
  const [dx, dy] = camera.offset({ x: frame.x << level, y: frame.y << level });
  return camera.project(dx, dy);
}

/** @param {Camera} camera */
const lineOpacity = (camera) => Math.min(1, camera.scale / 8);

export class Painter {
  trails = new Trails();
  #context;
  #surround;
  #image = new ImageData(1, 1);
  /** A pixel for each cell, where cells are no squares. */
  #picture = document.createElement("canvas");
  /** @type {{name: string, palette: Palette, tiles: Tiles} | null} */
  #kept = null;

  /**
   * @param {CanvasRenderingContext2D} context Its canvas has the camera's proportions, at any resolution.
   * @param {() => string} [surround] The colour around the grid. Without it, the canvas is transparent there.
   */
  constructor(context, surround) {
    this.#context = context;
    this.#surround = surround;
  }

  clear() {
    const context = this.#context;
    const { width, height } = context.canvas;
    context.save();
    context.resetTransform();
    if (this.#surround) {
      context.fillStyle = this.#surround();
      context.fillRect(0, 0, width, height);
    } else context.clearRect(0, 0, width, height);
    context.restore();
  }

  /** @param {Scene} scene */
  paint(scene) {
    const { camera, frame, look } = scene;
    const context = this.#context;
    const ratio = context.canvas.width / camera.width;
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    if (frame.cells.length && camera.scale * 2 ** frame.level < 4096) {
      const hasTrails = look.trails && !frame.level && !scene.inverted;
      if (hasTrails) this.trails.add(frame);
      else this.trails.forget();
      const shape = camera.hasSquares || look.shape === "dots" ? look.shape : "cells";
      const sharpness = shape === "squares" ? Math.min(ratio, 1.5) : 1;
      const layers = {
        heat: hasTrails ? this.trails.heat : null,
        lines: look.lines && !frame.level && camera.scale >= SMALLEST_LINED,
        shape: !frame.level && camera.scale * sharpness >= SMALLEST_SHAPED[shape] ? shape : null,
      };
      if (camera.hasSquares) this.#paintSquareGrid(scene, layers, ratio);
      else this.#paintOtherGrid(scene, layers);
      if (!scene.inverted) for (const explain of [paintFates, paintFollowing]) explain(context, scene);
    } else this.#paintBoard(scene);
    this.#paintEdges(scene);
  }

  /** @param {Scene} scene */
  #paintBoard({ camera, grid, palette }) {
    const context = this.#context;
    this.clear();
    context.fillStyle = css(palette.board);
    context.fill(polygon(gridCorners(camera, grid)));
  }

  /**
   * @param {Scene} scene
   * @param {Layers} layers
   * @param {number} ratio
   */
  #paintSquareGrid(scene, { heat, lines, shape }, ratio) {
    const { camera, frame, palette } = scene;
    const { canvas } = this.#context;
    const cellPixels = camera.scale * 2 ** frame.level * ratio;
    const corner = cornerOf(scene).map((place) => place * ratio);
    const raster = new Raster(canvas, frame, corner, cellPixels);
    if (!raster.coversAll) this.#paintBoard(scene);
    if (!shape) raster.cells(cellColours(scene, heat));
    else if (!heat) raster.fill(pixel(palette.board, 1));
    else if (shape === "squares" || cellPixels < SMALLEST_SOFT) raster.cells(trailColours(scene, heat));
    else raster.softGlow(heat, glowOf(scene));
    if (lines) raster.lines(pixel(palette.line, lineOpacity(camera)), Math.max(1, Math.floor(ratio)));
    const tiled = shape && (shape === "graphic" || cellPixels <= LARGEST_TILED);
    if (tiled) raster.tiles(this.#tiling(scene, shape, ratio));
    raster.paint(this.#context, this.#imageOf(canvas));
    if (shape && !tiled) this.#paintShapes(scene, shape);
  }

  /**
   * @param {Scene} scene
   * @param {string} shape
   * @param {number} ratio
   */
  #tiling(scene, shape, ratio) {
    const { camera, frame, palette } = scene;
    const melted = shape === "graphic";
    // Melted tiles are many, so a zoom draws them anew only at every third of an octave.
    const scale = melted ? 2 ** (Math.round(3 * Math.log2(camera.scale)) / 3) : camera.scale;
    const name = `${shape} ${scale} ${ratio}`;
    if (this.#kept?.name !== name || this.#kept.palette !== palette || this.#kept.tiles.isFull) {
      const tiles = melted ? meltTiles(scale * ratio, palette) : shapeTiles(shape, scale, ratio, palette);
      this.#kept = { name, palette, tiles };
    }
    const [{ tiles }, inks] = [this.#kept, inksOf(scene)];
    return melted ? meltTiling(tiles, inks, frame.width) : shapeTiling(tiles, inks);
  }

  /** @param {{width: number, height: number}} size */
  #imageOf({ width, height }) {
    if (this.#image.width !== width || this.#image.height !== height)
      this.#image = new ImageData(width, height);
    return this.#image;
  }

  /**
   * Hexagons and triangles.
   * @param {Scene} scene
   * @param {Layers} layers
   */
  #paintOtherGrid(scene, { heat, lines, shape }) {
    this.#paintBoard(scene);
    if (!shape) this.#place(scene, cellColours(scene, heat), false);
    else if (heat) this.#place(scene, trailColours(scene, heat), true);
    if (lines && scene.camera.scale >= 2 * SMALLEST_LINED) this.#paintOutlines(scene);
    if (shape) this.#paintShapes(scene, shape);
  }

  /**
   * Lay a pixel over each of the frame's cells.
   * @param {Scene} scene
   * @param {Colouring} colouring
   * @param {boolean} smooth
   */
  #place(scene, colouring, smooth) {
    const { camera, frame } = scene;
    const [context, image, picture] = [this.#context, this.#imageOf(frame), this.#picture];
    const [pixels, columns] = [
      new Int32Array(image.data.buffer),
      new Int32Array(frame.width).map((_, x) => x),
    ];
    for (let first = 0; first < pixels.length; first += frame.width) {
      colouring(pixels.subarray(first, first + frame.width), first, columns);
    }
    if (picture.width !== frame.width || picture.height !== frame.height)
      Object.assign(picture, { width: frame.width, height: frame.height });
    contextOf(picture).putImageData(image, 0, 0);
    const [left, top] = cornerOf(scene);
    const size = camera.scale * 2 ** frame.level;
    context.save();
    context.transform(size, 0, -size * camera.lean, size * camera.squash, left, top);
    context.imageSmoothingEnabled = smooth;
    context.drawImage(picture, 0, 0);
    context.restore();
  }

  /** @param {Scene} scene */
  #paintOutlines({ camera, frame, palette }) {
    const context = this.#context;
    context.strokeStyle = css(palette.line, lineOpacity(camera));
    context.lineWidth = 1;
    eachCell(camera, frame, (_, x, y) => {
      context.beginPath();
      traceCell(context, camera.shapeAt(x, y), x, y, camera.scale);
      context.stroke();
    });
  }

  /**
   * @param {Scene} scene
   * @param {string} shape
   */
  #paintShapes(scene, shape) {
    const { camera, frame, look, palette } = scene;
    const context = this.#context;
    const inks = inksOf(scene);
    const styles = palette.inks.map((ink) => css(ink));
    const gap = look.shape === "graphic" ? -0.5 : gapAt(camera.scale);
    let current = 0;
    eachCell(camera, frame, (at, x, y) => {
      if (!inks[at]) return;
      if (inks[at] !== current) {
        current = inks[at];
        context.fillStyle = styles[current];
      }
      context.beginPath();
      traceCell(context, shape === "cells" ? camera.shapeAt(x, y) : shape, x, y, camera.scale - gap);
      context.fill();
    });
  }

  /**
   * Walls are solid, joined edges dashed.
   * @param {Scene} scene
   */
  #paintEdges({ camera, grid, palette }) {
    const context = this.#context;
    context.save();
    context.strokeStyle = css(palette.edge, grid.kind === "box" ? 1 : 0.55);
    context.lineWidth = grid.kind === "box" ? 2 : 1;
    context.lineJoin = "round";
    context.setLineDash(grid.kind === "box" ? [] : [4, 4]);
    context.stroke(polygon(gridCorners(camera, grid)));
    context.restore();
  }
}
