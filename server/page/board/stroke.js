/* What one press and drag does to the maze, whether by pointer or by keyboard. */
import { notify } from "../lib/dom.js";
import {
  FLOOR,
  WALL,
  fits,
  isGround,
  nameOf,
  pitchOf,
  symbolAt,
  withPiece,
  withSymbol,
} from "../model/maze.js";
import { maze, sketch } from "../model/state.js";
import { change } from "../model/undo.js";

/** @import { Cell, Maze } from "../model/maze.js" */

/**
 * Applies a tool at a cell, and returns the function that carries the stroke on to another.
 * @param {string} symbol the tool's
 * @param {Cell} origin inside the maze
 */
export function beginStroke(symbol, origin) {
  const edit = editFor(maze.value, symbol, origin);
  let last = origin;

  /** @param {Cell} cell may lie outside the maze */
  function extend(cell) {
    if (sketch.value) sketch.value = edit(sketch.value, last, cell);
    else change(edit(maze.value, last, cell), extend);
    last = cell;
  }
  extend(origin);
  return extend;
}

/**
 * Sets a symbol down, as typing it does.
 * @param {string} symbol
 * @param {Cell} cell
 */
export function place(symbol, cell) {
  change(carry(maze.value, symbol)(maze.value, cell, cell));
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
    const pitch = pitchOf(now);
    const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1) / pitch;
    for (let at = 0; at <= length; at++) {
      const along = (/** @type {0 | 1} */ axis) =>
        pitch * Math.round((from[axis] + ((to[axis] - from[axis]) * at) / length) / pitch);
      /** @type {Cell} */
      const cell = [along(0), along(1)];
      const covered = symbolAt(now, cell);
      if (covered && mayCover(covered) && fits(now, cell, symbol)) now = withSymbol(now, cell, symbol);
    }
    return now;
  };
}

/**
 * Sets one symbol down on `base`, so that the cells it passes over come back as they were. Only floor may take
 * the place of a piece.
 * @param {Maze} base
 * @param {string} symbol
 * @returns {(now: Maze, from: Cell, to: Cell) => Maze}
 */
function carry(base, symbol) {
  return (now, _from, to) => {
    const covered = symbolAt(base, to);
    if (!covered || !fits(base, to, symbol)) return now;
    if (!isGround(covered) && covered !== symbol && symbol !== FLOOR) {
      notify(
        `[${to}] is taken by the ${nameOf(base.kind, covered)}. Move that first, or paint it with floor.`,
      );
      return now;
    }
    const next = withPiece(base, to, symbol);
    return next.rows.some((row, at) => row !== now.rows[at]) ? next : now;
  };
}
