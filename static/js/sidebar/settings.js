// An algorithm's settings, generated from its `Params`.
/** @import { Session } from "../run/session.js" */
import { html, nothing, repeat } from "../../vendor/lit.js";
import { control } from "./control.js";
import { holds } from "./schema.js";

const SEED = { type: "integer", title: "Seed", description: "The same seed makes the same random choices." };

/** @type {WeakSet<Session>} Those in which a folded setting has been refused. */
const unfolded = new WeakSet();

/**
 * The parameters that have a control and, as the others stand, an effect.
 * @param {Session} session
 */
export const applying = ({ algorithm, spec, run }) =>
  Object.entries(algorithm.params.properties).filter(([, schema]) => {
    const { hidden, when } = schema["x-control"] ?? {};
    return !hidden && holds(when, { spec, run });
  });

/**
 * @param {Session} session
 * @param {string[]} [only] just these, none folded away
 */
export function settings(session, only) {
  const { params, seed } = session.spec;
  const refused =
    session.problem?.kind === "refused" ? session.problem.field.split(".").slice(0, 2).at(-1) : null;
  const release = () => session.release();
  /** @param {(name: string, schema: any) => boolean} wanted */
  const controls = (wanted) =>
    repeat(
      applying(session).filter(([name, schema]) => wanted(name, schema)),
      ([name]) => name,
      ([name, schema]) => {
        return control(schema, {
          value: params[name],
          set: (value, drag) => session.set({ [name]: value }, { drag }),
          release,
          invalid: refused === name,
        });
      },
    );
  if (only) return controls((name) => only.includes(name));
  // It then stays open, so that the field does not vanish as it is put right.
  if (applying(session).some(([name, schema]) => name === refused && !schema["x-control"]?.primary))
    unfolded.add(session);
  return html`${controls((_, schema) => schema["x-control"]?.primary)}
    <details ?open=${unfolded.has(session)}><summary>More settings</summary>
      ${controls((_, schema) => !schema["x-control"]?.primary)}
      ${session.source.live ? control(SEED, { value: seed, set: (value) => session.edit({ seed: value }), release }) : nothing}
    </details>`;
}
