/* The strip of all times: a bar that spans every one, and under it buttons for the few around the time asked.
 * Height and hatching tell the three states apart, as well as colour. */
import { theme } from "../board/theme.js";
import { surveyFailure, surveyTimeout, surveyedFor } from "../client/survey.js";
import { button, byId, freshContext, onClick } from "../lib/dom.js";
import { counted, duration } from "../lib/format.js";
import { watch } from "../lib/signal.js";
import { WALL } from "../model/maze.js";
import { maze, outcome, shownTime, timeouts, times, walk } from "../model/state.js";
import { countOf, nearestIn, statusOf } from "../model/times.js";
import { longerThan } from "./answer.js";
import { setTime } from "./question.js";

/** @import { Range, Status, TimeList } from "../model/times.js" */

/** In CSS pixels. With less room than this for each time, several share a bar. */
const NARROWEST_BAR = 2;
/** In CSS pixels. A finger that has moved less sideways may be about to scroll the page. */
const SMALLEST_SLIDE = 8;
const MOST_NEARBY = 10;

/** @type {Record<Status, number>} */
const HEIGHTS = { feasible: 1, undecided: 0.62, infeasible: 0.12 };

const card = byId("times", HTMLElement);
const bar = byId("strip", HTMLCanvasElement);
/** Made once, so that an answer takes neither the focus nor a press from them. */
const nearbyButtons = Array.from({ length: MOST_NEARBY }, (_, at) =>
  button("", () => setTime(firstNearby + at)),
);
const retry = onClick("survey-more", () => (surveyTimeout.value = retryTimeout()));

/** The last time on the strip: a walk has fewer steps than there are open cells. */
let last = 1;
/** The time of the first button. */
let firstNearby = 1;

export function startStrip() {
  byId("nearby", HTMLElement).append(...nearbyButtons);
  watch([times], () => (last = Math.max(1, maze.value.rows.join("").replaceAll(WALL, "").length - 1)));
  watch([times, maze, walk, theme], drawBar);
  watch([times, maze, walk], showNearby);
  watch([times, outcome, surveyTimeout, surveyedFor, surveyFailure], showSummary);
  new ResizeObserver(drawBar).observe(bar);

  bar.addEventListener("pointerdown", slide);
  bar.addEventListener("keydown", step);
}

function drawBar() {
  const context = freshContext(bar);
  const { width, height } = bar;
  const time = shownTime();
  const list = times.value;
  bar.ariaValueMax = String(Math.max(last, time));
  bar.ariaValueNow = String(time);
  bar.ariaValueText = list ? `${time}, ${statusOf(list, time)}` : String(time);
  byId("strip-last", HTMLElement).textContent = list ? String(last) : "";
  if (!list) return;

  const pointer = 7 * devicePixelRatio;
  const floor = height - pointer - 2 * devicePixelRatio;
  /* A shared bar holds two times at least, or odd and even would beat against the pixels. */
  const fits = Math.floor(bar.clientWidth / NARROWEST_BAR);
  const bars = last <= fits ? last : Math.min(fits, Math.floor(last / 2));
  const gap = width / bars >= 4 * devicePixelRatio ? Math.round(devicePixelRatio) : 0;
  const fills = { feasible: theme.value.accent, undecided: hatching(context), infeasible: theme.value.faint };
  for (let at = 0; at < bars; at++) {
    const status = statusOf(list, Math.floor((at * last) / bars) + 1, Math.floor(((at + 1) * last) / bars));
    const [left, right] = [Math.round((at * width) / bars), Math.round(((at + 1) * width) / bars)];
    context.fillStyle = fills[status];
    context.fillRect(left, floor, right - left - gap, -Math.round(floor * HEIGHTS[status]));
  }

  const x = Math.max(0, Math.min((time - 0.5) / last, 1)) * width;
  context.fillStyle = theme.value.text;
  context.fill(new Path2D(`M${x} ${height - pointer}l${pointer * 0.8} ${pointer}h${-pointer * 1.6}z`));
}

/** @param {CanvasRenderingContext2D} context */
function hatching(context) {
  const side = Math.round(5 * devicePixelRatio);
  const tile = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
  pen.strokeStyle = theme.value.undecided;
  pen.lineWidth = 1.4 * devicePixelRatio;
  /* Three strokes, so that the tile's corners join up with its neighbours'. */
  for (const x of [-side, 0, side]) pen.stroke(new Path2D(`M${x - 1} ${side + 1}L${x + side + 1} -1`));
  return /** @type {CanvasPattern} */ (context.createPattern(tile, "repeat"));
}

/** The buttons change only when the time leaves them, so that they stay put under the pointer. */
function showNearby() {
  const time = shownTime();
  const list = times.value;
  const count = Math.min(last, last < 100 ? MOST_NEARBY : last < 1000 ? 8 : 5);
  const page = Math.floor(Math.max(time - 1, 0) / count);
  const stays = time >= firstNearby && time < firstNearby + count;
  firstNearby = Math.min(stays ? firstNearby : page * count + 1, last - count + 1);
  nearbyButtons.forEach((shown, at) => {
    shown.hidden = !list || at >= count;
    if (!list) return;
    const own = firstNearby + at;
    shown.className = statusOf(list, own);
    shown.textContent = String(own);
    shown.ariaLabel = `${own}, ${shown.className}`;
    shown.ariaPressed = String(own === time);
  });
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

/**
 * Follows a press until it ends. A finger that scrolls the page instead ends it with no pointerup.
 * @param {PointerEvent} press
 */
function slide(press) {
  let slides = press.pointerType === "mouse";
  if (slides) pick(press, press);
  bar.setPointerCapture(press.pointerId);
  bar.onpointermove = (event) => {
    const [across, down] = [event.clientX - press.clientX, event.clientY - press.clientY].map(Math.abs);
    slides ||= across > Math.max(down, SMALLEST_SLIDE);
    if (slides) pick(event, press);
  };
  bar.onpointerup = (event) => pick(event, press);
  bar.onlostpointercapture = () => (bar.onpointermove = bar.onpointerup = null);
}

/**
 * Where bars are too thin to aim at, a press prefers a time close by that works, or may work.
 * @param {PointerEvent} event
 * @param {object} gesture
 */
function pick({ clientX }, gesture) {
  if (!times.value) return;
  const { left, width } = bar.getBoundingClientRect();
  const time = Math.max(1, Math.min(Math.ceil(((clientX - left) / width) * last), last));
  const slack = Math.floor((4 * last) / width);
  const near = (/** @type {Range[]} */ ranges) => nearestIn(ranges, time, time - slack, time + slack);
  setTime(near(times.value.feasible) ?? near(times.value.undecided) ?? time, gesture);
}

/**
 * The keys go from one feasible time to another.
 * @param {KeyboardEvent} event
 */
function step(event) {
  const feasible = times.value?.feasible ?? [];
  const time = shownTime();
  const earlier = nearestIn(feasible, time, 0, time - 1);
  const later = nearestIn(feasible, time, time + 1);
  /** @type {Record<string, number | null>} */
  const targets = {
    ArrowLeft: earlier,
    ArrowDown: earlier,
    ArrowRight: later,
    ArrowUp: later,
    Home: nearestIn(feasible, 0),
    End: nearestIn(feasible, last),
  };
  if (!(event.key in targets)) return;
  event.preventDefault();
  const target = targets[event.key];
  if (target !== null) setTime(target);
}
