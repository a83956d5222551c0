/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
import { countOf } from "../draw/picture.js";

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function drops({ ctx, box, marks, ...frame }, mark) {
  const line = marks.findLast((other) => other.key.endsWith(`/${mark.to}`));
  if (!line) return;
  const [alpha, slope] = [ctx.globalAlpha, line.dy / line.dx];
  ctx.lineWidth = mark.width;
  for (let i = 0, count = countOf(mark); i < count; i++) {
    const [x, y] = [frame.x(mark.x[i]), frame.y(mark.y[i])];
    const onLine = frame.y(line.y + (mark.x[i] - line.x) * slope);
    const gap = Math.max(box.top - 2000, Math.min(box.bottom + 2000, onLine)) - y;
    if (mark.squares) {
      // On the side of the gap that the line leans away from.
      ctx.globalAlpha = alpha * Math.min(0.16, 2.5 / count);
      ctx.fillRect(x, y, slope > 0 ? gap : -gap, gap);
      ctx.globalAlpha = alpha * 0.3;
      ctx.strokeRect(x, y, slope > 0 ? gap : -gap, gap);
      ctx.globalAlpha = alpha;
    }
    ctx.beginPath();
    ctx.moveTo(x, y);
    ctx.lineTo(x, y + gap);
    ctx.stroke();
  }
}
