// A figure for saving: one run's sheet, or the sheets of two runs side by side under their titles.
/** @import { Figure } from "../figure/figure.js" */
/** @import { Picture, StepRecord } from "../types.js" */
/** @import { Session } from "../run/session.js" */
import { shortened } from "../draw/lettering.js";
import { Sheet } from "./sheet.js";

const [BAND, SIZE, INSET] = [30, 17, 16];

/** @param {Figure} figure */
export const sidesOf = (figure) => figure.comparison?.figures ?? [figure];

export class Spread {
  /**
   * @param {Figure} figure
   * @param {string | null} panel this one alone, with no caption; null for the whole figure
   * @param {(session: Session) => StepRecord[]} steps all of a side's that it must have room for
   */
  constructor(figure, panel, steps) {
    let width = 0;
    this.sides = sidesOf(figure).map(({ stage, session }, side) => {
      const captions = steps(session).map((step) => step.scene.words);
      const sheet = new Sheet(stage, panel, captions);
      const { name, details = [] } = figure.comparison?.title(side) ?? {};
      width += sheet.width;
      return { sheet, x: width - sheet.width, title: [name, ...details].join(" · ") };
    });
    this.top = figure.comparison ? BAND : 0;
    this.width = width;
    this.height = this.top + Math.max(...this.sides.map(({ sheet }) => sheet.height));
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixels device pixels to one of ours; 0 for vectors
   * @param {{picture: Picture, record?: StepRecord}[]} moments one for each side
   */
  paint(ctx, pixels, moments) {
    const scale = pixels || 1;
    const [{ theme, whole }] = this.sides.map(({ sheet }) => sheet);
    ctx.save();
    ctx.scale(scale, scale);
    ctx.fillStyle = theme.colour(whole ? "ground" : "panel");
    ctx.fillRect(0, 0, this.width + 1, this.height + 1);
    for (const [side, { sheet, x, title }] of this.sides.entries()) {
      ctx.save();
      ctx.translate(x, 0);
      ctx.font = theme.font(SIZE, true);
      ctx.fillStyle = theme.colour("ink");
      if (title) ctx.fillText(shortened(ctx, title, sheet.width - 2 * INSET), INSET, BAND - 2);
      ctx.translate(0, this.top);
      sheet.paint(ctx, pixels, moments[side].picture, moments[side].record?.scene.words ?? []);
      ctx.restore();
    }
    ctx.restore();
  }
}
