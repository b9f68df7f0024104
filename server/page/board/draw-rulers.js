/* Row and column numbers. They lie along the maze, and stay at the canvas's edge when it slides under them. */
import { sizeOf } from "../model/maze.js";

/** @import { Scene } from "./board.js" */

/** In CSS pixels. */
const FONT_SIZE = 10;
const DIGIT_WIDTH = 7;
const GAP = 8;

/** Every so many rows or columns has its number. */
const STRIDES = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];

/** @param {Scene} scene */
export function drawRulers({ context, view, theme, maze }) {
  const { width, height } = sizeOf(maze);
  const { corner, canvas } = view;
  context.fillStyle = theme.inset;
  if (view.left < corner.left) context.fillRect(0, 0, corner.left, canvas.height);
  if (view.top < corner.top) context.fillRect(0, 0, canvas.width, corner.top);

  context.fillStyle = theme.muted;
  context.font = `${FONT_SIZE * devicePixelRatio}px ${theme.font}`;
  const room = (DIGIT_WIDTH * String(width - 1).length + GAP) / view.cellSize;
  const stride = STRIDES.find((cells) => cells >= room) ?? Infinity;
  for (let column = 0; column < width; column += stride) {
    const [x] = view.centreOf([0, column]);
    if (x >= corner.left)
      context.fillText(String(column), x, Math.max(view.top, corner.top) - corner.top / 2);
  }
  for (let row = 0; row < height; row += stride) {
    const [, y] = view.centreOf([row, 0]);
    if (y >= corner.top) context.fillText(String(row), Math.max(view.left, corner.left) - corner.left / 2, y);
  }
}
