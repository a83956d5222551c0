// Turns marks in space into marks in pixels, without their hidden parts, for the usual painters to draw.
/** @import { Mark } from "../types.js" */
/** @import { Scale } from "../draw/scale.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Terrain } from "./terrain.js" */
import { clipLine } from "../draw/geometry.js";
import { countOf, faded, item } from "../draw/picture.js";

/** @typedef {{camera: Camera, scales: Scale[], terrain: Terrain | null}} World */

const NOWHERE = [Number.NaN, Number.NaN, Number.NaN];
/** Lines are tested for hiding every so many pixels, or less often when there are thousands. */
const [PACE, MOST_SAMPLES] = [3, 3000];
/** `clipLine` works in pixels, with a margin. At this size the margin is nothing. */
const FLOOR = { left: 0, top: 0, right: 1e6, bottom: 1e6 };

/**
 * @param {World} world
 * @param {number} x
 * @param {number} y
 * @param {number} z
 */
const inBox = ({ scales: [u, v, w] }, x, y, z) => [u(x), v(y), z <= w.axis.lo ? 0 : w(z)];

/**
 * Where a place in the box is seen, how near, and how high. One above the box rests on its lid.
 * @param {World} world
 * @param {number[]} place
 */
function seen({ camera, terrain }, [u, v, height]) {
  const w = Math.min(1, height);
  if (!(Math.abs(u - 0.5) < 0.501 && Math.abs(v - 0.5) < 0.501 && w >= 0)) return NOWHERE;
  return terrain?.hides(camera, u, v, w)
    ? NOWHERE
    : [camera.x(u, v), camera.y(u, v, w), camera.near(u, v, w), height];
}

/** @type {(world: World, x: number, y: number, z: number) => number[]} */
export const project = (world, x, y, z) => seen(world, inBox(world, x, y, z));

/**
 * @param {World} world
 * @param {Mark} mark
 * @param {string} [end] "2" for a segment's far end
 */
const placesOf = (world, mark, end = "") =>
  Array.from({ length: countOf(mark) }, (_, i) =>
    inBox(world, item(mark[`x${end}`], i), item(mark[`y${end}`], i), item(mark[`z${end}`] ?? mark.z, i)),
  );

/**
 * @param {World} world
 * @param {number[]} from
 * @param {number[]} to
 */
const pixelsBetween = ({ camera }, [u, v, w], [toU, toV, toW]) =>
  Math.abs(camera.x(u, v) - camera.x(toU, toV)) +
  Math.abs(camera.y(u, v, Math.min(1, w)) - camera.y(toU, toV, Math.min(1, toW)));

/**
 * Pixels along a straight line, NaN where it is hidden. Where it would tunnel through a hill, it goes over.
 * @param {World} world
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} pace
 */
function along(world, from, to, pace) {
  const [du, dv] = [to[0] - from[0], to[1] - from[1]];
  const size = FLOOR.right;
  const ends = clipLine(FLOOR, from[0] * size, from[1] * size, du * size, dv * size);
  if (!ends) return [NOWHERE];
  /** @param {number} t */
  const at = (t) => from.map((part, i) => part + t * (to[i] - part));
  const [enter, leave] = [0, 2].map((end) =>
    du || dv
      ? ((ends[end] / size - from[0]) * du + (ends[end + 1] / size - from[1]) * dv) / (du * du + dv * dv)
      : end / 2,
  );
  const parts = world.terrain ? Math.ceil(pixelsBetween(world, at(enter), at(leave)) / pace) || 1 : 1;
  const samples = Array.from({ length: parts + 1 }, (_, i) => {
    const place = at(enter + ((leave - enter) * i) / parts);
    if (i % parts) place[2] = Math.max(place[2], world.terrain?.height(place[0], place[1]) || 0);
    return seen(world, place);
  });
  return leave < 1 - 1e-9 ? [...samples, NOWHERE] : samples;
}

/**
 * @param {Mark} mark
 * @param {number[][]} pixels
 * @returns {Mark}
 */
