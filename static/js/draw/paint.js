// Draws one panel on any 2-D context: the screen, a picture to save, a card in the gallery.
/** @import { Mark, Panel } from "../types.js" */
/** @import { Canvas, Frame } from "./frame.js" */
import { MARKS } from "../marks/index.js";
import { drawAxes } from "./axes.js";
import { frameOf, PAD } from "./frame.js";
import { drawLegend } from "./legend.js";
import { shortened } from "./lettering.js";

/**
 * @param {Panel} panel
 * @param {Mark[]} marks
 * @returns {string}
 */
export const titleOf = (panel, marks) => marks.findLast((mark) => mark.type === "title")?.text ?? panel.title;

/**
 * Sets the context up, and draws the title and the legend.
 * @param {Canvas} canvas
 * @param {Panel} panel
 * @param {Mark[]} marks
 */
export function drawHeading(canvas, panel, marks) {
  const { ctx, theme, width, reserved = 0 } = canvas;
  ctx.textBaseline = "middle";
  ctx.lineJoin = "round";
  if (canvas.bare) return;
  const [title, room] = [titleOf(panel, marks), width - 2 * PAD - reserved];
  ctx.font = theme.font(14, true);
  if (width < 300 || ctx.measureText(title).width > room) ctx.font = theme.font(12.5, true);
  ctx.fillStyle = theme.colour("ink");
  ctx.textAlign = "left";
  ctx.fillText(shortened(ctx, title, room), PAD, 20);
  drawLegend(canvas, panel);
}

/**
 * @param {Canvas} canvas
 * @param {Panel} panel
 * @param {Mark[]} marks
 * @returns {Frame}
 */
export function paintPanel(canvas, panel, marks) {
  const { ctx } = canvas;
  ctx.save();
  drawHeading(canvas, panel, marks);
  const frame = frameOf(canvas, panel, marks);
  // A panel that has no map stays empty until its own painter comes.
  const flat = panel.view !== "3d-only";
  if (flat && panel.axes && !canvas.bare) drawAxes(frame);
  const { left, top, right, bottom } = frame.box;
  const spill = panel.axes ? 0 : 6;
  ctx.beginPath();
  ctx.rect(left - spill, top - spill, right - left + 2 * spill, bottom - top + 2 * spill);
  ctx.clip();
  if (flat) for (const mark of marks) drawMark(frame, mark);
  ctx.restore();
  return frame;
}

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function drawMark(frame, mark) {
  const { ctx, theme } = frame;
  ctx.save();
  ctx.globalAlpha = mark.opacity ?? 1;
  ctx.fillStyle = ctx.strokeStyle = theme.colour(mark.colour);
  if (mark.dashed) ctx.setLineDash([5, 4]);
  else ctx.lineCap = "round";
  MARKS[mark.type]?.(frame, mark);
  ctx.restore();
}
