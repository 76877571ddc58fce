// Playing, pausing and moving through time.

import { when } from "../base/signals.js";
import { send } from "./connection.js";
import { busy, SPEEDS, selection, speed, status } from "./store.js";

export function play() {
  selection.set(null);
  send("play", { speed: speed() });
  status.set({ ...status(), playing: true });
}

export function pause() {
  send("pause");
  status.set({ ...status(), playing: false, target: null });
}

export const playOrPause = () => (busy() ? pause() : play());

export const stop = () => send("stop");

/** @param {1 | -1} by */
export const step = (by) => send("step", { by });

/** @param {bigint} generation */
export const seek = (generation) => send("seek", { generation: String(generation) });

/** @param {1 | -1} by */
export const changeSpeed = (by) => speed.set(SPEEDS[SPEEDS.indexOf(speed()) + by] ?? speed());

when(speed, (chosen) => send("pace", { speed: chosen }));
