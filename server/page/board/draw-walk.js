/* The walk as a line that changes shade on its way, with its steps numbered where there is room. */
import { positionAt } from "../model/walk.js";
import { SHADES } from "./theme.js";

/**
 * @import { Scene } from "./board.js"
 * @import { View } from "./view.js"
 * @import { Walk } from "../model/walk.js"
 */

/** In CSS pixels. */
const SMALLEST_NUMBERED_CELL = 26;
const SMALLEST_ROUNDED_CELL = 16;
const SMALLEST_CELL_WITH_LANES = 10;

/** A keys-doors walk keeps this far, in cells, to its right, so that out and back are two lines. */
const LANE = 0.15;
const CENTRE = [[0, 0]];

/**
 * @param {Scene} scene
 * @param {Walk} walk
 */
export function drawWalk(scene, walk) {
  const { context, view, progress, theme } = scene;
  const retraces = walk.maze.kind === "keys-doors";
  const numbered = !retraces && numbersFit(view, walk);
  const lane = retraces && view.cellSize >= SMALLEST_CELL_WITH_LANES ? LANE : 0;
  context.lineWidth = Math.max(view.scale * (lane || numbered ? 0.12 : 0.36), 2 * devicePixelRatio);
  /* Round corners cost several times as much, and cannot be seen on small cells. */
  const rounded = view.cellSize >= SMALLEST_ROUNDED_CELL;
  context.lineJoin = rounded ? "round" : "miter";
  context.lineCap = rounded ? "round" : "square";

  for (let shade = 0; shade < SHADES; shade++) {
    const first = Math.floor((shade * walk.steps) / SHADES);
    const last = Math.min(progress, Math.floor(((shade + 1) * walk.steps) / SHADES));
    if (first >= last) continue;
    context.strokeStyle = theme.shades[shade];
    strokeSteps(scene, walk, first, last, lane);
  }
  if (numbered) drawNumbers(scene, walk);
}

/**
 * The dot at the head of a walk that is under way.
 * @param {Scene} scene
 * @param {Walk} walk
 */
export function drawWalker({ context, view, theme, progress }, walk) {
  if (progress === 0 || progress === walk.steps) return;
  const [x, y] = view.centreOf(positionAt(walk, progress));
  context.beginPath();
  context.arc(x, y, view.markSize * 0.33, 0, 2 * Math.PI);
  context.lineWidth = view.markSize * 0.12;
  context.strokeStyle = theme.floor;
  context.fillStyle = theme.text;
  context.stroke();
  context.fill();
  if (!numbersFit(view, walk)) return;
  context.fillStyle = theme.floor;
  context.font = `600 ${view.scale * 0.3}px ${theme.font}`;
  context.fillText(String(Math.floor(progress)), x, y);
}

/**
 * @param {View} view
 * @param {Walk} walk
 */
function numbersFit(view, walk) {
  return view.cellSize >= SMALLEST_NUMBERED_CELL && walk.steps < 1000;
}

/**
 * @param {Scene} scene
 * @param {Walk} walk
 * @param {number} first
 * @param {number} last may be fractional
 * @param {number} lane
 */
function strokeSteps({ context, view }, walk, first, last, lane) {
  const { rows, columns } = walk;
  let penDown = false;
  context.beginPath();
  for (let step = first; step <= last; step++) {
    const [x, y] = view.centreOf([rows[step], columns[step]]);
    if (!view.shows(x, y)) {
      penDown = false;
      continue;
    }
    for (const [right, down] of lane ? laneCorners(walk, step) : CENTRE) {
      context[penDown ? "lineTo" : "moveTo"](x + right * lane * view.scale, y + down * lane * view.scale);
      penDown = true;
    }
  }
  if (penDown && !Number.isInteger(last)) context.lineTo(...view.centreOf(positionAt(walk, last)));
  context.stroke();
}

/**
 * Where the right-hand lane passes through a step's cell, in lanes from its centre.
 * @param {Walk} walk
 * @param {number} step
 */
function laneCorners({ rows, columns, steps }, step) {
  /** @param {number} to the step that a move ends on */
  const rightOf = (to) => [rows[to - 1] - rows[to], columns[to] - columns[to - 1]];
  const arriving = rightOf(Math.max(step, 1));
  const leaving = rightOf(Math.min(step + 1, steps));
  const alignment = arriving[0] * leaving[0] + arriving[1] * leaving[1];
  if (alignment > 0) return [arriving];
  if (alignment < 0) return [arriving, leaving];
  return [[arriving[0] + leaving[0], arriving[1] + leaving[1]]];
}

/**
 * @param {Scene} scene
 * @param {Walk} walk
 */
function drawNumbers({ context, view, progress, theme }, walk) {
  context.font = `600 ${view.scale * (walk.steps <= 100 ? 0.28 : 0.24)}px ${theme.font}`;
  for (let step = 1; step <= Math.min(progress, walk.steps - 1); step++) {
    const [x, y] = view.centreOf([walk.rows[step], walk.columns[step]]);
    if (!view.shows(x, y)) continue;
    context.fillStyle = theme.shades[Math.floor((step * SHADES) / walk.steps)];
    context.beginPath();
    context.arc(x, y, view.scale * 0.27, 0, 2 * Math.PI);
    context.fill();
    context.fillStyle = theme.floor;
    context.fillText(String(step), x, y + view.scale * 0.015);
  }
}
