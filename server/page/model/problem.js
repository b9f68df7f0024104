/* Between the page's mazes and the API's problems. Only plain rows come this way, from /v1/read, a link or an
 * example; every other form of a maze is the server's to read.
 *
 * Plain rows write X, S and G, unless that letter is one of the keys. Then they have the sign that the page
 * itself uses. */
import {
  END,
  FLOOR,
  LETTERS,
  MOST_SIDE,
  MOST_TIME,
  START,
  WALL,
  piecesOf,
  sizeOf,
  symbolAt,
} from "./maze.js";

/**
 * @import { Cell, Goal, Kind, Maze, Piece } from "./maze.js"
 *
 * @typedef {{grid: readonly string[], format?: string, keys?: string, start?: string, end?: string | Cell, kind?: string,
 *   time?: number, find?: string, unlock?: string, goal?: string}} Problem
 */

const SIGNS = [WALL, START, END];

/** @type {Goal[]} */
const GOALS = ["end", "keys", "keys-then-end", "keys-then-home"];

/** Input that the page will not guess at. */
export class Unreadable extends Error {}

/**
 * The letters that the keys and doors among some pieces have, in order.
 * @param {Piece[]} pieces
 */
export function keysOf(pieces) {
  const symbols = new Set(pieces.map(({ symbol }) => symbol.toLowerCase()));
  return LETTERS.filter((letter) => symbols.has(letter)).join("");
}

/**
 * The character of plain rows for one of the page's symbols.
 * @param {Kind} kind
 * @param {string} symbol
 * @param {string} keys
 */
export function characterOf(kind, symbol, keys) {
  if (symbol === END && kind === "exact-time") return "D";
  const letter = { [WALL]: "X", [START]: "S", [END]: "G" }[symbol];
  return letter && !keys.includes(letter.toLowerCase()) ? letter : symbol;
}

/**
 * The page's symbol for a character, or null if it is no cell of this kind.
 * @param {Kind} kind
 * @param {string} character
 */
export function symbolOf(kind, character, keys = "") {
  if (character === FLOOR || character === WALL) return character;
  const sign = SIGNS.find((symbol) => characterOf(kind, symbol, keys) === character.toUpperCase());
  return sign ?? (kind === "keys-doors" && /^[a-z]$/i.test(character) ? character : null);
}

/**
 * The maze in plain rows, with the fields that differ from the API's defaults, but with the goal under the
 * page's own name. The question comes last.
 * @param {Maze} maze
 * @returns {Problem}
 */
export function fieldsOf(maze) {
  const { kind, format, rows, time, find, unlock, goal } = maze;
  const keys = keysOf(piecesOf(maze));
  /** @param {string} symbol */
  const written = (symbol) => characterOf(kind, symbol, keys);
  return {
    grid: rows.map((row) => SIGNS.reduce((text, sign) => text.split(sign).join(written(sign)), row)),
    ...(format !== "grid" && { format }),
    ...(/[f-z]/.test(keys) && { keys }),
    ...(written(START) === START && { start: START }),
    ...(written(END) === END && { end: END }),
    ...(unlock !== "all" && { unlock }),
    ...(goal !== "end" && { goal }),
    ...(find ? { kind, find } : kind === "exact-time" ? { time } : { kind }),
  };
}

/**
 * The API says where a walk for every key must finish by giving an `end`, or by giving none.
 * @param {Maze} maze
 * @returns {Problem}
 */
export function problemOf(maze) {
  if (maze.goal === "end") return fieldsOf(maze);
  const usesEnds = maze.goal === "keys-then-end";
  const rows = usesEnds ? maze.rows : maze.rows.map((row) => row.replaceAll(END, FLOOR));
  const { end = "G", ...problem } = fieldsOf({ ...maze, rows, goal: "keys" });
  if (maze.goal === "keys") return problem;
  return { ...problem, end: usesEnds ? end : (problem.start ?? "S") };
}

/**
 * The maze of a problem as /v1/read gives it, where an end is a cell only if something else stands there too.
 * @param {Problem} problem
 * @returns {Maze}
 */
export function mazeOf(problem) {
  const { goal, end } = problem;
  const maze = mazeOfFields(problem);
  if (goal !== "keys" || end === undefined) return maze;
  if (typeof end === "string") return { ...maze, goal: "keys-then-end" };
  if (symbolAt(maze, end) === START) return { ...maze, goal: "keys-then-home" };
  throw new Unreadable("This page cannot draw an end that is also a key or a door. The API takes it.");
}

/**
 * The inverse of fieldsOf. It checks what drawing relies on. Whether it is a fair problem is for the server to say.
 * @param {Problem} fields
 * @returns {Maze}
 */
export function mazeOfFields(fields) {
  const { grid, time = 0 } = fields;
  const format = choice(fields, "format", ["grid", "rooms"]) ?? "grid";
  if (!grid[0]) throw new Unreadable("The grid is empty.");
  const sides = Object.values(sizeOf({ format, rows: grid }));
  if (sides.some((side) => side < 1 || !Number.isInteger(side))) {
    throw new Unreadable("Rooms need an odd number of rows and of columns, and three or more.");
  }
  if (sides.some((side) => side > MOST_SIDE)) {
    throw new Unreadable(`This page draws up to ${MOST_SIDE} × ${MOST_SIDE} cells. The API takes more.`);
  }
  if (!Number.isInteger(time) || time < 0 || time > MOST_TIME) {
    throw new Unreadable(`The time must be a whole number from 0 to ${MOST_TIME}.`);
  }
  const usualKind = fields.time === undefined ? "keys-doors" : "exact-time";
  const kind = choice(fields, "kind", ["exact-time", "keys-doors"]) ?? usualKind;
  return {
    kind,
    format,
    rows: rowsOf(fields, kind),
    time,
    find: choice(fields, "find", ["shortest", "longest"]) ?? null,
    unlock: choice(fields, "unlock", ["all", "any"]) ?? "all",
    goal: choice(fields, "goal", GOALS) ?? "end",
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
function rowsOf({ grid, keys: named = "" }, kind) {
  const keys = named.replace(/(.)-(.)/g, (_, first, last) =>
    LETTERS.filter((at) => at >= first && at <= last).join(""),
  );
  const wall = characterOf(kind, WALL, keys);
  return grid.map((row, at) => {
    if (row.length !== grid[0].length) {
      throw new Unreadable(`Row ${at} has ${row.length} cells, but row 0 has ${grid[0].length}.`);
    }
    return row.replaceAll(wall, WALL).replace(/[^.#]/gu, (character, column) => {
      const symbol = symbolOf(kind, character, keys);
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
  if (problem.format || problem.keys || problem.unlock || problem.goal || problem.find) {
    return new File([JSON.stringify(problem, null, 1), "\n"], "maze.json");
  }
  const { height, width } = sizeOf(maze);
  const header = maze.kind === "exact-time" ? [height, width, maze.time] : [height, width];
  const lines = [header.join(" "), ...problem.grid, header.map(() => 0).join(" ")];
  return new File([lines.join("\n"), "\n"], "maze.txt");
}
