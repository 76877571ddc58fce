// The rule editor: tick boxes, text and presets, all kept in step by the session's reading of the rule.

import { h, svg } from "../base/dom.js";
import { say, sayIfAny, t, tr } from "../base/language.js";
import { computed, signal, when } from "../base/signals.js";
import { reasonOf } from "../model/connection.js";
import { adjust } from "../model/running.js";
import { hides, library, pens, world } from "../model/store.js";
import { familyControls } from "./rule-families.js";
import { choice, field, form, hint, numberInput, problem, textInput } from "./widgets.js";

/** @import {Text} from "../base/language.js" */
/** @import {Neighbourhood, Rule} from "../model/types.js" */

/** The letter after a rule, and the neighbours' places in a 3x3 window. */
const NEIGHBOURHOODS = {
  moore: { letter: "", places: "01235678" },
  "von-neumann": { letter: "V", places: "1357" },
  hexagonal: { letter: "H", places: "013578" },
};

/** What the controls show: the user's last change until the session has answered it. */
const shown = signal(world().rule);
/** What was refused, and in which field it was typed. It stays there to be mended. */
const fault = signal(/** @type {{reason: Text | null, field?: Element} | null} */ (null));
let unanswered = 0;

when(
  () => world().rule,
  (rule) => {
    if (unanswered) return;
    if (rule.text !== shown().text) fault.set(null);
    shown.set(rule);
  },
);

/** @param {Neighbourhood} neighbourhood */
const mostOf = (neighbourhood) => NEIGHBOURHOODS[neighbourhood].places.length;

/**
 * @param {string} command
 * @param {Record<string, unknown>} fields
 * @param {Element} [field]
 */
async function submit(command, fields, field) {
  unanswered++;
  const refusal = await adjust(command, fields).then(
    () => null,
    (error) => ({ reason: reasonOf(error), field }),
  );
  if (--unanswered) return;
  shown.set({ ...world().rule });
  fault.set(refusal);
}

/**
 * @param {string} command
 * @param {Record<string, unknown>} fields
 * @param {Partial<Rule>} [expected]
 */
function change(command, fields, expected) {
  if (expected) shown.set({ ...shown(), ...expected });
  submit(command, fields);
}

/** @type {(fields: Record<string, unknown>, expected: Partial<Rule>) => void} */
const alter = (fields, expected) => change("alter_rule", fields, expected);

/**
 * In the field labelled B/S, bare numbers name birth first. Anywhere else they name survival first.
 * @param {string} typed
 */
const birthFirst = (typed) =>
  typed.replace(/^\s*(\d[\d,aceijkmnopqrtwyz\s-]*)?\/\s*(?![bs])/i, (_, birth = "") => `B${birth}/S`);

/** The rule with survival first, as German school books write it. */
function survivalFirst() {
  const { birth, survival, states, neighbourhood } = shown();
  if (!birth || !survival) return "";
  const parts = [survival.join(""), birth.join(""), ...(states > 2 ? [states] : [])];
  return parts.join("/") + NEIGHBOURHOODS[neighbourhood].letter;
}

/**
 * @param {"birth" | "survival"} half
 * @param {() => string} legend
 */
function tickBoxes(half, legend) {
  const boxes = Array.from({ length: 9 }, (_, count) => {
    const box = h("input", {
      type: "checkbox",
      checked: () => Boolean(shown()[half]?.includes(count)),
      disabled: () => !shown()[half] || count > mostOf(shown().neighbourhood),
      onchange() {
        const others = (shown()[half] ?? []).filter((each) => each !== count);
        const fields = { half: half === "birth" ? 0 : 1, count, on: box.checked };
        alter(fields, { [half]: box.checked ? [...others, count].sort() : others });
      },
    });
    return h("label", {}, box, h("span", {}, String(count)));
  });
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "ticks" }, ...boxes));
}

/** @param {Neighbourhood} neighbourhood */
function diagram(neighbourhood) {
  const hexagonal = neighbourhood === "hexagonal";
  const cells = [..."012345678"].map((place) => {
    const [column, row] = [+place % 3, Math.floor(+place / 3)];
    const role =
      place === "4" ? "centre" : NEIGHBOURHOODS[neighbourhood].places.includes(place) ? "near" : "far";
    const [x, y] = hexagonal ? [11 * column - 5.5 * (row - 1), 1.3 + 9.7 * row] : [11 * column, 11 * row];
    return (
      !(hexagonal && role === "far") &&
      svg("rect", { class: role, x, y, width: 10, height: 10, rx: hexagonal ? 5 : 2 })
    );
  });
  return svg("svg", { class: "diagram", viewBox: "0 0 32 32", "aria-hidden": true }, ...cells);
}

function presets() {
  const text = computed(() => shown().text);
  const chanceName = computed(() => shown().chance && shown().name?.en);
  /** @param {{name: Text, rule: string}} named A rule of chance stays the same under other probabilities. */
  const isShown = ({ name, rule }) => rule === text() || name.en === chanceName();
  /** @param {{name: Text, rule: string}} named */
  const option = (named) =>
    h("option", { value: named.rule, selected: isShown(named) }, () => say(named.name));
  function content() {
    const { rules = [], otherRules = [] } = library() ?? {};
    const own = ![...rules, ...otherRules].some(isShown);
    return [
      own && h("option", { selected: true, disabled: true }, t("Your own rule", "Eigene Regel")),
      ...rules.map(option),
      h("optgroup", { label: t("More automata", "Weitere Automaten") }, ...otherRules.map(option)),
    ];
  }
  const select = h("select", { content, onchange: () => submit("rule", { rule: select.value }) });
  return field(t("Well-known rules", "Bekannte Regeln"), select);
}

