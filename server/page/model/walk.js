/* A witness replayed on its maze: where each step lands, and when keys are taken and doors open. */
import { START, indexOf, piecesOf, roleOf, symbolAt } from "./maze.js";

/**
 * @import { Maze } from "./maze.js"
 *
 * @typedef {object} Walk
 * @property {Maze} maze
 * @property {string} moves
 * @property {number} steps
 * @property {Int32Array} rows the row after each step, beginning with the start's
 * @property {Int32Array} columns likewise
 * @property {Map<number, number>} takenAt by indexOf, the step that picks up a key
 * @property {Map<string, number[]>} pickups for each letter that has a door, the step that picks up each of its
 *   keys; Infinity for one that is left lying
 */

/** @type {Record<string, [number, number]>} */
const OFFSETS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

/**
 * @param {Maze} maze
 * @param {string} moves
 * @returns {Walk}
 */
export function replay(maze, moves) {
  const pieces = piecesOf(maze);
  const rows = new Int32Array(moves.length + 1);
  const columns = new Int32Array(moves.length + 1);
  [rows[0], columns[0]] = pieces.find(({ symbol }) => symbol === START)?.cell ?? [0, 0];

  const takenAt = new Map();
  for (let step = 1; step <= moves.length; step++) {
    const offset = OFFSETS[moves[step - 1]];
    const row = (rows[step] = rows[step - 1] + offset[0]);
    const column = (columns[step] = columns[step - 1] + offset[1]);
    const index = indexOf(maze, [row, column]);
    const isKey = roleOf(maze.kind, symbolAt(maze, [row, column]) ?? "") === "key";
    if (isKey && !takenAt.has(index)) takenAt.set(index, step);
  }

  const doors = pieces.filter(({ symbol }) => roleOf(maze.kind, symbol) === "door");
  /** @type {Walk["pickups"]} */
  const pickups = new Map(doors.map(({ symbol }) => [symbol.toLowerCase(), []]));
  for (const { cell, symbol } of pieces)
    pickups.get(symbol)?.push(takenAt.get(indexOf(maze, cell)) ?? Infinity);
  return { maze, moves, steps: moves.length, rows, columns, takenAt, pickups };
}

/**
 * For each letter that has a door, how many of its keys are held after `step`, and whether its doors are open.
 * @param {Walk} walk
 * @param {number} step
 */
export function doorsAt({ maze, pickups }, step) {
  return [...pickups.keys()].sort().map((letter) => {
    const steps = pickups.get(letter) ?? [];
    const [held, all] = [steps.filter((at) => at <= step).length, steps.length];
    return { letter, held, all, isOpen: held > 0 && (maze.unlock === "any" || held === all) };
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
