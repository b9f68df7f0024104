/* For tests/bench/page.py: paints on, and plays, the 300 x 300 example at the URL given, and prints as JSON
 * how its frames went. The page's own work is measured in CPU time, which a busy machine barely changes. */
import { startBrowser } from "./launch.js";

const FRAMES = 240;

/** Runs in the page, and gives the milliseconds between frames. With `paint`, a drag moves on each frame. */
async function animate({ frames, paint }) {
  const board = document.getElementById("board");
  const { left, top, width, height } = board.getBoundingClientRect();
  const gaps = [];
  let before = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < frames; frame++) {
    const clientX = left + width / 2 + frame * 0.6 * Math.cos(frame / 12);
    const clientY = top + height / 2 + frame * 0.6 * Math.sin(frame / 12);
    if (paint) board.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, pointerId: 1 }));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - before);
    before = now;
  }
  return gaps;
}

async function measure(page, paint) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const gaps = (await page.evaluate(animate, { frames: FRAMES, paint })).sort((a, b) => a - b);
  const { metrics } = await session.send("Performance.getMetrics");
  await session.detach();
  return {
    cpu_ms: (1000 * metrics.find(({ name }) => name === "TaskDuration").value) / FRAMES,
    median_ms: gaps[FRAMES / 2],
    p95_ms: gaps[Math.floor(FRAMES * 0.95)],
  };
}

const browser = await startBrowser();
const figures = {};
for (const [name, zooms] of Object.entries({ whole: 0, zoomed: 2 })) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const press = (label) => page.getByRole("button", { name: label, exact: true }).click();
  await page.goto(process.argv[2]);
  await press("300 × 300");
  await page.getByText("50000 / 50000").waitFor();
  await page.locator('#times[aria-busy="false"]').waitFor();
  for (let zoom = 0; zoom < zooms; zoom++) await press("Zoom in");

  /* The late part of the walk is the most to draw. */
  await page.locator("#progress").fill("35000");
  await press("Play");
  figures[`playing, ${name}`] = await measure(page, false);

  await page.locator("#board").hover();
  await page.mouse.down();
  figures[`painting, ${name}`] = await measure(page, true);
  await page.close();
}
await browser.close();
console.log(JSON.stringify(figures));
