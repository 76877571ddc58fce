// Frames of a run arrive unevenly: none between two paintings, and then two. The second waits for the next
// painting, so that neither is lost.

/** @typedef {{header: any, payload: Uint8Array<ArrayBuffer>}} Message */

export class Pacing {
  /** @type {Message | null} */
  #waiting = null;
  #hasUnpainted = false;
  #deliver;

  /** @param {(message: Message) => void} deliver */
  constructor(deliver) {
    this.#deliver = deliver;
  }

  /** @param {Message} message Only the graph may overtake a frame. */
  take(message) {
    const { is, playing } = message.header;
    if (is !== "graph") this.flush();
    if (is !== "frame" || !playing) this.#deliver(message);
    else if (this.#hasUnpainted) this.#waiting = message;
    else this.#show(message);
  }

  flush() {
    const message = this.#waiting;
    this.#waiting = null;
    if (message) this.#deliver(message);
  }

  /** @param {Message} frame */
  #show(frame) {
    this.#deliver(frame);
    this.#hasUnpainted = true;
    // The board has just asked for its painting, so that comes first.
    requestAnimationFrame(() => {
      const next = this.#waiting;
      [this.#waiting, this.#hasUnpainted] = [null, false];
      if (next) this.#show(next);
    });
  }
}
