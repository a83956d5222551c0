// Pixels with a depth each. Thousands of facets or points are written here far faster than a canvas fills them.
/** @import { Box } from "../draw/geometry.js" */

/** Beyond this many pixels a picture is no sharper to the eye, only slower. */
const MOST = { still: 3e6, moving: 3.5e5 };

/**
 * @param {string} hex as #rrggbb
 * @returns {number[]}
 */
export const channelsOf = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/** @type {(red: number, green: number, blue: number, alpha?: number) => number} As `ImageData` stores it. */
export const packed = (red, green, blue, alpha = 255) => (alpha << 24) | (blue << 16) | (green << 8) | red;

export class Raster {
  canvas = document.createElement("canvas");
  image = new ImageData(1, 1);
  colours = new Int32Array(1);
  depths = new Float32Array(1);
  /** Its pixels to one of the page's. */ density = 1;
  /** @type {Box} */ box = { left: 0, top: 0, right: 1, bottom: 1 };
  /** @type {unknown[]} */ #inputs = [];

  /**
   * Draws it, after having `write` fill it again if anything that it depends on has changed.
   * @param {{ctx: CanvasRenderingContext2D, pixels: number, moving: boolean}} target
   * @param {Box} box
   * @param {unknown[]} depends compared by identity
   * @param {() => void} write
   */
  draw({ ctx, pixels, moving }, box, depends, write) {
    const [across, down] = [box.right - box.left, box.bottom - box.top];
    if (across < 1 || down < 1) return;
    const wanted = moving ? pixels : Math.max(pixels, 2 * Math.min(pixels, 1.5)) || 3;
    const density = Math.min(wanted, Math.sqrt(MOST[moving ? "moving" : "still"] / (across * down)));
    const inputs = [box.left, box.top, across, down, ...depends];
    if (density > this.density || inputs.some((input, i) => input !== this.#inputs[i])) {
      [this.#inputs, this.density, this.box] = [inputs, density, box];
      this.#clear(Math.ceil(across * density), Math.ceil(down * density));
      write();
      this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
    }
    const { width, height } = this.image;
    ctx.drawImage(this.canvas, box.left, box.top, width / this.density, height / this.density);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #clear(width, height) {
    if (this.image.width !== width || this.image.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.image = new ImageData(width, height);
      this.colours = new Int32Array(this.image.data.buffer);
      this.depths = new Float32Array(width * height);
    }
    this.colours.fill(0);
    this.depths.fill(-1e9);
  }
}
