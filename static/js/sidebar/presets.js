// The presets, as thumbnails, with their size and noise.
/** @import { Preset } from "../types.js" */
/** @import { Session } from "../run/session.js" */
import { html, nothing, svg } from "../../vendor/lit.js";
import { address } from "../boot.js";
import { property } from "../draw/theme.js";
import { control } from "./control.js";

const NOISE = {
  type: "number",
  title: "Noise",
  description: "How far the data strays from its pattern.",
  slider: [0, 1],
};

export class Presets {
  /** @type {Record<string, {paths: string[], size: number}>} */ #thumbnails = {};

  /**
   * @param {Session} session
   * @param {() => void} refresh
   */
  constructor(session, refresh) {
    this.session = session;
    fetch(address(`api/algorithms/${session.algorithm.id}/thumbnails`))
      .then(async (response) => {
        this.#thumbnails = await response.json();
        refresh();
      })
      .catch(() => {}); // the buttons still have their names
  }

  view() {
    const { algorithm, spec } = this.session;
    const credit = algorithm.datasets.find(({ id }) => id === spec.data.preset)?.credit;
    return html`<div class="presets" role="group" aria-label="Presets">${algorithm.datasets.map((preset) => this.#button(preset))}</div>
      ${credit ? html`<p class="hint">${credit}</p>` : nothing}`;
  }

  /** @param {Preset} preset */
  #button({ id, title, settings }) {
    const { paths = [], size = 0 } = this.#thumbnails[id] ?? {};
    const choose = () => this.session.useData({ preset: id, ...settings });
    return html`<button aria-label=${title} title=${title} aria-pressed=${this.session.spec.data.preset === id} @click=${choose}>
      <svg viewBox="0 0 100 100" aria-hidden="true">
        ${paths.map((d, i) => svg`<path d=${d} stroke-width=${size} stroke="var(${property(`c${i}`)})" />`)}
      </svg>
      ${title.length <= 4 && title === title.toUpperCase() ? html`<span>${title}</span>` : nothing}
    </button>`;
  }

  /** @param {string} [title] what `n` counts */
  settings(title = "Points") {
    const { session } = this;
    const { data } = session.spec;
    const defaults = session.algorithm.datasets.find(({ id }) => id === data.preset)?.settings;
    if (!defaults?.n) return nothing;
    const size = {
      type: "integer",
      title,
      description: "How many to draw.",
      log: true,
      slider: [10, Math.min(10_000, session.algorithm.most_points)],
    };
    /** @type {(name: string) => import("./control.js").Binding} */
    const binding = (name) => ({
      value: data[name] ?? defaults[name],
      set: (value, drag) => session.edit({ data: { ...data, [name]: value } }, { drag }),
      release: () => session.release(),
      invalid: session.problem?.field === `data.${name}`,
    });
    return html`<details><summary>Size and noise</summary>
      ${control(size, binding("n"))} ${control(NOISE, binding("noise"))}
      <button @click=${() => binding("seed").set((data.seed ?? 0) + 1)}>Draw another sample</button>
    </details>`;
  }
}
