/* The part of the paste dialog in which the user says what each character of a foreign maze is. The server lists
 * the characters when it refuses a maze, and is given the answers as the fields of a legend. */
import { byId, element } from "../lib/dom.js";

/** @import { Refusal } from "../client/service.js" */

/** The legend's fields, with what each makes of a character. */
const ROLES = { wall: "Wall", floor: "Floor", start: "Start", end: "End", keys: "Key", doors: "Door" };

/** The characters that mean something with no legend. */
const USUAL = /^[.#xsga-e]$/i;
const USUAL_GROUND = { wall: [..."Xx#"], floor: ["."] };

/** As a share of the cells. */
const MOST_SLIPS = 0.25;

const CELL = /^-?\d+,-?\d+$/;

const fieldset = byId("legend", HTMLFieldSetElement);
const list = byId("symbols", HTMLElement);
const places = { start: byId("start-at", HTMLInputElement), end: byId("end-at", HTMLInputElement) };
const noEnd = byId("no-end", HTMLInputElement);

/**
 * The choice for each symbol, in the order of the list.
 * @type {Map<string, HTMLSelectElement>}
 */
const choices = new Map();

/** Whether the symbols are a spreadsheet's values, and not characters. */
let areValues = false;

/** Whether the user has chosen anything. If not, an edit of the text makes the list stale. */
let isTouched = false;
fieldset.addEventListener("input", () => (isTouched = true));

/**
 * Adds the symbols that a refusal lists. The server's suggestions are filled in, for the user to confirm.
 * Returns true if that says it all: the maze has no fault so far, only an alphabet of its own.
 * @param {Partial<Refusal>} refusal
 */
export function askLegend({ symbols, values = false, suggested = {}, case: faultyCase = 1 }) {
  if (!symbols) return false;
  const isFirst = choices.size === 0 && faultyCase === 1;
  areValues = values;
  fieldset.hidden = false;
  for (const [field, input] of Object.entries(places)) {
    if (CELL.test(suggested[field] ?? "")) input.value ||= suggested[field];
  }
  noEnd.checked ||= suggested.goal === "keys";
  for (const { symbol, count } of symbols) {
    if (!choices.has(symbol)) addChoice(symbol, count).value = suggestedRole(symbol, suggested);
  }

  const saysItAll = isFirst && isOwnAlphabet(symbols, Object.keys(suggested));
  if (saysItAll) list.querySelector("select")?.focus();
  return saysItAll;
}

/**
 * Whether foreign characters are meant. A few that would only be wall or floor may be slips.
 * @param {{symbol: string, count: number}[]} symbols
 * @param {string[]} fields that the server suggests
 */
function isOwnAlphabet(symbols, fields) {
  const cellsOf = (/** @type {typeof symbols} */ some) => some.reduce((sum, { count }) => sum + count, 0);
  const foreignShare = cellsOf(symbols.filter(({ symbol }) => !USUAL.test(symbol))) / cellsOf(symbols);
  return fields.some((field) => !(field in USUAL_GROUND) || foreignShare > MOST_SLIPS);
}

/**
 * @param {string} symbol
 * @param {Record<string, string>} suggested
 */
function suggestedRole(symbol, suggested) {
  /** @param {string} field */
  const symbolsOf = (field, value = suggested[field] ?? "") => {
    if (field in places && CELL.test(value)) return [];
    return areValues ? value.split(/[,\n]/) : [...value];
  };
  const named = Object.keys(ROLES).find((field) => field in suggested && symbolsOf(field).includes(symbol));
  if (named) return named;
  if (suggested.keys && symbolsOf("keys").includes(symbol.toLowerCase())) return "doors";
  if (USUAL.test(symbol)) return "";
  return suggested.wall ? "floor" : suggested.floor ? "wall" : "";
}

/** @param {{keepChosen?: boolean}} options */
export function forgetLegend({ keepChosen = false } = {}) {
  if (keepChosen && isTouched) return;
  choices.clear();
  list.replaceChildren();
  places.start.value = places.end.value = "";
  noEnd.checked = isTouched = false;
  fieldset.hidden = true;
}

/** Empty until something is chosen. */
export function legendQuery() {
  const query = new URLSearchParams();
  for (const field of Object.keys(ROLES)) {
    if (chosenAs(field).length) query.set(field, join(chosenAs(field)));
  }
  /* Wall or floor alone would make every other character the opposite, and a stray one must not pass. */
  if (query.has("wall") || query.has("floor")) {
    for (const [field, usual] of Object.entries(USUAL_GROUND)) {
      query.set(field, join([...chosenAs(field), ...usual.filter((symbol) => !choices.get(symbol)?.value)]));
    }
  }
  pairLetters(query);
  for (const [field, { value }] of Object.entries(places)) if (value.trim()) query.set(field, value.trim());
  if (noEnd.checked) query.set("goal", "keys");
  return query;
}

/**
 * Keys and doors pair in the order of the list, unless they are letters: then each key opens its capital.
 * @param {URLSearchParams} query
 */
function pairLetters(query) {
  const [keys, doors] = [chosenAs("keys"), chosenAs("doors")];
  const areLetters = keys.every((key) => /^[a-z]$/.test(key)) && doors.every((door) => /^[A-Z]$/.test(door));
  if (!areLetters || keys.length + doors.length === 0) return;
  query.set("keys", join([...new Set([...keys, ...doors.map((door) => door.toLowerCase())])].sort()));
  query.delete("doors");
}

/**
 * @param {string} symbol
 * @param {number} count
 */
function addChoice(symbol, count) {
  const roles = { "": USUAL.test(symbol) ? "As usual" : "Choose…", ...ROLES };
  const options = Object.entries(roles).map(([value, name]) => element("option", { value }, name));
  const name = symbol.trim() || (areValues ? "empty" : "space");
  const choice = element("select", { "aria-label": `What ${name} is` }, ...options);
  list.append(element("label", {}, element("code", {}, name), choice, element("small", {}, `× ${count}`)));
  choices.set(symbol, choice);
  return choice;
}

/** @param {string} field */
function chosenAs(field) {
  return [...choices].filter(([, { value }]) => value === field).map(([symbol]) => symbol);
}

/**
 * Values go one to a line, as a list with commas cannot hold the empty one.
 * @param {string[]} symbols
 */
function join(symbols) {
  return symbols.join(areValues ? "\n" : "");
}
