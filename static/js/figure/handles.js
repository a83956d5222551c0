// Handles and buttons as real buttons over the canvas, so that pointer, touch and keyboard all reach them.
/** @import { Mark } from "../types.js" */
/** @import { Session } from "../run/session.js" */
/** @import { Plot } from "./plot.js" */
import { html, render, repeat } from "../../vendor/lit.js";
import { valueAt } from "../draw/scale.js";
import { clamped } from "../sidebar/schema.js";
import { follow } from "./drag.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {any[]} rule [value, per x, per y], alike in shape
 * @param {number} dx
 * @param {number} dy
 * @returns {any}
 */
const moved = ([value, perX, perY], dx, dy) =>
  Array.isArray(value)
    ? value.map((part, i) => moved([part, perX[i], perY[i]], dx, dy))
    : Number((value + dx * perX + dy * perY).toPrecision(13));

/**
 * Sets the parameters for this handle being moved by so many pixels.
 * @param {Session} session
 * @param {Plot} plot
 * @param {Mark} mark
 * @param {number[]} by
 * @param {boolean} drag
 */
function move(session, plot, mark, by, drag) {
  if (!plot.frame) return;
  const { x, y, box } = plot.frame;
  const toX = valueAt(x, Math.max(box.left, Math.min(box.right, x(mark.x) + by[0])));
  const toY = valueAt(y, Math.max(box.top, Math.min(box.bottom, y(mark.y) + by[1])));
  const params = Object.entries(mark.sets).map(([name, rule]) => {
    const value = moved(rule, by[0] ? toX - mark.x : 0, by[1] ? toY - mark.y : 0);
    return [name, clamped(session.algorithm.params.properties[name], value)];
  });
  plot.hold();
  session.set({ ...mark.also, ...Object.fromEntries(params) }, { drag });
}

/**
 * @param {Session} session
 * @param {Plot} plot
 * @param {Mark[]} marks
 */
export function showHandles(session, plot, marks) {
  if (!plot.frame) return;
  const { x, y, box, theme } = plot.frame;
  const inside = marks.filter(
    (mark) =>
      (mark.type === "handle" || mark.type === "button") &&
      Math.abs(2 * x(mark.x) - box.left - box.right) <= box.right - box.left + 4 &&
      Math.abs(2 * y(mark.y) - box.top - box.bottom) <= box.bottom - box.top + 4,
  );
  /** @param {Mark} mark */
  const view = (mark) => {
    const place = `translate: ${x(mark.x) * theme.scale}px ${y(mark.y) * theme.scale}px`;
    if (mark.type === "button") {
      return html`<button class="target" .style=${place} aria-label=${mark.label} title=${mark.label}
        @click=${() => session.set(mark.params)}></button>`;
    }
    /** @param {PointerEvent} press */
    const grab = (press) => {
      const from = plot.locate(press);
      /** @param {PointerEvent} event */
      const drag = (event) =>
        move(
          session,
          plot,
          mark,
          plot.locate(event).map((at, i) => at - from[i]),
          true,
        );
      follow(press, drag, () => session.release());
    };
    /** @param {KeyboardEvent} event */
    const nudge = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      move(
        session,
        plot,
        mark,
        ARROWS[event.key].map((way) => way * (event.shiftKey ? 30 : 6)),
        false,
      );
    };
    return html`<button class="target grip" .style=${place} aria-label="${mark.label}: move with the arrow keys"
      title="${mark.label}: drag to move" @pointerdown=${grab} @keydown=${nudge}></button>`;
  };
  render(
    repeat(inside, (mark) => mark.key, view),
    plot.layer,
  );
}
