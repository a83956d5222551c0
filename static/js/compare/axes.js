// Gives the same axes, and the same zoom, to the panels of two stages that measure the same things.
/** @import { Axis } from "../types.js" */
/** @import { Plot } from "../figure/plot.js" */
/** @import { Stage } from "../figure/stage.js" */

/** @type {(a: Axis, b: Axis) => Axis} */
const spanning = (a, b) => ({ ...a, lo: Math.min(a.lo, b.lo), hi: Math.max(a.hi, b.hi) });

/**
 * @param {Plot} plot
 * @param {Stage} stage
 */
function matchOf({ panel }, stage) {
  const other = stage.plots.get(panel.id);
  if (!other || !panel.axes || !other.panel.axes) return null;
  /** @param {"x" | "y"} side */
  const alike = (side) =>
    panel[side].label === other.panel[side].label &&
    panel[side].log === other.panel[side].log &&
    String(panel[side].ticks) === String(other.panel[side].ticks);
  return alike("x") && alike("y") ? other : null;
}

/**
 * @param {Stage} stage
 * @param {Plot} plot
 * @param {Plot["common"]} common
 */
function give(stage, plot, common) {
  if (JSON.stringify(common) === JSON.stringify(plot.common)) return;
  plot.common = common;
  stage.draw([plot]);
}

/**
 * Call it whenever either stage's panels may have changed.
 * @param {Stage[]} stages
 * @param {boolean} wanted
 */
export function shareAxes(stages, wanted) {
  for (const [side, stage] of stages.entries()) {
    for (const plot of stage.plots.values()) {
      const other = wanted ? matchOf(plot, stages[1 - side]) : null;
      if (!other) {
        give(stage, plot, null);
        continue;
      }
      if (other.handled && stage.session.waiting) plot.hold();
      const [a, b] = (side ? [other, plot] : [plot, other]).map(({ held, panel }) => held ?? panel);
      const legends = [a.legend, b.legend];
      give(stage, plot, {
        x: spanning(a.x, b.x),
        y: spanning(a.y, b.y),
        aspect: a.aspect ?? b.aspect,
        legends,
      });
    }
  }
}

/**
 * Call it after each drawing of either stage.
 * @param {Stage[]} stages
 * @param {WeakMap<Plot, Plot["zoom"]>} agreed the zoom that each of the first stage's plots last shared
 */
export function shareZoom(stages, agreed) {
  const still = stages.every(({ session }) => !session.waiting);
  for (const plot of stages[0].plots.values()) {
    const other = matchOf(plot, stages[1]);
    if (!other) continue;
    const unevenlyHeld = still && !plot.held !== !other.held;
    if (unevenlyHeld) plot.held = other.held = null;
    if (plot.zoom !== other.zoom) {
      const moved = plot.zoom === (agreed.get(plot) ?? null) ? other : plot;
      plot.zoom = other.zoom = moved.zoom;
      agreed.set(plot, moved.zoom);
    } else if (!unevenlyHeld) continue;
    shareAxes(stages, true);
    for (const stage of stages) stage.draw();
  }
}
