// Zoom, pan and fit. A plain wheel and a one-finger swipe are left to scroll the page.
/** @import { Figure } from "../figure/figure.js" */
/** @import { Plot } from "../figure/plot.js" */
/** @import { Stage } from "../figure/stage.js" */
import { html, nothing, render } from "../../vendor/lit.js";
import { KEYS } from "../figure/keys.js";
import { shortcuts } from "../figure/shortcuts.js";
import { toolButton } from "../figure/tool.js";
import { middleOf, moveView } from "../figure/viewport.js";

const [NOTCH, STRIDE] = [1.5, 40];
const FIT = "M5 9.5V5h4.5M14.5 5H19v4.5M19 14.5V19h-4.5M9.5 19H5v-4.5";

/** @param {Plot} plot */
const zoomable = (plot) => plot.flat && (plot.panel.axes || plot.panel.editable);

/** @param {Figure} figure */
export function install(figure) {
  const { stage } = figure;
  /** @type {(plot: Plot, factor: number, by?: number[]) => void} */
  const shift = (plot, factor, [dx, dy] = [0, 0]) => {
    const [x, y] = middleOf(plot);
    moveView(plot, factor, [x + dx, y + dy], [x, y]);
    stage.draw();
  };
  /** @param {Plot} plot */
  const fit = (plot) => {
    plot.fit();
    stage.draw();
  };

  /** @type {WeakMap<Plot, HTMLElement>} */
  const boxes = new WeakMap();
  stage.eachPlot((plot) => {
    const box = Object.assign(document.createElement("div"), { className: "corner-tools zoom" });
    boxes.set(plot, box);
    plot.tools.prepend(box);
    wheel(stage, plot);
    pinch(stage, plot);
  });
  const showButtons = () => {
    for (const plot of stage.plots.values()) {
      // A side chart gets its button only when it needs the way back.
      const main =
        zoomable(plot) &&
        (plot.panel.id === "data" || plot.panel.editable || (plot.panel.probe && plot.width > 480));
      const steps = html`${toolButton("Zoom out", "−", "M6 12h12", () => shift(plot, 1 / NOTCH))}
        ${toolButton("Zoom in", "+", "M6 12h12M12 6v12", () => shift(plot, NOTCH))}`;
      const back = toolButton("Fit", "0", FIT, () => fit(plot), Boolean(plot.zoom ?? plot.held));
      const box = /** @type {HTMLElement} */ (boxes.get(plot));
      render([main ? steps : nothing, main || plot.zoom ? back : nothing], box);
    }
  };
  stage.onDraw.add(showButtons);
  showButtons();

  stage.tools.push({
    grab(plot, press) {
      if (press.pointerType === "touch" || !zoomable(plot)) return null;
      // The plot's edge shifts with the width of the ticks, so each move starts again from the press.
      const { frame } = plot;
      const from = plot.locate(press);
      return (to) => {
        plot.frame = frame;
        moveView(plot, 1, from, to);
        stage.draw();
      };
    },
  });

  /**
   * A key acts on the plot with the focus, or else the one under the pointer, or else the first.
   * @param {(plot: Plot) => void} act
   */
  const key = (act) => () => {
    const plots = [...stage.plots.values()].filter(zoomable);
    /** @param {string} state */
    const having = (state) => plots.find(({ element }) => element.matches(state));
    const plot = having(":focus-within") ?? having(":hover") ?? plots[0];
    return plot ? act(plot) : false;
  };
  KEYS.set("Looking closer", [
    ["= -", "Zoom in and out"],
    ["W A S D", "Pan"],
    ["0", "Fit"],
  ]);
  const closer = key((plot) => shift(plot, NOTCH));
  shortcuts(figure, {
    "+": closer,
    "=": closer,
    "-": key((plot) => shift(plot, 1 / NOTCH)),
    0: key(fit),
    w: key((plot) => shift(plot, 1, [0, -STRIDE])),
    a: key((plot) => shift(plot, 1, [-STRIDE, 0])),
    s: key((plot) => shift(plot, 1, [0, STRIDE])),
    d: key((plot) => shift(plot, 1, [STRIDE, 0])),
  });
}

/**
 * A pinch on a trackpad comes as a wheel with Ctrl, too.
 * @param {Stage} stage
 * @param {Plot} plot
 */
function wheel(stage, plot) {
  /** @param {WheelEvent} event */
  const turn = (event) => {
    if (!(event.ctrlKey || event.metaKey) || !zoomable(plot)) return;
    event.preventDefault();
    const pixel = plot.locate(event);
    moveView(plot, Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), pixel, pixel);
    stage.draw();
  };
  plot.element.addEventListener("wheel", turn, { passive: false });
}

/**
 * @param {Stage} stage
 * @param {Plot} plot
 */
function pinch(stage, plot) {
  /** @type {{middle: number[], spread: number} | null} */
  let before = null;
  /** @param {TouchEvent} event */
  const touch = (event) => {
    const fingers = [...event.touches].filter(({ target }) =>
      plot.element.contains(/** @type {Node} */ (target)),
    );
    if (fingers.length !== 2 || !zoomable(plot)) return;
    if (event.cancelable) event.preventDefault();
    const [[x1, y1], [x2, y2]] = fingers.map((finger) => plot.locate(finger));
    const now = { middle: [(x1 + x2) / 2, (y1 + y2) / 2], spread: Math.hypot(x2 - x1, y2 - y1) };
    if (before && event.type === "touchmove")
      moveView(plot, now.spread / before.spread, before.middle, now.middle);
    before = now;
    stage.draw();
  };
  plot.element.addEventListener("touchstart", touch, { passive: false });
  plot.element.addEventListener("touchmove", touch, { passive: false });
}
