/* A maze and its question, as a value. An edit returns a new maze, or the same one if it changes nothing, so
 * that identity tells what changed: `rows` stays the same array while only the question moves. */

/**
 * @typedef {"exact-time" | "keys-doors"} Kind
 * @typedef {"shortest" | "longest"} Find
 * @typedef {readonly [row: number, column: number]} Cell
 * @typedef {{cell: Cell, symbol: string}} Piece
 * @typedef {"floor" | "wall" | "start" | "exit" | "treasure" | "key" | "door"} Role
 *
 * @typedef {object} Maze
 * @property {Kind} kind
 * @property {readonly string[]} rows
 * @property {number} time exact-time only, and only while there is no `find`
 * @property {Find | null} find
 * @property {"all" | "any"} unlock keys-doors only
 * @property {"end" | "keys"} goal likewise
 * @property {string} [origin] names the pasted case that this is, or is an edit of
 */

/* None of these is a letter, so that all 26 are free for keys and doors. problem.js translates. */
export const FLOOR = ".";
export const WALL = "#";
export const START = "@";
export const END = "$";
export const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

export const MOST_SIDE = 1024;
export const MOST_TIME = 2 ** 31 - 1;

/**
 * @param {Kind} kind
 * @param {string} symbol
 * @returns {Role}
 */
export function roleOf(kind, symbol) {
  if (symbol === FLOOR) return "floor";
  if (symbol === WALL) return "wall";
  if (symbol === START) return "start";
  if (symbol === END) return kind === "exact-time" ? "exit" : "treasure";
  return symbol >= "a" ? "key" : "door";
}

/**
 * Such as "wall" or "door B".
 * @param {Kind} kind
 * @param {string} symbol
 */
export function nameOf(kind, symbol) {
  const role = roleOf(kind, symbol);
  return role === "key" || role === "door" ? `${role} ${symbol}` : role;
}

/** @param {string | undefined} symbol */
export function isGround(symbol) {
  return symbol === FLOOR || symbol === WALL;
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
    Array.from(text.matchAll(/[^.#]/g), (found) => ({ cell: [row, found.index], symbol: found[0] })),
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
 * Like withSymbol, but there is only one start and one exit: placing one moves it.
 * @param {Maze} maze
 * @param {Cell} cell
 * @param {string} symbol
 */
export function withPiece(maze, cell, symbol) {
  const isSingle = ["start", "exit"].includes(roleOf(maze.kind, symbol));
  const twins = isSingle ? piecesOf(maze).filter((piece) => piece.symbol === symbol) : [];
  const without = twins.reduce((rest, twin) => withSymbol(rest, twin.cell, FLOOR), maze);
  return withSymbol(without, cell, symbol);
}

/**
 * Cuts at, or adds floor to, the bottom and the right. A start or end that is cut off moves inside.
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
    const needed = symbol === START || symbol === END;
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
    const free = near.find((other) => isGround(symbolAt(result, other)));
    if (free) result = withSymbol(result, free, symbol);
  }
  return result;
}

/**
 * Keeps the size, the start and the end.
 * @param {Maze} maze
 * @returns {Maze}
 */
export function cleared(maze) {
  return { ...maze, rows: maze.rows.map((row) => row.replace(/[^@$]/g, FLOOR)) };
}
