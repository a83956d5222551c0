// The step that is showing, as a PNG or an SVG.
/** @import { Stage } from "../figure/stage.js" */
import { address } from "../boot.js";
import { unreachable } from "../run/server.js";
import { blank, Sheet } from "./sheet.js";
import { svgOf } from "./svg.js";

/** Eight inches at 300 dots an inch. */
const PRINT_WIDTH = 2400;
/** Safari on a phone allows no larger canvas. */
const MOST_PIXELS = 4096 ** 2;
/** A whole pHYs chunk: 11,811 pixels a metre each way, which is 300 an inch; then its checksum. */
const DENSITY = "00000009 70485973 00002e23 00002e23 01 78a53f76";
const HEADER_BYTES = 33;

/**
 * @param {Stage} stage
 * @param {string | null} panel
 */
function still(stage, panel) {
  const { picture } = stage;
  const words = stage.session.moment?.record.scene.words ?? [];
  const sheet = new Sheet(stage, panel, [words]);
  /** @type {(ctx: CanvasRenderingContext2D, pixels: number) => void} */
  const paint = (ctx, pixels) => sheet.paint(ctx, pixels, picture, words);
  return { width: sheet.width, height: sheet.height, paint };
}

/**
 * @param {Stage} stage
 * @param {string | null} panel
 * @param {number} [pixels] device pixels to one of ours; by default, enough for print
 */
export function canvasOf(stage, panel, pixels) {
  const { width, height, paint } = still(stage, panel);
  pixels ??= Math.min(Math.max(3, Math.ceil(PRINT_WIDTH / width)), Math.sqrt(MOST_PIXELS / width / height));
  const ctx = blank(width * pixels, height * pixels);
  paint(ctx, pixels);
  return ctx.canvas;
}

/**
 * @param {Stage} stage
 * @param {string | null} panel
 */
export async function png(stage, panel) {
  /** @type {Blob} */
  const plain = await new Promise((resolve) =>
    canvasOf(stage, panel).toBlob((blob) => blob && resolve(blob)),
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
 * @param {Stage} stage
 * @param {string | null} panel
 */
export async function svg(stage, panel) {
  const style = await fontFace();
  const { width, height, paint } = still(stage, panel);
  const { algorithm, moment } = stage.session;
  const title = `${algorithm.title}. ${moment?.record.caption}`;
  const family = getComputedStyle(stage.element).fontFamily;
  return new Blob([svgOf({ width, height, title, family, style }, (ctx) => paint(ctx, 0))], {
    type: "image/svg+xml",
  });
}
