/* Start, exit, treasure, keys and doors. Each has its own shape and letter, so colour is only an aid. */
import { roleOf } from "../model/maze.js";

/**
 * @import { Kind } from "../model/maze.js"
 * @import { Theme } from "./theme.js"
 */

/** Shapes are drawn in a cell of this side, around the origin. */
const UNIT = 100;

/** In CSS pixels. A smaller piece is a plain dot: no shape would show, and there may be thousands. */
const SMALLEST_SHAPE = 6;

/** The outline of each role, and where its letter goes. */
const SHAPES = {
  start: { path: new Path2D("M-39 0a39 39 0 1 0 78 0a39 39 0 1 0-78 0"), x: 0, y: 2 },
  exit: {
    path: new Path2D("M-27-38h54q11 0 11 11v54q0 11-11 11h-54q-11 0-11-11v-54q0-11 11-11"),
    x: 0,
    y: 2,
  },
  treasure: { path: new Path2D("M0-47L47 0L0 47L-47 0z"), x: 0, y: 2 },
  key: { path: new Path2D("M11-7A29 29 0 1 0 11 7H22V21H31V7H36V21H45V-7z"), x: -17, y: 0 },
  door: { path: new Path2D("M-36 42V-8a36 36 0 0 1 72 0V42z"), x: 0, y: 6 },
};

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Theme} theme
 * @param {{kind: Kind, symbol: string, label: string, x: number, y: number, size: number, spent?: boolean}} piece
 *   `spent` is a key that is taken or a door that is open, of which only an outline is left
 */
export function drawPiece(context, theme, { kind, symbol, label, x, y, size, spent = false }) {
  const role = roleOf(kind, symbol);
  if (role === "floor" || role === "wall") return;
  const shape = SHAPES[role];
  const isGoal = role === "exit" || role === "treasure";
  const colour = isGoal ? theme.goal : role === "start" ? theme.text : theme.letters[symbol.toLowerCase()];

  if (size < SMALLEST_SHAPE * devicePixelRatio) {
    context.fillStyle = colour;
    if (!spent) context.fillRect(x - size / 2, y - size / 2, size, size);
    return;
  }

  context.save();
  context.translate(x, y);
  context.scale(size / UNIT, size / UNIT);
  context.lineJoin = "round";
  context.lineCap = "butt";
  context.strokeStyle = context.fillStyle = theme.floor;
  if (spent) {
    context.fill(shape.path);
    context.globalAlpha = role === "key" ? 0.7 : 1;
    context.strokeStyle = colour;
    context.lineWidth = Math.max(3, (UNIT / size) * devicePixelRatio);
    context.setLineDash(role === "door" ? [11, 7] : []);
    context.stroke(shape.path);
  } else {
    /* A rim of floor keeps an enlarged piece apart from the cells under it. */
    context.lineWidth = 10;
    context.stroke(shape.path);
    context.fillStyle = colour;
    context.fill(shape.path);
  }

  context.fillStyle = spent ? colour : isGoal ? theme.onGoal : theme.floor;
  context.font = `700 ${role === "key" ? 42 : 46}px ${theme.font}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText(label, shape.x, shape.y);
  context.restore();
}
