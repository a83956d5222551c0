// What the hall reads above the plots: the scenario, its key settings, and the algorithm's lines.
/** @import { Session } from "../run/session.js" */
import { html } from "../../vendor/lit.js";
import { choiceName, shown } from "../sidebar/control.js";
import { pseudocode } from "../sidebar/pseudocode.js";
import { kindOf } from "../sidebar/schema.js";
import { applying } from "../sidebar/settings.js";

/**
 * @param {any} kind
 * @param {any} value
 */
export function setting(kind, value) {
  if (kind.type === "boolean") return `${kind.title}: ${value ? "on" : "off"}`;
  const text = shown(value).replaceAll("-", "−");
  if (typeof value === "number") return `${kind.title} = ${text}`;
  const chosen = kind.enum ?? kind.items?.enum;
  return `${kind.title}: ${
    chosen
      ? [value]
          .flat()
          .map((option) => choiceName(kind, option))
          .join(", ")
      : text
  }`;
}

/** @param {Session} session */
export const keySettings = (session) =>
  applying(session)
    .filter(([name, schema]) => schema["x-control"]?.primary && shown(session.spec.params[name]))
    .map(([name, schema]) => setting(kindOf(schema), session.spec.params[name]));

/** @param {Session} session */
export function heading(session) {
  const { scenarios } = session.algorithm;
  const place = scenarios.findIndex(({ id }) => id === session.scenario);
  return html`<p class="situation">
      ${place < 0 ? "" : html`<b>${scenarios[place].title}</b> <small>${place + 1} of ${scenarios.length}</small>`}
      <span>${keySettings(session).join(" · ")}</span>
    </p>
    ${pseudocode(session)}`;
}
