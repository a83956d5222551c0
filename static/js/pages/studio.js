// The full page: a figure, and slots around it that inputs and features fill.
/** @import { Editor } from "../inputs/editor.js" */
/** @import { Session } from "../run/session.js" */
import { html, live, render } from "../../vendor/lit.js";
import { part } from "../boot.js";
import { Figure } from "../figure/figure.js";
import { pseudocode, rules } from "../sidebar/pseudocode.js";
import { settings } from "../sidebar/settings.js";

/** @typedef {"heading" | "actions" | "scenarios" | "data" | "settings" | "algorithm" | "dialogs"} Slot */

export class Studio {
  /** @type {Editor | null} Set by the points input. */ editor = null;
  /** @type {Record<string, string>} The address's display options. Call `render` after changing them. */ options =
    {};
  /** @type {Set<() => void>} */ onRender = new Set();
  /** @type {Map<Slot, {order: number, view: () => unknown, box: HTMLElement}[]>} */ #slots = new Map();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.figure = new Figure(part("#figure"), session, { keys: document });
    this.add("scenarios", 10, () => this.#scenarios());
    this.add("settings", 10, () => settings(session));
    this.add("algorithm", 10, () => pseudocode(session));
    this.add("algorithm", 90, () => rules(session));
    session.watch((change) => change === "progress" || this.render());
  }

  /**
   * Put a lit-html view in a slot. It is rendered again whenever the session changes.
   * @param {Slot} slot
   * @param {number} order lower comes first
   * @param {() => unknown} view
   */
  add(slot, order, view) {
    const box = Object.assign(document.createElement("div"), { className: "slotted" });
    const views = this.#slots.get(slot) ?? [];
    part(`[data-slot=${slot}]`).insertBefore(box, views.find((other) => other.order > order)?.box ?? null);
    this.#slots.set(
      slot,
      [...views, { order, view, box }].sort((a, b) => a.order - b.order),
    );
    render(view(), box);
  }

  render() {
    for (const views of this.#slots.values()) for (const { view, box } of views) render(view(), box);
    for (const watcher of this.onRender) watcher();
  }

  #scenarios() {
    const { session } = this;
    const { scenarios } = session.algorithm;
    /** @param {number} place */
    const open = (place) => session.load(scenarios[place].spec, { scenario: scenarios[place].id });
    // A phone has room for a list, but not for the buttons.
    return html`${scenarios.map(
      ({ id, title, lesson }, place) =>
        html`<button aria-pressed=${id === session.scenario} title=${lesson} @click=${() => open(place)}>${title}</button>`,
    )}
      <select aria-label="Scenario" @change=${(/** @type {Event} */ e) => open(/** @type {HTMLSelectElement} */ (e.target).selectedIndex - 1)}>
        <option disabled .selected=${live(!session.scenario)}>Choose a scenario</option>
        ${scenarios.map(({ id, title }) => html`<option .selected=${live(id === session.scenario)}>${title}</option>`)}
      </select>`;
  }
}
