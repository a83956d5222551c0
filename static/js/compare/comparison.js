// Puts a second run beside a figure's own. The second is a figure too, on the first one's playback.
/** @import { Versus } from "../types.js" */
/** @import { Plot } from "../figure/plot.js" */
/** @import { Session } from "../run/session.js" */
import { html, live, nothing, render } from "../../vendor/lit.js";
import { Figure } from "../figure/figure.js";
import { progressOf } from "../figure/transport.js";
import { shareAxes, shareZoom } from "./axes.js";
import { Pair } from "./pair.js";
import { titleOf } from "./titles.js";

/** @param {number} side */
export const badge = (side) => html`<span class="side-number">${side + 1}</span>`;

/** @param {string} className */
const box = (className) => Object.assign(document.createElement("div"), { className });

export class Comparison {
  /** @type {string[]} The panels asked for. A side that has none of them shows its main one. */ panels = [];
  /** @type {Set<() => void>} */ watchers = new Set();
  #sides = box("sides");
  #boxes = [box("side"), box("side")];
  #titles = [box("side-title"), box("side-title")];
  /** @type {Promise<void> | null} */ #editing = null;

  /**
   * @param {Figure} figure
   * @param {string[]} [panels]
   */
  constructor(figure, panels = figure.stage.options.panels ?? []) {
    this.panels = panels;
    const { keys: _, ...options } = figure.stage.options;
    const pair = new Pair(figure.session);
    const twin = new Figure(this.#boxes[1], pair.second, { ...options, playback: figure.playback });
    this.pair = pair;
    this.figures = [figure, twin];
    twin.element.classList.remove("figure");
    twin.element.prepend(this.#titles[1]);
    this.#sides.append(...this.#boxes);
    for (const [side, element] of this.#boxes.entries())
      Object.assign(element, { role: "group", ariaLabel: `Run ${side + 1}` });

    const stages = this.figures.map(({ stage }) => stage);
    /** @type {WeakMap<Plot, Plot["zoom"]>} */
    const zooms = new WeakMap();
    for (const stage of stages) stage.onDraw.add(() => this.versus && shareZoom(stages, zooms));
    // Once, when both stages have heard of the change and arranged their panels.
    let due = false;
    const soon = async () => {
      if (due) return;
      due = true;
      await Promise.resolve();
      due = false;
      this.render();
    };
    pair.watchers.add(soon);
    pair.clock.watch(soon);
    pair.watchers.add(() => this.#mount());
  }

  /** The second run, while there is one. */
  get versus() {
    return this.pair.versus;
  }

  /** @param {Versus | null} versus null to go back to one run */
  open(versus) {
    this.pair.show(versus);
    return this;
  }

  /**
   * What sets a side apart.
   * @param {number} side
   */
  title(side) {
    return titleOf(this.figures[side].session, this.figures[1 - side].session);
  }

  /** Lets the second side's points be edited too, with the first side's tool. */
  allowEditing() {
    const [{ stage }, twin] = this.figures;
    const { editor } = stage;
    if (!editor) return;
    this.#editing ??= import("../inputs/editor.js").then(({ Editor }) => {
      const other = new Editor(twin);
      for (const [from, to] of [
        [editor, other],
        [other, editor],
      ]) {
        from.watchers.add(() => {
          const { tool, label } = from;
          if (tool !== to.tool || (label !== to.label && to.classes.includes(label)))
            to.choose({ tool, label });
        });
      }
      other.choose({ tool: editor.tool, label: editor.label });
    });
    return this.#editing;
  }

  #mount() {
    const [figure] = this.figures;
    const { element, stage, narration, playback, session } = figure;
    const on = Boolean(this.versus);
    if (on === Boolean(figure.comparison)) return;
    playback.pause();
    figure.comparison = on ? this : null;
    playback.session = on ? /** @type {Session} */ (/** @type {unknown} */ (this.pair.clock)) : session;
    element.classList.toggle("comparing", on);
    if (on) {
      stage.element.before(this.#sides);
      this.#boxes[0].append(this.#titles[0], stage.element, narration);
    } else {
      this.#sides.replaceWith(stage.element, narration);
    }
  }

  /**
   * The plots that a side shows.
   * @param {Figure} figure
   */
  showing({ stage }) {
    const plots = [...stage.plots.values()];
    const asked = plots.filter(({ panel }) => this.panels.includes(panel.id));
    return asked.length ? asked : [plots.find(({ panel }) => panel.editable) ?? plots[0]].filter(Boolean);
  }

  /** @param {number} side */
  #chooser(side) {
    const [figure, other] = [this.figures[side], this.figures[1 - side]];
    const panels = [...figure.stage.plots.values()].map(({ panel }) => panel);
    if (panels.length < 2) return nothing;
    const [main, ...rest] = panels;
    const choices = [
      ...panels.map(({ id, title }) => ({ ids: [id], name: title || id })),
      ...rest.map(({ id, title }) => ({ ids: [main.id, id], name: `${main.title} + ${title || id}` })),
    ];
    const now = String(this.showing(figure).map(({ panel }) => panel.id));
    /** @param {Event} event */
    const choose = ({ target }) => {
      const { ids } = choices[/** @type {HTMLSelectElement} */ (target).selectedIndex];
      const others = this.panels.filter((id) => other.stage.plots.has(id) && !figure.stage.plots.has(id));
      this.panels = [...ids, ...others];
      this.render();
    };
    return html`<label class="side-panels" title="Choose what this side shows">Panels
      <select aria-label="Panels of run ${side + 1}" @change=${choose}>
        ${choices.map(({ ids, name }) => html`<option .selected=${live(String(ids) === now)}>${name}</option>`)}
      </select></label>`;
  }

  render() {
    const on = Boolean(this.versus);
    shareAxes(
      this.figures.map(({ stage }) => stage),
      on,
    );
    for (const [side, figure] of this.figures.entries()) {
      const showing = this.showing(figure);
      for (const plot of figure.stage.plots.values()) {
        plot.element.classList.toggle("set-aside", on && !showing.includes(plot));
        plot.paired = on;
      }
      const { name, details } = this.title(side);
      render(
        html`${badge(side)}<p title=${details.join(" · ")}><b>${name}</b>
          <span class="side-detail">${details.map((text, i) => html`<span>${i ? " · " : ""}${text}</span>`)}</span></p>
          <span class="side-place">${progressOf(figure.session)}</span>${this.#chooser(side)}`,
        this.#titles[side],
      );
    }
    this.figures[0].render();
    for (const watcher of this.watchers) watcher();
  }
}
