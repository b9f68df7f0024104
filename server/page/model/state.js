/* Everything that two parts of the page share. The parts write these signals and watch them. */
import { EXAMPLES } from "./examples.js";
import { Signal } from "../lib/signal.js";

/**
 * @import { Cell, Maze } from "./maze.js"
 * @import { Result, ServiceError } from "../client/service.js"
 * @import { TimeList } from "./times.js"
 * @import { Walk } from "./walk.js"
 *
 * @typedef {{state: "waiting", since: number}
 *   | {state: "answered", result: Result, milliseconds: number | null}
 *   | {state: "failed", error: ServiceError}} Outcome
 */

export const maze = new Signal(EXAMPLES["exact-time"][0].make());

/** The mazes that Undo goes back through, oldest first. */
export const past = new Signal(/** @type {Maze[]} */ ([]));

/** The bearer token; empty when there is none. */
export const token = new Signal("");

/** The server's timeouts in milliseconds, once /v1/info has given them. */
export const timeouts = new Signal({ usual: 5000, most: 60000 });

/** The time that the user has allowed this maze; null for the server's default. */
export const patience = new Signal(/** @type {number | null} */ (null));

/** True from a change of the question until its reply. */
export const solving = new Signal(false);

/** The latest reply. It outlives an edit for a moment, so that quick answers do not flicker. */
export const outcome = new Signal(/** @type {Outcome} */ ({ state: "waiting", since: performance.now() }));

export const walk = new Signal(/** @type {Walk | null} */ (null));

/** How many steps of the walk are shown; fractional while it plays. */
export const progress = new Signal(0);

/** What is known of the maze's feasible times. */
export const times = new Signal(/** @type {TimeList | null} */ (null));

/** The cell under the mouse or the keyboard's cursor. */
export const cursor = new Signal(/** @type {Cell | null} */ (null));

const MOST_UNDO_STEPS = 200;

/** Marks the present maze as one that Undo returns to. */
export function remember() {
  past.value = [...past.value.slice(1 - MOST_UNDO_STEPS), maze.value];
}

/**
 * Replaces the maze, as one step that can be undone.
 * @param {Maze} next
 */
export function change(next) {
  if (next === maze.value) return;
  remember();
  maze.value = next;
}

export function undo() {
  const previous = past.value.at(-1);
  if (!previous) return;
  past.value = past.value.slice(0, -1);
  maze.value = previous;
}
