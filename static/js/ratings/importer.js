// Takes a file as ratings, and hands them to the session.
/** @import { Session } from "../run/session.js" */
/** @import { Entries, Question } from "../tables/preview.js" */
/** @import { Table } from "./table.js" */
import { html, nothing } from "../../vendor/lit.js";
import { control } from "../sidebar/control.js";
import { FileDialog } from "../tables/file-dialog.js";
import { ask, menu } from "../tables/preview.js";

/**
 * @typedef {object} Reading
 * @property {string[]} names of the file's columns
 * @property {string[]} columns the user's, the item's and the rating's; none if each item has its own
 * @property {number} header
 * @property {Question[]} questions
 * @property {string[]} [notes]
 * @property {Table} [data]
 * @property {number} [zeros]
 * @property {{field: string, message: string}} [problem]
 */

const ROLES = ["User", "Item", "Rating"];
const ROWS_SHOWN = 5;

/** @type {(n: number, noun: string) => string} */
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** @extends {FileDialog<Reading>} */
export class RatingsImporter extends FileDialog {
  /** @type {WeakMap<Blob, {zero_is_unrated: boolean, repeats: string}>} */ #chosen = new WeakMap();

  /** @param {Session} session */
  constructor(session) {
    super({
      path: "api/ratings/read",
      query: {},
      noun: "rating",
      hint: "Rows of user, item, rating; or a row a user and a column an item. Up to 100,000 ratings, 5,000 users and 10,000 items.",
      example: "user,item,rating\nUser A,Space,5\nUser B,Space,2",
      view: (reading) => this.#view(reading),
      size: (reading) => this.#size(reading),
      use: ({ data }) => {
        // A scenario's settings were made for its own table.
        const kept = session.scenario ? Object.entries(session.algorithm.params.properties) : [];
        const defaults = Object.fromEntries(kept.map(([name, schema]) => [name, schema.default]));
        if (data) session.useData(data, { ...defaults, method: session.spec.params.method, ...this.#params });
      },
    });
    this.session = session;
  }

  /** The settings that go with this file. */
  get #params() {
    return (this.file && this.#chosen.get(this.file)) ?? { zero_is_unrated: false, repeats: "refuse" };
  }

  /** @param {object} params */
  #set(params) {
    if (this.file) this.#chosen.set(this.file, { ...this.#params, ...params });
    this.choose({});
  }

  /** @param {Reading} reading */
  #size({ data, problem, zeros = 0 }) {
    const { zero_is_unrated, repeats } = this.#params;
    if (!data || (problem && repeats === "refuse")) return 0;
    return data.ratings.length - (zero_is_unrated ? zeros : 0);
  }

  /** @param {Reading} reading */
  #view({ names, columns, questions, notes = [], data, zeros, problem }) {
    const { properties } = this.session.algorithm.params;
    /** @param {"zero_is_unrated" | "repeats"} name */
    const setting = (name) =>
      control(properties[name], {
        value: this.#params[name],
        set: (value) => this.#set({ [name]: value }),
        release() {},
      });
    /** @type {Entries} */
    const entries = names.map((name) => [name, name]);
    /** @type {(place: number, name: string) => void} Choosing another role's column swaps the two. */
    const choose = (place, name) =>
      this.choose({
        column: columns.map((other, at) => (at === place ? name : other === name ? columns[place] : other)),
      });
    const repeated = problem?.field === "params.repeats";
    const asked = repeated || questions.some(({ option }) => option === problem?.field);
    return html`${questions.map((question) => ask(this, question))}
      ${columns.map((chosen, place) => menu(ROLES[place], entries, chosen, (name) => choose(place, name)))}
      ${problem && !asked ? html`<p class="trouble" role="alert">${problem.message}</p>` : nothing}
      ${repeated ? html`<div class="question ${this.#params.repeats === "refuse" ? "open" : ""}"><p role="alert">${problem.message}</p>${setting("repeats")}</div>` : nothing}
      ${zeros ? html`<div class="question"><p>${count(zeros, "rating")} ${zeros === 1 ? "is" : "are"} 0. Some files write 0 for a gap.</p>${setting("zero_is_unrated")}</div>` : nothing}
      ${data ? sample(data) : nothing}
      <ul class="notes" aria-live="polite">${notes.map((note) => html`<li>${note}</li>`)}</ul>`;
  }
}

/** @param {Table} table */
const sample = ({ ratings, users, items }) => html`<div class="cells"><table>
    <thead><tr>${ROLES.map((role) => html`<th scope="col">${role}</th>`)}</tr></thead>
    <tbody>${ratings.slice(0, ROWS_SHOWN).map((rating) => html`<tr>${rating.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table></div>
  <p class="hint">${count(users.length, "user")} and ${count(items.length, "item")}.</p>`;
