/* The buttons under the bar, for the few times around the one asked. */
import { button, byId } from "../lib/dom.js";
import { watch } from "../lib/signal.js";
import { lastTime, maze, shownTime, times, walk } from "../model/state.js";
import { statusOf } from "../model/times.js";
import { setTime } from "../panels/question.js";

const MOST_BUTTONS = 10;

/** The time of the first button. */
let first = 1;

/** Made once, so that an answer takes neither the focus nor a press from them. */
const buttons = Array.from({ length: MOST_BUTTONS }, (_, at) => button("", () => setTime(first + at)));

export function startNearby() {
  byId("nearby", HTMLElement).append(...buttons);
  watch([times, maze, walk], showNearby);
}

/** The buttons change only when the time leaves them, so that they stay put under the pointer. */
function showNearby() {
  const time = shownTime();
  const list = times.value;
  const last = lastTime();
  const count = Math.min(last, last < 100 ? MOST_BUTTONS : last < 1000 ? 8 : 5);
  const page = Math.floor(Math.max(time - 1, 0) / count);
  const stays = time >= first && time < first + count;
  first = Math.min(stays ? first : page * count + 1, last - count + 1);
  buttons.forEach((shown, at) => {
    shown.hidden = !list || at >= count;
    if (!list) return;
    const own = first + at;
    shown.className = statusOf(list, own);
    shown.textContent = String(own);
    shown.ariaLabel = `${own}, ${shown.className}`;
    shown.ariaPressed = String(own === time);
  });
}
