/* What is wrong with a pasted text, in words and as a mark at its place. */
import { byId, element } from "../lib/dom.js";

/** @import { Refusal } from "../client/service.js" */

/** How many characters are quoted on each side of a fault. */
const EXCERPT_REACH = 24;

/** The end of a refusal that speaks of fields or of curl, which nobody types here. */
const ADVICE_FOR_CALLERS = / (Name each in|To read it as it is|If curl)\b.*/s;

const field = byId("paste-text", HTMLTextAreaElement);
const complaint = byId("paste-error", HTMLElement);

/**
 * @param {Partial<Refusal> & {detail: string}} refusal
 * @param {string} [fileName]
 */
export function complain({ status, code, detail, line, column }, fileName) {
  const fault = detail.replace(ADVICE_FOR_CALLERS, "");
  const message = status === 401 ? "This server wants a token. Cancel, and enter it at the top." : fault;
  field.ariaInvalid = "true";
  field.focus();
  complaint.append(element("p", {}, fileName ? `${fileName}: ${message}` : message));
  /* A piece that is missing has no place: its line is only that of the grid. */
  if (line && !code?.startsWith("no-")) markPlace(line, column ?? Infinity);
}

export function withdrawComplaint() {
  field.ariaInvalid = "false";
  complaint.replaceChildren();
}

/**
 * Quotes a place and selects its character. At the end of a line there is none, and only the caret goes there.
 * @param {number} line from 1
 * @param {number} column from 1, in characters
 */
function markPlace(line, column) {
  const lines = field.value.split("\n");
  if (line > lines.length || !field.value) return;
  const characters = [...lines[line - 1]];
  const before = characters.slice(0, column - 1);
  const [fault = "", ...after] = characters.slice(column - 1);
  const offset = [...lines.slice(0, line - 1), before.join("")].join("\n").length;
  field.setSelectionRange(offset, offset + fault.length);
  const excerpt = [
    element("span", {}, `${line} │ `),
    ...before.slice(-EXCERPT_REACH),
    element("mark", {}, fault || " "),
    ...after.slice(0, EXCERPT_REACH),
  ];
  complaint.append(element("pre", {}, ...excerpt));
}
