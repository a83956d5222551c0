// One panel on the page: a canvas at device resolution, and a layer for what can take focus.
/** @import { Mark, Panel } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
/** @import { Theme } from "../draw/theme.js" */
import { paintPanel, titleOf } from "../draw/paint.js";

export class Plot {
  element = Object.assign(document.createElement("div"), { className: "plot" });
  canvas = document.createElement("canvas");
  layer = Object.assign(document.createElement("div"), { className: "plot-layer" });
  /** @type {Frame | null} As last drawn. */ frame = null;
  /** @type {Pick<Panel, "x" | "y" | "aspect"> | null} Axes that stay while their panel's would change. */ held =
    null;
  /** The buttons in its top right corner. */
  tools = Object.assign(document.createElement("div"), { className: "plot-tools" });
  /** An add-on may put another in its place. */
  painter = paintPanel;
  width = 0;
  height = 0;

  /** @param {Panel} panel */
  constructor(panel) {
    this.panel = panel;
    this.element.dataset.panel = panel.id;
    this.canvas.setAttribute("role", "img");
    this.element.append(this.canvas, this.layer, this.tools);
  }

  /** The panel as it is showing. */
  get shown() {
    const { x, y } = this.held ?? this.panel;
    const [across, up] = [
      { ...this.panel.x, lo: x.lo, hi: x.hi },
      { ...this.panel.y, lo: y.lo, hi: y.hi },
    ];
    return this.held ? { ...this.panel, x: across, y: up, aspect: this.held.aspect } : this.panel;
  }

  hold() {
    this.held ??= this.panel;
  }

  measure() {
    [this.width, this.height] = [this.element.clientWidth, this.element.clientHeight];
  }

  /**
   * @param {Mark[]} marks
   * @param {Theme} theme
   */
  paint(marks, theme) {
    const { canvas } = this;
    const [width, height] = [
      Math.round(this.width * devicePixelRatio),
      Math.round(this.height * devicePixelRatio),
    ];
    if (!width || !height) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const pixels = devicePixelRatio * theme.scale;
    ctx.reset();
    ctx.scale(pixels, pixels);
    this.frame = this.painter(
      { ctx, theme, pixels, width: width / pixels, height: height / pixels },
      this.shown,
      marks,
    );
    const { x, y, axes } = this.panel;
    const against = axes && x.label ? `. ${y.label || "Its value"} against ${x.label}.` : "";
    canvas.setAttribute("aria-label", titleOf(this.panel, marks) + against);
  }

  /**
   * Where the pointer is, in the frame's pixels.
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  locate(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const scale = this.frame?.theme.scale ?? 1;
    return [(event.clientX - left) / scale, (event.clientY - top) / scale];
  }
}
