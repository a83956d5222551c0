/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
import { shortened } from "../draw/lettering.js";
import { countOf, item } from "../draw/picture.js";
import { hexOf, inkOn } from "../draw/theme.js";

const SMALLEST_TYPE = 8;

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function cells({ ctx, theme, ...frame }, mark) {
  const alpha = ctx.globalAlpha;
  ctx.textAlign = "center";
  ctx.lineWidth = mark.width;
  if (mark.stroke) ctx.strokeStyle = theme.colour(mark.stroke);
  for (let i = 0, count = countOf(mark); i < count; i++) {
    const [x, x2] = [frame.x(item(mark.x, i)), frame.x(item(mark.x2, i))];
    const [y, y2] = [frame.y(item(mark.y, i)), frame.y(item(mark.y2, i))];
    const [width, height] = [Math.abs(x2 - x) - mark.gap, Math.abs(y2 - y) - mark.gap];
    if (!(width > 0 && height > 0)) continue;
    const [group, fill] = [item(mark.group, i), item(mark.fill, i)];
    const colour =
      mark.rgb === undefined
        ? theme.colour(group >= 0 ? `c${group}` : mark.colour)
        : hexOf(item(mark.rgb, i));
    ctx.beginPath();
    ctx.roundRect((x + x2 - width) / 2, (y + y2 - height) / 2, width, height, mark.radius);
    ctx.fillStyle = colour;
    ctx.globalAlpha = alpha * fill;
    if (fill) ctx.fill();
    ctx.globalAlpha = alpha;
    if (mark.stroke) ctx.stroke();

    const text = mark.text?.[i];
    if (!text || height + mark.gap < SMALLEST_TYPE) continue;
    ctx.font = theme.font(mark.size, mark.bold);
    const fits = Math.min(mark.size, height * 0.85, (mark.size * (width - 6)) / ctx.measureText(text).width);
    ctx.font = theme.font(Math.max(SMALLEST_TYPE, fits), mark.bold);
    const onColour = fill > 0.7 && colour !== theme.colour("panel");
    ctx.fillStyle = onColour ? inkOn(colour) : theme.text(mark.ink);
    ctx.fillText(shortened(ctx, text, width), (x + x2) / 2, (y + y2) / 2 + 0.5);
  }
}
