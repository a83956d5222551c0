// What a press on a plot lands on, and which tool gets it. Mouse, touch and pen all come this way.
/** @import { Frame } from "../draw/frame.js" */
/** @import { Plot } from "./plot.js" */
/** @import { Stage } from "./stage.js" */
import { item } from "../draw/picture.js";
import { valueAt } from "../draw/scale.js";
import { radiusFor } from "../marks/points.js";
import { currentData } from "../run/points.js";
import { follow } from "./drag.js";

/**
 * @typedef {[number, number]} Pixel In the frame's pixels.
 * @typedef {{panel: string, x: number, y: number, row: number | null}} Spot A position, and the point that is there.
 * @typedef {object} Tool
 * @property {(plot: Plot, press: PointerEvent) => ((to: Pixel) => void) | null} [grab] takes a drag, by returning what follows it
 * @property {(plot: Plot, spot: Spot, press: PointerEvent) => boolean} [tap] takes a tap, by returning true
 */

/** How far from a point a fingertip may land and still mean it. */
export const FINGER = 22;

/**
 * The position in the data at this pixel, or at the plot's edge if the pixel is beyond it.
 * @param {Frame} frame
 * @param {number[]} pixel
 * @returns {[number, number]}
 */
export const positionAt = ({ x, y, box }, [px, py]) => [
  valueAt(x, Math.max(box.left, Math.min(box.right, px))),
  valueAt(y, Math.max(box.top, Math.min(box.bottom, py))),
];

/**
 * @param {Frame} frame
 * @param {number[]} pixel
 */
export const within = ({ box }, [x, y]) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/**
 * Where one of a mark's items is drawn, on a map or in 3-D. NaN if it is out of sight there.
 * @param {Frame} frame
 * @param {Record<string, any>} mark
 * @param {number} [i]
 * @returns {Pixel}
 */
export function pixelAt(frame, mark, i = 0) {
  const [x, y] = [item(mark.x, i), item(mark.y, i)];
  return frame.space?.project(x, y, item(mark.z, i)) ?? [frame.x(x), frame.y(y)];
}

/**
 * Where this plot shows the data's rows. One that cannot be edited may show them as its mark "points".
 * @param {Stage} stage
 * @param {Plot} plot
 * @returns {{x: ArrayLike<number>, y: ArrayLike<number>, z?: ArrayLike<number>} | null}
 */
export function rowsOn(stage, { panel }) {
  const data = currentData(stage.session);
  if (!data || panel.editable) return data;
  const { x, y, z } = stage.picture[panel.id]?.find(({ key }) => key === `${panel.id}/points`) ?? {
    x: 0,
    y: 0,
    z: 0,
  };
  return x?.length === data.x.length && y?.length === x.length ? { x, y, z } : null;
}

/**
 * What is at this pixel: the nearest point within reach, or else the bare position. Null off the plot.
 * @param {Stage} stage
 * @param {Plot} plot
 * @param {number[]} pixel
 * @param {number} [reach] at least the size of a point
 * @returns {Spot | null}
 */
export function spotAt(stage, plot, pixel, reach = 0) {
  const { frame, panel } = plot;
  if (!frame || !within(frame, pixel)) return null;
  const rows = rowsOn(stage, plot) ?? { x: [], y: [] };
  let [row, least] = [-1, Math.max(reach, radiusFor(frame, rows.x.length) + 3) ** 2];
  for (let i = 0; i < rows.x.length; i++) {
    const [x, y] = pixelAt(frame, rows, i);
    const distance = (x - pixel[0]) ** 2 + (y - pixel[1]) ** 2;
    if (distance <= least) [row, least] = [i, distance];
  }
  if (row >= 0) return { panel: panel.id, x: rows.x[row], y: rows.y[row], row };
  const at = frame.space ? frame.space.pick(pixel[0], pixel[1]) : positionAt(frame, pixel);
  return at && { panel: panel.id, x: at[0], y: at[1], row: null };
}

/**
 * Where a spot is on its plot now: a point may have moved since it was picked.
 * @param {Stage} stage
 * @param {Spot} spot
 * @returns {Pixel | null}
 */
export function pixelOf(stage, { panel, x, y, row }) {
  const plot = stage.plots.get(panel);
  if (!plot?.frame) return null;
  const rows = rowsOn(stage, plot);
  return row !== null && rows ? pixelAt(plot.frame, rows, row) : pixelAt(plot.frame, { x, y });
}

/**
 * @param {Stage} stage
 * @param {Plot} plot
 */
export function listen(stage, plot) {
  /** @type {((to: Pixel) => void) | null} */
  let drag = null;
  let alone = true;

  plot.canvas.addEventListener("pointerdown", (press) => {
    // A second finger makes it a pinch, and the first is then neither a drag nor a tap.
    alone = press.isPrimary;
    const spot = spotAt(stage, plot, plot.locate(press), press.pointerType === "touch" ? FINGER : 0);
    if (!alone || !spot || press.button !== 0) return;
    drag = null;
    for (const tool of stage.tools) drag ??= tool.grab?.(plot, press) ?? null;
    follow(
      press,
      (event) => alone && drag?.(plot.locate(event)),
      (outcome) => {
        drag = null;
        stage.session.release();
        if (outcome === "tap" && alone) stage.tools.some((tool) => tool.tap?.(plot, spot, press));
      },
    );
  });
  // A swipe that no tool has taken is left to scroll the page.
  plot.canvas.addEventListener("touchmove", (event) => drag && event.cancelable && event.preventDefault(), {
    passive: false,
  });
}
