// The dialog that takes a file: it asks the server what the file holds, and hands the points to the session.
/** @import { Studio } from "../pages/studio.js" */
/** @import { Reading } from "./preview.js" */
import { html, nothing, render } from "../../vendor/lit.js";
import { part } from "../boot.js";
import { ICONS } from "../figure/icons.js";
import { Problem, post } from "../run/server.js";
import { advanced, preview } from "./preview.js";
import { Scatter } from "./scatter.js";

const MOST_BYTES = 16 * 2 ** 20;
const ROWS_SHOWN = 50;
/** Options after which the table has other columns. */
const RESHAPING = ["sheet", "encoding", "separator", "header"];

export class Importer {
  dialog = Object.assign(document.createElement("dialog"), { className: "importer" });
  scatter = new Scatter();
  /** @type {Blob | null} */ file = null;
  /** @type {Record<string, string | string[]>} What the person has chosen, as the API names it. */ options =
    {};
  /** @type {Reading | null} */ reading = null;
  /** @type {Problem | null} */ problem = null;
  /** @type {AbortController | null} */ #request = null;
  /** @type {{columns: string[], why: string} | null} */ #standardized = null;

  /** @param {Studio} studio */
  constructor(studio) {
    this.studio = studio;
    this.session = studio.session;
    this.dialog.setAttribute("aria-labelledby", "importer-title");
    this.dialog.addEventListener("close", () => this.dialog.open || this.#take(null));
    part("[data-slot=dialogs]").append(this.dialog);
  }

  /** Why the last file switched standardizing on, for as long as both stay. */
  get reminder() {
    const { data, params } = this.session.spec;
    return params.standardize && data.columns === this.#standardized?.columns ? this.#standardized?.why : "";
  }

  /** Why these columns will switch standardizing on, if they will. */
  get advice() {
    const uneven = this.reading?.selection.uneven;
    return uneven && "standardize" in this.session.algorithm.params.properties
      ? `${uneven} Standardizing is switched on, so that units do not decide the answer.`
      : "";
  }

  /** @param {Blob} [file] */
  open(file) {
    this.#take(file ?? null);
    if (!this.dialog.open) this.dialog.showModal();
  }

  /** @param {Importer["options"]} options an empty value, but for the label, means "decide for me" */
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
    const query = new URLSearchParams({ algorithm: this.session.algorithm.id, rows: String(ROWS_SHOWN) });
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
        : await post(`api/tables?${query}`, file, signal)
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
    this.scatter.show(this.reading?.selection.data ?? null, this.session.algorithm);
    if (first && this.reading?.selection.data) part(".primary", this.dialog).focus({ preventScroll: true });
  }

  #use() {
    const data = this.reading?.selection.data;
    if (!data || this.#request) return;
    const why = this.advice;
    this.#standardized = why ? { columns: data.columns, why } : null;
    const { scenario, algorithm } = this.session;
    // A scenario's settings were made for its own points, and raw units suit few files.
    const defaults = Object.entries(algorithm.params.properties)
      .map(([name, schema]) => [name, schema.default])
      .filter(([name, value]) => scenario || (name === "standardize" && value));
    this.session.useData(data, { ...Object.fromEntries(defaults), ...(why ? { standardize: true } : {}) });
    this.dialog.close();
  }

  #render() {
    const { file, reading, problem } = this;
    const title = !file ? "Use your own data" : file instanceof File ? file.name : "Pasted cells";
    const size = reading?.selection.data?.points.length;
    this.dialog.setAttribute("aria-busy", String(Boolean(this.#request)));
    render(
      html`<header>
          <h2 id="importer-title">${title}</h2>
          <button class="icon-button" aria-label="Close" @click=${() => this.dialog.close()}>${ICONS.close}</button>
        </header>
        <div class="importer-body">
          ${problem ? html`<p class="trouble" role="alert">${problem.message} Your points are as they were.</p>` : nothing}
          ${reading ? preview(this, reading) : file && !problem ? html`<p class="reading">Reading…</p>` : this.#invitation()}
          ${reading || (problem && this.#adjustable) ? advanced(this) : nothing}
        </div>
        ${
          reading
            ? html`<footer>
                <button @click=${() => this.#take(null)}>Another file…</button>
                <button class="primary" aria-disabled=${!size || Boolean(this.#request)} @click=${() => this.#use()}>
                  ${size === 1 ? "Use this point" : size ? `Use these ${size.toLocaleString("en")} points` : "Use these points"}</button>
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
        <p class="hint">CSV, text or a workbook, of up to 100,000 rows. The server reads it and keeps nothing.</p>
      </div>
      <label class="paste-zone">Or paste cells from a spreadsheet
        <textarea rows="3" spellcheck="false" placeholder=${"Hours   Mark\n2       51\n5       68"}></textarea>
      </label>
      <button class="read-typed" @click=${typed}>Read these cells</button>`;
  }
}
