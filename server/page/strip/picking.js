/* Choosing a time on the bar, by pointer or by keyboard. */
import { lastTime, shownTime, times } from "../model/state.js";
import { nearestIn } from "../model/times.js";
import { setTime } from "../panels/question.js";
import { bar } from "./bar.js";

/** @import { Range } from "../model/times.js" */

/** In CSS pixels. A finger that has moved less sideways may be about to scroll the page. */
const SMALLEST_SLIDE = 8;

export function startPicking() {
  bar.addEventListener("pointerdown", slide);
  bar.addEventListener("keydown", step);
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
  const last = lastTime();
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
    End: nearestIn(feasible, lastTime()),
  };
  if (!(event.key in targets)) return;
  event.preventDefault();
  const target = targets[event.key];
  if (target !== null) setTime(target);
}
