// Fits the figure to its frame, and tells the parent what height would suit it.
/** @import { Figure } from "../figure/figure.js" */
import { html, render } from "../../vendor/lit.js";

/** Below this width, panels do not fit side by side. */
const NARROW = 560;
const STACKED_PANEL = 200;

export class Fit {
  #tabs = Object.assign(document.createElement("div"), { className: "embedded-tabs" });
  /** The panel on show, where there is room for only one. */ #chosen = "";
  #reported = 0;

  /**
   * @param {HTMLElement} element
   * @param {Figure} figure
   * @param {boolean} alone whether the figure is all that the frame holds
   */
  constructor(element, figure, alone) {
    this.alone = alone;
    this.element = element;
    this.figure = figure;
    this.#tabs.setAttribute("role", "group");
    this.#tabs.setAttribute("aria-label", "Panels");
    element.prepend(this.#tabs);
    let frame = 0;
    const soon = () => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => this.#fit());
    };
    const sizes = new ResizeObserver(soon);
    for (const part of [element, figure.narration, figure.stage.element]) sizes.observe(part);
    figure.session.watch((change) => change === "run" && soon());
    figure.stage.onPlot.add(soon);
  }

  /** Canvas knows this message, and so does `static/resize.js`. */
  report() {
    if (this.alone && this.#reported)
      parent.postMessage({ subject: "lti.frameResize", height: this.#reported }, "*");
  }

  #fit() {
    const { element, figure } = this;
    const { clientWidth: width, clientHeight: height } = element;
    const { comparison } = figure;
    const plots = comparison?.showing(figure) ?? [...figure.stage.plots.values()];
    if (!width || !plots.length) return;
    const narrow = width < NARROW;
    element.classList.toggle("narrow", narrow);

    // What suits the plots depends on the width alone, so that growing the frame never asks for more.
    const suits = narrow
      ? Math.min((comparison ? 0.55 : 0.9) * width, 380) + STACKED_PANEL * (plots.length - 1)
      : Math.max(320, Math.min(0.47 * width, 560));
    const room = figure.stage.element.offsetHeight + this.#tabs.offsetHeight;
    const single = narrow && !comparison && plots.length > 1 && room < 0.85 * suits;
    const chosen = plots.find(({ panel }) => panel.id === this.#chosen) ?? plots[0];
    for (const plot of plots) plot.element.classList.toggle("put-away", single && plot !== chosen);
    /** @param {string} id */
    const choose = (id) => {
      this.#chosen = id;
      this.#fit();
    };
    render(
      (single ? plots : []).map(
        ({ panel }) =>
          html`<button aria-pressed=${panel === chosen.panel} title=${panel.title} @click=${() => choose(panel.id)}>${panel.title}</button>`,
      ),
      this.#tabs,
    );

    const wanted = Math.ceil(height - room + suits);
    if (Math.abs(wanted - this.#reported) <= 2) return; // sizes are rounded
    this.#reported = wanted;
    this.report();
  }
}
