// Learn: an overview, and the activities. They have boards of their own, and leave the user's world alone.
//
//   activities    the list, into which each activity enters itself
//   asking        an answer of the session that follows its question
//   small-board   a board to look at or to draw on
//   board-layouts where its squares, hexagons or triangles lie
//   line-chart    a chart with axes
//   film          a run to play and wind back
//   parts         pickers, numbered steps, captioned boards, verdicts, and a button that deletes
//   progress      what has been solved, kept in the browser
//
// Each other module is an activity, or a part of one.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { t } from "../base/language.js";
import { computed, signal, when } from "../base/signals.js";
import { currentLabel } from "../model/labels.js";
import { backToBoard, goTo, learnLink } from "../model/learning.js";
import { pause } from "../model/running.js";
import { busy, learning } from "../model/store.js";
import { projectorToggle } from "../views/header.js";
import { button, labelledButton, problem } from "../views/widgets.js";
import { activities } from "./activities.js";
import "./experiment.js";
import "./program.js";
import "./challenges.js";
import "./compare.js";
import "./name.js";
import "./pasts.js";
import "./predict.js";
import "./print.js";
import "./tasks.js";
import "./unit.js";
import { deleting } from "./parts.js";
import { forgetProgress, hasProgress } from "./progress.js";

/** @import {Activity} from "./activities.js" */

const LEARN = t("Learn", "Lernen");

/** The one way in, for the header. */
export const learnButton = () =>
  labelledButton("learn", LEARN, () => goTo(learnLink()), {
    class: "tonal learn-entry",
    "aria-current": () => Boolean(learning()),
  });

function resetProgress() {
  forgetProgress();
  for (const { forget } of activities) forget?.();
}

const resetButton = () =>
  deleting(
    t("Reset progress", "Fortschritt löschen"),
    t(
      "This browser will forget all solved exercises, challenges and stages. Your worlds and your program stay.",
      "Dieser Browser vergisst alle gelösten Übungen, Knobelaufgaben und Stufen. Deine Welten und dein Programm bleiben erhalten.",
    ),
    resetProgress,
    {
      yes: t("Reset", "Löschen"),
      hidden: () => !hasProgress() && !activities.some(({ progress }) => progress?.()),
    },
  );

/** @param {Activity} activity */
const card = ({ key, name, about, picture, progress }) =>
  h(
    "a",
    { class: "activity", href: learnLink(key) },
    h("div", { class: "picture", "aria-hidden": true }, picture()),
    h("div", { class: "name" }, h("strong", {}, name), progress && h("small", {}, progress)),
    h("span", {}, about),
  );

function overview() {
  const unknown = t(
    "This VITA does not know the activity in that link. Perhaps it needs a newer one.",
    "Dieses VITA kennt die Aktivität aus dem Link nicht. Vielleicht braucht er ein neueres.",
  );
  return h(
    "section",
    { class: "overview" },
    h("h1", { tabindex: -1 }, LEARN),
    h(
      "p",
      { class: "lead" },
      t(
        "Think first, then try it out. Your own drawing stays as it is.",
        "Erst nachdenken, dann ausprobieren. Deine eigene Zeichnung bleibt, wie sie ist.",
      ),
    ),
    problem(() => (learning()?.learn ? unknown() : "")),
    h("div", { class: "activities" }, ...activities.map(card)),
    h(
      "div",
      { class: "row" },
      button(
        { hidden: () => !currentLabel(), onclick: backToBoard },
        t("Back to your world", "Zurück zu deiner Welt"),
      ),
      projectorToggle(),
      resetButton(),
    ),
  );
}

/** @param {Activity} activity */
function page({ key, name, view }) {
  const active = computed(() => learning()?.learn === key);
  const fields = signal(learning() ?? {});
  when(learning, (place) => place?.learn === key && fields.set(place));
  /** @param {Record<string, string | number>} changes */
  const change = (changes) =>
    active() && goTo(learnLink(key, { ...fields(), ...changes }), { replace: true });
  return h(
    "section",
    { class: "lesson", "data-activity": key },
    h(
      "div",
      { class: "trail" },
      h("a", { href: learnLink() }, icon("previous"), t("Overview", "Übersicht")),
      h("h1", { tabindex: -1 }, name),
    ),
    view({ fields, active, change }),
  );
}

export function learnScreen() {
  const screen = h("div", { class: "learn", hidden: () => !learning() });
  /** @type {Map<Activity | undefined, HTMLElement>} */
  const built = new Map();
  /** @param {string | undefined} key */
  function show(key) {
    if (key === undefined) return screen.replaceChildren();
    const activity = activities.find((each) => each.key === key);
    const shown = built.get(activity) ?? (activity ? page(activity) : overview());
    built.set(activity, shown);
    screen.replaceChildren(shown);
    screen.scrollTop = 0;
    // The link that had the focus is gone.
    queueMicrotask(() => shown.querySelector("h1")?.focus({ preventScroll: true }));
  }
  when(() => learning()?.learn, show);
  // Also a run that a reload brings back must not go on unseen.
  when(
    () => Boolean(learning()) && busy(),
    (running) => running && pause(),
  );
  return screen;
}
