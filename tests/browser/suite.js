/* The server and the browser that the tests of a file share, and what else they have in common. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { after, before } from "node:test";
import { startBrowser, startServer } from "./launch.js";
import { Tab } from "./tab.js";

/** Long enough for any maze that a test expects an answer to, on a slow and busy machine. */
const PATIENT = ["--default-timeout-ms", "30000", "--max-timeout-ms", "600000"];

const CLIPBOARD = ["clipboard-read", "clipboard-write"];

let browser, shared;
before(async () => {
  shared = await startServer(PATIENT);
  browser = await startBrowser();
});
after(() => Promise.all([browser?.close(), shared?.stop()]));

export const SAMPLE = "#grid=S.X./..X./...D&time=5";

export const phone = (width) => ({ viewport: { width, height: 740 }, hasTouch: true, isMobile: true });

export const sharedUrl = () => shared.url;

/** `url` may be another server's, in place of the shared one's. */
export function open(test, fragment = "", { url = shared.url, ...options } = {}) {
  return Tab.open(test, browser, url + fragment, { permissions: CLIPBOARD, ...options });
}

/** What a command prints. It throws if the command fails. */
export function shell(command, variables = {}) {
  const env = { ...process.env, no_proxy: "127.0.0.1", ...variables };
  return execFileSync("sh", { input: `${command}\n`, env, encoding: "utf8", stdio: "pipe", timeout: 120000 });
}

/** Stops a test's own server after its tabs, which would otherwise log the calls that it cut short. */
function stopLast(test, stop) {
  test.after(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    await stop();
  });
}

/** A server for one test. */
export async function ownServer(test, flags, variables) {
  const server = await startServer(flags, variables);
  stopLast(test, server.stop);
  return server;
}

/**
 * The URL of a reverse proxy that serves the shared server below `prefix`, and nothing else. It leaves a request
 * for a stream to `onStream`, so that a test decides when each line comes.
 */
export async function proxy(test, { prefix = "/", onStream }) {
  const server = createServer((asked, reply) => {
    const { url, method, headers } = asked;
    if (!url.startsWith(prefix)) return reply.writeHead(404).end();
    if (onStream && headers.accept === "application/x-ndjson") return onStream(reply);
    const onward = request(shared.url + url.slice(prefix.length), { method, headers }, (answer) =>
      answer.pipe(reply.writeHead(answer.statusCode, answer.headers)),
    );
    asked.pipe(onward.on("error", () => reply.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  stopLast(test, () => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}${prefix}`;
}
