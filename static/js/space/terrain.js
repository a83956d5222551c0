// A surface in the unit box: how high it is anywhere, and what it hides.
/** @import { Mark } from "../types.js" */
/** @import { Scale } from "../draw/scale.js" */
/** @import { Camera } from "./camera.js" */

/** A mark lies on the true surface, which a grid only approximates. This much of a dip does not hide it. */
const SLACK = 0.012;
const STRIDE = 1 / 90;
/** Heights far above the box are brought down to this, so that one infinite node does not spoil its cells. */
const TALLEST = 8;
const BINS = 1024;

/**
 * For each of many even bins along a side, the cell that it begins in.
 * @param {Float64Array} nodes
 */
function cellsAlong(nodes) {
  let cell = 0;
  return Uint16Array.from({ length: BINS + 1 }, (_, bin) => {
    while (cell < nodes.length - 2 && nodes[cell + 1] <= bin / BINS) cell++;
    return cell;
  });
}

export class Terrain {
  /**
   * @param {Mark} surface
   * @param {Scale[]} scales from each axis to the unit box
   */
  constructor({ xs, ys, heights }, [u, v, w]) {
    this.us = Float64Array.from(xs, u);
    this.vs = Float64Array.from(ys, v);
    this.ws = Float64Array.from(heights, (/** @type {number} */ z) =>
      z <= w.axis.lo ? 0 : Math.min(TALLEST, w(z)),
    );
    this.columnOf = cellsAlong(this.us);
    this.rowOf = cellsAlong(this.vs);
  }

  /**
   * NaN outside the box or the grid.
   * @param {number} u
   * @param {number} v
   */
  height(u, v) {
    if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1)) return Number.NaN;
    const { us, vs, ws } = this;
    const i = this.columnOf[(u * BINS) | 0];
    const j = this.rowOf[(v * BINS) | 0];
    const s = (u - us[i]) / (us[i + 1] - us[i]);
    const t = (v - vs[j]) / (vs[j + 1] - vs[j]);
    if (s < -0.01 || t < -0.01 || s > 1.5 || t > 1.5) return Number.NaN;
    const at = j * us.length + i;
    const above = at + us.length;
    return (1 - t) * (ws[at] + s * (ws[at + 1] - ws[at])) + t * (ws[above] + s * (ws[above + 1] - ws[above]));
  }

  /**
   * Whether the surface lies between this place and the eye. What is above the box is cut away, and hides nothing.
   * @param {Camera} camera
   * @param {number} u
   * @param {number} v
   * @param {number} w
   */
  hides({ eye }, u, v, w) {
    const from = Math.max(w, this.height(u, v) || 0) + SLACK;
    for (let t = STRIDE; from + t * eye[2] < 1; t += STRIDE) {
      const ground = this.height(u + t * eye[0], v + t * eye[1]);
      if (ground > from + t * eye[2]) return true;
      if (Number.isNaN(ground)) break;
    }
    return false;
  }

  /**
   * The place on the surface that is seen at this pixel.
   * @param {Camera} camera
   * @param {number} x
   * @param {number} y
   */
  pick(camera, x, y) {
    const fall = Math.min(1 / 400, STRIDE * camera.eye[2]);
    let before = Number.NaN;
    for (let w = 1; w > -2 * fall; w -= fall) {
      const [u, v] = camera.under(x, y, w);
      const gap = w - this.height(u, v);
      if (gap * before <= 0) return camera.under(x, y, w + (fall * gap) / (gap - before || 1));
      before = gap;
    }
    return null;
  }
}
