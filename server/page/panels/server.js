/* What this server says of itself, and the field for its token, which shows while it wants one. */
import { ServiceError, access, call } from "../client/service.js";
import { solveAgain } from "../client/solver.js";
import { byId } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { keep } from "../lib/storage.js";
import { timeouts, token } from "../model/state.js";

const form = byId("token-form", HTMLFormElement);
const field = byId("token", HTMLInputElement);

export function startServer() {
  token.value = keep("token", () => token.value) ?? "";
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    token.value = field.value.trim();
    access.value = "token needed"; /* so that a second refusal shows as one */
    learnLimits();
    solveAgain();
  });
  access.onChange(showAccess);
  learnLimits();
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

async function learnLimits() {
  try {
    const { version, workers, limits } = (await call("v1/info")).reply;
    timeouts.value = { usual: limits.default_timeout_ms, most: limits.max_timeout_ms };
    byId("about", HTMLElement).textContent = `${version} · ${counted(workers, "worker")}`;
  } catch (error) {
    /* The solve meets the same failure, and reports it. */
    if (!(error instanceof ServiceError)) throw error;
  }
}
