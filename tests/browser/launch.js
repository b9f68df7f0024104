/* Starts the real server, named in MAZED, and a headless Chromium. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const PROGRAM = process.env.MAZED ?? "build/release/mazed";

/** A name that Chromium takes to loopback, but does not trust as it does localhost. */
export const LAN_HOST = "mazed.test";

/** Resolves to the server's URL and a function that stops it. It takes a free port unless `flags` name one. */
export async function startServer(flags = [], variables = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^MAZED_/.test(name));
  const env = { ...Object.fromEntries(inherited), ...variables };
  const child = spawn(PROGRAM, ["serve", "--port", "0", ...flags], {
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const closed = once(child, "close");
  const url = await new Promise((resolve, reject) => {
    const said = [];
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        const found = line.match(/http:\/\/127\.0\.0\.1:\d+/);
        if (found) resolve(`${found[0]}/`);
        else said.push(line);
      });
    }
    closed.then(() => reject(new Error(`${PROGRAM} did not start: ${said.join("\n")}`)), reject);
  });
  const stop = async () => {
    child.kill();
    await closed;
  };
  return { url, stop };
}

/** The path of a program, which is how the drivers want a browser named. */
export function which(name) {
  return execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();
}

export function startBrowser() {
  const executablePath = which(process.env.CHROMIUM || "chromium");
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`,
  ];
  return chromium.launch({ executablePath, args });
}
