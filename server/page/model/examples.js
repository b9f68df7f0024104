/* The mazes on offer. The page opens on the first. */
import { labyrinth, strewn } from "./generate.js";
import { mazeOf } from "./problem.js";

/** @import { Maze } from "./maze.js" */

/**
 * @param {string} name
 * @param {() => string[]} makeGrid not called until the example is wanted
 * @param {number} [time] makes it exact-time
 */
function example(name, makeGrid, time) {
  /** @type {Maze | undefined} */
  let made;
  return {
    name,
    make: () => (made ??= mazeOf({ grid: makeGrid(), time })),
    /** @param {Maze} maze */
    is: (maze) => maze.rows === made?.rows,
  };
}

/** @param {string} picture rows between white space */
const drawn = (picture) => () => picture.trim().split(/\s+/);

const COURTYARD = drawn(`
  S..X.......X.
  ...X.XX.X....
  .X......X.XX.
  .X.XXX.....X.
  .....X.XX....
  XX.X....X.X..
  ...X.X......D`);

const TWO_ROADS = drawn(`
  ..S.....D..
  ..XXXXXXX..
  X.X.....X.X
  X...XXX...X`);

const THREE_DOORS = drawn(`
  S...X..b.X...
  .XX.X.XX.X.X.
  .Xa.A....B.Xc
  .XXXX.XXXX.XX
  ....X...bX...
  XX.XXXXXXXXXC
  a...XG.......`);

const LOCKED_OUT = drawn(`
  S...X....
  .X..A..X.
  .Xa.X.bX.
  .XXXXXXXB
  ....B.a.G`);

export const EXAMPLES = {
  "exact-time": [
    example("Courtyard", COURTYARD, 46),
    example("Two roads", TWO_ROADS, 10),
    example("Orchard", () => strewn({ height: 20, width: 36, wallPercent: 24, seed: 3 }), 400),
    example("300 × 300", () => strewn({ height: 300, width: 300, wallPercent: 20, seed: 1 }), 50000),
  ],
  "keys-doors": [
    example("Three doors", THREE_DOORS),
    example("Locked out", LOCKED_OUT),
    example("Cellar", () => labyrinth({ height: 17, width: 29, seed: 252 })),
    example("301 × 301", () => labyrinth({ height: 301, width: 301, seed: 1 })),
  ],
};
