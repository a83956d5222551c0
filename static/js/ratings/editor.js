// The dialog in which ratings are typed. Each edit runs at once. Only a window of a large table is in the page.
/** @import { Session } from "../run/session.js" */
/** @import { Side, Table } from "./table.js" */
import { html, nothing, render } from "../../vendor/lit.js";
import { part } from "../boot.js";
import { ICONS } from "../figure/icons.js";
import { Problem, post } from "../run/server.js";
import { grown, namesOf, rated, renamed, rowsOf } from "./table.js";

const SHOWN = { user: 14, item: 10 };
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const LARGEST = 1e100;
/** @type {Record<string, [number, number]>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Enter: [1, 0],
  PageUp: [-SHOWN.user, 0],
  PageDown: [SHOWN.user, 0],
};

/** @typedef {[row: number, column: number]} Place The names are in row and column −1. */

export class RatingsEditor {
  dialog = Object.assign(document.createElement("dialog"), { className: "importer ratings-editor" });
  /** @type {Table | null} */ #table = null;
  /** @type {Place} The one field that Tab stops at. */ #place = [0, 0];
  #first = { user: 0, item: 0 };
  #complaint = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.dialog.setAttribute("aria-labelledby", "ratings-title");
    part("[data-slot=dialogs]").append(this.dialog);
    session.watch(() => this.dialog.open && this.#render());
  }

  async open() {
    this.#table = null;
    this.#first = { user: 0, item: 0 };
    this.#complaint = "";
    this.#render();
    this.dialog.showModal();
    await this.#fetch();
    this.#go([0, 0]);
  }

