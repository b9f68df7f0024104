/* Small helpers over the DOM. Text only ever enters the page as text nodes, never as markup. */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`#${id} is not a ${type.name}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Record<string, string>} attributes
 */
export function button(label, action, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {string} id of a button
 * @param {() => void} action
 */
export function onClick(id, action) {
  const target = byId(id, HTMLButtonElement);
  target.addEventListener("click", action);
  return target;
}

/**
 * The field's number, made whole and brought within bounds; null if it holds none.
 * @param {HTMLInputElement} field
 */
export function numberIn(field) {
  const value = Math.round(field.valueAsNumber);
  return Number.isNaN(value) ? null : Math.max(Number(field.min), Math.min(value, Number(field.max)));
}

/**
 * Gives a canvas one pixel for each pixel of the screen that it covers, and clears it.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.clearRect(0, 0, width, height);
  return context;
}

/**
 * Shows a message over the page until the user does something else. An empty one hides the last.
 * @param {string} message
 */
export function notify(message) {
  byId("notice", HTMLElement).textContent = message;
}
