// A session's panels: lays them out, and draws the current step, tweening from the one before.
/** @import { Data, Mark, Panel, Picture } from "../types.js" */
/** @import { Playback } from "../run/playback.js" */
/** @import { Change, Session } from "../run/session.js" */
/** @import { Spot, Tool } from "./pointer.js" */
import { blend, ease, faded, pictureOf } from "../draw/picture.js";
import { themeOf } from "../draw/theme.js";
import { currentData } from "../run/points.js";
import { showHandles } from "./handles.js";
import { plainPanel, plainPicture } from "./plain.js";
import { Plot } from "./plot.js";
import { listen } from "./pointer.js";

export class Stage {
  element = Object.assign(document.createElement("div"), { className: "stage" });
  /** @type {Map<string, Plot>} */ plots = new Map();
  /** @type {Map<string, Picture>} Marks over the step's own, by who put them there. Call `draw` after. */ overlays =
    new Map();
  /** @type {Set<(plot: Plot) => void>} Told of each new plot. */ onPlot = new Set();
  /** @type {Set<() => void>} Told after each drawing. */ onDraw = new Set();
  /** @type {Tool[]} What a press on a plot can do. The first to want it has it. */ tools = [];
  /** @type {import("../inputs/editor.js").Editor | null} Where the points can be edited. */ editor = null;
  /** @type {Spot | null} What the person has picked. Call `draw` after. */ selected = null;
  /** @type {Picture} The current step. */ picture = {};
  /** @type {(picture: Picture) => Picture} What may be seen of a step. Asked whenever the session changes. */
  screen = (picture) => picture;
  /** @type {Picture} What is on the screen, which in a tween is on its way to `picture`. */ #shown = {};
  /** @type {Picture} The answer before the last edit. */ #ghost = {};
  /** @type {{from: Picture, began: number, length: number} | null} */ #tween = null;
  /** @type {import("../draw/theme.js").Theme | null} */ #theme = null;
  /** @type {Set<Plot>} To be drawn at the next frame. */ #stale = new Set();
  #layout = "";
  #frame = 0;
  #loading = true;
  #editing = false;
  #sizes = new ResizeObserver(() => this.restyle());

