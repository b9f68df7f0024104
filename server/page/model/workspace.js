/* The one owner of what the user is working on. The address bar only mirrors its maze.
 *
 * It is stored for this tab whenever the page may be about to go, so that a reload loses nothing. */
import { notify } from "../lib/dom.js";
import { Signal } from "../lib/signal.js";
import { maze, token } from "./state.js";

/**
 * @import { Kind, Maze } from "./maze.js"
 *
 * @typedef {object} Stored
 * @property {typeof visit} visit
 * @property {Maze} maze
 * @property {Partial<Record<Kind, Maze>>} drafts
 * @property {Maze[] | number} cases only their count, if they were too large to store
 * @property {string} token
 */

const KEY = "mazed-workspace";

/** The work since a link was last opened: the id that its history entries carry, and the address that it left. */
export const visit = { id: 0, leftAt: "" };

/**
 * The latest maze of each kind, so that a look at the other loses nothing.
 * @type {Stored["drafts"]}
 */
export const drafts = {};

/** The cases of the latest paste, each with its edits. Empty unless there are several. */
export const cases = new Signal(/** @type {Maze[]} */ ([]));

export function startWorkspace() {
  restore();
  drafts[maze.value.kind] = maze.value;
  maze.onChange((next) => {
    drafts[next.kind] = next;
    const at = indexOfCase(next);
    if (at >= 0) cases.value[at] = next;
  });
  addEventListener("pagehide", store);
  document.addEventListener("visibilitychange", () => document.hidden && store());
}

/**
 * Which of the cases a maze is, or is an edit of; -1 for none.
 * @param {Maze} of
 */
export function indexOfCase({ origin }) {
  return cases.value.findIndex((each) => each.origin === origin);
}

/** Returns whether all of it was stored. */
export function store() {
  const rest = { visit, maze: maze.value, drafts, token: token.value };
  if (write({ ...rest, cases: cases.value })) return true;
  write({ ...rest, cases: cases.value.length });
  return false;
}

/**
 * False where storage is barred or full.
 * @param {Stored} stored
 */
function write(stored) {
  try {
    sessionStorage.removeItem(KEY); /* or a failure would bring back an older one */
    sessionStorage.setItem(KEY, JSON.stringify(stored));
    return true;
  } catch {
    return false;
  }
}

/** @returns {Stored | null} */
function read() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

function restore() {
  const stored = read();
  if (!stored) return;
  Object.assign(visit, stored.visit);
  maze.value = stored.maze;
  token.value = stored.token;
  Object.assign(drafts, stored.drafts);
  if (Array.isArray(stored.cases)) cases.value = stored.cases;
  else if (stored.cases)
    notify(`The ${stored.cases} cases were too large for the browser to keep. Open them again.`);
}
