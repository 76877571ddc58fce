// This tab's world, kept through a reload and the loss of its session.

import { say, t } from "../base/language.js";
import { when } from "../base/signals.js";
import { ask, complain, holdCommands, listen, Refusal, SessionLost } from "./connection.js";
import { DRAWING_KEY, drawingFrom, lookFrom, VERSION } from "./drawings.js";
import { newLabel } from "./labels.js";
import { hasLink } from "./links.js";
import { followScreens, leftAtStarts, markScreen } from "./navigation.js";
import { replaceWorld } from "./opening.js";
import { cellsOf, refreshRecent, remember } from "./recent.js";
import { read, write } from "./storage.js";
import * as store from "./store.js";
import { resumeStrokes, unsavedDabs } from "./strokes.js";
import { withUpload } from "./uploads.js";

/** @import {Text} from "../base/language.js" */
/** @import {Drawing} from "./drawings.js" */

// A larger world is in the database alone.
const MOST_LETTERS_FOR_THE_TAB = 500_000;
const MOST_MILLISECONDS_HELD_BACK = 1000;
const ASIDE_KEY = "vita.aside";

const TOO_LARGE = t(
  "This world is too large to survive a reload. Save it as a file to keep it.",
  "Diese Welt ist zu groß, um ein Neuladen zu überstehen. Speichere sie als Datei, damit sie erhalten bleibt.",
);
const NO_STORAGE = t(
  "The browser does not let VITA keep this world. Save it as a file before you leave.",
  "Der Browser lässt VITA diese Welt nicht aufbewahren. Speichere sie als Datei, bevor du die Seite verlässt.",
);
const GONE = {
  en: "This world could not be kept in the browser. Open it again from its file.",
  de: "Diese Welt ließ sich nicht im Browser aufbewahren. Öffne sie noch einmal aus ihrer Datei.",
};
const CRASHES_AGAIN = {
  en: "This world makes VITA crash again and again, so it has been closed. Nothing that was stored is lost.",
  de: "Diese Welt lässt VITA immer wieder abstürzen und wurde deshalb geschlossen. Was gespeichert war, bleibt erhalten.",
};

/** @type {Drawing | null} */
let drawing = null;
/** The edition that `drawing` shows, and the last one that is safely stored. */
let [edition, storedEdition] = [0, 0];
/** @type {Map<string, string>} A restored world gets a new id, since another tab may still have the old one. */
const formerIds = new Map();
let warnedAbout = "";
let arrived = false;
let releaseCommands = () => {};
let followLink = async () => {};

/** Bring `drawing` up to date with the screen, unless that already shows a later edit. */
function update() {
  const { edition: shown, generation, target, playing } = store.status();
  if (!drawing || store.world().edition !== edition) return;
  Object.assign(drawing, { look: store.look(), speed: store.speed() });
  if (shown === edition) Object.assign(drawing, { generation: target ?? generation, playing });
}

/** @param {Drawing} kept */
function keepForTheTab(kept) {
  const before = kept.label.task && drawingFrom(read("sessionStorage", DRAWING_KEY));
  if (before && !before.label.task) write("sessionStorage", ASIDE_KEY, before);
  const small = (kept.packed?.world.length ?? Infinity) <= MOST_LETTERS_FOR_THE_TAB;
  if (small && write("sessionStorage", DRAWING_KEY, kept)) return true;
  write("sessionStorage", DRAWING_KEY, { ...kept, packed: null });
  return false;
}

/** The user's own world from before a task, which a session that began after a reload does not have. */
export function takeDrawingSetAside() {
  const aside = drawingFrom(read("sessionStorage", ASIDE_KEY));
  write("sessionStorage", ASIDE_KEY, null);
  return aside;
}

/** The tab has no world any more. */
export function forgetDrawing() {
  drawing = null;
  write("sessionStorage", DRAWING_KEY, null);
}

async function keep() {
  update();
  if (!drawing) return;
  const [kept, keptEdition, { id }] = [{ ...drawing, time: Date.now() }, edition, drawing.label];
  const inTab = keepForTheTab(kept);
  if (inTab) storedEdition = keptEdition;
  const inDatabase = kept.packed && (await remember(kept, formerIds.get(id)));
  if (inDatabase) formerIds.delete(id);
  if (inTab || inDatabase) storedEdition = Math.max(storedEdition, keptEdition);
  else if (warnedAbout !== id) {
    warnedAbout = id;
    if (!kept.packed || kept.edited) store.notice.set({ words: kept.packed ? NO_STORAGE : TOO_LARGE });
  }
}

/** @param {any} header */
function takeDrawing({ edition: packedEdition, label, name, edited, empty, picture, packed }) {
  if (packedEdition < edition || !label) return;
  edition = packedEdition;
  const played = { look: store.look(), speed: store.speed(), generation: null, playing: false, time: 0 };
  const cells = packed && { ...packed, edited };
  drawing = {
    version: VERSION,
    label: JSON.parse(label),
    name,
    edited,
    empty,
    picture,
    packed: cells,
    ...played,
  };
  keep();
}

