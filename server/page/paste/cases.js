/* The pager through the cases of a pasted text. */
import { byId, numberIn, onClick } from "../lib/dom.js";
import { watch } from "../lib/signal.js";
import { maze } from "../model/state.js";
import { change } from "../model/undo.js";
import { cases, indexOfCase, store } from "../model/workspace.js";

/** @import { Maze } from "../model/maze.js" */

const field = byId("case", HTMLInputElement);
const back = onClick("case-back", () => turnTo(latest - 1));
const on = onClick("case-on", () => turnTo(latest + 1));

/** The case that was last on the board. */
let latest = 0;

export function startCases() {
  onClick("cases-close", () => (cases.value = []));
  field.addEventListener("change", () => turnTo((numberIn(field) ?? latest + 1) - 1));
  watch([cases, maze], follow);
}

/**
 * Puts the first on the board, and offers the others. Returns warnings for the user.
 * @param {Maze[]} mazes
 */
export function loadCases(mazes) {
  const paste = Date.now();
  const named = mazes.map((each, at) => ({ ...each, origin: `${paste} ${at}` }));
  cases.value = named.length > 1 ? named : [];
  change(named[0]);
  if (named.length === 1 || store()) return [];
  return ["The browser cannot keep this many cases, so a reload will leave only the one on the board."];
}

/** @param {number} index */
function turnTo(index) {
  change(cases.value[index] ?? maze.value);
  follow();
}

function follow() {
  const { length } = cases.value;
  const shown = indexOfCase(maze.value);
  if (shown >= 0) latest = shown;
  byId("cases", HTMLElement).hidden = length === 0;
  byId("case-count", HTMLElement).textContent = `of ${length}`;
  field.max = String(length);
  field.value = shown < 0 ? "" : String(shown + 1);
  back.ariaDisabled = String(latest === 0);
  on.ariaDisabled = String(latest === length - 1);
}
