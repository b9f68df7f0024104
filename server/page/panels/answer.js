/* The answer in words: the verdict, why, and what can be done next. */
import { request, solveAgain } from "../client/solver.js";
import { button, byId, element } from "../lib/dom.js";
import { counted, duration } from "../lib/format.js";
import { watch } from "../lib/signal.js";
import { longest } from "../model/knowledge.js";
import {
  allowedTime,
  longerThan,
  maze,
  outcome,
  patience,
  solving,
  timeouts,
  token,
} from "../model/state.js";
import { saveProof } from "./downloads.js";
import { setTime } from "./question.js";
import { askForToken } from "./server.js";

/**
 * @import { Evidence, Progress, Result, ServiceError } from "../client/service.js"
 *
 * @typedef {object} Wording
 * @property {"yes" | "no" | "unknown" | "error" | "waiting"} tone
 * @property {string} verdict
 * @property {string} [aside] beside the verdict
 * @property {string[]} sentences
 * @property {Evidence} [evidence]
 * @property {HTMLButtonElement[]} [offers]
 */

const FEATS = {
  end: "reaches the treasure",
  keys: "picks up every key",
  "keys-then-end": "picks up every key and then reaches the treasure",
  "keys-then-home": "picks up every key and comes back to the start",
};

/** @type {Record<string, string>} */
const LIMITS = {
  timeout: "The time ran out.",
  memory: "The search needs more memory than the server allows.",
  "too-hard": "Every method gave up.",
};

const panel = byId("answer", HTMLElement);
const aside = byId("aside", HTMLElement);
const offerList = byId("offers", HTMLElement);

let clock = 0;

export function startAnswer() {
  watch([solving], () => (panel.ariaBusy = String(solving.value)));
  watch([outcome, timeouts, longest], show);
}

function show() {
  const now = outcome.value;
  clearInterval(clock);
  if (now.state === "answered") return render(wordResult(withBestKnown(now.result)));
  if (now.state === "failed") return render(wordError(now.error));

  const sentences = [...wordBest(withBestKnown(now.known)), `It has up to ${duration(allowed())}.`];
  render({ tone: "waiting", verdict: maze.value.find ? "Searching" : "Solving", sentences });
  const tick = () => (aside.textContent = `${((performance.now() - now.since) / 1000).toFixed(1)} s`);
  tick();
  clock = setInterval(tick, 100);
}

/** @param {Wording} wording */
function render({ tone, verdict, aside: asideText = "", sentences, evidence, offers = [] }) {
  /* An offer that was just taken disappears, and must not take the keyboard's focus with it. */
  if (offerList.contains(document.activeElement)) panel.focus({ preventScroll: true });
  document.body.dataset.tone = tone;
  for (const id of ["verdict", "glance"]) byId(id, HTMLElement).textContent = verdict;
  aside.textContent = asideText;
  byId("detail", HTMLElement).replaceChildren(...sentences.map((sentence) => element("p", {}, sentence)));
  byId("evidence", HTMLElement).replaceChildren(...(evidence ? keyTo(evidence) : []));
  offerList.replaceChildren(...offers);
}

/**
 * Says what the colours on the board stand for.
 * @param {Evidence} evidence
 */
function keyTo({ caption, counts }) {
  const swatches = counts.map((count, set) => element("li", { class: `set-${set}` }, counted(count, "cell")));
  return [element("p", {}, caption), element("ul", {}, ...swatches.filter((_, set) => counts[set] > 0))];
}

function allowed() {
  return request.value.timeout_ms ?? allowedTime();
}

/**
 * What one search says of the longest walk, brought up to what all of them know.
 * @template {Partial<Result>} News
 * @param {News} news
 * @returns {News}
 */
function withBestKnown(news) {
  const { steps, bound } = longest.value;
  const isAboutLongest = maze.value.find === "longest" || news.longest_found !== undefined;
  if (!isAboutLongest || steps === 0) return news;
  const known = { ...news, steps, upper_bound: Number.isFinite(bound) ? bound : undefined };
  if (news.answer !== "YES") return known;
  if (steps === bound) return { ...known, optimal: true, reason: undefined };
  return { ...known, optimal: false, reason: news.reason ?? "timeout" };
}

/**
 * @param {Result} result
 * @returns {Wording}
 */
function wordResult(result) {
  const { answer, reason, detail = "", evidence } = result;
  const warnings = (result.warnings ?? []).map((warning) => `Warning: ${warning}`);
  let sentences = [detail];
  if (answer === "YES") sentences = wordWalk(result);
  if (answer === "UNKNOWN") sentences = [LIMITS[reason ?? ""] ?? detail, ...wordBest(result)];
  return {
    tone: answer === "YES" ? "yes" : answer === "NO" ? "no" : "unknown",
    verdict: answer,
    aside: result.optimal ? "optimal" : reason,
    sentences: [...sentences, ...warnings],
    evidence,
    offers: offersFor(result),
  };
}

/** @param {Result} yes */
function wordWalk(yes) {
  const { kind, find, goal } = maze.value;
  if (find && !yes.optimal) return wordBest(yes);
  const steps = counted(yes.steps ?? 0, "step");
  const walk =
    kind === "exact-time"
      ? `reaches the exit in ${steps} and enters no cell twice`
      : `${FEATS[goal]} in ${steps}`;
  return [`This walk ${walk}.${find ? ` None is ${find === "longest" ? "longer" : "shorter"}.` : ""}`];
}

/**
 * The best walk of a search that has not ended in a proof, and how much better one could be.
 * @param {Progress} known
 */
function wordBest({ steps, lower_bound: least, upper_bound: most }) {
  const parts = [
    steps !== undefined &&
      `The ${maze.value.find ?? "longest"} walk found so far takes ${counted(steps, "step")}.`,
    most !== undefined && `None can take more than ${most}.`,
    least !== undefined && `None can take fewer than ${least}.`,
  ].filter(Boolean);
  return parts.length ? [parts.join(" ")] : [];
}

/** @param {Result} result */
function offersFor({ answer, reason, steps, optimal }) {
  const offers = [];
  const longer = longerThan(maze.value.find ? allowedTime() : allowed());
  if (reason === "timeout" && longer) {
    offers.push(button(`Try for ${duration(longer)}`, () => (patience.value = longer), { class: "primary" }));
  }
  if (answer === "UNKNOWN" && steps && steps !== maze.value.time) {
    offers.push(button(`Show ${counted(steps, "step")}`, () => setTime(steps)));
  }
  if (answer === "NO" || (optimal && maze.value.find === "longest")) {
    const pressed = button("Download the proof", () => saveProof(pressed));
    offers.push(pressed);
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
