// Thousands of points at once: each look is drawn once, and its pixels are copied to every point that has it.
/** @import { Mark } from "../types.js" */
/** @import { Frame } from "./frame.js" */
import { drawGlyph } from "./glyph.js";
import { countOf, item } from "./picture.js";

/** @typedef {Parameters<typeof drawGlyph>[2]} Look */

/** @type {CanvasRenderingContext2D | undefined} */
let sheet;
/** @type {CanvasRenderingContext2D | undefined} For the sprites. */
let easel;
/** @type {ImageData | undefined} */
let image;
/** @type {Map<string, Uint32Array>} */
const sprites = new Map();

const scratch = () =>
  /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );

/**
 * @param {Frame} frame
 * @param {Look} look
 * @param {number} reach the sprite's pixels each side of its middle
 */
function spriteOf({ theme, pixels }, look, reach) {
  const name = JSON.stringify([look, pixels, reach, theme.colour("panel")]);
  let sprite = sprites.get(name);
  if (!sprite) {
    easel ??= scratch();
    const ctx = easel;
    ctx.reset();
    ctx.scale(pixels, pixels);
    drawGlyph(ctx, theme, look, (reach + 0.5) / pixels, (reach + 0.5) / pixels);
    sprite = new Uint32Array(ctx.getImageData(0, 0, 2 * reach + 1, 2 * reach + 1).data.buffer);
    if (sprites.size > 500) sprites.clear();
    sprites.set(name, sprite);
  }
  return sprite;
}

/**
 * @param {Frame} frame
 * @param {Mark} mark
 * @param {(i: number) => Look} lookOf
 */
export function stamp(frame, mark, lookOf) {
  const { ctx, box, pixels } = frame;
  const reach = Math.ceil((lookOf(0).radius * 1.6 + 1) * pixels);
  const [left, top] = [Math.floor(box.left * pixels) - 2 * reach, Math.floor(box.top * pixels) - 2 * reach];
  const [width, height] = [
    Math.ceil(box.right * pixels) - left + 2 * reach,
    Math.ceil(box.bottom * pixels) - top + 2 * reach,
  ];
  sheet ??= scratch();
  if (image?.width !== width || image.height !== height) {
    image = new ImageData(width, height);
    Object.assign(sheet.canvas, { width, height });
  }
  const target = new Uint32Array(image.data.buffer).fill(0);

  /** @type {Int32Array[]} For each look: offset, colour, offset, colour, ... */
  const stamps = [];
  for (let i = 0, count = countOf(mark); i < count; i++) {
    const x = Math.floor(frame.x(item(mark.x, i)) * pixels) - left;
    const y = Math.floor(frame.y(item(mark.y, i)) * pixels) - top;
    if (!(x >= reach && x < width - reach && y >= reach && y < height - reach)) continue;
    const kind = ((Math.max(-1, item(mark.group, i) ?? -1) % 120) + 1) * 8 + (item(mark.style, i) ?? 0);
    stamps[kind] ??= Int32Array.from(
      [...spriteOf(frame, lookOf(i), reach)].flatMap((colour, at) => {
        const [row, column] = [Math.floor(at / (2 * reach + 1)) - reach, (at % (2 * reach + 1)) - reach];
        return colour >>> 24 > 40 ? [row * width + column, colour] : [];
      }),
    );
    const pairs = stamps[kind];
    const middle = y * width + x;
    for (let j = 0; j < pairs.length; j += 2) {
      const at = middle + pairs[j];
      if (pairs[j + 1] >>> 24 >= target[at] >>> 24) target[at] = pairs[j + 1];
    }
  }
  sheet.putImageData(image, 0, 0);
  ctx.drawImage(sheet.canvas, left / pixels, top / pixels, width / pixels, height / pixels);
}
