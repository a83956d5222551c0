// Clipping, in pixels. A canvas loses precision far outside itself, and a diverging run goes very far.

/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 * @typedef {[number, number]} Point
 */

/**
 * @param {Box} box
 * @param {number} [margin]
 * @returns {Point[]}
 */
export const corners = ({ left, top, right, bottom }, margin = 0) => [
  [left - margin, top - margin],
  [right + margin, top - margin],
  [right + margin, bottom + margin],
  [left - margin, bottom + margin],
];

/**
 * The part of a polygon where `side` is not negative.
 * @param {Point[]} polygon
 * @param {(x: number, y: number) => number} side linear in x and y
 */
export function cut(polygon, side) {
  /** @type {Point[]} */
  const kept = [];
  polygon.forEach((point, i) => {
    const next = polygon[(i + 1) % polygon.length];
    const [here, there] = [side(...point), side(...next)];
    if (here >= 0) kept.push(point);
    if (here >= 0 === there >= 0) return;
    const t = here / (here - there);
    kept.push([point[0] + t * (next[0] - point[0]), point[1] + t * (next[1] - point[1])]);
  });
  return kept;
}

const MARGIN = 40;

/**
 * @param {Point[]} polygon
 * @param {Box} box
 */
export function clipPolygon(polygon, { left, top, right, bottom }) {
  const across = cut(
    cut(polygon, (x) => x - left + MARGIN),
    (x) => right + MARGIN - x,
  );
  return cut(
    cut(across, (_, y) => y - top + MARGIN),
    (_, y) => bottom + MARGIN - y,
  );
}

/**
 * The part of (x, y) + t·(dx, dy), for t in [from, to], that is in or near the box.
 * @param {Box} box
 * @param {number} x
 * @param {number} y
 * @param {number} dx
 * @param {number} dy
 * @returns {[number, number, number, number] | null}
 */
export function clipLine(box, x, y, dx, dy, from = 0, to = 1) {
  const [a, b] = [(box.left - MARGIN - x) / dx, (box.right + MARGIN - x) / dx];
  const [c, d] = [(box.top - MARGIN - y) / dy, (box.bottom + MARGIN - y) / dy];
  const enter = Math.max(from, Math.min(a, b), Math.min(c, d));
  const leave = Math.min(to, Math.max(a, b), Math.max(c, d));
  return enter <= leave ? [x + enter * dx, y + enter * dy, x + leave * dx, y + leave * dy] : null;
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Point[]} polygon
 */
export function tracePolygon(ctx, polygon) {
  for (const [i, [x, y]] of polygon.entries()) ctx[i ? "lineTo" : "moveTo"](x, y);
  ctx.closePath();
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
