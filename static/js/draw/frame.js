// Lays a panel out: where its plot is, and how data maps onto it.
/** @import { Axis, Mark, Panel } from "../types.js" */
/** @import { Box } from "./geometry.js" */
/** @import { Scale } from "./scale.js" */
/** @import { Theme } from "./theme.js" */
import { legendRows, ROW } from "./legend.js";
import { scaleOf, ticksOf } from "./scale.js";

/**
 * @typedef {object} Frame All that a mark needs to draw itself.
 * @property {CanvasRenderingContext2D} ctx
 * @property {Theme} theme
 * @property {Box} box
 * @property {Scale} x
 * @property {Scale} y
 * @property {Mark[]} marks
 * @property {Box[]} taken the room that labels have used
 * @property {number} pixels device pixels to one of ours; 0 when drawing vectors
 * @property {Space} [space] in 3-D, where `x` and `y` give NaN
 */

/**
 * @typedef {object} Space
 * @property {(x: number, y: number, z: number) => [number, number]} project to pixels; NaN if out of sight
 * @property {(x: number, y: number) => [number, number] | null} pick the place on the surface at this pixel
 */

/**
 * @typedef {object} Canvas
 * @property {CanvasRenderingContext2D} ctx
 * @property {Theme} theme
 * @property {number} width
 * @property {number} height
 * @property {number} pixels
 * @property {boolean} [bare] the marks alone, with no title, axes or legend
 * @property {number} [reserved] the width of the buttons in the top right corner
 */

export const PAD = 14;
export const TICK_SIZE = 12;
export const TICK_ROOM = 52; // about how far apart the ticks of an upright axis are

/**
 * The panel's axes, one widened about its middle to keep the panel's aspect.
 * @param {Panel} panel
 * @param {number} width
 * @param {number} height
 * @returns {[Axis, Axis]}
 */
function fitted({ x, y, aspect }, width, height) {
  if (!aspect) return [x, y];
  const excess = (y.hi - y.lo) / aspect / height / ((x.hi - x.lo) / width);
  /** @type {(axis: Axis, by: number) => Axis} */
  const widened = (axis, by) => {
    const more = ((axis.hi - axis.lo) * (by - 1)) / 2;
    return { ...axis, lo: axis.lo - more, hi: axis.hi + more };
  };
  return excess > 1 ? [widened(x, excess), y] : [x, widened(y, 1 / excess)];
}

/**
 * @param {Canvas} canvas
 * @param {Panel} panel
 * @returns {Box}
 */
function plotBox({ ctx, theme, width, height, bare }, panel) {
  if (bare) return { left: 0, top: 0, right: width, bottom: height };
  const legends = panel.legends ?? [panel.legend];
  const rows = Math.max(
    ...legends.map((legend) => legendRows(ctx, theme, { ...panel, legend }, width).length),
  );
  const box = { left: PAD, top: panel.title ? 36 : PAD, right: width - PAD, bottom: height - 8 - ROW * rows };
  if (!panel.axes) return box;
  box.bottom = height - 27 - ROW * Math.max(rows, panel.x.label ? 1 : 0);
  ctx.font = theme.font(TICK_SIZE);
  const [, y] = fitted(panel, width - 60, box.bottom - box.top);
  const widest = Math.max(
    20,
    ...ticksOf(y, (box.bottom - box.top) / TICK_ROOM).map(([, text]) => ctx.measureText(text).width),
  );
  box.left = Math.ceil(widest) + (panel.y.label ? 34 : 18);
  return box;
}

/**
 * @param {Canvas} canvas
 * @param {Panel} panel
 * @param {Mark[]} marks
 * @returns {Frame}
 */
export function frameOf(canvas, panel, marks) {
  const box = plotBox(canvas, panel);
  box.right = Math.max(box.right, box.left + 1);
  box.bottom = Math.max(box.bottom, box.top + 1);
  const [across, up] = fitted(panel, box.right - box.left, box.bottom - box.top);
  const [x, y] = [scaleOf(across, box.left, box.right), scaleOf(up, box.bottom, box.top)];
  return { ctx: canvas.ctx, theme: canvas.theme, pixels: canvas.pixels, box, x, y, marks, taken: [] };
}
