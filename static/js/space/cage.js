// The floor and the two far walls of the box, with grid lines, ticks and the axes' names.
/** @import { Frame } from "../draw/frame.js" */
/** @import { Box, Point } from "../draw/geometry.js" */
/** @import { Scale } from "../draw/scale.js" */
/** @import { Camera } from "./camera.js" */
import { TICK_SIZE } from "../draw/frame.js";
import { overlap } from "../draw/geometry.js";
import { rimmedText, shortened } from "../draw/lettering.js";
import { ticksOf } from "../draw/scale.js";

/**
 * Each axis with the edge that carries its ticks, the way out from that edge, and its grid lines.
 * @param {Camera} camera
 * @param {Scale[]} scales
 */
function edgesOf(camera, scales) {
  /** @type {(u: number, v: number, w: number) => Point} */
  const at = (u, v, w) => [camera.x(u, v), camera.y(u, v, w)];
  const [u, v] = [Number(camera.eye[0] > 0), Number(camera.eye[1] > 0)];
  const [postU, postV] = camera.x(u, 1 - v) < camera.x(1 - u, v) ? [u, 1 - v] : [1 - u, v];
  /** @type {((t: number) => Point[])[]} Each line begins on the edge that has the ticks. */
  const lines = [
    (t) => [at(t, v, 0), at(t, 1 - v, 0), at(t, 1 - v, 1)],
    (t) => [at(u, t, 0), at(1 - u, t, 0), at(1 - u, t, 1)],
    (t) => [at(postU, postV, t), at(1 - u, 1 - v, t), at(1 - postU, 1 - postV, t)],
  ];
  return lines.map((line, side) => {
    const [[x, y], [toX, toY], [midX, midY]] = [line(0)[0], line(1)[0], line(0.5)[0]];
    const length = Math.hypot(toX - x, toY - y) || 1;
    const [outX, outY] = [(toY - y) / length, (x - toX) / length];
    const [centreX, centreY] = at(0.5, 0.5, 0);
    const sign = Math.sign(outX * (midX - centreX) + outY * (midY - centreY));
    const scale = scales[side];
    const ticks = ticksOf(scale.axis, Math.min(6, length / 50));
    return { line, scale, ticks, length, out: [outX * sign, outY * sign], upright: side === 2 };
  });
}

/**
 * @param {Frame} frame
 * @param {Camera} camera
 * @param {Scale[]} scales
 */
export function drawWalls({ ctx, theme }, camera, scales) {
  const edges = edgesOf(camera, scales);
  /** @param {Point[][]} lines */
  const trace = (lines) => {
    ctx.beginPath();
    for (const line of lines) for (const [i, [x, y]] of line.entries()) ctx[i ? "lineTo" : "moveTo"](x, y);
    ctx.stroke();
  };
  ctx.lineWidth = 1;
  ctx.strokeStyle = theme.colour("rule");
  trace(edges.flatMap(({ line, scale, ticks }) => [0, 1, ...ticks.map(([value]) => scale(value))].map(line)));
  ctx.strokeStyle = theme.colour("faint");
  trace(
    edges.flatMap(({ line, scale, ticks, out }) => [
      [line(0)[0], line(1)[0]],
      ...ticks.map(([value]) => {
        const [x, y] = line(scale(value))[0];
        return /** @type {Point[]} */ ([
          [x, y],
          [x + 4 * out[0], y + 4 * out[1]],
        ]);
      }),
    ]),
  );
}

/**
 * Names first, and then those ticks' numbers that have room.
 * @param {Frame} frame whose box is all the room there is
 * @param {Camera} camera
 * @param {Scale[]} scales
 */
export function labelWalls({ ctx, theme, box, taken }, camera, scales) {
  ctx.textAlign = "center";
  /** @type {(text: string, from: Point, out: number[], gap: number) => void} */
  const write = (text, [fromX, fromY], [outX, outY], gap) => {
    const [half, rise] = [ctx.measureText(text).width / 2 + 2, TICK_SIZE / 2 + 1];
    const clear = gap + Math.abs(outX) * half + Math.abs(outY) * rise;
    const x = Math.max(box.left + half, Math.min(box.right - half, fromX + outX * clear));
    const y = Math.max(box.top + rise, Math.min(box.bottom - rise, fromY + outY * clear));
    /** @type {Box} */
    const place = { left: x - half, top: y - rise, right: x + half, bottom: y + rise };
    if (taken.some((other) => overlap(place, other))) return;
    taken.push(place);
    rimmedText(ctx, text, x, y, theme.colour("panel"));
  };
  const edges = edgesOf(camera, scales);
  for (const { line, scale, ticks, out, upright } of edges) {
    ctx.font = theme.font(TICK_SIZE);
    const widest = Math.max(0, ...ticks.map(([, text]) => ctx.measureText(text).width));
    ctx.font = theme.font(TICK_SIZE, true);
    ctx.fillStyle = theme.colour("ink");
    const name = shortened(ctx, scale.axis.label, (box.right - box.left) / 2 - 12);
    if (upright) write(name, line(1)[0], [0, -1], 9);
    else write(name, line(0.5)[0], out, 12 + Math.abs(out[0]) * widest + Math.abs(out[1]) * TICK_SIZE);
  }
  ctx.font = theme.font(TICK_SIZE);
  ctx.fillStyle = theme.colour("muted");
  for (const { line, scale, ticks, out, length } of edges) {
    if (length > 24) for (const [value, text] of ticks) write(text, line(scale(value))[0], out, 5);
  }
}
