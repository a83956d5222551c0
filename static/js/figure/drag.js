/**
 * Follows one pointer from this press until it lifts. A move of under 3 px is not yet a drag.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} move
 * @param {(outcome: "tap" | "drag" | "cancel") => void} end
 */
export function follow(press, move, end) {
  const listening = new AbortController();
  let moved = false;
  /** @param {PointerEvent} event */
  const listener = (event) => {
    if (event.pointerId !== press.pointerId) return;
    if (event.type === "pointermove") {
      moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= 3;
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
