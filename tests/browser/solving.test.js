import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { strewn } from "../../server/page/model/generate.js";
import { withDecided } from "../../server/page/model/times.js";
import { startServer } from "./launch.js";
import { open } from "./suite.js";

const isSolve = (request) => request.url().endsWith("/v1/solve");

/** A maze too wide to be decided quickly, and the bound on its walks, which is too close to call. */
async function undecidable(server) {
  const grid = strewn({ height: 80, width: 80, wallPercent: 15, seed: 1 });
  const body = JSON.stringify({ grid, timeout_ms: 1000 });
  const { undecided } = await (await fetch(`${server.url}v1/times`, { method: "POST", body })).json();
  return `#time=${undecided.at(-1)[1]}&grid=${grid.join("/")}`;
}

describe("solving", () => {
  test("the strip shows which times work, and a click shows that walk", async (t) => {
    const tab = await open(t, "#time=5&grid=S.X./..X./...D");
    await tab.page.getByText("2 times work, from 5 to 7.").waitFor();
    await tab.press("7, feasible");
    assert.equal(await tab.verdict(), "YES");
    assert.equal(await tab.text("#step"), "7 / 7");
    await tab.press("6, infeasible");
    assert.equal(await tab.verdict(), "NO");
    await tab.page.getByRole("slider", { name: "Time" }).press("ArrowLeft");
    assert.equal(await tab.verdict(), "YES");
    assert.equal(await tab.text("#step"), "5 / 5");
  });

  test("the strip spans tens of thousands of times", async (t) => {
    const rows = strewn({ height: 230, width: 230, wallPercent: 0, seed: 1 });
    const tab = await open(t, `#time=458&grid=${rows.join("/")}`);
    await tab.page.locator("#strip-last", { hasText: "52,899" }).waitFor();
    await tab.page.getByRole("slider", { name: "Time" }).click();
    assert.equal(await tab.verdict(), "YES");
    const time = Number(await tab.page.locator("#time").inputValue());
    assert(Math.abs(time - 26450) < 500, `the middle of the strip gave ${time}`);
  });

  test("a solve's answer settles its time on the strip", () => {
    const list = {
      complete: false,
      feasible: [
        [3, 5],
        [21, 21],
      ],
      undecided: [
        [7, 11],
        [23, 23],
      ],
    };
    assert.deepEqual(withDecided(list, 9, true), {
      complete: false,
      feasible: [
        [3, 5],
        [9, 9],
        [21, 21],
      ],
      undecided: [
        [7, 7],
        [11, 11],
        [23, 23],
      ],
    });
    assert.deepEqual(withDecided(list, 23, false), { ...list, undecided: [[7, 11]] });
    assert.equal(withDecided(list, 8, false), list);
  });

  test("a /v1/times that never answers holds up no solve", async (t) => {
    const before = (page) => page.route("**/v1/times", () => {});
    const tab = await open(t, "#time=5&grid=S.X./..X./...D", { before });
    await tab.press("One step more");
    assert.equal(await tab.verdict(), "NO");
    assert.equal(await tab.text("#times-summary"), "Working them out…");
  });

  test("UNKNOWN offers more time, a long solve shows that it works, and an edit abandons it", async (t) => {
    const server = await startServer(["--default-timeout-ms", "300"]);
    t.after(server.stop);
    const tab = await open(t, await undecidable(server), { server });
    assert.equal(await tab.verdict(), "UNKNOWN");
    await tab.page.locator("#times-summary", { hasText: "undecided" }).waitFor();

    /* The longer request is held back, so that it is still open however slowly this test runs. */
    await tab.page.route("**/v1/solve", () => {}, { times: 1 });
    const asked = tab.page.waitForRequest(isSolve);
    await tab.press("Try for 1.2 s");
    const longer = await asked;
    assert.equal(longer.postDataJSON().timeout_ms, 1200);
    await tab.page.locator('#answer[aria-busy="true"]').getByText("Solving").waitFor();

    const abandoned = tab.page.waitForEvent("requestfailed", (request) => request === longer);
    await tab.page.locator("#time").fill("1");
    await abandoned;
    assert.notEqual(await tab.verdict(), "Solving");
  });

  test("a refusal is shown, and can be tried again", async (t) => {
    const before = (page) =>
      page.route("**/v1/solve", (route) => route.fulfill({ status: 502, body: "<h1>Bad Gateway</h1>" }), {
        times: 1,
      });
    const tab = await open(t, "", { before, refusals: [502] });
    assert.equal(await tab.verdict(), "No answer");
    assert.match(await tab.text("#detail"), /502/);
    await tab.press("Try again");
    assert.equal(await tab.verdict(), "YES");
  });
});
