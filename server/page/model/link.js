/* A maze in a URL's fragment, which is never sent to a server.
 *
 *   #time=5&grid=S.X./..X./...D      exact-time
 *   #grid=aSAG/XXXX                  keys-doors, since there is no time
 *
 * A large grid is in `packed` instead: the same text, deflated and in base64url. */
import { MOST_SIDE, Unreadable, makeMaze } from "./maze.js";

/** @import { Maze } from "./maze.js" */

const LONGEST_PLAIN_GRID = 1000;
const LONGEST_GRID = MOST_SIDE * (MOST_SIDE + 1);

/** @param {Maze} maze */
export async function fragmentOf({ kind, rows, time }) {
  const grid = rows.join("/");
  const field = grid.length <= LONGEST_PLAIN_GRID ? `grid=${grid}` : `packed=${await pack(grid)}`;
  return kind === "exact-time" ? `#time=${time}&${field}` : `#${field}`;
}

/**
 * Null for a fragment that is not about a maze, such as #api.
 * @param {string} fragment
 * @returns {Promise<Maze | null>}
 */
export async function mazeIn(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const [packed, time] = [fields.get("packed"), fields.get("time")];
  const grid = packed === null ? fields.get("grid") : await unpack(packed);
  if (grid === null) return null;
  if (time === null) return makeMaze("keys-doors", grid.split("/"), 0);
  return makeMaze("exact-time", grid.split("/"), /^\d+$/.test(time) ? Number(time) : NaN);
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
