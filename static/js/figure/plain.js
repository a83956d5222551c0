// What shows while there is no run: the points alone, ready for the next click.
/** @import { Axis, Data, Panel, Picture } from "../types.js" */
/** @import { Session } from "../run/session.js" */
import { classesOffered } from "../run/points.js";

/**
 * @param {Session} session
 * @param {Data | null} data
 * @returns {Panel}
 */
export function plainPanel({ spec, algorithm }, data) {
  /** @type {(side: number, values: number[]) => Axis} */
  const axis = (side, values) => {
    const label = data?.columns[side] ?? "";
    if (spec.data.frame) return { label, lo: spec.data.frame[2 * side], hi: spec.data.frame[2 * side + 1] };
    if (!values.length) return { label, lo: 0, hi: 10 };
    const [lo, hi] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
    const margin = 0.1 * (hi - lo) || 1;
    return { label, lo: lo - margin, hi: hi + margin };
  };
  const [x, y] = [axis(0, Array.from(data?.x ?? [])), axis(1, Array.from(data?.y ?? []))];
  const editable = algorithm.input === "points" && (data?.values.length ?? 0) <= 2;
  const place = { column: 0, width: 1, height: 1 };
  return {
    id: "data",
    title: "The data",
    x,
    y,
    aspect: null,
    axes: algorithm.input === "points",
    legend: [],
    ...place,
    editable,
    probe: false,
    z: null,
    view: "map",
  };
}

/**
 * @param {Session} session
 * @param {Data | null} data
 * @param {string} [panel]
 * @returns {Picture}
 */
export function plainPicture(session, data, panel = "data") {
  const title = { type: "title", key: "title", text: "The data" };
  if (!data) return { [panel]: [title] };
  const offered = new Map(classesOffered(session).map((label, place) => [label, place]));
  const group =
    offered.size && data.group ? Array.from(data.group, (own) => offered.get(data.classes[own])) : undefined;
  return {
    [panel]: [title, { type: "points", key: `${panel}/points`, colour: "c0", x: data.x, y: data.y, group }],
  };
}
