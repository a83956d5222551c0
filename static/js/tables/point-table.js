// The points as a table to type in. Only the rows in view exist, so 100,000 points cost no more than six.
/** @import { Data, Spec } from "../types.js" */
/** @import { Editor } from "../inputs/editor.js" */
import { html, live, nothing, repeat } from "../../vendor/lit.js";
import { RING } from "../draw/glyph.js";
import { ICONS } from "../figure/icons.js";
import { currentData, listedData } from "../run/points.js";

const ROW_HEIGHT = 28;
const ROWS_ABOVE = 4;
const ROWS_MADE = 18;

/**
 * NaN for what is no number, and for 1,234, which could be either of two.
 * @param {string} text
 */
function numberIn(text) {
  const plain = text.trim().replace(/[−–]/g, "-");
  if (!/^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(plain) || /^[-+]?[1-9]\d{0,2},\d{3}$/.test(plain))
    return Number.NaN;
  const value = Number(plain.replace(",", "."));
  return Math.abs(value) <= 1e100 ? value : Number.NaN;
}

export class PointTable {
  /** @type {Map<string, string>} Text that is typed and not yet taken, by "row,column". */ #drafts =
    new Map();
  #message = "";
  #top = 0;
  #size = 0;

  /**
   * @param {Editor} editor
   * @param {() => void} refresh
   */
  constructor(editor, refresh) {
    this.editor = editor;
    this.session = editor.session;
    this.refresh = refresh;
  }

