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
      ["] [", "Faster and slower"],
    ],
  ],
]);

/**
 * Whether the element with the focus has its own use for this key.
 * @param {KeyboardEvent} event
 */
export function taken({ target, key, defaultPrevented }) {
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

/**
 * @param {Playback} playback
 * @param {KeyboardEvent} event
 */
export function playerKey(playback, event) {
  if (event.altKey || event.ctrlKey || event.metaKey || taken(event)) return;
  /** @param {1 | -1} way */
  const move = (way) => (event.shiftKey ? playback.iterate(way) : playback.step(way));
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowRight: () => move(1),
    ArrowLeft: () => move(-1),
    PageDown: () => move(1),
    PageUp: () => move(-1),
    "]": () => playback.hasten(1),
    "[": () => playback.hasten(-1),
    " ": () => playback.toggle(),
    Home: () => playback.seek(0),
    End: () => playback.seek(Number.POSITIVE_INFINITY),
    e: () => playback.jump(1),
    E: () => playback.jump(-1),
  };
  if (!actions[event.key]) return;
  event.preventDefault();
  actions[event.key]();
}
