// One point: its shape and its style.
/** @import { Theme } from "./theme.js" */

export const [SOLID, HOLLOW, CROSS, DOT, HIDDEN, RING, GLOW] = [0, 1, 2, 3, 4, 5, 6];

/**
 * @param {number} sides
 * @param {number} turn
 * @param {number[]} radii taken in turn
 */
const polygon = (sides, turn, ...radii) =>
  Array.from({ length: sides }, (_, i) => {
    const angle = 2 * Math.PI * (i / sides + turn);
    return [radii[i % radii.length] * Math.sin(angle), -radii[i % radii.length] * Math.cos(angle)];
  });

/** @type {Record<string, number[][] | null>} Corners, sized so that all look about as large as the circle. */
export const OUTLINES = {
  circle: null,
  triangle: polygon(3, 0, 1.42),
  square: polygon(4, 1 / 8, 1.26),
  diamond: polygon(4, 0, 1.3),
  down: polygon(3, 0.5, 1.42),
  plus: polygon(12, -1 / 24, 1.3, 1.3, 0.62),
  star: polygon(10, 0, 1.5, 0.72),
  hexagon: polygon(6, 0, 1.12),
};
const SHAPES = Object.keys(OUTLINES);

/** @param {number | null | undefined} group */
export const shapeOf = (group) => SHAPES[(group ?? 0) % SHAPES.length] ?? "circle";

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Theme} theme
 * @param {{shape: string, style: number, colour: string, radius: number}} look
 * @param {number} x
 * @param {number} y
 */
export function drawGlyph(ctx, theme, { shape, style, colour, radius }, x, y) {
  if (style === HIDDEN) return;
  ctx.beginPath();
  if (style === CROSS) {
    const arm = radius * 0.85;
    for (const lean of [arm, -arm]) {
      ctx.moveTo(x - arm, y - lean);
      ctx.lineTo(x + arm, y + lean);
    }
    ctx.strokeStyle = colour;
    ctx.lineWidth = Math.max(1, radius * 0.4);
    ctx.stroke();
    return;
  }
  const size = radius * (style === DOT ? 0.62 : style === HOLLOW ? 0.86 : 1);
  const outline = style === DOT ? null : OUTLINES[shape];
  if (!outline) ctx.arc(x, y, size, 0, 2 * Math.PI);
  else for (const [dx, dy] of outline) ctx.lineTo(x + dx * size, y + dy * size);
  ctx.closePath();
  const open = style === HOLLOW || style === RING;
  ctx.strokeStyle = open ? colour : theme.colour("panel");
  ctx.fillStyle = open ? theme.colour("panel") : colour;
  if (open) {
    ctx.lineWidth = Math.min(2.2, Math.max(1, radius * 0.4));
    if (style === HOLLOW) ctx.fill();
    ctx.stroke();
  } else {
    ctx.lineWidth = Math.min(4, radius * 0.45);
    if (radius >= 2 && style !== GLOW) ctx.stroke();
    ctx.fill();
  }
}
