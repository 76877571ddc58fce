// Program it yourself: five stages from counting neighbours to the copy rule. A server's page only shows the ways.

import { h, svg } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { t, tr } from "../base/language.js";
import { computed, when } from "../base/signals.js";
import { SITE_ADDRESS } from "../constants.js";
import { goTo, learnLink } from "../model/learning.js";
import { programming } from "../model/programming.js";
import { button, hint } from "../views/widgets.js";
import { register } from "./activities.js";
import { drivenBoard, drivesTheBoard } from "./program-driving.js";
import { downloadProgram, editorSheet, PROGRAM_FILE } from "./program-editing.js";
import { verdictView } from "./program-verdict.js";
import { forgetStages, halt, passed, running, STAGES, starter, verdict } from "./program-work.js";

/** @import {Programming} from "../model/programming.js" */
/** @import {Visit} from "./activities.js" */

/** @param {number} stage */
const goToStage = (stage) => goTo(learnLink("program", { stage }), { replace: true });

/** @param {() => number} stage */
function stageChoice(stage) {
  /** @type {(each: (typeof STAGES)[0], index: number) => Element} */
  function entry({ name }, index) {
    const done = () => passed().includes(index + 1);
    return button(
      { class: "quiet", "aria-current": () => stage() === index + 1, onclick: () => goToStage(index + 1) },
      h("span", {
        class: "number",
        "data-done": done,
        "aria-hidden": true,
        content: () => [done() ? icon("check") : String(index + 1)],
      }),
      h("span", { class: "name" }, name),
      h("span", { class: "unseen" }, () => (done() ? tr(" (passed)", " (geschafft)") : "")),
    );
  }
  return h(
    "div",
    { class: "sheet stages" },
    h("div", { class: "row", role: "group", "aria-label": t("Stages", "Stufen") }, ...STAGES.map(entry)),
    h(
      "p",
      {},
      h("code", {}, () => STAGES[stage() - 1].function),
      () => STAGES[stage() - 1].task(),
    ),
  );
}

/** @param {() => number} stage */
function verdictSheet(stage) {
  const shown = computed(() => (verdict()?.stage === stage() ? verdict() : null));
  function content() {
    const result = shown();
    if (!result) return [];
    const next = button(
      { class: "tonal", onclick: () => goToStage(stage() + 1) },
      t("Next stage", "Nächste Stufe"),
    );
    return [...verdictView(result), result.correct && stage() < STAGES.length && next];
  }
  const sheet = h("div", { class: "sheet stack program-verdict", role: "status", content });
  when(shown, (result) => result && requestAnimationFrame(() => sheet.scrollIntoView({ block: "nearest" })));
  return sheet;
}

/**
 * @param {Programming} tools
 * @param {Visit} visit
 */
function workbench(tools, { fields, active }) {
  const firstOpen = STAGES.findIndex((_, index) => !passed().includes(index + 1)) + 1 || 1;
  const stage = computed(() => (/^[1-5]$/.test(fields().stage ?? "") ? Number(fields().stage) : firstOpen));
  // A second Python takes much memory, and nothing should run out of sight.
  when(
    () => active() || drivesTheBoard(),
    (needed) => needed || halt(),
  );
  return h(
    "div",
    { class: "stack program", "data-running": () => running() > 0 },
    stageChoice(stage),
    h(
      "div",
      { class: "with-side" },
      editorSheet(tools, stage, active),
      h("div", { class: "stack" }, verdictSheet(stage), drivenBoard(stage, active)),
    ),
  );
}

function otherWays() {
  const inTheBrowser = h(
    "div",
    { class: "sheet stack" },
    h("h2", {}, t("In the browser", "Im Browser")),
    h(
      "p",
      {},
      t(
        "VITA’s static site and the single file vita.html have an editor. Your program then runs on your own device.",
        "VITAs statische Website und die Einzeldatei vita.html haben einen Editor. Dein Programm läuft dann auf deinem eigenen Gerät.",
      ),
    ),
    SITE_ADDRESS
      ? h(
          "a",
          { href: SITE_ADDRESS + learnLink("program"), target: "_blank", rel: "noreferrer" },
          t("Open the editor", "Editor öffnen"),
        )
      : hint(
          t(
            "Ask your teacher for the address or the file. VITA’s manual tells how to build them, in docs/site.md.",
            "Frage deine Lehrkraft nach der Adresse oder der Datei. Wie man sie erzeugt, steht in VITAs Handbuch, in docs/site.md.",
          ),
        ),
  );
  const inATerminal = h(
    "div",
    { class: "sheet stack" },
    h("h2", {}, t("In a terminal", "Im Terminal")),
    h(
      "p",
      {},
      t(
        "Fill in the starter with any editor, and let VITA check each stage.",
        "Ergänze die Vorlage in einem beliebigen Editor und lass VITA jede Stufe prüfen.",
      ),
    ),
    h("pre", { tabindex: 0 }, () => `vita check ${PROGRAM_FILE()} --stage 1`),
    button(
      { class: "primary", onclick: () => downloadProgram(starter()) },
      icon("save"),
      t("Download the starter", "Vorlage herunterladen"),
    ),
  );
  return h(
    "div",
    { class: "stack program" },
    h(
      "p",
      {},
      t(
        "Write next_generation(grid) in Python, and VITA shows you the smallest board on which it is wrong. This page comes from a server, which never runs anybody’s code. There are two other ways.",
        "Schreibe next_generation(grid) in Python, und VITA zeigt dir das kleinste Feld, auf dem es falsch liegt. Diese Seite kommt von einem Server, und der führt nie fremden Code aus. Es gibt zwei andere Wege.",
      ),
    ),
    h("div", { class: "ways" }, inTheBrowser, inATerminal),
    h(
      "div",
      { class: "sheet stack" },
      h("h2", {}, t("The five stages", "Die fünf Stufen")),
      h("ol", {}, ...STAGES.map(({ name, task }) => h("li", {}, h("strong", {}, name, ". "), task))),
    ),
  );
}

function picture() {
  /** @type {(y: number, indent: number, keyword: string, rest: string) => Element} */
  const line = (y, indent, keyword, rest) =>
    svg("text", { x: 8 + 16 * indent, y }, svg("tspan", {}, keyword), rest);
  return svg(
    "svg",
    { class: "code-picture", viewBox: "0 0 220 84" },
    line(15, 0, "def", " next_generation(grid):"),
    line(35, 1, "for", " row in …"),
    line(55, 2, "if", " count == 3:"),
    line(75, 1, "return", " new"),
  );
}

register({
  key: "program",
  order: 50,
  name: t("Program", "Programmieren"),
  about: t(
    "Write the rule in Python, and have it checked.",
    "Schreibe die Regel in Python und lass sie prüfen.",
  ),
  picture,
  progress: () => (passed().length ? `${passed().length} ${tr("of", "von")} ${STAGES.length}` : ""),
  forget: forgetStages,
  view: (visit) => (programming ? workbench(programming, visit) : otherWays()),
});
