// The player's keys.
/** @import { Playback } from "../run/playback.js" */

/** @type {Map<string, [string, string][]>} Keys and what they do, by topic. Whatever listens for a key lists it here. */
export const KEYS = new Map([
  [
    "Moving through a run",
    [
      ["→ ←", "Next and previous step"],
      ["PageDown PageUp", "The same, from a clicker"],
      ["Shift+→ Shift+←", "Next and previous iteration"],
      ["E Shift+E", "Next and previous event"],
      ["Home End", "First and last step"],
      ["Space", "Play or pause"],
      ["> <", "Faster and slower"],
    ],
  ],
]);

/** Speech input can set off one-character shortcuts by accident, so they can be turned off. */
export const letterKeys = { on: true };

/**
 * Whether the element with the focus has its own use for this key, or the key is turned off.
 * @param {KeyboardEvent} event
 */
export function taken({ target, key, defaultPrevented, ctrlKey, metaKey }) {
  if (!letterKeys.on && /^\S$/.test(key) && !ctrlKey && !metaKey) return true;
  if (defaultPrevented || !(target instanceof Element)) return defaultPrevented;
  if (
    target.closest(
      "dialog, textarea, [contenteditable], input:not([type=range], [type=checkbox], [type=radio])",
    )
  )
    return true;
  if (key === " ") return target.matches("button, summary, select, input:not([type=range])");
  const moves = /^(Arrow|Home|End)/.test(key);
  return moves && target.matches("select, [type=radio], [type=range]:not(.timeline *)");
}

/** @typedef {Record<string, (event: KeyboardEvent) => void>} Actions By key. */

/**
 * @param {Actions} actions
 * @param {KeyboardEvent} event
 * @param {boolean} [insist] even in a field or a dialog
 */
function act(actions, event, insist = false) {
  if (!actions[event.key] || event.altKey || event.ctrlKey || event.metaKey || (!insist && taken(event)))
    return;
  event.preventDefault();
  actions[event.key](event);
}

/**
 * @param {EventTarget} target
 * @param {Actions} actions
 * @param {{when?: () => boolean, always?: string[]}} [options] `always`: keys that act wherever the focus is
 */
export function listen(target, actions, { when = () => true, always = [] } = {}) {
  target.addEventListener("keydown", (event) => {
    if (event instanceof KeyboardEvent && when()) act(actions, event, always.includes(event.key));
  });
}

/**
 * @param {Playback} playback
 * @param {KeyboardEvent} event
 */
export function playerKey(playback, event) {
  /** @param {1 | -1} way */
  const move = (way) => (event.shiftKey ? playback.iterate(way) : playback.step(way));
  const actions = {
    ArrowRight: () => move(1),
    ArrowLeft: () => move(-1),
    PageDown: () => move(1),
    PageUp: () => move(-1),
    ">": () => playback.hasten(1),
    "<": () => playback.hasten(-1),
    " ": () => playback.toggle(),
    Home: () => playback.seek(0),
    End: () => playback.seek(Number.POSITIVE_INFINITY),
    e: () => playback.jump(1),
    E: () => playback.jump(-1),
  };
  act(actions, event);
}
