/* One browser tab on the page, with the verbs that the tests use. A tab fails its test if the console shows
 * an error, which includes any breach of the Content-Security-Policy, or if it asks another origin. */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

/** For one step, on a slow and busy machine. */
export const PATIENCE_MS = 60000;

export class Tab {
  /**
   * `refusals` lists the HTTP statuses that the test means to provoke, since Chromium logs each by itself.
   * `before` is given the Playwright page before it loads. Other options go to Playwright.
   */
  static async open(test, browser, url, { refusals = [], before, ...options } = {}) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      ...options,
    });
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
      const expected = refusals.some((status) => message.text().includes(`with a status of ${status}`));
      if (message.type() === "error" && !expected) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) faults.push(`asked ${request.url()}`);
    });
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await before?.(page);
    await page.goto(url);
    const tab = new Tab(page);
    await tab.verdict();
    return tab;
  }

  constructor(page) {
    this.page = page;
  }

  /** Waits for the answer to the maze as it now is. */
  async verdict() {
    return this.page.locator('#answer[aria-busy="false"] #verdict').textContent();
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  choose(name) {
    return this.page
      .getByRole("radio", { name: new RegExp(`^${name}`) })
      .last()
      .check();
  }

  /** Keeps the requests for a URL pattern from the server, until the function that this gives is called. */
  async hold(pattern) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await this.page.route(pattern, (route) => released.then(() => route.continue()));
    return release;
  }

  async paste(text) {
    if (!(await this.page.getByRole("dialog").isVisible())) await this.press("Paste or open");
    await this.page.locator("#paste-text").fill(text);
    await this.load();
  }

  /** Waits until what is in the paste dialog has been taken or refused. */
  async load() {
    await this.press("Load");
    await this.page.locator('#paste-form[aria-busy="false"]').waitFor({ state: "attached" });
  }

  /** Sends the page a paste of a text, or the drop of a file, and waits until it is taken or refused. */
  async hand({ text, bytes, name = "dropped.txt" }) {
    await this.page.evaluate(
      ({ text, bytes, name }) => {
        const data = new DataTransfer();
        if (bytes) data.items.add(new File([new Uint8Array(bytes)], name));
        else data.setData("text", text);
        const event = bytes
          ? new DragEvent("drop", { dataTransfer: data })
          : new ClipboardEvent("paste", { clipboardData: data });
        document.dispatchEvent(event);
      },
      { text, bytes: bytes && [...bytes], name },
    );
    await this.page.locator('#paste-form[aria-busy="false"]').waitFor({ state: "attached" });
  }

  /** Says in the paste dialog what each symbol is. */
  async say(roles) {
    for (const [name, label] of Object.entries(roles)) {
      await this.page.getByLabel(`What ${name} is`, { exact: true }).selectOption({ label });
    }
  }

  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
  }

  async reload() {
    await this.page.reload();
    await this.verdict();
  }

  /** Waits for the page's "Copied", which shows too briefly to be looked for on a busy machine. */
  async pressCopy(name) {
    const seen = await this.page.evaluateHandle(() => {
      const seen = { copied: false };
      const note = (changes) => (seen.copied ||= changes.some(({ addedNodes }) => addedNodes.length));
      new MutationObserver(note).observe(document.getElementById("copied"), { childList: true });
      return seen;
    });
    await this.press(name);
    await this.page.waitForFunction(({ copied }) => copied, seen);
  }

  async copy(name) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.pressCopy(name);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The page's maze and question, as the API has them. */
  problem() {
    return this.page.evaluate(async () => {
      const { problemOf } = await import("./assets/model/problem.js");
      return problemOf((await import("./assets/model/state.js")).maze.value);
    });
  }

  /** With "/" between the rows. */
  async grid() {
    return (await this.problem()).grid.join("/");
  }

  /** The side of a cell, and the cell in the middle of the board. */
  view() {
    return this.page.evaluate(async () => {
      const { view } = await import("./assets/board/board.js");
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      return { scale: view.scale, middle: view.cellAt(view.canvas.width / 2, view.canvas.height / 2) };
    });
  }

  /** Puts fingers down one after another, slides each along its [from, to], and lifts them. */
  async swipe(...fingers) {
    const session = await this.page.context().newCDPSession(this.page);
    const touch = (type, count, part) => {
      const along = ([from, to], axis) => from[axis] + (to[axis] - from[axis]) * part;
      const touchPoints = fingers
        .slice(0, count)
        .map((way, id) => ({ id, x: along(way, 0), y: along(way, 1) }));
      return session.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    for (let count = 1; count <= fingers.length; count++) await touch("touchStart", count, 0);
    for (let step = 1; step <= 6; step++) await touch("touchMove", fingers.length, step / 6);
    await touch("touchEnd", 0, 1);
  }

  /** Where a cell's centre is in the viewport. */
  async pointOf(cell) {
    await this.page.locator("#board").scrollIntoViewIfNeeded();
    return this.page.evaluate(async (cell) => {
      const { canvas, view } = await import("./assets/board/board.js");
      await new Promise(requestAnimationFrame);
      const [x, y] = view.centreOf(cell);
      const { left, top } = canvas.getBoundingClientRect();
      return [left + x / devicePixelRatio, top + y / devicePixelRatio];
    }, cell);
  }

  /** Presses on the first cell, moves over the others and lets go. */
  async drag(first, ...others) {
    await this.page.mouse.move(...(await this.pointOf(first)));
    await this.page.mouse.down();
    for (const cell of others) await this.page.mouse.move(...(await this.pointOf(cell)));
    await this.page.mouse.up();
  }

  /**
   * The share of a cell's pixels that have one of the theme's colours; "walk" stands for all its shades, and
   * "first" and "second" for the sets of a NO.
   */
  coverage(cell, colour) {
    return this.page.evaluate(
      async ([cell, colour]) => {
        const { canvas, view } = await import("./assets/board/board.js");
        const { theme, channels } = await import("./assets/board/theme.js");
        await new Promise(requestAnimationFrame);
        const named = { ...theme.value, ...theme.value.letters, walk: theme.value.shades };
        [named.first, named.second] = theme.value.evidence;
        const wanted = [named[colour]].flat().map((hex) => channels(hex).join());
        const [x, y] = view.centreOf(cell).map((centre) => centre - view.scale / 2);
        const { data } = canvas.getContext("2d").getImageData(x, y, view.scale, view.scale);
        let count = 0;
        for (let at = 0; at < data.length; at += 4) count += wanted.includes(data.slice(at, at + 3).join());
        return count / (data.length / 4);
      },
      [cell, colour],
    );
  }
}
