// The table as the server understood it, and the choices that it leaves to the person.
/** @import { Spec } from "../types.js" */
/** @import { FileDialog } from "./file-dialog.js" */
/** @import { Importer } from "./importer.js" */
import { html, live, nothing } from "../../vendor/lit.js";

/**
 * @typedef {{name: string, kind: "number" | "date" | "text", unit: string, axis: boolean, values: (string | number | null)[]}} Column
 * @typedef {{option: string, text: string, choices: Record<string, string>, answer: string | null}} Question
 * @typedef {object} Selection
 * @property {string[]} columns
 * @property {string | null} label
 * @property {Question[]} questions
 * @property {string[]} notes
 * @property {Spec["data"] | null} data
 * @property {string | null} [uneven]
 * @property {{field: string, message: string} | null} problem
 * @typedef {{columns: Column[], rows: number, header: number, selection: Selection}} Reading
 * @typedef {[value: string, text: string][]} Entries
 */

/** @type {Record<string, string>} */
const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)",
  "utf-16": "Unicode (UTF-16)",
  cp1252: "Western (Windows)",
  "mac-roman": "Western (Mac)",
  cp850: "Western (DOS)",
  cp1250: "Central European",
  cp1257: "Baltic",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1254: "Turkish",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  cp874: "Thai",
  gb18030: "Chinese, simplified",
  big5: "Chinese, traditional",
  cp932: "Japanese",
  cp949: "Korean",
};
const SEPARATORS = { comma: "Comma", semicolon: "Semicolon", tab: "Tab", bar: "Bar", spaces: "Spaces" };

/**
 * @param {string} label
 * @param {Entries} entries
 * @param {unknown} chosen
 * @param {(value: string) => void} choose
 */
export const menu = (label, entries, chosen, choose) => html`<label class="field"><span>${label}</span>
  <select aria-label=${label} @change=${(/** @type {any} */ event) => choose(event.target.value)}>
    ${entries.map(([value, text]) => html`<option value=${value} .selected=${live(value === (chosen ?? ""))}>${text}</option>`)}
  </select></label>`;

/**
 * @param {Importer} importer
 * @param {Reading} reading
 */
export function preview(importer, reading) {
  const { problem, questions, notes, data } = reading.selection;
  const asked = questions.some(({ option }) => option === problem?.field);
  return html`<div class="importer-top">
      <div class="importer-choices">
        ${questions.map((question) => ask(importer, question))}
        ${pickers(importer, reading)}
        ${problem && !asked ? html`<p class="trouble" role="alert">${problem.message}</p>` : nothing}
        <ul class="notes" aria-live="polite">
          ${[...notes, importer.advice].filter(Boolean).map((note) => html`<li>${note}</li>`)}
        </ul>
      </div>
      ${data ? importer.scatter.element : html`<div class="plot unplotted hint">No points to show yet</div>`}
    </div>
    ${cells(reading)}`;
}

/**
 * @param {FileDialog<any>} importer
 * @param {Question} question
 */
export function ask(importer, { option, text, choices, answer }) {
  /** @param {string} value */
  const choose = (value) => importer.choose({ [option]: value });
  if (option === "sheet") return menu("Sheet", Object.entries(choices), answer, choose);
  return html`<div class="question ${answer ? "" : "open"}" role="group" aria-label=${text}>
    <p>${text}</p>
    <div class="choices">${Object.entries(choices).map(
      ([value, meaning]) =>
        html`<button aria-pressed=${value === answer} @click=${() => choose(value)}>${meaning}</button>`,
    )}</div></div>`;
}

/**
 * @param {Importer} importer
 * @param {Reading} reading
 */
