// The step that is showing, as a PNG or an SVG.
/** @import { Figure } from "../figure/figure.js" */
import { address } from "../boot.js";
import { unreachable } from "../run/server.js";
import { blank } from "./sheet.js";
import { Spread, sidesOf } from "./spread.js";
import { svgOf } from "./svg.js";

/** Eight inches at 300 dots an inch. */
const PRINT_WIDTH = 2400;
/** Safari on a phone allows no larger canvas. */
const MOST_PIXELS = 4096 ** 2;
/** A whole pHYs chunk: 11,811 pixels a metre each way, which is 300 an inch; then its checksum. */
const DENSITY = "00000009 70485973 00002e23 00002e23 01 78a53f76";
const HEADER_BYTES = 33;

/**
 * @param {Figure} figure
 * @param {string | null} panel
 */
function still(figure, panel) {
  const moments = sidesOf(figure).map(({ stage, session }) => ({
    picture: stage.picture,
    record: session.moment?.record,
  }));
  const sheet = new Spread(figure, panel, ({ moment }) => (moment ? [moment.record] : []));
  /** @type {(ctx: CanvasRenderingContext2D, pixels: number) => void} */
  const paint = (ctx, pixels) => sheet.paint(ctx, pixels, moments);
  return { width: sheet.width, height: sheet.height, paint };
}

/**
 * @param {Figure} figure
 * @param {string | null} panel
 * @param {number} [pixels] device pixels to one of ours; by default, enough for print
 */
export function canvasOf(figure, panel, pixels) {
  const { width, height, paint } = still(figure, panel);
  pixels ??= Math.min(Math.max(3, Math.ceil(PRINT_WIDTH / width)), Math.sqrt(MOST_PIXELS / width / height));
  const ctx = blank(width * pixels, height * pixels);
  paint(ctx, pixels);
  return ctx.canvas;
}

/**
 * @param {Figure} figure
 * @param {string | null} panel
 */
export async function png(figure, panel) {
  /** @type {Blob} */
  const plain = await new Promise((resolve) =>
    canvasOf(figure, panel).toBlob((blob) => blob && resolve(blob)),
  );
  const density = Uint8Array.from(DENSITY.match(/\w\w/g) ?? [], (byte) => Number.parseInt(byte, 16));
  return new Blob([plain.slice(0, HEADER_BYTES), density, plain.slice(HEADER_BYTES)], { type: "image/png" });
}

/** @returns {Promise<string>} */
async function fontFace() {
  const response = await fetch(address("static/vendor/inter.woff2")).catch(() => null);
  if (!response?.ok) throw unreachable();
  const bytes = new Uint8Array(await response.arrayBuffer());
  const font = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `@font-face{font-family:Inter;font-weight:400 700;src:url(data:font/woff2;base64,${font})}`;
}

/**
 * @param {Figure} figure
 * @param {string | null} panel
 */
export async function svg(figure, panel) {
  const style = await fontFace();
  const { width, height, paint } = still(figure, panel);
  const title = figure.sessions
    .map(({ algorithm, moment }) => `${algorithm.title}. ${moment?.record.caption}`)
    .join(" ");
  const family = getComputedStyle(figure.element).fontFamily;
  return new Blob([svgOf({ width, height, title, family, style }, (ctx) => paint(ctx, 0))], {
    type: "image/svg+xml",
  });
}
