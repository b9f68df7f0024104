/* Everything that two parts of the page share. The parts write these signals and watch them. */
import { Signal } from "../lib/signal.js";
import { EXAMPLES } from "./examples.js";
import { openCellsOf } from "./maze.js";

/**
 * @import { Cell, Maze } from "./maze.js"
 * @import { Progress, Result, ServiceError } from "../client/service.js"
 * @import { TimeList } from "./times.js"
 * @import { Walk } from "./walk.js"
 *
 * @typedef {{state: "waiting", since: number, known: Progress}
 *   | {state: "answered", result: Result, milliseconds: number | null}
 *   | {state: "failed", error: ServiceError}} Outcome
 */

export const maze = new Signal(EXAMPLES["exact-time"][0].make());

/** The maze as a finger's stroke would leave it, while that may yet turn out to be a pinch. */
export const sketch = new Signal(/** @type {Maze | null} */ (null));

/** The bearer token; empty when there is none. */
export const token = new Signal("");

/** The server's timeouts in milliseconds, once /v1/info has given them. */
export const timeouts = new Signal({ usual: 5000, most: 60000 });

/** The time that the user has allowed this grid; null for the server's default. */
export const patience = new Signal(/** @type {number | null} */ (null));

/** True from a change of the question until its reply. */
export const solving = new Signal(false);

/** The latest reply. It outlives an edit for a moment, so that quick answers do not flicker. */
export const outcome = new Signal(/** @type {Outcome} */ ({ state: "waiting", since: 0, known: {} }));

export const walk = new Signal(/** @type {Walk | null} */ (null));

/** How many steps of the walk are shown; fractional while it plays. */
export const progress = new Signal(0);

/** What is known of the maze's feasible times. */
export const times = new Signal(/** @type {TimeList | null} */ (null));

/** The cell under the mouse or the keyboard's cursor. */
export const cursor = new Signal(/** @type {Cell | null} */ (null));

/** @param {() => void} watcher called when the cells change, and not when only the question does */
export function onNewGrid(watcher) {
  let { rows } = maze.value;
  maze.onChange((next) => {
    if (next.rows === rows) return;
    rows = next.rows;
    watcher();
  });
}

/**
 * What the latest reply, or the search that is under way, says of the maze.
 * @returns {Partial<Result>}
 */
export function findings(of = outcome.value) {
  return of.state === "answered" ? of.result : of.state === "waiting" ? of.known : {};
}

/** The time that a search of this grid gets. */
export function allowedTime() {
  const { usual, most } = timeouts.value;
  return Math.min(patience.value ?? usual, most);
}

/**
 * The timeout to offer after `tried` was not enough; null if the server allows no more.
 * @param {number} tried
 */
export function longerThan(tried) {
  const { most } = timeouts.value;
  return tried < most ? Math.min(most, Math.max(4 * tried, 1000)) : null;
}

let openCells = 0;
times.onChange(() => (openCells = openCellsOf(maze.value)));

/** The last time that `times` speaks of: a walk has fewer steps than there are open cells. */
export function lastTime() {
  return Math.max(1, openCells - 1);
}

/** The time on show: the one asked, or that of the shortest or longest walk when one of those is. */
export function shownTime() {
  const { find, time } = maze.value;
  return find && walk.value ? walk.value.steps : time;
}
