/* Keeps `outcome` and `walk` true to the maze: each change abandons the request in flight and asks again. */
import { Signal } from "../lib/signal.js";
import { isHardWon, learnFromSolve, longest } from "../model/knowledge.js";
import { problemOf } from "../model/problem.js";
import {
  allowedTime,
  findings,
  maze,
  onNewGrid,
  outcome,
  patience,
  solving,
  timeouts,
  walk,
} from "../model/state.js";
import { replay } from "../model/walk.js";
import { ServiceError, call, callWithProgress } from "./service.js";

/**
 * @import { Maze } from "../model/maze.js"
 * @import { Problem } from "../model/problem.js"
 * @import { Outcome } from "../model/state.js"
 * @import { Progress } from "./service.js"
 */

/** Edits closer together than this, as in a drag, share one request. */
const SETTLE_MS = 40;
/** An outdated answer stays this long before the page says that it is working. */
const GRACE_MS = 250;

/** The body of the latest request. */
export const request = new Signal(requestFor(maze.value));

let inFlight = new AbortController();
let settleTimer = 0;
let graceTimer = 0;
let since = 0;

export function startSolver() {
  onNewGrid(() => (patience.value = null));
  maze.onChange(solveAgain);
  patience.onChange(solveAgain);
  timeouts.onChange(({ most }) => (request.value.timeout_ms ?? 0) > most && solveAgain());
  longest.onChange(catchUp);
  solveAgain();
}

export function solveAgain() {
  ask(maze.value);
}

/** The survey of times gives lengths and no walks. If it is ahead of the longest walk, that walk is fetched. */
function catchUp() {
  const { steps, moves } = longest.value;
  const isBehind = maze.value.find === "longest" && moves.length < steps;
  const isSettled = !solving.value && outcome.value.state === "answered";
  if (isBehind && isSettled && request.value.time !== steps) ask({ ...maze.value, find: null, time: steps });
}

/** @param {Maze} question */
function ask(question) {
  inFlight.abort();
  clearTimeout(settleTimer);
  settleTimer = setTimeout(solve, SETTLE_MS, question);
  since = performance.now();
  if (!solving.value || outcome.value.state === "waiting") {
    clearTimeout(graceTimer);
    graceTimer = setTimeout(() => publish({ state: "waiting", since, known: {} }), GRACE_MS);
  }
  solving.value = true;
}

/**
 * @param {Maze} question
 * @returns {Problem & {witness: string, evidence: boolean, timeout_ms?: number}}
 */
function requestFor(question) {
  const body = { ...problemOf(question), witness: "moves", evidence: true };
  if (body.time !== undefined && isHardWon(body.time)) return { ...body, timeout_ms: timeouts.value.most };
  return patience.value ? { ...body, timeout_ms: allowedTime() } : body;
}

/** @param {Maze} question */
async function solve(question) {
  const { signal } = (inFlight = new AbortController());
  const body = (request.value = requestFor(question));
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
  catchUp();
}

/** @param {Outcome} next */
function publish(next) {
  clearTimeout(graceTimer);
  const news = findings(next);
  if (maze.value.kind === "exact-time") learnFromSolve(news, request.value.time);
  const moves = maze.value.find === "longest" ? longest.value.moves : news.moves;
  const isShown = walk.value?.maze === maze.value && walk.value.moves === moves;
  if (!isShown) walk.value = moves ? replay(maze.value, moves) : null;
  outcome.value = next;
}
