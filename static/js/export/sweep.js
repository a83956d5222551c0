// The one control of an exported figure: a slider between the runs that were recorded.
/** @import { Session } from "../run/session.js" */
/** @import { Spec } from "../types.js" */
import { html, live } from "../../vendor/lit.js";
import { kindOf } from "../sidebar/schema.js";

/**
 * @param {any} kind a parameter's schema
 * @param {any} value
 * @returns {string}
 */
function named(kind, value) {
  if (value === null) return kind.empty ?? "None";
  if (typeof value === "boolean") return value ? "On" : "Off";
  if (Array.isArray(value)) return `(${value.map((item) => named(kind, item)).join(", ")})`;
  return kind.names?.[value] ?? (typeof value === "number" ? String(value).replace("-", "−") : value);
}

/**
 * @param {Session} session
 * @param {string} name a parameter, or "seed"
 * @param {Spec[]} specs
 */
export function sweepSlider(session, name, specs) {
  const kind = name === "seed" ? { title: "Seed" } : kindOf(session.algorithm.params.properties[name]);
  /** @param {Spec} spec */
  const labelOf = (spec) => named(kind, name === "seed" ? spec.seed : spec.params[name]);
  const label = labelOf(session.spec);
  const [place, last] = [specs.map(labelOf).indexOf(label), specs.length - 1];
  /** @param {Event} event */
  const move = (event) => session.edit(specs[Number(/** @type {HTMLInputElement} */ (event.target).value)]);
  return html`<label class="sweep" title=${kind.description ?? ""}><span>${kind.title}</span>
    <input type="range" aria-label=${kind.title} aria-valuetext=${label} min="0" max=${last}
      .value=${live(String(place))} .style="--filled: ${place / last}" @input=${move} />
    <b>${label}</b></label>`;
}
