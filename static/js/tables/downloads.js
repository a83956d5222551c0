// A run's numbers as CSV.
/** @import { Session } from "../run/session.js" */
import { save } from "../export/save.js";
import { currentData } from "../run/points.js";
import { post } from "../run/server.js";

/** A network's weights would pass a spreadsheet's width. */
const MOST_COLUMNS = 2000;

/**
 * A spreadsheet runs text that begins like a formula, so such text gets an apostrophe. All text is quoted,
 * or a program that splits at semicolons could find a formula inside it.
 * @param {unknown} value
 */
function cell(value) {
  if (typeof value !== "string") return String(value ?? "");
  return `"${value.replace(/(^|[;\t\r\n])(?=\s*[=+\-@＝＋－＠])/g, "$1'").replaceAll('"', '""')}"`;
}

/**
 * @param {unknown[][]} rows
 * @param {string} name
 */
export function saveRows(rows, name) {
  const lines = rows.map((row) => `${row.map(cell).join()}\r\n`);
  // Without the byte-order mark, Excel takes the file for a Western code page.
  save(new Blob(["\ufeff", lines.join("")], { type: "text/csv" }), name);
}

/**
 * Nested numbers as named cells: "centres 2 1" is the first number of the second centre.
 * @param {unknown} value
 * @param {string} [name]
 * @returns {[string, unknown][]}
 */
function flat(value, name = "") {
  if (typeof value !== "object" || value === null) return value === null ? [] : [[name, value]];
  const part = (/** @type {string} */ key) => (Array.isArray(value) ? Number(key) + 1 : key);
  return Object.entries(value).flatMap(([key, inner]) => flat(inner, `${name} ${part(key)}`.trim()));
}

/**
 * @param {unknown[]} records
 * @returns {unknown[][]} a row of names, then a row for each record
 */
function tabulated(records) {
  const rows = records.map((record) => new Map(flat(record).slice(0, MOST_COLUMNS)));
  const found = new Set();
  for (const row of rows) for (const name of row.keys()) found.add(name);
  const names = [...found].slice(0, MOST_COLUMNS);
  return [names, ...rows.map((row) => names.map((name) => row.get(name)))];
}

/**
 * While there is no run, as with too few points, the points alone.
 * @param {Session} session
 */
export async function savePoints(session) {
  const { spec, algorithm, problem } = session;
  const data = currentData(session);
  if (!data) return;
  /** @type {Record<string, unknown[]>} */
  const results = problem ? {} : await (await post("api/results", JSON.stringify(spec))).json();
  const { group, classes } = data;
  const columns = Object.entries(results);
  if (group && algorithm.classes) columns.unshift(["class", Array.from(group, (place) => classes[place])]);
  const [names, ...found] = tabulated(
    Array.from(data.x, (_, row) => Object.fromEntries(columns.map(([name, values]) => [name, values[row]]))),
  );
  const rows = found.map((cells, row) => [...data.values.map((values) => values[row]), ...cells]);
  saveRows([[...data.columns, ...names], ...rows], `${algorithm.id}-points.csv`);
}

/** @param {Session} session */
export function saveSteps({ run, algorithm }) {
  const records = (run?.steps ?? []).map(({ index, iteration, phase, caption, metrics, state }) => ({
    step: index,
    iteration,
    phase,
    caption,
    ...metrics,
    ...state,
  }));
  saveRows(tabulated(records), `${algorithm.id}-steps.csv`);
}
