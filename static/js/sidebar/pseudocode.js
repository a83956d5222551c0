/** @import { Session } from "../run/session.js" */
import { html, nothing } from "../../vendor/lit.js";
import { holds } from "./schema.js";

/**
 * The lines that apply, as the settings stand.
 * @param {Session} session
 */
export const linesOf = ({ algorithm, spec, run }) =>
  algorithm.pseudocode.filter(({ when }) => holds(when, { spec, run }));

/**
 * The algorithm in words, with the current step's line lit.
 * @param {Session} session
 */
export function pseudocode(session) {
  const phase = session.moment?.record.phase ?? "";
  return html`<ol class="pseudocode">
    ${linesOf(session).map(
      (line) =>
        html`<li class=${line.numbered ? "numbered" : ""} aria-current=${line.phases.includes(phase) ? "step" : nothing}>${line.text}</li>`,
    )}
  </ol>`;
}

/** @param {Session} session */
export const rules = ({ algorithm }) =>
  algorithm.rules.length
    ? html`<details><summary>The rules used here</summary><ul class="rules">${algorithm.rules.map((rule) => html`<li>${rule}</li>`)}</ul></details>`
    : nothing;
