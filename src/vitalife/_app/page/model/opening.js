// Replacing the world: the six starts, examples, gallery pieces, files and names.

import { language, t } from "../base/language.js";
import { signal, when } from "../base/signals.js";
import { fit, fitStage } from "../board/view.js";
import { ask, complain, load } from "./connection.js";
import "./frames.js";
import { currentLabel, newLabel, START_TITLES } from "./labels.js";
import { play } from "./running.js";
import * as store from "./store.js";
import { withUpload } from "./uploads.js";

/** @import {Entry, Label, Look} from "./types.js" */
/** @typedef {keyof typeof START_TITLES} StartKey */
/** @typedef {{key: StartKey, name: () => string, about: () => string}} Start */

/** @type {Look} */
const PLAIN = { shape: "squares", palette: "blue", lines: false, trails: false };
/** @type {Record<StartKey, Look>} */
export const START_LOOKS = {
  low: PLAIN,
  high: PLAIN,
  graphic: { shape: "graphic", palette: "night", lines: false, trails: true },
  colours: { ...PLAIN, shape: "dots" },
  gliders: { ...PLAIN, trails: true },
  examples: store.CLASSROOM_LOOK,
};
// Pixels per cell of a random start, on a laptop. Other screens get about as many cells.
const CELL_SIZE = 11;
const RULE_FILE = /\.(rule|table|tree|colors)$/i;

export const STARTS = /** @type {Start[]} */ (
  Object.entries(START_TITLES).map(([key, title]) => ({ key, ...title }))
);

/** @type {Promise<import("./types.js").Library>} */
const libraryLoaded = load("library");
libraryLoaded.then(store.library.set);

let worldsAskedFor = 0;

/**
 * A start of "More automata" may be a single cell. It gets the room that it will need, also after a reload.
 * @param {string[] | null} bbox
 */
function fitWorld(bbox) {
  const [kind, key] = currentLabel()?.title ?? [];
  const staged = kind === "piece" && store.library()?.automata.find((each) => each.key === key);
  if (staged) store.gallery.set("automata");
  if (staged && !store.world().edited) fitStage(store.rectFrom(staged.stage));
  else fit({ box: bbox && store.rectFrom(bbox), glide: false });
}

/**
 * Ask for a new world, and show all of it. The reply says whether it `isLatest`, or another is on its way.
 * @param {string} command
 * @param {Record<string, unknown>} fields
 * @param {Omit<Label, "id"> & {file?: Blob, look?: Look, keepsScreen?: boolean}} [options]
 */
export async function replaceWorld(command, fields, { file, look, keepsScreen, ...origin } = {}) {
  const number = ++worldsAskedFor;
  const labelled = { label: newLabel(origin), ...fields };
  const reply = await (file ? withUpload(file, command, labelled) : ask(command, labelled));
  if (reply.unchanged) return reply;
  if (look) store.look.set(look);
  if (!keepsScreen) store.welcoming.set(false);
  store.held.set(null);
  store.pointed.set(null);
  store.following.set(false);
  fitWorld(reply.bbox);
  return { ...reply, isLatest: number === worldsAskedFor };
}

/** @type {Map<string, Look>} The look in which each world was left, for when undo leads back to it. */
const pastLooks = new Map();
let shownId = "";

when(currentLabel, (label) => {
  if (!label || label.id === shownId) return;
  pastLooks.set(shownId, store.look());
  shownId = label.id;
  const [look, { bbox }] = [pastLooks.get(shownId), store.world()];
  if (!look) return;
  store.look.set(look);
  fitWorld(bbox);
});

/** A torus in the board's own proportions. */
function fittingTorus() {
  const board = /** @type {HTMLElement} */ (document.querySelector(".board"));
  const [width, height] = [board.clientWidth - 24, board.clientHeight - 24];
  const size = CELL_SIZE * Math.max(0.62, Math.sqrt((width * height) / 800_000));
  return `torus:${[width, height].map((side) => Math.max(24, 2 * Math.round(side / size / 2))).join("x")}`;
}

/**
 * @param {StartKey} key
 * @returns {Omit<Label, "id"> & {look: Look}}
 */
const asStart = (key) => ({ start: key, title: ["start", key], look: START_LOOKS[key] });

/**
 * @param {StartKey} key
 * @param {number} density
 */
async function randomStart(key, density, colours = 1) {
  store.panel.set(null);
  store.density.set(density);
  store.speed.set(12);
  const field = { grid: fittingTorus(), rule: "B3/S23", colours, density };
  const { isLatest } = await replaceWorld("random", field, asStart(key));
  if (isLatest) play({ linger: true });
}

