// One control, chosen by a parameter's JSON Schema.
import { html, live, nothing } from "../../vendor/lit.js";
import { kindOf } from "./schema.js";

const NOTCHES = 200;

/**
 * @typedef {object} Binding
 * @property {any} value
 * @property {(value: any, drag?: boolean) => void} set
 * @property {() => void} release ends a drag
 * @property {boolean} [invalid]
 */

/** @param {Event} event */
const input = (event) => /** @type {HTMLInputElement} */ (event.target);

/**
 * What was typed, as a value. What makes no sense goes on as text, and the server says why.
 * @param {any} kind
 * @param {string} typed
 */
function parsed(kind, typed) {
  const text = typed.trim().replaceAll("−", "-");
  if (kind.nullable && (!text || text === kind.empty)) return null;
  if (kind.type === "string") return typed;
  const list = kind.type === "array";
  const nested = list && kind.items?.type === "array";
  const flat = text
    .replaceAll("(", "[")
    .replaceAll(")", "]")
    .replace(/(^|[^\d])\./g, (_, before) => `${before}0.`);
  const whole = nested ? /^\[\s*\[/.test(flat) : flat.startsWith("[");
  if (!list) return text && Number.isFinite(Number(text)) ? Number(text) : text;
  try {
    return JSON.parse(whole ? flat : `[${flat}]`);
  } catch {
    return text;
  }
}

/**
 * @param {any} value
 * @param {number} [depth]
 * @returns {string}
 */
export function shown(value, depth = 0) {
  if (!Array.isArray(value))
    return typeof value === "number" ? String(Number(value.toPrecision(12))) : String(value ?? "");
  const items = value.map((item) => shown(item, depth + 1)).join(", ");
  return depth ? `(${items})` : items;
}

/**
 * A field for the exact value. It is left alone while the person types in it.
 * @param {any} kind
 * @param {Binding} binding
 */
const field = (kind, { value, set, invalid }) =>
  html`<input type="text" class=${kind.slider ? "exact" : "wide"} aria-label=${kind.title} aria-description=${kind.description ?? nothing} spellcheck="false" autocomplete="off"
    placeholder=${kind.empty ?? nothing} aria-invalid=${Boolean(invalid)} .value=${shown(value)}
    @change=${(/** @type {Event} */ e) => set(parsed(kind, input(e).value))} />`;

/**
 * @param {any} kind
 * @param {Binding} binding
 */
function slider(kind, { value, set, release }) {
  const [lo, hi] = kind.slider;
  const counted = kind.type === "integer" && !kind.log;
  const notches = counted ? hi - lo : NOTCHES;
  const number = typeof value === "number" ? value : hi;
  const share =
    Math.max(
      0,
      Math.min(1, kind.log ? Math.log(number / lo) / Math.log(hi / lo) : (number - lo) / (hi - lo)),
    ) || 0;
  /** @param {number} notch */
  const valueAt = (notch) => {
    const exact = kind.log ? lo * (hi / lo) ** (notch / notches) : lo + ((hi - lo) * notch) / notches;
    if (counted) return Math.round(exact);
    const decimals = Math.max(0, 2 - Math.floor(Math.log10(hi - lo)));
    const short = Number(kind.log ? exact.toPrecision(2) : exact.toFixed(decimals));
    return kind.type === "integer" ? Math.round(short) : short;
  };
  /** @param {KeyboardEvent} event */
  const nudge = (event) => {
    // Neighbouring notches can round to one value, so an arrow key goes on to the next that differs.
    const way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    let notch = Math.round(share * notches);
    while (notch >= 0 && notch <= notches && way * (valueAt(notch) - number) <= 0) notch += way;
    if (notch >= 0 && notch <= notches) set(valueAt(notch));
  };
  return html`<input type="range" aria-label="${kind.title} slider" aria-valuetext=${shown(value) || kind.empty} min="0" max=${notches}
    .value=${live(String(Math.round(share * notches)))} .style="--filled: ${share}" @keydown=${nudge}
    @input=${(/** @type {Event} */ e) => set(valueAt(Number(input(e).value)), true)}
    @change=${release} @pointerup=${release} @pointercancel=${release} />`;
}

/** @type {(kind: any, option: any) => string} */
export const choiceName = (kind, option) =>
  kind.names?.[option] ?? String(option).replace(/^./, (first) => first.toUpperCase());

/**
 * Buttons of which one, or for a list any, can be on.
 * @param {any} kind
 * @param {any[]} options
 * @param {Binding} binding
 */
function choices(kind, options, { value, set }) {
  const many = kind.type === "array";
  /** @param {any} option */
  const on = (option) => (many ? Array.isArray(value) && value.includes(option) : option === value);
  /** @param {any} option */
  const choose = (option) => set(many ? options.filter((other) => on(other) !== (other === option)) : option);
  return html`<div class="choices" role="group" aria-label=${kind.title}>
    ${options.map((option) => html`<button aria-pressed=${on(option)} @click=${() => choose(option)}>${choiceName(kind, option)}</button>`)}
  </div>`;
}

/**
 * A field for each cell of a square matrix whose `names` has "row 0", "column 0" and so on.
 * @param {any} kind
 * @param {Binding} binding
 */
function matrix({ title, names, maxItems }, binding) {
  const places = [...Array(maxItems).keys()];
  /** @type {(row: number, column: number) => unknown} */
  const cell = (row, column) => {
    /** @param {any} typed */
    const set = (typed) =>
      binding.set(
        places.map((r) =>
          places.map((c) => (r === row && c === column ? typed : (binding.value?.[r]?.[c] ?? 0))),
        ),
      );
    const kind = { type: "number", title: `${title}: ${names[`row ${row}`]}, ${names[`column ${column}`]}` };
    return html`<td>${field(kind, { ...binding, value: binding.value?.[row]?.[column], set })}</td>`;
  };
  return html`<table class="matrix">
    <tr><td></td>${places.map((c) => html`<th scope="col">${names[`column ${c}`]}</th>`)}</tr>
    ${places.map((r) => html`<tr><th scope="row">${names[`row ${r}`]}</th>${places.map((c) => cell(r, c))}</tr>`)}
  </table>`;
}

/**
 * @param {any} schema
 * @param {Binding} binding
 */
export function control(schema, binding) {
  const kind = kindOf(schema);
  const options = kind.mixed ? null : (kind.enum ?? kind.items?.enum);
  if (kind.type === "boolean") {
    return html`<label class="control switch" title=${kind.description}><span>${kind.title}</span>
      <input type="checkbox" role="switch" .checked=${live(binding.value)} @change=${(/** @type {Event} */ e) => binding.set(input(e).checked)} />
    </label>`;
  }
  return html`<div class="control" title=${kind.description}><span>${kind.title}</span>
    ${options ? choices(kind, options, binding) : (kind.names?.["row 0"] ? matrix : field)(kind, binding)}
    ${kind.slider && !options ? slider(kind, binding) : nothing}
  </div>`;
}
