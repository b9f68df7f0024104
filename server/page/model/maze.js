/* A maze and its question, as a value. An edit returns a new maze, or the same one if it changes nothing, so
 * that identity tells what changed: `rows` stays the same array while only the question moves.
 *
 * A maze of rooms has a symbol for each room, for each side between two rooms and for each post. Its cells
 * count rooms, as the API's do, so a side lies at a half: [0, 0.5] is between the first two rooms. */

/**
 * @typedef {"exact-time" | "keys-doors"} Kind
 * @typedef {"shortest" | "longest"} Find
 * @typedef {"end" | "keys" | "keys-then-end" | "keys-then-home"} Goal
 * @typedef {readonly [row: number, column: number]} Cell
 * @typedef {{cell: Cell, symbol: string}} Piece
 * @typedef {"floor" | "wall" | "start" | "exit" | "treasure" | "key" | "door"} Role
 *
 * @typedef {object} Maze
 * @property {Kind} kind
 * @property {"grid" | "rooms"} format
 * @property {readonly string[]} rows
 * @property {number} time exact-time only, and only while there is no `find`
 * @property {Find | null} find
 * @property {"all" | "any"} unlock keys-doors only
 * @property {Goal} goal likewise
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

/**
 * The distance from one symbol to the next, in cells.
 * @param {Pick<Maze, "format">} maze
 */
export function pitchOf({ format }) {
  return format === "rooms" ? 0.5 : 1;
}

/**
 * Where a row or a column lies among the symbols.
 * @param {Pick<Maze, "format">} maze
 * @param {number} coordinate
 */
function offsetOf({ format }, coordinate) {
  return format === "rooms" ? 2 * coordinate + 1 : coordinate;
}

/**
 * The inverse of offsetOf.
 * @param {Pick<Maze, "format">} maze
 * @param {number} offset
 */
function coordinateOf({ format }, offset) {
  return format === "rooms" ? (offset - 1) / 2 : offset;
}

/**
 * A cell's place among all the symbols, row by row.
 * @param {Maze} maze
 * @param {Cell} cell
 */
export function indexOf(maze, [row, column]) {
  return offsetOf(maze, row) * maze.rows[0].length + offsetOf(maze, column);
}

/** @param {Pick<Maze, "format" | "rows">} maze */
export function sizeOf(maze) {
  return { height: coordinateOf(maze, maze.rows.length), width: coordinateOf(maze, maze.rows[0].length) };
}

/** @param {Maze} maze */
export function openCellsOf(maze) {
  const { height, width } = sizeOf(maze);
  let count = 0;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) if (symbolAt(maze, [row, column]) !== WALL) count++;
  }
  return count;
}

/**
 * Undefined outside the maze.
 * @param {Maze} maze
 * @param {Cell} cell
 * @returns {string | undefined}
 */
export function symbolAt(maze, [row, column]) {
  return maze.rows[offsetOf(maze, row)]?.[offsetOf(maze, column)];
}

/**
 * Whether a symbol may be put at a cell. Among rooms, pieces go in the rooms, walls between them, and the posts
 * stay as they are.
 * @param {Maze} maze
 * @param {Cell} cell
 * @param {string} symbol
 */
export function fits({ format }, cell, symbol) {
  if (format === "grid") return true;
  const halves = cell.filter((coordinate) => !Number.isInteger(coordinate)).length;
  if (symbol === FLOOR) return halves < 2;
  return halves === (symbol === WALL ? 1 : 0);
}

/**
 * Every cell that is neither floor nor wall.
 * @param {Maze} maze
 * @returns {Piece[]}
 */
export function piecesOf(maze) {
  return maze.rows.flatMap((text, row) =>
    Array.from(text.matchAll(/[^.#]/g), (found) => ({
      cell: [coordinateOf(maze, row), coordinateOf(maze, found.index)],
      symbol: found[0],
    })),
  );
}

/**
 * @param {Maze} maze
 * @param {Cell} cell
 * @param {string} symbol
 * @returns {Maze}
 */
export function withSymbol(maze, cell, symbol) {
  const [row, column] = cell.map((coordinate) => offsetOf(maze, coordinate));
  const text = maze.rows[row];
  if (text[column] === symbol) return maze;
  return { ...maze, rows: maze.rows.with(row, text.slice(0, column) + symbol + text.slice(column + 1)) };
}

/**
 * The rows of a maze of this size with nothing in it. Rooms keep their posts and their outer wall.
 * @param {Maze} maze
 * @param {{height: number, width: number}} size
 */
function emptyRows({ format }, { height, width }) {
  if (format === "grid") return Array(height).fill(FLOOR.repeat(width));
  const rooms = WALL + FLOOR.repeat(2 * width - 1) + WALL;
  const posts = (WALL + FLOOR).repeat(width) + WALL;
  const outer = WALL.repeat(2 * width + 1);
  return [outer, ...Array.from({ length: 2 * height - 1 }, (_, row) => (row % 2 ? posts : rooms)), outer];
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
  const rows = emptyRows(maze, { height, width }).map((empty, row) => {
    const kept = (maze.rows[row] ?? "").slice(0, empty.length);
    return kept + empty.slice(kept.length);
  });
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
  const ends = piecesOf(maze).filter(({ symbol }) => symbol === START || symbol === END);
  const empty = { ...maze, rows: emptyRows(maze, sizeOf(maze)) };
  return ends.reduce((rest, { cell, symbol }) => withSymbol(rest, cell, symbol), /** @type {Maze} */ (empty));
}
