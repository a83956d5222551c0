// From a box in space to the page. The box runs from 0 to 1 along u, v and w, and w is up.
/** @import { Box } from "../draw/geometry.js" */

/**
 * @typedef {object} Pose Where the eye is, in radians.
 * @property {number} turn about the upright; at 0, u runs to the right
 * @property {number} tilt above the floor
 */

export const [LOWEST, HIGHEST] = [0.08, 1.5];

/** A landscape is drawn lower than a cube, and may be widened to fill its panel. */
const LANDSCAPE = { height: 0.62, widest: 1.4 };
const CUBE = { height: 1, widest: 1 };

/** Parallel projection. The scale does not depend on the turn, so the box keeps its size as it spins. */
export class Camera {
  /**
   * @param {Pose} pose
   * @param {Box} box the room on the page
   * @param {boolean} landscape
   */
  constructor({ turn, tilt }, box, landscape) {
    const { height, widest } = landscape ? LANDSCAPE : CUBE;
    const [cos, sin, level, raised] = [Math.cos(turn), Math.sin(turn), Math.cos(tilt), Math.sin(tilt)];
    const mostAcross = Math.max(1, box.right - box.left) / Math.SQRT2;
    const mostDown = Math.max(1, box.bottom - box.top) / (Math.SQRT2 * raised + height * level);
    const down = Math.min(mostAcross, mostDown);
    const across = Math.min(mostAcross, down * widest);
    this.height = height;
    /** How far the box can stretch each side of the middle. */
    this.reach = across / Math.SQRT2;
    this.middle = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    this.right = [cos * across, sin * across];
    this.down = [sin * raised * down, -cos * raised * down, -height * level * down];
    /** A step towards the eye. */
    this.eye = [sin * level, -cos * level, raised / height];
  }

  /** @type {(u: number, v: number) => number} */
  x = (u, v) => this.middle[0] + (u - 0.5) * this.right[0] + (v - 0.5) * this.right[1];

  /** @type {(u: number, v: number, w: number) => number} */
  y = (u, v, w) =>
    this.middle[1] + (u - 0.5) * this.down[0] + (v - 0.5) * this.down[1] + (w - 0.5) * this.down[2];

  /** @type {(u: number, v: number, w: number) => number} Greater is nearer the eye. */
  near = (u, v, w) => u * this.eye[0] + v * this.eye[1] + w * this.eye[2] * this.height ** 2;

  /**
   * The place at height w that is seen at this pixel.
   * @param {number} x
   * @param {number} y
   * @param {number} w
   */
  under(x, y, w) {
    const [[a, b], [c, d, e]] = [this.right, this.down];
    const [dx, dy] = [x - this.middle[0], y - this.middle[1] - (w - 0.5) * e];
    return [0.5 + (d * dx - b * dy) / (a * d - b * c), 0.5 + (a * dy - c * dx) / (a * d - b * c)];
  }
}
