/* The bar that spans every time. Height and hatching tell the three states apart, as well as colour. */
import { theme } from "../board/theme.js";
import { byId, freshContext } from "../lib/dom.js";
import { watch } from "../lib/signal.js";
import { lastTime, maze, shownTime, times, walk } from "../model/state.js";
import { statusOf } from "../model/times.js";

/** @import { Status } from "../model/times.js" */

/** In CSS pixels. With less room than this for each time, several share a bar. */
const NARROWEST_BAR = 2;

/** @type {Record<Status, number>} */
const HEIGHTS = { feasible: 1, undecided: 0.62, infeasible: 0.12 };

export const bar = byId("strip", HTMLCanvasElement);

export function startBar() {
  watch([times, maze, walk, theme], drawBar);
  new ResizeObserver(drawBar).observe(bar);
}

function drawBar() {
  const context = freshContext(bar);
  const { width, height } = bar;
  const time = shownTime();
  const list = times.value;
  const last = lastTime();
  bar.ariaValueMax = String(Math.max(last, time));
  bar.ariaValueNow = String(time);
  bar.ariaValueText = list ? `${time}, ${statusOf(list, time)}` : String(time);
  byId("strip-last", HTMLElement).textContent = list ? String(last) : "";
  if (!list) return;

  const pointer = 7 * devicePixelRatio;
  const floor = height - pointer - 2 * devicePixelRatio;
  /* A shared bar holds two times at least, or odd and even would beat against the pixels. */
  const fits = Math.floor(bar.clientWidth / NARROWEST_BAR);
  const bars = last <= fits ? last : Math.min(fits, Math.floor(last / 2));
  const gap = width / bars >= 4 * devicePixelRatio ? Math.round(devicePixelRatio) : 0;
  const fills = { feasible: theme.value.accent, undecided: hatching(context), infeasible: theme.value.faint };
  for (let at = 0; at < bars; at++) {
    const status = statusOf(list, Math.floor((at * last) / bars) + 1, Math.floor(((at + 1) * last) / bars));
    const [left, right] = [Math.round((at * width) / bars), Math.round(((at + 1) * width) / bars)];
    context.fillStyle = fills[status];
    context.fillRect(left, floor, right - left - gap, -Math.round(floor * HEIGHTS[status]));
  }

  const x = Math.max(0, Math.min((time - 0.5) / last, 1)) * width;
  context.fillStyle = theme.value.text;
  context.fill(new Path2D(`M${x} ${height - pointer}l${pointer * 0.8} ${pointer}h${-pointer * 1.6}z`));
}

/** @param {CanvasRenderingContext2D} context */
function hatching(context) {
  const side = Math.round(5 * devicePixelRatio);
  const tile = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
  pen.strokeStyle = theme.value.undecided;
  pen.lineWidth = 1.4 * devicePixelRatio;
  /* Three strokes, so that the tile's corners join up with its neighbours'. */
  for (const x of [-side, 0, side]) pen.stroke(new Path2D(`M${x - 1} ${side + 1}L${x + side + 1} -1`));
  return /** @type {CanvasPattern} */ (context.createPattern(tile, "repeat"));
}
