/* Floor and walls, and the sets of cells that a NO rests on. They are a bitmap with one pixel a cell, stretched
 * over the canvas, so that a frame costs little however many cells there are. Where cells are too small for a
 * line, the walk is in the bitmap too. The walls between rooms are lines on top of it. */
import { WALL, sizeOf, symbolAt } from "../model/maze.js";
import { SHADES, channels } from "./theme.js";

/** @import { Scene } from "./board.js" */

/** In CSS pixels. */
const SMALLEST_CELL_WITH_GRID = 10;
const SMALLEST_ROOM_WITH_WALLS = 2;

/** In cells. */
const THIN_WALL = 0.12;

const bitmap = document.createElement("canvas");
const bitmapContext = /** @type {CanvasRenderingContext2D} */ (bitmap.getContext("2d"));

/** @type {{sources: unknown[], pixels: Uint32Array} | null} */
let cached = null;

/**
 * @param {Scene} scene
 * @param {boolean} withWalk walls are then fainter, so that the walk differs from them in more than hue
 */
export function drawGround(scene, withWalk) {
  const { context, view, maze, theme } = scene;
  const { width, height } = sizeOf(maze);
  const wall = withWalk ? theme.smallWall : theme.wall;
  const pixels = terrain(scene, wall).slice();
  if (withWalk) paintWalk(pixels, scene);
  if (bitmap.width !== width || bitmap.height !== height) Object.assign(bitmap, { width, height });
  bitmapContext.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width), 0, 0);

  context.imageSmoothingEnabled = view.scale < 2;
  context.drawImage(bitmap, view.left, view.top, width * view.scale, height * view.scale);
  drawGrid(scene);
  if (maze.format === "rooms" && view.cellSize >= SMALLEST_ROOM_WITH_WALLS) drawThinWalls(scene, wall);
}

/**
 * @param {Scene} scene
 * @param {string} wall
 */
function terrain({ maze, evidence, theme }, wall) {
  const sources = [maze.rows, evidence, wall];
  if (cached?.sources.every((source, at) => source === sources[at])) return cached.pixels;
  const { width, height } = sizeOf(maze);
  const pixels = new Uint32Array(width * height);
  const wallPixel = pixelOf(wall);
  const floorPixels = [theme.floor, ...theme.evidence].map(pixelOf);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const floor = floorPixels[evidence ? Number(evidence.rows[row][column]) : 0];
      pixels[row * width + column] = symbolAt(maze, [row, column]) === WALL ? wallPixel : floor;
    }
  }
  cached = { sources, pixels };
  return pixels;
}

/**
 * @param {Scene} scene
 * @param {string} colour
 */
function drawThinWalls({ context, view, maze }, colour) {
  const { top, left, bottom, right } = view.visible;
  const thickness = Math.max(1, Math.round(view.scale * THIN_WALL));
  const length = view.scale + thickness;
  context.fillStyle = colour;
  for (let row = top; row <= bottom + 1; row++) {
    const y = Math.round(view.top + row * view.scale - thickness / 2);
    for (let column = left; column <= right + 1; column++) {
      const x = Math.round(view.left + column * view.scale - thickness / 2);
      if (symbolAt(maze, [row - 0.5, column]) === WALL) context.fillRect(x, y, length, thickness);
      if (symbolAt(maze, [row, column - 0.5]) === WALL) context.fillRect(x, y, thickness, length);
    }
  }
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
