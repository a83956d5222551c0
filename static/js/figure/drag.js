/** @type {Record<string, [number, number]>} The way that each arrow key drags, in pixels. */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Follows one pointer from this press until it lifts. A tremble, which is larger for a finger, is not yet a drag.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} move
 * @param {(outcome: "tap" | "drag" | "cancel") => void} end
 */
export function follow(press, move, end) {
  const listening = new AbortController();
  const tremble = press.pointerType === "mouse" ? 3 : 7;
  let moved = false;
  /** @param {PointerEvent} event */
  const listener = (event) => {
    if (event.pointerId !== press.pointerId) return;
    if (event.type === "pointermove") {
      moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= tremble;
      if (moved) move(event);
      return;
    }
    listening.abort();
    end(event.type === "pointercancel" ? "cancel" : moved ? "drag" : "tap");
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    addEventListener(type, listener, { signal: listening.signal });
  }
}
