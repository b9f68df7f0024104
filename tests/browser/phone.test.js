import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { open, phone } from "./suite.js";

/** Runs in the page: the controls that reach past their card, or whose text reaches past them. */
function cutOff() {
  const right = (element) => element.getBoundingClientRect().right;
  return [...document.querySelectorAll(".bench :is(button, input, select, label):not(.chip)")]
    .filter((it) => right(it) > right(it.closest(".card")) || it.scrollWidth > it.clientWidth + 1)
    .map((control) => control.id || control.textContent);
}

describe("on a phone", () => {
  test("at 320 px nothing is cut off, and a finger paints, zooms and pans", async (t) => {
    const tab = await open(t, "", { ...phone(320), deviceScaleFactor: 2 });
    await tab.page.locator("#reference summary").first().tap();
    for (const kind of ["Keys and doors", "Exact time"]) {
      await tab.choose(kind);
      await tab.press("Zoom in"); /* which adds a tool */
      await tab.page.getByRole("radio", { name: "Pan" }).waitFor();
      assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 320);
      assert.deepEqual(await tab.page.evaluate(cutOff), []);
      await tab.press("Zoom out");
    }
    await tab.page.touchscreen.tap(...(await tab.pointOf([0, 1])));
    const painted = await tab.grid();
    assert.match(painted, /^SX/);

    await tab.press("Zoom in");
    await tab.choose("Pan");
    const [before] = await tab.pointOf([3, 6]);
    await tab.drag([3, 6], [3, 7]);
    const [after] = await tab.pointOf([3, 6]);
    assert(after > before + 20);
    assert.equal(await tab.grid(), painted);
  });

  test("a long legend leaves Load in view", async (t) => {
    const tab = await open(t, "", { ...phone(320), refusals: [422] });
    await tab.paste("+-+-+\n|A ~|\n+ * +\n|  B|\n+-+-+");
    await tab.page.getByLabel("What ~ is").waitFor();
    const { y, height } = await tab.page.getByRole("button", { name: "Load", exact: true }).boundingBox();
    assert(y + height <= tab.page.viewportSize().height);
  });

  test("held sideways, it shows the whole board", async (t) => {
    for (const viewport of [
      { width: 844, height: 390 },
      { width: 568, height: 320 },
    ]) {
      const tab = await open(t, "", { ...phone(0), viewport });
      await tab.press("300 × 300");
      assert((await tab.page.locator("#board").boundingBox()).height <= viewport.height);
    }
  });

  test("a pinch zooms the board, paints nothing and leaves the search alone", async (t) => {
    const tab = await open(t, "", phone(390));
    await tab.page.evaluate(async () => {
      window.changes = 0;
      (await import("./assets/model/state.js")).maze.onChange(() => window.changes++);
    });
    const [grid, { scale }] = [await tab.grid(), await tab.view()];
    const [x, y] = await tab.pointOf([3, 7]);
    const finger = (side) => [25, 60].map((reach) => [x + side * reach, y]);
    await tab.swipe(finger(-1), finger(1));
    assert((await tab.view()).scale > 2 * scale);
    assert.equal(await tab.grid(), grid);
    assert.equal(await tab.page.evaluate(() => window.changes), 0);
    assert.equal(
      await tab.page.locator('#undo[aria-disabled="true"], #redo[aria-disabled="true"]').count(),
      2,
    );
  });

  test("on the strip a slide sets the time, and a swipe up only scrolls", async (t) => {
    const tab = await open(t, "", phone(390));
    await tab.page.getByText("17 times work").waitFor();
    const strip = tab.page.getByRole("slider", { name: "Time" });
    await strip.evaluate((canvas) => canvas.scrollIntoView({ block: "center" }));
    const { x, y } = await strip.boundingBox();
    const way = (...points) => points.map(([right, down]) => [x + right, y + down]);
    await tab.swipe(way([200, 20], [100, 20]));
    const { time } = await tab.problem();
    assert(time < 30);

    const scrolled = await tab.page.evaluate(() => scrollY);
    await tab.swipe(way([250, 20], [254, -150]));
    await tab.page.waitForFunction((before) => scrollY > before, scrolled);
    assert.equal((await tab.problem()).time, time);
  });
});
