/* What is asked of the maze: a time, the shortest or the longest walk, and the rules of keys and doors. */
import { byId, numberIn, onClick } from "../lib/dom.js";
import { watch } from "../lib/signal.js";
import { MOST_TIME } from "../model/maze.js";
import { maze, shownTime, walk } from "../model/state.js";
import { change } from "../model/undo.js";

/** @import { Find } from "../model/maze.js" */

export function startQuestion() {
  startFind();
  startTime();
  for (const rule of /** @type {const} */ (["goal", "unlock"])) {
    const field = byId(rule, HTMLSelectElement);
    field.addEventListener("change", () => change({ ...maze.value, [rule]: field.value }));
    watch([maze], () => (field.value = maze.value[rule]));
  }
}

/**
 * Asks for a walk of exactly this many steps.
 * @param {number} time
 * @param {object} [gesture]
 */
export function setTime(time, gesture) {
  const isNew = time !== maze.value.time || maze.value.find;
  if (isNew && time >= 0 && time <= MOST_TIME) change({ ...maze.value, time, find: null }, gesture);
}

function startFind() {
  for (const radio of byId("finds", HTMLElement).querySelectorAll("input")) {
    const find = /** @type {Find | null} */ (radio.value || null);
    radio.addEventListener("change", () => change({ ...maze.value, time: shownTime(), find }));
    watch([maze], () => (radio.checked = maze.value.find === find));
  }
}

function startTime() {
  const field = byId("time", HTMLInputElement);
  const show = () => (field.valueAsNumber = shownTime());
  /* Writing "0" over a typed "00", or a time into an emptied field, would spoil what is being typed. */
  const follow = () => {
    const isTyped = field === document.activeElement && [null, shownTime()].includes(numberIn(field));
    if (!isTyped) show();
  };
  let typing = {};
  field.max = String(MOST_TIME);
  field.addEventListener("input", () => {
    const time = numberIn(field);
    if (time !== null) setTime(time, typing);
  });
  field.addEventListener("change", () => {
    typing = {};
    show();
  });
  onClick("time-less", () => setTime(shownTime() - 1));
  onClick("time-more", () => setTime(shownTime() + 1));
  watch([maze, walk], follow);
}
