// What the Share dialog's tabs have in common.
import { html } from "../../vendor/lit.js";
import { part } from "../boot.js";

/** Whether this page's address works only on this computer. */
export const onLoopback = () =>
  /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

/** @param {unknown} words */
export const advice = (words) => html`<p class="advice">${words}</p>`;

/**
 * Text to take away, and its button.
 * @param {string} name what it is: "link" gives "Copy link"
 * @param {string} text
 * @param {number} [rows]
 * @param {string} [label] of the text
 */
export function copyable(name, text, rows = 3, label = `The ${name}`) {
  /** @param {Event} event */
  const copy = ({ currentTarget }) => {
    const button = /** @type {HTMLElement} */ (currentTarget);
    const box = /** @type {HTMLElement} */ (button.parentElement);
    const field = /** @type {HTMLTextAreaElement} */ (part("textarea", box));
    field.focus();
    field.select();
    // The one way that also works on a plain http address, where there is no `navigator.clipboard`.
    const copied = document.execCommand("copy");
    if (copied) button.focus();
    const said = part("[aria-live]", box);
    said.textContent = copied ? "Copied" : "Press Ctrl+C";
    setTimeout(() => said.replaceChildren(), 2500);
  };
  return html`<div class="copyable">
    <textarea readonly rows=${rows} spellcheck="false" aria-label=${label} .value=${text}></textarea>
    <button class="primary" @click=${copy}>Copy ${name}</button>
    <span class="hint" aria-live="polite"></span>
  </div>`;
}
