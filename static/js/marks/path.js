/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
/** @import { Point } from "../draw/geometry.js" */
import { clipLine, clipPolygon, tracePolygon } from "../draw/geometry.js";
import { countOf, item } from "../draw/picture.js";

/**
 * The unbroken stretches, in pixels, without the points that add nothing to see.
 * @param {Frame} frame
 * @param {Mark} mark
 */
function pieces(frame, mark) {
  /** @type {Point[][]} */
  const found = [[]];
  for (let i = 0, count = countOf(mark); i < count; i++) {
    const [x, y] = [frame.x(item(mark.x, i)), frame.y(item(mark.y, i))];
    const piece = found[found.length - 1];
    const last = piece.at(-1);
    if (!Number.isFinite(x + y)) found.push([]);
    else if (!last || Math.abs(x - last[0]) + Math.abs(y - last[1]) > 0.6) piece.push([x, y]);
  }
  return found.filter((piece) => piece.length);
}

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function path(frame, mark) {
  const { ctx, box } = frame;
  const all = pieces(frame, mark);
  if (mark.fill) {
    ctx.save();
    ctx.globalAlpha *= mark.fill;
    for (const piece of all) {
      ctx.beginPath();
      tracePolygon(ctx, clipPolygon(piece, box));
      ctx.fill();
    }
    ctx.restore();
  }
  if (mark.width) {
    ctx.beginPath();
    for (const piece of all) {
      let joined = false;
      for (let i = 1; i < piece.length; i++) {
        const [[x, y], [toX, toY]] = [piece[i - 1], piece[i]];
        const ends = clipLine(box, x, y, toX - x, toY - y);
        if (ends && !joined) ctx.moveTo(ends[0], ends[1]);
        if (ends) ctx.lineTo(ends[2], ends[3]);
        joined = ends !== null && Math.abs(ends[2] - toX) + Math.abs(ends[3] - toY) < 0.01;
      }
    }
    ctx.lineWidth = mark.width;
    ctx.stroke();
  }
  if (!mark.dots) return;
  for (const [x, y] of all.flat().slice(-1500)) {
    if (Math.abs(x) + Math.abs(y) > 1e5) continue;
    ctx.beginPath();
    ctx.arc(x, y, mark.dots, 0, 2 * Math.PI);
    ctx.fill();
  }
}
