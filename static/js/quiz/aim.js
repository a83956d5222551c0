// Answering with a position: by a click or a tap on the main plot, or with a cross that the arrow keys move.
/** @import { Quiz } from "./quiz.js" */
import { number } from "../figure/describe.js";
import { ARROWS, follow } from "../figure/drag.js";
import { positionAt, within } from "../figure/pointer.js";
import { middleOf } from "../figure/viewport.js";
import { cross } from "./pictures.js";

const STRIDE = 8;

export class Aim {
  /** @type {[number, number] | null} The cross's position in the data, while it shows. */ #place = null;

  /** @param {Quiz} quiz */
  constructor(quiz) {
    this.quiz = quiz;
    this.stage = quiz.figure.stage;
    this.stage.eachPlot((plot) => {
      /** @param {PointerEvent} press */
      const take = (press) => {
        const { open } = quiz;
        if (!open || press.target !== plot.canvas) return;
        // No tool gets it: a stray click would edit the points, and so end the question.
        press.stopPropagation();
        const [{ frame }, pixel] = [plot, plot.locate(press)];
        const counts = open.target && plot === this.#plot && press.isPrimary && press.button === 0;
        if (!counts || !frame || !within(frame, pixel)) return;
        follow(
          press,
          () => {},
          (outcome) => outcome === "tap" && quiz.open === open && quiz.answer(positionAt(frame, pixel)),
        );
      };
      plot.element.addEventListener("pointerdown", take, { capture: true });
      plot.element.addEventListener("contextmenu", (event) => quiz.open && event.stopPropagation(), {
        capture: true,
      });
    });
  }

  get #plot() {
    return this.stage.plots.get("data");
  }

  /**
   * A position, with the digits that the plot can tell apart.
   * @param {number[]} position
   */
  named([x, y]) {
    const panel = this.#plot?.panel;
    return panel ? `(${number(panel.x, x)}, ${number(panel.y, y)})` : "";
  }

  /**
   * How far a position is from another: one distance where the axes share a scale, and else one along each.
   * @param {number} dx
   * @param {number} dy
   */
  gap(dx, dy) {
    const panel = this.#plot?.panel;
    if (!panel) return "";
    if (panel.aspect === 1) return `${number(panel.x, Math.hypot(dx, dy))} away`;
    return `off by ${number(panel.x, Math.abs(dx))} across and ${number(panel.y, Math.abs(dy))} up or down`;
  }

  /** @param {number[]} [by] pixels */
  move([dx, dy] = [0, 0]) {
    const plot = this.#plot;
    if (!plot?.frame) return;
    const { frame } = plot;
    const [x, y] = this.#place ? [frame.x(this.#place[0]), frame.y(this.#place[1])] : middleOf(plot);
    this.#place = positionAt(frame, [x + dx, y + dy]);
    this.stage.overlays.set("aim", { data: cross(this.#place, "ink") });
    this.stage.draw();
  }

  hide() {
    this.#place = null;
    if (this.stage.overlays.delete("aim")) this.stage.draw();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || !this.#place) return;
    if (event.key in ARROWS) {
      event.preventDefault();
      this.move(ARROWS[event.key].map((way) => way * STRIDE * (event.shiftKey ? 5 : 1)));
      this.quiz.say(this.named(this.#place));
    } else if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      this.quiz.answer(this.#place);
    }
  }
}
