// One run on a single 2-D context: its panels as the screen has them, and the caption below.
/** @import { Theme } from "../draw/theme.js" */
/** @import { Stage } from "../figure/stage.js" */
/** @import { Picture, Words } from "../types.js" */

const [MARGIN, RADIUS, SIZE, LEADING] = [12, 12, 18, 24];

/** @typedef {{text: string, role: string | null, x: number}[]} Line */

/**
 * The caption, broken into lines of stretches that each have one colour.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Theme} theme
 * @param {Words} words
 * @param {number} width
 */
function wrapped(ctx, theme, words, width) {
  /** @type {Line[]} */
  const lines = [[]];
  let [x, mayBreak] = [0, false];
  for (const part of words) {
    const [all, role] = typeof part === "string" ? [part, null] : part;
    ctx.font = theme.font(SIZE, role !== null);
    for (const text of all.match(/[^ ]+ *| +/g) ?? []) {
      if (mayBreak && x + ctx.measureText(text.trimEnd()).width > width) {
        lines.push([]);
        x = 0;
      }
      const line = lines[lines.length - 1];
      if (line.at(-1)?.role !== role) line.push({ text: "", role, x });
      const stretch = line[line.length - 1];
      stretch.text += text;
      x = stretch.x + ctx.measureText(stretch.text).width;
      mayBreak = text.endsWith(" ");
    }
  }
  return lines;
}

/**
 * @param {number} width
 * @param {number} height
 */
export function blank(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  // Letters are then as wide at every scale, and as wide in an SVG.
  ctx.textRendering = "geometricPrecision";
  return ctx;
}

export class Sheet {
  /**
   * @param {Stage} stage
   * @param {string | null} panel this one alone, with no caption; null for the whole figure
   * @param {Words[]} captions all that it must have room for
   */
  constructor(stage, panel, captions) {
    const { theme } = stage;
    const plots = [...stage.plots.values()].filter(
      (plot) => plot.width && (panel ?? plot.panel.id) === plot.panel.id,
    );
    const places = plots.map((plot) => plot.element.getBoundingClientRect());
    const [left, top] = [Math.min(...places.map((at) => at.left)), Math.min(...places.map((at) => at.top))];
    const margin = panel ? 0 : MARGIN;
    this.theme = theme;
    this.whole = !panel;
    this.boxes = plots.map((plot, i) => ({
      plot,
      x: margin + Math.round((places[i].left - left) / theme.scale),
      y: margin + Math.round((places[i].top - top) / theme.scale),
      width: Math.round(plot.width / theme.scale),
      height: Math.round(plot.height / theme.scale),
    }));
    this.width = margin + Math.max(...this.boxes.map((box) => box.x + box.width));
    this.foot = margin + Math.max(...this.boxes.map((box) => box.y + box.height));
    const ruler = blank(1, 1);
    const lines = this.whole ? captions.map((words) => this.#lines(ruler, words).length) : [0];
    this.height = this.foot + margin + LEADING * Math.max(0, ...lines);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixels device pixels to one of ours; 0 for vectors
   * @param {Picture} picture
   * @param {Words} words
   */
  paint(ctx, pixels, picture, words) {
    const { theme } = this;
    for (const { plot, x, y, width, height } of this.boxes) {
      ctx.save();
      ctx.translate(x, y);
      if (this.whole) {
        ctx.beginPath();
        ctx.roundRect(-0.5, -0.5, width + 1, height + 1, RADIUS);
        ctx.fillStyle = theme.colour("panel");
        ctx.strokeStyle = theme.colour("rule");
        ctx.fill();
        ctx.stroke();
        ctx.clip();
      }
      plot.painter(
        { ctx, theme, pixels, width, height, bare: plot.bare },
        plot.shown,
        picture[plot.panel.id] ?? [],
      );
      ctx.restore();
    }
    if (this.whole) this.#caption(ctx, words);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Words} words
   */
  #lines(ctx, words) {
    return wrapped(ctx, this.theme, words, this.width - 4 * MARGIN);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Words} words
   */
  #caption(ctx, words) {
    for (const [row, line] of this.#lines(ctx, words).entries()) {
      for (const { text, role, x } of line) {
        ctx.font = this.theme.font(SIZE, role !== null);
        ctx.fillStyle = this.theme.text(role ?? "ink");
        ctx.fillText(text, 1.5 * MARGIN + x, this.foot + SIZE + row * LEADING);
      }
    }
  }
}
