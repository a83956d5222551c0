// How handles and buttons look. `figure/handles.js` makes them work.
/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
import { drawGlyph, HOLLOW } from "../draw/glyph.js";

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function handle({ ctx, theme, x, y }, mark) {
  if (!mark.size) return;
  const look = { shape: "circle", style: HOLLOW, colour: theme.colour(mark.colour), radius: mark.size };
  drawGlyph(ctx, theme, look, x(mark.x), y(mark.y));
}

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function button({ ctx, theme, x, y }, mark) {
  if (!mark.text) return;
  ctx.font = theme.font(13, true);
  const half = Math.max(mark.size, ctx.measureText(mark.text).width / 2 + (mark.text.length > 1 ? 8 : 0));
  ctx.beginPath();
  ctx.roundRect(x(mark.x) - half, y(mark.y) - mark.size, 2 * half, 2 * mark.size, mark.size);
  ctx.fillStyle = theme.colour("panel");
  ctx.fill();
  ctx.strokeStyle = theme.colour("faint");
  ctx.lineWidth = 1;
  ctx.stroke();
  ctx.fillStyle = theme.text(mark.colour);
  ctx.textAlign = "center";
  ctx.fillText(mark.text, x(mark.x), y(mark.y));
}
