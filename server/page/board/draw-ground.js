/* Floor and walls. They are a bitmap with one pixel a cell, stretched over the canvas, so that a frame costs
 * little however many cells there are. Where cells are too small for a line, the walk is in the bitmap too. */
import { WALL, sizeOf } from "../model/maze.js";
import { SHADES, channels } from "./theme.js";

/**
 * @import { Scene } from "./board.js"
 * @import { Maze } from "../model/maze.js"
 */

/** In CSS pixels. */
const SMALLEST_CELL_WITH_GRID = 10;

const bitmap = document.createElement("canvas");
const bitmapContext = /** @type {CanvasRenderingContext2D} */ (bitmap.getContext("2d"));

/** @type {{rows: readonly string[], wall: string, pixels: Uint32Array} | null} */
let cached = null;

/**
 * @param {Scene} scene
 * @param {boolean} withWalk walls are then fainter, so that the walk differs from them in more than hue
 */
export function drawGround(scene, withWalk) {
  const { context, view, maze, theme } = scene;
  const { width, height } = sizeOf(maze);
  const pixels = terrain(maze, theme.floor, withWalk ? theme.smallWall : theme.wall).slice();
  if (withWalk) paintWalk(pixels, scene);
  if (bitmap.width !== width || bitmap.height !== height) Object.assign(bitmap, { width, height });
  bitmapContext.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width), 0, 0);

  context.imageSmoothingEnabled = view.scale < 2;
  context.drawImage(bitmap, view.left, view.top, width * view.scale, height * view.scale);
  drawGrid(scene);
}

/**
 * @param {Maze} maze
 * @param {string} floor
 * @param {string} wall
 */
function terrain(maze, floor, wall) {
  if (cached?.rows === maze.rows && cached.wall === wall) return cached.pixels;
  const { width, height } = sizeOf(maze);
  const pixels = new Uint32Array(width * height).fill(pixelOf(floor));
  const wallPixel = pixelOf(wall);
  maze.rows.forEach((text, row) => {
    for (let column = 0; column < width; column++) {
      if (text[column] === WALL) pixels[row * width + column] = wallPixel;
    }
  });
  cached = { rows: maze.rows, wall, pixels };
  return pixels;
}

/**
 * @param {Uint32Array} pixels
 * @param {Scene} scene
 */
function paintWalk(pixels, { maze, walk, progress, theme }) {
  if (!walk) return;
  const { width } = sizeOf(maze);
  const shades = theme.shades.map(pixelOf);
  for (let step = 0; step <= progress; step++) {
    const shade = Math.floor((step * SHADES) / (walk.steps + 1));
    pixels[walk.rows[step] * width + walk.columns[step]] = shades[shade];
  }
}

/** @param {string} colour */
function pixelOf(colour) {
  return new Uint32Array(Uint8Array.of(...channels(colour), 255).buffer)[0];
}

/**
 * The outline, and the lines between cells where they are large enough.
 * @param {Scene} scene
 */
function drawGrid({ context, view, maze, theme }) {
  const { width, height } = sizeOf(maze);
  const { left, top, scale } = view;
  const line = Math.max(1, Math.floor(devicePixelRatio));
  const everyCell = view.cellSize >= SMALLEST_CELL_WITH_GRID;
  context.fillStyle = theme.gridLine;
  for (let row = 0; row <= height; row += everyCell ? 1 : height) {
    context.fillRect(left, top + row * scale, width * scale + line, line);
  }
  for (let column = 0; column <= width; column += everyCell ? 1 : width) {
    context.fillRect(left + column * scale, top, line, height * scale);
  }
}
