/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
import { corners, cut, tracePolygon } from "../draw/geometry.js";
import { countOf } from "../draw/picture.js";

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function regions({ ctx, theme, box, ...frame }, mark) {
  const sites = Array.from({ length: countOf(mark) }, (_, i) => [frame.x(mark.x[i]), frame.y(mark.y[i])]);
  const [wx, wy] = [(mark.ux * frame.x.perUnit) ** -2, (mark.uy * frame.y.perUnit) ** -2];
  const alpha = ctx.globalAlpha;
  ctx.lineWidth = 1;
  for (const [i, [x, y]] of sites.entries()) {
    let cell = corners(box, 4);
    for (const [j, [otherX, otherY]] of sites.entries()) {
      if (otherX === x && otherY === y && j < i) cell = [];
      const [midX, midY] = [(x + otherX) / 2, (y + otherY) / 2];
      cell = cut(cell, (px, py) => wx * (px - midX) * (x - otherX) + wy * (py - midY) * (y - otherY));
    }
    ctx.beginPath();
    tracePolygon(ctx, cell);
    ctx.fillStyle = theme.colour(`c${i}`);
    ctx.globalAlpha = alpha * 0.09;
    if (!mark.outlineOnly) ctx.fill();
    ctx.globalAlpha = alpha * (mark.outlineOnly ? 0.6 : 0.25);
    ctx.stroke();
  }
}
