// A panel's legend, along its bottom edge, where it covers no data.
/** @import { Key, Panel } from "../types.js" */
/** @import { Canvas } from "./frame.js" */
/** @import { Theme } from "./theme.js" */
import { drawGlyph, shapeOf } from "./glyph.js";
import { shortened } from "./lettering.js";

export const ROW = 18;
const [SIZE, EDGE, SWATCH, GAP, LONGEST] = [12, 14, 19, 14, 150];

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Theme} theme
 * @param {Panel} panel
 * @param {number} width
 * @returns {{key: Key, x: number}[][]} the first row leaves room for the x axis's label
 */
export function legendRows(ctx, theme, panel, width) {
  if (!panel.legend.length) return [];
  ctx.font = theme.font(SIZE);
  /** @type {{key: Key, x: number}[][]} */
  const rows = [[]];
  let [x, end] = [EDGE, width - EDGE - (panel.axes ? ctx.measureText(panel.x.label).width + GAP : 0)];
  for (const key of panel.legend) {
    const length = SWATCH + Math.min(LONGEST, ctx.measureText(key.text).width);
    if (x + length > end) {
      rows.push([]);
      [x, end] = [EDGE, width - EDGE];
    }
    rows[rows.length - 1].push({ key, x });
    x += length + GAP;
  }
  return rows;
}

/**
 * @param {Canvas} canvas
 * @param {Panel} panel
 */
export function drawLegend({ ctx, theme, width, height }, panel) {
  const rows = legendRows(ctx, theme, panel, width);
  ctx.textAlign = "left";
  for (const [i, row] of rows.entries()) {
    const y = height - 14 - ROW * (rows.length - 1 - i);
    for (const { key, x } of row) {
      const colour = theme.colour(key.colour);
      if (key.shape === "line" || key.shape === "dashed") {
        ctx.fillStyle = colour;
        if (key.shape === "line") ctx.fillRect(x, y - 1.25, 14, 2.5);
        else for (const dash of [0, 5.5, 11]) ctx.fillRect(x + dash, y - 0.75, 3.5, 1.5);
      } else {
        drawGlyph(
          ctx,
          theme,
          { shape: key.shape ?? shapeOf(key.group), style: key.style, colour, radius: 5 },
          x + 7,
          y,
        );
      }
      ctx.fillStyle = theme.colour("muted");
      ctx.fillText(shortened(ctx, key.text, LONGEST), x + SWATCH, y);
    }
  }
}
