/* A witness replayed on its maze: where each step lands, and when keys are taken and doors open. */
import { START, piecesOf, roleOf, sizeOf } from "./maze.js";

/**
 * @import { Maze } from "./maze.js"
 *
 * @typedef {object} Walk
 * @property {Maze} maze
 * @property {string} moves
 * @property {number} steps
 * @property {Int32Array} rows the row after each step, beginning with the start's
 * @property {Int32Array} columns likewise
 * @property {Map<number, number>} takenAt by row * width + column, the step that picks up a key
 * @property {Map<string, number[]>} pickups by letter, the step for each key; Infinity if it is left lying
 */

/** @type {Record<string, [number, number]>} */
const OFFSETS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

/**
 * @param {Maze} maze
 * @param {string} moves
 * @returns {Walk}
 */
export function replay(maze, moves) {
  const { width } = sizeOf(maze);
  const pieces = piecesOf(maze);
  const rows = new Int32Array(moves.length + 1);
  const columns = new Int32Array(moves.length + 1);
  [rows[0], columns[0]] = pieces.find(({ symbol }) => symbol === START)?.cell ?? [0, 0];

  const takenAt = new Map();
  for (let step = 1; step <= moves.length; step++) {
    const offset = OFFSETS[moves[step - 1]];
    const row = (rows[step] = rows[step - 1] + offset[0]);
    const column = (columns[step] = columns[step - 1] + offset[1]);
    const index = row * width + column;
    if (roleOf(maze.kind, maze.rows[row][column]) === "key" && !takenAt.has(index)) takenAt.set(index, step);
  }

  const pickups = new Map();
  for (const { cell, symbol } of pieces) {
    if (roleOf(maze.kind, symbol) !== "key") continue;
    if (!pickups.has(symbol)) pickups.set(symbol, []);
    pickups.get(symbol).push(takenAt.get(cell[0] * width + cell[1]) ?? Infinity);
  }
  return { maze, moves, steps: moves.length, rows, columns, takenAt, pickups };
}

/**
 * For each letter that has keys, how many of them are held after `step`, and whether its doors are open.
 * @param {Walk} walk
 * @param {number} step
 */
export function keyring({ maze, pickups }, step) {
  return [...pickups.keys()].sort().map((letter) => {
    const steps = pickups.get(letter) ?? [];
    const [held, all] = [steps.filter((at) => at <= step).length, steps.length];
    return { letter, held, all, isOpen: held >= (maze.unlock === "any" ? 1 : all) };
  });
}

/**
 * The walker's row and column, between two cells when `progress` is fractional.
 * @param {Walk} walk
 * @param {number} progress
 * @returns {[number, number]}
 */
export function positionAt({ rows, columns, steps }, progress) {
  const from = Math.min(Math.floor(progress), steps);
  const to = Math.min(from + 1, steps);
  const part = progress - from;
  return [rows[from] + (rows[to] - rows[from]) * part, columns[from] + (columns[to] - columns[from]) * part];
}
