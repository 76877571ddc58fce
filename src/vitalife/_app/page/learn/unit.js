// The teaching unit, to read and to print. Its links and QR codes lead to wherever this VITA lives.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { language, sayIfAny, t, tr } from "../base/language.js";
import { computed, signal, when } from "../base/signals.js";
import { ask, connected, reasonOf } from "../model/connection.js";
import { destination, invitation } from "../model/links.js";
import { learning } from "../model/store.js";
import { qrCode, qrCodeFor } from "../views/qr-code.js";
import { button, choice, hint, problem } from "../views/widgets.js";
import { register } from "./activities.js";
import { asking } from "./asking.js";
import { boardsPicture } from "./parts.js";

/** @import {Text} from "../base/language.js" */
/** @import {QrCode} from "../views/qr-code.js" */
/** @import {Visit} from "./activities.js" */
/** @typedef {{text?: string, code?: string, rows?: string[][], svg?: string, description?: string}} Block */
/** @typedef {{title: string, blocks: Block[], link: string, lines: number}} Section */

const LESSONS = ["1", "2", "3", "4"];

/** The session tells the page its address in the network. */
const target = () => {
  connected();
  invitation();
  return destination();
};
const scannable = () => !["computer", "pasting"].includes(target().audience);

/** @param {string} text With **bold** and `code`. */
const styled = (text) =>
  text.split(/(\*\*.+?\*\*|`.+?`)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part[0] === "`" ? h("code", {}, part.slice(1, -1)) : h("strong", {}, part.slice(2, -2));
  });

/** @param {Block} block */
function shown({ text = "", code, rows, svg, description }) {
  if (code) return h("pre", { tabindex: 0 }, h("code", {}, code));
  if (svg) {
    const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    return h("span", { class: "picture", role: "img", "aria-label": description }, picture);
  }
  if (!rows) return h("p", {}, ...styled(text));
  const row = (/** @type {string[]} */ cells, /** @type {number} */ index) =>
    h("tr", {}, ...cells.map((cell) => h(index ? "td" : "th", {}, ...styled(cell))));
  return h("table", { "data-blank": rows.flat().includes("") }, ...rows.map(row));
}

/** The session makes one code at a time. */
let lastCode = Promise.resolve();
const codesAwaited = signal(0);

/** @param {string} fragment */
function codeFor(fragment) {
  const code = signal(/** @type {QrCode | null} */ (null));
  when(
    () => connected() && scannable() && target().address + fragment,
    (link) => {
      if (!link) return;
      codesAwaited.set(codesAwaited() + 1);
      lastCode = lastCode
        .then(() => qrCodeFor(link))
        .then(code.set, (error) => void reasonOf(error))
        .finally(() => codesAwaited.set(codesAwaited() - 1));
    },
  );
  return h("span", { hidden: () => !scannable() }, qrCode(code));
}

/** @param {Section} section */
const task = ({ title, blocks, link, lines }) =>
  h(
    "section",
    {},
    link &&
      h(
        "a",
        { class: "way-in", href: link, "aria-label": t(`Open ${title}`, `${title} öffnen`) },
        codeFor(link),
        h("span", { class: "opens" }, t("Open", "Öffnen"), icon("next")),
      ),
    h("h3", {}, title),
    ...blocks.map(shown),
    h("div", { class: "lines" }, ...Array.from({ length: lines }, () => h("hr"))),
    link &&
      h(
        "a",
        { class: "address", href: () => target().address + link, tabindex: -1 },
        () => target().address + link,
      ),
  );

/** @param {{title: string, solutions: boolean, introduction: Block[], sections: Section[]}} sheet */
const paper = ({ title, solutions, introduction, sections }) => [
  h(
    "p",
    { class: "head" },
    h("span", {}, t("The Game of Life", "Das Spiel des Lebens")),
    solutions ? t("Plan and solutions", "Verlauf und Lösungen") : h("span", { class: "name" }, "Name:"),
  ),
  h("h2", {}, title),
  ...introduction.map(shown),
  ...sections.map(task),
];

