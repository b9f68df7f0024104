/* A client as a user would write it, from the generated types alone: it has no casts. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import createClient from "openapi-fetch";
import type { components, paths } from "./.cache/api.js";

const server = spawn(process.env.MAZED ?? "build/release/mazed", ["serve", "--port", "0"], {
  env: {},
  stdio: ["ignore", "pipe", "inherit"],
});
after(() => server.kill());
const [greeting]: string[] = await once(createInterface({ input: server.stdout }), "line");
const client = createClient<paths>({ baseUrl: greeting.slice(greeting.indexOf("http://")) });

const grid = ["S.X.", "..X.", "...D"];
const input = "2 2 1\nSD\n..\n0 0 0\n";
const asText = { headers: { "Content-Type": "text/plain" }, bodySerializer: (body: unknown) => body };

async function ok<Data>(call: Promise<{ data?: Data; error?: unknown }>): Promise<Data> {
  const { data, error } = await call;
  assert(data !== undefined, JSON.stringify(error));
  return data;
}

/** A route that is missing here does not compile. */
const calls: Record<keyof paths, () => Promise<void>> = {
  async "/v1/solve"() {
    const params = { query: { witness: true } };
    const found = await ok(client.POST("/v1/solve", { params, body: { grid, find: "longest", id: 7 } }));
    assert(typeof found === "object" && "answer" in found && found.answer === "YES");
    assert.deepEqual([found.id, found.optimal, found.path?.length], [7, true, 8]);

    const { error } = await client.POST("/v1/solve", { body: { grid: ["S."] } });
    assert.equal(error?.code, "no-treasure");

    const headers = { Accept: "application/x-ndjson" };
    const stream = await ok(client.POST("/v1/solve", { headers, body: { grid, time: 6 }, parseAs: "text" }));
    const lines: components["schemas"]["ResultLine"][] = stream
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.equal(lines.find((line) => "answer" in line)?.answer, "NO");
  },
  async "/v1/batch"() {
    const matrix = { grid: [[0, 0]], wall: 1, start: [0, 0], end: [-1, -1], time: 1 };
    const reply = await ok(client.POST("/v1/batch", { body: { problems: [matrix, { grid: ["S."] }] } }));
    assert("results" in reply);
    const outcomes = reply.results.map((result) => ("error" in result ? result.error.code : result.answer));
    assert.deepEqual(outcomes, ["YES", "no-treasure"]);
  },
  async "/v1/verify"() {
    const verdict = await ok(client.POST("/v1/verify", { body: { grid, time: 5, moves: "RR" } }));
    assert("valid" in verdict);
    assert.equal(verdict.valid || verdict.reason, "wall");
  },
  async "/v1/times"() {
    const times = await ok(
      client.POST("/v1/times", { params: { query: { compact: true } }, body: { grid } }),
    );
    assert("feasible" in times);
    assert.deepEqual([times.feasible, times.step], [[[5, 7]], 2]);
  },
  async "/v1/read"() {
    const [problem] = (await ok(client.POST("/v1/read", { body: input, ...asText }))).problems;
    assert("grid" in problem);
    await ok(client.POST("/v1/solve", { body: problem }));
  },
  async "/v1/draw"() {
    assert.match(await ok(client.POST("/v1/draw", { body: { grid, time: 5 }, parseAs: "text" })), /<svg/);
  },
  async "/v1/grade"() {
    const graded = await ok(client.POST("/v1/grade", { body: { input, output: "NO\n" } }));
    assert.equal(graded.verdict === "wrong-answer" && graded.expected, "YES");
  },
  async "/v1/validate"() {
    assert((await ok(client.POST("/v1/validate", { body: input, ...asText }))).valid);
  },
  async "/v1/generate"() {
    const generated = await ok(client.POST("/v1/generate", { body: { kind: "keys-doors" } }));
    assert.match(generated.output ?? "", /YES/);
  },
  async "/v1/info"() {
    assert((await ok(client.GET("/v1/info"))).limits.max_cells > 0);
  },
  async "/healthz"() {
    assert.equal((await ok(client.GET("/healthz"))).status, "ok");
  },
  async "/readyz"() {
    assert.equal((await ok(client.GET("/readyz"))).status, "ready");
  },
  async "/metrics"() {
    assert.match(await ok(client.GET("/metrics", { parseAs: "text" })), /^mazed_/m);
  },
  async "/openapi.json"() {
    assert("paths" in (await ok(client.GET("/openapi.json"))));
  },
  async "/"() {
    assert.match(await ok(client.GET("/", { parseAs: "text" })), /<html/);
  },
  async "/assets/{name}"() {
    const params = { path: { name: "icon.svg" } };
    assert.match(await ok(client.GET("/assets/{name}", { params, parseAs: "text" })), /<svg/);
  },
};

for (const [route, call] of Object.entries(calls)) test(route, call);
