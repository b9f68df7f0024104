/* The pager through the cases of a pasted text. Each case keeps its edits. */
import { byId, numberIn, onClick } from "../lib/dom.js";
import { Signal, watch } from "../lib/signal.js";
import { keep } from "../lib/storage.js";
import { maze } from "../model/state.js";
import { change } from "../model/undo.js";

/** @import { Maze } from "../model/maze.js" */

const cases = new Signal(/** @type {Maze[]} */ ([]));
const field = byId("case", HTMLInputElement);
const back = onClick("case-back", () => turnTo(latest - 1));
const on = onClick("case-on", () => turnTo(latest + 1));

/** The case that was last on the board. */
let latest = 0;

export function startCases() {
  cases.value = keep("cases", () => cases.value) ?? [];
  onClick("cases-close", () => (cases.value = []));
  field.addEventListener("change", () => turnTo((numberIn(field) ?? latest + 1) - 1));
  watch([cases, maze], follow);
}

/**
 * Puts the first on the board, and offers the others.
 * @param {Maze[]} mazes
 */
export function loadCases(mazes) {
  const paste = Date.now();
  const named = mazes.map((each, at) => ({ ...each, origin: `${paste} ${at}` }));
  cases.value = named.length > 1 ? named : [];
  change(named[0]);
}

/** @param {number} index */
function turnTo(index) {
  change(cases.value[index] ?? maze.value);
  follow();
}

function follow() {
  const all = cases.value;
  const shown = all.findIndex(({ origin }) => origin === maze.value.origin);
  if (shown >= 0) all[(latest = shown)] = maze.value;
  byId("cases", HTMLElement).hidden = all.length === 0;
  byId("case-count", HTMLElement).textContent = `of ${all.length}`;
  field.max = String(all.length);
  field.value = shown < 0 ? "" : String(shown + 1);
  back.ariaDisabled = String(latest === 0);
  on.ariaDisabled = String(latest === all.length - 1);
}
