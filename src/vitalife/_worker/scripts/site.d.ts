// The types of `site.js`, which the build writes.

export type PartName = "script" | "python" | "memory" | "files";

/** A compressed file. Inside `vita.html` it has no address. */
export type Listed = { size: number; address: string | null; integrity?: string };

/** The worker's. */
export const PARTS: Record<PartName, Listed>;
export const EDITOR: Listed;
export const SOLVER: Listed;
/** Style elements that bear it are allowed. */
export const STYLE_NONCE: string;
/** The HTML of the frame that confines a pupil's program. */
export const SANDBOX_PAGE: string;
/** Changes with every byte of the site. */
export const VERSION: string;
/** The commands that end a slice of the run. */
export const INTERRUPTING: string[];
/** The names of a session's stop flags. */
export const STOP_FLAGS: string[];
/** Describes the board of a new session. */
export const EMPTY_WORLD: any;
/** `library`, `previews` and `automata` as JSON, gzipped and in base64. */
export const PACKED_SHARED: string;
