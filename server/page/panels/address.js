/* Keeps the address bar and the maze in step, so that a reload loses nothing and a link opens its maze. */
import { notify } from "../lib/dom.js";
import { keep } from "../lib/storage.js";
import { fragmentOf, mazeIn } from "../model/link.js";
import { Unreadable } from "../model/problem.js";
import { maze } from "../model/state.js";
import { change } from "../model/undo.js";

/** @import { Maze } from "../model/maze.js" */

/** Browsers limit how often the address may be rewritten. */
const SETTLE_MS = 400;

/** The maze of the address with no fragment. */
const OPENING = maze.value;

let timer = 0;

export async function startAddress() {
  maze.onChange(() => {
    clearTimeout(timer);
    timer = setTimeout(record, SETTLE_MS);
  });
  addEventListener("hashchange", async () => change(await unlessShown(await addressed())));

  /* The address may lag behind the maze, or name a part of the page, so on a return it is not asked. */
  const left = keep("maze", () => ({ hash: location.hash, maze: maze.value }));
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isReturn = left && (visit?.type === "reload" || left.hash === location.hash);
  maze.value = await unlessShown(isReturn ? left.maze : await addressed());
}

/** The link to the maze as it is now. */
export async function currentLink() {
  return new URL(await fragmentOf(maze.value), location.href).href;
}

async function record() {
  const recorded = maze.value;
  const link = await currentLink();
  if (recorded === maze.value) history.replaceState(null, "", link);
}

/** Null if the address has no maze that can be shown. */
async function addressed() {
  try {
    return location.hash ? await mazeIn(location.hash) : OPENING;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    notify(`The link's maze was not loaded. ${error.message}`);
    return null;
  }
}

/**
 * The maze on the board, if `other` is the same as it or null.
 * @param {Maze | null} other
 */
async function unlessShown(other) {
  return other && (await fragmentOf(other)) !== (await fragmentOf(maze.value)) ? other : maze.value;
}