function whereLinksLead() {
  const typed = tr(
    "So the sheet has no QR codes. Pupils open the tasks on this page, under “Learn”.",
    "Das Blatt hat deshalb keine QR-Codes. Die Klasse öffnet die Aufgaben auf dieser Seite unter „Lernen“.",
  );
  return {
    anyone: "",
    visitors: "",
    class: tr(
      "The links and QR codes work in this network, while this server keeps its address and its token. Print the sheet on the day of the lesson.",
      "Die Links und QR-Codes gelten in diesem Netz, solange dieser Server seine Adresse und sein Token behält. Drucke das Blatt am Tag der Stunde.",
    ),
    computer: `${tr("This VITA runs only on this computer.", "Dieses VITA läuft nur auf diesem Rechner.")} ${typed}`,
    pasting: `${tr("This VITA is a file and has no address.", "Dieses VITA ist eine Datei und hat keine Adresse.")} ${typed}`,
  }[target().audience];
}

/**
 * A task's short link gives way to the full one, so that Back does not lead into it again.
 * @param {Visit} visit
 */
function forwardTasks({ fields, active }) {
  const refusal = signal(/** @type {Text | null} */ (null));
  const wanted = () => active() && connected() && learning()?.task;
  when(fields, () => refusal.set(null));
  when(wanted, (key) => {
    if (!key) return;
    ask("unit_task", { key, language: language() }).then(
      ({ fragment }) => wanted() === key && location.replace(location.href.split("#")[0] + fragment),
      (error) => refusal.set(reasonOf(error)),
    );
  });
  return refusal;
}

/** @param {Visit} visit */
function view(visit) {
  const { fields, active, change } = visit;
  const lesson = () => LESSONS.find((each) => each === fields().lesson) ?? "1";
  const solutions = () => fields().solutions === "1";
  const refusal = forwardTasks(visit);
  const leaving = computed(() => Boolean(fields().task) && !refusal());
  const sheet = asking("unit", () =>
    active() && !leaving() ? { lesson: lesson(), solutions: solutions(), language: language() } : null,
  );
  const opening = () => leaving() || !(sheet.answer() || sheet.problem());
  return h(
    "div",
    {},
    h("p", { hidden: () => !opening() }, t("Opening…", "Wird geöffnet …")),
    h(
      "div",
      { class: "with-side unit", hidden: opening },
      h(
        "div",
        { class: "sheet stack" },
        problem(() => sayIfAny(refusal()) || sheet.problem()),
        choice(
          t("Lesson", "Stunde"),
          LESSONS.map((each) => [each, each]),
          lesson,
          (chosen) => change({ lesson: chosen, task: "" }),
        ),
        choice(
          t("Sheet", "Blatt"),
          [
            [false, t("Worksheet", "Arbeitsblatt")],
            [true, t("Solutions", "Lösungen")],
          ],
          solutions,
          (on) => change({ solutions: on ? "1" : "", task: "" }),
        ),
        button(
          {
            class: "primary",
            disabled: () => !sheet.answer() || sheet.waiting() || codesAwaited() > 0,
            onclick: () => print(),
          },
          icon("print"),
          t("Print", "Drucken"),
        ),
        hint(() => sheet.answer()?.about ?? ""),
        hint(whereLinksLead),
      ),
      h("article", {
        class: "paper worksheet",
        hidden: () => !sheet.answer(),
        "data-solutions": () => Boolean(sheet.answer()?.solutions),
        content: () => (sheet.answer() ? paper(sheet.answer()) : []),
      }),
    ),
  );
}

register({
  key: "unit",
  order: 80,
  name: t("Teaching unit", "Unterrichtsreihe"),
  about: t(
    "Four lessons, with worksheets to print and solutions.",
    "Vier Stunden mit Arbeitsblättern zum Drucken und Lösungen.",
  ),
  picture: () => boardsPicture(["..... ..... .OOO. ..O.. ....."], ["..... ..O.. .OOO. .OOO. ....."]),
  view,
});