/**
 * Go to where the run was, and draw again what the session had not had.
 * @param {Drawing} stored
 */
async function resumeRun({ generation, playing, dabs }) {
  const known = generation !== null && /^\d+$/.test(generation);
  const fields = { generation: known ? generation : store.world().start, playing, speed: store.speed() };
  const { id } = await ask("seek", fields);
  // The way there may be long, and the user must be able to stop it.
  setTimeout(releaseCommands, MOST_MILLISECONDS_HELD_BACK);
  if (dabs?.length || store.unconfirmed().length) {
    await new Promise((resolve) =>
      listen("frame", ({ seen, target }) => seen >= id && !target && resolve(0)),
    );
  }
  resumeStrokes(dabs);
}

/**
 * @param {Drawing} stored From this tab or from the recent ones.
 * @param {boolean} [keepsScreen] After a reload the board shows at once, and the user may have left it since.
 */
export async function restore(stored, keepsScreen = false) {
  const packed = await cellsOf(stored);
  if (!packed) throw new Refusal(GONE);
  const { world, ...fields } = packed;
  const label = newLabel({ task: null, ...stored.label });
  formerIds.set(JSON.parse(label).id, stored.label.id);
  if (store.SPEEDS.includes(stored.speed)) store.speed.set(stored.speed);
  await replaceWorld(
    "unpack",
    { ...fields, label },
    { file: new Blob([world]), look: lookFrom(stored.look), keepsScreen },
  );
  await resumeRun(stored);
}

/**
 * A new session knows nothing of this tab. What killed the last one must not kill it too, so each crash in a
 * row restores less: the generation on the screen, but paused; then only the start; then nothing.
 * @param {Drawing} stored
 * @param {number} crashes
 */
async function carryOn(stored, crashes) {
  if (!stored.packed) throw new Refusal(GONE);
  if (crashes > 2) throw new Refusal(CRASHES_AGAIN);
  if (crashes) {
    const { edition: shown, generation } = store.status();
    const isShown = crashes === 1 && shown === store.world().edition;
    Object.assign(stored, { playing: false, generation: isShown ? generation : null });
  }
  const { world, ...fields } = stored.packed;
  await withUpload(new Blob([world]), "unpack", { ...fields, label: JSON.stringify(stored.label) });
  await resumeRun(stored);
}

/**
 * @param {Drawing | null} beforeReload
 * @param {boolean} hasSource Whether the host was started with a pattern.
 */
async function arrive(beforeReload, hasSource) {
  if (hasLink()) await followLink();
  else if (beforeReload) await restore(beforeReload, true);
  else if (hasSource && !leftAtStarts) await replaceWorld("source", {});
}

/**
 * Give a new session its world.
 * @param {Drawing | null} beforeReload
 * @param {{source: boolean, crashes?: number, news?: Text}} hello
 */
async function greet(beforeReload, { source, crashes = 0, news }) {
  update();
  [edition, storedEdition] = [0, 0];
  releaseCommands = holdCommands();
  try {
    if (drawing) await carryOn({ ...drawing }, crashes);
    else if (crashes > 1) throw new Refusal(arrived ? null : CRASHES_AGAIN);
    else if (!arrived) await arrive(beforeReload, source);
    if (news) store.notice.set({ words: () => say(news), error: true });
  } catch (error) {
    // The next session tries again.
    if (error instanceof SessionLost) return;
    complain(error);
    drawing = null;
    store.unconfirmed.set([]);
    store.world.set({ ...store.world(), label: "" });
    store.welcoming.set(true);
  }
  resumeStrokes();
  releaseCommands();
  if (!arrived) followScreens();
  arrived = true;
}

/**
 * Call it before connecting. A player does not, and so leaves the visitor's drawings alone.
 * @param {() => Promise<void>} follow Opens the link in the address bar, which may itself restore a drawing.
 */
export function keepWorlds(follow) {
  followLink = follow;
  const beforeReload = leftAtStarts ? null : drawingFrom(read("sessionStorage", DRAWING_KEY));
  listen("hello", (hello) => greet(beforeReload, hello));
  listen("drawing", takeDrawing);
  store.welcoming.set(!beforeReload && !hasLink());
  refreshRecent();

  for (const changed of [store.look, store.speed, () => store.busy() || store.generation()]) {
    let timer = 0;
    when(/** @type {() => unknown} */ (changed), () => {
      clearTimeout(timer);
      timer = setTimeout(keep, 200);
    });
  }

  addEventListener("pagehide", () => {
    if (drawing) drawing.dabs = unsavedDabs();
    keep();
  });
  addEventListener("pageshow", () => drawing && delete drawing.dabs);
  addEventListener("beforeunload", (event) => {
    const unstored = store.world().edited && storedEdition < store.world().edition;
    if (unstored || (!drawing && store.unconfirmed().length)) event.preventDefault();
  });
  addEventListener("hashchange", () => hasLink() && followLink().catch(complain).then(markScreen));
}
