// A comparison on the full page: each side's algorithm and settings in the sidebar, and the Compare menu.
/** @import { Algorithm, Versus } from "../types.js" */
/** @import { Studio } from "../pages/studio.js" */
import { html, live, nothing } from "../../vendor/lit.js";
import { address } from "../boot.js";
import { readOptions } from "../embed/options.js";
import { linkTo, TooLarge, versusText } from "../link.js";
import { pseudocode } from "../sidebar/pseudocode.js";
import { settings } from "../sidebar/settings.js";
import { badge, Comparison } from "./comparison.js";

/**
 * @typedef {{id: string, title: string, lesson: string, algorithm: string, link: string}} Ready
 * @typedef {{ready: Ready[], rivals: Algorithm[]}} Offered
 */

/** @type {WeakMap<Studio, Comparing>} */
const made = new WeakMap();

/** @param {Studio} studio */
export function comparing(studio) {
  if (!made.has(studio)) made.set(studio, new Comparing(studio));
  return /** @type {Comparing} */ (made.get(studio));
}

class Comparing {
  /** @type {Offered | null} */ #offered = null;
  #failed = false;

  /** @param {Studio} studio */
  constructor(studio) {
    const { figure, session } = studio;
    const comparison = new Comparison(figure, readOptions(studio.options, session.algorithm).panels);
    const { second, clock } = comparison.pair;
    this.studio = studio;
    this.comparison = comparison;
    /** @param {() => unknown} view */
    const meanwhile = (view) => () => (comparison.versus ? view() : nothing);
    /** @param {() => unknown} view */
    const ifUnlike = (view) => meanwhile(() => (clock.inStep ? nothing : view()));
    /** @param {number} side */
    const named = (side) => html`<p class="side-name">${badge(side)}${clock.sides[side].algorithm.title}</p>`;

    studio.add(
      "heading",
      5,
      ifUnlike(() => html`<p class="beside">beside <b>${second.algorithm.title}</b></p>`),
    );
    studio.add(
      "settings",
      5,
      meanwhile(() => this.#chooser(0)),
    );
    studio.add(
      "settings",
      20,
      meanwhile(
        () => html`<div class="side-settings" role="group" aria-label="Settings of run 2">
          ${this.#chooser(1)}${settings(second)}</div>`,
      ),
    );
    studio.add(
      "algorithm",
      5,
      ifUnlike(() => named(0)),
    );
    studio.add(
      "algorithm",
      95,
      ifUnlike(() => html`${named(1)}${pseudocode(second)}`),
    );
    studio.onRender.add(() => comparison.allowEditing());
    comparison.watchers.add(() => {
      const { versus, panels } = comparison;
      for (const name of ["versus", "panels"]) delete studio.options[name];
      if (versus) studio.options.versus = versusText(versus);
      if (versus && panels.length) studio.options.panels = panels.join();
      if (versus) delete studio.options.quiz;
      studio.render();
    });
    this.fetch();
  }

  async fetch() {
    if (this.#offered) return;
    this.#offered = await fetch(address(`api/algorithms/${this.studio.session.algorithm.id}/comparisons`))
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    this.#failed = !this.#offered;
    this.studio.render();
  }

  /** @param {Versus | null} versus */
  #change(versus) {
    this.studio.session.remember("edit");
    this.comparison.open(versus);
  }

  /** @param {number} side */
  #chooser(side) {
    const sessions = this.comparison.pair.clock.sides;
    const { algorithm } = sessions[side];
    const rivals = this.#offered?.rivals ?? [algorithm];
    const other = sessions[1 - side];
    /** @param {Event} event */
    const choose = async (event) => {
      const select = /** @type {HTMLSelectElement} */ (event.target);
      const chosen = rivals[select.selectedIndex];
      const params = chosen.id === other.algorithm.id ? other.spec.params : defaultsOf(chosen);
      const seed = sessions[side].spec.seed ?? 0;
      if (side) return this.#change({ algorithm: chosen, params, seed });
      // The page belongs to the first side's algorithm.
      const spec = { algorithm: chosen.id, params, seed, data: other.spec.data };
      try {
        location.assign(await linkTo(spec, { versus: this.comparison.versus }));
      } catch (error) {
        if (!(error instanceof TooLarge)) throw error;
        select.setCustomValidity(error.message);
        select.reportValidity();
        this.studio.render();
      }
    };
    return html`<div class="side-name">${badge(side)}
      <select aria-label="Algorithm of run ${side + 1}" @change=${choose}>
        ${rivals.map(({ id, title }) => html`<option .selected=${live(id === algorithm.id)}>${title}</option>`)}
      </select></div>`;
  }

  /** @param {() => void} close */
  menu(close) {
    const { algorithm, spec } = this.studio.session;
    /** @type {(label: string, hint: string, versus: Versus | null) => unknown} */
    const item = (label, hint, versus) => {
      const choose = () => {
        close();
        this.#change(versus);
      };
      return html`<button @click=${choose}><b>${label}</b> <span class="hint">${hint}</span></button>`;
    };
    const copy = { algorithm, params: spec.params, seed: spec.seed ?? 0 };
    /** @param {Ready} ready */
    const own = (ready) => Number(ready.algorithm === algorithm.id);
    const ready = (this.#offered?.ready ?? []).toSorted((a, b) => own(b) - own(a));
    return html`${
      this.comparison.versus
        ? item("Stop comparing", "Keep run 1 alone", null)
        : item("This run beside a copy", "Then change a setting, or the algorithm, on one side", copy)
    }
      ${ready.length ? html`<p class="menu-part">Ready-made, with their own points</p>` : nothing}
      ${ready.map(({ title, lesson, link }) => html`<a href=${address(link).href}><b>${title}</b> <span class="hint">${lesson}</span></a>`)}
      ${this.#failed ? html`<p class="trouble" role="alert">The server cannot be reached, so there are no ready-made comparisons.</p>` : nothing}`;
  }
}

/** @param {Algorithm} algorithm */
const defaultsOf = ({ params }) =>
  Object.fromEntries(Object.entries(params.properties).map(([name, schema]) => [name, schema.default]));
