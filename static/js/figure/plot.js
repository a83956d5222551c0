// One panel on the page: a canvas at device resolution, and a layer for what can take focus.
/** @import { Axis, Mark, Panel } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
/** @import { Theme } from "../draw/theme.js" */
import { paintPanel, titleOf } from "../draw/paint.js";

/** In fewer pixels than these, a title, axes and a legend would leave a map no room. */
const CRAMPED = { width: 270, height: 170 };

export class Plot {
  element = Object.assign(document.createElement("div"), { className: "plot" });
  canvas = document.createElement("canvas");
  layer = Object.assign(document.createElement("div"), { className: "plot-layer" });
  /** @type {Frame | null} As last drawn. */ frame = null;
  /** @type {Panel | null} The panel whose axes stay, while the newest one's would change. */ held = null;
  /** @type {{x: Axis, y: Axis} | null} Where the person has zoomed or panned to. */ zoom = null;
  /** @type {Pick<Panel, "x" | "y" | "aspect" | "legends"> | null} What it shares with a plot beside it. */
  common = null;
  /** Whether it has half the usual width, beside another run's. */ paired = false;
  /** Whether the edit that is on its way was made on this plot. */ handled = false;
  /** The buttons in its top right corner. */
  tools = Object.assign(document.createElement("div"), { className: "plot-tools" });
  /** An add-on may put another in its place. */
  painter = paintPanel;
  width = 0;
  height = 0;
  #reserved = 0;

  /** @param {Panel} panel */
  constructor(panel) {
    this.panel = panel;
    this.element.dataset.panel = panel.id;
    this.canvas.setAttribute("role", "img");
    this.element.append(this.canvas, this.layer, this.tools);
  }

  /** The panel as it is showing. */
  get shown() {
    const { panel, held, common } = this;
    const kept = this.zoom ?? common ?? held;
    if (!kept) return panel;
    /** @param {"x" | "y"} side */
    const axis = (side) => ({ ...panel[side], lo: kept[side].lo, hi: kept[side].hi, log: kept[side].log });
    return {
      ...panel,
      x: axis("x"),
      y: axis("y"),
      aspect: (common ?? held ?? panel).aspect,
      legends: common?.legends,
    };
  }

  /** Whether a pixel stands for one position in the data, as it does not in a 3-D view. */
  get flat() {
    return !this.frame?.space;
  }

  /** Whether it shows its marks alone. */
  get bare() {
    const cramped = this.width < CRAMPED.width || this.height < CRAMPED.height;
    return this.paired && cramped && (this.panel.editable || this.panel.aspect !== null);
  }

  /** For an edit made on this plot: its axes stay, also when the new run comes. */
  hold() {
    this.held ??= this.panel;
    this.handled = true;
  }

  /** Back to the panel's own axes. */
  fit() {
    this.held = this.zoom = null;
  }

  /**
   * Shows this panel from now on. Axes that measure something else cannot be kept.
   * @param {Panel} panel
   */
  show(panel) {
    /** @param {Panel} of */
    const meaning = ({ x, y }) => [x.label, y.label].join();
    if (meaning(panel) !== meaning(this.panel)) this.fit();
    this.panel = panel;
    return this;
  }

  measure() {
    [this.width, this.height] = [this.element.clientWidth, this.element.clientHeight];
    this.#reserved = this.tools.offsetWidth;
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
    const size = { width: width / pixels, height: height / pixels, reserved: this.#reserved / theme.scale };
    this.frame = this.painter({ ctx, theme, pixels, bare: this.bare, ...size }, this.shown, marks);
    const { x, y, axes } = this.panel;
    const against = axes && x.label ? `. ${y.label || "Its value"} against ${x.label}.` : "";
    canvas.setAttribute("aria-label", titleOf(this.panel, marks) + against);
  }

  /**
   * Where the pointer is, in the frame's pixels.
   * @param {{clientX: number, clientY: number}} event
   * @returns {[number, number]}
   */
  locate(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const scale = this.frame?.theme.scale ?? 1;
    return [(event.clientX - left) / scale, (event.clientY - top) / scale];
  }
}
