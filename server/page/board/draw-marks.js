/* What stands on the ground: the pieces, the cursor, and rings around the cells that a reply speaks of. */
import { START, indexOf } from "../model/maze.js";
import { characterOf } from "../model/problem.js";
import { doorsAt } from "../model/walk.js";
import { drawPiece } from "./draw-piece.js";

/**
 * @import { Scene } from "./board.js"
 * @import { View } from "./view.js"
 * @import { Cell, Piece } from "../model/maze.js"
 */

/** With more pieces than this, enlarging them all would hide the maze. */
const MOST_ENLARGED_PIECES = 40;

/** The thickness, in cells, of the cursor on the side between two rooms. */
const SIDE_CURSOR = 0.3;

/**
 * The side at which one of `pieces` is drawn, which may be more than its cell's.
 * @param {View} view
 * @param {Piece[]} pieces
 * @param {string} symbol
 */
export function pieceSize(view, pieces, symbol) {
  return symbol === START || pieces.length <= MOST_ENLARGED_PIECES ? view.markSize : view.scale;
}

/** @param {Scene} scene */
export function drawPieces({ context, view, theme, maze, pieces, keys, walk, progress }) {
  const complete = walk ? doorsAt(walk, progress).filter(({ isOpen }) => isOpen) : [];
  const openDoors = complete.map(({ letter }) => letter.toUpperCase());
  for (const { cell, symbol } of pieces) {
    const [x, y] = view.centreOf(cell);
    if (!view.shows(x, y)) continue;
    const taken = (walk?.takenAt.get(indexOf(maze, cell)) ?? Infinity) <= progress;
    const size = pieceSize(view, pieces, symbol);
    const spent = taken || openDoors.includes(symbol);
    const label = characterOf(maze.kind, symbol, keys);
    drawPiece(context, theme, { kind: maze.kind, symbol, label, x, y, size, spent });
  }
}

/**
 * @param {Scene} scene
 * @param {Cell} cell
 */
export function drawCursor({ context, view, theme }, cell) {
  const [x, y] = view.centreOf(cell);
  const [height, width] = cell.map((coordinate) =>
    Math.max(view.scale * (Number.isInteger(coordinate) ? 1 : SIDE_CURSOR), 6 * devicePixelRatio),
  );
  context.beginPath();
  context.rect(x - width / 2, y - height / 2, width, height);
  strokeWithRim(context, theme.floor, theme.accent, 2);
}

/**
 * @param {Scene} scene
 * @param {Cell[]} cells
 */
export function drawRings({ context, view, theme }, cells) {
  const radius = view.markSize * 0.62;
  context.beginPath();
  for (const cell of cells) {
    const [x, y] = view.centreOf(cell);
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }
  strokeWithRim(context, theme.floor, theme.error, 3);
}

/**
 * Two colours, so that the line shows on floor and wall alike.
 * @param {CanvasRenderingContext2D} context
 * @param {string} rim
 * @param {string} colour
 * @param {number} width in CSS pixels
 */
function strokeWithRim(context, rim, colour, width) {
  context.lineJoin = "miter";
  for (const [at, style] of [rim, colour].entries()) {
    context.lineWidth = (width + 2 - 2 * at) * devicePixelRatio;
    context.strokeStyle = style;
    context.stroke();
  }
}
