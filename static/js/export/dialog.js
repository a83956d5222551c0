// What the Export menu's dialogs share: a frame, a line for trouble, and the choice of a panel.
/** @import { Figure } from "../figure/figure.js" */
import { html, nothing, render } from "../../vendor/lit.js";
import { titleOf } from "../draw/paint.js";
import { ICONS } from "../figure/icons.js";
import { Problem } from "../run/server.js";
import { sidesOf } from "./spread.js";
import { canvasOf } from "./stills.js";

/**
 * What a figure's files are called.
 * @param {Figure} figure
 */
export const nameOf = ({ sessions }) => sessions.map(({ algorithm }) => algorithm.id).join("-beside-");

export class Dialog {
  element = Object.assign(document.createElement("dialog"), { className: "export-dialog" });
  trouble = "";
  /** @type {AbortController | null} The work that is going on. */ work = null;

  /**
   * @param {string} title
   * @param {() => unknown} view
   */
  constructor(title, view) {
    this.title = title;
    this.view = view;
    this.element.setAttribute("aria-label", title);
    // The player's keys would move the step that is being saved.
    this.element.addEventListener("keydown", (event) => event.stopPropagation());
    this.element.addEventListener("close", () => {
      this.work?.abort();
      this.element.remove();
    });
  }

  open() {
    this.render();
    document.body.append(this.element);
    this.element.showModal();
  }

  render() {
    const close = html`<button class="icon-button" aria-label="Close" @click=${() => this.element.close()}>${ICONS.close}</button>`;
    const trouble = this.trouble ? html`<p class="trouble" role="alert">${this.trouble}</p>` : nothing;
    render(html`<header><h2>${this.title}</h2>${close}</header>${this.view()}${trouble}`, this.element);
  }

  /**
   * Do the work, and close. If it is cancelled or refused, stay open.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   */
  async finishWith(work) {
    if (this.work) return;
    this.work = new AbortController();
    const { signal } = this.work;
    this.trouble = "";
    this.render();
    try {
      await work(signal);
      if (!signal.aborted) this.element.close();
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      this.trouble =
        error.kind === "unreachable" ? "The server cannot be reached. Try again." : error.message;
    } finally {
      this.work = null;
      this.render();
    }
  }

  /**
   * The button that starts the work; and while it lasts, a bar and the button that ends it.
   * @param {string} label
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {number} [share] how much is done, where that is known
   */
  footer(label, work, share) {
    const bar = html`<progress aria-label="Progress" value=${share ?? nothing}></progress>`;
    const press = () => (this.work ? this.work.abort() : this.finishWith(work));
    return html`<footer>${this.work ? bar : nothing}
      <button class=${this.work ? "" : "primary"} autofocus @click=${press}>${this.work ? "Cancel" : label}</button></footer>`;
  }
}

/** The whole figure or one panel, with a preview. */
export class Choice {
  /** @type {string | null} */ panel = null;

  /** @param {Figure} figure */
  constructor(figure) {
    this.figure = figure;
    this.preview = canvasOf(figure, null, 1);
  }

  /** The start of the file's name. */
  get name() {
    return [nameOf(this.figure), this.panel].filter(Boolean).join("-");
  }

  /** @param {Dialog} dialog */
  view(dialog) {
    const { plots, picture } = this.figure.stage;
    /** @type {(panel: string | null, label: string) => unknown} */
    const button = (panel, label) => {
      const choose = () => {
        this.panel = panel;
        this.preview = canvasOf(this.figure, panel, 1);
        dialog.render();
      };
      return html`<button aria-pressed=${panel === this.panel} ?disabled=${Boolean(dialog.work)} @click=${choose}>${label}</button>`;
    };
    const panels = [...plots].filter(([id]) =>
      sidesOf(this.figure).every(({ stage }) => stage.plots.get(id)?.width),
    );
    return html`<div class="preview" aria-hidden="true">${this.preview}</div>
      <div class="choices" role="group" aria-label="What to save">${button(null, "Whole figure")}
        ${panels.map(([id, { panel }]) => button(id, panel.title || titleOf(panel, picture[id] ?? []) || id))}</div>`;
  }
}
