import { html } from "../../vendor/lit.js";
import { icon } from "./icons.js";

/**
 * A small button for a plot's corner. With nothing to do it keeps its place, and the focus.
 * @param {string} name
 * @param {string} key that does the same
 * @param {string} path of its icon
 * @param {() => void} act
 * @param {boolean} [enabled]
 */
export const toolButton = (name, key, path, act, enabled = true) =>
  html`<button class="icon-button" aria-label=${name} title="${name} (${key})" aria-disabled=${!enabled} @click=${act}>${icon(path)}</button>`;
