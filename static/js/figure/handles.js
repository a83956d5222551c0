// Handles and buttons as real buttons over the canvas, so that pointer, touch and keyboard all reach them.
/** @import { Mark } from "../types.js" */
/** @import { Plot } from "./plot.js" */
/** @import { Stage } from "./stage.js" */
import { html, render, repeat } from "../../vendor/lit.js";
import { clamped } from "../sidebar/schema.js";
import { ARROWS, follow } from "./drag.js";
import { pixelAt, positionAt } from "./pointer.js";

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
 * @param {Stage} stage
 * @param {Plot} plot
 * @param {Mark} mark
 * @param {number[]} by
 * @param {boolean} drag
 */
function move(stage, plot, mark, by, drag) {
  const { session } = stage;
  if (!plot.frame) return;
  const { frame } = plot;
  const [x, y] = pixelAt(frame, mark).map((at, i) => at + by[i]);
  const to = frame.space ? frame.space.pick(x, y) : positionAt(frame, [x, y]);
  if (!to) return;
  // On a map, a move along one axis leaves the other's value exactly as it was.
  const [dx, dy] = [mark.x, mark.y].map((from, i) => (by[i] || frame.space ? to[i] - from : 0));
  const params = Object.entries(mark.sets).map(([name, rule]) => {
    const value = moved(rule, dx, dy);
    return [name, clamped(session.algorithm.params.properties[name], value)];
  });
  if (drag && !frame.space) {
    // The grip itself keeps up with the pointer, however long the server takes.
    stage.overlays.set("grip", {
      [plot.panel.id]: [{ ...mark, x: mark.x + dx, y: mark.y + dy, size: mark.size || 4 }],
    });
    stage.draw([plot]);
  }
  plot.hold();
  session.set({ ...mark.also, ...Object.fromEntries(params) }, { drag });
}

/**
 * @param {Stage} stage
 * @param {Plot} plot
 * @param {Mark[]} marks
 */
export function showHandles(stage, plot, marks) {
  const { session } = stage;
  if (!plot.frame) return;
  const { frame } = plot;
  const { box, theme } = frame;
  const inside = marks.filter((mark) => {
    if (mark.type !== "handle" && mark.type !== "button") return false;
    const [x, y] = pixelAt(frame, mark);
    return x >= box.left - 2 && x <= box.right + 2 && y >= box.top - 2 && y <= box.bottom + 2;
  });
  /** @param {Mark} mark */
  const view = (mark) => {
    const [x, y] = pixelAt(frame, mark);
    const place = `translate: ${x * theme.scale}px ${y * theme.scale}px`;
    if (mark.type === "button") {
      return html`<button class="target" .style=${place} aria-label=${mark.label} title=${mark.label}
        @click=${() => session.set(mark.params)}></button>`;
    }
    /** @param {PointerEvent} press */
    const grab = (press) => {
      if (press.button !== 0 || !press.isPrimary) return;
      // A dragged handle must not take the focus, or the arrow keys would move it instead of stepping.
      press.preventDefault();
      const from = plot.locate(press);
      /** @param {PointerEvent} event */
      const drag = (event) =>
        move(
          stage,
          plot,
          mark,
          plot.locate(event).map((at, i) => at - from[i]),
          true,
        );
      follow(press, drag, () => {
        if (stage.overlays.delete("grip")) stage.draw([plot]);
        session.release();
      });
    };
    /** @param {KeyboardEvent} event */
    const nudge = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      move(
        stage,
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
