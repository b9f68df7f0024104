/* Which part of the maze the canvas shows. Lengths are in the canvas's own pixels. */

/** @import { Cell } from "../model/maze.js" */

/** In CSS pixels. */
const LARGEST_CELL = 72;
const SMALLEST_MARK = 20;
const MARGIN = 12;
/** The room for the row numbers at the left, and for the column numbers at the top. */
const RULERS = { left: 26, top: 20 };

export class View {
  /** The side of a cell. */
  scale = 1;
  /** Where the maze's top left corner lies. */
  left = 0;
  top = 0;
  canvas = { width: 1, height: 1 };
  #maze = { width: 1, height: 1 };
  #fitScale = 1;

  get isZoomed() {
    return this.scale > this.#fitScale;
  }

  get canZoomIn() {
    return this.scale < Math.floor(LARGEST_CELL * devicePixelRatio);
  }

  /** The side of a cell in CSS pixels, which decides how much detail is legible. */
  get cellSize() {
    return this.scale / devicePixelRatio;
  }

  /** The size of a mark that must be seen however small the cells are. */
  get markSize() {
    return Math.max(this.scale, SMALLEST_MARK * devicePixelRatio);
  }

  /** Where the rulers end and the maze may show. */
  get corner() {
    return {
      left: Math.round(RULERS.left * devicePixelRatio),
      top: Math.round(RULERS.top * devicePixelRatio),
    };
  }

  /**
   * Shows the whole of a maze of a new size. On a canvas of a new size, a zoomed view keeps its centre.
   * @param {{width: number, height: number}} canvas
   * @param {{width: number, height: number}} maze
   */
  frame(canvas, maze) {
    const same = (/** @type {typeof maze} */ a, /** @type {typeof maze} */ b) =>
      a.width === b.width && a.height === b.height;
    if (same(canvas, this.canvas) && same(maze, this.#maze)) return;
    const keptScale = this.isZoomed && same(maze, this.#maze) ? this.scale : 0;
    const before = this.canvas;
    this.canvas = { width: canvas.width, height: canvas.height };
    this.#maze = maze;
    const margin = MARGIN * devicePixelRatio;
    const across = (canvas.width - this.corner.left - margin) / maze.width;
    const down = (canvas.height - this.corner.top - margin) / maze.height;
    this.#fitScale = usable(Math.max(Math.min(across, down), 0.01));
    this.scale = Math.max(this.#fitScale, keptScale);
    this.pan((canvas.width - before.width) / 2, (canvas.height - before.height) / 2);
  }

  /**
   * Zooms to about `scale`, keeping the point (x, y) still.
   * @param {number} scale
   */
  zoomTo(scale, x = this.canvas.width / 2, y = this.canvas.height / 2) {
    const before = this.scale;
    this.scale = Math.max(this.#fitScale, usable(scale));
    const grown = this.scale / before - 1;
    this.pan((this.left - x) * grown, (this.top - y) * grown);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const { left, top } = this.corner;
    this.left = placed(this.left + right, this.#maze.width * this.scale, left, this.canvas.width);
    this.top = placed(this.top + down, this.#maze.height * this.scale, top, this.canvas.height);
  }

  /**
   * Pans just far enough to bring a cell well into sight.
   * @param {Cell} cell
   */
  reveal(cell) {
    /** @param {number} at @param {number} length */
    const shortfall = (at, length) => Math.min(Math.max(at, length * 0.2), length * 0.8) - at;
    const [x, y] = this.centreOf(cell);
    this.pan(shortfall(x, this.canvas.width), shortfall(y, this.canvas.height));
  }

  /**
   * @param {Cell} cell
   * @returns {[x: number, y: number]}
   */
  centreOf([row, column]) {
    return [this.left + (column + 0.5) * this.scale, this.top + (row + 0.5) * this.scale];
  }

  /**
   * May lie outside the maze.
   * @param {number} x
   * @param {number} y
   * @returns {Cell}
   */
  cellAt(x, y) {
    return [Math.floor((y - this.top) / this.scale), Math.floor((x - this.left) / this.scale)];
  }

  /**
   * Like cellAt, but a point near the line between two cells gives the half between them.
   * @param {number} x
   * @param {number} y
   * @returns {Cell}
   */
  halfCellAt(x, y) {
    /** @param {number} pixels */
    const nearest = (pixels) => Math.round((2 * pixels) / this.scale - 1) / 2 + 0; /* never -0 */
    return [nearest(y - this.top), nearest(x - this.left)];
  }

  /** The first and the last row and column that are in sight. */
  get visible() {
    const [top, left] = this.cellAt(0, 0).map((first) => Math.max(first, 0));
    const [bottom, right] = this.cellAt(this.canvas.width, this.canvas.height);
    return {
      top,
      left,
      bottom: Math.min(bottom, this.#maze.height - 1),
      right: Math.min(right, this.#maze.width - 1),
    };
  }

  /**
   * Whether anything drawn at a point, up to two cells across, could be seen.
   * @param {number} x
   * @param {number} y
   */
  shows(x, y) {
    const reach = 2 * this.scale;
    return x > -reach && y > -reach && x < this.canvas.width + reach && y < this.canvas.height + reach;
  }
}

/**
 * Whole pixels keep cells sharp and alike; for tiny cells they would waste too much of the canvas.
 * @param {number} scale
 */
function usable(scale) {
  return scale < 4 ? scale : Math.floor(Math.min(scale, LARGEST_CELL * devicePixelRatio));
}

/**
 * Centres what fits, and lets what does not fit slide only as far as its edges.
 * @param {number} offset
 * @param {number} length
 * @param {number} from where the room begins
 * @param {number} edge of the canvas
 */
function placed(offset, length, from, edge) {
  const slack = edge - MARGIN * devicePixelRatio - from - length;
  return Math.round(from + (slack >= 0 ? slack / 2 : Math.min(0, Math.max(slack, offset - from))));
}
