// One set of colours for a whole GIF, so that nothing flickers from frame to frame.
import { quantize } from "../../vendor/gifenc.js";

/** The last place of the 256 stands for "as in the frame before". */
export const UNCHANGED = 255;
const EXACT = 64;

export class Palette {
  /** @type {Map<number, number>} */ #places = new Map();

  /** @param {Uint32Array[]} samples some frames' pixels */
  constructor(samples) {
    /** @type {Map<number, number>} */
    const counts = new Map();
    for (const pixels of samples) for (const pixel of pixels) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
    // Flat areas keep their very colour. Only edges and shading are approximated.
    const colours = [...counts].sort((a, b) => b[1] - a[1]).map(([pixel]) => pixel);
    const rest = new Uint8Array(Uint32Array.from(colours.slice(EXACT)).buffer);
    /** @type {number[][]} */
    this.colours = [
      ...colours.slice(0, EXACT).map(channels),
      ...(rest.length ? quantize(rest, UNCHANGED - EXACT) : []),
    ];
  }

  /** All 256 places, as the file lists them. */
  get table() {
    return Array.from({ length: 256 }, (_, place) => this.colours[place] ?? [0, 0, 0]);
  }

  /** @param {number} pixel */
  placeOf(pixel) {
    let place = this.#places.get(pixel);
    if (place === undefined) {
      const [red, green, blue] = channels(pixel);
      const gaps = this.colours.map(([r, g, b]) => (r - red) ** 2 + (g - green) ** 2 + (b - blue) ** 2);
      place = gaps.indexOf(Math.min(...gaps));
      this.#places.set(pixel, place);
    }
    return place;
  }
}

/** @param {number} pixel */
const channels = (pixel) => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];
