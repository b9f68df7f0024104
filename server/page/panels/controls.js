/* The plain controls that change the maze: its kind, the examples, its size and time, Clear and Undo. */
import { button, byId, notify, onClick } from "../lib/dom.js";
import { EXAMPLES } from "../model/examples.js";
import { MOST_SIDE, MOST_TIME, cleared, isKind, resized, sizeOf } from "../model/maze.js";
import { watch } from "../lib/signal.js";
import { change, maze, past, undo } from "../model/state.js";

/** @import { Kind, Maze } from "../model/maze.js" */

export function startControls() {
  startKinds();
  startExamples();
  startSize();
  startTime();
  startUndo();
  onClick("clear", () => change(cleared(maze.value)));
  maze.onChange(() => notify(""));
}

/** Each kind keeps its own maze, so that a look at the other loses nothing. */
function startKinds() {
  const radios = byId("kinds", HTMLElement).querySelectorAll("input");
  /** @type {Partial<Record<Kind, Maze>>} */
  const drafts = {};
  for (const radio of radios) {
    const kind = radio.value;
    if (isKind(kind))
      radio.addEventListener("change", () => change(drafts[kind] ?? EXAMPLES[kind][0].make()));
  }
  watch([maze], () => {
    const { kind } = maze.value;
    drafts[kind] = maze.value;
    document.body.dataset.kind = kind;
    for (const radio of radios) radio.checked = radio.value === kind;
  });
}

function startExamples() {
  for (const [kind, examples] of Object.entries(EXAMPLES)) {
    for (const example of examples) {
      const chip = button(example.name, () => change(example.make()), { class: `chip for-${kind}` });
      watch([maze], () => (chip.ariaPressed = String(example.is(maze.value))));
      byId("examples", HTMLElement).append(chip);
    }
  }
}

/**
 * The field's number, made whole and brought within bounds; null if it holds none.
 * @param {HTMLInputElement} field
 */
function numberIn(field) {
  const value = Math.round(field.valueAsNumber);
  return Number.isNaN(value) ? null : Math.max(Number(field.min), Math.min(value, Number(field.max)));
}

function startSize() {
  const heightField = byId("height", HTMLInputElement);
  const widthField = byId("width", HTMLInputElement);
  const show = () => {
    const { height, width } = sizeOf(maze.value);
    heightField.valueAsNumber = height;
    widthField.valueAsNumber = width;
  };
  /* On "change", not "input": typing 30 must not first cut the maze down to 3. */
  const resize = () => {
    const [height, width] = [numberIn(heightField), numberIn(widthField)];
    if (height && width && height * width >= 2) change(resized(maze.value, height, width));
    show();
  };
  for (const field of [heightField, widthField]) {
    field.max = String(MOST_SIDE);
    field.addEventListener("change", resize);
  }
  watch([maze], show);
}

function startTime() {
  const field = byId("time", HTMLInputElement);
  const show = () => (field.valueAsNumber = maze.value.time);
  field.max = String(MOST_TIME);
  field.addEventListener("input", () => setTime(numberIn(field) ?? maze.value.time));
  field.addEventListener("change", show);
  onClick("time-less", () => setTime(maze.value.time - 1));
  onClick("time-more", () => setTime(maze.value.time + 1));
  watch([maze], show);
}

/** @param {number} time */
export function setTime(time) {
  if (time !== maze.value.time && time >= 0 && time <= MOST_TIME) maze.value = { ...maze.value, time };
}

function startUndo() {
  const undoButton = onClick("undo", undo);
  watch([past], () => (undoButton.ariaDisabled = String(past.value.length === 0)));
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("dialog *, .field");
    if (typing || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.key !== "z") return;
    event.preventDefault();
    undo();
  });
}
