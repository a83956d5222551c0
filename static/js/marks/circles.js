/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
import { corners, tracePolygon } from "../draw/geometry.js";
import { countOf, item } from "../draw/picture.js";

const LARGEST = 1e6;

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function circles({ ctx, theme, ...frame }, mark) {
  /** @type {Map<number, number[]>} */
  const groups = new Map();
  for (let i = 0, count = countOf(mark); i < count; i++) {
    const group = item(mark.group, i);
    if (mark.group !== undefined && !(group >= 0)) continue;
    if (!groups.get(group)?.push(i)) groups.set(group, [i]);
  }
  const alpha = ctx.globalAlpha;
  for (const [group, rows] of groups) {
    if (group >= 0) ctx.fillStyle = ctx.strokeStyle = theme.colour(`c${group}`);
    ctx.beginPath();
    for (const i of rows) {
      const [x, y] = [frame.x(item(mark.x, i)), frame.y(item(mark.y, i))];
      const rx = Math.min(LARGEST, Math.abs(item(mark.rx, i) * frame.x.perUnit));
      const ry = Math.min(LARGEST, Math.abs(item(mark.ry, i) * frame.y.perUnit));
      if (mark.shape === "square") {
        tracePolygon(ctx, corners({ left: x - rx, top: y - ry, right: x + rx, bottom: y + ry }));
      } else if (mark.shape === "diamond") {
        tracePolygon(ctx, [
          [x - rx, y],
          [x, y - ry],
          [x + rx, y],
          [x, y + ry],
        ]);
      } else {
        ctx.moveTo(x + rx, y);
        ctx.ellipse(x, y, rx, ry, 0, 0, 2 * Math.PI);
      }
    }
    ctx.globalAlpha = alpha * (mark.fill ?? 0);
    if (mark.fill) ctx.fill();
    ctx.globalAlpha = alpha;
    ctx.lineWidth = mark.width ?? 1;
    if (mark.width) ctx.stroke();
  }
}
