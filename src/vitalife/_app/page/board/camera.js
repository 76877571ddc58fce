// From cells to pixels and back. The centre is a BigInt plus a fraction, so it is exact anywhere on the plane.

/** @import {Cell, Rect} from "../model/types.js" */

const LARGEST_SCALE = 96;
const SMALLEST_SCALE = 1e-300;

/** @param {number} value */
const floor = (value) => BigInt(Math.floor(value));

export class Camera {
  x = 0n;
  y = 0n;
  fractionX = 0;
  fractionY = 0;
  /** Pixels per cell. */
  scale = 16;
  width = 1;
  height = 1;
  /** Hexagonal worlds lean by half a cell per row, and their rows lie closer. */
  hexagonal = false;
  /**
   * Triangles are two columns wide, and their rows lie further apart. Those whose x + y has this parity point down.
   * @type {number | null}
   */
  triangles = null;

  get lean() {
    return this.hexagonal ? 0.5 : 0;
  }

  get squash() {
    if (this.triangles !== null) return Math.sqrt(3);
    return this.hexagonal ? Math.sqrt(3) / 2 : 1;
  }

  /** Zoomed out, one square of side 2 ** level takes one or two pixels. */
  get level() {
    return Math.max(0, Math.ceil(-Math.log2(this.scale) - 1e-9));
  }

  get hasSquares() {
    return !this.hexagonal && this.triangles === null;
  }

  /**
   * The shape of the cell whose middle is at this pixel.
   * @param {number} left
   * @param {number} top
   */
  shapeAt(left, top) {
    if (this.triangles === null) return this.hexagonal ? "hexagons" : "squares";
    const [dx, dy] = this.unproject(left, top);
    const steps = Math.floor(dx + this.fractionX) + Math.floor(dy + this.fractionY);
    return (Number((this.x + this.y) & 1n) + steps + this.triangles) & 1 ? "up" : "down";
  }

  copy() {
    return Object.assign(new Camera(), this);
  }

