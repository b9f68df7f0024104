/* The palette of things to paint with, which is also the board's legend. */
import { byId, element, freshContext } from "../lib/dom.js";
import { watch } from "../lib/signal.js";
import { END, FLOOR, LETTERS, START, WALL, piecesOf } from "../model/maze.js";
import { characterOf, keysOf } from "../model/problem.js";
import { maze } from "../model/state.js";
import { zoomed } from "./board.js";
import { drawPiece } from "./draw-piece.js";
import { theme } from "./theme.js";

const form = byId("tools", HTMLFormElement);
const letter = byId("letter", HTMLSelectElement);
const choice = /** @type {RadioNodeList} */ (form.elements.namedItem("tool"));
const radios = /** @type {HTMLInputElement[]} */ ([...choice]);

export function startTools() {
  letter.append(...LETTERS.map((name) => element("option", { value: name }, name.toUpperCase())));
  letter.addEventListener("change", () => {
    if (choice.value !== "door") choice.value = "key";
  });
  form.addEventListener("change", refresh);
  form.addEventListener("submit", (event) => event.preventDefault());
  watch([maze, theme, zoomed], refresh);
}

/** The symbol that the chosen tool paints; null for the tool that moves the view. */
export function chosenSymbol() {
  return symbolOfTool(choice.value);
}

/**
 * @param {string} tool
 * @returns {string | null}
 */
function symbolOfTool(tool) {
  const door = letter.value.toUpperCase();
  return { wall: WALL, floor: FLOOR, start: START, end: END, key: letter.value, door }[tool] ?? null;
}

function refresh() {
  const { kind } = maze.value;
  /** @type {Record<string, boolean>} */
  const unusable = { key: kind !== "keys-doors", door: kind !== "keys-doors", pan: !zoomed.value };
  if (unusable[choice.value]) choice.value = "wall";
  for (const radio of radios) radio.disabled = unusable[radio.value] ?? false;
  document.body.dataset.tool = choice.value;

  const keys = keysOf(piecesOf(maze.value));
  for (const swatch of form.querySelectorAll("canvas")) {
    const symbol = symbolOfTool(swatch.dataset.tool ?? "");
    const context = freshContext(swatch);
    const size = swatch.width;
    if (!symbol) continue;
    const label = characterOf(kind, symbol, keys);
    drawPiece(context, theme.value, { kind, symbol, label, x: size / 2, y: size / 2, size });
  }
}
