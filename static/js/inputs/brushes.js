// What a tap and a drag do to the points, with each of the editor's tools.
/** @import { Frame } from "../draw/frame.js" */
/** @import { Plot } from "../figure/plot.js" */
/** @import { Pixel, Spot } from "../figure/pointer.js" */
/** @import { Editor } from "./editor.js" */
import { FINGER, pixelOf, positionAt, spotAt, within } from "../figure/pointer.js";
import { currentData } from "../run/points.js";

/** @type {Record<string, number | undefined>} Each brush's radius, in pixels. */
const RADII = { spray: 26, erase: 16, relabel: 16 };
const SPRAY_EVERY = 6;
const BURST = 8;
/** A finger must be this near a point to drag it. Any further, and it is scrolling the page. */
const GRIP = 10;

/**
 * Points scattered about a pixel, thickest in the middle.
 * @param {Frame} frame
 * @param {number[]} centre
 * @param {number} count
 */
function scattered(frame, [x, y], count) {
  const pixels = Array.from({ length: count }, () => {
    const [radius, angle] = [(RADII.spray ?? 0) * Math.random() ** 0.7, 2 * Math.PI * Math.random()];
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
  return pixels.filter((pixel) => within(frame, pixel)).map((pixel) => positionAt(frame, pixel));
}

/**
 * How far a pixel is from a stroke, so that a quick one skips nothing.
 * @param {number[]} pixel
 * @param {number[]} from
 * @param {number[]} to
 */
function distance([x, y], [x1, y1], [x2, y2]) {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const t = Math.max(0, Math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(x - x1 - t * dx, y - y1 - t * dy);
}

export class Brushes {
  #ring = Object.assign(document.createElement("div"), { className: "brush" });

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    editor.stage.eachPlot((plot) => {
      const { canvas } = plot;
      canvas.addEventListener("pointermove", (event) => this.#hover(plot, event));
      canvas.addEventListener("pointerleave", () => this.#hover(plot, null));
      let mouse = true;
      canvas.addEventListener("pointerdown", (event) => (mouse = event.pointerType === "mouse"));
      canvas.addEventListener("contextmenu", (event) => {
        // A finger that rests on a point before dragging it raises this event too.
        const row = mouse && plot.panel.editable ? spotAt(editor.stage, plot, plot.locate(event))?.row : null;
        if (typeof row !== "number") return;
        event.preventDefault();
        editor.remove((other) => other === row);
      });
    });
  }

  /**
   * @param {Plot} plot
   * @param {PointerEvent} press
   * @returns {((to: Pixel) => void) | null}
   */
  grab(plot, press) {
    const { editor } = this;
    const { frame } = plot;
    if (!plot.panel.editable || !frame) return null;
    const start = plot.locate(press);
    if (RADII[editor.tool]) return this.#stroke(frame, start);
    const spot = this.#gripped(plot, press);
    const row = spot?.row ?? null;
    if (!spot || row === null) return null;
    const [dx, dy] = [frame.x(spot.x) - start[0], frame.y(spot.y) - start[1]];
    return ([x, y]) => editor.move(row, positionAt(plot.frame ?? frame, [x + dx, y + dy]), { drag: true });
  }

  /**
   * @param {Plot} plot
   * @param {Spot} spot
   * @param {PointerEvent} [press]
   */
  tap({ panel, frame }, { x, y, row }, press) {
    const { editor } = this;
    const { tool, stage, session } = editor;
    if (!panel.editable || !frame) return false;
    /** @param {number} other */
    const tapped = (other) => other === row;
    if (tool === "spray") editor.add(scattered(frame, [frame.x(x), frame.y(y)], BURST));
    else if (tool === "erase") editor.remove(tapped);
    else if (tool === "relabel") editor.relabel(tapped, this.#otherClass(row));
    else if (tool === "ask") return false;
    // With no run there is nothing to ask, so a tap near a point can only mean another point.
    else if (!session.moment && press) editor.add([positionAt(frame, editor.plot?.locate(press) ?? [])]);
    // A tap beside an open answer closes it, and must not change the data as well.
    else if (row !== null || (press && stage.selected)) return false;
    else editor.add([[x, y]]);
    return true;
  }

  /**
   * The point that this press takes hold of.
   * @param {Plot} plot
   * @param {PointerEvent} press
   */
  #gripped(plot, press) {
    const { stage, tool } = this.editor;
    const pixel = plot.locate(press);
    if (press.pointerType !== "touch") return tool === "add" ? spotAt(stage, plot, pixel) : null;
    const picked = stage.selected?.panel === plot.panel.id ? pixelOf(stage, stage.selected) : null;
    const near = picked && distance(pixel, picked, picked) <= FINGER;
    return tool === "add" ? spotAt(stage, plot, near ? picked : pixel, near ? 0 : GRIP) : null;
  }

  /**
   * The chosen class; or for a point that has it already, the next.
   * @param {number | null} row
   */
  #otherClass(row) {
    const { label, classes, session } = this.editor;
    const data = currentData(session);
    if (row === null || !data?.group || data.classes[data.group[row]] !== label) return label;
    return classes[(classes.indexOf(label) + 1) % classes.length];
  }

  /**
   * @param {Frame} frame
   * @param {Pixel} start
   * @returns {(to: Pixel) => void}
   */
  #stroke(frame, start) {
    const { editor } = this;
    const { tool, label } = editor;
    let from = start;
    return (to) => {
      const [x, y] = from;
      if (tool === "spray") {
        const count = Math.floor(distance(to, from, from) / SPRAY_EVERY);
        if (!count) return;
        const along = Array.from({ length: count }, (_, i) => (i + 1) / count);
        const points = along.flatMap((t) => scattered(frame, [x + t * (to[0] - x), y + t * (to[1] - y)], 1));
        editor.add(points, { drag: true });
      } else {
        const data = currentData(editor.session) ?? { x: [], y: [] };
        /** @param {number} row */
        const under = (row) => {
          const pixel = [frame.x(data.x[row]), frame.y(data.y[row])];
          return within(frame, pixel) && distance(pixel, [x, y], to) <= (RADII[tool] ?? 0);
        };
        if (tool === "erase") editor.remove(under, { drag: true });
        else editor.relabel(under, label, { drag: true });
      }
      from = to;
    };
  }

  /**
   * Shows what a press would do.
   * @param {Plot} plot
   * @param {PointerEvent | null} event
   */
  #hover(plot, event) {
    const { stage, tool } = this.editor;
    const pixel = event && plot.panel.editable && plot.flat ? plot.locate(event) : null;
    const spot = pixel && spotAt(stage, plot, pixel);
    const radius = spot && RADII[tool];
    const adding = spot?.row === null ? "add" : "move";
    plot.canvas.dataset.cursor = !spot || tool === "ask" ? "" : radius ? "brush" : adding;
    if (!pixel || !radius) return this.#ring.remove();
    const { scale } = stage.theme;
    this.#ring.style.width = `${2 * radius * scale}px`;
    this.#ring.style.translate = `${(pixel[0] - radius) * scale}px ${(pixel[1] - radius) * scale}px`;
    if (this.#ring.parentNode !== plot.element) plot.element.append(this.#ring);
  }
}
