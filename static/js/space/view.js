// A panel in 3-D, on any 2-D context.
/** @import { Axis, Mark, Panel } from "../types.js" */
/** @import { Canvas, Frame } from "../draw/frame.js" */
/** @import { Pose } from "./camera.js" */
/** @import { World } from "./flatten.js" */
import { frameOf } from "../draw/frame.js";
import { drawHeading, drawMark } from "../draw/paint.js";
import { countOf } from "../draw/picture.js";
import { scaleOf } from "../draw/scale.js";
import { radiusFor } from "../marks/points.js";
import { drawWalls, labelWalls } from "./cage.js";
import { Camera, HIGHEST, LOWEST } from "./camera.js";
import { scatter } from "./cloud.js";
import { FLATTEN, project, spots } from "./flatten.js";
import { Raster } from "./raster.js";
import { shade } from "./relief.js";
import { Terrain } from "./terrain.js";

const MOST_AS_SHAPES = 600;
const USUAL = { turn: 0.55, tilt: 0.56 };
const PIXELS = scaleOf({ label: "", lo: 0, hi: 1 }, 0, 1);

/**
 * The pose that leaves most of the low ground in sight, and of those the nearest to the usual one.
 * @param {Terrain} terrain
 * @returns {Pose}
 */
function bestPose(terrain) {
  const poses = [0, 0.2, 0.4].flatMap((lift) =>
    [0, 1, 3, 2].map((quarter) => ({ turn: USUAL.turn - (quarter * Math.PI) / 2, tilt: USUAL.tilt + lift })),
  );
  const places = Array.from({ length: 400 }, (_, i) => [
    ((i % 20) + 0.5) / 20,
    (Math.floor(i / 20) + 0.5) / 20,
  ])
    .map(([u, v]) => [u, v, terrain.height(u, v)])
    .filter(([, , w]) => w <= 1)
    .sort((a, b) => a[2] - b[2])
    .slice(0, 160);
  const faults = poses.map((pose, i) => {
    const camera = new Camera(pose, { left: 0, top: 0, right: 1, bottom: 1 }, true);
    return (
      places.filter(([u, v, w]) => terrain.hides(camera, u, v, w)).length / (places.length || 1) + 0.025 * i
    );
  });
  return poses[faults.indexOf(Math.min(...faults))];
}

export class SpaceView {
  /** @type {Pose | null} Chosen at the first sight of a surface, unless the person has chosen. */ pose =
    null;
  /** While it is changing, it is drawn more coarsely. */ moving = false;
  /** @type {{heights: unknown, axes: string, terrain: Terrain} | null} */ #ground = null;
  /** @type {Raster[]} */ #rasters = [];

  /**
   * @param {number} turn
   * @param {number} tilt
   */
  rotate(turn, tilt) {
    const pose = this.pose ?? USUAL;
    this.pose = { turn: pose.turn + turn, tilt: Math.max(LOWEST, Math.min(HIGHEST, pose.tilt + tilt)) };
  }

  /**
   * @param {Canvas} canvas
   * @param {Panel} panel
   * @param {Mark[]} marks
   * @returns {Frame}
   */
  paint(canvas, panel, marks) {
    const { ctx, theme, bare } = canvas;
    const axes = [panel.x, panel.y, /** @type {Axis} */ (panel.z)];
    const scales = axes.map((axis) => scaleOf(axis, 0, 1));
    const surface = marks.findLast((mark) => mark.type === "surface");
    const shape = axes.map(({ lo, hi, log }) => [lo, hi, log]).join();
    if (surface && (this.#ground?.heights !== surface.heights || this.#ground?.axes !== shape))
      this.#ground = { heights: surface.heights, axes: shape, terrain: new Terrain(surface, scales) };
    const terrain = (surface && this.#ground?.terrain) ?? null;
    if (terrain) this.pose ??= bestPose(terrain);
    const pose = this.pose ?? USUAL;

    ctx.save();
    const flat = { ...panel, axes: false, aspect: null };
    drawHeading(canvas, flat, marks);
    const frame = { ...frameOf(canvas, flat, marks), x: PIXELS, y: PIXELS };
    const { left, top, right, bottom } = frame.box;
    const room = bare ? frame.box : { left: left + 26, top: top + 2, right: right - 10, bottom: bottom - 14 };
    const camera = new Camera(pose, room, Boolean(terrain) || panel.view !== "3d-only");
    const world = { camera, scales, terrain };
    drawWalls(frame, camera, scales);

    let layers = 0;
    /** @type {(mark: Mark, depends: unknown[], write: (raster: Raster) => void) => void} */
    const rasterise = (mark, depends, write) => {
      this.#rasters[layers] ??= new Raster();
      const raster = this.#rasters[layers++];
      const box = { ...frame.box, left: Math.max(left, camera.middle[0] - camera.reach - 8) };
      box.right = Math.min(right, camera.middle[0] + camera.reach + 8);
      ctx.globalAlpha = mark.opacity ?? 1;
      const all = [pose, theme, shape, terrain, mark.colour, ...depends];
      raster.draw({ ...canvas, moving: this.moving }, box, all, () => write(raster));
      ctx.globalAlpha = 1;
    };
    if (surface && terrain)
      rasterise(surface, [], (raster) => shade(raster, terrain, camera, theme, surface.colour));
    if (!bare) labelWalls(frame, camera, scales);
    for (const mark of marks.filter(({ z }) => z !== undefined)) {
      const count = countOf(mark);
      if (mark.type === "points" && count > MOST_AS_SHAPES) {
        const channels = ["x", "y", "z", "rgb", "group", "style", "size"].map((name) => mark[name]);
        rasterise(mark, channels, (raster) =>
          scatter(raster, spots(world, mark), theme, radiusFor(frame, count)),
        );
      } else {
        for (const flattened of FLATTEN[mark.type]?.(world, mark) ?? []) drawMark(frame, flattened);
      }
    }
    ctx.restore();
    const [x, y] = axes.map((axis) => scaleOf(axis, Number.NaN, Number.NaN));
    return { ...frame, x, y, space: spaceOf(world) };
  }
}

/**
 * @param {World} world
 * @returns {Frame["space"]}
 */
const spaceOf = (world) => ({
  project(x, y, z) {
    const [across, down] = project(world, x, y, z);
    return [across, down];
  },
  pick(x, y) {
    const place = world.terrain?.pick(world.camera, x, y);
    return place ? [world.scales[0].invert(place[0]), world.scales[1].invert(place[1])] : null;
  },
});
