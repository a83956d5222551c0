// Text on a canvas.

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} text
 * @param {number} width
 */
export function shortened(ctx, text, width) {
  if (ctx.measureText(text).width <= width) return text;
  let kept = [...text];
  while (kept.length && ctx.measureText(`${kept.join("")}…`).width > width) kept = kept.slice(0, -1);
  return `${kept.join("").trimEnd()}…`;
}

/**
 * Text with a rim, so that it reads over lines and points.
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {string} rim
 */
export function rimmedText(ctx, text, x, y, rim) {
  const alpha = ctx.globalAlpha;
  ctx.globalAlpha = alpha * 0.8;
  ctx.strokeStyle = rim;
  ctx.lineWidth = 3.5;
  ctx.strokeText(text, x, y);
  ctx.globalAlpha = alpha;
  ctx.fillText(text, x, y);
}
