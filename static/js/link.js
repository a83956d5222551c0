// Writes a moment as an address. The server reads them, in `links.py`, which describes the format.
/** @import { At, Link, Spec, Versus } from "./types.js" */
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
 * @param {{page?: string, step?: At, scenario?: string | null, options?: Record<string, string>, versus?: Versus | null}} [moment]
 * @throws {TooLarge}
 */
export async function linkTo(
  spec,
  { page = "play", step = 0, scenario = null, options = {}, versus = null } = {},
) {
  /** @type {Record<string, unknown>} */
  const query = { v: 1, ...(scenario ? { scenario } : {}) };
  /** @type {{data?: object, params?: object, versus?: object}} */
  const long = {};
  const data = Object.entries(spec.data);
  /** @param {[string, unknown]} entry */
  const isShort = ([key, value]) =>
    Object.hasOwn(DATA_KEYS, key) && typeof value === (key === "preset" ? "string" : "number");
  if (data.every(isShort)) for (const [key, value] of data) query[DATA_KEYS[key]] = value;
  else long.data = spec.data;
  const own = sorted(spec.params);
  Object.assign(query, own.short);
  if (own.long) long.params = own.long;
  const second = versus && sorted(versus.params).long;
  if (second) long.versus = second;
  const packed = Object.keys(long).length > 0;
  Object.assign(query, { seed: spec.seed ?? 0, step }, options, versus && { versus: versusText(versus) }, {
    more: packed ? "z" : "no",
  });
  const search = Object.entries(query).map(([name, value]) => `${name}=${escaped(String(value))}`);
  const fragment = packed ? `#z=${await fragmentOf(spec, versus, long)}` : "";
  const link = `${address(`${page}/${spec.algorithm}`)}?${search.join("&")}${fragment}`;
  if (link.length > LONGEST) throw new TooLarge();
  return link;
}

/**
 * Parameters as text, and those that the query cannot hold.
 * @param {Spec["params"]} params
 */
function sorted(params) {
  /** @type {{short: Record<string, string>, long?: object}} */
  const parts = { short: {} };
  for (const [name, value] of Object.entries(params)) {
    const text = typeof value === "string" ? value : JSON.stringify(value ?? null);
    const misread = typeof value === "string" && (readsAsJson(value) || value.includes(";"));
    if (text.length <= LONGEST_IN_QUERY && !misread) parts.short[name] = text;
    else parts.long = { ...parts.long, [name]: value };
  }
  return parts;
}

/**
 * The option `versus`, without any values that are long enough to need the fragment.
 * @param {Versus} versus
 */
export const versusText = ({ algorithm, params, seed }) =>
  [algorithm.id, ...Object.entries({ ...sorted(params).short, seed }).map((entry) => entry.join("="))].join(
    ";",
  );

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
  new URLSearchParams({ "": text })
    .toString()
    .slice(1)
    .replaceAll("*", "%2A")
    .replace(/%2C|%3B|%3D/g, decodeURIComponent);

/** @param {string} text */
function readsAsJson(text) {
  try {
    return JSON.parse(`[${text}]`).length > 0;
  } catch {
    return false;
  }
}

/** @type {WeakMap<Spec, {versus: Versus | null, text: Promise<string>}>} So that stepping does not pack the data again. */
const fragments = new WeakMap();

/**
 * @param {Spec} spec
 * @param {Versus | null} versus
 * @param {object} long their parts that the query does not hold
 */
function fragmentOf(spec, versus, long) {
  if (fragments.get(spec)?.versus !== versus)
    fragments.set(spec, { versus, text: deflated(JSON.stringify(long)) });
  return fragments.get(spec)?.text;
}

/** @param {string} text */
async function deflated(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if (bytes.length > LONGEST) throw new TooLarge();
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
