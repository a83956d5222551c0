// Moves a plot's window on its data.
/** @import { Axis } from "../types.js" */
/** @import { Scale } from "../draw/scale.js" */
/** @import { Plot } from "./plot.js" */
import { scaleOf } from "../draw/scale.js";

/** How many times wider, and narrower, than the panel's own axes the window may be. */
const [WIDEST, NARROWEST] = [50, 1e-5];

/** @param {Axis} axis */
const spanOf = ({ lo, hi, log }) => (log ? Math.log(hi / lo) : hi - lo);

/**
 * Whether this window is still worth drawing, and within what floating point can tell apart.
 * @param {Axis} axis
 * @param {Axis} before
 * @param {Axis} own
 */
function sound(axis, before, own) {
  const [share, was] = [spanOf(axis) / spanOf(own), spanOf(before) / spanOf(own)];
  const size = Math.max(Math.abs(axis.lo), Math.abs(axis.hi));
  const bounded = share <= Math.max(WIDEST, was * 1.001) && share >= Math.min(NARROWEST, was / 1.001);
  return bounded && axis.hi - axis.lo > size * 1e-11;
}

/**
 * Magnifies the plot, and brings what is at one pixel to another. Draw the stage after.
 * @param {Plot} plot
 * @param {number} factor
 * @param {number[]} from
 * @param {number[]} to
 */
export function moveView(plot, factor, from, to) {
  const { frame } = plot;
  if (!frame || !plot.flat) return;
  const { left, right, top, bottom } = frame.box;
  /** @type {(scale: Scale, side: number, ends: number[]) => Axis} */
  const moved = (scale, side, ends) => {
    const [lo, hi] = ends.map((end) => scale.invert(from[side] + (end - to[side]) / factor));
    return { ...scale.axis, lo, hi };
  };
  const [x, y] = [moved(frame.x, 0, [left, right]), moved(frame.y, 1, [bottom, top])];
  if (!sound(x, frame.x.axis, plot.panel.x) || !sound(y, frame.y.axis, plot.panel.y)) return;
  plot.zoom = { x, y };
  // Several moves can come before the next drawing, and each builds on the last.
  plot.frame = { ...frame, x: scaleOf(x, left, right), y: scaleOf(y, bottom, top) };
}

/** @param {Plot} plot */
export function middleOf({ frame }) {
  return frame ? [(frame.box.left + frame.box.right) / 2, (frame.box.top + frame.box.bottom) / 2] : [0, 0];
}
