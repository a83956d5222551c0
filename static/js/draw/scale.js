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

const GROUPED = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });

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
    return (largest < 1e4 ? String(Number(value.toPrecision(15))) : GROUPED.format(value)).replace("-", "−");
  }
  const [digits, power] = Number(value.toPrecision(12)).toExponential().split("e");
  return `${digits}×10${raised(Number(power))}`.replace(/^1×/, "").replace("-", "−");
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
  if (values.length < 2) values = ticks(lo, hi, about + 2);
  if (axis.log || axis.whole) values = values.filter(Number.isInteger);
  if (axis.log)
    values = values.length > 1 ? values.map((power) => Number(`1e${power}`)) : ticks(axis.lo, axis.hi, about);
  return values.map((value) => [value, tickText(value, Math.max(-axis.lo, axis.hi))]);
}
