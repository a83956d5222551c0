/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
import { drawGlyph, SOLID, shapeOf } from "../draw/glyph.js";
import { countOf, item } from "../draw/picture.js";
import { stamp } from "../draw/stamp.js";
import { hexOf, inkOn } from "../draw/theme.js";

const MOST_AS_SHAPES = 1200;

/**
 * Fewer points, and larger plots, get larger ones.
 * @param {Frame} frame
 * @param {number} count
 */
export function radiusFor({ box }, count) {
  const room = Math.sqrt((box.right - box.left) * (box.bottom - box.top)) / 520;
  const radius =
    count <= 12 ? 8 : count <= 80 ? 5.5 : count <= 500 ? 4.3 : count <= 2500 ? 3 : count <= 25_000 ? 1.9 : 1;
  return Math.max(1, radius * Math.min(1.15, Math.max(0.62, room)));
}

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function points(frame, mark) {
  const { ctx, theme, box } = frame;
  const count = countOf(mark);
  const usual = radiusFor(frame, count);
  /** @param {number} i */
  const lookOf = (i) => {
    const group = item(mark.group, i);
    return {
      shape: mark.shape ?? shapeOf(group),
      style: item(mark.style, i) ?? SOLID,
      colour:
        mark.rgb === undefined
          ? theme.colour(group >= 0 ? `c${group}` : mark.colour)
          : hexOf(item(mark.rgb, i)),
      radius: item(mark.size, i) ?? usual,
    };
  };
  if (count > MOST_AS_SHAPES && frame.pixels && typeof mark.size !== "object" && mark.rgb === undefined) {
    return stamp(frame, mark, lookOf);
  }
  ctx.textAlign = "center";
  for (let i = 0; i < count; i++) {
    const [x, y] = [frame.x(item(mark.x, i)), frame.y(item(mark.y, i))];
    if (!(x > box.left - 40 && x < box.right + 40 && y > box.top - 40 && y < box.bottom + 40)) continue;
    const look = lookOf(i);
    drawGlyph(ctx, theme, look, x, y);
    if (!mark.text?.[i]) continue;
    ctx.font = theme.font(Math.min(15, (look.radius * 2.1) / Math.max(2, mark.text[i].length * 0.8)), true);
    ctx.fillStyle = look.style === SOLID ? inkOn(look.colour) : theme.colour("ink");
    ctx.fillText(mark.text[i], x, y + 0.5);
  }
}
