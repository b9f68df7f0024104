/* What one press and drag does to the maze, whether by pointer or by keyboard. */
import { FLOOR, WALL, symbolAt, withPiece, withSymbol } from "../model/maze.js";
import { maze, remember } from "../model/state.js";

/** @import { Cell, Maze } from "../model/maze.js" */

/**
 * Applies a tool at a cell, and returns the function that carries the stroke on to another. The whole
 * stroke is one step for Undo.
 * @param {string} symbol the tool's
 * @param {Cell} origin inside the maze
 */
export function beginStroke(symbol, origin) {
  const before = maze.value;
  const edit = editFor(before, symbol, origin);
  let last = origin;
  let remembered = false;

  /** @param {Cell} cell may lie outside the maze */
  function extend(cell) {
    const next = edit(maze.value, last, cell);
    last = cell;
    if (next === maze.value) return;
    if (!remembered) remember();
    remembered = true;
    maze.value = next;
  }
  extend(origin);
  return extend;
}

/**
 * The wall tool does what is likeliest to be meant: it builds from floor, knocks down from a wall, and
 * carries a piece.
 * @param {Maze} before
 * @param {string} symbol
 * @param {Cell} origin
 * @returns {(now: Maze, from: Cell, to: Cell) => Maze}
 */
function editFor(before, symbol, origin) {
  const under = symbolAt(before, origin) ?? FLOOR;
  if (symbol === FLOOR) return brush(FLOOR, () => true);
  if (symbol !== WALL) return carry(before, symbol);
  if (under === FLOOR) return brush(WALL, (covered) => covered === FLOOR);
  if (under === WALL) return brush(FLOOR, (covered) => covered === WALL);
  return carry(withSymbol(before, origin, FLOOR), under);
}

/**
 * Paints every cell on the way, since a fast pointer skips some.
 * @param {string} symbol
 * @param {(covered: string) => boolean} mayCover
 * @returns {(now: Maze, from: Cell, to: Cell) => Maze}
 */
function brush(symbol, mayCover) {
  return (now, from, to) => {
    const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
    for (let at = 0; at <= length; at++) {
      const along = (/** @type {0 | 1} */ axis) =>
        Math.round(from[axis] + ((to[axis] - from[axis]) * at) / length);
      /** @type {Cell} */
      const cell = [along(0), along(1)];
      const covered = symbolAt(now, cell);
      if (covered && mayCover(covered)) now = withSymbol(now, cell, symbol);
    }
    return now;
  };
}

/**
 * Sets one piece down on `base`, so that the cells it passes over come back as they were.
 * @param {Maze} base
 * @param {string} symbol
 * @returns {(now: Maze, from: Cell, to: Cell) => Maze}
 */
function carry(base, symbol) {
  return (now, _from, to) => {
    const next = withPiece(base, to, symbol);
    const changed = symbolAt(next, to) === symbol && next.rows.some((row, at) => row !== now.rows[at]);
    return changed ? next : now;
  };
}
