// How many pixels the canvas has for each of the page's. A run that a dense screen would slow down gets just one.

const MILLISECONDS_WATCHED = 250;
// Showing what was painted takes the browser about as long again.
const MOST_SHARE_OF_TIME = 0.4;

export class Density {
  #lowered = false;
  #since = 0;
  #painting = 0;

  /** @param {boolean} playing */
  chosen(playing) {
    if (!playing) [this.#lowered, this.#since, this.#painting] = [false, performance.now(), 0];
    return this.#lowered ? Math.min(1, devicePixelRatio) : devicePixelRatio;
  }

  /** @param {number} began When the painting began that has just ended. */
  count(began) {
    const now = performance.now();
    this.#painting += now - began;
    if (now - this.#since < MILLISECONDS_WATCHED) return;
    this.#lowered ||= this.#painting > MOST_SHARE_OF_TIME * (now - this.#since);
    [this.#since, this.#painting] = [now, 0];
  }
}