  view() {
    const data = currentData(this.session);
    if (!data) return nothing;
    const size = data.x.length;
    // Drafts are kept by row, and rows have moved.
    if (size !== this.#size) [this.#size, this.#drafts, this.#message] = [size, new Map(), ""];
    const total = Math.min(size + 1, this.session.algorithm.most_points);
    const first = Math.max(0, Math.min(this.#top - ROWS_ABOVE, total - ROWS_MADE));
    const rows = Array.from({ length: Math.min(ROWS_MADE, total) }, (_, i) => first + i);
    const names = [...data.columns, ...(this.#labelled ? ["Class"] : [])];
    /** @param {number} count */
    const gap = (count) => html`<tr aria-hidden="true" .style="height: ${count * ROW_HEIGHT}px"></tr>`;
    return html`<div class="point-table" @scroll=${(/** @type {any} */ event) => this.#scrolled(event.target)}>
        <table aria-label="Points" aria-rowcount=${total + 1} aria-describedby="point-table-help"
          .style="--columns: ${names.length}; --digits: ${String(total).length}; --row: ${ROW_HEIGHT}px">
          <thead><tr><td></td>${names.map(
            (name, column) =>
              html`<th scope="col" title=${name}>${
                column < data.columns.length
                  ? this.#input(-1, column, name, `Name of column ${column + 1}`)
                  : name
              }</th>`,
          )}<td></td></tr></thead>
          <tbody>${gap(first)}${repeat(
            rows,
            (row) => row,
            (row) => this.#row(data, row, names),
          )}${gap(total - first - rows.length)}</tbody>
        </table>
      </div>
      <p class="hint trouble-text" role="alert">${this.#message && html`<span>${this.#message}</span>`}</p>
      <p class="hint" id="point-table-help">Enter moves on, Shift+Delete removes a row, and Esc leaves the table.</p>`;
  }

  /**
   * @param {Data} data
   * @param {number} row
   * @param {string[]} names
   */
  #row(data, row, names) {
    const fresh = row === data.x.length;
    const name = fresh ? "New point" : `Point ${row + 1}`;
    const label = data.group && !fresh ? data.classes[data.group[row]] : fresh ? this.editor.label : "";
    const texts = [...data.values.map((values) => values[row]), label].map((value) => String(value ?? ""));
    return html`<tr aria-rowindex=${row + 2}>
      <th scope="row">${fresh ? "+" : row + 1}</th>
      ${names.map((column, i) => html`<td>${this.#input(row, i, texts[i], `${name}, ${column}`)}</td>`)}
      <td>${
        fresh
          ? nothing
          : html`<button class="icon-button" tabindex="-1" aria-label="Remove point ${row + 1}" @click=${() => this.#remove(row)}>${ICONS.close}</button>`
      }</td></tr>`;
  }

  /**
   * @param {number} row -1 for the names
   * @param {number} column
   * @param {string} text
   * @param {string} label
   */
  #input(row, column, text, label) {
    const key = `${row},${column}`;
    const draft = this.#drafts.get(key);
    const numeric = row >= 0 && column < this.#width;
    const invalid = Boolean(this.#message && numeric && draft && Number.isNaN(numberIn(draft)));
    // Leaving can be part of a rendering, when the row scrolls away, so the rest waits until that is over.
    const leave = () => {
      this.#mark(-1);
      queueMicrotask(() => this.#commit(row, column));
    };
    return html`<input type="text" data-cell=${key} aria-label=${label} aria-invalid=${invalid} maxlength="200"
      autocomplete="off" spellcheck="false" enterkeyhint="next" .value=${live(draft ?? text)}
      @input=${(/** @type {any} */ event) => this.#drafts.set(key, event.target.value)}
      @focus=${() => this.#mark(row)} @blur=${leave}
      @keydown=${(/** @type {KeyboardEvent} */ event) => this.#key(event, row, column)} />`;
  }

  get #labelled() {
    return this.editor.label !== undefined;
  }

  get #width() {
    return currentData(this.session)?.columns.length ?? 0;
  }

  /** @param {HTMLElement} box */
  #scrolled(box) {
    const top = Math.floor(box.scrollTop / ROW_HEIGHT);
    if (top === this.#top) return;
    this.#top = top;
    this.refresh();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} row
   * @param {number} column
   */
  #key(event, row, column) {
    const box = /** @type {HTMLElement} */ (
      /** @type {HTMLElement} */ (event.target).closest(".point-table")
    );
    const last = column === this.#width - (this.#labelled && row >= 0 ? 0 : 1);
    /** @type {(to: number, across?: number) => void} */
    const go = (to, across = column) => this.#commit(row, column) && this.#focus(box, to, across);
    /** @type {Record<string, () => void>} */
    const actions = {
      Enter: () => (last ? go(row + 1, 0) : go(row, column + 1)),
      ArrowDown: () => go(row + 1),
      ArrowUp: () => go(row - 1),
      PageDown: () => go(row + 7),
      PageUp: () => go(row - 7),
      "Control+Home": () => go(0),
      "Control+End": () => go(Number.POSITIVE_INFINITY, 0),
      "Shift+Delete": () => {
        this.#remove(row);
        this.#focus(box, row, column);
      },
      Escape: () => {
        [this.#drafts, this.#message] = [new Map(), ""];
        /** @type {HTMLElement | null} */ (document.querySelector(".table-toggle"))?.focus();
        this.refresh();
      },
    };
    // The row to move on to is made only when this one is taken.
    if (last && row === this.#size && this.#drafts.size) actions.Tab = actions.Enter;
    const held = event.ctrlKey || event.metaKey ? "Control+" : event.shiftKey ? "Shift+" : "";
    if (!actions[held + event.key] || event.isComposing) return;
    event.preventDefault();
    actions[held + event.key]();
  }

  /**
   * @param {HTMLElement} box
   * @param {number} wanted
   * @param {number} column
   */
  #focus(box, wanted, column) {
    const row = Math.max(0, Math.min(wanted, this.#size, this.session.algorithm.most_points - 1));
    const [highest, lowest] = [row * ROW_HEIGHT, (row + 2) * ROW_HEIGHT + 2 - box.clientHeight];
    box.scrollTop = Math.min(highest, Math.max(lowest, box.scrollTop));
    this.#scrolled(box);
    const input = /** @type {HTMLInputElement | null} */ (
      box.querySelector(`[data-cell="${row},${column}"]`)
    );
    input?.focus();
    input?.select();
    this.#mark(row);
  }

  /**
   * Ring this row's point on the plot.
   * @param {number} row
   */
  #mark(row) {
    const { stage, plot } = this.editor;
    const data = currentData(this.session);
    stage.overlays.delete("table");
    if (plot && data && row >= 0 && row < data.x.length) {
      const ring = { x: [data.x[row]], y: [data.y[row]], colour: "accent", size: 11, style: RING };
      stage.overlays.set("table", { [plot.panel.id]: [{ type: "points", key: "table/ring", ...ring }] });
    }
    stage.draw();
  }

  /** @param {number} row */
  #remove(row) {
    this.editor.remove((other) => other === row);
  }

  /**
   * Take what was typed in a cell. A new point is taken once it has all its numbers.
   * @param {number} row
   * @param {number} column
   * @returns {boolean} whether there is nothing wrong with it
   */
  #commit(row, column) {
    const key = `${row},${column}`;
    const text = this.#drafts.get(key)?.trim();
    const data = text === undefined ? null : listedData(this.session);
    if (text === undefined || !data) return true;
    const numeric = row >= 0 && column < this.#width;
    const wrong = numeric && text !== "" && Number.isNaN(numberIn(text));
    this.#message = wrong ? `“${text}” is not a plain number. Write it like 1234.5 or −0.25.` : "";
    if (!wrong) {
      const change = !text
        ? null
        : row === data.points.length
          ? this.#added(data)
          : this.#edited(data, row, column, text);
      if (!text || row < data.points.length) this.#drafts.delete(key);
      if (change) this.#apply(data, change);
    }
    this.refresh();
    return !wrong;
  }

  /**
   * @param {Spec["data"]} data
   * @param {number} row
   * @param {number} column
   * @param {string} text
   */
  #edited({ points, labels }, row, column, text) {
    if (row < 0) return { columns: currentData(this.session)?.columns.with(column, text) };
    if (column < this.#width) return { points: points.with(row, points[row].with(column, numberIn(text))) };
    return { labels: (labels ?? points.map(() => this.editor.label)).with(row, this.#label(text)) };
  }

  /** @param {Spec["data"]} data */
  #added({ points, labels }) {
    /** @param {number} column */
    const typed = (column) => this.#drafts.get(`${points.length},${column}`)?.trim() ?? "";
    const point = Array.from({ length: this.#width }, (_, column) => numberIn(typed(column)));
    if (point.some(Number.isNaN)) return null;
    const label = typed(this.#width) ? this.#label(typed(this.#width)) : this.editor.label;
    return {
      points: [...points, point],
      labels: label === undefined ? undefined : [...(labels ?? points.map(() => label)), label],
    };
  }

  /**
   * A class that is there already, or else a whole number if it is one.
   * @param {string} text
   */
  #label(text) {
    const known = currentData(this.session)?.classes.find((label) => String(label) === text);
    return known ?? (/^[-+−]?\d{1,15}$/.test(text) ? numberIn(text) : text);
  }

  /**
   * The axes stay while they suit the points. Typed numbers can be anywhere, so otherwise they are fitted afresh.
   * @param {Spec["data"]} data
   * @param {Spec["data"]} change
   */
  #apply(data, change) {
    const shown = this.editor.plot?.shown;
    /** @type {number[][] | undefined} */
    const points = change.points;
    const suited = (/** @type {"x" | "y"} */ side, /** @type {number} */ column) => {
      if (!shown || !points || column >= this.#width) return true;
      let [lo, hi] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
      for (const point of points) [lo, hi] = [Math.min(lo, point[column]), Math.max(hi, point[column])];
      const axis = shown[side];
      return lo > axis.lo && hi < axis.hi && (lo === hi || hi - lo > (axis.hi - axis.lo) / 4);
    };
    if (suited("x", 0) && suited("y", 1)) this.editor.change(() => change);
    else this.session.useData({ ...data, ...change, frame: undefined }, this.session.spec.params);
  }
}
