/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
import { clipLine, tracePolygon } from "../draw/geometry.js";
import { countOf, item } from "../draw/picture.js";

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function segments({ ctx, theme, box, x, y }, mark) {
  for (let i = 0, count = countOf(mark); i < count; i++) {
    const [x1, y1] = [x(item(mark.x, i)), y(item(mark.y, i))];
    const ends = clipLine(box, x1, y1, x(item(mark.x2, i)) - x1, y(item(mark.y2, i)) - y1);
    const [group, width] = [item(mark.group, i), item(mark.width, i)];
    if (!ends || !width || (mark.group !== undefined && !(group >= 0))) continue;
    if (group >= 0) ctx.fillStyle = ctx.strokeStyle = theme.colour(`c${group}`);
    const [fromX, fromY, toX, toY] = ends;
    const length = Math.hypot(toX - fromX, toY - fromY) || 1;
    const head = mark.arrow ? Math.min(length, 6 + 2.4 * width) : 0;
    const [backX, backY] = [((fromX - toX) / length) * head, ((fromY - toY) / length) * head];
    ctx.lineWidth = width;
    ctx.beginPath();
    ctx.moveTo(fromX, fromY);
    ctx.lineTo(toX + backX, toY + backY);
    ctx.stroke();
    if (!head) continue;
    ctx.beginPath();
    tracePolygon(ctx, [
      [toX, toY],
      [toX + backX - 0.45 * backY, toY + backY + 0.45 * backX],
      [toX + backX + 0.45 * backY, toY + backY - 0.45 * backX],
    ]);
    ctx.fill();
  }
}