/**
 * @param {Pick<Entry, "key">} piece
 * @param {Look} [look]
 */
export async function showPiece({ key }, look) {
  const { isLatest } = await replaceWorld(
    "piece",
    { key },
    { start: "gliders", title: ["piece", key], look },
  );
  if (isLatest) play({ linger: true });
}

/** @param {import("./types.js").Automaton} automaton */
export async function showAutomaton({ key, speed, followed }) {
  store.speed.set(speed);
  store.notice.set(null);
  const look = { ...PLAIN, palette: store.look().shape === "graphic" ? "blue" : store.look().palette };
  const { isLatest } = await replaceWorld("piece", { key }, { title: ["piece", key], look });
  if (!isLatest) return;
  store.following.set(followed);
  play({ linger: true });
}

export async function beginAutomata() {
  store.gallery.set("automata");
  store.panel.set("gallery");
  store.explaining.set(false);
  await showAutomaton((await libraryLoaded).automata[0]).catch(complain);
}

/** @param {Entry} entry */
export async function showExample({ key }) {
  const fields = { key, language: language() };
  const { travels } = await replaceWorld("example", fields, { start: "examples", title: ["pattern", key] });
  store.following.set(travels);
}

/** @param {Parameters<typeof replaceWorld>[2]} [options] */
export const emptyBoard = (options) =>
  replaceWorld("new", { grid: "box:40x40", rule: "B3/S23", colours: 1 }, options);

/**
 * Open an apgcode, a soup or a pattern of the catalogue.
 * @param {string} name
 */
export async function openNamed(name) {
  const { key } = await ask("look_up", { name });
  await replaceWorld("named", { name, language: language() }, key ? { title: ["pattern", key] } : {});
  store.following.set(true);
}

/** @param {number} number That of a one-dimensional rule. */
export async function randomRow(number) {
  await replaceWorld("random", { grid: "torus:160xinf", rule: `W${number}`, colours: 1, density: 0.5 });
  fitStage({ x: 0n, y: 0n, width: 1n, height: 100n });
}

/** The ZIP file whose patterns the user wants to choose from. */
export const archive = signal(/** @type {{file: Blob, name: string, members: string[]} | null} */ (null));

/**
 * Open a pattern or a rule.
 * @param {Blob} file
 * @param {string} [name]
 * @param {string} [member] One of the patterns in a ZIP file.
 */
export async function openFile(file, name = "", member) {
  const before = store.notice();
  const { members = [] } = await replaceWorld("open", { name, member }, { file });
  if (members.length < 2) return;
  const told = store.notice() === before ? null : store.notice();
  const run = () => archive.set({ file, name, members: [...members].sort() });
  const action = { label: t("Choose another", "Anderes wählen"), run };
  store.notice.set({ words: told?.words ?? (() => members[0]), action });
}

/**
 * Of files that come together, the first pattern is to be opened, once the session knows all their rules.
 * @param {File[]} files
 */
export async function afterRules(files) {
  const rules = files.filter(({ name }) => RULE_FILE.test(name));
  // Colours alone are no rule to open.
  rules.sort((one, other) => Number(other.name.endsWith(".colors")) - Number(one.name.endsWith(".colors")));
  const chosen = files.find((file) => !rules.includes(file)) ?? rules[rules.length - 1];
  for (const file of rules) {
    if (file !== chosen) await withUpload(file, "open", { name: file.name, more: true });
  }
  return chosen;
}

/** @type {Record<StartKey, () => Promise<unknown>>} */
const BEGINNINGS = {
  low: () => randomStart("low", 0.12),
  high: () => randomStart("high", 0.6),
  graphic: () => randomStart("graphic", 0.4),
  colours: () => randomStart("colours", 0.4, 2),
  async gliders() {
    store.gallery.set("life");
    store.panel.set("gallery");
    store.speed.set(12);
    await showPiece((await libraryLoaded).gallery[0], START_LOOKS.gliders);
  },
  examples() {
    // On a phone the catalogue would leave too little room to draw.
    store.panel.set(innerWidth > store.PHONE_WIDTH ? "examples" : null);
    store.speed.set(5);
    store.tool.set("mark");
    // Before the first world, the page shows this very board. So the user can draw while Python loads.
    if (!currentLabel()) store.welcoming.set(false);
    return emptyBoard(asStart("examples"));
  },
};

/** @param {Start} start */
export function begin({ key }) {
  store.notice.set(null);
  store.explaining.set(false);
  return BEGINNINGS[key]().catch(complain);
}
