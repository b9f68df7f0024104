/* The keyboard on the board: a cursor, and typing a cell's character to place it. */
import { byId } from "../lib/dom.js";
import { watch } from "../lib/signal.js";
import { FLOOR, nameOf, pitchOf, sizeOf, symbolAt } from "../model/maze.js";
import { symbolOf } from "../model/problem.js";
import { cursor, maze } from "../model/state.js";
import { canvas, view, zoom } from "./board.js";
import { beginStroke, place } from "./stroke.js";
import { chosenSymbol } from "./tools.js";

/** @import { Cell } from "../model/maze.js" */

/** @type {Record<string, [number, number]>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @type {Record<string, number>} */
const ZOOMS = { "+": 2, "=": 2, "-": 0.5 };

const readout = byId("readout", HTMLElement);

/**
 * Where the cursor was last, so that it comes back there.
 * @type {Cell}
 */
let resting = [0, 0];

/**
 * The stroke that Shift and the arrows are drawing.
 * @type {((cell: Cell) => void) | null}
 */
let stroke = null;

export function startKeyboard() {
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && moveTo(resting));
  canvas.addEventListener("blur", () => (cursor.value = stroke = null));
  canvas.addEventListener("keyup", (event) => event.shiftKey || (stroke = null));
  canvas.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && obey(event)) event.preventDefault();
  });
  watch([cursor, maze], describeCursor);
}

/**
 * Returns whether the key means anything here.
 * @param {KeyboardEvent} event
 */
function obey({ key, shiftKey }) {
  const here = inside(resting);
  const tool = chosenSymbol();
  const typed = key === "Delete" || key === "Backspace" ? FLOOR : symbolOf(maze.value.kind, key);
  if (key in MOVES) {
    if (shiftKey && tool) stroke ??= beginStroke(tool, here);
    const pitch = pitchOf(maze.value);
    const there = moveTo([here[0] + MOVES[key][0] * pitch, here[1] + MOVES[key][1] * pitch]);
    stroke?.(there);
  } else if (key in ZOOMS) {
    zoom(ZOOMS[key], ...view.centreOf(here));
  } else if (key === " " || key === "Enter") {
    if (tool) beginStroke(tool, moveTo(here));
  } else if (typed) {
    place(typed, moveTo(here));
  } else {
    return false;
  }
  return true;
}

/**
 * @param {Cell} cell
 * @returns {Cell}
 */
function inside([row, column]) {
  const { height, width } = sizeOf(maze.value);
  const pitch = pitchOf(maze.value);
  /** @param {number} at @param {number} length */
  const within = (at, length) =>
    Math.max(pitch - 1, Math.min(pitch * Math.floor(at / pitch), length - pitch));
  return [within(row, height), within(column, width)];
}

/** @param {Cell} cell */
function moveTo(cell) {
  const there = inside(cell);
  view.reveal(there);
  cursor.value = there;
  return there;
}

/** Names the cell under the cursor, aloud only for a keyboard user. */
function describeCursor() {
  const cell = cursor.value;
  const symbol = cell && symbolAt(maze.value, cell);
  readout.ariaLive = canvas.matches(":focus-visible") ? "polite" : "off";
  readout.textContent = "";
  if (!symbol) return;
  resting = cell;
  readout.textContent = `[${cell}] ${nameOf(maze.value.kind, symbol)}`;
}
