/* A maze as a value. An edit returns a new maze, or the same one if it changes nothing, so that identity
 * tells what changed: `rows` stays the same array while only the time moves. */

/**
 * @typedef {"exact-time" | "keys-doors"} Kind
 * @typedef {Readonly<{kind: Kind, rows: readonly string[], time: number}>} Maze keys-doors ignores `time`
 * @typedef {readonly [row: number, column: number]} Cell
 * @typedef {{cell: Cell, symbol: string}} Piece
 * @typedef {"floor" | "wall" | "start" | "exit" | "treasure" | "key" | "door"} Role
 */

export const FLOOR = ".";
export const WALL = "X";
export const LETTERS = [..."abcde"];
export const MOST_SIDE = 1024;
export const MOST_TIME = 2 ** 31 - 1;

/** Input that the page will not guess at. */
export class Unreadable extends Error {
  /**
   * @param {string} message
   * @param {{line?: number, column?: number}} place in the text, from 1
   */
  constructor(message, { line, column } = {}) {
    super(message);
    this.line = line;
    this.column = column;
  }
}

/**
 * @param {unknown} name
 * @returns {name is Kind}
 */
export function isKind(name) {
  return name === "exact-time" || name === "keys-doors";
}

/**
 * The symbol that a typed character stands for, or null if it is no cell of this kind.
 * @param {Kind} kind
 * @param {string} character
 */
export function symbolOf(kind, character) {
  if (character === "#") return WALL;
  const anyCase = kind === "exact-time" ? /^[.xsd]$/i : /^[.xsg]$/i;
  if (anyCase.test(character)) return character.toUpperCase();
  return kind === "keys-doors" && /^[a-e]$/i.test(character) ? character : null;
}

/**
 * @param {Kind} kind
 * @param {string} symbol
 * @returns {Role}
 */
export function roleOf(kind, symbol) {
  if (symbol === FLOOR) return "floor";
  if (symbol === WALL) return "wall";
  if (symbol === "S") return "start";
  if (kind === "exact-time") return "exit";
  if (symbol === "G") return "treasure";
  return symbol >= "a" ? "key" : "door";
}

/**
 * Checks the shape and the characters. Whether it is a fair problem is for the server to say.
 * @param {Kind} kind
 * @param {readonly string[]} rows
 * @param {number} time
 * @returns {Maze}
 */
export function makeMaze(kind, rows, time) {
  if (!rows[0]) throw new Unreadable("The grid is empty.");
  if (rows.length > MOST_SIDE || rows[0].length > MOST_SIDE) {
    throw new Unreadable(`This page draws up to ${MOST_SIDE} × ${MOST_SIDE} cells. The API takes more.`);
  }
  if (!Number.isInteger(time) || time < 0 || time > MOST_TIME) {
    throw new Unreadable(`The time must be a whole number from 0 to ${MOST_TIME}.`);
  }
  const checked = rows.map((row, at) => {
    if (row.length !== rows[0].length) {
      throw new Unreadable(`Row ${at} has ${row.length} cells, but row 0 has ${rows[0].length}.`);
    }
    return row.replace(/[^.X]/gu, (character, column) => {
      const symbol = symbolOf(kind, character);
      if (!symbol) throw new Unreadable(`“${character}” at [${at},${column}] is not a cell of ${kind}.`);
      return symbol;
    });
  });
  return { kind, rows: checked, time };
}

/** @param {Maze} maze */
export function sizeOf({ rows }) {
  return { height: rows.length, width: rows[0].length };
}

/**
 * Undefined outside the maze.
 * @param {Maze} maze
 * @param {Cell} cell
 * @returns {string | undefined}
 */
export function symbolAt({ rows }, [row, column]) {
  return rows[row]?.[column];
}

/**
 * Every cell that is neither floor nor wall.
 * @param {Maze} maze
 * @returns {Piece[]}
 */
export function piecesOf({ rows }) {
  return rows.flatMap((text, row) =>
    Array.from(text.matchAll(/[^.X]/g), (found) => ({ cell: [row, found.index], symbol: found[0] })),
  );
}

/**
 * @param {Maze} maze
 * @param {Cell} cell
 * @param {string} symbol
 * @returns {Maze}
 */
export function withSymbol(maze, [row, column], symbol) {
  const text = maze.rows[row];
  if (text[column] === symbol) return maze;
  return { ...maze, rows: maze.rows.with(row, text.slice(0, column) + symbol + text.slice(column + 1)) };
}

/**
 * Like withSymbol, but there is only one start and one exit: placing one moves it, and nothing covers it.
 * @param {Maze} maze
 * @param {Cell} cell
 * @param {string} symbol
 */
export function withPiece(maze, cell, symbol) {
  /** @param {string} other */
  const isSingle = (other) => ["start", "exit"].includes(roleOf(maze.kind, other));
  const covered = symbolAt(maze, cell);
  if (!covered || (covered !== symbol && symbol !== FLOOR && isSingle(covered))) return maze;
  const twins = isSingle(symbol) ? piecesOf(maze).filter((piece) => piece.symbol === symbol) : [];
  if (covered === symbol && twins.length <= 1) return maze;
  const without = twins.reduce((rest, twin) => withSymbol(rest, twin.cell, FLOOR), maze);
  return withSymbol(without, cell, symbol);
}

/**
 * Cuts at, or adds floor to, the bottom and the right. A start or goal that is cut off moves inside.
 * @param {Maze} maze
 * @param {number} height
 * @param {number} width
 * @returns {Maze}
 */
export function resized(maze, height, width) {
  const rows = Array.from({ length: height }, (_, row) =>
    (maze.rows[row] ?? "").slice(0, width).padEnd(width, FLOOR),
  );
  let result = { ...maze, rows: /** @type {readonly string[]} */ (rows) };
  for (const { cell, symbol } of piecesOf(maze)) {
    const needed = symbol === "S" || symbol === goalOf(maze.kind);
    if (!needed || result.rows.some((row) => row.includes(symbol))) continue;
    const [row, column] = [Math.min(cell[0], height - 1), Math.min(cell[1], width - 1)];
    /** @type {Cell[]} */
    const near = [
      [row, column],
      [row, column - 1],
      [row - 1, column],
      [row, column + 1],
      [row + 1, column],
    ];
    const free = near.find((other) => [FLOOR, WALL].includes(symbolAt(result, other) ?? ""));
    if (free) result = withSymbol(result, free, symbol);
  }
  return result;
}

/**
 * Keeps the size, the start and the goal.
 * @param {Maze} maze
 * @returns {Maze}
 */
export function cleared(maze) {
  const others = new RegExp(`[^S${goalOf(maze.kind)}]`, "g");
  return { ...maze, rows: maze.rows.map((row) => row.replace(others, FLOOR)) };
}

/** @param {Kind} kind */
export function goalOf(kind) {
  return kind === "exact-time" ? "D" : "G";
}
