/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
import { overlap } from "../draw/geometry.js";
import { rimmedText } from "../draw/lettering.js";
import { countOf, item } from "../draw/picture.js";

/** @type {Record<string, [number, number]>} */
const SIDES = { above: [0, -1], below: [0, 1], right: [1, 0], left: [-1, 0] };

/**
 * The box for a label beside (x, y): on its own side if that is inside the plot and free, else on another.
 * @param {Frame} frame
 * @param {Mark} mark
 * @param {number} x
 * @param {number} y
 * @param {number} width
 */
function beside({ box, taken, ...frame }, mark, x, y, width) {
  const height = mark.size + 2;
  /** @type {(rx: number, ry: number) => Frame["box"][]} */
  const around = (rx, ry) =>
    [SIDES[mark.side], ...Object.values(SIDES)].map(([dx, dy]) => {
      const wanted = x + dx * (rx + mark.gap + width / 2) - width / 2;
      const left = dx ? wanted : Math.max(box.left + 2, Math.min(box.right - 2 - width, wanted));
      const top = y + dy * (ry + mark.gap + height / 2) - height / 2;
      return { left, top, right: left + width, bottom: top + height };
    });
  // A ball that fills the plot has its label inside.
  const places = mark.rx
    ? [...around(Math.abs(mark.rx * frame.x.perUnit), Math.abs(mark.ry * frame.y.perUnit)), ...around(10, 10)]
    : around(0, 0);
  const inside = places.filter(
    (p) => p.left >= box.left && p.right <= box.right && p.top >= box.top && p.bottom <= box.bottom,
  );
  return inside.find((place) => !taken.some((other) => overlap(place, other)));
}

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function text(frame, mark) {
  const { ctx, theme, box } = frame;
  ctx.font = theme.font(mark.size, mark.bold);
  ctx.textAlign = mark.side ? "left" : mark.align;
  for (let i = 0, count = countOf(mark); i < count; i++) {
    const [words, group] = [item(mark.text, i), item(mark.group, i)];
    let [x, y] = [frame.x(item(mark.x, i)), frame.y(item(mark.y, i))];
    if (!words || !(x >= box.left - 6 && x <= box.right + 6 && y >= box.top - 6 && y <= box.bottom + 6))
      continue;
    if (mark.side) {
      const place = beside(frame, mark, x, y, ctx.measureText(words).width);
      if (!place) continue;
      frame.taken.push(place);
      [x, y] = [place.left, (place.top + place.bottom) / 2];
    }
    ctx.fillStyle = theme.text(group >= 0 ? `c${group}` : mark.colour);
    rimmedText(ctx, words, x, y, theme.colour("panel"));
  }
}
