/* Every change of the maze comes through here, so that each can be undone and redone. */
import { Signal } from "../lib/signal.js";
import { maze } from "./state.js";

/** @import { Maze } from "./maze.js" */

const MOST_STEPS = 200;

/** The mazes that Undo and Redo go through, each list with its nearest last. */
export const steps = new Signal(/** @type {{past: Maze[], future: Maze[]}} */ ({ past: [], future: [] }));

/**
 * The gesture that made the latest change.
 * @type {object | null}
 */
let latest = null;

/**
 * @param {Maze} next
 * @param {object} gesture stands for a drag or the like, all of whose changes are one step
 */
export function change(next, gesture = {}) {
  if (next === maze.value) return;
  if (gesture !== latest) {
    latest = gesture;
    steps.value = { past: [...steps.value.past.slice(1 - MOST_STEPS), maze.value], future: [] };
  }
  maze.value = next;
}

export function undo() {
  const { past, future } = steps.value;
  goTo(past.at(-1), { past: past.slice(0, -1), future: [...future, maze.value] });
}

export function redo() {
  const { past, future } = steps.value;
  goTo(future.at(-1), { past: [...past, maze.value], future: future.slice(0, -1) });
}

/**
 * @param {Maze | undefined} target
 * @param {typeof steps.value} around
 */
function goTo(target, around) {
  if (!target) return;
  latest = null;
  steps.value = around;
  maze.value = target;
}
