/* Numbers as the page words them. */

const NUMBERS = new Intl.NumberFormat("en");

/** @param {number} value */
export function number(value) {
  return NUMBERS.format(value);
}

/**
 * @param {number} count
 * @param {string} noun whose plural adds an s
 */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} milliseconds */
export function duration(milliseconds) {
  /** @param {number} value */
  const rounded = (value) => number(Number(value.toPrecision(value < 100 ? 2 : 3)));
  return milliseconds < 1000 ? `${rounded(milliseconds)} ms` : `${rounded(milliseconds / 1000)} s`;
}
