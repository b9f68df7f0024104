/* Brings in a maze that is pasted, opened or dropped. The server reads it, and the board changes only if all of
 * it was read. Otherwise it stays in the dialog, with what is wrong.
 *
 * What the dialog sends is what it shows, and it shows nothing when it opens. */
import { ServiceError, call } from "../client/service.js";
import { byId, notify, onClick } from "../lib/dom.js";
import { Signal, watch } from "../lib/signal.js";
import { piecesOf } from "../model/maze.js";
import { Unreadable, mazeOf } from "../model/problem.js";
import { loadCases } from "./cases.js";
import { complain, withdrawComplaint } from "./complaint.js";
import { askLegend, forgetLegend, legendQuery, showLegend, startLegend } from "./legend.js";

/**
 * @import { Refusal } from "../client/service.js"
 * @import { Maze } from "../model/maze.js"
 * @import { Problem } from "../model/problem.js"
 */

/** A reading that takes longer opens the dialog, so that it can be cancelled. */
const QUICK_MS = 250;
/** A text area is too slow for more. */
const LARGEST_SHOWN_FILE = 2 << 20;

const dialog = byId("paste-dialog", HTMLDialogElement);
const form = byId("paste-form", HTMLFormElement);
const field = byId("paste-text", HTMLTextAreaElement);
const picker = byId("paste-file", HTMLInputElement);

/** A file that cannot be shown as text, such as a picture. It stands in the place of the text. */
const attachment = new Signal(/** @type {File | null} */ (null));

let inFlight = new AbortController();

export function startPaste() {
  startLegend();
  onClick("paste", () => dialog.showModal());
  onClick("paste-open", () => picker.click());
  onClick("paste-cancel", close);
  onClick("attachment-remove", () => {
    clear(field.value);
    field.focus();
  });
  dialog.addEventListener("cancel", close);
  field.addEventListener("beforeinput", () => {
    abandon();
    const replacesAll =
      field.value !== "" && field.selectionEnd - field.selectionStart === field.value.length;
    if (replacesAll) forgetLegend();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    load(attachment.value ?? field.value);
  });
  picker.addEventListener("change", () => {
    bringIn(picker.files?.[0]);
    picker.value = "";
  });
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.preventDefault());
  watch([attachment], () => {
    field.hidden = attachment.value !== null;
    byId("attachment", HTMLElement).hidden = attachment.value === null;
    byId("attachment-name", HTMLElement).textContent = attachment.value?.name ?? "";
  });
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  const text = data?.getData("text");
  /* A spreadsheet's cells come as text and as a picture; a file manager's file may come with its name. */
  const file = [...(data?.files ?? [])].find(({ type }) => !text || !type.startsWith("image/"));
  if (!file && isForField(text ?? "", event.target)) return;
  event.preventDefault();
  bringIn(file ?? text);
}

/**
 * Text that goes into a field is that field's, unless the field is for a number and the text is none.
 * @param {string} text
 * @param {EventTarget | null} target
 */
function isForField(text, target) {
  if (!(target instanceof Element && target.matches(".field"))) return false;
  return !target.matches("main [type=number]") || /^[\d,.]*$/.test(text.trim());
}

/** @param {File | string | undefined} source */
function bringIn(source) {
  if (source) load(source, { isNew: true });
}

/** @param {File | string} source */
function show(source) {
  attachment.value = source instanceof File ? source : null;
  if (source instanceof File) showLegend();
  else field.value = source;
}

/** @param {string} text all that is left in the dialog */
function clear(text) {
  abandon();
  forgetLegend();
  show(text);
}

function close() {
  clear("");
  dialog.close();
}

function abandon() {
  inFlight.abort();
  form.ariaBusy = "false";
  withdrawComplaint();
}

/**
 * @param {File | string} source
 * @param {{isNew?: boolean}} options a new source is not in the dialog yet, and goes there only if it needs mending
 */
async function load(source, { isNew = false } = {}) {
  abandon();
  const { signal } = (inFlight = new AbortController());
  const timer = setTimeout(() => signal.aborted || dialog.open || dialog.showModal(), QUICK_MS);
  const replacesAnother = isNew && (field.value !== "" || attachment.value !== null);
  form.ariaBusy = "true";
  try {
    const legend = replacesAnother ? new URLSearchParams() : legendQuery();
    const { reply } = await call(`v1/read?${legend}`, { body: new Blob([source]), signal });
    accept(reply, legend);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ServiceError || error instanceof Unreadable)) throw error;
    /** @type {Partial<Refusal> & {detail: string}} */
    const refusal = error instanceof ServiceError ? error.refusal : { detail: error.message };
    const shown = source instanceof File && isNew ? ((await textOf(source)) ?? source) : source;
    if (signal.aborted) return;
    const isHopeless = shown instanceof File && refusal.code === "bad-encoding";
    if (isNew && !isHopeless) {
      if (replacesAnother) forgetLegend();
      show(shown);
    }
    refuse(refusal, source instanceof File ? source.name : undefined);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {{problems: (Problem & {error?: Refusal})[], warnings?: string[]}} reply
 * @param {URLSearchParams} legend
 */
function accept({ problems, warnings = [] }, legend) {
  if (!problems.length) throw new Unreadable("The text ends before its first case.");
  const mazes = problems.map(({ error, ...problem }, at) => {
    const which = problems.length > 1 ? `Problem ${at + 1}: ` : "";
    if (error) throw new ServiceError({ ...error, case: at + 1, detail: which + error.detail });
    return mazeOf(problem.time === undefined ? { find: "shortest", ...problem } : problem);
  });
  const losses = loadCases(legend.has("end") ? mazes.map(asExactTime) : mazes);
  notify([...warnings, ...losses].join(" "));
  close();
}

/**
 * @param {Partial<Refusal> & {detail: string}} refusal
 * @param {string | undefined} fileName
 */
function refuse(refusal, fileName) {
  if (!dialog.open) dialog.showModal();
  form.ariaBusy = "false";
  if (!askLegend(refusal)) complain(refusal, fileName);
}

/**
 * The server takes a named end for a treasure. With no keys about, an exit serves as well, and has a longest walk.
 * @param {Maze} maze
 * @returns {Maze}
 */
function asExactTime(maze) {
  const isPlain = maze.goal === "end" && piecesOf(maze).length === 2;
  return isPlain ? { ...maze, kind: "exact-time", unlock: "all" } : maze;
}

/**
 * Null for a file that a text area would not show faithfully. Unlike Blob.text(), a FileReader heeds a
 * byte-order mark.
 * @param {File} file
 * @returns {Promise<string | null>}
 */
function textOf(file) {
  return new Promise((resolve) => {
    if (file.size > LARGEST_SHOWN_FILE) return resolve(null);
    const reader = new FileReader();
    reader.onloadend = () => {
      const text = String(reader.result ?? "");
      resolve(text.includes("\0") || text.includes("\ufffd") ? null : text);
    };
    reader.readAsText(file);
  });
}
