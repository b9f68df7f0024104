import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { deflateSync } from "node:zlib";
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

  test("the drawing outlasts a look at the reference, and the bare address", async (t) => {
    const tab = await open(t);
    await tab.paste("1 3 2\nS.D\n2 2 2\nS.\n.D\n");
    await tab.press("Next case");
    await tab.page.waitForURL(/time=2$/);
    await tab.page.getByRole("link", { name: "API reference" }).click();
    await tab.drag([0, 1]);
    await tab.page.goBack();
    await tab.page.waitForURL(/#grid=SX/);
    assert.equal(await tab.grid(), "SX/.D");

    await tab.page.goto(sharedUrl());
    await tab.verdict();
    assert.equal(await tab.grid(), "SX/.D");
    await tab.press("Previous case");
    await tab.press("Next case");
    assert.equal(await tab.grid(), "SX/.D");
  });

  test("a link that was opened while the server was down shows its maze at a reload", async (t) => {
    const first = await ownServer(t);
    const tab = await open(t, "#grid=SaAG", { url: first.url });
    await tab.page.goto("about:blank");
    await first.stop();
    await assert.rejects(tab.page.goto(first.url + SAMPLE));
    await tab.page.waitForURL(/^chrome-error/);
    await ownServer(t, ["--port", new URL(first.url).port]);
    await tab.reload();
    assert.equal(await tab.grid(), "S.X./..X./...D");
  });

  test("the links of both releases open the maze that they did", async (t) => {
    const packed = (text) => `packed=${deflateSync(text).toString("base64url")}`;
    const tab = await open(t);
    for (const [fragment, problem] of [
      ["time=5&grid=S.X./..X./...D", { grid: ["S.X.", "..X.", "...D"], time: 5 }],
      ["grid=aSAG/XXXX", { grid: ["aSAG", "XXXX"], kind: "keys-doors" }],
      [`time=2&${packed("S./XD")}`, { grid: ["S.", "XD"], time: 2 }],
      [
        "grid=S../..D&kind=exact-time&find=longest",
        { grid: ["S..", "..D"], kind: "exact-time", find: "longest" },
      ],
      [
        `${packed("fSFGX")}&keys=a-f&unlock=any&kind=keys-doors`,
        { grid: ["fSFGX"], keys: "f", unlock: "any", kind: "keys-doors" },
      ],
      [
        `${packed("z@Z$#")}&keys=a-z&start=%40&end=%24&kind=keys-doors`,
        { grid: ["zSZGX"], keys: "z", kind: "keys-doors" },
      ],
      /* A walk for every key could end anywhere, although such a link has an end. */
      [
        `${packed("gS.$")}&keys=a-g&end=%24&goal=keys&kind=keys-doors`,
        { grid: ["gS.."], keys: "g", goal: "keys", kind: "keys-doors" },
      ],
    ]) {
      await tab.page.goto("about:blank");
      await tab.page.goto(`${sharedUrl()}#${fragment}`);
      assert.equal(await tab.verdict(), "YES", fragment);
      assert.deepEqual(await tab.problem(), problem);
    }
  });

  test("Back leaves a linked maze, and a damaged link says so", async (t) => {
    const tab = await open(t);
    await tab.page.waitForURL(/time=46$/);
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
    await tab.reload();
    assert.match(await tab.text("#notice"), /whole number/);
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

  test("the page follows a server that comes back with less time, or with no token", async (t) => {
    const first = await ownServer(t, [], { MAZED_TOKEN: SECRET });
    const tab = await open(t, SAMPLE, { url: first.url, refusals: [401, 422] });
    const json = { answer: "UNKNOWN", reason: "timeout" };
    await tab.page.route("**/v1/solve", (route) => route.fulfill({ json }), { times: 1 });
    await tab.page.getByLabel("This server wants a token").fill(SECRET);
    await tab.press("Use token");
    await tab.page.getByText("2 times work").waitFor();
    const release = await tab.hold("**/v1/info"); /* which the page asks for after each answer */
    await tab.press("Try for 20 s");
    assert.equal(await tab.verdict(), "YES");

    await first.stop();
    await ownServer(t, ["--port", new URL(first.url).port, "--max-timeout-ms", "9000"]);
    release();
    await tab.press("One step more");
    assert.equal(await tab.verdict(), "NO");
    const command = await tab.copy("Copy as curl");
    assert.match(command, /"timeout_ms":9000/);
    assert.doesNotMatch(command, /Authorization/);
    assert(await tab.page.locator("#token-note").isHidden());
  });

  test("a text that is downloaded opens as the same question", async (t) => {
    const tab = await open(t, SAMPLE, { refusals: [422] });
    const comesBack = async () => {
      const problem = await tab.problem();
      const { text } = await tab.download("Download as text");
      await tab.press("Clear");
      await tab.paste(text);
      assert.deepEqual(await tab.problem(), problem);
    };
    for (const find of ["Longest", "Shortest"]) {
      await tab.choose(find);
      await comesBack();
    }
    await tab.choose("Keys and doors");
    await tab.choose("Shortest");
    for (const goal of ["keys-then-end", "keys-then-home"]) {
      await tab.page.locator("#goal").selectOption(goal);
      await comesBack();
    }
  });

  test("a maze is downloaded as a picture, and as text that opens again", async (t) => {
    const tab = await open(t, SAMPLE, { refusals: [422] });
    const picture = await tab.download("Download as SVG");
    assert.equal(picture.name, "maze.svg");
    assert.match(picture.text, /<svg.*walk of 5 steps/s);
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
