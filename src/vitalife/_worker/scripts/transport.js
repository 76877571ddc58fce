// The transport to a Web Worker. It greets the page at once and keeps its packets until Python runs, so nothing
// that the user does in the meantime is lost. A worker that ends is replaced.

import { Refusal } from "../../_app/page/model/connection.js";
import { pack, unpack } from "../../_app/page/model/packets.js";
import { frame, world } from "../../_app/page/model/store.js";
import * as messages from "./messages.js";
import { checkStorage, keepOffline, keepSolver } from "./offline.js";
import { IS_SINGLE_FILE, loadParts, loadSolverPart, shared, TOTAL_BYTES } from "./parts.js";
import { EMPTY_WORLD, INTERRUPTING, STOP_FLAGS } from "./site.js";
import { showFailure, showNothing, showProgress } from "./status.js";
import { StopSignals } from "./stop-signals.js";
import { WatchedWorker } from "./watched-worker.js";

/** @import {Text} from "../../_app/page/base/language.js" */
/** @import {Transport} from "../../_app/page/model/connection.js" */
/** @import {Parts} from "./parts.js" */

// `persistence.js` restores less after each of the first three.
const MOST_CRASHES_IN_A_ROW = 3;

/** @type {Parameters<Transport["open"]>} */
let [receive, lost] = [() => {}, () => {}];
/** @type {Parts | null} */
let parts = null;
/** @type {WatchedWorker | null} */
let worker = null;
/** @type {StopSignals} */
let signals;
/** @type {Uint8Array<ArrayBuffer>[]} */
let waiting = [];
/** Since the user last did anything while a worker ran. */
let crashes = 0;
/** @type {Promise<void> | null} */
let loadingSolver = null;
/** @type {ArrayBuffer | null} Kept for each further worker. */
let solver = null;

/** @type {(parts: Parts) => void} */
let prove;
/** @type {Promise<Parts>} The parts, once a worker has started from them. */
const proven = new Promise((resolve) => {
  prove = resolve;
});

/** @param {Text} [news] For the user, once the drawing is back. */
const greet = (news) => receive(pack({ is: "hello", source: false, crashes, news }).buffer);

/** Something to draw on until the session sends its first frame. */
function showEmptyBoard() {
  const [x, y, width, height] = [-20n, -20n, 40, 40];
  const cells = new Uint8Array(width * height);
  world.set(EMPTY_WORLD);
  frame.set({ x, y, width, height, level: 0, generation: 0n, cells, kinds: null, fates: null });
}

async function start() {
  if (typeof WebAssembly !== "object") return showFailure(messages.NO_WEBASSEMBLY);
  if (typeof DecompressionStream !== "function") return showFailure(messages.TOO_OLD);
  showProgress(parts ? TOTAL_BYTES : 0);
  try {
    parts ??= await loadParts(showProgress);
  } catch (error) {
    console.warn(error);
    return IS_SINGLE_FILE
      ? showFailure(messages.FILE_CUT_SHORT)
      : showFailure(messages.NOT_DOWNLOADED, start);
  }
  try {
    worker = await WatchedWorker.start(parts, { ready, packet: receive, ended });
  } catch (error) {
    console.warn(error);
    showFailure(messages.NOT_STARTED, start);
  }
}

function ready() {
  showNothing();
  if (parts) prove(parts);
  worker?.post({ addresses: signals.addresses, solver });
  for (const packet of waiting.splice(0)) worker?.post({ packet });
}

/** @param {"crash" | "cancel"} cause */
function ended(cause) {
  const hadStarted = worker?.isReady;
  worker = null;
  if (!hadStarted) return showFailure(messages.NOT_STARTED, start);
  crashes += 1;
  waiting = [];
  lost(cause === "crash" ? messages.FAILED_BY_CRASH : null);
  greet(cause === "crash" ? messages.CRASHED : messages.RESTARTED_TO_CANCEL);
  if (crashes > MOST_CRASHES_IN_A_ROW) showFailure(messages.KEEPS_CRASHING, start);
  else start();
}

async function loadSolver() {
  try {
    const part = await loadSolverPart();
    await keepSolver(part);
    solver = await part.arrayBuffer();
  } catch (error) {
    console.warn(error);
    loadingSolver = null;
    throw new Refusal(IS_SINGLE_FILE ? messages.FILE_CUT_SHORT : messages.NO_SOLVER);
  }
  if (worker?.isReady) worker.post({ solver });
}

function forgetCrashes() {
  if (worker?.isReady) crashes = 0;
}

/**
 * The name of the stop flag that a command sets, if any.
 * @param {{do: string, task?: string}} command
 */
function flagOf(command) {
  if (command.do === "cancel") return command.task;
  if (command.do === "stop_reading") return "reading";
  return INTERRUPTING.includes(command.do) ? "run" : undefined;
}

/** @type {Transport} */
export const transport = {
  open(...listeners) {
    [receive, lost] = listeners;
    signals = new StopSignals(STOP_FLAGS);
    for (const action of ["pointerdown", "keydown"])
      addEventListener(action, forgetCrashes, { capture: true });
    showEmptyBoard();
    greet();
    start();
  },

  send(packet) {
    if (!worker?.isReady) return void waiting.push(packet);
    const command = unpack(packet.buffer).header;
    const flag = flagOf(command);
    worker.post(flag ? { packet, addresses: signals.raise(flag) } : { packet });
    // Other commands that interrupt the run can wait, and are not worth the undo history.
    const halts = !worker.canBeSignalled && ["pause", "stop"].includes(command.do);
    if (halts || (flag && flag !== "run")) worker.insistOnCancel();
  },

  load: async (name) => (await shared)[name],

  loadSolver: () => (loadingSolver ??= loadSolver()),

  keepInBrowser() {
    checkStorage();
    keepOffline(proven);
  },
};
