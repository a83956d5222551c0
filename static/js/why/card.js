// The answer's words: in the corner of the plot where they hide least, or under the plot on a phone.
/** @import { Mark } from "../types.js" */
/** @import { Frame } from "../draw/frame.js" */
/** @import { Box } from "../draw/geometry.js" */
/** @import { Figure } from "../figure/figure.js" */
/** @import { Plot } from "../figure/plot.js" */
/** @import { Answer } from "./asker.js" */
import { html, nothing, render } from "../../vendor/lit.js";
import { countOf, item } from "../draw/picture.js";
import { ICONS } from "../figure/icons.js";
import { words } from "../figure/narration.js";
import { pixelAt, pixelOf } from "../figure/pointer.js";

/** Below this width the figure stacks its plots, and can grow to make room. */
const NARROW = 620;
const [MARGIN, CLEARANCE, MOST_COUNTED] = [6, 18, 300];

/**
 * Pixels that a mark occupies: its items, the length of its segments and the rims of its circles.
 * @param {Frame} frame
 * @param {Mark} mark
 */
function pixelsOf(frame, mark) {
  const pixels = [];
  const count = countOf(mark);
  for (let i = 0; i < count; i += Math.ceil(count / MOST_COUNTED)) {
    const [x, y, x2 = x, y2 = y, rx = 0, ry = rx] = ["x", "y", "x2", "y2", "rx", "ry"].map((name) =>
      item(mark[name], i),
    );
    const places = rx || x2 !== x || y2 !== y ? 8 : 0;
    pixels.push(pixelAt(frame, mark, i));
    for (let j = 1; j <= places; j++) {
      const [t, angle] = [j / places, (2 * Math.PI * j) / places];
      pixels.push([
        frame.x(x + t * (x2 - x) + rx * Math.cos(angle)),
        frame.y(y + t * (y2 - y) + ry * Math.sin(angle)),
      ]);
    }
  }
  return pixels;
}

/**
 * @param {Box} box
 * @param {number[][]} pixels
 * @param {number} margin
 */
const covered = ({ left, right, top, bottom }, pixels, margin) =>
  pixels.filter(
    ([x, y]) => x > left - margin && x < right + margin && y > top - margin && y < bottom + margin,
  ).length;

export class Card {
  element = Object.assign(document.createElement("div"), { className: "why" });
  /** Read out by screen readers. It is always on the page, or its first words would be missed. */
  #voice = Object.assign(document.createElement("p"), { className: "why-voice" });
  #corner = 0;
  /** @type {unknown[]} What the present place was worked out for. */ #placed = [];

  /**
   * @param {Figure} figure
   * @param {() => void} close
   */
  constructor(figure, close) {
    this.figure = figure;
    this.close = close;
    this.#voice.setAttribute("aria-live", "polite");
    figure.element.append(this.#voice);
  }

  /**
   * @param {Answer | null} answer
   * @param {boolean} picked as against pointed at in passing
   * @param {boolean} busy
   */
  show(answer, picked, busy) {
    const { stage, session, playback } = this.figure;
    const { element } = this;
    const plot = answer && stage.plots.get(answer.question.spot.panel);
    if (!answer || !plot?.frame) {
      this.#say("");
      this.#placed = [];
      return element.remove();
    }
    const closer = html`<button class="icon-button" aria-label="Close the answer" @click=${this.close}>${ICONS.close}</button>`;
    render(html`<p>${words(answer.words)}</p>${picked ? closer : nothing}`, element);
    element.setAttribute("aria-busy", String(busy));
    if (picked && !busy && !playback.playing && !session.dragging)
      this.#say(element.firstElementChild?.textContent ?? "");

    const placed = [answer, picked, plot.zoom, plot.width, plot.height];
    if (placed.every((part, i) => part === this.#placed[i])) return;
    this.#placed = placed;
    const below = picked && this.figure.element.clientWidth < NARROW;
    element.classList.toggle("below", below);
    if (!below) return this.#float(plot, plot.frame, answer);
    element.style.translate = "";
    if (plot.element.nextSibling === element) return;
    plot.element.after(element);
    element.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} text */
  #say(text) {
    if (this.#voice.textContent !== text) this.#voice.textContent = text;
  }

  /**
   * @param {Plot} plot
   * @param {Frame} frame
   * @param {Answer} answer
   */
  #float(plot, frame, { question }) {
    const { stage } = this.figure;
    const { element } = this;
    const arriving = element.parentNode !== plot.element;
    if (arriving) plot.element.append(element);
    const { scale } = frame.theme;
    const [width, height] = [element.offsetWidth / scale, element.offsetHeight / scale];
    const { box } = frame;
    const lefts = [box.right - MARGIN - width, Math.min(box.left + MARGIN, box.right - MARGIN - width)];
    const corners = [box.top + MARGIN, box.bottom - MARGIN - height].flatMap((top) =>
      lefts.map((left) => ({ left, top, right: left + width, bottom: top + height })),
    );
    const subject = [pixelOf(stage, question.spot) ?? []];
    const reasons = (stage.overlays.get("why")?.[plot.panel.id] ?? []).flatMap((mark) =>
      pixelsOf(frame, mark),
    );
    const rest = (stage.picture[plot.panel.id] ?? []).flatMap((mark) => pixelsOf(frame, mark));
    // Once it is showing, it moves only to uncover what it explains.
    const costs = corners.map(
      (corner, i) =>
        1e8 * covered(corner, subject, 2 * CLEARANCE) +
        1e4 * covered(corner, reasons, CLEARANCE) +
        (!arriving && i === this.#corner ? -1 : covered(corner, rest, 0)),
    );
    this.#corner = costs.indexOf(Math.min(...costs));
    const { left, top } = corners[this.#corner];
    element.style.translate = `${Math.round(left * scale)}px ${Math.round(top * scale)}px`;
  }
}
