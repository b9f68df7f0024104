/* Play, step and scrub through the walk. */
import { byId, element, onClick } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { Signal, watch } from "../lib/signal.js";
import { progress, walk } from "../model/state.js";
import { doorsAt, positionAt } from "../model/walk.js";
import { view } from "./board.js";
import { theme } from "./theme.js";

const STEP_MS = 160;
/** A long walk plays faster, so as to end within this. */
const LONGEST_PLAY_MS = 15000;

const playing = new Signal(false);
const slider = byId("progress", HTMLInputElement);
const counter = byId("step", HTMLElement);
const playButton = onClick("play", () => (playing.value = !playing.value));

let frame = 0;

export function startPlayer() {
  onClick("step-back", () => seek(Math.ceil(progress.value) - 1));
  onClick("step-on", () => seek(progress.value === walk.value?.steps ? 0 : Math.floor(progress.value) + 1));
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  playing.onChange((on) => (on ? play() : cancelAnimationFrame(frame)));
  let last = walk.value;
  walk.onChange((next) => {
    const isUnderWay = playing.value || progress.value !== last?.steps;
    const isImproved = next && next.maze === last?.maze;
    last = next;
    if (isImproved && isUnderWay) {
      progress.value = Math.min(progress.value, next.steps);
    } else {
      playing.value = false;
      progress.value = next?.steps ?? 0;
    }
  });
  watch([walk, progress, playing, theme], show);
}

/** @param {number} step */
function seek(step) {
  playing.value = false;
  moveTo(step);
}

/** @param {number} step */
function moveTo(step) {
  if (!walk.value) return;
  progress.value = Math.max(0, Math.min(step, walk.value.steps));
  view.reveal(positionAt(walk.value, progress.value));
}

function play() {
  const length = () => walk.value?.steps ?? 0; /* A search may improve the walk while it plays. */
  const stepMs = Math.min(STEP_MS, LONGEST_PLAY_MS / length());
  const from = progress.value < length() ? progress.value : 0;
  const glides = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const began = performance.now();
  const advance = () => {
    const step = from + (performance.now() - began) / stepMs;
    moveTo(glides ? step : Math.floor(step));
    if (step < length()) frame = requestAnimationFrame(advance);
    else playing.value = false;
  };
  advance();
}

function show() {
  const step = Math.floor(progress.value);
  const steps = walk.value?.steps ?? 0;
  byId("player", HTMLFieldSetElement).disabled = !walk.value;
  playButton.ariaLabel = playing.value ? "Pause" : "Play";
  slider.max = String(steps);
  slider.valueAsNumber = step;
  slider.style.setProperty("--done", `${(100 * step) / (steps || 1)}%`);
  counter.textContent = walk.value ? `${step} / ${steps}` : "No walk";
  /* As wide as its longest text, so that the slider keeps its length. */
  counter.style.minWidth = `${Math.max(7, 2 * String(steps).length + 2)}ch`;

  const letters = walk.value ? doorsAt(walk.value, step) : [];
  byId("keyring", HTMLElement).replaceChildren(
    ...letters.map(({ letter, held, all, isOpen }) => {
      const state = isOpen ? "open" : "shut";
      const keys = all ? `${held} of ${counted(all, "key")}` : "no key";
      const door = element("b", { class: "door" }, letter.toUpperCase());
      door.style.setProperty("--letter", theme.value.letters[letter]);
      return element("li", { class: state }, door, element("span", {}, keys), element("span", {}, state));
    }),
  );
}
