/* A request as a command for a POSIX shell. */

/** Linux refuses one argument of 128 KiB, and terminals dislike long lines well before that. */
const LONGEST_ARGUMENT = 2000;

/** @param {string} text */
function quoted(text) {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/**
 * The token is named, not written out, so that the command is safe to share.
 * @param {string} url
 * @param {unknown} body text or JSON; undefined for a GET
 * @param {boolean} withToken
 */
export function curlCommand(url, body, withToken) {
  const lines = [`curl -s ${quoted(url)}`];
  if (withToken) lines.push('-H "Authorization: Bearer ${MAZED_TOKEN:?set it first}"');
  if (body !== undefined) lines.push(dataOption(body));
  return lines.join(" \\\n  ");
}

/** @param {unknown} body */
function dataOption(body) {
  if (typeof body === "string") return `--data-binary ${quoted(body)}`;
  const json = JSON.stringify(body);
  if (json.length <= LONGEST_ARGUMENT) return `-d ${quoted(json)}`;
  return `--data-binary @- <<'JSON'\n${JSON.stringify(body, null, 1)}\nJSON`;
}
