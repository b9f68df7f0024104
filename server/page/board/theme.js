/* The style sheet's colours, for drawing on canvases. */
import { Signal } from "../lib/signal.js";
import { LETTERS } from "../model/maze.js";

/** @typedef {ReturnType<typeof readTheme>} Theme */

/** The walk changes shade this many times from its start to its end. */
export const SHADES = 48;

const LETTER_COLOURS = 5;

function readTheme() {
  const style = getComputedStyle(document.documentElement);
  /** @param {string} name */
  const read = (name) => style.getPropertyValue(`--${name}`).trim();
  const [from, to] = [read("walk-from"), read("walk-to")];
  return {
    font: read("font"),
    text: read("text"),
    faint: read("faint"),
    muted: read("muted"),
    inset: read("inset"),
    accent: read("accent"),
    error: read("no"),
    undecided: read("unknown"),
    floor: read("floor"),
    wall: read("wall"),
    smallWall: read("small-wall"),
    gridLine: read("grid-line"),
    evidence: [read("evidence-0"), read("evidence-1")],
    goal: read("goal"),
    onGoal: read("on-goal"),
    /** @type {Record<string, string>} */
    letters: Object.fromEntries(LETTERS.map((letter, at) => [letter, read(`letter-${at % LETTER_COLOURS}`)])),
    shades: Array.from({ length: SHADES }, (_, shade) => mix(from, to, shade / (SHADES - 1))),
  };
}

/** @param {string} colour as #rrggbb */
export function channels(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/**
 * @param {string} from
 * @param {string} to
 * @param {number} part from 0 to 1
 */
function mix(from, to, part) {
  const target = channels(to);
  const mixed = channels(from).map((value, at) => Math.round(value + (target[at] - value) * part));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

export const theme = new Signal(readTheme());

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => (theme.value = readTheme()));
