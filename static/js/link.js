// Writes a moment as an address. The server reads them, in `links.py`.
/** @import { At, Link, Spec } from "./types.js" */
import { address } from "./boot.js";
import { post } from "./run/server.js";

const LONGEST_IN_QUERY = 120;

/** @type {Record<string, string>} */
const DATA_KEYS = { preset: "data", n: "n", noise: "noise", seed: "sample" };

/**
 * @param {Spec} spec
 * @param {{page?: string, step?: At, scenario?: string | null, options?: Record<string, string>}} [moment]
 */
export async function linkTo(spec, { page = "play", step = 0, scenario = null, options = {} } = {}) {
  /** @type {Record<string, unknown>} */
  const query = { v: 1, ...(scenario ? { scenario } : {}) };
  /** @type {{data?: object, params?: object}} */
  const long = {};
  const dataKeys = Object.keys(spec.data);
  if (dataKeys.every((key) => key in DATA_KEYS)) {
    for (const key of dataKeys) query[DATA_KEYS[key]] = spec.data[key];
  } else {
    long.data = spec.data;
  }
  for (const [name, value] of Object.entries(spec.params)) {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    if (text.length <= LONGEST_IN_QUERY) query[name] = text;
    else long.params = { ...long.params, [name]: value };
  }
  const packed = Object.keys(long).length > 0;
  Object.assign(query, { seed: spec.seed ?? 0, step }, options, packed ? { more: "z" } : {});
  const url = address(`${page}/${spec.algorithm}`);
  url.search = Object.entries(query)
    .map(([name, value]) => `${name}=${encodeURIComponent(String(value)).replaceAll("%2C", ",")}`)
    .join("&");
  if (packed) url.hash = `z=${await deflated(JSON.stringify(long))}`;
  return url.href;
}

/** @param {string} text */
async function deflated(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} href
 * @returns {Promise<Link>}
 */
export const openLink = async (href) => (await post("api/links", href)).json();
