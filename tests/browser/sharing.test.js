import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { curlCommand } from "../../server/page/lib/curl.js";
import { SAMPLE, open, ownServer, phone, sharedUrl, shell } from "./suite.js";

const SECRET = "open-sesame-0123456789";

/** The reply that the page is showing. */
function shownResult(tab) {
  return tab.page.evaluate(async () => (await import("./assets/model/state.js")).outcome.value.result);
}

describe("sharing", () => {
  test("the copied curl command and the copied link give the page's answer", async (t) => {
    const tab = await open(t);
    const other = await open(t, "#grid=SG");
    for (const [kind, example] of [
      ["Exact time", "Two roads"],
      ["Keys and doors", "Three doors"],
      ["Keys and doors", "301 × 301"],
    ]) {
      await tab.choose(kind);
      await tab.press(example);
      await tab.verdict();
      const result = await shownResult(tab);
      assert.deepEqual(JSON.parse(shell(await tab.copy("Copy as curl"))), result);

      await other.page.goto("about:blank");
      const link = await tab.copy("Copy link");
      assert.match(link, /[a-z\d]$/, "a chat program would trim it");
      await other.page.goto(link);
      await other.verdict();
      assert.equal(await other.grid(), await tab.grid());
      assert.deepEqual(await shownResult(other), result);
    }
  });

  test("the shell hands curl its arguments unchanged", () => {
    const [url, body] = ["http://localhost/it's $HOME/v1/solve", { id: "`id` \\ ' \" $x" }];
    const echoed = shell(`curl() { printf '%s\\n' "$@"; }\n${curlCommand(url, body, false)}`);
    assert.deepEqual(echoed.trim().split("\n"), ["-s", url, "-d", JSON.stringify(body)]);
  });

  test("a reload keeps the drawing of each kind, whatever the address says", async (t) => {
    const tab = await open(t, "#time=3&grid=S../..D");
    await tab.drag([0, 1]);
    await tab.page.waitForURL(/#grid=SX\.\/\.\.D&time=3$/);
    await tab.page.getByRole("link", { name: "API reference" }).click();
    await tab.reload();
    assert.equal(await tab.grid(), "SX./..D");

    await tab.choose("Keys and doors");
    await tab.reload();
    await tab.choose("Exact time");
    assert.equal(await tab.grid(), "SX./..D");

    /* The reload is slow, so the address takes the edit after the browser has asked for the old one. */
    await tab.page.waitForURL(/time=3$/);
    tab.page.once("framenavigated", await tab.hold(sharedUrl()));
    const reloaded = tab.page.waitForEvent("load");
    await tab.page.evaluate(() => {
      document.getElementById("clear").click();
      location.reload();
    });
    await reloaded;
    await tab.verdict();
    assert.equal(await tab.grid(), "S../..D");
  });

  test("Back leaves a linked maze, and a damaged link says so", async (t) => {
    const tab = await open(t);
    await tab.page.evaluate((fragment) => (location.hash = fragment), SAMPLE);
    await tab.page.getByText("5 / 5").waitFor();
    await tab.page.goBack();
    await tab.page.getByText("46 / 46").waitFor();
    const opening = await tab.grid();

    for (const [fragment, message] of [
      ["#packed=eJwL1tPT", "damaged"],
      ["#grid=S<b>G", "“<”"],
      ["#grid=SG&unlock=some", "all or any"],
      ["#time=soon&grid=SD", "whole number"],
    ]) {
      await tab.page.evaluate((fragment) => (location.hash = fragment), fragment);
      await tab.page.locator("#notice", { hasText: message }).waitFor();
    }
    assert.equal(await tab.grid(), opening);
  });

  test("a server that comes back with a token asks for it, and the token stays out of what is copied", async (t) => {
    const first = await ownServer(t);
    const tab = await open(t, SAMPLE, { url: first.url, refusals: [401], ...phone(390) });
    await tab.page.getByText("2 times work").waitFor();
    await first.stop();
    await ownServer(t, ["--port", new URL(first.url).port], { MAZED_TOKEN: SECRET });
    await tab.drag([0, 1]);
    assert.equal(await tab.verdict(), "Token needed");

    await tab.press("Enter the token");
    await tab.page.keyboard.type("wrong\n");
    const refusal = tab.page.locator("#token-form").getByText("refused");
    await refusal.waitFor();
    const { y, height } = await refusal.boundingBox();
    assert(y >= 0 && y + height <= tab.page.viewportSize().height, "the refusal is in view");

    const field = tab.page.getByLabel("This server wants a token");
    await field.fill(SECRET);
    await tab.press("Use token");
    assert.equal(await tab.verdict(), "YES");
    assert(await field.isHidden());

    await tab.reload();
    assert.equal(await tab.verdict(), "YES");
    assert(await tab.page.locator(".call").getByText("$MAZED_TOKEN").isVisible());
    assert.match(await tab.page.locator(".command").first().textContent(), /Authorization: Bearer/);
    const command = await tab.copy("Copy as curl");
    assert(!(command + (await tab.copy("Copy link"))).includes(SECRET));
    assert.deepEqual(JSON.parse(shell(command, { MAZED_TOKEN: SECRET })), await shownResult(tab));
    assert.throws(() => shell(command, { MAZED_TOKEN: "" }), /MAZED_TOKEN: set it first/);
  });

  test("a maze is downloaded as a picture, and as text that opens again", async (t) => {
    const tab = await open(t, SAMPLE);
    const picture = await tab.download("Download as SVG");
    assert.equal(picture.name, "maze.svg");
    assert.match(picture.text, /<svg.*YES/s);
    assert.equal((await tab.download("Download as text")).text, "3 4 5\nS.X.\n..X.\n...D\n0 0 0\n");

    await tab.paste('{"grid":["@sx#","XS.."],"start":"@","keys":"a-z","unlock":"any","goal":"keys"}');
    const problem = await tab.problem();
    const { text } = await tab.download("Download as text");
    const link = await tab.copy("Copy link");
    await tab.press("Clear");
    await tab.paste(text);
    assert.deepEqual(await tab.problem(), problem);
    assert.deepEqual(await (await open(t, new URL(link).hash)).problem(), problem);
  });
});
