// The built-in description and instructions.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { SHORTCUTS } from "../board/keys.js";
import { thumbnail } from "../board/thumbnail.js";
import { dialog } from "./widgets.js";

/** @type {[string, () => string, () => string][]} The window around a cell, the case and what it means. */
const CASES = [
  [
    "100001010",
    t("Birth", "Geburt"),
    t(
      "A dead cell with exactly 3 live neighbours comes to life.",
      "Eine tote Zelle mit genau 3 lebenden Nachbarn wird lebendig.",
    ),
  ],
  [
    "100021000",
    t("Survival", "Überleben"),
    t(
      "A live cell with 2 or 3 live neighbours lives on.",
      "Eine lebende Zelle mit 2 oder 3 lebenden Nachbarn lebt weiter.",
    ),
  ],
  [
    "001020000",
    t("Loneliness", "Einsamkeit"),
    t("With fewer than 2 live neighbours it dies.", "Mit weniger als 2 lebenden Nachbarn stirbt sie."),
  ],
  [
    "101121010",
    t("Overcrowding", "Überbevölkerung"),
    t("With more than 3 live neighbours it dies too.", "Mit mehr als 3 lebenden Nachbarn stirbt sie auch."),
  ],
];

const STEPS = [
  t(
    "Choose one of the six starts. The VITA sign at the top always leads back to them.",
    "Wähle auf der Startseite eines der sechs Bilder. Das VITA-Zeichen oben führt immer dorthin zurück.",
  ),
  t(
    "Mark and erase cells by clicking, tapping or dragging. Zoom with the wheel or two fingers. Under Patterns you can open famous ones, or stamp them on to your board.",
    "Markiere und radiere Zellen durch Klicken, Tippen oder Ziehen. Zoome mit dem Mausrad oder zwei Fingern. Unter „Muster“ kannst du berühmte Beispiele öffnen oder auf dein Feld stempeln.",
  ),
  t(
    "Press Start. The run stops when its outcome is known, or after 1,000 generations. Drag the timeline to look back, or press the generation’s number to jump. At the start, Back asks what came before.",
    "Drücke auf „Start“. Der Lauf hält an, sobald feststeht, wie er ausgeht, spätestens nach 1.000 Generationen. Ziehe an der Zeitleiste, um zurückzuschauen, oder drücke auf die Zahl der Generation, um zu springen. Am Anfang fragt „Zurück“, was davor kam.",
  ),
  t(
    "Explain shows how many live neighbours each cell has, and what becomes of it. Under World, Rule and Look you can change everything, and your drawing stays.",
    "„Erklären“ zeigt für jede Zelle die Zahl der lebenden Nachbarn und was aus ihr wird. Unter „Welt“, „Regel“ und „Aussehen“ kannst du alles ändern. Deine Zeichnung bleibt erhalten.",
  ),
];

const LEARN = t(
  "Under Learn, beside the VITA sign, you predict generations, solve challenges, compare two worlds, run experiments, program the rule yourself, and hide your name in a scramble. Your drawing stays as it is. Teachers find worksheets and a teaching unit there, and set tasks of their own under Share.",
  "Unter „Lernen“, neben dem VITA-Zeichen, kannst du Generationen vorhersagen, knobeln, zwei Welten vergleichen, experimentieren, die Regel selbst programmieren und deinen Namen in einem Durcheinander verstecken. Deine Zeichnung bleibt, wie sie ist. Lehrkräfte finden dort Arbeitsblätter und eine Unterrichtsreihe. Eigene Aufgaben stellen sie unter „Teilen“.",
);

const AUTOMATA = t(
  "Life is one cellular automaton among many. “More automata”, below the six starts, has a forest fire, an epidemic, ants, sand and rules of a single row. Where cells have several states, the coloured dot beside the tools chooses what you draw. Under Rule you can change probabilities and cases, or let some worlds run backwards. Golly’s rule files open like patterns.",
  "Das Spiel des Lebens ist einer von vielen zellulären Automaten. Unter „Weitere Automaten“ auf der Startseite findest du einen Waldbrand, eine Epidemie, Ameisen, Sand und Regeln für eine einzelne Zeile. Haben die Zellen mehrere Zustände, wählst du mit dem farbigen Punkt bei den Werkzeugen, was du zeichnest. Unter „Regel“ änderst du Wahrscheinlichkeiten und Fälle oder lässt manche Welten rückwärts laufen. Regeldateien von Golly öffnest du wie Muster.",
);

const HISTORY = [
  t(
    "In the 1940s John von Neumann asked whether a machine could build a copy of itself. Stanisław Ulam suggested that he think of it as a grid of simple cells, and the cellular automaton was born. Von Neumann's cells had 29 states and four neighbours each. The neighbourhood of eight is named after Edward F. Moore.",
    "In den 1940er-Jahren fragte John von Neumann, ob eine Maschine eine Kopie ihrer selbst bauen kann. Stanisław Ulam riet ihm, sie sich als Gitter aus einfachen Zellen zu denken: Der zelluläre Automat war erfunden. Von Neumanns Zellen hatten 29 Zustände und je vier Nachbarn. Die Nachbarschaft aus acht Zellen ist nach Edward F. Moore benannt.",
  ),
  t(
    "John Conway looked for the simplest rule whose outcome cannot be foreseen, trying them out with stones on a Go board. Martin Gardner made it famous in 1970. Since then people have built guns, spaceships and whole computers in it.",
    "John Conway suchte die einfachste Regel, deren Ausgang sich nicht vorhersehen lässt, und probierte dafür mit Steinen auf einem Go-Brett. Martin Gardner machte sie 1970 berühmt. Seitdem hat man darin Kanonen, Raumschiffe und ganze Computer gebaut.",
  ),
];

export const showHelp = dialog(
  t("The Game of Life", "Das Spiel des Lebens"),
  () => [
    h(
      "p",
      {},
      t(
        "Each cell of the board is alive or dead, and has eight neighbours. From one generation to the next all cells change at once. You only choose the start.",
        "Jede Zelle des Feldes ist lebendig oder tot und hat acht Nachbarn. Von einer Generation zur nächsten ändern sich alle Zellen zugleich. Du bestimmst nur den Anfang.",
      ),
    ),
    h(
      "ul",
      { class: "cases" },
      ...CASES.map(([cells, name, meaning]) =>
        h(
          "li",
          {},
          thumbnail({ width: 3, height: 3, cells }, true),
          h("strong", {}, name),
          h("span", {}, meaning),
        ),
      ),
    ),
    h("h3", {}, t("How to use it", "So geht’s")),
    h("ol", {}, ...STEPS.map((words) => h("li", {}, words))),
    h("h3", {}, t("Learn", "Lernen")),
    h("p", {}, LEARN),
    h("h3", {}, t("More automata", "Weitere Automaten")),
    h("p", {}, AUTOMATA),
    h("h3", {}, t("A little history", "Ein wenig Geschichte")),
    ...HISTORY.map((words) => h("p", {}, words)),
    h("h3", {}, t("Keys", "Tasten")),
    h(
      "dl",
      { class: "keys", tabindex: 0 },
      ...SHORTCUTS.flatMap(([keys, meaning]) => [h("dt", {}, h("kbd", {}, keys)), h("dd", {}, meaning)]),
    ),
  ],
  { class: "wide" },
);
