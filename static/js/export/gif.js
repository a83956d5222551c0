// A range of steps as an animated GIF, tweened as on the screen.
/** @import { Figure } from "../figure/figure.js" */
/** @import { Picture } from "../types.js" */
/** @import { Session } from "../run/session.js" */
/** @import { Moment, Timeline } from "../run/timeline.js" */
import { GIFEncoder } from "../../vendor/gifenc.js";
import { blend, ease, pictureOf } from "../draw/picture.js";
import { Palette, UNCHANGED } from "./palette.js";
import { blank } from "./sheet.js";
import { Spread } from "./spread.js";

const LONGEST_SIDE = 1100;
/** Milliseconds. A GIF counts in tens, and browsers slow down any frame under 20. */
const [FRAME, TWEEN, SLOWEST_STEP, WHOLE, LAST] = [40, 400, 1300, 20_000, 2500];
const MOST_FRAMES = 300;

/**
 * The steps to show: all in the range, or evenly chosen ones with both ends among them.
 * @param {Timeline} run
 * @param {number} from
 * @param {number} to
 */
function chosen(run, from, to) {
  const [first, span] = [run.placeOf(from), run.placeOf(to) - run.placeOf(from)];
  const length = Math.min(span + 1, MOST_FRAMES);
  return Array.from({ length }, (_, i) => run.steps[first + Math.round((i * span) / (length - 1 || 1))]);
}

/**
 * How the range will be paced. A long one goes faster, and its steps have fewer frames between them.
 * @param {Timeline} run
 * @param {number} from
 * @param {number} to
 */
export function paceOf(run, from, to) {
  const steps = chosen(run, from, to);
  const dwell = 10 * Math.round(Math.min(SLOWEST_STEP, WHOLE / steps.length) / 10);
  const between = Math.max(
    0,
    Math.floor(Math.min(Math.min(TWEEN, dwell) / FRAME, MOST_FRAMES / steps.length)) - 1,
  );
  return { steps, dwell, between, seconds: (dwell * (steps.length - 1) + LAST) / 1000 };
}

/** Lets the page draw and hear a click. A timer would crawl once the tab is hidden. */
const breathe = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

/**
 * @param {Figure} figure
 * @param {string | null} panel
 * @param {{from: number, to: number, signal: AbortSignal, progress: (share: number) => void}} options
 * @returns {Promise<Blob | null>} null if it was cancelled
 */
export async function gif(figure, panel, { from, to, signal, progress }) {
  const run = /** @type {Timeline} */ (figure.playback.session.run);
  const { steps, dwell, between } = paceOf(run, from, to);
  /** @type {(session: Session, place: number) => Moment} */
  const momentAt = (session, place) => {
    const { index } = steps[place];
    return /** @type {Timeline} */ (session.run).at(
      figure.comparison?.pair.clock.stepOf(session, index) ?? index,
    );
  };
  const sheet = new Spread(figure, panel, (session) =>
    steps.map((_, place) => momentAt(session, place).record),
  );
  const scale = Math.min(2, Math.max(1, LONGEST_SIDE / Math.max(sheet.width, sheet.height)));
  const ctx = blank(sheet.width * scale, sheet.height * scale);
  const { width, height } = ctx.canvas;

  /** @type {(session: Session, place: number) => Picture} */
  const pictureAt = (session, place) => {
    const { data, backdrop } = /** @type {Timeline} */ (session.run);
    return pictureOf(data, backdrop, momentAt(session, place).scene);
  };
  /** @type {(place: number, t?: number) => Uint32Array} `t` of the way there from the step before */
  const pixelsAt = (place, t = 1) => {
    const moments = figure.sessions.map((session) => {
      const reached = pictureAt(session, place);
      const picture = t < 1 ? blend(pictureAt(session, place - 1), reached, ease(t)) : reached;
      return { picture, record: momentAt(session, place).record };
    });
    sheet.paint(ctx, scale, moments);
    return new Uint32Array(ctx.getImageData(0, 0, width, height).data.buffer);
  };

  const last = steps.length - 1;
  const samples = [];
  for (const place of new Set([0, 1, 2, last / 2, last].map((at) => Math.min(last, Math.ceil(at))))) {
    await breathe();
    samples.push(pixelsAt(place));
  }
  const palette = new Palette(samples.splice(0));
  const encoder = GIFEncoder();
  const places = new Uint8Array(width * height);
  /** @type {Uint32Array | null} */
  let before = null;
  for (let frame = 0, frames = last * (between + 1) + 1; frame < frames; frame++) {
    await breathe();
    if (signal.aborted) return null;
    const place = Math.ceil(frame / (between + 1));
    const t = 1 - (place - frame / (between + 1));
    const pixels = pixelsAt(place, t);
    for (let i = 0; i < places.length; i++)
      places[i] = before?.[i] === pixels[i] ? UNCHANGED : palette.placeOf(pixels[i]);
    encoder.writeFrame(places, width, height, {
      palette: before ? undefined : palette.table,
      delay: t < 1 ? FRAME : place === last ? LAST : dwell - between * FRAME,
      transparent: before !== null,
      transparentIndex: UNCHANGED,
      dispose: 1,
    });
    before = pixels;
    progress((frame + 1) / frames);
  }
  encoder.finish();
  return new Blob([encoder.bytes()], { type: "image/gif" });
}
