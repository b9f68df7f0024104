/* The answer in words: the verdict, why, and what can be done next. */
import { request, solveAgain } from "../client/solver.js";
import { button, byId, element } from "../lib/dom.js";
import { counted, duration } from "../lib/format.js";
import { watch } from "../lib/signal.js";
import { longerThan, maze, outcome, patience, solving, timeouts, token } from "../model/state.js";
import { setTime } from "./question.js";
import { askForToken } from "./server.js";

/**
 * @import { Progress, Result, ServiceError } from "../client/service.js"
 *
 * @typedef {object} Wording
 * @property {"yes" | "no" | "unknown" | "error" | "waiting"} tone
 * @property {string} verdict
 * @property {string} [aside] beside the verdict
 * @property {string[]} sentences
 * @property {HTMLButtonElement[]} [offers]
 */

const panel = byId("answer", HTMLElement);
const aside = byId("aside", HTMLElement);
const offerList = byId("offers", HTMLElement);

let clock = 0;

export function startAnswer() {
  watch([solving], () => (panel.ariaBusy = String(solving.value)));
  watch([outcome, timeouts], show);
}

function show() {
  const now = outcome.value;
  clearInterval(clock);
  if (now.state === "answered") return render(wordResult(now.result));
  if (now.state === "failed") return render(wordError(now.error));

  const sentences = [...wordBest(now.known), `It has up to ${duration(allowed())}.`];
  render({ tone: "waiting", verdict: maze.value.find ? "Searching" : "Solving", sentences });
  const tick = () => (aside.textContent = `${((performance.now() - now.since) / 1000).toFixed(1)} s`);
  tick();
  clock = setInterval(tick, 100);
}

/** @param {Wording} wording */
function render({ tone, verdict, aside: asideText = "", sentences, offers = [] }) {
  /* An offer that was just taken disappears, and must not take the keyboard's focus with it. */
  if (offerList.contains(document.activeElement)) panel.focus({ preventScroll: true });
  document.body.dataset.tone = tone;
  for (const id of ["verdict", "glance"]) byId(id, HTMLElement).textContent = verdict;
  aside.textContent = asideText;
  byId("detail", HTMLElement).replaceChildren(...sentences.map((sentence) => element("p", {}, sentence)));
  offerList.replaceChildren(...offers);
}

function allowed() {
  return request.value.timeout_ms ?? timeouts.value.usual;
}

/**
 * @param {Result} result
 * @returns {Wording}
 */
function wordResult(result) {
  const { answer, reason, detail = "" } = result;
  const warnings = (result.warnings ?? []).map((warning) => `Warning: ${warning}`);
  return {
    tone: answer === "YES" ? "yes" : answer === "NO" ? "no" : "unknown",
    verdict: answer,
    aside: result.optimal ? "optimal" : reason,
    sentences: [...(answer === "YES" ? wordWalk(result) : [detail]), ...warnings],
    offers: offersFor(result),
  };
}

/** @param {Result} yes */
function wordWalk(yes) {
  const { kind, find, goal } = maze.value;
  if (find && !yes.optimal) return wordBest(yes);
  const steps = counted(yes.steps ?? 0, "step");
  const feat = goal === "keys" ? "picks up every key" : "reaches the treasure";
  const walk =
    kind === "exact-time" ? `reaches the exit in ${steps} and enters no cell twice` : `${feat} in ${steps}`;
  return [`This walk ${walk}.${find ? ` None is ${find === "longest" ? "longer" : "shorter"}.` : ""}`];
}

/**
 * The best walk of a search that has not ended in a proof, and how much better one could be.
 * @param {Progress} known
 */
function wordBest({ steps, lower_bound: least, upper_bound: most }) {
  const parts = [
    steps !== undefined && `The ${maze.value.find} walk found so far takes ${counted(steps, "step")}.`,
    most !== undefined && `None can take more than ${most}.`,
    least !== undefined && `None can take fewer than ${least}.`,
  ].filter(Boolean);
  return parts.length ? [parts.join(" ")] : [];
}

/** @param {Result} result */
function offersFor({ answer, reason, longest_found: longest }) {
  const offers = [];
  const longer = longerThan(allowed());
  if (reason === "timeout" && longer) {
    offers.push(button(`Try for ${duration(longer)}`, () => (patience.value = longer), { class: "primary" }));
  }
  if (answer === "UNKNOWN" && longest && longest !== maze.value.time) {
    offers.push(button(`Show ${counted(longest, "step")}`, () => setTime(longest)));
  }
  return offers;
}

/**
 * @param {ServiceError} error
 * @returns {Wording}
 */
function wordError({ message, refusal: { status } }) {
  if (status === 401) {
    return {
      tone: "error",
      verdict: token.value ? "Token refused" : "Token needed",
      sentences: ["This server answers only with its token."],
      offers: [button("Enter the token", askForToken)],
    };
  }
  const sentences = [message];
  if (status === 413 || status === 422) return { tone: "error", verdict: "Not a valid maze", sentences };
  return { tone: "error", verdict: "No answer", sentences, offers: [button("Try again", solveAgain)] };
}
