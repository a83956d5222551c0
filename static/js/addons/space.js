// Gives each panel that has a height axis its 3-D view, and the means to turn it.
/** @import { Figure } from "../figure/figure.js" */
/** @import { Plot } from "../figure/plot.js" */
import { html, nothing, render } from "../../vendor/lit.js";
import { follow } from "../figure/drag.js";
import { ICONS } from "../figure/icons.js";
import { KEYS } from "../figure/keys.js";
import { SpaceView } from "../space/view.js";

const RADIANS_A_PIXEL = 0.009;
const NUDGE = Math.PI / 24;
/** @type {Record<string, [number, number]>} The near side moves the way that the key points, as it does under a finger. */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Figure} figure
 * @param {Plot} plot
 */
function attach({ stage, session, playback }, plot) {
  const view = new SpaceView();
  const tools = Object.assign(document.createElement("span"), { className: "slotted" });
  const map = plot.painter;
  /** @type {boolean | null} The person's choice, which outlasts a change of scenario. */
  let chosen = null;
  let [turned, turning] = [false, false];
  const solid = () => {
    const { z, view } = plot.panel;
    return Boolean(z) && (view === "3d-only" || (chosen ?? view === "3d"));
  };

  /** @type {(turn: number, tilt: number) => void} */
  const rotate = (turn, tilt) => {
    turned = true;
    view.rotate(turn, tilt);
    stage.draw();
  };
  const rest = () => {
    turning = false;
    stage.draw();
  };
  /** @param {boolean} choice */
  const choose = (choice) => {
    chosen = choice;
    if (choice) plot.held = null;
    apply();
    stage.draw();
  };
  /** @param {KeyboardEvent} event */
  const nudge = (event) => {
    if (!solid() || !(event.key in ARROWS)) return;
    event.preventDefault();
    turning = event.repeat;
    rotate(ARROWS[event.key][0] * NUDGE, ARROWS[event.key][1] * NUDGE);
  };
  /** @type {Plot["painter"]} */
  const painter = (canvas, panel, marks) => {
    view.moving = turning || session.dragging || playback.playing;
    return (panel.z ? view.paint.bind(view) : map)(canvas, panel, marks);
  };
  const apply = () => {
    plot.painter = solid() ? painter : map;
    plot.element.classList.toggle("solid", solid());
    const turn = html`<button class="icon-button" aria-label="Turn the 3-D view" @keydown=${nudge} @keyup=${rest} @blur=${rest} @click=${() => rotate(-4 * NUDGE, 0)}
      title="Turn. You can also drag the picture, or press the arrow keys here.">${ICONS.turn}</button>`;
    const views = html`<span class="segments" role="group" aria-label="View">
      <button aria-pressed=${!solid()} @click=${() => choose(false)}>Map</button>
      <button aria-pressed=${solid()} @click=${() => choose(true)}>3-D</button>
    </span>`;
    render(
      [solid() ? turn : nothing, plot.panel.z && plot.panel.view !== "3d-only" ? views : nothing],
      tools,
    );
  };

  /** @param {PointerEvent} press */
  const grab = (press) => {
    if (!solid() || press.target !== plot.canvas || press.button !== 0) return;
    press.stopPropagation();
    let before = press;
    /** @param {PointerEvent} event */
    const drag = (event) => {
      turning = true;
      rotate(
        (before.clientX - event.clientX) * RADIANS_A_PIXEL,
        (event.clientY - before.clientY) * RADIANS_A_PIXEL,
      );
      before = event;
    };
    follow(press, drag, rest);
  };
  plot.element.addEventListener("pointerdown", grab, { capture: true });
  playback.watchers.add(() => solid() && stage.draw());
  plot.tools.append(tools);

  let loading = false;
  session.watch((change) => {
    loading ||= change === "load";
    if (change !== "run") return;
    if (loading && !turned) view.pose = null;
    loading = false;
    apply();
  });
  KEYS.set("In 3-D", [["← → ↑ ↓", "Turn and tilt, from the Turn button"]]);
  apply();
  stage.draw();
}

/** @param {Figure} figure */
export function install(figure) {
  const attached = new WeakSet();
  // A plot can outlive its panel, and gain a height axis with the next run.
  const attachAll = () => {
    for (const plot of figure.stage.plots.values()) {
      if (!plot.panel.z || attached.has(plot)) continue;
      attached.add(plot);
      attach(figure, plot);
    }
  };
  figure.session.watch(attachAll);
  attachAll();
}
