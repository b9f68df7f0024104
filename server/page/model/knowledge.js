/* What is known of the walks in the board's grid, whatever the question. The solve and the survey of times both
 * add to it, and the answer and the strip both read it, so that neither can lag behind the other. */
import { Signal } from "../lib/signal.js";
import { onNewGrid, times } from "./state.js";
import { includes, withBound, withDecided } from "./times.js";

/**
 * @import { Result } from "../client/service.js"
 * @import { Range, TimeList } from "./times.js"
 *
 * @typedef {object} Longest
 * @property {number} steps of the longest walk that some search has found; 0 if none has
 * @property {number} bound no walk is longer
 * @property {string} moves of the longest walk in hand, which is shorter if its finder gave only a length
 */

/** The timeout of a grid's first survey. What that finds was quick to find. */
export const GLANCE_MS = 300;

/** @type {Longest} */
const NOTHING = { steps: 0, bound: Infinity, moves: "" };

export const longest = new Signal(NOTHING);

/**
 * The times that a long search has found to work.
 * @type {Range[]}
 */
let hardWon = [];

/**
 * The times that a solve has decided, and whether each works.
 * @type {Map<number, boolean>}
 */
const decided = new Map();

/** The timeout that produced `times`; 0 while those are the last grid's, which stay on show for a moment. */
export const surveyedFor = new Signal(0);

onNewGrid(() => {
  hardWon = [];
  decided.clear();
  surveyedFor.value = 0;
  longest.value = NOTHING;
});

/**
 * Whether a walk of this length was slow to find. It is there to be found again, so no timeout should lose it.
 * @param {number} time
 */
export function isHardWon(time) {
  return includes(hardWon, time);
}

/**
 * @param {Partial<Result>} news a reply about an exact-time maze, or its progress
 * @param {number | undefined} time the one asked for
 */
export function learnFromSolve({ answer, reason, moves = "", steps, longest_found, upper_bound }, time) {
  const found = longest_found ?? steps ?? 0;
  const wasSlow = !answer || reason !== undefined;
  if (found && wasSlow) hardWon.push([found, found]);
  if (found) decided.set(found, true);
  if (answer === "NO" && time !== undefined) decided.set(time, false);
  if (surveyedFor.value && times.value) times.value = merged(times.value, upper_bound);
  improve({ steps: found, bound: upper_bound ?? Infinity, moves });
}

/**
 * @param {TimeList} list
 * @param {number} timeout that produced it
 */
export function learnFromSurvey(list, timeout) {
  if (timeout > GLANCE_MS) hardWon = hardWon.concat(list.feasible);
  times.value = merged(list);
  surveyedFor.value = timeout;
  const steps = list.feasible.at(-1)?.[1] ?? 0;
  improve({ steps, bound: Math.max(steps, list.undecided.at(-1)?.[1] ?? 0), moves: "" });
}

/** @param {TimeList} list */
function merged(list, bound = Infinity) {
  for (const [time, works] of decided) list = withDecided(list, time, works);
  return withBound(list, Math.min(bound, longest.value.bound));
}

/** @param {Longest} news */
function improve({ steps, bound, moves }) {
  const known = longest.value;
  if (steps <= known.steps && bound >= known.bound && moves.length <= known.moves.length) return;
  longest.value = {
    steps: Math.max(steps, known.steps),
    bound: Math.min(bound, known.bound),
    moves: moves.length > known.moves.length ? moves : known.moves,
  };
}
