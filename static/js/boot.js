// What the server wrote into the page.

/** @type {any} */
export const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "{}");

/**
 * An address on our server, wherever it is mounted.
 * @param {string} path
 */
export const address = (path) =>
  new URL((document.documentElement.dataset.root ?? "./") + path, location.href);

/**
 * An element that the template is known to have.
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export const part = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));
