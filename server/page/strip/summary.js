/* The times in a sentence, and the offer to work on those that are undecided. */
import { surveyFailure, surveyTimeout, surveyedFor } from "../client/survey.js";
import { byId, onClick } from "../lib/dom.js";
import { counted, duration } from "../lib/format.js";
import { watch } from "../lib/signal.js";
import { longerThan, outcome, timeouts, times } from "../model/state.js";
import { countOf } from "../model/times.js";

/** @import { TimeList } from "../model/times.js" */

const card = byId("times", HTMLElement);
const retry = onClick("survey-more", () => (surveyTimeout.value = retryTimeout()));

export function startSummary() {
  watch([times, outcome, surveyTimeout, surveyedFor, surveyFailure], showSummary);
}

function retryTimeout() {
  return surveyFailure.value ? timeouts.value.usual : longerThan(surveyedFor.value);
}

function showSummary() {
  const list = times.value;
  const failed = outcome.value.state === "failed";
  const working = surveyTimeout.value !== null && !failed;
  const longer = retryTimeout();
  card.ariaBusy = String(working);
  card.classList.toggle("outdated", surveyedFor.value === 0);
  byId("times-summary", HTMLElement).textContent =
    surveyFailure.value || (list ? summary(list) : failed ? "No times to show." : "Working them out…");
  retry.hidden = working || failed || list?.complete === true || !longer;
  retry.textContent = surveyFailure.value ? "Try again" : `Work on the rest for ${duration(longer ?? 0)}`;
}

/** @param {TimeList} list */
function summary({ feasible, undecided }) {
  const [works, open] = [countOf(feasible), countOf(undecided)];
  const rest = open ? ` Still undecided: ${open}.` : "";
  if (works === 0) return open ? `${counted(open, "time")} undecided, and none found yet.` : "No time works.";
  const [first, final] = [feasible[0][0], feasible[feasible.length - 1][1]];
  if (works === 1) return `Time ${first} works.${rest}`;
  return `${works} times work, from ${first} to ${final}.${rest}`;
}
