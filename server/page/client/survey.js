/* Keeps `times` true to the maze. It asks only while no solve is in flight, and gives way to a new one, so
 * that it never holds up an answer even on a server with one worker. A glance comes first, so that a hard
 * maze shows what is known at once. */
import { Signal } from "../lib/signal.js";
import { problemOf } from "../model/problem.js";
import { findings, hardWon, maze, onNewGrid, outcome, solving, timeouts, times } from "../model/state.js";
import { withBound, withDecided } from "../model/times.js";
import { ServiceError, call } from "./service.js";

/** @import { TimeList } from "../model/times.js" */

const GLANCE_MS = 300;

/** The timeout of the next request, or of the one in flight; null when nothing is left to ask. */
export const surveyTimeout = new Signal(/** @type {number | null} */ (GLANCE_MS));

/** The timeout that produced `times`. */
export const surveyedFor = new Signal(0);

/** Why the last request failed; empty if it did not. */
export const surveyFailure = new Signal("");

let inFlight = new AbortController();

export function startSurvey() {
  onNewGrid(() => {
    inFlight.abort();
    surveyedFor.value = 0;
    surveyTimeout.value = GLANCE_MS;
  });
  solving.onChange(survey);
  surveyTimeout.onChange(survey);
  outcome.onChange(({ state }) => {
    /* As with the walk, the last maze's times stay for a moment only. */
    if (surveyedFor.value === 0 && state !== "answered") times.value = null;
    if (surveyedFor.value > 0 && times.value) times.value = withAnswer(times.value);
  });
}

/**
 * Adds what the solve has proved, so that the strip never doubts the answer beside it.
 * @param {TimeList} list
 */
function withAnswer(list) {
  const { answer, steps, longest_found: found = steps, upper_bound: bound } = findings();
  if (found !== undefined) list = withDecided(list, found, true);
  if (answer === "NO") list = withDecided(list, maze.value.time, false);
  return bound === undefined ? list : withBound(list, bound);
}

async function survey() {
  inFlight.abort();
  const wanted = surveyTimeout.value;
  const askable = maze.value.kind === "exact-time" && outcome.value.state === "answered";
  if (wanted === null || solving.value || !askable) return;

  const { signal } = (inFlight = new AbortController());
  const { usual, most } = timeouts.value;
  const timeout = Math.min(wanted, most);
  surveyFailure.value = "";
  try {
    const { reply } = await call("v1/times", {
      body: { grid: problemOf(maze.value).grid, timeout_ms: timeout },
      signal,
    });
    if (timeout > GLANCE_MS) hardWon.value = [...hardWon.value, ...reply.feasible];
    times.value = withAnswer(reply);
    surveyedFor.value = timeout;
    surveyTimeout.value = !reply.complete && timeout < usual ? usual : null;
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ServiceError)) throw error;
    if (surveyedFor.value === 0) times.value = null;
    surveyFailure.value = error.message;
    surveyTimeout.value = null;
  }
}
