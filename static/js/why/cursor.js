// A pointer for the keyboard, on each plot where there is something to ask or to edit.
// Left on a bare position, it is also a grip by which a finger moves the question about.
/** @import { Figure } from "../figure/figure.js" */
/** @import { Plot } from "../figure/plot.js" */
/** @import { Spot } from "../figure/pointer.js" */
/** @import { Stage } from "../figure/stage.js" */
import { ARROWS, follow } from "../figure/drag.js";
import { KEYS } from "../figure/keys.js";
import { pixelOf, positionAt, rowsOn, spotAt, within } from "../figure/pointer.js";
import { shortcuts } from "../figure/shortcuts.js";
import { middleOf, moveView } from "../figure/viewport.js";

const STRIDE = 8;

/** @typedef {(spot: Spot | null) => void} Pick */

/**
 * @param {Figure} figure
 * @param {Pick} pick
 */
export function installCursor(figure, pick) {
  const { stage } = figure;
  /** @type {WeakMap<Plot, Cursor>} */
  const cursors = new WeakMap();
  stage.eachPlot((plot) => cursors.set(plot, new Cursor(stage, plot, pick)));
  const show = () => {
    for (const plot of stage.plots.values()) cursors.get(plot)?.show();
  };
  stage.onDraw.add(show);
  show();

  /** @param {1 | -1} way */
  const turn = (way) => {
    const plots = [...stage.plots.values()].filter((plot) => rowsOn(stage, plot)?.x.length);
    const plot = plots.find(({ panel }) => panel.id === stage.selected?.panel) ?? plots[0];
    const rows = plot && rowsOn(stage, plot);
    if (!rows) return false;
    const count = rows.x.length;
    const row = ((stage.selected?.row ?? (way > 0 ? -1 : 0)) + way + count) % count;
    const spot = { panel: plot.panel.id, x: rows.x[row], y: rows.y[row], row };
    const pixel = pixelOf(stage, spot);
    if (pixel && plot.frame && !within(plot.frame, pixel)) moveView(plot, 1, pixel, middleOf(plot));
    pick(spot);
  };
  shortcuts(figure, { j: () => turn(1), k: () => turn(-1) });
  KEYS.set("Asking why", [
    ["J K", "Next and previous point"],
    ["Tab", "Reaches a plot's cursor"],
    ["← → ↑ ↓", "Move the cursor; with Shift, its point"],
    ["Enter", "Use the tool at the cursor"],
    ["Delete", "Remove the cursor's point"],
    ["Esc", "Close the answer"],
  ]);
}

class Cursor {
  button = Object.assign(document.createElement("button"), { className: "target cursor" });
  /** @type {[number, number] | null} Its position in the data, which a point that it picks does not pull. */
  #place = null;
  /** @type {Spot | null} */ #picked = null;

  /**
   * @param {Stage} stage
   * @param {Plot} plot
   * @param {Pick} pick
   */
  constructor(stage, plot, pick) {
    this.stage = stage;
    this.plot = plot;
    this.pick = pick;
    const { button } = this;
    button.addEventListener("keydown", (event) => this.#key(event));
    button.addEventListener("click", (event) => event.detail === 0 && this.#use());
    button.addEventListener("pointerdown", (press) => {
      press.preventDefault();
      follow(
        press,
        (event) => this.#moveTo(plot.locate(event), false),
        () => {},
      );
    });
    plot.layer.after(button);
  }

  get #editor() {
    return this.plot.panel.editable ? this.stage.editor : null;
  }

  get #selected() {
    return this.stage.selected?.panel === this.plot.panel.id ? this.stage.selected : null;
  }

  /** @returns {number[]} */
  get #pixel() {
    const { frame } = this.plot;
    const pixel = frame && this.#place && [frame.x(this.#place[0]), frame.y(this.#place[1])];
    return pixel && within(frame, pixel) ? pixel : middleOf(this.plot);
  }

  show() {
    const { stage, plot, button } = this;
    const { frame, panel } = plot;
    button.hidden = !frame || !plot.flat || !(panel.probe || panel.editable || rowsOn(stage, plot));
    if (!frame || button.hidden) return;
    const selected = this.#selected;
    const there = selected && selected !== this.#picked && pixelOf(stage, selected);
    if (there) this.#place = [frame.x.invert(there[0]), frame.y.invert(there[1])];
    const [x, y] = this.#pixel;
    button.style.translate = `${x * frame.theme.scale}px ${y * frame.theme.scale}px`;
    button.classList.toggle("grip", panel.probe && selected?.row === null);
    const editing = this.#editor
      ? "; Enter uses the tool, Shift with an arrow moves the point, Delete removes it"
      : "";
    button.ariaLabel = `Cursor on ${panel.title || panel.id}: arrows move it, J and K go from point to point${editing}`;
  }

  /**
   * @param {number[]} pixel
   * @param {boolean} snap whether it picks a point that it comes to
   */
  #moveTo(pixel, snap) {
    const { stage, plot } = this;
    if (!plot.frame) return;
    const [x, y] = positionAt(plot.frame, pixel);
    this.#place = [x, y];
    this.#picked = (snap && spotAt(stage, plot, pixel)) || { panel: plot.panel.id, x, y, row: null };
    this.pick(this.#picked);
  }

  #use() {
    const spot = this.#selected ?? spotAt(this.stage, this.plot, this.#pixel);
    if (spot && !this.#editor?.brushes.tap(this.plot, spot)) this.pick(spot);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { stage, plot } = this;
    const [editor, selected] = [this.#editor, this.#selected];
    const row = selected?.row ?? null;
    if (event.key === "Delete" || event.key === "Backspace") editor?.remove((other) => other === row);
    if (!(event.key in ARROWS) || !plot.frame || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key].map((way) => way * STRIDE);
    const point = selected && row !== null && event.shiftKey && pixelOf(stage, selected);
    if (editor && point) {
      const [x, y] = positionAt(plot.frame, [point[0] + dx, point[1] + dy]);
      this.#picked = null;
      const rows = rowsOn(stage, plot) ?? { x: [], y: [] };
      editor.move(row, dx ? [x, rows.y[row]] : [rows.x[row], y]);
    } else {
      const stride = event.shiftKey ? 5 : 1;
      this.#moveTo([this.#pixel[0] + stride * dx, this.#pixel[1] + stride * dy], true);
    }
  }
}
