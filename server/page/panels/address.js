/* Keeps the address bar and the maze in step, so that a reload loses nothing and a link opens its maze. */
import { notify } from "../lib/dom.js";
import { fragmentOf, mazeIn } from "../model/link.js";
import { Unreadable } from "../model/maze.js";
import { change, maze, past } from "../model/state.js";

/** Browsers limit how often the address may be rewritten. */
const SETTLE_MS = 400;

let timer = 0;

export async function startAddress() {
  await follow();
  past.value = [];
  addEventListener("hashchange", follow);
  maze.onChange(() => {
    clearTimeout(timer);
    timer = setTimeout(record, SETTLE_MS);
  });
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

async function follow() {
  try {
    const linked = await mazeIn(location.hash);
    if (linked) change(linked);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    notify(`The link's maze was not loaded. ${error.message}`);
  }
}
