/* Calls to the public API. URLs are relative, so that the page also works behind a path prefix. */
import { counted, duration } from "../lib/format.js";
import { Signal } from "../lib/signal.js";
import { timeouts, token } from "../model/state.js";

/**
 * @import { Cell } from "../model/maze.js"
 *
 * @typedef {object} Progress what a search knows so far
 * @property {number} [steps]
 * @property {string} [moves]
 * @property {number} [longest_found]
 * @property {number} [lower_bound]
 * @property {number} [upper_bound]
 *
 * @typedef {Progress & {answer: "YES" | "NO" | "UNKNOWN", optimal?: boolean, reason?: string, detail?: string,
 *   cells?: Cell[], evidence?: Evidence, proof?: string | null, warnings?: string[]}} Result
 *
 * @typedef {object} Evidence the cells that a NO rests on
 * @property {string} kind
 * @property {string} caption
 * @property {number[]} counts of each set
 * @property {string[]} rows a digit for each cell: its set, or 0
 *
 * @typedef {{symbol: string, count: number, unnamed: boolean}} Tally
 *
 * @typedef {object} Refusal
 * @property {number} status
 * @property {string} detail
 * @property {string} [code]
 * @property {string} [pointer]
 * @property {number} [case] from 1, as are the line and the column
 * @property {number} [line]
 * @property {number} [column]
 * @property {Cell[]} [cells]
 * @property {Tally[]} [symbols] what a grid in another alphabet is made of
 * @property {boolean} [values] whether those are a spreadsheet's values, and not characters
 * @property {Record<string, string>} [suggested] the fields of a legend that might read it
 *
 * @typedef {object} Options
 * @property {Blob | Record<string, any>} [body] a Blob is posted as it is, and anything else as JSON
 * @property {AbortSignal} [signal]
 *
 * @typedef {{reply: any, milliseconds: number | null}} Reply with the time that the server says it took
 */

/** A server is given up on this long after its own timeout, and later by the time that a slow upload takes. */
const GRACE_MS = 5000;
const SLOWEST_BYTES_A_MS = 50;

/** A refusal by the server, or with status 0 a failure to hear from it. */
export class ServiceError extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(refusal.detail);
    this.refusal = refusal;
  }
}

/** What the server last made of the token, or of its absence. */
export const access = new Signal(/** @type {"granted" | "token needed" | "token refused"} */ ("granted"));

/** The server's version and size, once it has told them. */
export const about = new Signal("");

/** Asks how the server is set up, which a restart may change at any time. Other calls report a failure. */
export async function learnSettings() {
  try {
    const { version, workers, limits, token_required } = (await call("v1/info")).reply;
    if (!token_required) token.value = "";
    about.value = `${version} · ${counted(workers, "worker")}`;
    const [usual, most] = [limits.default_timeout_ms, limits.max_timeout_ms];
    if (usual !== timeouts.value.usual || most !== timeouts.value.most) timeouts.value = { usual, most };
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
  }
}

/** Whether a command for this server needs the token. It follows `access` and `token`. */
export function usesToken() {
  return access.value !== "granted" || token.value !== "";
}

/**
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<Reply>}
 */
export function call(path, options = {}) {
  return exchange(path, options, "application/json", async (response) => ({
    reply: await response.json(),
    milliseconds: serverTime(response),
  }));
}

/**
 * @param {string} path
 * @param {Options} options
 */
export function callForFile(path, options) {
  return exchange(path, options, "*/*", (response) => response.blob());
}

/**
 * Like call, but hears what is known while the server works.
 * @param {string} path
 * @param {Options} options
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Reply>}
 */
export function callWithProgress(path, options, onProgress) {
  return exchange(path, options, "application/x-ndjson", async (response) => {
    let reply;
    for await (const line of linesOf(response)) {
      options.signal?.throwIfAborted();
      const message = JSON.parse(line);
      if (message.error) throw new ServiceError(message.error);
      if (message.progress) onProgress(message.progress);
      else reply ??= message;
    }
    if (!reply) throw new SyntaxError("The stream ended before its result.");
    return { reply, milliseconds: serverTime(response) };
  });
}

/**
 * A GET, or with a body a POST. Every way in which it can fail, but being aborted, is a ServiceError.
 * @template T
 * @param {string} path
 * @param {Options} options
 * @param {string} accept
 * @param {(response: Response) => Promise<T>} read
 */
async function exchange(path, { body, signal }, accept, read) {
  const isJson = body && !(body instanceof Blob);
  const content = isJson ? JSON.stringify(body) : body;
  const size = content instanceof Blob ? content.size : (content?.length ?? 0);
  const timeout = () => (isJson && body.timeout_ms) || timeouts.value.usual;
  const headers = new Headers({ Accept: accept });
  if (isJson) headers.set("Content-Type", "application/json");
  if (token.value) headers.set("Authorization", `Bearer ${token.value}`);

  const deadline = deadlineAfter(() => timeout() + GRACE_MS + size / SLOWEST_BYTES_A_MS);
  let response;
  try {
    response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers,
      body: content,
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    });
    if (response.status === 401) access.value = token.value ? "token refused" : "token needed";
    else if (path.startsWith("v1/")) access.value = "granted";
    if (response.ok) return await read(response);
    const refusal = await refusalIn(response);
    /* The limit has been lowered. Whoever asked for too long hears of that, and asks again. */
    if (refusal.pointer === "/timeout_ms") await learnSettings();
    throw new ServiceError(refusal);
  } catch (error) {
    if (error instanceof ServiceError) throw error;
    const fault = response ? "The server’s reply was cut short." : "The server cannot be reached.";
    const detail = deadline.aborted ? `The server did not answer in ${duration(deadline.reason)}.` : fault;
    throw new ServiceError({ status: 0, detail });
  } finally {
    signal?.throwIfAborted();
  }
}

/**
 * Aborts with the time waited as its reason. That time is asked for again when it is up, as the server's own
 * timeout may have been learnt meanwhile.
 * @param {() => number} milliseconds
 */
function deadlineAfter(milliseconds) {
  const controller = new AbortController();
  /** @param {number} waited */
  const wait = (waited) => {
    const total = milliseconds();
    if (waited < total) setTimeout(wait, total - waited, total);
    else controller.abort(total);
  };
  wait(0);
  return controller.signal;
}

/**
 * @param {Response} response
 * @returns {Promise<Refusal>}
 */
async function refusalIn(response) {
  const { status } = response;
  /* A proxy's error page is not problem+json. */
  const detail = `The reply, with status ${status}, did not come from mazed.`;
  return { detail, ...(await response.json().catch(() => null)), status };
}

/** @param {Response} response */
async function* linesOf({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk; (chunk = (await reader?.read())?.value);) {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}

/** @param {Response} response */
function serverTime(response) {
  const parts = [...(response.headers.get("Server-Timing") ?? "").matchAll(/dur=([\d.]+)/g)];
  return parts.length ? Math.max(...parts.map((part) => Number(part[1]))) : null;
}
