// How the page reaches a worker that is in a long slice, and so takes no messages.
//
// Shared memory needs headers that a plain host does not send. But a blob's address stops working the moment
// that the page revokes it, and a worker can try an address without returning to its event loop. So each of
// the session's stop flags has an address, and the packet that will set the flag brings the next one.
//
// A worker cannot always read the page's addresses: in Chromium, not if the page is a file on a disk. So the
// page also gives it one that is never revoked, as a probe.

/** @typedef {Record<string, string>} Addresses By the name of the stop flag. */

export const newAddress = () => URL.createObjectURL(new Blob(["."]));

/** The page's side. */
export class StopSignals {
  /** @param {string[]} names */
  constructor(names) {
    /** @type {Addresses} */
    this.addresses = Object.fromEntries(names.map((name) => [name, newAddress()]));
  }

  /**
   * Returns the addresses for the worker to use from this packet on.
   * @param {string} name
   */
  raise(name) {
    if (Object.hasOwn(this.addresses, name)) {
      URL.revokeObjectURL(this.addresses[name]);
      this.addresses[name] = newAddress();
    }
    return this.addresses;
  }
}

/**
 * The worker's side. Also true where the browser or the host's policy forbids the question.
 * @param {string} address
 */
export function isRevoked(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}