/**
 * @param {() => string} label
 * @param {() => string} written
 * @param {(typed: string) => string} meant
 * @param {() => boolean} hidden
 */
function notation(label, written, meant = String, hidden = () => false) {
  /** What was typed stays until the session has taken it. */
  const typed = signal(/** @type {string | null} */ (null));
  const input = textInput({
    class: "code",
    value: () => typed() ?? written(),
    "aria-invalid": () => Boolean(fault()) && typed() !== null,
    async onchange() {
      typed.set(input.value);
      await submit("rule", { rule: meant(input.value) }, input);
      if (fault()?.field !== input) typed.set(null);
    },
  });
  when(fault, (refusal) => refusal?.field !== input && typed.set(null));
  return form(() => {}, { hidden }, field(label, input));
}

const textLabel = () =>
  shown().lifeLike ? tr("B/S notation", "B/S-Schreibweise") : tr("The rule as text", "Die Regel als Text");

function remarks() {
  const { birth, b0, lifeLike, flashes, legend } = shown();
  const { remark, grid } = world();
  if (remark) return say(remark);
  if (flashes && !lifeLike && !(grid.width && grid.height)) {
    return tr(
      "Under this rule the whole plane fills. Shown are the cells that differ from it.",
      "Bei dieser Regel füllt sich die ganze Ebene. Gezeigt werden die Zellen, die davon abweichen.",
    );
  }
  if (!lifeLike) {
    const states = tr(
      `This rule has ${legend.length} states. The pen offers them, and Explain tells how they change.`,
      `Diese Regel hat ${legend.length} Zustände. Du wählst sie am Stift, und „Erklären“ zeigt, wie sie sich ändern.`,
    );
    return pens().length > 1 ? states : "";
  }
  if (!birth) {
    return tr(
      "In this rule it also matters where the live neighbours lie, so it has no tick boxes.",
      "Bei dieser Regel zählt auch, wo die lebenden Nachbarn liegen. Deshalb gibt es keine Häkchen.",
    );
  }
  if (b0 && !(grid.width && grid.height)) {
    return tr(
      "With birth at 0 the whole plane fills. Shown are the cells that differ from it.",
      "Bei Geburt mit 0 lebenden Nachbarn füllt sich die ganze Ebene. Gezeigt werden die Zellen, die davon abweichen.",
    );
  }
  return "";
}

export function rulePanel() {
  const fading = numberInput(0, 254, {
    value: () => shown().states - 2,
    onchange() {
      const states = 2 + Math.max(0, Math.min(254, Math.round(fading.valueAsNumber) || 0));
      alter({ states }, { states });
    },
  });
  /** @type {[Neighbourhood, Node, () => string][]} */
  const neighbourhoods = [
    ["moore", diagram("moore"), t("Moore", "Moore")],
    ["von-neumann", diagram("von-neumann"), t("von Neumann", "von Neumann")],
    ["hexagonal", diagram("hexagonal"), t("Hexagons", "Sechsecke")],
  ];
  /** @param {Node[]} controls */
  const forLifeLike = (...controls) =>
    h("div", { class: "stack", hidden: () => !shown().lifeLike }, ...controls);
  return [
    h("div", { hidden: () => hides("names") }, presets()),
    ...familyControls({ shown, change }),
    forLifeLike(
      tickBoxes(
        "birth",
        t(
          "Birth: a dead cell with so many live neighbours",
          "Geburt: tote Zelle mit so vielen lebenden Nachbarn",
        ),
      ),
      tickBoxes(
        "survival",
        t(
          "Survival: a live cell with so many live neighbours",
          "Überleben: lebende Zelle mit so vielen lebenden Nachbarn",
        ),
      ),
    ),
    h(
      "div",
      {},
      h(
        "div",
        { class: "inline" },
        notation(t("Survival/birth", "Überleben/Geburt"), survivalFirst, String, () => !shown().lifeLike),
        notation(textLabel, () => shown().text, birthFirst),
      ),
      problem(() => sayIfAny(fault()?.reason)),
      hint(remarks),
    ),
    forLifeLike(
      choice(
        t("Neighbourhood", "Nachbarschaft"),
        neighbourhoods,
        () => shown().neighbourhood,
        (neighbourhood) => alter({ neighbourhood }, { neighbourhood }),
        "segments tall",
      ),
      h(
        "div",
        {},
        field(t("Generations that a cell takes to die", "So viele Generationen dauert das Sterben"), fading),
        hint(
          t(
            "This changes the rule: a dying cell does not count as a live neighbour, and nothing is born in its place.",
            "Das ändert die Regel: Eine sterbende Zelle zählt nicht als lebender Nachbar, und an ihrem Platz wird nichts geboren.",
          ),
        ),
      ),
    ),
  ];
}
