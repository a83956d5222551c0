/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
import { countOf, item } from "../draw/picture.js";

const THINNEST = 0.6;

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function links({ ctx, theme, box, x, y }, mark) {
  const alpha = ctx.globalAlpha;
  const lead = mark.lead * x.perUnit;
  const unit = mark.unit * Math.min(1, Math.max(0.55, (box.bottom - box.top) / 300));
  for (let i = 0, count = countOf(mark); i < count; i++) {
    const value = item(mark.values, i);
    const [x1, y1, x2, y2] = [
      x(item(mark.x, i)),
      y(item(mark.y, i)),
      x(item(mark.x2, i)),
      y(item(mark.y2, i)),
    ];
    const width = Math.abs(value) * unit;
    ctx.strokeStyle = theme.colour(!value ? "faint" : value < 0 ? (mark.low ?? mark.colour) : mark.colour);
    ctx.lineWidth = Math.max(THINNEST, width);
    // Thin wires also fade, so that the strong ones stand out of a crowd.
    ctx.globalAlpha = alpha * (value ? Math.min(1, 0.3 + 0.28 * width) : 0.6);
    ctx.beginPath();
    ctx.moveTo(x1, y1);
    ctx.lineTo(x1 + lead, y1);
    ctx.bezierCurveTo((x1 + x2) / 2, y1, (x1 + x2) / 2, y2, x2 - lead, y2);
    ctx.lineTo(x2, y2);
    ctx.stroke();
  }
}
