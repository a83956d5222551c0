// From a scene to what is drawn: references filled in, and two steps blended.
/** @import { Data, Mark, Picture, Scene } from "../types.js" */

const TWEENED = ["x", "y", "z", "x2", "y2", "z2", "dx", "dy", "rx", "ry", "size", "opacity", "values"];
const MOST_TWEENED = 12_000;

/**
 * A channel's value for one item.
 * @param {any} channel one value for all, or one an item
 * @param {number} i
 */
export const item = (channel, i) => (typeof channel === "object" ? channel[i] : channel);

/** @param {Mark} mark */
export const countOf = (mark) =>
  mark.x?.length ?? mark.y?.length ?? mark.x2?.length ?? mark.y2?.length ?? mark.rx?.length ?? 1;

/**
 * @param {Data | null} data
 * @param {...Scene} scenes from the bottom up
 * @returns {Picture}
 */
export function pictureOf(data, ...scenes) {
  /** @type {Picture} */
  const picture = {};
  for (const scene of scenes) {
    for (const key of scene.order) {
      const panel = key.slice(0, key.indexOf("/"));
      /** @param {string} name */
      const lookUp = (name) => {
        const [owner, channel] = name.split(".");
        return resolve(
          owner === "$data" ? Reflect.get(data ?? {}, channel) : scene.marks[`${panel}/${owner}`]?.[channel],
        );
      };
      /** @type {(value: any) => any} */
      const resolve = (value) => {
        if (!value?.ref) return value ?? undefined;
        const values = lookUp(value.ref);
        return value.by
          ? Float64Array.from(lookUp(value.by), (/** @type {number} */ i) => values[i])
          : values;
      };
      const mark = { ...scene.marks[key] };
      for (const name in mark) mark[name] = resolve(mark[name]);
      picture[panel] ??= [];
      picture[panel].push(mark);
    }
  }
  return picture;
}

/**
 * @param {any} from
 * @param {any} to
 * @param {number} t
 * @param {boolean} growing a path's new end grows out of its old one
 */
function mix(from, to, t, growing) {
  if (from === to || from === undefined || to === undefined) return to;
  if (typeof from === "number" && typeof to === "number") return from + (to - from) * t;
  const length = to.length ?? from.length;
  const grown = growing && Math.abs(from.length - length) === 1;
  if (length > MOST_TWEENED || ((from.length ?? length) !== length && !grown)) return to;
  const mixed = new Float64Array(grown ? Math.max(from.length, length) : length);
  for (let i = 0; i < mixed.length; i++) {
    const [a, b] = [item(from, i) ?? from[i - 1], item(to, i) ?? to[i - 1]];
    mixed[i] = Number.isNaN(a) ? b : a + (b - a) * t;
  }
  return mixed;
}

/**
 * @param {Mark} mark
 * @param {number} share
 * @returns {Mark}
 */
export const faded = (mark, share) => ({ ...mark, opacity: (mark.opacity ?? 1) * share });

/**
 * Marks in both pictures glide; the others fade in or out.
 * @param {Picture} from
 * @param {Picture} to
 * @param {number} t from 0 to 1
 * @returns {Picture}
 */
export function blend(from, to, t) {
  /** @type {Picture} */
  const picture = {};
  for (const panel in to) {
    const before = new Map(from[panel]?.map((mark) => [mark.key, mark]));
    const marks = to[panel].map((mark) => {
      const old = before.get(mark.key);
      before.delete(mark.key);
      if (!old || old.type !== mark.type) return faded(mark, t);
      if (mark.still) return mark;
      const mixed = { ...mark };
      for (const name of TWEENED) mixed[name] = mix(old[name], mark[name], t, mark.type === "path");
      return mixed;
    });
    const leaving = [...before.values()].filter((mark) => mark.type !== "title" && !("label" in mark));
    picture[panel] = [...leaving.map((mark) => faded(mark, 1 - t)), ...marks];
  }
  return picture;
}

/** @param {number} t */
export const ease = (t) => t * t * (3 - 2 * t);