  async #fetch() {
    const { data } = this.session.spec;
    try {
      this.#table = await (await post("api/ratings/listed", JSON.stringify(data))).json();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.#table = null;
      this.#complaint = error.passing ? "The server did not answer. Open the table again." : error.message;
    }
    this.#go(this.#place, false);
  }

  /**
   * @param {Table} table
   * @param {Record<string, string | null>} [params]
   */
  #change(table, params = {}) {
    this.#table = table;
    this.#complaint = "";
    this.session.edit({ data: table, params: { ...this.session.spec.params, ...params } });
  }

  /**
   * The user or item that the run follows keeps its place under the new name.
   * @param {Table} table
   * @param {Side} side
   * @param {string} from
   * @param {string | null} to
   */
  #rename(table, side, from, to) {
    this.#change(
      renamed(table, side, from, to),
      this.session.spec.params[side] === from ? { [side]: to } : {},
    );
  }

  /**
   * Takes what was typed in a field, or says why not and puts back what was there.
   * @param {HTMLInputElement} field
   * @param {Place} place
   */
  #commit(field, [row, column]) {
    const table = this.#table;
    if (!table || field.value === field.dataset.kept) return true;
    const text = field.value.trim();
    const [user, item] = [table.users[row], table.items[column]];
    const number = text.replace("−", "-").replace(/,(?=\d\d?$)/, ".");
    /** @type {[Side, string]} */
    const [side, name] = row < 0 ? ["item", item] : ["user", user];
    field.value = field.dataset.kept ?? "";
    this.#complaint = "";
    if (row < 0 || column < 0) {
      if (!text) this.#complaint = `Each ${side} needs a name.`;
      else if (!namesOf(table, side).includes(text)) this.#rename(table, side, name, text);
      else if (text !== name) this.#complaint = `Another ${side} is already called “${text}”.`;
    } else if (text === "" || text === "?") this.#change(rated(table, user, item, null));
    else if (NUMBER.test(number) && Math.abs(Number(number)) <= LARGEST)
      this.#change(rated(table, user, item, Number(number)));
    else this.#complaint = `“${text}” is not a rating. Type a number, or leave the cell empty for a gap.`;
    this.#render();
    return !this.#complaint;
  }

  /**
   * Moves to a field, and the window with it.
   * @param {Place} place
   */
  #go(place, focus = true) {
    const table = this.#table;
    if (table) {
      const [row, column] = /** @type {Side[]} */ (["user", "item"]).map((side, n) => {
        const count = namesOf(table, side).length;
        const at = Math.max(-1, Math.min(count - 1, place[n]));
        const first =
          at < 0 ? this.#first[side] : Math.min(at, Math.max(this.#first[side], at + 1 - SHOWN[side]));
        this.#first[side] = Math.max(0, Math.min(first, count - SHOWN[side]));
        return at;
      });
      this.#place = row < 0 && column < 0 ? (table.users.length ? [0, -1] : [-1, 0]) : [row, column];
    }
    this.#render();
    const field = /** @type {HTMLInputElement | null} */ (this.dialog.querySelector("table [tabindex='0']"));
    if (!focus) return;
    field?.focus();
    field?.select();
  }

  /**
   * @param {KeyboardEvent & {target: HTMLInputElement}} event
   * @param {Place} place
   */
  #key(event, [row, column]) {
    const { key, target: field } = event;
    if (key === "Escape" && field.value !== field.dataset.kept) {
      event.preventDefault();
      field.value = field.dataset.kept ?? "";
      return field.select();
    }
    const move = MOVES[key];
    if (!move || event.isComposing || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey)
      return;
    // Inside a text, left and right move the caret.
    if ((move[1] < 0 && field.selectionStart) || (move[1] > 0 && field.selectionEnd !== field.value.length))
      return;
    event.preventDefault();
    const top = row > 0 ? 0 : -1;
    if (this.#commit(field, [row, column])) this.#go([Math.max(top, row + move[0]), column + move[1]]);
    else field.select();
  }

  /**
   * @param {Place} place
   * @param {string} label
   * @param {string} value
   */
  #field(place, label, value) {
    const current = place.join() === this.#place.join();
    /** @param {FocusEvent & {target: HTMLInputElement}} event */
    const enter = ({ target }) => {
      this.#go(place, false);
      target.select();
    };
    return html`<input type="text" aria-label=${label} .value=${value} data-kept=${value} tabindex=${current ? 0 : -1}
      maxlength="200" autocomplete="off" spellcheck="false" inputmode=${Math.min(...place) < 0 ? "text" : "decimal"}
      @focus=${enter} @keydown=${(/** @type {any} */ event) => this.#key(event, place)}
      @change=${(/** @type {any} */ event) => this.#commit(event.target, place)} />`;
  }

  /** @param {Table} table */
  #grid(table) {
    const { user: top, item: left } = this.#first;
    const [users, items] = [
      table.users.slice(top, top + SHOWN.user),
      table.items.slice(left, left + SHOWN.item),
    ];
    const rows = rowsOf(table, users);
    /** @type {(user: string, item: string) => string} */
    const cell = (user, item) => [...new Set(rows.get(user)?.get(item))].join("; ");
    return html`<div class="ratings-grid"><table aria-label="Ratings" aria-describedby="ratings-help">
      <thead><tr><td></td>${items.map(
        (item, n) =>
          html`<th scope="col" title=${item}>${this.#field([-1, left + n], `Name of item ${left + n + 1}`, item)}</th>`,
      )}</tr></thead>
      <tbody>${users.map(
        (user, m) => html`<tr>
          <th scope="row" title=${user}>${this.#field([top + m, -1], `Name of user ${top + m + 1}`, user)}</th>
          ${items.map((item, n) => html`<td class=${cell(user, item) ? "" : "gap"}>${this.#field([top + m, left + n], `${user}, ${item}`, cell(user, item))}</td>`)}
        </tr>`,
      )}</tbody></table></div>`;
  }

  /**
   * Adding, removing and finding, for the users or for the items.
   * @param {Table} table
   * @param {Side} side
   */
  #tools(table, side) {
    const names = namesOf(table, side);
    const name = names[this.#place[side === "user" ? 0 : 1]];
    const first = this.#first[side];
    /** @type {(at: number, across?: number) => Place} */
    const placeOf = (at, across = this.#place[side === "user" ? 1 : 0]) =>
      side === "user" ? [at, across] : [across, at];
    const add = () => {
      this.#change(grown(table, side));
      this.#go(placeOf(names.length, -1));
    };
    const remove = () => {
      this.#rename(table, side, name, null);
      this.#go(this.#place);
    };
    /** @param {number} way */
    const turn = (way) => {
      this.#first[side] = Math.max(0, first + way * SHOWN[side]);
      this.#go(placeOf(this.#first[side]), false);
    };
    /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
    const find = ({ key, target: { value } }) => {
      if (key !== "Enter") return;
      const text = value.trim();
      const at = names.includes(text)
        ? names.indexOf(text)
        : names.findIndex((other) => other.toLowerCase().includes(text.toLowerCase()));
      this.#complaint = at < 0 ? `There is no ${side} “${text}”.` : "";
      this.#go(at < 0 ? this.#place : placeOf(at), at >= 0);
    };
    const last = Math.min(names.length, first + SHOWN[side]);
    const paging = html`<input type="text" aria-label="Find ${side}" placeholder="Find ${side}" @keydown=${find} />
      <button aria-label="Earlier ${side}s" aria-disabled=${!first} @click=${() => turn(-1)}>‹</button>
      <span class="hint">${(first + 1).toLocaleString("en")} to ${last.toLocaleString("en")} of ${names.length.toLocaleString("en")}</span>
      <button aria-label="Later ${side}s" aria-disabled=${last === names.length} @click=${() => turn(1)}>›</button>`;
    return html`<div class="ratings-tools" role="group" aria-label="The ${side}s">
      <button @click=${add}>Add ${side}</button>
      <button class="remove" ?disabled=${name === undefined} @click=${remove}>Remove ${/^\d*$/.test(name ?? "") ? `${side} ${name ?? ""}` : name}</button>
      ${names.length > SHOWN[side] ? paging : nothing}
    </div>`;
  }

  #render() {
    const { session } = this;
    const table = this.#table;
    const undo = () => {
      session.undo();
      this.#fetch();
    };
    /** @param {Table} table */
    const clear = (table) => {
      this.#change({ ...table, ratings: [] });
      this.#go(this.#place);
    };
    const body = table && [this.#grid(table), this.#tools(table, "user"), this.#tools(table, "item")];
    render(
      html`<header>
          <h2 id="ratings-title">Edit the table</h2>
          <button class="icon-button" aria-label="Close" @click=${() => this.dialog.close()}>${ICONS.close}</button>
        </header>
        <div class="importer-body">
          <p class="hint" id="ratings-help">Type a rating, or empty a cell to make a gap. The arrow keys move, and names can be typed over.</p>
          ${body ?? nothing}
        </div>
        <footer>
          <button ?disabled=${!session.undos.length} @click=${undo}>Undo</button>
          <button ?disabled=${!table?.ratings.length} @click=${() => table && clear(table)}>Clear ratings</button>
          <p class="complaint" role="alert">${this.#complaint || session.problem?.message}</p>
          <button class="primary" @click=${() => this.dialog.close()}>Done</button>
        </footer>`,
      this.dialog,
    );
  }
}
