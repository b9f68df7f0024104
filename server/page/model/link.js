/* A maze in a URL's fragment, which is never sent to a server. The fields are those of `fieldsOf`:
 *
 *   #grid=S.X./..X./...D&time=5
 *   #grid=aSAG/XXXX&kind=keys-doors
 *
 * The question comes last, since chat programs trim dots from the end of a link. A grid that is large, or has
 * signs in it, is in `packed` instead: the same text, deflated and in base64url.
 *
 * Users keep links, so a field never changes its meaning. That is why the goals have names of the page's own:
 * with `goal=keys` the walk ends anywhere, even if the link has an `end`. */
import { MOST_SIDE } from "./maze.js";
import { Unreadable, fieldsOf, mazeOfFields } from "./problem.js";

/** @import { Maze } from "./maze.js" */

const LONGEST_PLAIN_GRID = 1000;
const LONGEST_GRID = (2 * MOST_SIDE + 2) ** 2;

/** @param {Maze} maze */
export async function fragmentOf(maze) {
  const { grid, ...others } = fieldsOf(maze);
  const text = grid.join("/");
  const isPlain = text.length <= LONGEST_PLAIN_GRID && /^[a-z./]*$/i.test(text);
  const fields = new URLSearchParams(Object.entries(others).map(([name, value]) => [name, String(value)]));
  return `#${isPlain ? `grid=${text}` : `packed=${await pack(text)}`}&${fields}`;
}

/**
 * Null for a fragment that is not about a maze, such as #api.
 * @param {string} fragment
 * @returns {Promise<Maze | null>}
 */
export async function mazeIn(fragment) {
  const { packed, grid, time, ...others } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  const text = packed === undefined ? grid : await unpack(packed);
  if (text === undefined) return null;
  const question = time === undefined ? {} : { time: /^\d+$/.test(time) ? Number(time) : NaN };
  return mazeOfFields({ ...others, ...question, grid: text.split("/") });
}

/** @param {string} text */
async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Stops inflating as soon as the text is too long to be a grid.
 * @param {string} packed
 */
async function unpack(packed) {
  let text = "";
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const reader = inflated.pipeThrough(new TextDecoderStream()).getReader();
    while (text.length <= LONGEST_GRID) {
      const { done, value } = await reader.read();
      if (done) return text;
      text += value;
    }
  } catch {
    throw new Unreadable("It is damaged or cut short.");
  }
  throw new Unreadable("Its grid is too large.");
}
