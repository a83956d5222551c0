// Talks to the server.
/** @import { Source } from "../types.js" */
import { address } from "../boot.js";

/** Why there is no run to show. */
export class Problem extends Error {
  /**
   * @param {"refused" | "needs-points" | "unreachable" | "busy"} kind
   * @param {string} message
   * @param {string} [field]
   */
  constructor(kind, message, field = "") {
    super(message);
    this.kind = kind;
    this.field = field;
  }

  /** Whether asking again, unchanged, may work. */
  get passing() {
    return this.kind === "unreachable" || this.kind === "busy";
  }
}

export const unreachable = () =>
  new Problem(
    "unreachable",
    "The server cannot be reached. Your points are safe here, and the page keeps trying.",
  );

/**
 * Sends no content type of its own, which spares a sandboxed frame the preflight.
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 */
export async function post(path, body, signal) {
  const response = await fetch(address(path), { method: "POST", body, signal }).catch(() => {
    throw unreachable();
  });
  if (response.ok) return response;
  if (response.status === 503)
    throw new Problem("busy", "The server is busy. The page will try again by itself.");
  if (response.status >= 500) throw unreachable();
  const refusal = await response
    .json()
    .catch(() => ({ message: `The server refused (${response.status}).` }));
  const kind = refusal.needs_points ? "needs-points" : "refused";
  throw new Problem(kind, refusal.message ?? refusal.detail, refusal.field);
}

/**
 * @param {Response} response
 * @returns {AsyncGenerator<any[]>} the records that each piece of the reply completes
 */
export async function* jsonLines(response) {
  const reader = /** @type {ReadableStream} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let rest = "";
  for (;;) {
    const { done, value } = await reader.read().catch(() => {
      throw unreachable();
    });
    if (done) return;
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    if (lines.length) yield lines.map((line) => JSON.parse(line));
  }
}

/** @type {Source} */
export const server = {
  live: true,
  async *run(spec, { at, signal }) {
    yield* jsonLines(
      await post(at === undefined ? "api/run" : `api/run?at=${at}`, JSON.stringify(spec), signal),
    );
  },
};
