/* The files that the server makes of what is on show: the picture, and the proof. */
import { ServiceError, call, callForFile } from "../client/service.js";
import { request } from "../client/solver.js";
import { notify } from "../lib/dom.js";
import { download } from "../lib/hand-over.js";
import { problemOf } from "../model/problem.js";
import { maze, timeouts, walk } from "../model/state.js";

/**
 * The walk on the board is sent along, since a second search might find another.
 * @param {HTMLButtonElement} pressed
 */
export function savePicture(pressed) {
  return fetchFile(pressed, "The picture was not drawn.", async () => {
    const shown = walk.value?.maze === maze.value ? walk.value : null;
    const asked = shown ? { moves: shown.moves } : { timeout_ms: request.value.timeout_ms };
    const picture = await callForFile("v1/draw", { body: { ...problemOf(maze.value), ...asked } });
    return new File([picture], "maze.svg", { type: picture.type });
  });
}

/** @param {HTMLButtonElement} pressed */
export function saveProof(pressed) {
  return fetchFile(pressed, "The proof was not made.", async () => {
    const body = { ...problemOf(maze.value), proof: true, timeout_ms: timeouts.value.most };
    const { proof, warnings = [], detail = "" } = (await call("v1/solve", { body })).reply;
    if (!proof) throw new ServiceError({ status: 200, detail: warnings.at(-1) ?? detail });
    return new File([proof], "maze.proof");
  });
}

/**
 * @param {HTMLButtonElement} pressed is busy meanwhile
 * @param {string} failure begins the message, should it fail
 * @param {() => Promise<File>} make
 */
async function fetchFile(pressed, failure, make) {
  if (pressed.ariaDisabled === "true") return;
  pressed.ariaDisabled = "true";
  try {
    download(await make());
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    notify(`${failure} ${error.message}`);
  }
  pressed.ariaDisabled = "false";
}
