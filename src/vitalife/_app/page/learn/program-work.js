// A pupil's program: its text, which stages it has passed, and what its last run showed. The browser keeps the
// first two. It is run by `check` and `stepOf` alone, and those only follow a click.

import { sayIfAny, t } from "../base/language.js";
import { signal } from "../base/signals.js";
import { programming } from "../model/programming.js";
import { read, write } from "../model/storage.js";
import { library, notice } from "../model/store.js";

/** @import {Reply, Step, Verdict} from "../model/programming.js" */

const KEY = "vita.program";
const VERSION = 1;

/** The third is `next_generation`. Python's `task_for` says how each is checked. */
export const STAGES = [
  {
    name: t("Count", "Zählen"),
    function: "count_neighbours",
    task: t(
      "Return how many of the eight cells around grid[row][col] are alive. For now, only cells away from the edges are tried.",
      "Gib zurück, wie viele der acht Zellen rund um grid[row][col] leben. Vorerst werden nur Zellen im Inneren geprüft.",
    ),
  },
  {
    name: t("Edges", "Ränder"),
    function: "count_neighbours",
    task: t(
      "Now cells at the edges and in the corners are tried too. Beyond the edge, all is dead.",
      "Jetzt werden auch die Zellen am Rand und in den Ecken geprüft. Hinter dem Rand ist alles tot.",
    ),
  },
  {
    name: t("Rule", "Regel"),
    function: "next_generation",
    task: t(
      "Return the next generation. A dead cell with 3 live neighbours is born, and a live one with 2 or 3 survives.",
      "Gib die nächste Generation zurück. Eine tote Zelle mit 3 lebenden Nachbarn wird geboren, eine lebende überlebt mit 2 oder 3.",
    ),
  },
  {
    name: t("Von Neumann", "Von Neumann"),
    function: "next_von_neumann",
    task: t(
      "The same rule, but only the four cells above, below, left and right are neighbours.",
      "Dieselbe Regel, aber Nachbarn sind nur die vier Zellen oben, unten, links und rechts.",
    ),
  },
  {
    name: t("Copy rule", "Kopierregel"),
    function: "next_copy_rule",
    task: t(
      "A cell lives next if an odd number of its eight neighbours is alive. Then take eight steps with a small drawing.",
      "Eine Zelle lebt als Nächstes, wenn eine ungerade Zahl ihrer acht Nachbarn lebt. Gehe dann mit einer kleinen Zeichnung acht Schritte.",
    ),
  },
];

const ENDINGS = {
  stopped: { en: "You have stopped the program.", de: "Du hast das Programm angehalten." },
  crashed: {
    en: "The program has crashed Python, or Python could not start. Your text is safe.",
    de: "Das Programm hat Python zum Absturz gebracht, oder Python konnte nicht starten. Dein Text bleibt erhalten.",
  },
};
const NOT_KEPT = t(
  "This browser does not keep your program. Download it before you leave.",
  "Dieser Browser speichert dein Programm nicht. Lade es herunter, bevor du gehst.",
);

/** Null while it is the starter, which follows the language. */
const written = signal(/** @type {string | null} */ (null));
export const passed = signal(/** @type {number[]} */ ([]));
export const verdict = signal(/** @type {(Verdict & {stage: number}) | null} */ (null));
/** How many requests are under way. */
export const running = signal(0);
let hasWarned = false;

function load() {
  const kept = read("localStorage", KEY);
  if (kept?.version !== VERSION) return;
  written.set(typeof kept.source === "string" ? kept.source : null);
  passed.set(Array.isArray(kept.passed) ? kept.passed : []);
}
load();
// Another tab's older text would otherwise overwrite this one's.
addEventListener("storage", ({ key }) => key === KEY && load());

function keep() {
  if (write("localStorage", KEY, { version: VERSION, source: written(), passed: passed() }) || hasWarned)
    return;
  hasWarned = true;
  notice.set({ words: NOT_KEPT, stays: true });
}

export function forgetStages() {
  if (!passed().length) return;
  passed.set([]);
  verdict.set(null);
  keep();
}

export const starter = () => sayIfAny(library()?.starter);
export const source = () => written() ?? starter();

/** @param {string} text */
export function setSource(text) {
  if (text === source()) return;
  written.set(text === starter() ? null : text);
  keep();
}

/**
 * @param {number} stage
 * @param {number[][]} [board]
 * @returns {Promise<Verdict | Step>}
 */
async function run(stage, board) {
  running.set(running() + 1);
  /** @type {Reply} */
  const reply = (await programming?.run({ source: source(), stage, board })) ?? { ended: "crashed" };
  running.set(running() - 1);
  return "ended" in reply ? { correct: false, message: ENDINGS[reply.ended] } : reply;
}

export const halt = () => programming?.stop();

/** @param {number} stage */
export async function check(stage) {
  verdict.set(null);
  const reply = /** @type {Verdict} */ (await run(stage));
  if (!Object.values(ENDINGS).includes(reply.message)) {
    passed.set([...passed().filter((each) => each !== stage), ...(reply.correct ? [stage] : [])].sort());
    keep();
  }
  verdict.set({ ...reply, stage });
}

/**
 * The stage whose function makes a generation.
 * @param {number} stage
 */
export const steppingStage = (stage) => Math.max(stage, 3);

/**
 * Null if there is no next generation. Then `verdict` says why.
 * @param {number[][]} board
 * @param {number} stage
 */
export async function stepOf(board, stage) {
  const reply = await run(steppingStage(stage), board);
  if ("next" in reply) return reply;
  if (reply.message !== ENDINGS.stopped) verdict.set({ ...reply, stage });
  return null;
}

/**
 * @param {ArrayLike<number>} cells
 * @param {number} width
 */
export function rowsOf(cells, width) {
  const all = Array.from(cells);
  return Array.from({ length: all.length / width }, (_, y) => all.slice(y * width, (y + 1) * width));
}
