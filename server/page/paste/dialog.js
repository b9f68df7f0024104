/* Brings in a maze that is pasted, opened or dropped. The server reads it, and the board changes only if all of
 * it was read. Otherwise it stays in the dialog, with what is wrong. */
import { ServiceError, call } from "../client/service.js";
import { byId, notify, onClick } from "../lib/dom.js";
import { piecesOf } from "../model/maze.js";
import { Unreadable, mazeOf } from "../model/problem.js";
import { loadCases } from "./cases.js";
import { complain, withdrawComplaint } from "./complaint.js";
import { askLegend, forgetLegend, legendQuery } from "./legend.js";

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

/**
 * Until its text is edited, a file is sent as the bytes it is.
 * @type {File | null}
 */
let file = null;
let inFlight = new AbortController();

export function startPaste() {
  onClick("paste", () => dialog.showModal());
  onClick("paste-open", () => picker.click());
  onClick("paste-cancel", () => dialog.close());
  dialog.addEventListener("close", () => dialog.open || abandon());
  field.addEventListener("input", () => {
    abandon();
    file = null;
    forgetLegend({ keepChosen: field.value !== "" });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    load();
  });
  picker.addEventListener("change", () => {
    bringIn(picker.files?.[0]);
    picker.value = "";
  });
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.preventDefault());
}

/**
 * Text that goes into a field is that field's.
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  const intoField = event.target instanceof Element && event.target.matches(".field");
  const text = data?.getData("text");
  /* A spreadsheet's cells come as text and as a picture; a file manager's file may come with its name. */
  const dropped = [...(data?.files ?? [])].find(({ type }) => !text || !type.startsWith("image/"));
  if (!dropped && intoField) return;
  event.preventDefault();
  bringIn(dropped ?? text);
}

/** @param {File | string | undefined} source */
function bringIn(source) {
  if (!source) return;
  [file, field.value] = source instanceof File ? [source, ""] : [null, source];
  forgetLegend();
  load();
}

function abandon() {
  inFlight.abort();
  form.ariaBusy = "false";
  withdrawComplaint();
}

async function load() {
  abandon();
  const { signal } = (inFlight = new AbortController());
  const timer = setTimeout(() => signal.aborted || dialog.open || dialog.showModal(), QUICK_MS);
  form.ariaBusy = "true";
  try {
    const body = file ?? new Blob([field.value]);
    const legend = legendQuery();
    const { reply } = await call(`v1/read?${legend}`, { body, signal });
    accept(reply, legend);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ServiceError || error instanceof Unreadable)) throw error;
    if (file && file.size <= LARGEST_SHOWN_FILE) field.value = await textOf(file);
    if (!signal.aborted) refuse(error instanceof ServiceError ? error.refusal : { detail: error.message });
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
  loadCases(legend.has("end") ? mazes.map(asExactTime) : mazes);
  notify(warnings.join(" "));
  abandon();
  forgetLegend();
  file = null;
  dialog.close();
}

/** @param {Partial<Refusal> & {detail: string}} refusal */
function refuse(refusal) {
  if (!dialog.open) dialog.showModal();
  form.ariaBusy = "false";
  if (!askLegend(refusal)) complain(refusal, file?.name);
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
 * Empty for a binary file. Unlike Blob.text(), a FileReader heeds a byte-order mark.
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function textOf(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => {
      const text = String(reader.result ?? "");
      resolve(text.includes("\0") ? "" : text);
    };
    reader.readAsText(blob);
  });
}
