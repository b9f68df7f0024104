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
 * @param {object} body
 * @param {boolean} withToken
 */
export function curlCommand(url, body, withToken) {
  const lines = [`curl -s ${quoted(url)}`];
  if (withToken) lines.push(`-H "Authorization: Bearer $MAZED_TOKEN"`);
  const json = JSON.stringify(body);
  const fits = json.length <= LONGEST_ARGUMENT;
  lines.push(
    fits ? `-d ${quoted(json)}` : `--data-binary @- <<'JSON'\n${JSON.stringify(body, null, 1)}\nJSON`,
  );
  return lines.join(" \\\n  ");
}
