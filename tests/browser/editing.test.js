import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { strewn } from "../../server/page/model/generate.js";
import { SAMPLE, open } from "./suite.js";

describe("editing", () => {
  test("the page opens solved, and every example gets its answer", async (t) => {
    const tab = await open(t);
    assert.equal(await tab.verdict(), "YES");
    const examples = {
      "Exact time": { "Two roads": "NO", Orchard: "YES", "300 × 300": "YES" },
      "Keys and doors": { "Three doors": "YES", "Locked out": "NO", Cellar: "YES", "301 × 301": "YES" },
    };
    for (const [kind, answers] of Object.entries(examples)) {
      await tab.choose(kind);
      for (const [name, answer] of Object.entries(answers)) {
        await tab.press(name);
        assert.equal(await tab.verdict(), answer, name);
      }
    }
  });

  test("the mouse edits an exact-time maze, and each edit is solved", async (t) => {
    const tab = await open(t, SAMPLE);
    assert((await tab.coverage([2, 2], "walk")) > 0.1);

    await tab.drag([2, 0], [2, 2]);
    assert.equal(await tab.grid(), "S.X./..X./XXXD");
    assert.equal(await tab.verdict(), "NO");
    assert.equal(await tab.text("#aside"), "unreachable");
    assert((await tab.coverage([2, 1], "wall")) > 0.9);

    await tab.drag([0, 2]);
    assert.equal(await tab.grid(), "S.../..X./XXXD", "the wall tool knocks a wall down");
    assert.equal(await tab.verdict(), "YES");

    await tab.drag([0, 0], [1, 0]);
    assert.equal(await tab.grid(), "..../S.X./XXXD", "the wall tool carries a piece");
    assert.equal(await tab.verdict(), "NO");
    assert.match(await tab.text("#detail"), /\b6\b/);

    await tab.choose("Exit");
    await tab.drag([1, 3]);
    assert.equal(await tab.grid(), "..../S.XD/XXX.");
    assert.equal(await tab.verdict(), "YES");

    for (let stroke = 0; stroke < 4; stroke++) await tab.press("Undo");
    assert.equal(await tab.grid(), "S.X./..X./...D");

    await tab.page.getByLabel("Columns").fill("2");
    await tab.page.keyboard.press("Enter");
    assert.equal(await tab.grid(), "S./../.D", "the exit is kept inside");
    await tab.page.getByLabel("Rows").fill("5");
    await tab.page.keyboard.press("Enter");
    assert.equal(await tab.grid(), "S./../.D/../..");
    await tab.press("One step more");
    assert.equal(await tab.verdict(), "NO");
    assert.equal(await tab.text("#aside"), "parity");
  });

  test("keys vanish and doors open as the walk is stepped and played", async (t) => {
    const tab = await open(t, "#grid=.S..G/XXXXX");
    await tab.page.getByRole("combobox", { name: "Letter" }).selectOption("b");
    await tab.drag([0, 3]);
    await tab.choose("Door");
    await tab.drag([0, 2]);
    assert.equal(await tab.verdict(), "NO");
    assert.equal(await tab.text("#aside"), "locked");

    await tab.choose("Wall");
    await tab.drag([0, 3], [0, 0]);
    assert.equal(await tab.grid(), "bSB.G/XXXXX");
    assert.equal(await tab.verdict(), "YES");
    assert.equal(await tab.text("#step"), "5 / 5");

    await tab.page.getByRole("slider", { name: "Step" }).fill("0");
    assert((await tab.coverage([0, 0], "b")) > 0.15);
    assert((await tab.coverage([0, 2], "b")) > 0.3);
    assert.match(await tab.text("#keyring"), /B\s+0 of 1 key\s+shut/);
    await tab.press("Step on");
    assert((await tab.coverage([0, 0], "b")) < 0.1);
    assert((await tab.coverage([0, 2], "b")) < 0.1);
    assert.match(await tab.text("#keyring"), /B\s+1 of 1 key\s+open/);
    assert.equal(await tab.coverage([0, 3], "walk"), 0);

    await tab.press("Play");
    await tab.page.getByText("5 / 5").waitFor();
    assert((await tab.coverage([0, 3], "walk")) > 0.05);
  });

  test("the keyboard alone edits a maze, and what happens is announced", async (t) => {
    const tab = await open(t, SAMPLE);
    const type = async (...keys) => {
      for (const key of keys) await tab.page.keyboard.press(key);
    };
    await tab.page.getByRole("radio", { name: "Wall" }).focus();
    await type("Tab", "ArrowDown", "Space");
    assert.equal(await tab.text('#readout[aria-live="polite"]'), "[1,0] wall");
    await type("ArrowDown", "Shift+ArrowRight", "End", "ArrowUp", "d", "ArrowLeft", "Delete");
    assert.equal(await tab.grid(), "S.X./X..D/XX..");
    await type("Control+z");
    assert.equal(await tab.grid(), "S.X./X.XD/XX..");
    assert.equal(await tab.verdict(), "NO");
    assert.match(await tab.page.getByLabel("Answer").getByRole("status").innerText(), /^NO/);
  });

  test("Undo takes back one thing at a time, and Redo brings it back", async (t) => {
    const tab = await open(t, SAMPLE);
    await tab.drag([0, 1]);
    await tab.page.locator("#time").clear();
    await tab.page.keyboard.type("123");
    await tab.press("Undo");
    assert.deepEqual(await tab.problem(), { grid: ["SXX.", "..X.", "...D"], time: 5 });
    await tab.press("Undo");
    assert.equal(await tab.grid(), "S.X./..X./...D");
    await tab.press("Redo");
    await tab.page.keyboard.press("Control+Shift+Z");
    assert.deepEqual(await tab.problem(), { grid: ["SXX.", "..X.", "...D"], time: 123 });
  });

  test("Ctrl-Z in a size field undoes the maze, and the field with it", async (t) => {
    const tab = await open(t, SAMPLE);
    const field = tab.page.getByLabel("Columns");
    for (const keys of [["Enter", "Control+z"], ["Control+z"]]) {
      await field.selectText();
      for (const key of ["6", ...keys]) await tab.page.keyboard.press(key);
      assert.equal(await tab.grid(), "S.X./..X./...D");
      assert.equal(await field.inputValue(), "4");
    }
  });

  test("the time's field is left as it is being typed", async (t) => {
    const tab = await open(t, "#grid=S.X./..X./...D&time=100");
    const field = tab.page.locator("#time");
    for (const key of ["Home", "Delete", "2"]) await field.press(key);
    assert.equal((await tab.problem()).time, 200);

    await tab.choose("Shortest");
    await tab.verdict();
    for (const key of ["End", "Backspace", "7"]) await field.press(key);
    assert.equal((await tab.problem()).time, 7);
  });

  test("a press on the board after typing a size gives that size, and no wall", async (t) => {
    const tab = await open(t, SAMPLE);
    await tab.page.getByLabel("Columns").fill("5");
    await tab.drag([0, 1]);
    assert.equal(await tab.grid(), "S.X../..X../...D.");
  });

  test("a piece is never set down on another, and the page says why", async (t) => {
    const tab = await open(t, "#grid=aS.AG");
    await tab.drag([0, 1], [0, 3]);
    assert.match(await tab.text("#notice"), /\[0,3\] is taken by the door A/);
    await tab.choose("Key");
    await tab.drag([0, 1]);
    assert.match(await tab.text("#notice"), /taken by the start/);
    assert.equal(await tab.grid(), "aS.AG");

    await tab.choose("Wall");
    await tab.drag([0, 0], [0, 3], [0, 2]);
    assert.equal(await tab.grid(), ".SaAG", "a piece that is carried over a door leaves it there");
  });

  test("on a large maze a marker is dragged by its edge, and a new window size keeps the view", async (t) => {
    const rows = strewn({ height: 300, width: 300, wallPercent: 0, seed: 1 });
    const tab = await open(t, `#time=1&grid=${rows.join("/")}`);
    const [x, y] = await tab.pointOf([299, 299]);
    await tab.page.mouse.move(x - 7, y - 6);
    await tab.page.mouse.down();
    await tab.page.mouse.move(x - 107, y - 106, { steps: 2 });
    await tab.page.mouse.up();
    const { grid } = await tab.problem();
    assert.doesNotMatch(grid.join(), /X/);
    assert(grid.findIndex((row) => row.includes("D")) < 250);

    for (let zoom = 0; zoom < 4; zoom++) await tab.press("Zoom in");
    await tab.choose("Pan");
    await tab.drag([150, 150], [155, 155]);
    const before = await tab.view();
    await tab.page.setViewportSize({ width: 1100, height: 900 });
    const after = await tab.view();
    assert.equal(after.scale, before.scale);
    for (const axis of [0, 1]) assert(Math.abs(after.middle[axis] - before.middle[axis]) <= 1);
    assert(await tab.page.getByRole("radio", { name: "Pan" }).isChecked());
  });

  test("rows and columns are numbered", async (t) => {
    const before = (page) =>
      page.addInitScript(() => {
        const { fillText } = CanvasRenderingContext2D.prototype;
        window.written = [];
        CanvasRenderingContext2D.prototype.fillText = function (...what) {
          window.written.push(what[0]);
          fillText.apply(this, what);
        };
      });
    const tab = await open(t, "#time=1&grid=S.X./..X./...D", { before });
    await tab.view();
    assert.match(await tab.page.evaluate(() => window.written.join("")), /0123012/);
  });

  test("an error points at its cell", async (t) => {
    const tab = await open(t, "#time=3&grid=S../.S./..D", { refusals: [422] });
    assert.equal(await tab.verdict(), "Not a valid maze");
    assert((await tab.coverage([1, 1], "error")) > 0.01);
    assert.equal(await tab.coverage([0, 2], "error"), 0);

    await tab.choose("Start");
    await tab.drag([1, 0]);
    assert.equal(await tab.verdict(), "YES");
    assert.equal(await tab.coverage([1, 1], "error"), 0);
  });
});
