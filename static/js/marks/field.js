/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
import { contours } from "../../vendor/d3.js";

/** @type {WeakMap<object, Map<number, number[][][]>>} */
const traced = new WeakMap();

/**
 * The rings around the values above a level, in grid units: node i is at i + 0.5.
 * @param {Mark} mark
 * @param {number} level
 */
function rings({ xs, ys, values }, level) {
  const known = traced.get(values) ?? new Map();
  traced.set(values, known);
  if (!known.has(level))
    known.set(level, contours().size([xs.length, ys.length]).contour(values, level).coordinates.flat());
  return /** @type {number[][][]} */ (known.get(level));
}

/**
 * @param {ArrayLike<number>} nodes
 * @param {(value: number) => number} scale
 * @returns {(at: number) => number} from grid units to pixels
 */
function along(nodes, scale) {
  const pixels = Float64Array.from(nodes, scale);
  return (at) => {
    const place = Math.max(0, Math.min(pixels.length - 1, at - 0.5));
    const i = Math.min(pixels.length - 2, Math.floor(place));
    return pixels[i] + (pixels[i + 1] - pixels[i]) * (place - i);
  };
}

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function field({ ctx, theme, ...frame }, mark) {
  const [x, y] = [along(mark.xs, frame.x), along(mark.ys, frame.y)];
  const [columns, rows] = [mark.xs.length, mark.ys.length];
  /** @param {number[][][]} outlines */
  const fill = (outlines) => {
    ctx.beginPath();
    for (const ring of outlines)
      for (const [i, [u, v]] of ring.entries()) ctx[i ? "lineTo" : "moveTo"](x(u), y(v));
    ctx.fill("evenodd");
  };
  const alpha = ctx.globalAlpha;
  if (!mark.outlineOnly) {
    ctx.globalAlpha = alpha * mark.tint;
    for (const level of mark.levels) fill(rings(mark, level));
    if (mark.low) ctx.fillStyle = theme.colour(mark.low);
    const whole = [
      [0, 0],
      [columns, 0],
      [columns, rows],
      [0, rows],
    ];
    for (const level of mark.low_levels) fill([whole, ...rings(mark, level)]);
  }

  ctx.beginPath();
  for (const ring of mark.outline.flatMap((/** @type {number} */ level) => rings(mark, level))) {
    let lifted = true;
    for (const [u, v] of ring) {
      const onRim = u <= 0 || v <= 0 || u >= columns || v >= rows;
      if (!onRim) ctx[lifted ? "moveTo" : "lineTo"](x(u), y(v));
      lifted = onRim;
    }
  }
  ctx.globalAlpha = alpha * 0.75;
  ctx.strokeStyle = theme.colour(mark.stroke);
  ctx.lineWidth = mark.width;
  if (mark.width) ctx.stroke();
}
