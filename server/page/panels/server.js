/* What this server says of itself, and the field for its token, which appears when it wants one. */
import { byId } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { ServiceError, call, tokenWanted } from "../client/service.js";
import { watch } from "../lib/signal.js";
import { outcome, timeouts, token } from "../model/state.js";

const STORAGE_KEY = "mazed-token";

export function startServer() {
  const form = byId("token-form", HTMLFormElement);
  const field = byId("token", HTMLInputElement);
  token.value = withStorage((storage) => storage.getItem(STORAGE_KEY)) ?? "";
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    token.value = field.value.trim();
    withStorage((storage) => storage.setItem(STORAGE_KEY, token.value));
  });
  watch([tokenWanted, outcome], () => {
    if (outcome.value.state === "answered") tokenWanted.value = false;
    if (!tokenWanted.value && form.contains(document.activeElement)) byId("answer", HTMLElement).focus();
    form.hidden = !tokenWanted.value;
  });
  watch([token], learnLimits);
}

/**
 * The token is kept for this tab only, and not at all where the browser forbids storage.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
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
