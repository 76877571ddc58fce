// Above the board: what this world is, what its colours mean, and what the pointer is on.

import { h } from "../base/dom.js";
import { number, say, t, tr } from "../base/language.js";
import { computed } from "../base/signals.js";
import { palette } from "../board/board.js";
import { explanation, SMALLEST_NUMBERED } from "../board/fates.js";
import { asksTheSession, reason } from "../board/reason.js";
import { camera, moves } from "../board/view.js";
import { KIND_NAMES, PLANE_LIVES, PLANE_LIVES_NEXT } from "../constants.js";
import { pointedSort } from "../model/census.js";
import { indexOf } from "../model/frames.js";
import * as store from "../model/store.js";
import { stateLegend } from "./state-legend.js";
import { swatch } from "./swatch.js";
import { button } from "./widgets.js";

/** @import {Words} from "../base/dom.js" */

/** @type {Record<string, () => string>} */
export const GRID_NAMES = {
  torus: t("Torus", "Torus"),
  box: t("Walls", "Wände"),
  infinite: t("Infinite", "Unendlich"),
  tube: t("Tube", "Schlauch"),
  strip: t("Strip", "Streifen"),
  klein: t("Klein bottle", "Kleinsche Flasche"),
  cross: t("Cross-surface", "Kreuzhaube"),
  sphere: t("Sphere", "Kugel"),
};

/** @param {Words} words */
const read = (words) => (typeof words === "function" ? words() : words);

/** @param {string} title The world's, which need not be said twice. */
function ruleInWords(title) {
  const { name, text } = store.world().rule;
  if (!name || store.hides("names")) return text;
  return say(name) === title ? tr("Rule", "Regel") : say(name);
}

function gridInWords() {
  const { text, width, height } = store.world().grid;
  const size = [width, height].map((side) => (side ? number(side) : "∞")).join(" × ");
  return `${GRID_NAMES[text.split(":")[0]]()}${width || height ? ` ${size}` : ""}`;
}

const lifeLike = computed(() => store.world().rule.lifeLike);
const tooSmallToExplain = computed(() => moves() >= 0 && camera.scale < SMALLEST_NUMBERED);

/** A finger cannot point without using its tool, and only Pan leaves the cells alone. */
function howToAsk() {
  if (!matchMedia("(hover: none)").matches)
    return tr("Point at a cell to see its fate.", "Zeige mit der Maus auf eine Zelle, um mehr zu erfahren.");
  return store.tool() === "pan"
    ? tr("Tap a cell to see its fate.", "Tippe eine Zelle an, um mehr zu erfahren.")
    : tr(
        "Choose Pan and tap a cell to see its fate.",
        "Wähle „Ansicht“ und tippe eine Zelle an, um mehr zu erfahren.",
      );
}

/** What is under the pointer, if there is anything to say. */
function pointedAt() {
  const [cell, sort] = [store.pointed(), pointedSort()];
  if (!store.explaining()) return sort ? `${say(sort.name)} · ${say(sort.about)}` : "";
  const frame = cell && store.frame();
  const at = cell && frame ? indexOf(frame, cell) : -1;
  const told = reason();
  if (told) return say(told.sentence);
  if (frame?.fates && at >= 0 && !asksTheSession())
    return explanation(store.world().rule, frame.cells[at], frame.fates[at]);
  if (tooSmallToExplain())
    return tr("Zoom in to see the explanation.", "Vergrößere die Ansicht, um die Erklärung zu sehen.");
  const counted = lifeLike()
    ? tr("The numbers count live neighbours.", "Die Zahlen zählen die lebenden Nachbarn.")
    : tr("A dot shows a cell’s next colour.", "Ein Punkt zeigt die nächste Farbe einer Zelle.");
  return `${counted} ${howToAsk()}`;
}

/** The cursor's cell for those who cannot see it. */
function spoken() {
  const cell = store.pointed();
  const frame = cell && !store.busy() && store.frame();
  if (!cell || !frame || !document.querySelector(".board canvas:focus-visible")) return "";
  const own = frame.cells[indexOf(frame, cell)];
  const name = own && asksTheSession() && store.world().rule.legend[own]?.name;
  const state = name ? say(name) : own ? tr("alive", "lebendig") : tr("dead", "tot");
  return `${cell.x}, ${cell.y}: ${state}. ${pointedAt()}`;
}

/** @param {HTMLElement[]} controls */
export function heading(...controls) {
  function name() {
    const given = store.caption();
    return given ? read(given.name) : store.world().about.name || tr("Your world", "Deine Welt");
  }
  function about() {
    const { author, comments } = store.world().about;
    return read(store.caption()?.about ?? [author, comments[0]].filter(Boolean).join(" · "));
  }
  const telling = computed(pointedAt);
  // The selection's buttons take the place of the line.
  const holding = computed(() => Boolean(store.held() || store.selection()));
  const selecting = computed(() => holding() || store.tool() === "select");
  return h(
    "div",
    { class: "caption", "data-explaining": store.explaining, "data-selecting": selecting },
    h(
      "div",
      { class: "name" },
      h("h2", {}, name),
      button({ class: "fact", onclick: () => store.panel.set("rule") }, () => ruleInWords(name())),
      button({ class: "fact", onclick: () => store.panel.set("world") }, gridInWords),
    ),
    ...controls,
    h(
      "div",
      { class: "line" },
      h("p", { class: () => (telling() || selecting() ? "about covered" : "about") }, about),
      h("p", { class: () => (holding() ? "telling covered" : "telling") }, telling),
    ),
    legend(),
    h("p", { class: "unseen", role: "status" }, spoken),
  );
}

/** Under B0, whether the endless plane around the pattern is alive now or next. */
const plane = computed(() => (store.frame()?.fates?.[0] ?? 0) & (PLANE_LIVES | PLANE_LIVES_NEXT));

function legend() {
  function content() {
    const { inks, kinds } = palette();
    if (!lifeLike()) return stateLegend();
    if (store.explaining() && plane() & PLANE_LIVES)
      return [h("li", {}, swatch(inks[1], "block"), t("dead; all others live", "tot, alle anderen leben"))];
    if (store.explaining() && plane())
      return [
        h("li", {}, swatch(inks[1], "block"), t("alive; all others are dead", "lebt, alle anderen sind tot")),
      ];
    if (store.explaining()) {
      const alive = inks[store.world().rule.legend[1]?.ink ?? 1] ?? inks[1];
      return [
        h("li", {}, swatch(inks[2], "ring"), t("is born", "wird geboren")),
        h("li", {}, swatch(alive, "block"), t("survives", "überlebt")),
        h("li", {}, swatch(alive, "block ring"), t("dies", "stirbt")),
      ];
    }
    return store.byKind()
      ? KIND_NAMES.map((name, kind) => h("li", {}, swatch(kinds[kind]), () => say(name)))
      : [];
  }
  return h("ul", { class: "legend", "aria-label": t("Legend", "Legende"), content });
}
