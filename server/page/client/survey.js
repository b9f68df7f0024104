/* Keeps `times` true to the maze. It asks only while no solve is in flight, and gives way to a new one, so
 * that it never holds up an answer even on a server with one worker. A glance comes first, so that a hard
 * maze shows what is known at once. */
import { Signal } from "../lib/signal.js";
import { GLANCE_MS, learnFromSurvey, surveyedFor } from "../model/knowledge.js";
import { problemOf } from "../model/problem.js";
import { maze, onNewGrid, outcome, solving, timeouts, times } from "../model/state.js";
import { ServiceError, call } from "./service.js";

/** The timeout of the next request, or of the one in flight; null when nothing is left to ask. */
export const surveyTimeout = new Signal(/** @type {number | null} */ (GLANCE_MS));

/** Why the last request failed; empty if it did not. */
export const surveyFailure = new Signal("");

let inFlight = new AbortController();

export function startSurvey() {
  onNewGrid(() => {
    inFlight.abort();
    surveyTimeout.value = GLANCE_MS;
  });
  solving.onChange(survey);
  surveyTimeout.onChange(survey);
  timeouts.onChange(({ most }) => (surveyTimeout.value ?? 0) > most && survey());
  outcome.onChange(({ state }) => {
    /* As with the walk, the last maze's times stay for a moment only. */
    if (surveyedFor.value === 0 && state !== "answered") times.value = null;
  });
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
    const { grid, format } = problemOf(maze.value);
    const { reply } = await call("v1/times", { body: { grid, format, timeout_ms: timeout }, signal });
    learnFromSurvey(reply, timeout);
    surveyTimeout.value = !reply.complete && timeout < usual ? usual : null;
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ServiceError)) throw error;
    if (surveyedFor.value === 0) times.value = null;
    surveyFailure.value = error.message;
    surveyTimeout.value = null;
  }
}
