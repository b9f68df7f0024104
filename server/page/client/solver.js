/* Keeps `outcome` and `walk` true to the maze: each change abandons the request in flight and asks again. */
import { ServiceError, call, solveRequest } from "./service.js";
import { maze, outcome, patience, solving, token, walk } from "../model/state.js";
import { replay } from "../model/walk.js";

/** @import { Outcome } from "../model/state.js" */

/** Edits closer together than this, as in a drag, share one request. */
const SETTLE_MS = 40;
/** An outdated answer stays this long before the page says that it is working. */
const GRACE_MS = 250;

let inFlight = new AbortController();
let settleTimer = 0;
let graceTimer = 0;

export function startSolver() {
  maze.onChange(() => {
    patience.value = null;
    solveAgain();
  });
  patience.onChange(solveAgain);
  token.onChange(solveAgain);
  solveAgain();
}

export function solveAgain() {
  inFlight.abort();
  clearTimeout(settleTimer);
  settleTimer = setTimeout(solve, SETTLE_MS);
  if (!solving.value || outcome.value.state === "waiting") {
    const since = performance.now();
    clearTimeout(graceTimer);
    graceTimer = setTimeout(() => publish({ state: "waiting", since }), GRACE_MS);
  }
  solving.value = true;
}

async function solve() {
  const { signal } = (inFlight = new AbortController());
  try {
    const body = solveRequest(maze.value, patience.value);
    const { reply, milliseconds } = await call("v1/solve", { body, signal });
    publish({ state: "answered", result: reply, milliseconds });
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ServiceError)) throw error;
    publish({ state: "failed", error });
  }
  clearTimeout(graceTimer);
  solving.value = false;
}

/** @param {Outcome} next */
function publish(next) {
  const moves = next.state === "answered" ? next.result.moves : undefined;
  walk.value = moves === undefined ? null : replay(maze.value, moves);
  outcome.value = next;
}
