// Writes a moment as an address. The server reads them, in `links.py`, which describes the format.
/** @import { At, Link, Spec } from "./types.js" */
import { address } from "./boot.js";
import { Problem, post } from "./run/server.js";

const LONGEST_IN_QUERY = 120;
/** Firefox refuses an address a little longer than this. */
const LONGEST = 1_000_000;

/** @type {Record<string, string>} */
const DATA_KEYS = { preset: "data", n: "n", noise: "noise", seed: "sample" };

export class TooLarge extends Problem {
  constructor() {
    super("refused", "This data is too large for a link. Use Export to share it as a file.", "link");
  }
}

/**
 * A full link: it holds all of the spec, and depends on no default.
 * @param {Spec} spec
 * @param {{page?: string, step?: At, scenario?: string | null, options?: Record<string, string>}} [moment]
 * @throws {TooLarge}
 */
export async function linkTo(spec, { page = "play", step = 0, scenario = null, options = {} } = {}) {
  /** @type {Record<string, unknown>} */
  const query = { v: 1, ...(scenario ? { scenario } : {}) };
  /** @type {{data?: object, params?: object}} */
  const long = {};
  const data = Object.entries(spec.data);
  /** @param {[string, unknown]} entry */
  const isShort = ([key, value]) =>
    Object.hasOwn(DATA_KEYS, key) && typeof value === (key === "preset" ? "string" : "number");
  if (data.every(isShort)) for (const [key, value] of data) query[DATA_KEYS[key]] = value;
  else long.data = spec.data;
  for (const [name, value] of Object.entries(spec.params)) {
    const text = typeof value === "string" ? value : JSON.stringify(value ?? null);
    const misread = typeof value === "string" && readsAsJson(value);
    if (text.length <= LONGEST_IN_QUERY && !misread) query[name] = text;
    else long.params = { ...long.params, [name]: value };
  }
  const packed = Object.keys(long).length > 0;
  Object.assign(query, { seed: spec.seed ?? 0, step }, options, { more: packed ? "z" : "no" });
  const search = Object.entries(query).map(([name, value]) => `${name}=${escaped(String(value))}`);
  const fragment = packed ? `#z=${await fragmentOf(spec, long)}` : "";
  const link = `${address(`${page}/${spec.algorithm}`)}?${search.join("&")}${fragment}`;
  if (link.length > LONGEST) throw new TooLarge();
  return link;
}

/**
 * Stands in for a link that would be too long. Opened, it says so.
 * @param {Spec} spec
 */
export const linkWithoutData = (spec) => address(`play/${spec.algorithm}?v=1&more=too-large`).href;

/**
 * @param {string} href
 * @returns {Promise<Link>}
 */
export const openLink = async (href) => (await post("api/links", href)).json();

/**
 * Brackets and stars are escaped too, because Markdown and chat programs end a link at them.
 * @param {string} text
 */
const escaped = (text) =>
  new URLSearchParams({ "": text }).toString().slice(1).replaceAll("*", "%2A").replaceAll("%2C", ",");

/** @param {string} text */
function readsAsJson(text) {
  try {
    return JSON.parse(`[${text}]`).length > 0;
  } catch {
    return false;
  }
}

/** @type {WeakMap<Spec, Promise<string>>} So that stepping does not pack the data again. */
const fragments = new WeakMap();

/**
 * @param {Spec} spec
 * @param {object} long its parts that the query does not hold
 */
function fragmentOf(spec, long) {
  if (!fragments.has(spec)) fragments.set(spec, deflated(JSON.stringify(long)));
  return fragments.get(spec);
}

/** @param {string} text */
async function deflated(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if (bytes.length > LONGEST) throw new TooLarge();
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
