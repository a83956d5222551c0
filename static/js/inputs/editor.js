// Edits the points on the plot: click to add, drag to move, and remove.
/** @import { Spec } from "../types.js" */
/** @import { Figure } from "../figure/figure.js" */
/** @import { Plot } from "../figure/plot.js" */
import { valueAt } from "../draw/scale.js";
import { follow } from "../figure/drag.js";
import { classesOf, currentData, listedData } from "../run/points.js";

export class Editor {
  /** @type {"add" | "erase"} */ tool = "add";
  /** @type {string | number | null} */ #label = null;

  /** @param {Figure} figure */
  constructor({ session, stage }) {
    this.session = session;
    this.stage = stage;
    /** @param {Plot} plot */
    const attach = (plot) => {
      plot.canvas.addEventListener("pointerdown", (event) => this.#press(plot, event));
      plot.canvas.addEventListener("pointermove", (event) => {
        const over = plot.panel.editable && this.rowAt(plot, event) >= 0;
        plot.canvas.style.cursor = !plot.panel.editable
          ? ""
          : !over
            ? "crosshair"
            : this.tool === "erase"
              ? "pointer"
              : "grab";
      });
      plot.canvas.addEventListener("contextmenu", (event) => {
        const row = plot.panel.editable ? this.rowAt(plot, event) : -1;
        if (row < 0) return;
        event.preventDefault();
        this.remove((other) => other === row);
      });
    };
    stage.plots.forEach(attach);
    stage.onPlot.add(attach);
  }

  /** The classes that a new point can have: those present, and while there is room one more. */
  get classes() {
    const most = this.session.algorithm.classes;
    const labels = [...(currentData(this.session)?.classes ?? [])];
    const spare = typeof labels[0] === "number" ? [0, 1, 2, 3, 4, 5, 6, 7, 8] : [..."ABCDEFGHI"];
    const wanted = Math.min(most, Math.max(2, labels.length + 1));
    return most
      ? classesOf([
          ...labels,
          ...spare.filter((label) => !labels.includes(label)).slice(0, Math.max(0, wanted - labels.length)),
        ])
      : [];
  }

  get label() {
    const { classes } = this;
    return this.#label !== null && classes.includes(this.#label) ? this.#label : classes[0];
  }

  set label(label) {
    this.#label = label;
  }

  /**
   * The row of the point under the pointer, or -1.
   * @param {Plot} plot
   * @param {MouseEvent} event
   */
  rowAt(plot, event) {
    const data = currentData(this.session);
    if (!data || !plot.frame) return -1;
    const [x, y] = plot.locate(event);
    let [row, least] = [-1, (data.x.length <= 12 ? 11 : 7) ** 2];
    for (let i = 0; i < data.x.length; i++) {
      const distance = (plot.frame.x(data.x[i]) - x) ** 2 + (plot.frame.y(data.y[i]) - y) ** 2;
      if (distance <= least) [row, least] = [i, distance];
    }
    return row;
  }

  /**
   * Every edit of the points goes through here. The axes stay as they are, and the spec records them.
   * @param {(data: Spec["data"]) => Spec["data"]} edit returns the fields to replace
   * @param {{drag?: boolean}} [options]
   */
  change(edit, options) {
    const data = listedData(this.session);
    if (!data) return;
    const plot = [...this.stage.plots.values()].find(({ panel }) => panel.editable);
    plot?.hold();
    const frame =
      data.frame ?? (plot && [plot.shown.x.lo, plot.shown.x.hi, plot.shown.y.lo, plot.shown.y.hi]);
    this.session.edit({ data: { ...data, ...(frame ? { frame } : {}), ...edit(data) } }, options);
  }

  /** @param {(row: number) => boolean} unwanted */
  remove(unwanted) {
    /** @type {(_: unknown, row: number) => boolean} */
    const kept = (_, row) => !unwanted(row);
    this.change(({ points, labels }) => ({
      points: points.filter(kept),
      ...(labels ? { labels: labels.filter(kept) } : {}),
    }));
  }

  /**
   * @param {Plot} plot
   * @param {PointerEvent} press
   */
  #press(plot, press) {
    const { frame } = plot;
    if (!plot.panel.editable || !frame || press.button !== 0) return;
    const { box } = frame;
    const [x, y] = plot.locate(press);
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) return;
    /** @param {PointerEvent} event */
    const pointAt = (event) => {
      const [px, py] = plot.locate(event);
      const point = [
        valueAt(frame.x, Math.max(box.left, Math.min(box.right, px))),
        valueAt(frame.y, Math.max(box.top, Math.min(box.bottom, py))),
      ];
      return point.slice(0, currentData(this.session)?.values.length);
    };
    const row = this.rowAt(plot, press);
    /** @param {PointerEvent} event */
    const drag = (event) => {
      if (row >= 0 && this.tool === "add")
        this.change(({ points }) => ({ points: points.with(row, pointAt(event)) }), { drag: true });
    };
    follow(press, drag, (outcome) => {
      if (outcome !== "tap") this.session.release();
      else if (this.tool === "erase" && row >= 0) this.remove((other) => other === row);
      else if (this.tool === "add" && row < 0) this.add([pointAt(press)]);
    });
  }

  /**
   * @param {number[][]} added
   * @param {{drag?: boolean}} [options]
   */
  add(added, options) {
    const { label } = this;
    /** @param {Spec["data"]} data */
    const edit = ({ points, labels }) => ({
      points: [...points, ...added],
      labels:
        label === undefined ? undefined : [...(labels ?? points.map(() => label)), ...added.map(() => label)],
    });
    this.change(edit, options);
  }
}
