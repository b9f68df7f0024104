import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { SAMPLE, open } from "./suite.js";

const DRAWING = "+---+---+---+\n| S         |\n+   +---+   +\n|       | D |\n+---+---+---+\n";

/** The bytes of a PNG of some rows, with `pitch` pixels to a character. R is red. */
function picture(tab, rows, pitch) {
  return tab.page.evaluate(
    async ([rows, pitch]) => {
      const canvas = new OffscreenCanvas(rows[0].length * pitch, rows.length * pitch);
      const pen = canvas.getContext("2d");
      for (const [y, row] of rows.entries()) {
        for (const [x, character] of [...row].entries()) {
          pen.fillStyle = { "#": "black", " ": "white", R: "red" }[character];
          pen.fillRect(x * pitch, y * pitch, pitch, pitch);
        }
      }
      return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
    },
    [rows, pitch],
  );
}

describe("rooms and pictures", () => {
  test("a drawing of rooms has thin walls, which can be built and knocked down", async (t) => {
    const tab = await open(t, SAMPLE);
    await tab.hand({ text: DRAWING });
    assert.equal(await tab.verdict(), "YES");
    assert.equal(await tab.text("#step"), "3 / 3");
    await tab.page.getByText("Time 3 works.").waitFor();
    const wall = await tab.coverage([0.5, 1], "wall");
    assert(wall > 0.05 && wall < 0.25, `the wall covers ${wall} of a room`);

    await tab.drag([0, 1.5]);
    assert.equal(await tab.verdict(), "NO");
    assert((await tab.coverage([1, 1], "first")) > 0.6);
    await tab.drag([1, 1.5]);
    await tab.drag([0, 0], [0, 1]);
    await tab.verdict();
    assert.equal(await tab.grid(), "XXXXXXX/X..SX.X/X.XXX.X/X....DX/XXXXXXX");
    assert.equal(await tab.text("#step"), "4 / 4");

    const problem = await tab.problem();
    assert.deepEqual(await (await open(t, new URL(await tab.copy("Copy link")).hash)).problem(), problem);
    const { text } = await tab.download("Download as text");
    await tab.press("Clear");
    assert.equal(await tab.grid(), "XXXXXXX/X..S..X/X.X.X.X/X....DX/XXXXXXX");
    await tab.paste(text);
    assert.deepEqual(await tab.problem(), problem);
  });

  test("a picture is solved, and one with a colour waits in the dialog for its meaning", async (t) => {
    const tab = await open(t, SAMPLE, { refusals: [422] });
    await tab.hand({ bytes: await picture(tab, ["# ###", "#   #", "### #"], 1), name: "maze.png" });
    assert.equal(await tab.verdict(), "YES");
    assert.equal(await tab.grid(), "XSXXX/X...X/XXXDX");

    await tab.hand({
      bytes: await picture(tab, ["# ###", "#   #", "#R# #", "#   #", "### #"], 3),
      name: "red.png",
    });
    assert.equal(await tab.text("#attachment-name"), "red.png");
    await tab.say({ "#ff0000": "Wall" });
    await tab.page.getByLabel("Pixels to a cell").fill("3");
    await tab.load();
    assert.equal(await tab.grid(), "XSXXX/X...X/XXX.X/X...X/XXXDX");
  });

  test("a picture is opened as rooms if the dialog says so", async (t) => {
    const tab = await open(t, SAMPLE);
    await tab.press("Paste or open");
    await tab.page.getByText("Say how to read it").click();
    await tab.page.getByLabel("Format").selectOption("rooms");
    await tab.hand({
      bytes: await picture(tab, ["# ###", "#   #", "### #", "#   #", "# ###"], 4),
      name: "maze.png",
    });
    await tab.verdict();
    assert.equal((await tab.problem()).format, "rooms");
    assert.equal(await tab.text("#step"), "3 / 3");
  });
});
