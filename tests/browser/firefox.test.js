/* A smoke test in Firefox. Playwright drives only a patched build of that, so Puppeteer stands in. */
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import puppeteer from "puppeteer-core";
import { startServer, which } from "./launch.js";
import { PATIENCE_MS } from "./tab.js";

describe("in Firefox", () => {
  test("the page solves, edits, pastes, searches and reloads", async (t) => {
    const server = await startServer(["--default-timeout-ms", "30000"]);
    t.after(server.stop);
    const executablePath = which(process.env.FIREFOX || "firefox-esr");
    const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 2 * PATIENCE_MS });
    t.after(() => browser.close());
    const [page] = await browser.pages();
    page.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    const shows = (id, text) =>
      page.waitForFunction(
        (id, text) => document.getElementById(id).textContent.includes(text),
        {},
        id,
        text,
      );

    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(`${server.url}#grid=S.X./..X./...D&time=5`);
    await shows("step", "5 / 5");
    await shows("times-summary", "2 times work");

    await page.click("#paste");
    await page.type("#paste-text", "S..\n...\n..D");
    await page.click("dialog .primary");
    await shows("step", "4 / 4");
    await page.click('[value="longest"]');
    await shows("step", "8 / 8");
    await page.click("#board"); /* in its middle */
    await shows("step", "4 / 4");
    await page.reload();
    await shows("detail", "in 4 steps and enters no cell twice. None is longer.");
    assert.deepEqual(faults, []);
  });
});