  /**
   * @param {Session} session
   * @param {Playback} playback
   * @param {{panels?: string[], handles?: boolean, keys?: EventTarget}} [options] only these panels; whether handles work
   */
  constructor(session, playback, options = {}) {
    this.session = session;
    this.playback = playback;
    this.options = options;
    session.watch((change) => this.#update(change));
    this.onPlot.add((plot) => listen(this, plot));
    new MutationObserver(() => this.restyle()).observe(document.documentElement, { attributes: true });
    document.fonts.addEventListener("loadingdone", () => this.restyle());
  }

  get theme() {
    this.#theme ??= themeOf(this.element);
    return this.#theme;
  }

  /**
   * Calls this for each plot, present and to come.
   * @param {(plot: Plot) => void} visit
   */
  eachPlot(visit) {
    for (const plot of this.plots.values()) visit(plot);
    this.onPlot.add(visit);
  }

  /** Read the sizes and the colours again. */
  restyle() {
    this.#theme = null;
    for (const plot of this.plots.values()) {
      plot.measure();
      this.#stale.add(plot);
    }
    this.#paint();
  }

  /**
   * Draw at the next frame. `data-drawn` names the step once it stands still.
   * @param {Iterable<Plot>} [plots] if only these have changed
   */
  draw(plots = this.plots.values()) {
    for (const plot of plots) this.#stale.add(plot);
    delete this.element.dataset.drawn;
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint();
    });
  }

  /** @param {Change} change */
  #update(change) {
    const { session } = this;
    if (change === "edit" && !this.#editing) this.#ghost = ghostOf(this.picture);
    if (change === "load" || change === "step" || change === "seek" || change === "problem") this.#ghost = {};
    this.#editing = session.waiting && (this.#editing || change === "edit");
    this.#loading ||= change === "load";
    if (this.#loading && session.waiting) return this.draw();
    for (const plot of this.plots.values()) {
      // No axes move during a drag; nor after it, on the plot where it was made.
      if (this.#loading) plot.fit();
      else if (session.dragging) plot.held ??= plot.panel;
      else if (change === "run") {
        if (!plot.handled) plot.held = null;
        plot.handled = false;
      }
    }

    const { run, moment } = session;
    const data = currentData(session);
    if (run && moment) {
      this.#arrange(run.panels);
      const points = aligned(data, run.data) ? data : run.data;
      this.picture = this.screen(pictureOf(points, run.backdrop, moment.scene));
    } else {
      if (this.#loading || !this.plots.size) this.#arrange([plainPanel(session, data)]);
      for (const plot of this.plots.values()) plot.show({ ...plot.panel, legend: [] });
      this.picture = plainPicture(
        session,
        data,
        [...this.plots.values()].find((plot) => plot.panel.editable)?.panel.id,
      );
    }
    this.#loading = false;
    // Until an edit's run comes only the points can have moved, and drawing more would hold up the reply.
    const pointsOnly = change === "edit" && !this.#tween && moment;
    const length = change === "step" ? this.playback.tween : 0;
    if (change !== "progress")
      this.#tween = length ? { from: this.#shown, began: performance.now(), length } : null;
    const moved = run?.spec.data !== session.spec.data;
    this.draw([...this.plots.values()].filter(({ panel }) => !pointsOnly || (moved && panel.editable)));
  }

  /** @param {Panel[]} all */
  #arrange(all) {
    const chosen = all.filter((panel) => this.options.panels?.includes(panel.id));
    const panels = chosen.length ? chosen : all;
    const layout = panels.map(({ id, column, width, height }) => [id, column, width, height]).join();
    const before = this.plots;
    this.plots = new Map(
      panels.map((panel) => [panel.id, (before.get(panel.id) ?? new Plot(panel)).show(panel)]),
    );
    if (layout === this.#layout) return;
    this.#layout = layout;
    this.#sizes.disconnect();
    /** @type {HTMLElement[]} */
    const columns = [];
    for (const plot of this.plots.values()) {
      const { id, column, width, height } = plot.panel;
      if (!columns[column]) {
        columns[column] = Object.assign(document.createElement("div"), { className: "stage-column" });
        columns[column].style.setProperty("--share", String(width));
      }
      plot.element.style.setProperty("--share", String(height));
      columns[column].append(plot.element);
      this.#sizes.observe(plot.element);
      this.#sizes.observe(plot.tools);
      if (!before.has(id)) for (const watcher of this.onPlot) watcher(plot);
    }
    this.element.replaceChildren(...columns.flat());
    for (const plot of this.plots.values()) plot.measure();
  }

  #paint() {
    const tween = this.#tween;
    const t = tween ? (performance.now() - tween.began) / tween.length : 1;
    this.#shown = tween && t < 1 ? blend(tween.from, this.picture, ease(t)) : this.picture;
    const stale = this.#stale;
    this.#stale = new Set();
    if (t >= 1) this.#tween = null;
    for (const [id, plot] of this.plots) {
      if (!stale.has(plot)) continue;
      const marks = this.#shown[id] ?? [];
      const over = [...this.overlays.values()].flatMap((overlay) => overlay[id] ?? []);
      plot.paint([...(this.#ghost[id] ?? []), ...marks, ...over], this.theme);
      if (this.session.source.live && this.options.handles !== false) showHandles(this, plot, marks);
    }
    if (t < 1) this.draw();
    else if (!this.session.waiting)
      this.element.dataset.drawn = String(this.session.moment?.record.index ?? "none");
    for (const watcher of this.onDraw) watcher();
  }
}

/**
 * Whether the run's rows are still the same rows in the newest points: moved or added to, but none removed.
 * @param {Data | null} newest
 * @param {Data | null} run
 */
function aligned(newest, run) {
  if (!newest || !run) return false;
  const last = run.x.length - 1;
  return (
    newest.x.length === run.x.length || (newest.x[last] === run.x[last] && newest.y[last] === run.y[last])
  );
}

/**
 * @param {Picture} picture
 * @returns {Picture}
 */
function ghostOf(picture) {
  /** @param {Mark} mark */
  const ghost = (mark) =>
    faded({ ...mark, key: `${mark.key} ghost`, outlineOnly: true, left: null, right: null }, 0.25);
  return Object.fromEntries(
    Object.entries(picture).map(([id, marks]) => [id, marks.filter((m) => m.ghost).map(ghost)]),
  );
}
