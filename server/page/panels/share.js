/* The call behind the picture, and the ways to take the maze elsewhere: a command, a link or a file. */
import { access, learnSettings, usesToken } from "../client/service.js";
import { request } from "../client/solver.js";
import { curlCommand } from "../lib/curl.js";
import { byId, notify, onClick } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { copy, download } from "../lib/hand-over.js";
import { watch } from "../lib/signal.js";
import { fileOf } from "../model/problem.js";
import { maze, outcome, token } from "../model/state.js";
import { currentLink } from "./address.js";
import { savePicture } from "./downloads.js";

const COPIED_MS = 1500;

export function startShare() {
  copier("copy-curl", async () => {
    if (usesToken()) await learnSettings();
    return curlCommand(new URL("v1/solve", location.href).href, request.value, usesToken());
  });
  copier("copy-link", currentLink);
  onClick("save-text", () => download(fileOf(maze.value)));
  const picture = onClick("save-picture", () => savePicture(picture));
  watch([access, token], () => (byId("token-note", HTMLElement).hidden = !usesToken()));
  watch([request], () => (byId("request", HTMLElement).textContent = abridged(request.value)));
  watch([outcome], showReply);
}

function showReply() {
  const now = outcome.value;
  const reply = now.state === "answered" ? now.result : now.state === "failed" ? now.error.refusal : null;
  const status = now.state === "failed" ? now.error.refusal.status : reply && 200;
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
