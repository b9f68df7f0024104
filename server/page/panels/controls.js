/* The plain controls that change the maze: its kind, the examples, its size, Clear, Undo and Redo. */
import { button, byId, notify, numberIn, onClick } from "../lib/dom.js";
import { watch } from "../lib/signal.js";
import { EXAMPLES } from "../model/examples.js";
import { MOST_SIDE, cleared, resized, sizeOf } from "../model/maze.js";
import { maze } from "../model/state.js";
import { change, redo, steps, undo } from "../model/undo.js";
import { drafts } from "../model/workspace.js";

/** @import { Kind } from "../model/maze.js" */

export function startControls() {
  startKinds();
  startExamples();
  startSize();
  startUndo();
  onClick("clear", () => change(cleared(maze.value)));

  const dismiss = () => notify("");
  maze.onChange(dismiss);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, dismiss, { capture: true });
}

function startKinds() {
  const radios = byId("kinds", HTMLElement).querySelectorAll("input");
  for (const radio of radios) {
    const kind = /** @type {Kind} */ (radio.value);
    radio.addEventListener("change", () => change(drafts[kind] ?? EXAMPLES[kind][0].make()));
  }
  watch([maze], () => {
    const { kind } = maze.value;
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

function startUndo() {
  const [undoButton, redoButton] = [onClick("undo", undo), onClick("redo", redo)];
  watch([steps], () => {
    undoButton.ariaDisabled = String(steps.value.past.length === 0);
    redoButton.ariaDisabled = String(steps.value.future.length === 0);
  });
  document.addEventListener("keydown", (event) => {
    const { target, ctrlKey, metaKey, shiftKey, key } = event;
    const hasOwnUndo = target instanceof Element && target.matches("dialog *, #token");
    const action = { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
    if (hasOwnUndo || !action || !(ctrlKey || metaKey)) return;
    event.preventDefault();
    /* The number fields show the maze. What is being typed in one takes effect, and is then the step to undo. */
    const field = target instanceof HTMLInputElement ? target : null;
    field?.blur();
    action();
    field?.focus();
  });
}
