// Commands to the session and messages from it, over whichever transport leads there.

import { say } from "../base/language.js";
import { signal, when } from "../base/signals.js";
import { Pacing } from "./pacing.js";
import { pack, unpack } from "./packets.js";
import { notice } from "./store.js";

/** @import {Text} from "../base/language.js" */
/** @typedef {(header: any, payload: Uint8Array<ArrayBuffer>) => unknown} Listener */
/** @typedef {Record<string, unknown>} Fields */

/**
 * The way to a session. After `lost`, the transport opens a new session by itself.
 * @typedef {object} Transport
 * @property {(receive: (packet: ArrayBuffer) => void, lost: (why?: Text | null) => void) => void} open
 * @property {(packet: Uint8Array<ArrayBuffer>) => void} send Drops the packet while there is no session.
 * @property {(name: "library" | "previews" | "automata") => Promise<any>} load What all sessions have in common.
 * @property {() => Promise<void>} [loadSolver] For a session that does not have it from the start.
 * @property {() => void} [keepInBrowser] For the whole app, and not a player: make it work offline.
 */

/** The session's "no" to a command. It has no text if the command was cancelled. */
export class Refusal extends Error {
  /** @param {Text | null} text */
  constructor(text) {
    super(text?.en);
    this.text = text;
  }
}

/** The session ended before it answered. Another one follows. */
export class SessionLost extends Refusal {}

export const connected = signal(false);
/** Why the server closed the line, if it said. */
export const closedBecause = signal(/** @type {Text | null} */ (null));

/** @type {Map<string, Listener[]>} */
const listeners = new Map();
/** @type {Map<number, {resolve: (reply: any) => void, reject: (refusal: Refusal) => void}>} */
const waiting = new Map();
const transport = signal(/** @type {Transport | null} */ (null));
let lastId = 0;
/** @type {Uint8Array<ArrayBuffer>[] | null} The user's commands, while a world is on its way to the session. */
let heldBack = null;

/** What it takes to bring a world to the session and show it. */
const NEVER_HELD_BACK = ["upload", "stop_reading", "unpack", "source", "seek", "view", "shown"];

const LINE_LOST = {
  en: "That did not work, because the connection was lost. Try again when it is back.",
  de: "Das hat nicht geklappt, weil die Verbindung unterbrochen wurde. Versuche es noch einmal, sobald sie wieder steht.",
};

/**
 * @param {string} kind
 * @param {Listener} listener
 */
export function listen(kind, listener) {
  listeners.set(kind, [...(listeners.get(kind) ?? []), listener]);
}

/**
 * Send a command and return its number. If it is refused, the user is told.
 * @param {string} command
 * @param {Fields} [fields]
 * @param {Uint8Array} [payload]
 */
export function send(command, fields = {}, payload = new Uint8Array()) {
  lastId += 1;
  const packet = pack({ do: command, id: lastId, ...fields }, payload);
  if (heldBack && !NEVER_HELD_BACK.includes(command)) heldBack.push(packet);
  else if (connected()) transport()?.send(packet);
  return lastId;
}

/** What the user does while a world is being restored is meant for that world. Returns the end of the wait. */
export function holdCommands() {
  const held = /** @type {Uint8Array<ArrayBuffer>[]} */ ([]);
  heldBack = held;
  return () => {
    if (heldBack !== held) return;
    heldBack = null;
    for (const packet of held) transport()?.send(packet);
  };
}

/** The number of the last command sent. */
export const lastCommand = () => lastId;

/**
 * Send a command and wait for the reply: its header's fields, and `payload`.
 * @param {string} command
 * @param {Fields} [fields]
 * @param {Uint8Array} [payload]
 * @returns {Promise<any>}
 */
export function ask(command, fields = {}, payload = undefined) {
  if (!connected()) return Promise.reject(new SessionLost(LINE_LOST));
  return new Promise((resolve, reject) => {
    waiting.set(send(command, { ...fields, reply: true }, payload), { resolve, reject });
  });
}

/**
 * What to tell the user about a failed command, if anything. Faults of the page itself are thrown on.
 * @param {unknown} error
 */
export function reasonOf(error) {
  if (error instanceof Refusal) return error.text;
  throw error;
}

/** @param {unknown} error */
export function complain(error) {
  const text = reasonOf(error);
  if (text) notice.set({ words: () => say(text), error: true });
}

const pacing = new Pacing(({ header, payload }) => {
  const asker = waiting.get(header.id);
  waiting.delete(header.id);
  if (header.is === "reply") asker?.resolve({ ...header, payload });
  else if (header.is === "refusal") (asker?.reject ?? complain)(new Refusal(header.text));
  else for (const listener of listeners.get(header.is) ?? []) listener(header, payload);
});

listen("hello", () => {
  closedBecause.set(null);
  connected.set(true);
});
listen("goodbye", ({ text }) => closedBecause.set(text));

/** @param {Text | null} [why] */
function lost(why = LINE_LOST) {
  pacing.flush();
  heldBack = null;
  connected.set(false);
  for (const { reject } of waiting.values()) reject(new SessionLost(why));
  waiting.clear();
}

export const loadSolver = () => transport()?.loadSolver?.();

/** @param {Transport} chosen */
export function connect(chosen) {
  transport.set(chosen);
  chosen.open((data) => pacing.take(unpack(data)), lost);
}

/**
 * @param {"library" | "previews" | "automata"} name
 * @returns {Promise<any>}
 */
export const load = (name) =>
  new Promise((resolve) => when(transport, (chosen) => chosen && resolve(chosen.load(name))));