  /**
   * How far a cell's top left corner is from the centre, in cells.
   * @param {Cell} cell
   */
  offset({ x, y }) {
    return [Number(x - this.x) - this.fractionX, Number(y - this.y) - this.fractionY];
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  project(dx, dy) {
    return [
      this.width / 2 + this.scale * (dx - this.lean * dy),
      this.height / 2 + this.scale * this.squash * dy,
    ];
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  unproject(left, top) {
    const dy = (top - this.height / 2) / (this.scale * this.squash);
    return [(left - this.width / 2) / this.scale + this.lean * dy, dy];
  }

  /** @param {Cell} cell */
  middleOf(cell) {
    const [dx, dy] = this.offset(cell);
    return this.project(dx + 0.5, dy + 0.5);
  }

  /**
   * @param {number} left
   * @param {number} top
   * @returns {Cell}
   */
  cellAt(left, top) {
    const [dx, dy] = this.unproject(left, top);
    const cell = { x: this.x + floor(dx + this.fractionX), y: this.y + floor(dy + this.fractionY) };
    if (this.hasSquares || this.level) return cell;
    const near = [0n, -1n, 1n].flatMap((y) => [0n, -1n, 1n].map((x) => ({ x: cell.x + x, y: cell.y + y })));
    // A triangle's centre lies a sixth of its height from its middle, towards its base.
    const lift = { down: 1, up: -1, hexagons: 0, squares: 0 };
    const distances = near
      .map((each) => this.middleOf(each))
      .map(([x, y]) =>
        Math.hypot(x - left, y - top - (lift[this.shapeAt(x, y)] * this.scale * this.squash) / 6),
      );
    return near[distances.indexOf(Math.min(...distances))];
  }

  /**
   * @param {number} dx In cells.
   * @param {number} dy
   */
  move(dx, dy) {
    const [x, y] = [this.fractionX + dx, this.fractionY + dy];
    this.x += floor(x);
    this.y += floor(y);
    this.fractionX = x - Math.floor(x);
    this.fractionY = y - Math.floor(y);
  }

  /**
   * Drag the picture by so many pixels.
   * @param {number} right
   * @param {number} down
   */
  drag(right, down) {
    const [dx, dy] = this.unproject(this.width / 2 - right, this.height / 2 - down);
    this.move(dx, dy);
  }

  /**
   * Zoom so that the given pixel stays in place.
   * @param {number} factor
   * @param {number} left
   * @param {number} top
   */
  zoom(factor, left, top) {
    const [dx, dy] = this.unproject(left, top);
    const scale = Math.min(LARGEST_SCALE, Math.max(SMALLEST_SCALE, this.scale * factor));
    const share = 1 - this.scale / scale;
    this.scale = scale;
    this.move(dx * share, dy * share);
  }

  /**
   * How many pixels `rect` takes at a scale of 1.
   * @param {Rect} rect
   */
  extent({ width, height }) {
    const overhang = this.triangles === null ? this.lean * Number(height) : 1;
    return [Number(width) + overhang, this.squash * Number(height) + this.lean / 2];
  }

  /**
   * Show `rect` in the middle, as large as fits.
   * @param {Rect} rect
   * @param {number} padding In pixels.
   * @param {number} [largest]
   */
  show(rect, padding, largest = LARGEST_SCALE) {
    const [across, down] = this.extent(rect);
    const room = [this.width, this.height].map((side) => Math.max(1, side - 2 * padding));
    this.scale = Math.max(SMALLEST_SCALE, Math.min(largest, room[0] / across, room[1] / down));
    this.x = rect.x + rect.width / 2n;
    this.y = rect.y + rect.height / 2n;
    this.fractionX = Number(rect.width % 2n) / 2;
    this.fractionY = Number(rect.height % 2n) / 2;
    return this;
  }

  /**
   * Like `show`, in the part of the screen that is so wide and high from the top left.
   * @param {number[]} room
   * @param {Parameters<Camera["show"]>} shown
   */
  showWithin([width, height], ...shown) {
    const screen = { width: this.width, height: this.height };
    Object.assign(this, { width, height }).show(...shown);
    Object.assign(this, screen).drag((width - screen.width) / 2, (height - screen.height) / 2);
    return this;
  }

  /**
   * The pixels that `rect` reaches to.
   * @param {Rect} rect
   */
  bounds({ x, y, width, height }) {
    const [[x1, y1], [x2, y2]] = [this.offset({ x, y }), this.offset({ x: x + width, y: y + height })];
    const [[left, bottom], [right, top]] = [this.project(x1, y2), this.project(x2, y1)];
    return { left, top, right, bottom };
  }

  /**
   * Go a share of the way to `goal`. Returns whether it is reached.
   * @param {Camera} goal
   * @param {number} share
   */
  approach(goal, share) {
    const [x, y] = this.offset(goal);
    const [dx, dy] = [x + goal.fractionX, y + goal.fractionY];
    const ratio = goal.scale / this.scale;
    const pixels = Math.hypot(dx, dy) * Math.max(this.scale, goal.scale);
    if (share >= 1 || pixels > 1e6 || (pixels < 0.3 && Math.abs(ratio - 1) < 0.002)) {
      Object.assign(this, goal, { width: this.width, height: this.height });
      return true;
    }
    // Moving in step with the size of the view makes the zoom turn about one fixed point.
    const way = Math.abs(ratio - 1) < 1e-6 ? share : (1 - ratio ** -share) / (1 - 1 / ratio);
    this.move(dx * way, dy * way);
    this.scale *= ratio ** share;
    return false;
  }

  /**
   * The cells on the screen and so many pixels around it.
   * @param {number} [margin]
   * @returns {Rect}
   */
  visible(margin = 0) {
    const [dx, dy] = this.unproject(this.width + margin, this.height + margin);
    const [x, y] = [this.x + floor(this.fractionX - dx), this.y + floor(this.fractionY - dy)];
    const [right, bottom] = [this.x - floor(-this.fractionX - dx), this.y - floor(-this.fractionY - dy)];
    return { x, y, width: right - x, height: bottom - y };
  }

  /**
   * The squares that the server should send for this view.
   * @param {number} margin
   * @param {number} most Zoomed out, larger squares are taken rather than more than these.
   */
  request(margin, most) {
    const { x, y, width, height } = this.visible(margin);
    const squares = (this.width * this.height) / (this.scale * 2 ** this.level) ** 2;
    const coarser = this.level ? Math.max(0, Math.ceil(Math.log2(squares / most) / 2)) : 0;
    const level = BigInt(this.level + coarser);
    const [left, top] = [(x >> level) - 1n, (y >> level) - 1n];
    const sides = [left, top, ((x + width) >> level) + 2n - left, ((y + height) >> level) + 2n - top];
    return { rect: sides.map(String), level: Number(level) };
  }
}
