import assert from "node:assert/strict";
import { describe, test } from "node:test";
import axe from "axe-core";
import { LAN_HOST } from "./launch.js";
import { SAMPLE, open, ownServer, proxy, sharedUrl, shell } from "./suite.js";

describe("the page as a whole", () => {
  test("the reference has every route, with its fields and whole calls that work", async (t) => {
    const tab = await open(t);
    const { paths, components } = await (await fetch(`${sharedUrl()}openapi.json`)).json();
    await tab.page.locator("#reference summary").first().waitFor();
    const routes = await tab.page.locator("#reference details").evaluateAll((all) =>
      all.map((route) => ({
        path: route.querySelector("summary code").textContent,
        text: route.textContent,
        commands: [...route.querySelectorAll(".command")].map((command) => command.textContent),
      })),
    );
    assert.deepEqual(routes.map(({ path }) => path).sort(), Object.keys(paths).sort());
    for (const { path, commands } of routes) {
      assert(commands.length > 0, path);
      for (const command of commands) shell(command.replace("curl", "curl --fail"));
    }
    const detailOfNo = components.schemas.No.properties.detail.description.replaceAll("`", "");
    const expected = {
      "/v1/solve": ["timeout_ms", '"YES" | "NO" | "UNKNOWN"', "422", `NO: ${detailOfNo}`],
      "/v1/batch": ["problems[].grid", "results[].answer"],
      "/v1/grade": ['"verdict": "wrong-answer"'],
    };
    for (const { path, text } of routes) {
      for (const part of expected[path] ?? []) assert(text.includes(part), `${path} lacks ${part}`);
      assert.doesNotMatch(text, /undefined|\[object/);
    }
    assert.match(await tab.text("#reference"), /Authorization: Bearer/);
  });

  test("it works behind a path prefix", async (t) => {
    const url = await proxy(t, { prefix: "/tools/maze/" });
    const tab = await open(t, "", { url });
    assert.equal(await tab.verdict(), "YES");
    await tab.page.locator("#nearby .feasible").first().waitFor();
    await tab.paste("S.\n.D");
    assert.equal(await tab.verdict(), "YES");
    assert((await tab.copy("Copy as curl")).includes(`${url}v1/solve`));
    assert((await tab.copy("Copy link")).startsWith(`${url}#`));
    assert((await tab.page.locator(".command").first().textContent()).includes(`${url}v1/`));
  });

  test("it copies over plain HTTP, where there is no clipboard API", async (t) => {
    const url = (await ownServer(t, ["--cors-origins", "*"])).url.replace("127.0.0.1", LAN_HOST);
    const tab = await open(t, SAMPLE, { url, permissions: [] });
    assert.equal(await tab.page.evaluate(() => navigator.clipboard), undefined);
    await tab.pressCopy("Copy link");
    await tab.press("Paste or open");
    await tab.page.keyboard.press("Control+v");
    assert.equal(await tab.page.locator("#paste-text").inputValue(), url + SAMPLE);
  });

  test("in a window of any width, the walk's slider has room and every example is in view", async (t) => {
    const tab = await open(t, "#grid=SaAG");
    for (const width of [640, 800, 1000, 1024, 1200]) {
      await tab.page.setViewportSize({ width, height: 800 });
      assert((await tab.page.locator("#progress").boundingBox()).width > 100, `at ${width} px`);
      const hidden = await tab.page.locator("#examples").evaluate((row) => row.scrollWidth - row.clientWidth);
      assert.equal(hidden, 0, `at ${width} px`);
    }
  });

  test("axe finds no fault of labels, roles or contrast, light or dark", async (t) => {
    const tab = await open(t, "", { refusals: [422] });
    await tab.page.evaluate(axe.source);
    const faults = () =>
      tab.page.evaluate(async () => {
        const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
        return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
      });
    await tab.page.locator("#nearby .feasible").first().waitFor();
    assert.deepEqual(await faults(), []);

    await tab.page.emulateMedia({ colorScheme: "dark" });
    await tab.choose("Keys and doors");
    await tab.verdict();
    assert.deepEqual(await faults(), []);
    await tab.paste("~~~\n@ $");
    assert.deepEqual(await faults(), []);
    const pixel = await tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(pixel, "rgb(14, 17, 23)");
  });
});
