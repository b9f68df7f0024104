/* What a reload must not lose. It is kept for this tab only, and not at all where storage is barred or full. */

/**
 * Saves what `current` gives whenever the page may be about to go, and returns what was saved last time.
 * @template T
 * @param {string} name
 * @param {() => T} current
 * @returns {T | null}
 */
export function keep(name, current) {
  const key = `mazed-${name}`;
  const save = () =>
    attempt(() => {
      sessionStorage.removeItem(key); /* or a value too large to save would bring back an older one */
      sessionStorage.setItem(key, JSON.stringify(current()));
    });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => document.hidden && save());
  return attempt(() => JSON.parse(sessionStorage.getItem(key) ?? "null"));
}

/**
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
