// The types of `constants.js`, which `page_constants.py` writes.

import type { Text } from "./base/language.js";

export type Colour = [number, number, number];

export interface Palette {
  board: Colour;
  text: Colour;
  trail: Colour;
  line: Colour;
  edge: Colour;
  kinds: Colour[];
  /** The board, the two colours, the kinds, the stages of dying, and then a rule's own colours. */
  inks: Colour[];
  dark: boolean;
}

/** Where share links lead, if the server or the build was told; else empty. */
export const SITE_ADDRESS: string;
export const PALETTES: Record<string, Palette>;
export const PALETTE_NAMES: Record<string, Text>;
/** What a cell is doing, in the order of a frame's and a palette's `kinds`. */
export const KIND_NAMES: Text[];
/** Where the kinds begin among a palette's inks, and among the digits of a picture. */
export const FIRST_KIND: number;
/** For the layers that may come with two values in a byte, what each of the 16 stands for. */
export const HALF_BYTES: Record<string, number[]>;
/** The bits of a frame's `fates` above the count of live neighbours; `layers.py` explains them. */
export const ALIVE_NEXT: number;
export const PLANE_LIVES: number;
export const PLANE_LIVES_NEXT: number;
export const OTHER_STATE: number;
