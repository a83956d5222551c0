// Draws each card from a real run, once it comes into view.
/** @import { At, Spec } from "../types.js" */
import { boot, part } from "../boot.js";
import { paintPanel } from "../draw/paint.js";
import { pictureOf } from "../draw/picture.js";
import { themeOf } from "../draw/theme.js";
import { showProgress } from "../lesson/course.js";
import { Problem, server } from "../run/server.js";
import { Timeline } from "../run/timeline.js";
import { themeSwitch } from "../theme-switch.js";

/** Cards draw a little smaller than a panel would. */
const SHRINK = 0.8;

/** @param {HTMLCanvasElement} canvas */
async function drawCard(canvas) {
  /** @type {{spec: Spec, cover: [string, At]}} */
  const { spec, cover } = boot[canvas.dataset.algorithm ?? ""];
  const [id, at] = cover;
  const run = await Timeline.of(server, spec, { at });
  const panel = run.panels.find((panel) => panel.id === id) ?? run.panels[0];
  const picture = pictureOf(run.data, run.backdrop, run.at(run.last).scene);
  const marks = picture[panel.id].filter(({ type }) => type !== "handle" && type !== "button");
  // A diagram reaches its panel's edges, and its labels beyond them.
  const margin = panel.axes || panel.z ? 0 : 16;
  const space = panel.z && panel.view !== "map" ? new (await import("../space/view.js")).SpaceView() : null;
  const painter = space ? space.paint.bind(space) : paintPanel;
  const paint = () => {
    const pixels = devicePixelRatio * SHRINK;
    const [width, height] = [canvas.clientWidth / SHRINK, canvas.clientHeight / SHRINK];
    Object.assign(canvas, { width: Math.round(width * pixels), height: Math.round(height * pixels) });
    const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    ctx.scale(pixels, pixels);
    ctx.translate(margin, margin);
    const room = { width: width - 2 * margin, height: height - 2 * margin };
    painter({ ctx, theme: themeOf(canvas), ...room, pixels, bare: true }, panel, marks);
    canvas.dataset.drawn = "";
  };
  await document.fonts.ready;
  new ResizeObserver(paint).observe(canvas);
  new MutationObserver(paint).observe(document.documentElement, { attributes: true });
}

part(".actions").append(themeSwitch());
showProgress();

const sight = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      sight.unobserve(target);
      drawCard(/** @type {HTMLCanvasElement} */ (target)).catch((error) => {
        // The card is still a link, with its title and summary.
        if (!(error instanceof Problem)) throw error;
      });
    }
  },
  { rootMargin: "600px" },
);
for (const canvas of document.querySelectorAll("canvas[data-algorithm]")) sight.observe(canvas);
