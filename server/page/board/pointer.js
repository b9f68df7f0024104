/* Mouse, pen and touch on the board. One pointer uses the tool; two fingers zoom and move the view. */
import { FLOOR, WALL, symbolAt } from "../model/maze.js";
import { cursor, maze, sketch } from "../model/state.js";
import { change } from "../model/undo.js";
import { canvas, pieceAt, placeAt, redraw, view, zoom } from "./board.js";
import { beginStroke } from "./stroke.js";
import { chosenSymbol } from "./tools.js";

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {() => void} Drag is called after each move
 */

/**
 * Where each pointer that is down is, by its id.
 * @type {Map<number, Point>}
 */
const pressed = new Map();

/** @type {Drag | null} */
let drag = null;

export function startPointer() {
  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", () => canvas.matches(":focus-visible") || (cursor.value = null));
  canvas.addEventListener("wheel", wheel, { passive: false });
}

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pointOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [(event.clientX - left) * devicePixelRatio, (event.clientY - top) * devicePixelRatio];
}

/** @param {PointerEvent} event */
function press(event) {
  if (event.button !== 0 || endTyping()) return;
  if (event.isPrimary) pressed.clear();
  pressed.set(event.pointerId, pointOf(event));
  canvas.setPointerCapture(event.pointerId);
  const symbol = chosenSymbol();
  const paints = symbol !== null && pressed.size === 1;
  /* A second finger may follow, so a finger's stroke changes the maze only when it lifts. */
  sketch.value = paints && event.pointerType === "touch" ? maze.value : null;
  drag = paints ? paint(symbol) : moveView();
}

/** Lets a field that is being typed in take effect. True if that changed the maze, which was then not aimed at. */
function endTyping() {
  const before = maze.value;
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  return maze.value !== before;
}

/** @param {PointerEvent} event */
function move(event) {
  const point = pointOf(event);
  if (pressed.has(event.pointerId)) {
    pressed.set(event.pointerId, point);
    drag?.();
  }
  const cell = placeAt(...point);
  if (String(cell) !== String(cursor.value)) cursor.value = symbolAt(maze.value, cell) ? cell : null;
}

/** @param {PointerEvent} event */
function release(event) {
  if (sketch.value && event.type === "pointerup") change(sketch.value);
  sketch.value = null;
  pressed.delete(event.pointerId);
  drag = pressed.size ? moveView() : null;
}

/** The point midway between the first two pointers, and how far apart they are; 1 if there is only one. */
function grip() {
  const [[x, y], [otherX, otherY] = [x, y]] = pressed.values();
  return { x: (x + otherX) / 2, y: (y + otherY) / 2, span: Math.hypot(x - otherX, y - otherY) || 1 };
}

/**
 * @param {string} symbol
 * @returns {Drag | null}
 */
function paint(symbol) {
  const from = grip();
  const isBrush = symbol === WALL || symbol === FLOOR;
  const piece = isBrush ? pieceAt(from.x, from.y) : undefined;
  /** @param {{x: number, y: number}} point */
  const aim = ({ x, y }) => (isBrush && !piece ? placeAt(x, y) : view.cellAt(x, y));
  const under = aim(from);
  const origin = piece?.cell ?? under;
  const onRuler = view.isZoomed && (from.x < view.corner.left || from.y < view.corner.top);
  if (onRuler || !symbolAt(maze.value, origin)) return null;
  const extend = beginStroke(symbol, origin);
  return () => {
    const [row, column] = aim(grip());
    /* A piece that was taken by its edge does not jump under the pointer. */
    extend([row + origin[0] - under[0], column + origin[1] - under[1]]);
  };
}

/** @returns {Drag} */
function moveView() {
  let last = grip();
  const scaleBySpan = view.scale / last.span;
  return () => {
    const now = grip();
    view.zoomTo(scaleBySpan * now.span, last.x, last.y);
    view.pan(now.x - last.x, now.y - last.y);
    last = now;
    redraw();
  };
}

/**
 * Ctrl and the wheel, which is also how a touchpad reports a pinch, zooms. The wheel alone moves a zoomed
 * maze, and the page once the maze is at its edge.
 * @param {WheelEvent} event
 */
function wheel(event) {
  const { left, top } = view;
  if (event.ctrlKey) zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, ...pointOf(event));
  else view.pan(-event.deltaX * devicePixelRatio, -event.deltaY * devicePixelRatio);
  if (event.ctrlKey || view.left !== left || view.top !== top) event.preventDefault();
  redraw();
}
