/* Opens the maze of a link, and mirrors the board's maze in the address bar.
 *
 * A mirror may lag, so it is never read back. To tell one from a link, the page marks each history entry that
 * it writes with the visit that the entry belongs to. */
import { notify } from "../lib/dom.js";
import { fragmentOf, mazeIn } from "../model/link.js";
import { Unreadable } from "../model/problem.js";
import { maze } from "../model/state.js";
import { change } from "../model/undo.js";
import { visit } from "../model/workspace.js";

/** Browsers limit how often the address may be rewritten. */
const SETTLE_MS = 400;

let timer = 0;

export async function startAddress() {
  /* Chromium drops the mark of an entry that is rewritten while it is being reloaded. */
  const isReturn = location.href === visit.leftAt;
  addEventListener("beforeunload", () => (visit.leftAt = isMarked() ? location.href : ""));

  await arrive(isReturn || isMarked());
  addEventListener("popstate", () => arrive(isMarked()));
  maze.onChange(() => {
    clearTimeout(timer);
    timer = setTimeout(mirror, SETTLE_MS);
  });
}

/** The link to the maze as it is now. */
export async function currentLink() {
  return new URL(await fragmentOf(maze.value), location.href).href;
}

function isMarked() {
  return history.state?.visit === visit.id;
}

/**
 * A damaged link stays in the address, so that a reload says again what is wrong with it.
 * @param {boolean} isMirror
 */
async function arrive(isMirror) {
  clearTimeout(timer);
  try {
    if (!isMirror) await openLink();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    notify(`The link's maze was not loaded, so the board shows another. ${error.message}`);
    return;
  }
  visit.id ||= Date.now();
  /* Not at once: the browser has yet to scroll to a part of the page that the address names. */
  timer = setTimeout(mirror, location.hash ? SETTLE_MS : 0);
}

async function openLink() {
  const linked = await mazeIn(location.hash);
  if (!linked || (await fragmentOf(linked)) === (await fragmentOf(maze.value))) return;
  visit.id = history.state?.visit ?? Date.now();
  change(linked);
}

async function mirror() {
  const [mirrored, { href }] = [maze.value, location];
  const link = await currentLink();
  if (mirrored === maze.value && href === location.href) history.replaceState({ visit: visit.id }, "", link);
}
