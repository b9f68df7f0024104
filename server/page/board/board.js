/* The canvas. It is drawn afresh, at most once a frame, whenever anything on it changes. */
import { byId, freshContext, onClick } from "../lib/dom.js";
import { Signal, watch } from "../lib/signal.js";
import { piecesOf, sizeOf } from "../model/maze.js";
import { keysOf } from "../model/problem.js";
import { cursor, findings, maze, outcome, progress, sketch, walk } from "../model/state.js";
import { drawGround } from "./draw-ground.js";
import { drawCursor, drawPieces, drawRings, pieceSize } from "./draw-marks.js";
import { drawRulers } from "./draw-rulers.js";
import { drawWalk, drawWalker } from "./draw-walk.js";
import { theme } from "./theme.js";
import { View } from "./view.js";

/**
 * @import { Evidence } from "../client/service.js"
 * @import { Maze, Piece } from "../model/maze.js"
 * @import { Theme } from "./theme.js"
 * @import { Walk } from "../model/walk.js"
 *
 * @typedef {object} Scene
 * @property {CanvasRenderingContext2D} context
 * @property {View} view
 * @property {Theme} theme
 * @property {Maze} maze
 * @property {Piece[]} pieces
 * @property {string} keys the letters in use
 * @property {Evidence | undefined} evidence
 * @property {Walk | null} walk
 * @property {number} progress
 */

/** In CSS pixels. */
const SMALLEST_CELL_WITH_LINE = 5;
/** A walk this short gets its line on smaller cells too, where it would otherwise be too thin to see. */
const LONGEST_TRACED_WALK = 5000;

export const canvas = byId("board", HTMLCanvasElement);
export const view = new View();
export const zoomed = new Signal(false);

const zoomIn = onClick("zoom-in", () => zoom(2));
const zoomOut = onClick("zoom-out", () => zoom(0.5));

/** @type {Piece[]} */
let pieces = [];
let keys = "";
let frameRequested = false;

export function startBoard() {
  watch([maze, sketch], () => {
    const { width, height } = sizeOf(maze.value);
    pieces = piecesOf(sketch.value ?? maze.value);
    keys = keysOf(pieces);
    canvas.style.setProperty("--shape", `${width} / ${height}`);
  });
  watch([maze, sketch, walk, progress, cursor, outcome, theme], redraw);
  new ResizeObserver(draw).observe(canvas);
}

export function redraw() {
  if (frameRequested) return;
  frameRequested = true;
  requestAnimationFrame(() => {
    frameRequested = false;
    draw();
  });
}

/**
 * @param {number} factor
 * @param {number[]} point that stays still; the centre if left out
 */
export function zoom(factor, ...point) {
  view.zoomTo(factor > 1 ? Math.ceil(view.scale * factor) : view.scale * factor, ...point);
  redraw();
}

/**
 * The piece that is drawn over a point. It may reach beyond its own cell.
 * @param {number} x
 * @param {number} y
 */
export function pieceAt(x, y) {
  /* Among rooms, the rim of a piece's room is for its walls. */
  const reach = maze.value.format === "rooms" ? 0.3 : 0.5;
  /** @param {Piece} piece */
  const distance = ({ cell }) => {
    const [centreX, centreY] = view.centreOf(cell);
    return Math.max(Math.abs(centreX - x), Math.abs(centreY - y));
  };
  const under = pieces.filter((piece) => distance(piece) < reach * pieceSize(view, pieces, piece.symbol));
  return under.sort((a, b) => distance(a) - distance(b)).at(0);
}

/**
 * The cell at a point or, among rooms, the side or the post.
 * @param {number} x
 * @param {number} y
 */
export function placeAt(x, y) {
  return maze.value.format === "rooms" ? view.halfCellAt(x, y) : view.cellAt(x, y);
}

function draw() {
  const context = freshContext(canvas);
  view.frame(canvas, sizeOf(maze.value));
  context.textAlign = "center";
  context.textBaseline = "middle";
  const shown = { maze: sketch.value ?? maze.value, pieces, keys, evidence: shownEvidence(), ...shownWalk() };
  const scene = { context, view, theme: theme.value, ...shown };

  const asLine = view.cellSize >= SMALLEST_CELL_WITH_LINE;
  drawGround(scene, !asLine);
  if (scene.walk && (asLine || scene.walk.steps <= LONGEST_TRACED_WALK)) drawWalk(scene, scene.walk);
  drawPieces(scene);
  if (scene.walk) drawWalker(scene, scene.walk);
  if (cursor.value) drawCursor(scene, cursor.value);
  drawRings(scene, namedCells());
  drawRulers(scene);

  zoomed.value = view.isZoomed;
  zoomIn.ariaDisabled = String(!view.canZoomIn);
  zoomOut.ariaDisabled = String(!view.isZoomed);
}

/** The cells that a NO or an error speaks of. */
function namedCells() {
  const now = outcome.value;
  return (now.state === "failed" ? now.error.refusal : findings()).cells ?? [];
}

/** Like the walk, it stays for a moment after an edit that keeps the maze's size. */
function shownEvidence() {
  const { evidence } = findings();
  const { height, width } = sizeOf(maze.value);
  return evidence?.rows.length === height && evidence.rows[0].length === width ? evidence : undefined;
}

/** The last walk stays for a moment after an edit, but only on a maze of its own shape. */
function shownWalk() {
  const shape = (/** @type {Maze} */ of) => [of.kind, of.format, of.rows.length, of.rows[0].length].join();
  const shown = walk.value && shape(walk.value.maze) === shape(maze.value) ? walk.value : null;
  return { walk: shown, progress: Math.min(progress.value, shown?.steps ?? 0) };
}
