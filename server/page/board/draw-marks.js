/* What stands on the ground: the pieces, the cursor, and the ring around a cell at fault. */
import { drawPiece } from "./draw-piece.js";
import { sizeOf } from "../model/maze.js";
import { keyring } from "../model/walk.js";

/**
 * @import { Scene } from "./board.js"
 * @import { Cell } from "../model/maze.js"
 */

/** With more pieces than this, enlarging them all would hide the maze. */
const MOST_ENLARGED_PIECES = 40;

/** @param {Scene} scene */
export function drawPieces({ context, view, theme, maze, pieces, walk, progress }) {
  const { width } = sizeOf(maze);
  const complete = walk ? keyring(walk, progress).filter(({ held, all }) => held === all) : [];
  const openDoors = complete.map(({ letter }) => letter.toUpperCase());
  for (const { cell, symbol } of pieces) {
    const [x, y] = view.centreOf(cell);
    if (!view.shows(x, y)) continue;
    const taken = (walk?.takenAt.get(cell[0] * width + cell[1]) ?? Infinity) <= progress;
    const size = symbol === "S" || pieces.length <= MOST_ENLARGED_PIECES ? view.markSize : view.scale;
    const spent = taken || openDoors.includes(symbol);
    drawPiece(context, theme, { kind: maze.kind, symbol, x, y, size, spent });
  }
}

/**
 * @param {Scene} scene
 * @param {Cell} cell
 */
export function drawCursor({ context, view, theme }, cell) {
  const [x, y] = view.centreOf(cell);
  const side = Math.max(view.scale, 6 * devicePixelRatio);
  context.lineJoin = "miter";
  /* Two colours, so that it shows on floor and wall alike. */
  for (const [at, colour] of [theme.floor, theme.accent].entries()) {
    context.lineWidth = (4 - 2 * at) * devicePixelRatio;
    context.strokeStyle = colour;
    context.strokeRect(x - side / 2, y - side / 2, side, side);
  }
}

/**
 * A ring with a "!" around the cell that an error names.
 * @param {Scene} scene
 * @param {Cell} cell
 */
export function drawFault({ context, view, theme }, cell) {
  const [x, y] = view.centreOf(cell);
  const radius = view.markSize * 0.58;
  const [badgeX, badgeY] = [x + radius * Math.SQRT1_2, y - radius * Math.SQRT1_2];
  context.strokeStyle = context.fillStyle = theme.error;
  context.lineWidth = 3 * devicePixelRatio;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.stroke();
  context.beginPath();
  context.arc(badgeX, badgeY, 9 * devicePixelRatio, 0, 2 * Math.PI);
  context.fill();
  context.fillStyle = theme.floor;
  context.font = `700 ${13 * devicePixelRatio}px ${theme.font}`;
  context.fillText("!", badgeX, badgeY + devicePixelRatio);
}
