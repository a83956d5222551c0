// Shades a terrain, pixel by pixel: colour for height, light for slope, and contour lines.
/** @import { Theme } from "../draw/theme.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Raster } from "./raster.js" */
/** @import { Terrain } from "./terrain.js" */
import { channelsOf, packed } from "./raster.js";

const [HEIGHTS, LIGHTS, CONTOURS] = [128, 128, 12];
/** How much of the light a contour line takes, and how much the underside. */
const [LINE, UNDERSIDE] = [0.2 * LIGHTS, 0.22 * LIGHTS];
const EDGE = 1e-6;

/** @type {Map<string, Int32Array>} */
const palettes = new Map();

/**
 * A colour for each height and light. As on the map, the low ground has the most colour.
 * @param {string} colour
 * @param {string} ground
 */
function paletteOf(colour, ground) {
  const [full, none] = [channelsOf(colour), channelsOf(ground)];
  const palette =
    palettes.get(colour + ground) ??
    Int32Array.from({ length: HEIGHTS * LIGHTS }, (_, i) => {
      const [level, light] = [Math.floor(i / LIGHTS) / HEIGHTS, (i % LIGHTS) / LIGHTS];
      const share = none[1] > 128 ? 0.56 - 0.46 * level : 0.74 - 0.42 * level;
      const [red, green, blue] = full.map((part, c) =>
        Math.min(255, (none[c] + (part - none[c]) * share) * (0.5 + 0.56 * light + 0.04 * c * (1 - light))),
      );
      return packed(red, green, blue);
    });
  palettes.set(colour + ground, palette);
  return palette;
}

/**
 * Each node's light, from a lamp above the viewer's left shoulder.
 * @param {Terrain} terrain
 * @param {Camera} camera
 */
function lighting({ us, vs, ws }, { eye, height }) {
  const bearing = Math.atan2(eye[1], eye[0]) - 0.9;
  const [lampU, lampV, lampW] = [0.6 * Math.cos(bearing), 0.6 * Math.sin(bearing), 0.8];
  const columns = us.length;
  return ws.map((_, at) => {
    const i = at % columns;
    const j = (at - i) / columns;
    const [left, right] = [Math.max(0, i - 1), Math.min(columns - 1, i + 1)];
    const [below, above] = [Math.max(0, j - 1), Math.min(vs.length - 1, j + 1)];
    const du = (height * (ws[j * columns + right] - ws[j * columns + left])) / (us[right] - us[left]) || 0;
    const dv = (height * (ws[above * columns + i] - ws[below * columns + i])) / (vs[above] - vs[below]) || 0;
    return (
      (LIGHTS - 1) * (0.62 + (0.38 * (lampW - du * lampU - dv * lampV)) / Math.sqrt(1 + du * du + dv * dv))
    );
  });
}

/**
 * @param {Raster} raster
 * @param {Terrain} terrain
 * @param {Camera} camera
 * @param {Theme} theme
 * @param {string} role
 */
export function shade(raster, terrain, camera, theme, role) {
  const { us, vs, ws } = terrain;
  const { colours, depths, density, box } = raster;
  const { width, height } = raster.image;
  const palette = paletteOf(theme.colour(role), theme.colour("panel"));
  const columns = us.length;
  /** @param {(u: number, v: number, w: number) => number} value */
  const atNodes = (value) => ws.map((w, at) => value(us[at % columns], vs[Math.floor(at / columns)], w));
  const xs = atNodes((u, v) => (camera.x(u, v) - box.left) * density - 0.5);
  const ys = atNodes((u, v, w) => (camera.y(u, v, w) - box.top) * density - 0.5);
  const [nears, lights] = [atNodes(camera.near), lighting(terrain, camera)];

  /** @type {(a: number, b: number, c: number) => void} Three nodes, anticlockwise from above. */
  const facet = (a, b, c) => {
    const bx = xs[b] - xs[a];
    const by = ys[b] - ys[a];
    const cx = xs[c] - xs[a];
    const cy = ys[c] - ys[a];
    const area = bx * cy - by * cx;
    if (!area || Math.min(ws[a], ws[b], ws[c]) > 1) return;
    // s and t are the shares of b and c in a pixel. Each is linear in x and y.
    const sx = cy / area;
    const sy = -cx / area;
    const tx = -by / area;
    const ty = bx / area;
    const wb = ws[b] - ws[a];
    const wc = ws[c] - ws[a];
    const nearB = nears[b] - nears[a];
    const nearC = nears[c] - nears[a];
    const lightB = lights[b] - lights[a];
    const lightC = lights[c] - lights[a];
    const lightA = lights[a] - (area > 0 ? UNDERSIDE : 0);
    const flatness = 2 / (CONTOURS * density * (Math.hypot(wb * sx + wc * tx, wb * sy + wc * ty) + 1e-9));
    const left = Math.max(0, Math.ceil(Math.min(xs[a], xs[b], xs[c])));
    const right = Math.min(width - 1, Math.max(xs[a], xs[b], xs[c]));
    const bottom = Math.min(height - 1, Math.max(ys[a], ys[b], ys[c]));
    for (let y = Math.max(0, Math.ceil(Math.min(ys[a], ys[b], ys[c]))); y <= bottom; y++) {
      let s = (left - xs[a]) * sx + (y - ys[a]) * sy;
      let t = (left - xs[a]) * tx + (y - ys[a]) * ty;
      for (let at = y * width + left, end = y * width + right; at <= end; at++, s += sx, t += tx) {
        if (s < -EDGE || t < -EDGE || s + t > 1 + EDGE) continue;
        const w = ws[a] + s * wb + t * wc;
        const near = nears[a] + s * nearB + t * nearC;
        if (w > 1 || near <= depths[at]) continue;
        // The root spreads colours and contours over the low ground, where runs end.
        const level = Math.sqrt(Math.abs(w));
        const band = level * CONTOURS;
        const nearest = (band + 0.5) | 0;
        const away = nearest ? Math.abs(band - nearest) * level * flatness : 1;
        const light = lightA + s * lightB + t * lightC - (away < 0.9 ? LINE * (0.9 - away) : 0);
        depths[at] = near;
        colours[at] = palette[((level * (HEIGHTS - 1)) | 0) * LIGHTS + (light > 0 ? light | 0 : 0)];
      }
    }
  };
  for (let at = 0; at < ws.length - columns; at++) {
    const [i, j] = [at % columns, Math.floor(at / columns)];
    if (!(Math.min(us[i], vs[j]) > -0.01 && Math.max(us[i + 1], vs[j + 1]) < 1.01)) continue;
    facet(at, at + 1, at + columns + 1);
    facet(at, at + columns + 1, at + columns);
  }
}
