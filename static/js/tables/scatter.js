// The small plot in the preview.
/** @import { Algorithm, Mark, Spec } from "../types.js" */
/** @import { Session } from "../run/session.js" */
import { themeOf } from "../draw/theme.js";
import { plainPanel, plainPicture } from "../figure/plain.js";
import { Plot } from "../figure/plot.js";
import { currentData } from "../run/points.js";

export class Scatter {
  element = Object.assign(document.createElement("div"), { className: "scatter" });
  /** @type {{plot: Plot, marks: Mark[]} | null} */ #shown = null;

  constructor() {
    new ResizeObserver(() => this.#paint()).observe(this.element);
  }

  /**
   * @param {Spec["data"] | null} listed
   * @param {Algorithm} algorithm
   */
  show(listed, algorithm) {
    this.#shown = null;
    if (!listed) return this.element.replaceChildren();
    // These points as a session without a run would show them.
    const session = /** @type {Session} */ ({ spec: { data: listed }, algorithm });
    const data = currentData(session);
    const legend = (data?.classes ?? []).map((label, group) => ({
      text: String(label),
      colour: `c${group}`,
      group,
      shape: null,
      style: 0,
    }));
    const plot = new Plot({ ...plainPanel(session, data), id: "preview", title: "Preview", legend });
    this.#shown = { plot, marks: plainPicture(session, data).data.filter(({ type }) => type === "points") };
    this.element.replaceChildren(plot.element);
    this.#paint();
  }

  #paint() {
    this.#shown?.plot.measure();
    this.#shown?.plot.paint(this.#shown.marks, themeOf(this.element));
  }
}
