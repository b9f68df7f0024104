/* The answer in words: the verdict, why, and what can be done next. */
import { setTime } from "./controls.js";
import { button, byId, element } from "../lib/dom.js";
import { counted, duration, number } from "../lib/format.js";
import { watch } from "../lib/signal.js";
import { solveAgain } from "../client/solver.js";
import { maze, outcome, patience, solving, timeouts, token } from "../model/state.js";

/**
 * @import { Result, ServiceError } from "../client/service.js"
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
  watch([outcome], show);
}

/**
 * The timeout to offer after `tried` was not enough; null if the server allows no more.
 * @param {number} tried
 */
export function longerThan(tried) {
  const { most } = timeouts.value;
  return tried < most ? Math.min(most, Math.max(4 * tried, 1000)) : null;
}

function show() {
  const now = outcome.value;
  const wording =
    now.state === "waiting"
      ? { tone: "waiting", verdict: "Solving", sentences: [`It has up to ${duration(allowed())}.`] }
      : now.state === "failed"
        ? wordError(now.error)
        : wordResult(now.result);
  render(/** @type {Wording} */ (wording));

  clearInterval(clock);
  if (now.state === "waiting") {
    const tick = () => (aside.textContent = `${((performance.now() - now.since) / 1000).toFixed(1)} s`);
    clock = setInterval(tick, 100);
  }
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
  return patience.value ?? timeouts.value.usual;
}

/**
 * @param {Result} result
 * @returns {Wording}
 */
function wordResult(result) {
  const { answer, reason, detail = "", steps = 0 } = result;
  const warnings = (result.warnings ?? []).map((warning) => `Warning: ${warning}`);
  if (answer === "YES") {
    const sentence =
      result.kind === "exact-time"
        ? `This walk reaches the exit on step ${number(steps)} and enters no cell twice.`
        : `This walk reaches the treasure in ${counted(steps, "step")}.`;
    return { tone: "yes", verdict: answer, sentences: [sentence, ...warnings] };
  }
  const wording = { verdict: answer, aside: reason, sentences: [detail, ...warnings] };
  return answer === "NO"
    ? { ...wording, tone: "no" }
    : { ...wording, tone: "unknown", offers: offersFor(result) };
}

/** @param {Result} unknown */
function offersFor({ reason, longest_found: longest }) {
  const offers = [];
  const longer = longerThan(allowed());
  if (reason === "timeout" && longer) {
    offers.push(button(`Try for ${duration(longer)}`, () => (patience.value = longer), { class: "primary" }));
  }
  if (longest && longest !== maze.value.time) {
    offers.push(button(`Show ${counted(longest, "step")}`, () => setTime(longest)));
  }
  return offers;
}

/**
 * @param {ServiceError} error
 * @returns {Wording}
 */
function wordError({ message, problem: { status } }) {
  if (status === 401) {
    const verdict = token.value ? "Token refused" : "Token needed";
    return { tone: "error", verdict, sentences: ["Enter this server’s token at the top of the page."] };
  }
  if (status === 413 || status === 422)
    return { tone: "error", verdict: "Not a valid maze", sentences: [message] };
  return {
    tone: "error",
    verdict: "No answer",
    sentences: [message],
    offers: [button("Try again", solveAgain)],
  };
}
