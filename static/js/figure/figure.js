// The one player: panels, narration and transport for a session. A page may hold several.
/** @import { Session } from "../run/session.js" */
import { render } from "../../vendor/lit.js";
import { boot } from "../boot.js";
import { Playback } from "../run/playback.js";
import { playerKey } from "./keys.js";
import { loadMaths, maths } from "./maths.js";
import { narration } from "./narration.js";
import { Stage } from "./stage.js";
import { transport } from "./transport.js";

/** @param {string} className */
const box = (className) => Object.assign(document.createElement("div"), { className });

export class Figure {
  narration = box("narration");
  transport = box("transport");
  /** @type {import("../compare/comparison.js").Comparison | null} While a second run is beside this one. */
  comparison = null;
  /** @type {{tex: string, nodes: Node[]}} */ #formula = { tex: "", nodes: [] };

  /**
   * @param {HTMLElement} element to fill
   * @param {Session} session
   * @param {{keys?: EventTarget, panels?: string[], handles?: boolean, playback?: Playback}} [options]
   *   `keys`: where to listen, if not in the element. `playback`: another figure's, whose transport then serves both
   */
  constructor(element, session, options = {}) {
    this.element = element;
    this.session = session;
    this.follows = Boolean(options.playback);
    this.playback = options.playback ?? new Playback(session);
    this.stage = new Stage(session, this.playback, options);
    element.classList.add("figure");
    element.append(this.stage.element, this.narration);
    if (!this.follows) {
      element.append(this.transport);
      (options.keys ?? element).addEventListener("keydown", (event) =>
        playerKey(this.playback, /** @type {KeyboardEvent} */ (event)),
      );
    }
    session.watch(() => this.render());
    this.playback.watchers.add(() => this.render());
    this.render();

    /** Done once the first picture is on the screen. */
    this.drawn = new Promise((resolve) => {
      const check = () => this.stage.plots.size && this.stage.onDraw.delete(check) && setTimeout(resolve);
      this.stage.onDraw.add(check);
    });
    /** Done once the formulas and the add-ons are in. */
    this.ready = this.drawn.then(() => this.#complete());
  }

  /** Its own, and any that is beside it. */
  get sessions() {
    return this.comparison?.pair.clock.sides ?? [this.session];
  }

  async #complete() {
    /** @param {string} name */
    const install = async (name) => (await import(`../addons/${name}.js`)).install(this);
    await Promise.all([loadMaths(), ...boot.addons.map(install)]);
    this.#formula.tex = "";
    this.render();
  }

  render() {
    const formula = this.session.moment?.record.scene.formula ?? [];
    if (formula.join() !== this.#formula.tex)
      this.#formula = { tex: formula.join(), nodes: formula.map((tex) => maths(tex)) };
    this.element.classList.toggle("waiting", this.session.waiting && !this.session.dragging);
    render(
      narration({ session: this.session, playing: this.playback.playing }, this.#formula.nodes),
      this.narration,
    );
    if (!this.follows) render(transport(this.playback), this.transport);
  }
}
