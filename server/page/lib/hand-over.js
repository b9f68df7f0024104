/* Hands the user a text for the clipboard, or a file. */
import { element } from "./dom.js";

/** A browser may read a download's address well after the click. */
const DOWNLOAD_MS = 60000;

/** @param {File} file */
export function download(file) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * Returns whether it worked.
 * @param {string} text
 */
export async function copy(text) {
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
