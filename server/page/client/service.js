/* Calls to the public API. URLs are relative, so that the page also works behind a path prefix. */
import { Signal } from "../lib/signal.js";
import { token } from "../model/state.js";

/**
 * @import { Cell, Maze } from "../model/maze.js"
 *
 * @typedef {object} Result
 * @property {string} kind
 * @property {"YES" | "NO" | "UNKNOWN"} answer
 * @property {number} [steps]
 * @property {string} [moves]
 * @property {string} [reason]
 * @property {string} [detail]
 * @property {number} [longest_found]
 * @property {number} [upper_bound]
 * @property {string[]} [warnings]
 *
 * @typedef {{status: number, detail: string, cell?: Cell, line?: number, column?: number}} Problem
 */

/** A refusal by the server, or with status 0 a failure to reach it. */
export class ServiceError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** True once the server has answered 401. */
export const tokenWanted = new Signal(false);

/**
 * The body that asks /v1/solve about a maze.
 * @param {Maze} maze
 * @param {number | null} timeout
 */
export function solveRequest({ kind, rows, time }, timeout) {
  return {
    grid: rows,
    ...(kind === "exact-time" ? { time } : { kind }),
    witness: "moves",
    ...(timeout === null ? {} : { timeout_ms: timeout }),
  };
}

/**
 * A GET, or with a body a POST. Gives the reply's JSON and the time that the server says it took.
 * @param {string} path
 * @param {{body?: object | string, signal?: AbortSignal}} options
 * @returns {Promise<{reply: any, milliseconds: number | null}>}
 */
export async function call(path, { body, signal } = {}) {
  const isText = typeof body === "string";
  const headers = new Headers();
  if (body !== undefined) headers.set("Content-Type", isText ? "text/plain" : "application/json");
  if (token.value) headers.set("Authorization", `Bearer ${token.value}`);
  const request = body === undefined ? {} : { method: "POST", body: isText ? body : JSON.stringify(body) };

  const response = await fetch(path, { ...request, headers, signal }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  signal?.throwIfAborted();

  if (!response) throw new ServiceError({ status: 0, detail: "The server cannot be reached." });
  if (response.status === 401) tokenWanted.value = true;
  if (!response.ok || !reply) {
    /* A proxy's error page is not problem+json. */
    const detail = `The reply, with status ${response.status}, did not come from mazed.`;
    throw new ServiceError({ detail, ...reply, status: response.status });
  }
  return { reply, milliseconds: serverTime(response) };
}

/** @param {Response} response */
function serverTime(response) {
  const parts = [...(response.headers.get("Server-Timing") ?? "").matchAll(/dur=([\d.]+)/g)];
  return parts.length ? Math.max(...parts.map((part) => Number(part[1]))) : null;
}
