// Edits a figure's points. `brushes.js` turns the pointer's presses into these edits.
/** @import { Spec } from "../types.js" */
/** @import { Figure } from "../figure/figure.js" */
import { classesOffered, currentData, listedData } from "../run/points.js";
import { Brushes } from "./brushes.js";
import { invite } from "./invitation.js";

/**
 * @typedef {"ask" | "add" | "spray" | "erase" | "relabel"} ToolName
 * @typedef {string | number} Label
 * @typedef {{drag?: boolean}} Options
 */

export class Editor {
  /** @type {ToolName} */ tool = "add";
  /** @type {Set<() => void>} Told when another tool or class is chosen. */ watchers = new Set();
  /** @type {Label | null} */ #label = null;

  /** @param {Figure} figure */
  constructor({ session, stage }) {
    this.session = session;
    this.stage = stage;
    this.brushes = new Brushes(this);
    stage.editor = this;
    stage.tools.unshift(this.brushes);
    session.watch((change) => {
      if (change === "load") this.#label = null;
    });
    invite(this);
  }

  /** The plot that the points are edited on. */
  get plot() {
    return [...this.stage.plots.values()].find(({ panel }) => panel.editable);
  }

  get classes() {
    return classesOffered(this.session);
  }

  /** The class of new points. Until one is chosen it is the first, or the one that is lacking. */
  get label() {
    const { classes } = this;
    if (this.#label !== null && classes.includes(this.#label)) return this.#label;
    const present = currentData(this.session)?.classes ?? [];
    return classes[present.length === 1 && present[0] === classes[0] ? 1 : 0];
  }

  /** @param {{tool?: ToolName, label?: Label}} choice */
  choose({ tool = this.tool, label }) {
    this.tool = tool;
    this.#label = label ?? this.#label;
    for (const watcher of this.watchers) watcher();
  }

  /**
   * Every edit of the points goes through here. The axes stay as they are, and the spec records them.
   * @param {(data: Spec["data"]) => Spec["data"] | null} edit returns the fields to replace, or null for none
   * @param {Options} [options]
   */
  change(edit, options) {
    const data = listedData(this.session);
    const edited = data && edit(data);
    if (!edited) return;
    const { plot } = this;
    plot?.hold();
    const axes = plot?.held;
    const frame = data.frame ?? (axes && [axes.x.lo, axes.x.hi, axes.y.lo, axes.y.hi]);
    this.session.edit({ data: { ...data, ...(frame ? { frame } : {}), ...edited } }, options);
  }

  /**
   * @param {number[][]} wanted as many as the algorithm has room for are added
   * @param {Options} [options]
   */
  add(wanted, options) {
    const { label } = this;
    this.#label = label ?? null;
    this.change(({ points, labels }) => {
      const room = Math.max(0, this.session.algorithm.most_points - points.length);
      const added = wanted.slice(0, room).map((point) => this.#fitted(point));
      if (!added.length) return null;
      return {
        points: [...points, ...added],
        labels:
          label === undefined
            ? undefined
            : [...(labels ?? points.map(() => label)), ...added.map(() => label)],
      };
    }, options);
  }

  /**
   * @param {number} row
   * @param {number[]} to
   * @param {Options} [options]
   */
  move(row, to, options) {
    this.change(
      ({ points }) => (row < points.length ? { points: points.with(row, this.#fitted(to)) } : null),
      options,
    );
  }

  /**
   * @param {(row: number) => boolean} unwanted
   * @param {Options} [options]
   */
  remove(unwanted, options) {
    /** @type {(_: unknown, row: number) => boolean} */
    const kept = (_, row) => !unwanted(row);
    this.change(
      ({ points, labels }) =>
        points.every(kept) ? null : { points: points.filter(kept), labels: labels?.filter(kept) },
      options,
    );
  }

  /**
   * @param {(row: number) => boolean} chosen
   * @param {Label} label
   * @param {Options} [options]
   */
  relabel(chosen, label, options) {
    this.change(({ labels = [] }) => {
      const given = /** @type {Label[]} */ (labels).map((own, row) => (chosen(row) ? label : own));
      return given.some((own, row) => own !== labels[row]) ? { labels: given } : null;
    }, options);
  }

  /**
   * Data of one column has no y.
   * @param {number[]} point
   */
  #fitted(point) {
    return point.slice(0, currentData(this.session)?.values.length);
  }
}
