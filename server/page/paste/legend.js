/* The part of the paste dialog in which the user says what each character of a foreign maze is. The server lists
 * the characters when it refuses a maze, and is given the answers as the fields of a legend. */
import { byId, element } from "../lib/dom.js";

/** @import { Refusal, Tally } from "../client/service.js" */

/** The legend's fields, with what each makes of a character. */
const ROLES = { wall: "Wall", floor: "Floor", start: "Start", end: "End", keys: "Key", doors: "Door" };

/** What these fields name by default. */
const USUAL_GROUND = { wall: [..."Xx#"], floor: ["."] };

/** As a share of the cells. */
const MOST_SLIPS = 0.25;

const ENDS = ["start", "end"];
const CELL = /^-?\d+,-?\d+$/;

const panel = byId("legend", HTMLDetailsElement);
const list = byId("symbols", HTMLElement);

/** The controls that are a field each, by its name. */
const controls = new Map(
  Array.from(panel.querySelectorAll(":is(input, select)[name]"), (found) => {
    const control = /** @type {HTMLInputElement | HTMLSelectElement} */ (found);
    return [control.name, control];
  }),
);

/**
 * The choice for each symbol, in the order of the list.
 * @type {Map<string, HTMLSelectElement>}
 */
const choices = new Map();

/** Whether the symbols are a spreadsheet's values, and not characters. */
let areValues = false;

/** A start or an end is a cell or a symbol, so saying one takes back the other. */
export function startLegend() {
  panel.addEventListener("input", ({ target }) => {
    for (const end of ENDS) {
      const place = controls.get(end);
      const marks = [...choices.values()].filter(({ value }) => value === end);
      if (target === place) for (const mark of marks) mark.value = "";
      else if (place && marks.length) place.value = "";
    }
  });
}

/**
 * Adds the symbols that a refusal lists. What the server is sure of is filled in, for the user to confirm.
 * Returns true if that says it all: the maze has no fault so far, only an alphabet of its own.
 * @param {Partial<Refusal>} refusal
 */
export function askLegend({ code, symbols = [], values = false, suggested = {}, case: faultyCase = 1 }) {
  panel.open ||= symbols.length > 0 || code === "ambiguous";
  if (!symbols.length) return false;
  const isFirst = legendQuery().size === 0 && choices.size === 0;
  const advice = isFirst ? suggested : {}; /* Later advice would overrule the user. */
  areValues = values;
  for (const [field, control] of controls) {
    if (field in advice && (!ENDS.includes(field) || CELL.test(advice[field]))) control.value = advice[field];
  }
  for (const tally of symbols) {
    if (!choices.has(tally.symbol)) addChoice(tally).value = suggestedRole(tally.symbol, advice);
  }
  /* What the server suggests reads the maze, so a symbol that it leaves over is the floor. */
  const left = symbols.filter(({ symbol, unnamed }) => unnamed && !choices.get(symbol)?.value);
  const floor = left.length === 1 && advice.wall ? choices.get(left[0].symbol) : undefined;
  if (floor) floor.value = "floor";

  const saysItAll = isFirst && faultyCase === 1 && isOwnAlphabet(symbols, Object.keys(advice));
  if (saysItAll) list.querySelector("select")?.focus();
  return saysItAll;
}

/**
 * Whether foreign characters are meant. A few that would only be wall or floor may be slips.
 * @param {Tally[]} symbols
 * @param {string[]} fields that the server suggests
 */
function isOwnAlphabet(symbols, fields) {
  const cellsOf = (/** @type {Tally[]} */ some) => some.reduce((sum, { count }) => sum + count, 0);
  const foreignShare = cellsOf(symbols.filter(({ unnamed }) => unnamed)) / cellsOf(symbols);
  return foreignShare > MOST_SLIPS || fields.some((field) => ENDS.includes(field));
}

/**
 * @param {string} symbol
 * @param {Record<string, string>} suggested
 */
function suggestedRole(symbol, suggested) {
  /** @param {string} field */
  const symbolsOf = (field, value = suggested[field]) => {
    if (value === undefined || (ENDS.includes(field) && CELL.test(value))) return [];
    return areValues ? value.split(/[,\n]/) : [...value];
  };
  return Object.keys(ROLES).find((field) => symbolsOf(field).includes(symbol)) ?? "";
}

export function showLegend() {
  panel.open = true;
}

export function forgetLegend() {
  choices.clear();
  list.replaceChildren();
  for (const control of controls.values()) control.value = "";
  panel.open = false;
}

/** Empty until something is chosen. */
export function legendQuery() {
  const query = new URLSearchParams();
  for (const field of Object.keys(ROLES)) {
    if (chosenAs(field).length) query.set(field, join(chosenAs(field)));
  }
  /* Wall or floor alone would make the one symbol that is left the opposite, and a stray one must not pass. */
  if (query.has("wall") || query.has("floor")) {
    for (const [field, usual] of Object.entries(USUAL_GROUND)) {
      query.set(field, join([...chosenAs(field), ...usual.filter((symbol) => !choices.get(symbol)?.value)]));
    }
  }
  pairLetters(query);
  for (const [field, { value }] of controls) if (value.trim()) query.set(field, value.trim());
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

/** @param {Tally} tally */
function addChoice({ symbol, count, unnamed }) {
  const roles = { "": unnamed ? "Choose…" : "As usual", ...ROLES };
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
