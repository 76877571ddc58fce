// Building elements. Strings only ever become text nodes and attribute values, never markup.

import { effect } from "./signals.js";

/** @typedef {Node | string | (() => string) | null | undefined | false} Child */
/** @typedef {string | (() => string)} Words */

/** @type {WeakSet<EventTarget>} Text fields with typing that the user has not yet finished. */
const beingTyped = new WeakSet();
for (const kind of ["input", "change", "focusout"]) {
  /** @param {Event} event */
  const track = ({ target }) =>
    target && (kind === "input" ? beingTyped.add(target) : beingTyped.delete(target));
  addEventListener(kind, track, true);
}

/**
 * A late answer must disturb neither the user's typing nor the text that Tab has selected for it.
 * @param {Element} element
 * @param {unknown} value
 */
function assignValue(element, value) {
  if (!(element instanceof HTMLInputElement && ["text", "number"].includes(element.type))) {
    Object.assign(element, { value });
  } else if (!beingTyped.has(element) && element.value !== String(value)) {
    const selected = element === document.activeElement && element.selectionStart !== element.selectionEnd;
    element.value = String(value);
    if (selected) element.select();
  }
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function assign(element, name, value) {
  if (name === "value") assignValue(element, value);
  else if (name === "checked") Object.assign(element, { checked: value });
  else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
  else if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else {
    const text = value === true ? "" : String(value);
    if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/** @param {Child[]} children */
function nodes(children) {
  return children.flatMap((child) => {
    if (typeof child !== "function") return child ? [child] : [];
    const node = document.createTextNode("");
    effect(() => {
      const text = child();
      if (node.data !== text) node.data = text;
    });
    return [node];
  });
}

/**
 * Attributes and children given as functions stay up to date; so does `content`, which makes all children.
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, any>} attributes
 * @param {Child[]} children
 */
function furnished(element, attributes, children) {
  element.append(...nodes(children));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "content") effect(() => element.replaceChildren(...nodes(value())));
    else if (typeof value === "function") effect(() => assign(element, name, value()));
    else assign(element, name, value);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes]
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) =>
  furnished(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Record<string, any>} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes, ...children) =>
  furnished(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export const contextOf = (canvas, settings) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));

/**
 * Whether a media query holds, passed to `report` now and at every change.
 * @param {string} query
 * @param {(holds: boolean) => void} report
 */
export function watchMedia(query, report) {
  const media = matchMedia(query);
  media.addEventListener("change", () => report(media.matches));
  report(media.matches);
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
