// The spec's points and the run's, which differ while an edit is on its way.
/** @import { Data, Spec } from "../types.js" */
/** @import { Session } from "./session.js" */

/** @type {WeakMap<object, Data>} */
const known = new WeakMap();

/**
 * The server's order: whole numbers, then text.
 * @param {Iterable<string | number>} labels
 */
export const classesOf = (labels) =>
  [...new Set(labels)].sort((a, b) =>
    typeof a === typeof b ? (a < b ? -1 : 1) : typeof a === "number" ? -1 : 1,
  );

/**
 * @param {Spec["data"]} listed
 * @returns {Data}
 */
function dataOf(listed) {
  let data = known.get(listed);
  if (!data) {
    /** @type {{points: number[][], labels?: (string | number)[], columns?: string[]}} */
    const { points, labels, columns = ["x", "y"].slice(0, points[0]?.length) } = /** @type {any} */ (listed);
    const values = columns.map((_, j) => Float64Array.from(points, (point) => point[j]));
    const classes = classesOf(labels ?? []);
    const places = new Map(classes.map((label, place) => [label, place]));
    const group = labels?.map((label) => places.get(label) ?? 0) ?? null;
    data = { values, x: values[0], y: values[1] ?? new Float64Array(points.length), group, classes, columns };
    known.set(listed, data);
  }
  return data;
}

/**
 * The newest points, column by column.
 * @param {Session} session
 */
export function currentData({ spec, run }) {
  if (run?.spec.data === spec.data) return run.data;
  return Array.isArray(spec.data.points) ? dataOf(spec.data) : (run?.data ?? null);
}

/**
 * The newest points as a spec lists them: a preset becomes its points.
 * @param {Session} session
 * @returns {Spec["data"] | null}
 */
export function listedData(session) {
  if (session.spec.data.points) return session.spec.data;
  const data = session.run?.data;
  if (!data) return null;
  const points = Array.from(data.x, (_, i) => data.values.map((column) => column[i]));
  const labels =
    data.group && session.algorithm.classes ? Array.from(data.group, (group) => data.classes[group]) : null;
  return { points, columns: data.columns, ...(labels ? { labels } : {}) };
}
