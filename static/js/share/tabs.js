// The Share dialog's tabs. A feature adds one with `addTab`, which does not load the dialog.
/** @import { Studio } from "../pages/studio.js" */

/**
 * @typedef {object} Sharing The moment that is being shared.
 * @property {Studio} studio
 * @property {(page?: string, options?: Record<string, string>) => Promise<string>} link to it
 * @property {() => void} refresh draws the tab again
 */

/**
 * @typedef {object} Tab
 * @property {number} order lower comes first: Link is 10 and Embed is 20
 * @property {string} title
 * @property {(sharing: Sharing) => Promise<() => unknown>} open gives its lit-html view. A `Problem` that it throws is shown instead.
 */

/** @type {Tab[]} */
export const tabs = [];

/** @param {Tab} tab */
export function addTab(tab) {
  tabs.push(tab);
  tabs.sort((a, b) => a.order - b.order);
}
