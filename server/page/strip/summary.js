/* The times in a sentence, and the offer to work on those that are undecided. */
import { surveyFailure, surveyTimeout } from "../client/survey.js";
import { byId, onClick } from "../lib/dom.js";
import { counted, duration } from "../lib/format.js";
import { watch } from "../lib/signal.js";
import { GLANCE_MS, surveyedFor } from "../model/knowledge.js";
import { longerThan, outcome, timeouts, times } from "../model/state.js";
import { countOf } from "../model/times.js";

/** @import { TimeList } from "../model/times.js" */

const card = byId("times", HTMLElement);
const retry = onClick("survey-more", () => (surveyTimeout.value ??= retryTimeout()));

export function startSummary() {
  watch([times, outcome, timeouts, surveyTimeout, surveyedFor, surveyFailure], showSummary);
}

function retryTimeout() {
  return surveyFailure.value ? timeouts.value.usual : longerThan(surveyedFor.value);
}

function showSummary() {
  const list = times.value;
  const failed = outcome.value.state === "failed";
  const working = surveyTimeout.value !== null && !failed;
  card.ariaBusy = String(working);
  card.classList.toggle("outdated", surveyedFor.value === 0);
  byId("times-summary", HTMLElement).textContent =
    surveyFailure.value || (list ? summary(list) : failed ? "No times to show." : "Working them out…");
  const label = failed || list?.complete ? "" : retryLabel();
  retry.hidden = !label;
  retry.textContent = label;
  retry.ariaDisabled = String(working);
}

/** Empty if there is nothing to offer, and no work to speak of. */
function retryLabel() {
  const [asked, longer] = [surveyTimeout.value, retryTimeout()];
  if (asked === GLANCE_MS) return "";
  if (asked !== null) return `Working on the rest, for up to ${duration(asked)}…`;
  if (surveyFailure.value) return "Try again";
  return longer ? `Work on the rest for ${duration(longer)}` : "";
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
