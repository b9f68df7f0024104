/* Questions about a reply of /v1/times. It is kept as ranges, so 50,000 times cost no more than 5. */

/**
 * @typedef {[first: number, last: number]} Range the times first, first + 2, ..., last
 * @typedef {{complete: boolean, feasible: Range[], undecided: Range[]}} TimeList
 * @typedef {"feasible" | "undecided" | "infeasible"} Status
 */

/**
 * The time in `ranges` from `low` to `high` that is nearest to `target`, or null if there is none.
 * @param {Range[]} ranges
 * @param {number} target
 */
export function nearestIn(ranges, target, low = 0, high = Infinity) {
  let best = null;
  for (const [first, last] of ranges) {
    const from = Math.max(first, first + 2 * Math.ceil((low - first) / 2));
    const to = Math.min(last, first + 2 * Math.floor((high - first) / 2));
    if (from > to) continue;
    const time = Math.min(to, Math.max(from, from + 2 * Math.round((target - from) / 2)));
    if (best === null || Math.abs(time - target) < Math.abs(best - target)) best = time;
  }
  return best;
}

/**
 * Whether `ranges` has any time from `low` to `high`.
 * @param {Range[]} ranges
 * @param {number} low
 */
export function includes(ranges, low, high = low) {
  return nearestIn(ranges, low, low, high) !== null;
}

/**
 * The best that can be said of any time from `low` to `high`.
 * @param {TimeList} list
 * @param {number} low
 * @returns {Status}
 */
export function statusOf(list, low, high = low) {
  if (includes(list.feasible, low, high)) return "feasible";
  return includes(list.undecided, low, high) ? "undecided" : "infeasible";
}

/**
 * The list with one undecided time decided, as by a solve that got further than /v1/times did.
 * @param {TimeList} list
 * @param {number} time
 * @param {boolean} works
 * @returns {TimeList}
 */
export function withDecided(list, time, works) {
  if (statusOf(list, time) !== "undecided") return list;
  /** @type {(range: Range) => Range[]} */
  const without = ([first, last]) => [
    [first, Math.min(last, time - 2)],
    [Math.max(first, time + 2), last],
  ];
  const undecided = list.undecided.flatMap(without).filter(([first, last]) => first <= last);
  const feasible = works ? list.feasible.concat([[time, time]]).sort((a, b) => a[0] - b[0]) : list.feasible;
  return { complete: undecided.length === 0, feasible, undecided };
}

/**
 * The list with no time undecided above a proved bound.
 * @param {TimeList} list
 * @param {number} bound
 * @returns {TimeList}
 */
export function withBound(list, bound) {
  /** @type {(range: Range) => Range[]} */
  const below = (range) => {
    const last = nearestIn([range], bound, 0, bound);
    return last === null ? [] : [[range[0], last]];
  };
  const undecided = list.undecided.flatMap(below);
  return { ...list, complete: undecided.length === 0, undecided };
}

/** @param {Range[]} ranges */
export function countOf(ranges) {
  return ranges.reduce((sum, [first, last]) => sum + (last - first) / 2 + 1, 0);
}
