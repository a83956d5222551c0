// A panel in words, for those who cannot see it.
/** @import { Axis, Mark, Panel } from "../types.js" */
import { HIDDEN } from "../draw/glyph.js";
import { countOf, item } from "../draw/picture.js";

const [MOST_LISTED, MOST_OF_A_KIND] = [12, 8];

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} items */
const listed = (items) =>
  items.slice(0, MOST_LISTED).join("; ") +
  (items.length > MOST_LISTED ? `; and ${items.length - MOST_LISTED} more` : "");

/**
 * With the digits that tell one part of this axis from another.
 * @param {Axis} axis
 * @param {number} value
 */
export function number({ lo, hi, log }, value) {
  const more = log ? 0 : Math.round(Math.log10(Math.abs(value) / (hi - lo))) || 0;
  return String(Number(value.toPrecision(Math.max(2, Math.min(15, 3 + more))))).replace(/^-/, "−");
}

/**
 * @param {Panel} panel
 * @param {Mark} mark
 * @param {number} i
 */
const place = ({ x, y }, mark, i) => `(${number(x, item(mark.x, i))}, ${number(y, item(mark.y, i))})`;

/** @param {Mark} mark */
const rowsOf = (mark) => [...Array(countOf(mark)).keys()];

/**
 * The items that carry text, each with its place where the axes give that a meaning.
 * @param {Panel} panel
 * @param {Mark} mark
 */
const named = (panel, mark) =>
  listed(
    rowsOf(mark)
      .filter((i) => item(mark.text, i))
      .map(
        (i) =>
          item(mark.text, i) + (panel.axes && mark.type !== "cells" ? ` at ${place(panel, mark, i)}` : ""),
      ),
  );

/**
 * @param {Panel} panel
 * @param {Mark} mark
 */
function points(panel, mark) {
  if (mark.text) return named(panel, mark);
  const rows = rowsOf(mark).filter((i) => item(mark.style, i) !== HIDDEN);
  if (!panel.axes || !rows.length) return "";
  if (rows.length === 1) return `A point at ${place(panel, mark, rows[0])}`;
  /** @type {Map<number, {size: number, x: number, y: number}>} */
  const groups = new Map();
  for (const i of rows) {
    const group = Math.max(-1, item(mark.group, i) ?? -1);
    const { size = 0, x = 0, y = 0 } = groups.get(group) ?? {};
    groups.set(group, { size: size + 1, x: x + item(mark.x, i), y: y + item(mark.y, i) });
  }
  if (groups.size === rows.length) return `Points at ${listed(rows.map((i) => place(panel, mark, i)))}`;
  const parts = [...groups]
    .sort(([a], [b]) => a - b)
    .map(([group, { size, x, y }]) => {
      const name = panel.legend.find((key) => key.group === group)?.text;
      const where = `around (${number(panel.x, x / size)}, ${number(panel.y, y / size)})`;
      return groups.size === 1
        ? where
        : `${size} in ${group < 0 ? "no group" : (name ?? `group ${group + 1}`)}, ${where}`;
    });
  return `${counted(rows.length, "point")}${groups.size > 1 ? ":" : ""} ${listed(parts)}`;
}

/**
 * @param {Panel} panel
 * @param {Mark} mark
 * @param {string} kind
 */
function lineName({ legend }, { colour, dashed, opacity = 1 }, kind) {
  if (opacity < 0.5 || colour === "faint") return `A faint ${kind}`;
  return (
    legend.find((key) => key.colour === colour && key.shape === (dashed ? "dashed" : "line"))?.text ??
    `A ${kind}`
  );
}

/** @type {Record<string, (panel: Panel, mark: Mark) => string>} */
const TELL = {
  points,
  text: named,
  cells: named,
  field: () => "Shading shows a value at every place",
  regions: (_, mark) => `The plane is divided into ${counted(countOf(mark), "region")}`,
  line(panel, mark) {
    const slope = mark.dx ? `with slope ${Number((mark.dy / mark.dx).toPrecision(3))}` : "upright";
    return panel.axes
      ? `${lineName(panel, mark, "straight line")} goes through ${place(panel, mark, 0)}, ${slope}`
      : "";
  },
  path(panel, mark) {
    const last = countOf(mark) - 1;
    const whole = rowsOf(mark).every((i) => Number.isFinite(item(mark.x, i) + item(mark.y, i)));
    if (!panel.axes || !whole || last < 1 || mark.fill) return "";
    const name = lineName(panel, mark, "line");
    return `${name} runs from ${place(panel, mark, 0)} to ${place(panel, mark, last)}`;
  },
};

/**
 * @param {Panel} panel
 * @param {Mark[]} marks
 */
export function description(panel, marks) {
  /** @type {(way: string, axis: Axis | null) => string} */
  const range = (way, axis) =>
    axis?.label ? `${way}: ${axis.label}, from ${number(axis, axis.lo)} to ${number(axis, axis.hi)}` : "";
  /** @param {string} type */
  const ofType = (type) => marks.filter((mark) => mark.type === type && mark.opacity !== 0);
  const handles = ofType("handle").map((mark) => mark.label);
  const told = Object.entries(TELL).flatMap(([type, tell]) => {
    const all = ofType(type).map((mark) => tell(panel, mark));
    const some = all.filter(Boolean);
    return some.length > MOST_OF_A_KIND
      ? [
          ...some.slice(0, MOST_OF_A_KIND - 1),
          `There are ${some.length - MOST_OF_A_KIND + 1} more like these`,
        ]
      : some;
  });
  const sentences = [
    ...(panel.axes
      ? [range("Across", panel.x), range("Up", panel.y), range("Height", panel.z)]
      : ["A diagram"]),
    panel.legend.length ? `Key: ${listed(panel.legend.map(({ text }) => text))}` : "",
    ...told,
    handles.length ? `Can be moved: ${listed(handles)}` : "",
  ];
  return `${[...new Set(sentences.filter(Boolean))].join(". ")}.`;
}
