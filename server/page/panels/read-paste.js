/* Turns pasted text into mazes, or says exactly why not.
 *
 * Judge text has many forms, and the server is the authority on them. So it reads the text first, and its
 * errors are the ones shown. What is left to do here is to cut a text known to be well formed into its cases,
 * and to refuse if the result differs from the server's in number or kind. */
import { Unreadable, isKind, makeMaze, symbolOf } from "../model/maze.js";
import { ServiceError, call } from "../client/service.js";

/**
 * @import { Kind, Maze } from "../model/maze.js"
 * @typedef {{mazes: Maze[], notes: string[]}} Reading
 */

/**
 * @param {string} text
 * @param {Maze} current supplies the time, and the kind, where the text does not say
 * @returns {Promise<Reading>}
 */
export async function readPaste(text, current) {
  /* eslint-disable-next-line no-control-regex -- DOS files end in Ctrl-Z */
  const plain = text.replace(/\x1a\s*$/, "").replace(/\r\n?/g, "\n");
  if (!plain.trim()) throw new Unreadable("There is nothing to read yet.");
  if (/^\s*(\{|\[(?![a-z]))/i.test(plain)) return readJson(plain, current);
  if (/\d/.test(plain)) return readJudgeText(plain);
  return readProblem({ grid: plain }, current);
}

/**
 * @param {string} text
 * @returns {Promise<Reading>}
 */
async function readJudgeText(text) {
  const { reply } = await call("v1/batch?timeout_ms=1", { body: text }).catch((error) => {
    throw error instanceof ServiceError ? new Unreadable(error.message, error.problem) : error;
  });
  /** @type {{results: {kind?: string, error?: {detail: string}}[], warnings?: string[]}} */
  const { results, warnings = [] } = reply;
  const mazes = cutCases(text);
  if (mazes.length !== results.length || mazes.some(({ kind }, at) => kind !== results[at].kind)) {
    throw new Unreadable("The page cannot be sure of this text's cases. Paste them one row to a line.");
  }
  if (!mazes.length) throw new Unreadable("The text ends before its first case.");
  return { mazes, notes: warnings };
}

/** @param {string} text well-formed judge text */
function cutCases(text) {
  const body = text.slice(text.search(/^\s*\d/m)).replaceAll("…", "...");
  const mazes = [];
  for (const [, height, width, time, rest] of body.matchAll(/(\d+)\s+(\d+)(?:\s+(\d+))?(\D*)/g)) {
    if (Number(height) === 0) break;
    const cells = rest.replace(/\s/g, "");
    if (cells.length !== Number(height) * Number(width)) return [];
    const rows = cells.match(new RegExp(`.{${Number(width)}}`, "g")) ?? [];
    mazes.push(makeMaze(time === undefined ? "keys-doors" : "exact-time", rows, Number(time ?? 0)));
  }
  return mazes;
}

/**
 * An array of rows, or the body of a request to /v1/solve.
 * @param {string} text
 * @param {Maze} current
 */
function readJson(text, current) {
  let value;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Unreadable(`This begins like JSON, but is not: ${/** @type {Error} */ (error).message}.`);
  }
  if (Array.isArray(value)) return readProblem({ grid: value }, current);

  const known = ["grid", "kind", "time", "witness", "timeout_ms", "id"];
  const unknown = Object.keys(value).find((field) => !known.includes(field));
  if (unknown)
    throw new Unreadable(`The page reads one problem's grid, kind and time, but not “${unknown}”.`);
  const { grid, kind } = value;
  const time = typeof value.time === "string" && /^\d+$/.test(value.time) ? Number(value.time) : value.time;
  if (kind != null && !isKind(kind)) throw new Unreadable("The kind must be exact-time or keys-doors.");
  if (time != null && kind === "keys-doors") throw new Unreadable("A keys-doors problem has no time.");
  return readProblem({ grid, kind: kind ?? (time == null ? undefined : "exact-time"), time }, current);
}

/**
 * @param {{grid: unknown, kind?: Kind, time?: number}} problem
 * @param {Maze} current
 * @returns {Reading}
 */
function readProblem({ grid, kind, time }, current) {
  kind ??= likelyKind(String(grid)) ?? current.kind;
  const rows = typeof grid === "string" ? rowsOfPicture(grid, kind) : rowsOfArray(grid);
  const maze = makeMaze(kind, rows, time ?? current.time);
  const timeless = kind === "exact-time" && time == null;
  return { mazes: [maze], notes: timeless ? ["The grid came with no time: choose one."] : [] };
}

/**
 * Only keys-doors has a treasure, or letters other than D.
 * @param {string} cells
 * @returns {Kind | null}
 */
function likelyKind(cells) {
  return /[abceg]/i.test(cells) ? "keys-doors" : /d/i.test(cells) ? "exact-time" : null;
}

/** @param {unknown} grid */
function rowsOfArray(grid) {
  const isCell = (/** @type {unknown} */ cell) => typeof cell === "string" && cell.length === 1;
  if (!Array.isArray(grid)) throw new Unreadable("The problem has no grid.");
  return grid.map((row, at) => {
    if (typeof row === "string") return row;
    if (Array.isArray(row) && row.every(isCell)) return row.join("");
    throw new Unreadable(`Row ${at} is neither a string nor an array of single characters.`);
  });
}

/**
 * A bare grid, one row to a line.
 * @param {string} picture
 * @param {Kind} kind
 */
function rowsOfPicture(picture, kind) {
  /** @type {string[]} */
  const rows = [];
  for (const [at, text] of picture.split("\n").entries()) {
    const line = at + 1;
    const stray = [...text.matchAll(/[^\s.X…]/gu)].find(([character]) => !symbolOf(kind, character));
    if (stray) {
      const cells = kind === "exact-time" ? ". X S D" : ". X S G, doors A to E and keys a to e";
      const message = `“${stray[0]}” on line ${line} is not a cell. The cells are ${cells}.`;
      throw new Unreadable(message, { line, column: stray.index + 1 });
    }
    /* Blanks may stand between all the cells of a row. Between only some, they may be meant as floor. */
    const words = text.replaceAll("…", "...").trim().split(/\s+/);
    if (words.length > 1 && words.some((word) => word.length > 1)) {
      const message = `Line ${line} has a blank among its cells. Floor is written as a dot.`;
      throw new Unreadable(message, { line, column: text.search(/(?<=\S)\s/) + 1 });
    }
    const row = words.join("");
    if (row && rows.length && row.length !== rows[0].length) {
      throw new Unreadable(`Line ${line} has ${row.length} cells, but the first row has ${rows[0].length}.`, {
        line,
      });
    }
    if (row) rows.push(row);
  }
  return rows;
}