const placed = (mark, pixels) => ({ ...mark, x: pixels.map((p) => p[0]), y: pixels.map((p) => p[1]) });

/**
 * @param {Mark} mark
 * @param {number[]} rows
 * @returns {Mark} with these items, in this order
 */
function picked(mark, rows) {
  const chosen = { ...mark };
  for (const name of ["group", "style", "size", "text", "rgb", "width"]) {
    if (typeof mark[name] === "object") chosen[name] = rows.map((row) => mark[name][row]);
  }
  return chosen;
}

/** @type {(world: World, mark: Mark) => Mark} Each item where it is seen, with how `near` it is. */
export function spots(world, mark) {
  const count = countOf(mark);
  const [x, y, near] = [0, 1, 2].map(() => new Float64Array(count));
  for (let i = 0; i < count; i++)
    [x[i], y[i], near[i]] = project(world, item(mark.x, i), item(mark.y, i), item(mark.z, i));
  return { ...mark, x, y, near };
}

/** @type {Record<string, (world: World, mark: Mark) => Mark[]>} */
export const FLATTEN = {
  text: (world, mark) => [spots(world, mark)],

  handle(world, mark) {
    const [x, y] = project(world, mark.x, mark.y, mark.z);
    return Number.isNaN(x) ? [] : [{ ...mark, x, y }];
  },

  points(world, mark) {
    const { x, y, near } = spots(world, mark);
    const rows = [...near.keys()].sort((a, b) => (near[a] || 0) - (near[b] || 0));
    return [{ ...picked(mark, rows), x: rows.map((row) => x[row]), y: rows.map((row) => y[row]) }];
  },

  /** What is above the box is dashed, along its lid. */
  path(world, mark) {
    const all = placesOf(world, mark);
    const corners = all.slice(0, 1);
    let length = 0;
    for (const place of all.slice(1)) {
      const gap = pixelsBetween(world, corners[corners.length - 1], place);
      if (gap < 1.5 && place !== all.at(-1)) continue;
      corners.push(place);
      length += Math.min(gap, 1000) || 0;
    }
    const pace = Math.max(PACE, length / MOST_SAMPLES);
    const line = corners.slice(1).flatMap((place, i) => along(world, corners[i], place, pace));
    const dots = mark.dots ? corners.map((place) => seen(world, place)) : [];
    /** @param {number} i */
    const over = (i) => line[i]?.[3] > 1;
    const within = line.map((pixel, i) => (over(i) ? NOWHERE : pixel));
    const beyond = line.map((pixel, i) => (over(i - 1) || over(i) || over(i + 1) ? pixel : NOWHERE));
    return [
      placed({ ...faded(mark, 0.6), dots: 0, dashed: true, width: mark.width * 0.7 }, beyond),
      placed({ ...mark, dots: 0 }, within),
      placed({ ...mark, width: 0, fill: 0 }, dots),
    ];
  },

  segments(world, mark) {
    const [starts, ends] = [placesOf(world, mark), placesOf(world, mark, "2")];
    const pace = Math.max(PACE, (100 * starts.length) / MOST_SAMPLES);
    /** @type {{row: number, from: number[], to: number[], last: boolean}[]} */
    const pieces = [];
    for (const [row, start] of starts.entries()) {
      const line = along(world, start, ends[row], pace);
      let from = 0;
      for (const [i, pixel] of [...line, NOWHERE].entries()) {
        if (pixel !== NOWHERE) continue;
        if (i > from + 1) pieces.push({ row, from: line[from], to: line[i - 1], last: i === line.length });
        from = i + 1;
      }
    }
    return [false, true].map((last) => {
      const some = pieces.filter((piece) => piece.last === last);
      const [rows, froms] = [some.map(({ row }) => row), some.map(({ from }) => from)];
      const far = { x2: some.map(({ to }) => to[0]), y2: some.map(({ to }) => to[1]) };
      return { ...placed(picked(mark, rows), froms), ...far, arrow: mark.arrow && last };
    });
  },
};
