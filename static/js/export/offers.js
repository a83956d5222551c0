// What the Export menu lists. Any feature may add to it.

/**
 * @typedef {object} Offer
 * @property {number} order lower comes first
 * @property {string} label
 * @property {string} hint the format, and what it is good for
 * @property {() => unknown} action the message of a `Problem` that it throws is shown in the menu
 * @property {() => boolean} [when] whether it is listed just now
 */

/** @type {Offer[]} */
export const offers = [];

/** @param {Offer} entry */
export function offer(entry) {
  offers.push(entry);
  offers.sort((a, b) => a.order - b.order);
}
