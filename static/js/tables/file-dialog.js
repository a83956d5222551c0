// A dialog that takes a file, asks the server what it holds, and asks again whenever an option is chosen.
import { html, nothing, render } from "../../vendor/lit.js";
import { part } from "../boot.js";
import { ICONS } from "../figure/icons.js";
import { Problem, post } from "../run/server.js";
import { advanced } from "./preview.js";

const MOST_BYTES = 16 * 2 ** 20;
/** Options after which the table has other columns. */
const RESHAPING = ["sheet", "encoding", "separator", "header"];

/**
 * @template {{header: number}} Reading
 * @typedef {object} Purpose What the file is wanted for.
 * @property {string} path of the request that reads it
 * @property {Record<string, string>} query
 * @property {string} noun for one row
 * @property {string} hint on what the file should hold
 * @property {string} example of pasted cells
 * @property {(reading: Reading) => unknown} view
 * @property {(reading: Reading) => number} size how many rows can be used
 * @property {(reading: Reading) => void} use
 * @property {(reading: Reading | null) => void} [shown]
 */

/** @template {{header: number}} Reading */
export class FileDialog {
  dialog = Object.assign(document.createElement("dialog"), { className: "importer" });
  /** @type {Blob | null} */ file = null;
  /** @type {Record<string, string | string[]>} What the person has chosen, as the API names it. */ options =
    {};
  /** @type {Reading | null} */ reading = null;
  /** @type {Problem | null} */ problem = null;
  /** @type {AbortController | null} */ #request = null;

  /** @param {Purpose<Reading>} purpose */
  constructor(purpose) {
    this.purpose = purpose;
    this.dialog.setAttribute("aria-labelledby", "importer-title");
    this.dialog.addEventListener("close", () => this.dialog.open || this.#take(null));
    part("[data-slot=dialogs]").append(this.dialog);
  }

  /** @param {Blob} [file] */
  open(file) {
    this.#take(file ?? null);
    if (!this.dialog.open) this.dialog.showModal();
  }

  /** @param {Record<string, string | string[]>} options an empty value, but for the label, means "decide for me" */
  choose(options) {
    if (RESHAPING.some((name) => name in options)) {
      const { encoding = "", separator = "", sheet = "" } = this.options;
      this.options = { encoding, separator, sheet };
    }
    Object.assign(this.options, options);
    this.#read();
  }

  /** @param {Blob | null} file */
  #take(file) {
    this.#request?.abort();
    Object.assign(this, { file, options: {}, reading: null, problem: null });
    this.#request = null;
    if (file) this.#read(true);
    else this.#render();
  }

  /** @param {boolean} [first] */
  async #read(first = false) {
    this.#request?.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    const query = new URLSearchParams(this.purpose.query);
    for (const [name, values] of Object.entries(this.options))
      for (const value of [values].flat()) if (value || name === "label") query.append(name, value);
    this.#render();
    const file = /** @type {Blob} */ (this.file);
    /** @type {Reading | Problem} */
    const outcome =
      file.size > MOST_BYTES
        ? new Problem(
            "refused",
            `The limit is ${MOST_BYTES / 2 ** 20} MB, and this file is more. Use fewer rows.`,
            "file",
          )
        : await post(`${this.purpose.path}?${query}`, file, signal)
            .then((response) => response.json())
            .catch((error) =>
              error instanceof Problem && !error.passing
                ? error
                : new Problem("unreachable", "The file could not be sent to the server. Try it again."),
            );
    if (signal.aborted) return;
    this.#request = null;
    [this.reading, this.problem] = outcome instanceof Problem ? [null, outcome] : [outcome, null];
    this.#render();
    this.purpose.shown?.(this.reading);
    if (first && this.#size) part(".primary", this.dialog).focus({ preventScroll: true });
  }

  get #size() {
    return this.reading ? this.purpose.size(this.reading) : 0;
  }

  #use() {
    if (!this.reading || !this.#size || this.#request) return;
    this.purpose.use(this.reading);
    this.dialog.close();
  }

  #render() {
    const { file, reading, problem } = this;
    const title = !file ? "Use your own data" : file instanceof File ? file.name : "Pasted cells";
    const size = this.#size;
    const { noun, view } = this.purpose;
    this.dialog.setAttribute("aria-busy", String(Boolean(this.#request)));
    render(
      html`<header>
          <h2 id="importer-title">${title}</h2>
          <button class="icon-button" aria-label="Close" @click=${() => this.dialog.close()}>${ICONS.close}</button>
        </header>
        <div class="importer-body">
          ${problem ? html`<p class="trouble" role="alert">${problem.message} Your ${noun}s are as they were.</p>` : nothing}
          ${reading ? view(reading) : file && !problem ? html`<p class="reading">Reading…</p>` : this.#invitation()}
          ${reading || (problem && this.#adjustable) ? advanced(this) : nothing}
        </div>
        ${
          reading
            ? html`<footer>
                <button @click=${() => this.#take(null)}>Another file…</button>
                <button class="primary" aria-disabled=${!size || Boolean(this.#request)} @click=${() => this.#use()}>
                  ${size === 1 ? `Use this ${noun}` : size ? `Use these ${size.toLocaleString("en")} ${noun}s` : `Use these ${noun}s`}</button>
              </footer>`
            : nothing
        }`,
      this.dialog,
    );
  }

  /** Whether another way of reading could cure the refusal. */
  get #adjustable() {
    return this.problem?.field !== "file" || Object.keys(this.options).length > 0;
  }

  #invitation() {
    /** @param {Event & {target: HTMLInputElement}} event */
    const picked = ({ target }) => {
      const file = target.files?.[0];
      if (file) this.#take(file);
    };
    const typed = () => {
      const { value } = /** @type {HTMLTextAreaElement} */ (part("textarea", this.dialog));
      if (value.trim()) this.#take(new Blob([value]));
    };
    return html`<div class="drop-zone">
        <button class="primary" autofocus @click=${() => part("[type=file]", this.dialog).click()}>Choose a file…</button>
        <input type="file" hidden @change=${picked} />
        <p>or drop one anywhere on the page</p>
        <p class="hint">${this.purpose.hint} The server reads it and keeps nothing.</p>
      </div>
      <label class="paste-zone">Or paste cells from a spreadsheet
        <textarea rows="3" spellcheck="false" placeholder=${this.purpose.example}></textarea>
      </label>
      <button class="read-typed" @click=${typed}>Read these cells</button>`;
  }
}
