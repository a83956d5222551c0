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
 * @param {Canvas} canvas
 * @param {Panel} panel
 * @param {Mark[]} marks
 * @returns {Frame}
 */
export function paintPanel(canvas, panel, marks) {
  const { ctx, theme } = canvas;
  ctx.save();
  ctx.textBaseline = "middle";
  ctx.lineJoin = "round";
  const frame = frameOf(canvas, panel, marks);
  if (!canvas.bare) {
    ctx.font = theme.font(canvas.width < 300 ? 12.5 : 14, true);
    ctx.fillStyle = theme.colour("ink");
    ctx.textAlign = "left";
    ctx.fillText(shortened(ctx, titleOf(panel, marks), canvas.width - 2 * PAD), PAD, 20);
    if (panel.axes) drawAxes(frame);
    drawLegend(canvas, panel);
  }
  const { left, top, right, bottom } = frame.box;
  const spill = panel.axes ? 0 : 6;
  ctx.beginPath();
  ctx.rect(left - spill, top - spill, right - left + 2 * spill, bottom - top + 2 * spill);
  ctx.clip();
  for (const mark of marks) drawMark(frame, mark);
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
