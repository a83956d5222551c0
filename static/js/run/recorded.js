// The runs that `export/recording.py` kept in this file, in place of a server.
/** @import { Source, Spec } from "../types.js" */
import { jsonLines, Problem } from "./server.js";

/**
 * The same text for the same spec, whatever the order of its keys.
 * @param {Spec} spec
 */
const keyOf = ({ algorithm, seed = 0, params, data }) =>
  JSON.stringify([algorithm, seed, params, data], (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

/** @param {string} base64 */
function inflated(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/**
 * A source of these runs, each found by its spec. Asked for one step, it gives the whole run, which has it.
 * @param {{spec: Spec, stream: string}[]} runs
 * @returns {Source}
 */
export function recorded(runs) {
  const streams = new Map(runs.map(({ spec, stream }) => [keyOf(spec), stream]));
  return {
    live: false,
    async *run(spec) {
      const stream = streams.get(keyOf(spec));
      if (!stream) throw new Problem("refused", "This file holds no run with these settings.");
      yield* jsonLines(inflated(stream));
    },
  };
}
