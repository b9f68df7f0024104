import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { strewn } from "../../server/page/model/generate.js";
import { withBound, withDecided } from "../../server/page/model/times.js";
import { SAMPLE, open, proxy, sharedUrl } from "./suite.js";

const isSolve = (request) => request.url().endsWith("/v1/solve");

/** Answers the page's next solve in place of the server. */
const answerOnce = (page, json) =>
  page.route("**/v1/solve", (route) => route.fulfill({ json }), { times: 1 });

describe("solving", () => {
  test("the strip shows which times work, and a click shows that walk", async (t) => {
    const tab = await open(t, SAMPLE);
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

  test("the numbers under the strip stay put, whatever the answer", async (t) => {
    const tab = await open(t, "#time=12&grid=S...X/...../....D");
    const { x, y } = await tab.page.getByRole("button", { name: "5, infeasible" }).boundingBox();
    for (let press = 0; press < 2; press++) {
      await tab.page.mouse.click(x + 2, y + 2);
      await tab.verdict();
      assert.equal((await tab.problem()).time, 5);
    }

    await tab.page.mouse.down();
    await tab.page.locator("#time-more").dispatchEvent("click");
    await tab.verdict();
    await tab.page.mouse.up();
    assert.equal((await tab.problem()).time, 5, "an answer that comes during a press does not spoil it");
  });

  test("the strip spans tens of thousands of times", async (t) => {
    const rows = strewn({ height: 230, width: 230, wallPercent: 0, seed: 1 });
    const tab = await open(t, `#time=458&grid=${rows.join("/")}`);
    await tab.page.locator("#strip-last", { hasText: "52899" }).waitFor();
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
    assert.deepEqual(withBound(list, 10), { ...list, undecided: [[7, 9]] });
  });

  test("a /v1/times that never answers holds up no solve", async (t) => {
    const before = (page) => page.route("**/v1/times", () => {});
    const tab = await open(t, SAMPLE, { before });
    await tab.press("One step more");
    assert.equal(await tab.verdict(), "NO");
    assert.equal(await tab.text("#times-summary"), "Working them out…");
  });

  test("UNKNOWN offers more time, which lasts as long as the grid, and an edit abandons a solve", async (t) => {
    const unknown = { answer: "UNKNOWN", reason: "timeout", detail: "Up to 66832.", longest_found: 66832 };
    const tab = await open(t, SAMPLE, { before: (page) => answerOnce(page, unknown) });
    const timeoutAfter = async (act) => {
      const [asked] = await Promise.all([tab.page.waitForRequest(isSolve), act()]);
      await tab.verdict();
      return asked.postDataJSON().timeout_ms;
    };
    assert.equal(await tab.verdict(), "UNKNOWN");
    assert.doesNotMatch(await tab.text("#answer"), /66,832/);

    await answerOnce(tab.page, unknown);
    assert.equal(await timeoutAfter(() => tab.press("Try for 120 s")), 120000);
    assert.equal(await timeoutAfter(() => tab.press("Show 66832 steps")), 600000, "it is known to be there");
    assert.equal(await timeoutAfter(() => tab.press("One step fewer")), 120000);
    assert.equal(await timeoutAfter(() => tab.drag([0, 1])), undefined);

    const release = await tab.hold("**/v1/solve");
    const [held] = await Promise.all([tab.page.waitForRequest(isSolve), tab.press("One step more")]);
    await tab.page.locator('#answer[aria-busy="true"]').getByText("Solving").waitFor();
    const abandoned = tab.page.waitForEvent("requestfailed", (request) => request === held);
    await tab.page.locator("#time").fill("5");
    await abandoned;
    release();
    assert.equal(await tab.verdict(), "YES");
  });

  test("a time that the strip was slow to find is asked for with all the time there is", async (t) => {
    const lists = [
      { complete: false, feasible: [[5, 5]], undecided: [[7, 7]] },
      { complete: true, feasible: [[5, 7]], undecided: [] },
    ];
    const before = (page) => page.route("**/v1/times", (route) => route.fulfill({ json: lists.shift() }));
    const tab = await open(t, SAMPLE, { before });
    await tab.page.getByText("2 times work").waitFor();
    await tab.page.getByRole("slider", { name: "Time" }).press("End");
    assert.equal(await tab.verdict(), "YES");
    assert.match(await tab.text("#request"), /"time":7, .*"timeout_ms":600000/);
  });

  test("shortest and longest are one click each", async (t) => {
    const tab = await open(t, SAMPLE);
    await tab.choose("Longest");
    assert.equal(await tab.verdict(), "YES");
    assert.match(await tab.text("#answer"), /optimal.*7 steps.*None is longer/s);
    await tab.choose("Shortest");
    await tab.verdict();
    assert.equal(await tab.text("#step"), "5 / 5");
    await tab.press("One step more");
    assert.deepEqual(await tab.problem(), { grid: ["S.X.", "..X.", "...D"], time: 6 });
    assert(await tab.page.getByRole("radio", { name: /^Exact$/ }).isChecked());
  });

  test("a real search's progress reaches the page", async (t) => {
    const tab = await open(t);
    await tab.press("300 × 300"); /* far too wide for its longest walk to be proved */
    await tab.choose("Longest");
    const searching = tab.page.locator('#answer[aria-busy="true"]');
    await searching.getByText(/so far takes \d+ steps\. None can take more than \d+/).waitFor();
    assert.match(await tab.text("#step"), /^(\d+) \/ \1$/);
  });

  test("a search's best walk is drawn, joins the strip, and can be asked for again", async (t) => {
    const progress = { steps: 7, moves: "RDLDRRR", upper_bound: 8 };
    const url = await proxy(t, { onStream: (reply) => reply.write(`${JSON.stringify({ progress })}\n`) });
    const json = { complete: false, feasible: [[5, 5]], undecided: [[7, 9]] };
    const before = async (page) => {
      await page.route("**/v1/times", () => {});
      await page.route("**/v1/times", (route) => route.fulfill({ json }), { times: 1 });
    };
    const tab = await open(t, SAMPLE, { url, before });
    await tab.page.getByText("Still undecided: 2.").waitFor();
    await tab.choose("Longest");
    const searching = tab.page.locator('#answer[aria-busy="true"]', { hasText: "Searching" });
    await searching.getByText("so far takes 7 steps. None can take more than 8.").waitFor();
    assert((await tab.coverage([1, 0], "walk")) > 0.1);
    assert.equal(await tab.text("#times-summary"), "2 times work, from 5 to 7.");

    await tab.page.getByRole("radio", { name: /^Exact$/ }).check();
    assert.equal(await tab.verdict(), "YES");
    assert.match(await tab.text("#request"), /"time":7, .*"timeout_ms":600000/);
  });

  test("the card, the strip, the board and the picture have one longest walk", async (t) => {
    const result = {
      answer: "YES",
      steps: 5,
      moves: "DDRRR",
      optimal: false,
      upper_bound: 11,
      reason: "timeout",
    };
    const url = await proxy(t, { onStream: (reply) => reply.end(`${JSON.stringify(result)}\n`) });
    const json = { complete: false, feasible: [[5, 7]], undecided: [[9, 9]] };
    const before = (page) => page.route("**/v1/times", (route) => route.fulfill({ json }));
    const tab = await open(t, "#grid=S.X./..X./...D&kind=exact-time&find=longest", { url, before });
    await tab.page.getByText("7 / 7").waitFor();
    assert.equal(
      await tab.text("#detail"),
      "The longest walk found so far takes 7 steps. None can take more than 9.",
    );
    assert.match(await tab.text("#times-summary"), /from 5 to 7\./);
    await tab.page.getByRole("button", { name: "Try for 120 s" }).waitFor();

    const [drawing] = await Promise.all([
      tab.page.waitForRequest("**/v1/draw"),
      tab.download("Download as SVG"),
    ]);
    assert.equal(drawing.postDataJSON().moves, "RDLDRRR");
  });

  test("work on the rest of the times is seen to go on", async (t) => {
    const json = { complete: false, feasible: [[5, 5]], undecided: [[7, 7]] };
    const before = async (page) => {
      await page.route("**/v1/times", () => {});
      await page.route("**/v1/times", (route) => route.fulfill({ json }), { times: 2 });
    };
    const tab = await open(t, SAMPLE, { before });
    await tab.press("Work on the rest for 120 s");
    assert.equal(await tab.text("#survey-more"), "Working on the rest, for up to 120 s…");
  });

  test("a walk plays on when the search finds a better one", async (t) => {
    let tell;
    const onStream = (reply) => {
      tell = (moves) => reply.write(`${JSON.stringify({ progress: { steps: moves.length, moves } })}\n`);
      tell("DDRRR");
    };
    const before = async (page) => {
      await page.clock.install();
      await page.route("**/v1/times", () => {});
    };
    const tab = await open(t, "#grid=S.X./..X./...D&time=6", { url: await proxy(t, { onStream }), before });
    await tab.choose("Longest");
    await tab.page.getByText("5 / 5").waitFor();
    await tab.page.clock.pauseAt(await tab.page.evaluate(() => Date.now() + 10000));
    await tab.page.locator("#play").dispatchEvent("click");
    tell("RDLDRRR");
    await tab.page.getByText("0 / 7").waitFor();
    await tab.page.clock.runFor(1000);
    assert.equal(await tab.text("#step"), "6 / 7");
  });

  test("a NO shows the cells that it rests on, and gives a proof that the server accepts", async (t) => {
    const tab = await open(t, "#grid=S.X./..XD&time=4");
    assert((await tab.coverage([1, 1], "first")) > 0.9);
    assert.equal(await tab.coverage([0, 3], "first"), 0);
    assert.match(await tab.text("#evidence"), /4 cells/);

    await tab.paste("4 4 12\nSX..\n....\n...X\n.X.D\n");
    assert.equal(await tab.verdict(), "NO");
    assert((await tab.coverage([1, 1], "first")) > 0.9);
    assert((await tab.coverage([1, 2], "second")) > 0.9);
    const { name, text: proof } = await tab.download("Download the proof");
    assert.equal(name, "maze.proof");
    const body = JSON.stringify({ ...(await tab.problem()), proof });
    const verdict = await fetch(`${sharedUrl()}v1/verify`, { method: "POST", body });
    assert.deepEqual(await verdict.json(), { valid: true });
  });

  test("a walk for every key ends anywhere, at the end or at home", async (t) => {
    const tab = await open(t, "#grid=a.S...G&kind=keys-doors&find=shortest");
    for (const [goal, sentence] of [
      ["Pick up every key", /every key in 2 steps/],
      ["Every key, then the end", /then reaches the treasure in 8 steps/],
      ["Every key, then home", /back to the start in 4 steps/],
    ]) {
      await tab.page.locator("#goal").selectOption({ label: goal });
      await tab.verdict();
      assert.match(await tab.text("#detail"), sentence);
      const linked = await open(t, new URL(await tab.copy("Copy link")).hash);
      assert.match(await linked.text("#detail"), sentence);
    }
  });

  test("keys and doors have 26 letters and two rules, and a NO marks its cells", async (t) => {
    const tab = await open(t, "#grid=..S.G./XXXXXX");
    await tab.page.getByRole("combobox", { name: "Letter" }).selectOption("s");
    for (const column of [0, 5]) await tab.drag([0, column]);
    await tab.choose("Door");
    await tab.drag([0, 3]);
    assert.equal(await tab.verdict(), "NO");
    assert((await tab.coverage([0, 3], "error")) > 0.01);
    assert.equal(await tab.coverage([0, 0], "error"), 0);

    await tab.page.locator("#unlock").selectOption("any");
    await tab.choose("Shortest");
    assert.equal(await tab.verdict(), "YES");
    assert.equal(await tab.text("#step"), "6 / 6");
    assert.match(await tab.text("#keyring"), /S\s+1 of 2 keys\s+open/);
    await tab.page.locator("#goal").selectOption("keys");
    await tab.verdict();
    assert.match(await tab.text("#detail"), /every key in 7 steps/);
  });

  test("a server that never answers is given up on, and can be tried again", async (t) => {
    const tab = await open(t, SAMPLE, { before: (page) => page.clock.install() });
    const release = await tab.hold("**/v1/solve");
    await Promise.all([tab.page.waitForRequest(isSolve), tab.press("One step more")]);
    await tab.page.clock.fastForward(60000);
    assert.equal(await tab.verdict(), "No answer");
    assert.match(await tab.text("#detail"), /did not answer/);
    release();
    await tab.press("Try again");
    assert.equal(await tab.verdict(), "NO");
  });

  test("the page waits as long as the server may take, even if it learns of that late", async (t) => {
    const tab = await open(t, SAMPLE, { before: (page) => page.clock.install() });
    const [releaseInfo, releaseSolve] = [await tab.hold("**/v1/info"), await tab.hold("**/v1/solve")];
    await Promise.all([tab.page.waitForRequest(isSolve), tab.page.reload()]);
    releaseInfo();
    await tab.page.getByText("It has up to 30 s.").waitFor();
    await tab.page.clock.fastForward(12000);
    releaseSolve();
    assert.equal(await tab.verdict(), "YES");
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
