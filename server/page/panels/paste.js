/* The dialog for pasting, and the pager through a text's cases. */
import { byId, element, notify, onClick } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { Unreadable } from "../model/maze.js";
import { readPaste } from "./read-paste.js";
import { change, maze } from "../model/state.js";

/** @import { Maze } from "../model/maze.js" */

/** How many characters are quoted on each side of a fault. */
const EXCERPT_REACH = 24;

const dialog = byId("paste-dialog", HTMLDialogElement);
const field = byId("paste-text", HTMLTextAreaElement);
const complaint = byId("paste-error", HTMLElement);
const caseField = byId("case", HTMLInputElement);

/** @type {Maze[]} */
let cases = [];
let shown = 0;

export function startPaste() {
  onClick("paste", openDialog);
  onClick("paste-cancel", () => dialog.close());
  field.addEventListener("input", clearComplaint);
  byId("paste-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    load();
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || dialog.open || (event.target instanceof Element && event.target.matches(".field"))) return;
    event.preventDefault();
    field.value = text;
    load();
  });

  maze.onChange(showCaseNumber);
  onClick("case-back", () => showCase(shown - 1));
  onClick("case-on", () => showCase(shown + 1));
  onClick("cases-close", () => offer([]));
  caseField.addEventListener("change", () => showCase(Math.round(caseField.valueAsNumber || 1) - 1));
}

function openDialog() {
  clearComplaint();
  if (!dialog.open) dialog.showModal();
}

function clearComplaint() {
  complaint.replaceChildren();
  field.ariaInvalid = "false";
}

async function load() {
  const text = field.value;
  try {
    const { mazes, notes } = await readPaste(text, maze.value);
    if (text !== field.value) return;
    dialog.close();
    offer(mazes);
    showCase(0);
    notify(notes.join(" "));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    if (text === field.value) complain(error);
  }
}

/**
 * Says what is wrong, quotes the place and selects it.
 * @param {Unreadable} error
 */
function complain({ message, line, column }) {
  openDialog();
  field.ariaInvalid = "true";
  field.focus();
  complaint.append(element("p", {}, message));

  const lines = field.value.split("\n");
  if (!line || line > lines.length) return;
  const text = lines[line - 1];
  const [from, to] = column ? [column - 1, column] : [0, text.length];
  const lineStart = lines.slice(0, line - 1).reduce((sum, above) => sum + above.length + 1, 0);
  field.setSelectionRange(lineStart + from, lineStart + to);

  const before = text.slice(Math.max(0, from - EXCERPT_REACH), from);
  const fault = element("mark", {}, text.slice(from, Math.min(to, from + 2 * EXCERPT_REACH)) || " ");
  const after = text.slice(to, to + EXCERPT_REACH);
  complaint.append(element("pre", {}, element("span", {}, `${line} │ `), before, fault, after));
}

/** @param {Maze[]} mazes */
function offer(mazes) {
  cases = mazes;
  byId("cases", HTMLElement).hidden = cases.length < 2;
  byId("case-count", HTMLElement).textContent = `of ${number(cases.length)}`;
  caseField.max = String(cases.length);
}

/** @param {number} index */
function showCase(index) {
  shown = Math.max(0, Math.min(index, cases.length - 1));
  byId("case-back", HTMLButtonElement).ariaDisabled = String(shown === 0);
  byId("case-on", HTMLButtonElement).ariaDisabled = String(shown === cases.length - 1);
  change(cases[shown]);
  showCaseNumber();
}

/** Blank once the maze on the board is no longer that case. */
function showCaseNumber() {
  caseField.value = maze.value === cases[shown] ? String(shown + 1) : "";
}
