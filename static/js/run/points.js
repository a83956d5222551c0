// The spec's points and the run's, which differ while an edit is on its way.
/** @import { Data, Spec } from "../types.js" */
/** @import { Session } from "./session.js" */

/** @type {{listed: object, data: Data} | null} Only the newest: the undo list holds on to many. */
let known = null;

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
  if (known?.listed !== listed) {
    /** @type {{points: number[][], labels?: (string | number)[], columns?: string[]}} */
    const { points, labels, columns = ["x", "y"].slice(0, points[0]?.length) } = /** @type {any} */ (listed);
    const values = columns.map((_, j) => Float64Array.from(points, (point) => point?.[j]));
    const classes = classesOf(labels ?? []);
    const places = new Map(classes.map((label, place) => [label, place]));
    const group = labels?.map((label) => places.get(label) ?? 0) ?? null;
    const [x = new Float64Array(points.length), y = new Float64Array(points.length)] = values;
    known = { listed, data: { values, x, y, group, classes, columns } };
  }
  return known.data;
}

/**
 * The points of the spec's preset, once a run has brought them.
 * @param {Session} session
 */
const presetData = ({ spec, run }) =>
  Object.entries(spec.data).every(([name, value]) => run?.spec.data[name] === value)
    ? (run?.data ?? null)
    : null;

/**
 * The newest points, column by column.
 * @param {Session} session
 */
export function currentData(session) {
  const { spec, run, problem } = session;
  if (run?.spec.data === spec.data) return run.data;
  if (Array.isArray(spec.data.points)) return dataOf(spec.data);
  return problem ? presetData(session) : (run?.data ?? null);
}

/**
 * The newest points as a spec lists them: a preset becomes its points.
 * @param {Session} session
 * @returns {Spec["data"] | null}
 */
export function listedData(session) {
  if (session.spec.data.points) return session.spec.data;
  const data = presetData(session);
  if (!data) return null;
  const points = Array.from(data.x, (_, i) => data.values.map((column) => column[i]));
  const labels =
    data.group && session.algorithm.classes ? Array.from(data.group, (group) => data.classes[group]) : null;
  return { points, columns: data.columns, ...(labels ? { labels } : {}) };
}

/**
 * The classes that a point can be given, each in the place that decides its colour and shape:
 * those present, made up to two, and while there is room one more.
 * @param {Session} session
 */
export function classesOffered(session) {
  const most = session.algorithm.classes;
  if (!most) return [];
  const data = currentData(session);
  if (session.algorithm.labels_optional && data?.x.length && !data.group) return [];
  const present = data?.classes ?? [];
  if (present.length < 2) {
    const before = session.run?.data?.classes ?? [];
    if (before.length >= 2 && present.every((label) => before.includes(label))) return before;
    const usual = typeof present[0] === "number" ? [0, 1] : ["A", "B"];
    return classesOf([...new Set([...present, ...usual])].slice(0, 2));
  }
  return present.length < most ? [...present, after(present[present.length - 1])] : present;
}

/**
 * A name that sorts after this one, so that a new class leaves the others their colours.
 * @param {string | number} label
 */
function after(label) {
  if (typeof label === "number") return label + 1;
  if (/^[A-Ya-y0-8]$/.test(label)) return String.fromCharCode(label.charCodeAt(0) + 1);
  return ["Other", "other"].find((name) => name > label) ?? `${label}′`;
}
