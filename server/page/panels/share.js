/* The call behind the picture, and the buttons that copy it or a link to the maze. */
import { currentLink } from "./address.js";
import { curlCommand } from "../lib/curl.js";
import { byId, element, notify, onClick } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { solveRequest, tokenWanted } from "../client/service.js";
import { watch } from "../lib/signal.js";
import { maze, outcome, patience, token } from "../model/state.js";

const COPIED_MS = 1500;

export function startShare() {
  copier("copy-curl", async () => {
    const body = solveRequest(maze.value, patience.value);
    return curlCommand(
      new URL("v1/solve", location.href).href,
      body,
      tokenWanted.value || token.value !== "",
    );
  });
  copier("copy-link", currentLink);
  watch([maze, patience], () => {
    byId("request", HTMLElement).textContent = abridged(solveRequest(maze.value, patience.value));
  });
  watch([outcome], showReply);
}

function showReply() {
  const now = outcome.value;
  const reply = now.state === "answered" ? now.result : now.state === "failed" ? now.error.problem : null;
  const status = now.state === "failed" ? now.error.problem.status : reply && 200;
  const took =
    now.state === "answered" && now.milliseconds !== null ? ` in ${duration(now.milliseconds)}` : "";
  byId("reply-status", HTMLElement).textContent = status ? `${status}${took}` : "No reply yet";
  byId("reply", HTMLElement).textContent = status ? abridged(reply) : "…";
}

/**
 * JSON with its long strings and arrays cut short.
 * @param {unknown} value
 */
function abridged(value) {
  const cut = JSON.stringify(value, (_, part) => {
    if (typeof part === "string" && part.length > 18) return `${part.slice(0, 16)}…`;
    return Array.isArray(part) && part.length > 2 ? [part[0], "…"] : part;
  });
  return cut.replaceAll('"…"', "…").replace(/,(?="\w+":)/g, ", ");
}

/**
 * @param {string} id of the button
 * @param {() => Promise<string>} makeText
 */
function copier(id, makeText) {
  const status = byId("copied", HTMLElement);
  const target = onClick(id, async () => {
    if (!(await copy(await makeText()))) return notify("The browser did not let the page copy.");
    target.classList.add("done");
    status.textContent = "Copied";
    setTimeout(() => {
      target.classList.remove("done");
      status.textContent = "";
    }, COPIED_MS);
  });
}

/**
 * Returns whether it worked.
 * @param {string} text
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    /* Over plain HTTP, anywhere but on localhost, there is only the old way. */
    const focused = document.activeElement;
    const carrier = element("textarea", { class: "unseen", readonly: "" }, text);
    (focused?.parentElement ?? document.body).append(carrier);
    carrier.select();
    const copied = document.execCommand("copy");
    carrier.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}
