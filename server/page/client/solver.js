/* Keeps `outcome` and `walk` true to the maze: each change abandons the request in flight and asks again. */
import { Signal } from "../lib/signal.js";
import { problemOf } from "../model/problem.js";
import {
  findings,
  hardWon,
  maze,
  onNewGrid,
  outcome,
  patience,
  solving,
  timeouts,
  walk,
} from "../model/state.js";
import { includes } from "../model/times.js";
import { replay } from "../model/walk.js";
import { ServiceError, call, callWithProgress } from "./service.js";

/**
 * @import { Problem } from "../model/problem.js"
 * @import { Outcome } from "../model/state.js"
 * @import { Progress } from "./service.js"
 */

/** Edits closer together than this, as in a drag, share one request. */
const SETTLE_MS = 40;
/** An outdated answer stays this long before the page says that it is working. */
const GRACE_MS = 250;

/** The body of the latest request. */
export const request = new Signal(nextRequest());

let inFlight = new AbortController();
let settleTimer = 0;
let graceTimer = 0;
let since = 0;

export function startSolver() {
  onNewGrid(() => {
    patience.value = null;
    hardWon.value = [];
  });
  maze.onChange(solveAgain);
  patience.onChange(solveAgain);
  solveAgain();
}

export function solveAgain() {
  inFlight.abort();
  clearTimeout(settleTimer);
  settleTimer = setTimeout(solve, SETTLE_MS);
  since = performance.now();
  if (!solving.value || outcome.value.state === "waiting") {
    clearTimeout(graceTimer);
    graceTimer = setTimeout(() => publish({ state: "waiting", since, known: {} }), GRACE_MS);
  }
  solving.value = true;
}

/** @returns {Problem & {witness: string, timeout_ms?: number}} */
function nextRequest() {
  const problem = problemOf(maze.value);
  /* A walk that was slow to find once is there to be found again, so no timeout should lose it. */
  const isSure = problem.time !== undefined && includes(hardWon.value, problem.time);
  const timeout = isSure ? timeouts.value.most : patience.value;
  return { ...problem, witness: "moves", ...(timeout && { timeout_ms: timeout }) };
}

async function solve() {
  const { signal } = (inFlight = new AbortController());
  const body = (request.value = nextRequest());
  /** @type {Progress} */
  let known = {};
  /** @param {Progress} news has the moves only when they have changed */
  const hear = (news) => publish({ state: "waiting", since, known: (known = { ...known, ...news }) });
  try {
    const { reply, milliseconds } = await (body.find
      ? callWithProgress("v1/solve", { body, signal }, hear)
      : call("v1/solve", { body, signal }));
    publish({ state: "answered", result: reply, milliseconds });
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ServiceError)) throw error;
    publish({ state: "failed", error });
  }
  solving.value = false;
}

/** @param {Outcome} next */
function publish(next) {
  clearTimeout(graceTimer);
  const { reason, moves, steps, longest_found: found = steps } = findings(next);
  const isSlow = next.state === "waiting" || reason;
  if (isSlow && found) hardWon.value = [...hardWon.value, [found, found]];
  const isShown = walk.value?.maze === maze.value && walk.value.moves === moves;
  if (!isShown) walk.value = moves === undefined ? null : replay(maze.value, moves);
  outcome.value = next;
}
