// The running algorithm's Python, in the sidebar's place, with the lines of the current step lit.
/** @import { Studio } from "../pages/studio.js" */
import { html, nothing, render } from "../../vendor/lit.js";
import { address, part } from "../boot.js";
import { ICONS } from "../figure/icons.js";
import { shortcuts } from "../figure/shortcuts.js";

/** @typedef {{path: string, lines: [string, string][][], steps: [number, number][]}} Code */

/**
 * A long line wraps under its own indent, so that the loops keep their shape.
 * @param {[string, string][]} pieces
 */
function lineOf(pieces) {
  const indent = pieces[0]?.[0].search(/\S|$/) ?? 0;
  return html`<code .style="--indent: ${indent + 2}ch">${pieces.map(([text, kind]) => html`<span class=${kind || nothing}>${text}</span>`)}</code>`;
}

export class Listing {
  element = Object.assign(document.createElement("section"), { className: "code", ariaLabel: "The code" });
  /** @type {Map<string, Code | string>} By module: its code, or what to say instead. */ #modules = new Map();
  /** @type {unknown[]} */ #shown = [];
  /** @type {Element | null} */ #opener = null;

  /** @param {Studio} studio */
  constructor(studio) {
    this.studio = studio;
    studio.onRender.add(() => this.element.isConnected && this.#render());
    shortcuts(studio.figure, { Escape: () => this.element.isConnected && this.toggle() });
  }

  toggle() {
    const { element } = this;
    if (element.isConnected) {
      element.remove();
      if (this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
      return;
    }
    this.#opener = document.activeElement;
    for (const [module, code] of this.#modules) if (typeof code === "string") this.#modules.delete(module);
    this.#shown = [];
    part(".sidebar").after(element);
    this.#render();
    part(".code-lines", element).focus({ preventScroll: true });
    const [plot] = this.studio.figure.stage.plots.values();
    plot?.element.scrollIntoView({ block: "start" });
  }

  /** @param {string} module */
  async #fetch(module) {
    this.#modules.set(module, "Fetching the code…");
    const code = await fetch(address(`api/source/${module}`))
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    this.#modules.set(module, code ?? "The code could not be fetched. Close this and try again.");
    this.#render();
  }

  #render() {
    const { session, figure } = this.studio;
    const [module, line = 0] = session.moment?.record.scene.source ?? [];
    if (module && !this.#modules.has(module)) this.#fetch(module);
    const found = this.#modules.get(module ?? "") ?? "The code shows once there is something to run.";
    if (found === this.#shown[0] && line === this.#shown[1]) return;
    this.#shown = [found, line];

    const code = typeof found === "string" ? null : found;
    const [first, last] = code?.steps.find(([from, to]) => from <= line && line <= to) ?? [line, line];
    const lines = code?.lines.map(
      (pieces, i) =>
        html`<li aria-current=${i + 1 >= first && i + 1 <= last ? "step" : nothing}>${lineOf(pieces)}</li>`,
    );
    /** @type {(name: string, icon: unknown, act: () => void, kind?: string) => unknown} */
    const button = (name, icon, act, kind = "") =>
      html`<button class="icon-button ${kind}" aria-label=${name} title=${name} @click=${act}>${icon}</button>`;
    render(
      html`<header>
          <h2>${code?.path.split("/").slice(2).join("/") ?? "The code"}</h2>
          ${button("Step back", ICONS.previous, () => figure.playback.step(-1), "stepper")}
          ${button("Step on", ICONS.next, () => figure.playback.step(1), "stepper")}
          ${button("Hide the code", ICONS.close, () => this.toggle())}
        </header>
        <div class="code-lines" tabindex="0" role="group" aria-label="Python">${code ? html`<ol>${lines}</ol>` : html`<p>${found}</p>`}</div>`,
      this.element,
    );
    this.#reveal();
  }

  /** Scrolls only when the lit lines are out of sight, so that a loop holds still. */
  #reveal() {
    const pane = part(".code-lines", this.element);
    const lit = [...pane.querySelectorAll("[aria-current]")].map((line) => line.getBoundingClientRect());
    if (!lit.length) return;
    const [top, bottom] = [lit[0].top, lit[lit.length - 1].bottom];
    const view = pane.getBoundingClientRect();
    if (top >= view.top && bottom <= view.bottom) return;
    pane.scrollTop += Math.min((top + bottom - view.top - view.bottom) / 2, top - view.top - 8);
  }
}
