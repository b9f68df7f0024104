/* Between the page's mazes and the API's problems. Only plain rows come this way, from /v1/read, a link or an
 * example; every other form of a maze is the server's to read.
 *
 * Plain rows write X, S and G unless the keys, which run from a to some last letter, need that letter. Then they
 * have the sign that the page itself uses. */
import { END, FLOOR, MOST_SIDE, MOST_TIME, START, WALL, piecesOf, sizeOf } from "./maze.js";

/**
 * @import { Kind, Maze } from "./maze.js"
 *
 * @typedef {{grid: readonly string[], keys?: string, start?: string, end?: string, kind?: string, time?: number,
 *   find?: string, unlock?: string, goal?: string}} Problem
 */

const SIGNS = [WALL, START, END];
const USUAL_LAST_KEY = "e";

/** Input that the page will not guess at. */
export class Unreadable extends Error {}

/**
 * The character of plain rows for one of the page's symbols.
 * @param {Kind} kind
 * @param {string} symbol
 */
export function characterOf(kind, symbol, lastKey = USUAL_LAST_KEY) {
  if (symbol === END && kind === "exact-time") return "D";
  const letter = { [WALL]: "X", [START]: "S", [END]: "G" }[symbol];
  return letter && letter.toLowerCase() > lastKey ? letter : symbol;
}

/**
 * The page's symbol for a character, or null if it is no cell of this kind.
 * @param {Kind} kind
 * @param {string} character
 */
export function symbolOf(kind, character, lastKey = USUAL_LAST_KEY) {
  if (character === FLOOR || character === WALL) return character;
  const sign = SIGNS.find((symbol) => characterOf(kind, symbol, lastKey) === character.toUpperCase());
  return sign ?? (kind === "keys-doors" && /^[a-z]$/i.test(character) ? character : null);
}

/**
 * With only the fields that differ from the API's defaults. The question comes last.
 * @param {Maze} maze
 * @returns {Problem}
 */
export function problemOf(maze) {
  const { kind, rows, time, find, unlock, goal } = maze;
  const letters = piecesOf(maze).map(({ symbol }) => symbol.toLowerCase());
  const lastKey = letters.reduce((last, letter) => (letter > last ? letter : last), USUAL_LAST_KEY);
  /** @param {string} symbol */
  const written = (symbol) => characterOf(kind, symbol, lastKey);
  return {
    grid: rows.map((row) => SIGNS.reduce((text, sign) => text.split(sign).join(written(sign)), row)),
    ...(lastKey !== USUAL_LAST_KEY && { keys: `a-${lastKey}` }),
    ...(written(START) === START && { start: START }),
    ...(written(END) === END && { end: END }),
    ...(unlock !== "all" && { unlock }),
    ...(goal !== "end" && { goal }),
    ...(find ? { kind, find } : kind === "exact-time" ? { time } : { kind }),
  };
}

/**
 * Checks what drawing relies on. Whether it is a fair problem is for the server to say.
 * @param {Problem} problem
 * @returns {Maze}
 */
export function mazeOf(problem) {
  const { grid, time = 0 } = problem;
  if (!grid[0]) throw new Unreadable("The grid is empty.");
  if (grid.length > MOST_SIDE || grid[0].length > MOST_SIDE) {
    throw new Unreadable(`This page draws up to ${MOST_SIDE} × ${MOST_SIDE} cells. The API takes more.`);
  }
  if (!Number.isInteger(time) || time < 0 || time > MOST_TIME) {
    throw new Unreadable(`The time must be a whole number from 0 to ${MOST_TIME}.`);
  }
  const usualKind = problem.time === undefined ? "keys-doors" : "exact-time";
  const kind = choice(problem, "kind", ["exact-time", "keys-doors"]) ?? usualKind;
  return {
    kind,
    rows: rowsOf(problem, kind),
    time,
    find: choice(problem, "find", ["shortest", "longest"]) ?? null,
    unlock: choice(problem, "unlock", ["all", "any"]) ?? "all",
    goal: choice(problem, "goal", ["end", "keys"]) ?? "end",
  };
}

/**
 * @template {string} const Value
 * @param {Problem} problem
 * @param {keyof Problem} field
 * @param {Value[]} values
 */
function choice(problem, field, values) {
  const chosen = values.find((value) => value === problem[field]);
  if (!chosen && field in problem) throw new Unreadable(`The ${field} must be ${values.join(" or ")}.`);
  return chosen;
}

/**
 * @param {Problem} problem
 * @param {Kind} kind
 */
function rowsOf({ grid, keys }, kind) {
  const lastKey = keys?.at(-1);
  const wall = characterOf(kind, WALL, lastKey);
  return grid.map((row, at) => {
    if (row.length !== grid[0].length) {
      throw new Unreadable(`Row ${at} has ${row.length} cells, but row 0 has ${grid[0].length}.`);
    }
    return row.replaceAll(wall, WALL).replace(/[^.#]/gu, (character, column) => {
      const symbol = symbolOf(kind, character, lastKey);
      if (!symbol) throw new Unreadable(`“${character}” at [${at},${column}] is not a cell of ${kind}.`);
      return symbol;
    });
  });
}

/**
 * A file that `mazed solve` and this page read: judge text, or JSON where that cannot say it all.
 * @param {Maze} maze
 */
export function fileOf(maze) {
  const problem = problemOf(maze);
  if (problem.keys || problem.unlock || problem.goal) {
    return new File([JSON.stringify(problem, null, 1), "\n"], "maze.json");
  }
  const { height, width } = sizeOf(maze);
  const header = maze.kind === "exact-time" ? [height, width, maze.time] : [height, width];
  const lines = [header.join(" "), ...problem.grid, header.map(() => 0).join(" ")];
  return new File([lines.join("\n"), "\n"], "maze.txt");
}
