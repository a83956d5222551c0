// Names each of two runs by what sets it apart from the other.
/** @import { Session } from "../run/session.js" */
import { keySettings, setting } from "../present/heading.js";
import { shown } from "../sidebar/control.js";
import { kindOf } from "../sidebar/schema.js";
import { applying } from "../sidebar/settings.js";

/** A longer value is named, but not spelt out. */
const LONGEST = 32;

/**
 * @param {Session} session
 * @param {Session} other
 * @returns {{name: string, details: string[]}}
 */
export function titleOf(session, other) {
  const { algorithm, spec } = session;
  if (algorithm.id !== other.algorithm.id) return { name: algorithm.title, details: keySettings(session) };
  const applies = new Set(applying(session).map(([name]) => name));
  const differences = Object.entries(algorithm.params.properties)
    .filter(([name, schema]) => applies.has(name) || schema["x-control"]?.hidden)
    .filter(([name]) => JSON.stringify(spec.params[name]) !== JSON.stringify(other.spec.params[name]))
    .map(([name, schema]) => {
      const [kind, value] = [kindOf(schema), spec.params[name]];
      if (!shown(value)) return `${kind.title}: ${kind.empty ?? "none"}`;
      return shown(value).length > LONGEST ? kind.title : setting(kind, value);
    });
  if (spec.seed !== other.spec.seed) differences.push(`Seed ${spec.seed}`);
  return differences.length
    ? { name: differences.join(" · "), details: [] }
    : { name: algorithm.title, details: ["No setting differs"] };
}
