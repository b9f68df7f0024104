/* Mouse, pen and touch on the board. */
import { canvas, redraw, view, zoom } from "./board.js";
import { symbolAt } from "../model/maze.js";
import { cursor, maze } from "../model/state.js";
import { beginStroke } from "./stroke.js";
import { chosenSymbol } from "./tools.js";

/**
 * What moving the pressed pointer does; null while none is pressed.
 * @type {((x: number, y: number) => void) | null}
 */
let drag = null;

export function startPointer() {
  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("lostpointercapture", (event) => event.isPrimary && (drag = null));
  canvas.addEventListener("pointerleave", () => canvas.matches(":focus-visible") || (cursor.value = null));
  canvas.addEventListener("wheel", wheel, { passive: false });
}

/**
 * @param {MouseEvent} event
 * @returns {[number, number]}
 */
function pointOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [(event.clientX - left) * devicePixelRatio, (event.clientY - top) * devicePixelRatio];
}

/** @param {PointerEvent} event */
function press(event) {
  if (!event.isPrimary || event.button !== 0) return;
  let last = pointOf(event);
  const cell = view.cellAt(...last);
  const symbol = chosenSymbol();
  if (symbol === null) {
    drag = (x, y) => {
      view.pan(x - last[0], y - last[1]);
      last = [x, y];
      redraw();
    };
  } else if (symbolAt(maze.value, cell)) {
    const extend = beginStroke(symbol, cell);
    drag = (x, y) => extend(view.cellAt(x, y));
  }
  canvas.setPointerCapture(event.pointerId);
}

/** @param {PointerEvent} event */
function move(event) {
  if (!event.isPrimary) return;
  const point = pointOf(event);
  drag?.(...point);
  const cell = view.cellAt(...point);
  if (String(cell) !== String(cursor.value)) cursor.value = symbolAt(maze.value, cell) ? cell : null;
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
