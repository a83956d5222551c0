import { part } from "../boot.js";

/**
 * Hangs a `.menu` under its button. Call it before the menu opens.
 * @param {Event} event
 */
export function placeMenu({ target }) {
  const menu = /** @type {HTMLElement} */ (target);
  const { bottom, right } = part(`[popovertarget=${menu.id}]`).getBoundingClientRect();
  menu.style.setProperty("--top", `${bottom + scrollY}px`);
  menu.style.setProperty("--right", `${right}px`);
}
