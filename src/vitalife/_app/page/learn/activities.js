// The list of activities. Each module enters itself, and `screen.js` imports them all.

/** @import {Words} from "../base/dom.js" */
/** @import {Place} from "../model/learning.js" */

/**
 * What an activity's view is told.
 * @typedef {object} Visit
 * @property {() => Place} fields Those of its link. They stay as they were while the user is elsewhere.
 * @property {(changes: Record<string, string | number>) => void} change Set some of the fields; "" removes one.
 * @property {() => boolean} active Whether it is on the screen.
 */

/**
 * @typedef {object} Activity
 * @property {string} key Its name in links, which can never change.
 * @property {number} order Its place in the overview.
 * @property {Words} name
 * @property {Words} about One short sentence.
 * @property {() => Element} picture For its card, about twice as wide as high. It must need no session.
 * @property {() => string} [progress] A few words for its card, or none.
 * @property {() => void} [forget] Resets what `progress` tells, if `progress.js` does not keep that.
 * @property {(visit: Visit) => Element} view Built at the first visit, and kept.
 */

/** @type {Activity[]} */
export const activities = [];

/** @param {Activity} activity */
export function register(activity) {
  activities.push(activity);
  activities.sort((first, second) => first.order - second.order);
}
