/* Numbers as the page words them: with no separators, as the server's sentences beside them have none. */

/**
 * @param {number} count
 * @param {string} noun whose plural adds an s
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} milliseconds */
export function duration(milliseconds) {
  /** @param {number} value */
  const rounded = (value) => Number(value.toPrecision(value < 100 ? 2 : 3));
  return milliseconds < 1000 ? `${rounded(milliseconds)} ms` : `${rounded(milliseconds / 1000)} s`;
}