function pickers(importer, { columns, selection }) {
  const { algorithm } = importer.session;
  const [fewest, most] = algorithm.columns;
  // What is on its way to the server counts, so that two quick choices both hold.
  const chosen = /** @type {string[]} */ (importer.options.column ?? selection.columns);
  const label = /** @type {string} */ (importer.options.label ?? selection.label ?? "");
  /** @param {Column[]} some @returns {Entries} */
  const entries = (some) => some.map(({ name }) => [name, name]);
  const axes = columns.filter(({ axis }) => axis);
  /** @param {string[]} names */
  const choose = (names) => importer.choose({ column: names.filter(Boolean), label });

  /** @type {(title: string, place: number) => unknown} */
  const axis = (title, place) => {
    const optional = place >= fewest;
    /** @type {Entries} */
    const blank = optional ? [["", "None"]] : chosen[place] ? [] : [["", "Choose…"]];
    return menu(title, [...blank, ...entries(axes)], chosen[place], (name) => {
      // Choosing the other axis's column swaps the two.
      const names = chosen.map((other) => (other === name ? chosen[place] : other));
      names[place] = name;
      choose(names);
    });
  };
  /** @param {string} name */
  const tick = (name) =>
    choose(axes.map((column) => column.name).filter((other) => chosen.includes(other) !== (other === name)));
  const ticks = () =>
    html`<fieldset><legend>Columns (${fewest} to ${most})</legend>${axes.map(
      ({ name }) =>
        html`<label><input type="checkbox" .checked=${live(chosen.includes(name))} ?disabled=${chosen.length <= fewest && chosen.includes(name)} @change=${() => tick(name)} />${name}</label>`,
    )}</fieldset>`;
  const dated = columns.some(({ name, kind }) => kind === "date" && chosen.includes(name));
  const times = { elapsed: "Time since a start", calendar: "Calendar years" };

  return html`${most > 2 ? ticks() : [axis("Across (x)", 0), most > 1 ? axis("Up (y)", 1) : nothing]}
    ${
      algorithm.classes
        ? menu("Class", [["", "None"], ...entries(columns)], label, (name) =>
            importer.choose({ column: chosen, label: name }),
          )
        : nothing
    }
    ${dated ? menu("Dates as", Object.entries(times), importer.options.time ?? "elapsed", (time) => importer.choose({ time })) : nothing}`;
}

/** @param {Reading} reading */
function cells({ columns, rows, selection }) {
  /** @param {Column} column */
  const role = ({ name }) => {
    const place = selection.columns.indexOf(name);
    if (place >= 0) return selection.columns.length > 2 ? "used" : "xy"[place];
    return name === selection.label ? "class" : "";
  };
  /** @param {Column} column */
  const style = (column) => `${column.kind} ${role(column) ? "chosen" : ""}`;
  /** @param {Column["values"][0]} value */
  const shown = (value) =>
    value === null
      ? html`<span class="hint">missing</span>`
      : typeof value === "number"
        ? String(value).replace("-", "−")
        : value;
  const first = columns[0].values;
  const some = first.length < rows ? `The first ${first.length} of ` : "";
  return html`<div class="cells" tabindex="0" role="region" aria-label="The table as it was read"><table>
      <thead><tr>${columns.map(
        (column) => html`<th scope="col" class=${style(column)} title=${column.name}>${column.name}
          <small>${role(column) ? html`<b>${role(column)}</b>` : nothing}${column.kind}${column.unit && `, ${column.unit}`}</small></th>`,
      )}</tr></thead>
      <tbody>${first.map(
        (_, row) =>
          html`<tr>${columns.map((column) => html`<td class=${style(column)}>${shown(column.values[row])}</td>`)}</tr>`,
      )}</tbody>
    </table></div>
    <p class="hint">${some}${rows.toLocaleString("en")} ${rows === 1 ? "row" : "rows"}, as read.</p>`;
}

/**
 * The options that are rarely needed.
 * @param {FileDialog<any>} importer
 */
export function advanced(importer) {
  const { options, reading, problem } = importer;
  /** @type {(label: string, name: string, entries: Entries) => unknown} */
  const option = (label, name, entries) =>
    menu(label, [["", "Automatic"], ...entries], options[name], (value) =>
      importer.choose({ [name]: value }),
    );
  /** @type {Entries} */
  const lines = Array.from({ length: Math.max(20, (reading?.header ?? 0) + 5) }, (_, line) => [
    String(line),
    line ? `On line ${line}` : "There are none",
  ]);
  return html`<details ?open=${Boolean(problem)}><summary>Read it another way</summary><div class="ways">
      ${option("Column names", "header", lines)}
      ${option("Separator", "separator", Object.entries(SEPARATORS))}
      ${option("Encoding", "encoding", Object.entries(ENCODINGS))}
      ${options.sheet && problem ? html`<button @click=${() => importer.choose({ sheet: "" })}>Back to the first sheet</button>` : nothing}
    </div></details>`;
}
