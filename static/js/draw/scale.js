// From an axis to pixels, and its ticks.
/** @import { Axis } from "../types.js" */
import { ticks } from "../../vendor/d3.js";

/** @typedef {((value: number) => number) & {invert: (pixel: number) => number, axis: Axis, perUnit: number}} Scale */

/**
 * @param {Axis} axis
 * @param {number} from the pixel of `axis.lo`
 * @param {number} to
 * @returns {Scale}
 */
export function scaleOf(axis, from, to) {
  const [lo, hi] = axis.log ? [Math.log10(axis.lo), Math.log10(axis.hi)] : [axis.lo, axis.hi];
  const perUnit = (to - from) / (hi - lo);
  /** @type {(value: number) => number} */
  const scale = axis.log
    ? (value) => from + (Math.log10(value) - lo) * perUnit
    : (value) => from + (value - lo) * perUnit;
  /** @param {number} pixel */
  const invert = (pixel) =>
    axis.log ? 10 ** (lo + (pixel - from) / perUnit) : lo + (pixel - from) / perUnit;
  return Object.assign(scale, { invert, axis, perUnit });
}

/**
 * A value under the pointer, with no more digits than a pixel can tell apart.
 * @param {Scale} scale
 * @param {number} pixel
 */
export function valueAt(scale, pixel) {
  const value = scale.invert(pixel);
  const power = Math.floor(Math.log10(Math.abs(scale.invert(pixel + 1) - value)));
  return Number(`${Math.round(value / 10 ** power)}e${power}`);
}

/** @param {number} power */
const raised = (power) => String(power).replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻");

/** @type {Intl.NumberFormat | undefined} Made when needed: a page's first one takes a whole frame. */
let grouped;

/**
 * @param {number} value
 * @param {number} largest on its axis: years take no comma
 */
function tickText(value, largest) {
  const size = Math.abs(value);
  if (
    size === 0 ||
    (size >= 1e-4 && size < 1e7) ||
    (size >= 1e7 && size < 1e15 && value.toExponential().length > 8)
  ) {
    if (largest < 1e4) return String(Number(value.toPrecision(15))).replace("-", "−");
    grouped ??= new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });
    return grouped.format(value).replace("-", "−");
  }
  const [digits, power] = Number(value.toPrecision(12)).toExponential().split("e");
  return `${digits}×10${raised(Number(power))}`.replace(/^1×/, "").replace("-", "−");
}

/**
 * Ticks for a log axis that holds fewer than two powers of ten: 1, 2 and 5 times a power, if enough fit.
 * @param {Axis} axis
 * @param {number} about
 */
function finer({ lo, hi }, about) {
  const power = Math.floor(Math.log10(lo));
  const round = [1, 2, 5, 10, 20, 50].map((digits) => Number(`${digits}e${power}`));
  const inside = round.filter((value) => value >= lo && value <= hi);
  return inside.length > 2 ? inside : ticks(lo, hi, about);
}

/**
 * @param {Axis} axis
 * @param {number} count about how many
 * @returns {[number, string][]}
 */
export function ticksOf(axis, count) {
  if (axis.ticks) return axis.ticks.filter(([value]) => value >= axis.lo && value <= axis.hi);
  const about = Math.max(2, count);
  const [lo, hi] = axis.log ? [Math.log10(axis.lo), Math.log10(axis.hi)] : [axis.lo, axis.hi];
  let values = ticks(lo, hi, about);
  // A round step can leave half as many ticks as were asked for.
  if (values.length < Math.min(3, about)) values = ticks(lo, hi, about + 1.5);
  if (axis.whole && hi - lo <= 2.5 * about) values = ticks(lo, hi, hi - lo);
  if (axis.log || axis.whole) values = values.filter(Number.isInteger);
  if (axis.log) values = values.length > 1 ? values.map((power) => Number(`1e${power}`)) : finer(axis, about);
  return values.map((value) => [value, tickText(value, Math.max(-axis.lo, axis.hi))]);
}
