/** @import { Figure } from "./figure.js" */
import { taken } from "./keys.js";

/**
 * Gives a figure more keys, heard wherever the player's are.
 * @param {Figure} figure
 * @param {Record<string, () => unknown>} actions by key, such as "0", "Ctrl+z" or "Ctrl+Shift+z", where Ctrl
 *   stands for ⌘ too. One that returns false leaves the key to others.
 */
export function shortcuts({ element, stage }, actions) {
  (stage.options.keys ?? element).addEventListener("keydown", (heard) => {
    const event = /** @type {KeyboardEvent} */ (heard);
    // Many keyboards need AltGr or Option for a bracket, so Alt matters only with a letter or a digit.
    if (taken(event) || (event.altKey && /^\w/.test(event.key))) return;
    const command = (event.ctrlKey || event.metaKey) && !event.altKey;
    const name = command ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${event.key.toLowerCase()}` : event.key;
    if (name in actions && actions[name]() !== false) event.preventDefault();
  });
}
