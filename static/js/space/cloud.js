// Thousands of points in space, as small discs, the nearer over the farther.
/** @import { Mark } from "../types.js" */
/** @import { Theme } from "../draw/theme.js" */
/** @import { Raster } from "./raster.js" */
import { HIDDEN } from "../draw/glyph.js";
import { item } from "../draw/picture.js";
import { channelsOf, packed } from "./raster.js";

/**
 * @param {Raster} raster
 * @param {Mark} mark in pixels, with each point's `near`
 * @param {Theme} theme
 * @param {number} usual the radius, where the mark gives none
 */
export function scatter({ colours, depths, density, box, image }, mark, theme, usual) {
  const { width, height } = image;
  /** @type {number[]} By group, from -1. */
  const known = [];
  /** @param {number} group */
  const rgbOf = (group) => {
    known[group + 1] ??= channelsOf(theme.colour(group < 0 ? mark.colour : `c${group}`)).reduce(
      (rgb, part) => rgb * 256 + part,
    );
    return known[group + 1];
  };
  for (let i = 0; i < mark.x.length; i++) {
    if (item(mark.style, i) === HIDDEN) continue;
    const rgb = item(mark.rgb, i) ?? rgbOf(Math.max(-1, item(mark.group, i) ?? -1));
    const radius = Math.max(0.75, (item(mark.size, i) ?? usual) * density);
    const x = (mark.x[i] - box.left) * density;
    const y = (mark.y[i] - box.top) * density;
    const face = packed(rgb >> 16, (rgb >> 8) & 255, rgb & 255);
    // A rim towards mid grey shows a white point on a white page, and a black one on a black page.
    const rim = ((face >> 1) & 0x7f7f7f) + ((face >> 2) & 0x3f3f3f) + packed(24, 24, 24);
    const inner = (radius - 0.6 * density) ** 2;
    const right = Math.min(width - 1, x + radius);
    const bottom = Math.min(height - 1, y + radius);
    for (let row = Math.max(0, Math.ceil(y - radius)); row <= bottom; row++) {
      for (let column = Math.max(0, Math.ceil(x - radius)); column <= right; column++) {
        const squared = (column - x) * (column - x) + (row - y) * (row - y);
        const at = row * width + column;
        if (squared > radius * radius || mark.near[i] <= depths[at]) continue;
        depths[at] = mark.near[i];
        colours[at] = squared > inner && radius > 1.5 * density ? rim : face;
      }
    }
  }
}
