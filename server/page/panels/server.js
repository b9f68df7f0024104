/* What this server says of itself, and the field for its token, which shows while it wants one. */
import { about, access, learnSettings } from "../client/service.js";
import { solveAgain } from "../client/solver.js";
import { byId } from "../lib/dom.js";
import { outcome, token } from "../model/state.js";

const form = byId("token-form", HTMLFormElement);
const field = byId("token", HTMLInputElement);

export function startServer() {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    token.value = field.value.trim();
    access.value = "token needed"; /* so that a second refusal shows as one */
    learnSettings();
    solveAgain();
  });
  access.onChange(showAccess);
  about.onChange((text) => (byId("about", HTMLElement).textContent = text));

  /* A server that was away may be back with other settings. One that has dropped its token gives no sign. */
  let wasAway = false;
  outcome.onChange(({ state }) => {
    if (state === "waiting") return;
    if (state === "answered" && (wasAway || token.value)) learnSettings();
    wasAway = state === "failed";
  });
  addEventListener("focus", learnSettings);
  learnSettings();
}

export function askForToken() {
  field.focus();
}

function showAccess() {
  const [granted, refused] = [access.value === "granted", access.value === "token refused"];
  if (granted && form.contains(document.activeElement))
    byId("answer", HTMLElement).focus({ preventScroll: true });
  form.hidden = granted;
  field.ariaInvalid = String(refused);
  byId("token-error", HTMLElement).textContent = refused ? "The server refused that token." : "";
}
