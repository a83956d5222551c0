/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
import { clipLine, corners, cut, tracePolygon } from "../draw/geometry.js";

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function line({ ctx, theme, box, ...frame }, mark) {
  const [x, y] = [frame.x(mark.x), frame.y(mark.y)];
  const [dx, dy] = [mark.dx * frame.x.perUnit, mark.dy * frame.y.perUnit];
  if (!dx && !dy) return;
  for (const [role, sign] of [
    [mark.left, 1],
    [mark.right, -1],
  ]) {
    if (!role) continue;
    ctx.save();
    ctx.globalAlpha *= 0.13;
    ctx.fillStyle = theme.colour(role);
    ctx.beginPath();
    tracePolygon(
      ctx,
      cut(corners(box), (px, py) => sign * (dy * (px - x) - dx * (py - y))),
    );
    ctx.fill();
    ctx.restore();
  }
  const ends = clipLine(box, x, y, dx, dy, Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY);
  if (!ends || !mark.width) return;
  ctx.lineWidth = mark.width;
  ctx.beginPath();
  ctx.moveTo(ends[0], ends[1]);
  ctx.lineTo(ends[2], ends[3]);
  ctx.stroke();
}
