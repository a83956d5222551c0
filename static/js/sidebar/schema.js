// Reads a parameter's JSON Schema.
/** @import { Session } from "../run/session.js" */

/**
 * The schema without its "or null".
 * @param {any} schema
 */
export function kindOf(schema) {
  const options = schema.anyOf ?? [schema];
  const nullable = options.some((/** @type {any} */ option) => option.type === "null");
  const kinds = options.filter((/** @type {any} */ option) => option.type !== "null");
  return { ...schema, ...kinds[0], ...schema["x-control"], nullable, mixed: kinds.length > 1 };
}

/**
 * A dragged value, brought within its parameter's bounds. Lists pass unchanged.
 * @param {any} schema
 * @param {any} value
 */
export function clamped(schema, value) {
  if (typeof value !== "number") return value;
  const { type, minimum, maximum, exclusiveMinimum, exclusiveMaximum, slider } = kindOf(schema);
  let inside = Math.max(minimum ?? value, Math.min(maximum ?? value, value));
  if (inside <= exclusiveMinimum) inside = slider?.[0] ?? exclusiveMinimum + 1e-6;
  if (inside >= exclusiveMaximum) inside = slider?.[1] ?? exclusiveMaximum - 1e-6;
  return type === "integer" ? Math.round(inside) : inside;
}

/**
 * Whether each parameter named in a setting's or an instruction's `when` has one of the values listed there.
 * The name "columns" stands for the data's number of them.
 * @param {Record<string, any[]> | null | undefined} when
 * @param {Pick<Session, "spec" | "run">} session
 */
export const holds = (when, { spec, run }) =>
  Object.entries(when ?? {}).every(([name, values]) =>
    values.includes(name === "columns" ? (run?.data?.values.length ?? 2) : spec.params[name]),
  );
