/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
/** @import { Theme } from "../draw/theme.js" */
import { countOf, item } from "../draw/picture.js";

/** @type {CanvasRenderingContext2D | undefined} */
let sheet;

/** @param {number} rgb as 0xRRGGBB */
const channelsOf = (rgb) => [rgb >> 16, (rgb >> 8) & 255, rgb & 255];

/**
 * The pixel for each byte.
 * @param {Theme} theme
 * @param {Mark} mark
 */
function pixelsFor(theme, { palette, ramp }) {
  const table = new Uint8ClampedArray(4 * 256).fill(255);
  if (palette) {
    for (let i = 0; i < palette.length; i++) table.set(channelsOf(palette[i]), 4 * i);
    return new Uint32Array(table.buffer);
  }
  const stops = /** @type {string[]} */ (ramp).map((role) =>
    channelsOf(Number.parseInt(theme.colour(role).slice(1), 16)),
  );
  for (let i = 0; i < 256; i++) {
    const place = (i / 255) * (stops.length - 1);
    const [from, to] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
    for (let c = 0; c < 3; c++) table[4 * i + c] = from[c] + (to[c] - from[c]) * (place % 1);
  }
  return new Uint32Array(table.buffer);
}

/**
 * @param {Frame} frame
 * @param {Mark} mark
 */
export function image({ ctx, theme, ...frame }, mark) {
  const { columns, rows, values } = mark;
  sheet ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  Object.assign(sheet.canvas, { width: columns, height: rows });
  const picture = new ImageData(columns, rows);
  const [pixels, table] = [new Uint32Array(picture.data.buffer), pixelsFor(theme, mark)];
  ctx.imageSmoothingEnabled = mark.smooth;
  // A photograph drawn small would shimmer otherwise.
  if (columns > 128) ctx.imageSmoothingQuality = "high";
  if (mark.stroke) ctx.strokeStyle = theme.colour(mark.stroke);
  for (let i = 0, count = countOf(mark); i < count; i++) {
    const [x, x2] = [frame.x(item(mark.x, i)), frame.x(item(mark.x2, i))];
    const [y, y2] = [frame.y(item(mark.y, i)), frame.y(item(mark.y2, i))];
    let [width, height] = [Math.abs(x2 - x), Math.abs(y2 - y)];
    if (mark.fit) {
      const side = Math.min(width / columns, height / rows);
      [width, height] = [side * columns, side * rows];
    }
    const [left, top] = [(x + x2 - width) / 2, (y + y2 - height) / 2];
    if (mark.rgb) {
      for (let at = 0, from = 3 * i * pixels.length; at < pixels.length; at++, from += 3)
        pixels[at] = values[from] | (values[from + 1] << 8) | (values[from + 2] << 16) | (255 << 24);
    } else for (let at = 0; at < pixels.length; at++) pixels[at] = table[values[i * pixels.length + at] | 0];
    sheet.putImageData(picture, 0, 0);
    ctx.beginPath();
    ctx.roundRect(left, top, width, height, Math.min(mark.radius, width / 6));
    ctx.save();
    if (mark.radius) ctx.clip();
    ctx.drawImage(sheet.canvas, left, top, width, height);
    ctx.restore();
    if (!mark.stroke || !item(mark.width, i)) continue;
    ctx.lineWidth = item(mark.width, i);
    ctx.stroke();
  }
}
