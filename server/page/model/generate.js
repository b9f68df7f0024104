/* Seeded generators for the larger examples, which are the same on every visit. They write plain rows. */

/**
 * @import { Cell } from "./maze.js"
 * @typedef {{row: number, column: number, parent?: Corridor}} Corridor
 */

const FLOOR = ".";
const WALL = "X";
const LETTERS = [..."abcde"];

/**
 * Gives whole numbers below a bound, from the high bits of a linear congruential generator.
 * @param {number} seed
 */
function randomFrom(seed) {
  return (/** @type {number} */ bound) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
}

/**
 * An exact-time grid with single walls strewn over it, and S and D in opposite, open corners.
 * @param {{height: number, width: number, wallPercent: number, seed: number}} options
 */
export function strewn({ height, width, wallPercent, seed }) {
  const random = randomFrom(seed);
  const far = height + width - 2;
  return Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => {
      const distance = row + column;
      if (distance === 0 || distance === far) return distance ? "D" : "S";
      return distance > 2 && distance < far - 2 && random(100) < wallPercent ? WALL : FLOOR;
    }).join(""),
  );
}

/**
 * A keys-doors labyrinth that can be solved: the doors A to E stand in turn on the one way to the treasure,
 * and up to two keys for each lie in the deepest dead ends of the part before it.
 * @param {{height: number, width: number, seed: number}} options the sides must be odd
 */
export function labyrinth({ height, width, seed }) {
  const grid = Array.from({ length: height }, () => Array(width).fill(WALL));
  const corridors = carve(grid, randomFrom(seed));
  const goal = corridors.find(({ row, column }) => row === height - 2 && column === width - 2);
  /** @type {Corridor[]} */
  const way = [];
  for (let cell = goal; cell; cell = cell.parent) way.push(cell);
  way.reverse();

  const partOf = (/** @type {number} */ at) => Math.floor((at * (LETTERS.length + 0.5)) / way.length);
  const deadEnds = deadEndsOff(way, corridors);
  LETTERS.forEach((letter, part) => {
    const keys = deadEnds.filter(({ junction }) => partOf(junction) === part).slice(0, 2);
    for (const { cell } of keys) grid[cell.row][cell.column] = letter;
    const door = way[way.findIndex((_, at) => partOf(at) > part)];
    if (keys.length) grid[door.row][door.column] = letter.toUpperCase();
  });
  grid[1][1] = "S";
  grid[height - 2][width - 2] = "G";
  return grid.map((row) => row.join(""));
}

/**
 * The farthest cell of each side passage, deepest first, with the place on `way` where its passage branches off.
 * @param {Corridor[]} way
 * @param {Corridor[]} corridors each after its parent
 */
function deadEndsOff(way, corridors) {
  const places = new Map(way.map((cell, junction) => [cell, { cell, junction, depth: 0 }]));
  const deepest = [...places.values()];
  for (const cell of corridors) {
    const above = cell.parent && places.get(cell.parent);
    if (!above || places.has(cell)) continue;
    const place = { cell, junction: above.junction, depth: above.depth + 1 };
    places.set(cell, place);
    if (place.depth > deepest[place.junction].depth) deepest[place.junction] = place;
  }
  return deepest.filter(({ depth }) => depth > 0).sort((a, b) => b.depth - a.depth);
}

/**
 * Digs a tree of corridors from [1,1], and returns its cells, each after its parent. It mostly digs on from
 * the newest end and sometimes from an older one, which gives both long passages and many junctions.
 * @param {string[][]} grid
 * @param {(bound: number) => number} random
 */
function carve(grid, random) {
  /** @type {Cell[]} */
  const directions = [
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
  ];
  /** @type {Corridor[]} */
  const corridors = [{ row: 1, column: 1 }];
  const ends = [corridors[0]];
  grid[1][1] = FLOOR;
  while (ends.length) {
    const at = random(12) ? ends.length - 1 : random(ends.length);
    let cell = ends[at];
    const { row, column } = cell;
    const open = directions.filter(([down, right]) => grid[row + 2 * down]?.[column + 2 * right] === WALL);
    if (!open.length) {
      ends.splice(at, 1);
      continue;
    }
    const [down, right] = open[random(open.length)];
    for (const length of [1, 2]) {
      cell = { row: row + length * down, column: column + length * right, parent: cell };
      grid[cell.row][cell.column] = FLOOR;
      corridors.push(cell);
    }
    ends.push(cell);
  }
  return corridors;
}
