// The editor with its buttons. A tablet's keyboard has no Tab and no undo, so those are buttons too.

import { download, h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { t, tr } from "../base/language.js";
import { signal, when } from "../base/signals.js";
import { linksInFiles } from "../model/links.js";
import { notice } from "../model/store.js";
import { button, freshId, iconButton } from "../views/widgets.js";
import { check, halt, running, STAGES, setSource, source, starter, verdict } from "./program-work.js";

/** @import {Editor, Programming} from "../model/programming.js" */

const MOST_BYTES = 2 ** 20;
// A step of the board is over sooner, and the button would flicker.
const MILLISECONDS_BEFORE_STOP_SHOWS = 400;

export const PROGRAM_FILE = t("life.py", "leben.py");

/** @param {string} text */
export const downloadProgram = (text) =>
  download(new Blob([text], { type: "text/x-python" }), PROGRAM_FILE());

/**
 * The first line of a stage's function, or of the comment above it.
 * @param {number} stage
 */
function lineOf(stage) {
  const lines = source().split("\n");
  let line = lines.findIndex((text) => text.startsWith(`def ${STAGES[stage - 1].function}(`));
  while (lines[line - 1]?.startsWith("#")) line -= 1;
  return stage > 2 ? line + 1 : 1;
}

/**
 * @param {File} file
 * @returns {Promise<string | null>} Null if it is no text, or too long.
 */
async function textOf(file) {
  if (file.size > MOST_BYTES) return null;
  const bytes = await file.arrayBuffer();
  const utf8 = new TextDecoder().decode(bytes);
  const isWide = new Uint8Array(bytes)[0] === 0xff;
  const text = utf8.includes("\ufffd")
    ? new TextDecoder(isWide ? "utf-16" : "windows-1252").decode(bytes)
    : utf8;
  return text.includes("\0") ? null : text.replace(/\r\n?/g, "\n");
}

/**
 * @param {Programming} programming
 * @param {() => number} stage
 * @param {() => boolean} active
 */
export function editorSheet(programming, stage, active) {
  const editor = signal(/** @type {Editor | null} */ (null));
  const label = h("h2", { class: "unseen", id: freshId() }, t("Your program", "Dein Programm"));
  const parent = h("div", { class: "editor" });
  const submit = () => void (running() || check(stage()));
  let inEditor = "";

  async function loadEditor() {
    parent.replaceChildren();
    inEditor = source();
    /** @param {string} text */
    function changed(text) {
      inEditor = text;
      setSource(text);
    }
    try {
      editor.set(
        await programming.makeEditor({ parent, source: inEditor, labelledBy: label.id, changed, submit }),
      );
    } catch (error) {
      console.warn(error);
      const again = t("The editor did not load. Try again", "Der Editor wurde nicht geladen. Noch einmal");
      parent.replaceChildren(button({ onclick: loadEditor }, again));
    }
  }
  loadEditor();
  when(
    () => editor() && source(),
    (text) => text !== null && text !== inEditor && editor()?.replace(text),
  );
  when(
    () => editor() && stage(),
    () => editor()?.showLine(lineOf(stage())),
  );
  when(verdict, (shown) => editor()?.markFault(shown?.error?.line ?? null));

  const takesLong = signal(false);
  let timer = 0;
  when(running, (count) => {
    clearTimeout(timer);
    if (!count) takesLong.set(false);
    else timer = setTimeout(() => takesLong.set(true), MILLISECONDS_BEFORE_STOP_SHOWS);
  });

  /** @param {string} text */
  function replaceProgram(text) {
    if (text === source()) return;
    setSource(text);
    const words = t("Your program was replaced.", "Dein Programm wurde ersetzt.");
    notice.set({ words, action: { label: t("Undo", "Rückgängig"), run: () => editor()?.perform("undo") } });
  }
  /** @param {File} file */
  async function open(file) {
    const text = await textOf(file).catch(() => null);
    if (text !== null) return replaceProgram(text);
    const words = t("That is no Python program of up to 1 MB.", "Das ist kein Python-Programm bis 1 MB.");
    notice.set({ words, error: true });
  }
  async function openChosen() {
    if (chooser.files?.[0]) await open(chooser.files[0]);
    chooser.value = "";
  }
  /** @param {DragEvent} event */
  async function openDropped(event) {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!active() || !files.length) return;
    // The editor would insert the file at the pointer. Hand-ins are taken by every page of Learn.
    event.preventDefault();
    if (!(await linksInFiles(files)).some(({ link }) => link?.handin)) open(files[0]);
  }
  addEventListener("drop", openDropped, { capture: true });
  const chooser = h("input", { type: "file", hidden: true, onchange: openChosen });

  /** @type {(...command: [Parameters<Editor["perform"]>[0], Parameters<typeof icon>[0], () => string]) => Element} */
  const editing = (command, picture, name) =>
    // The focus stays in the editor, or a tablet would put its keyboard away.
    iconButton(picture, name, () => editor()?.perform(command), {
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
    });
  return h(
    "div",
    { class: "sheet editing" },
    label,
    h(
      "div",
      { class: "row" },
      button(
        {
          class: "primary",
          onclick: () => (takesLong() ? halt() : submit()),
          "aria-busy": () => running() > 0,
        },
        icon(() => (takesLong() ? "stop" : "check")),
        () => (takesLong() ? tr("Stop", "Anhalten") : tr("Check", "Prüfen")),
      ),
      editing("indentLess", "outdent", t("Indent less", "Ausrücken")),
      editing("indentMore", "indent", t("Indent more", "Einrücken")),
      editing("undo", "undo", t("Undo typing", "Eingabe zurücknehmen")),
      editing("redo", "redo", t("Redo typing", "Eingabe wiederholen")),
      h("span", { class: "gap" }),
      iconButton("open", t("Open a program", "Programm öffnen"), () => chooser.click()),
      iconButton("save", t("Download the program", "Programm herunterladen"), () =>
        downloadProgram(source()),
      ),
      iconButton("rotate", t("Back to the starter", "Zurück zur Vorlage"), () => replaceProgram(starter())),
      chooser,
    ),
    parent,
    h(
      "p",
      { class: "hint keyboard" },
      t(
        "Ctrl+Enter checks. Tab indents; Esc and then Tab leaves the editor.",
        "Strg+Enter prüft. Tab rückt ein; Esc und dann Tab verlässt den Editor.",
      ),
    ),
  );
}
