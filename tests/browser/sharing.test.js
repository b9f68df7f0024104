import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, test } from "node:test";
import { curlCommand } from "../../server/page/lib/curl.js";
import { startServer } from "./launch.js";
import { open } from "./suite.js";

function run(command, variables = {}) {
  const env = { ...process.env, no_proxy: "127.0.0.1", ...variables };
  return execFileSync("sh", { input: `${command}\n`, env, encoding: "utf8" });
}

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
      assert.deepEqual(JSON.parse(run(await tab.copy("Copy as curl"))), result);

      await other.page.goto("about:blank");
      await other.page.goto(await tab.copy("Copy link"));
      await other.verdict();
      assert.equal(await other.grid(), await tab.grid());
      assert.deepEqual(await shownResult(other), result);
    }
  });

  test("the shell hands curl its arguments unchanged", () => {
    const [url, body] = ["http://localhost/it's $HOME/v1/solve", { id: "`id` \\ ' \" $x" }];
    const echoed = run(`curl() { printf '%s\\n' "$@"; }\n${curlCommand(url, body, false)}`);
    assert.deepEqual(echoed.trim().split("\n"), ["-s", url, "-d", JSON.stringify(body)]);
  });

  test("a reload keeps an edit, and a damaged link says so", async (t) => {
    const tab = await open(t, "#time=3&grid=S../..D");
    await tab.drag([0, 1]);
    await tab.page.waitForURL(/#time=3&grid=SX\.\/\.\.D$/);
    await tab.page.reload();
    assert.equal(await tab.verdict(), "YES");
    assert.equal(await tab.grid(), "SX./..D");

    for (const [fragment, message] of [
      ["#packed=eJwL1tPT", "damaged"],
      ["#grid=S<b>G", "“<”"],
      ["#time=soon&grid=SD", "whole number"],
    ]) {
      await tab.page.evaluate((fragment) => (location.hash = fragment), fragment);
      await tab.page.locator("#notice", { hasText: message }).waitFor();
    }
    assert.equal(await tab.grid(), "SX./..D");
  });

  test("a server with a token asks for it, and the token stays out of what is copied", async (t) => {
    const secret = "open-sesame-0123456789";
    const server = await startServer([], { MAZED_TOKEN: secret });
    t.after(server.stop);
    const tab = await open(t, "", { server, refusals: [401] });
    const field = tab.page.getByLabel("This server wants a token");
    assert.equal(await tab.verdict(), "Token needed");
    await field.fill("wrong");
    await field.press("Enter");
    assert.equal(await tab.verdict(), "Token refused");
    await field.fill(secret);
    await tab.press("Use token");
    assert.equal(await tab.verdict(), "YES");
    assert(await field.isHidden());

    await tab.page.reload();
    assert.equal(await tab.verdict(), "YES");
    const command = await tab.copy("Copy as curl");
    assert(!(command + (await tab.copy("Copy link"))).includes(secret));
    assert.deepEqual(JSON.parse(run(command, { MAZED_TOKEN: secret })), await shownResult(tab));
  });
});
